//! Propagation on one position in each lane, without a branch.

use super::choose;
use super::vector::{MOST_LANES, PADDED, Vector};

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// The order of the boxes in a sweep. Neighbours in it share no band, so the processor can overlap them.
const ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// What a round found, as a bit for each lane. A lane in none of the sets needs another round.
pub(super) struct Round {
    /// Solved, or at a dead end.
    pub(super) ended: u32,
    pub(super) solved: u32,
    /// In need of a guess.
    pub(super) stalled: u32,
    /// The cell to guess in.
    pub(super) cell: [u16; MOST_LANES],
}

pub(super) struct Lanes<V> {
    pub(super) cells: [V; PADDED],
    /// For each box, the candidates in each of its three rows.
    rows: [[V; 3]; 9],
    /// For each box, the candidates in each of its three columns.
    columns: [[V; 3]; 9],
}

impl<V: Vector> Lanes<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let zero = V::splat(0);
        Self { cells: [zero; _], rows: [[zero; 3]; 9], columns: [[zero; 3]; 9] }
    }

    #[inline(always)]
    pub(super) fn round(&mut self, wanted: u32) -> Round {
        for index in 0..9 {
            let cells = self.load(index);
            self.store_triads(index, &cells);
        }
        self.sweep::<true>();
        self.sweep::<false>();
        let before = self.sum();
        self.sweep::<false>();
        let after = self.sum();
        let (mut least, mut everywhere) = (V::splat(ALL_DIGITS), V::splat(ALL_DIGITS));
        for index in 0..9 {
            let [a, b, c] = self.rows[index];
            everywhere = everywhere & (a | b | c);
            let mut l = V::splat(ALL_DIGITS);
            for cell in self.load(index) {
                l = l.min(cell);
            }
            least = least.min(l);
        }
        let alive = everywhere.equals(V::splat(ALL_DIGITS)).without(least.is_zero()).holds();
        let solved = alive & after.equals(V::splat(9 * ALL_DIGITS)).holds();
        let ended = wanted & (solved | !alive);
        let stalled = wanted & !ended & after.equals(before).holds();
        let cell = if stalled == 0 { [0; _] } else { choose::cells(&self.cells) };
        Round { ended, solved, stalled, cell }
    }

    #[inline(always)]
    fn sum(&self) -> V {
        let mut s = [V::splat(0); 3];
        for i in 0..81 {
            s[i % 3] = s[i % 3].plus(self.cells[i]);
        }
        s[0].plus(s[1]).plus(s[2])
    }

    #[inline(always)]
    fn sweep<const TRIADS: bool>(&mut self) {
        for index in ORDER {
            self.visit::<TRIADS>(index);
        }
    }

    #[inline(always)]
    fn visit<const TRIADS: bool>(&mut self, index: usize) {
        let (band, stack) = (index / 3 * 3, index % 3);
        let mut rows = room(&self.rows[band + (stack + 1) % 3], &self.rows[band + (stack + 2) % 3]);
        let mut columns = room(&self.columns[(index + 3) % 9], &self.columns[(index + 6) % 9]);
        if TRIADS {
            crowd(&mut rows, &self.rows[index]);
            crowd(&mut columns, &self.columns[index]);
        }
        let mut cells = self.load(index);
        for i in 0..9 {
            cells[i] = cells[i] & rows[i / 3] & columns[i % 3];
        }
        let (mut singles, mut total) = (cells, V::splat(0));
        for i in 0..9 {
            singles[i] = cells[i] & cells[i].without_lowest().is_zero();
            total = total.plus(singles[i]);
        }
        let (mut once, mut twice) = (V::splat(0), V::splat(0));
        for i in 0..9 {
            cells[i] = cells[i].without(total.minus(singles[i]));
            twice = twice | (once & cells[i]);
            once = once | cells[i];
        }
        for i in 0..9 {
            let alone = cells[i].without(twice);
            cells[i] = alone.is_zero().select(cells[i], alone);
            self.cells[band * 9 + stack * 3 + i / 3 * 9 + i % 3] = cells[i];
        }
        self.store_triads(index, &cells);
    }

    #[inline(always)]
    fn load(&self, index: usize) -> [V; 9] {
        let c = &self.cells[index / 3 * 27 + index % 3 * 3..][..21];
        [c[0], c[1], c[2], c[9], c[10], c[11], c[18], c[19], c[20]]
    }

    #[inline(always)]
    fn store_triads(&mut self, index: usize, cells: &[V; 9]) {
        for i in 0..3 {
            self.rows[index][i] = cells[3 * i] | cells[3 * i + 1] | cells[3 * i + 2];
            self.columns[index][i] = cells[i] | cells[i + 3] | cells[i + 6];
        }
    }
}

#[inline(always)]
fn room<V: Vector>(p: &[V; 3], q: &[V; 3]) -> [V; 3] {
    [(p[1] & q[2]) | (p[2] & q[1]), (p[2] & q[0]) | (p[0] & q[2]), (p[0] & q[1]) | (p[1] & q[0])]
}

#[inline(always)]
fn crowd<V: Vector>(room: &mut [V; 3], own: &[V; 3]) {
    let t = [room[0] & own[0], room[1] & own[1], room[2] & own[2]];
    for i in 0..3 {
        let must = t[i].without(t[(i + 1) % 3] | t[(i + 2) % 3]);
        let third = must.without_lowest().without_lowest();
        let allowed = (must | third.is_zero()) & third.without_lowest().is_zero();
        room[i] = t[i] & allowed;
    }
}
