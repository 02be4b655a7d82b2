//! A stage of propagation: propagators of one kind, which run together when their cells have changed.

use super::masks::{CellSet, for_each_cell, set_of};
use super::position::{CellMasks, DeadEnd, LANES, Position};
use crate::model::Cell;
use crate::support::bits::bits;

/// Strikes the candidates that a constraint rules out. A propagator may miss some of them, but it must fail when its
/// cells are all settled and break the constraint.
pub(super) trait Propagator {
    /// `peers` has, for each cell, the cells that must differ from it.
    fn propagate(&self, peers: &[CellMasks], position: &mut Position) -> Result<(), DeadEnd>;

    /// About how many calls of the cheapest propagators take as long as one of this.
    fn work(&self) -> u64 {
        1
    }
}

/// The number of propagators that fit in one bit set. A propagator is *due* when one of its cells has changed.
const WORD: usize = u64::BITS as usize;

pub(super) struct Stage<P> {
    /// Each propagator, with its cells.
    propagators: Vec<(P, CellSet)>,
    /// `watchers[w][cell]` is a bit set of the propagators that have the cell, among the `WORD` from `w * WORD` on.
    watchers: Vec<[u64; LANES]>,
    /// The cells of all the propagators.
    watched: CellSet,
}

impl<P: Propagator> Stage<P> {
    pub(super) fn new() -> Self {
        Self { propagators: Vec::new(), watchers: Vec::new(), watched: 0 }
    }

    pub(super) fn add(&mut self, cells: &[Cell], propagator: P) {
        let index = self.propagators.len();
        self.watchers.resize(index / WORD + 1, [0; LANES]);
        for &cell in cells {
            self.watchers[index / WORD][cell] |= 1 << (index % WORD);
        }
        self.propagators.push((propagator, set_of(cells)));
        self.watched |= set_of(cells);
    }

    /// The cells of each propagator.
    pub(super) fn scopes(&self) -> impl Iterator<Item = CellSet> {
        self.propagators.iter().map(|&(_, cells)| cells)
    }

    #[inline(always)]
    pub(super) fn watches_any(&self, cells: CellSet) -> bool {
        self.watched & cells != 0
    }

    /// Runs each propagator that has a `changed` cell once, and adds the calls to `work`. The error
    /// holds the cells of the propagator that met a dead end.
    #[inline(always)]
    pub(super) fn run(
        &self,
        changed: CellSet,
        peers: &[CellMasks],
        position: &mut Position,
        work: &mut u64,
    ) -> Result<(), CellSet> {
        for (watchers, propagators) in self.watchers.iter().zip(self.propagators.chunks(WORD)) {
            let mut due = 0;
            for_each_cell(changed & self.watched, |cell| due |= watchers[cell]);
            for index in bits(due) {
                let (propagator, cells) = &propagators[index];
                *work += propagator.work();
                propagator.propagate(peers, position).map_err(|DeadEnd| *cells)?;
            }
        }
        Ok(())
    }
}
