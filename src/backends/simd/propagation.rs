//! What the search asks of a way to propagate. `triads` knows the classic 9x9 board, and `houses` reads any other.

use super::vector::{MOST_LANES, Masks, Vector};
use crate::model::Digits;

/// The rules that all the puzzles of a job share.
///
/// Every method must be inlined, as those of a [`Vector`] are.
pub(super) trait Propagation: Copy {
    /// The positions that are being worked on, one in each lane.
    type Lanes<V: Vector>;
    /// A guess for each lane.
    type Guesses;

    /// How many [`Masks`] a position takes. They lie together in the pool.
    fn pages(self) -> usize;
    fn cells(self) -> usize;
    fn lanes<V: Vector>(self) -> Self::Lanes<V>;

    /// Writes the position in which a puzzle starts. `marks` is empty if there are none.
    fn write_start<V: Vector>(self, givens: &[u8], marks: &[Digits], position: &mut [Masks]);
    /// The digits of a solved position.
    fn read_digits<V: Vector>(self, position: &[Masks], grid: &mut [u8]);

    /// Narrows the `chosen` positions of the pool, and reports the state of those in the `wanted` lanes.
    fn round<V: Vector>(
        self,
        lanes: &mut Self::Lanes<V>,
        pool: &mut [Masks],
        chosen: &[usize; MOST_LANES],
        wanted: u32,
    ) -> Round<Self::Guesses>;

    /// Makes a lane's guess in `taken`, and writes the same position with the opposite of the guess to `refused`.
    fn split(self, guesses: &Self::Guesses, lane: usize, taken: &mut [Masks], refused: &mut [Masks]);
}

/// What a round found, as a bit for each lane. A lane in none of the sets needs another round.
pub(super) struct Round<Guesses> {
    /// Solved, or at a dead end.
    pub(super) ended: u32,
    pub(super) solved: u32,
    /// In need of a guess.
    pub(super) stalled: u32,
    pub(super) guesses: Guesses,
}
