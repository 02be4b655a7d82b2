//! The fast solver for classic 9x9 boards: one puzzle in each lane of a vector.
//!
//! Other fast solvers spread one puzzle over a vector, and pay for shuffles and mispredicted branches.
//! With a puzzle in each lane, the board's geometry is array indexing, and propagation is AND, OR and
//! compare with no branch at all. It is at its best on a batch; on a lone puzzle, the spare lanes can
//! only work ahead on open branches.
//!
//! `sweep` propagates, `choose` picks guesses, `search` keeps the lanes busy, and `vector` names the
//! instructions that `avx2` and `portable` supply.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod choose;
mod jobs;
mod portable;
mod search;
mod sweep;
mod vector;

use crate::board::{Board, Shape};
use crate::solver::{Abilities, Halt, Outcome, Run, Solver, Task};
use jobs::{Batch, Lone};
use search::Job;

/// Which instructions to use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Path {
    /// The fastest that the processor has.
    Fastest,
    /// The one that runs anywhere.
    Portable,
}

/// The name of the fastest path on this processor.
pub(crate) fn path() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        return "avx2";
    }
    "portable"
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Simd {
    pub(crate) path: Path,
}

impl Solver for Simd {
    fn name(&self) -> &str {
        "simd"
    }

    fn abilities(&self) -> Abilities {
        Abilities::classic().only(Shape::CLASSIC).with_marks()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let mut job = Lone::new(board, run);
        self.run(&mut job);
        job.result
    }

    fn solve_batch(&self, boards: &[Board], task: &Task) -> Vec<Outcome> {
        self.solve_batch_within(boards, task, u64::MAX)
    }
}

impl Simd {
    /// Solves a batch, but gives a board up as unsupported once it has taken `patience` guesses without a solution.
    pub(crate) fn solve_batch_within(self, boards: &[Board], task: &Task, patience: u64) -> Vec<Outcome> {
        let mut job = Batch::new(boards, task, self.abilities(), patience);
        self.run(&mut job);
        job.outcomes()
    }

    fn run(self, job: &mut impl Job) {
        #[cfg(target_arch = "x86_64")]
        if self.path == Path::Fastest && avx2::try_run(job).is_some() {
            return;
        }
        search::run::<portable::Portable>(job);
    }
}
