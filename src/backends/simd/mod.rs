//! The fast solver for classic 9x9 boards: one puzzle in each lane of a vector.
//!
//! Other fast solvers spread one puzzle over a vector, and pay for shuffles and mispredicted branches.
//! With a puzzle in each lane, the board's geometry is array indexing, and propagation is AND, OR and
//! compare with no branch at all. It is at its best on a batch; on a lone puzzle, the spare lanes can
//! only work ahead on open branches.
//!
//! `propagate` strikes candidates, `branching` picks guesses, `search` keeps the lanes busy, and `vector` names the
//! instructions that `x86` and `portable` supply.

mod branching;
mod jobs;
mod portable;
mod propagate;
mod search;
#[cfg(test)]
mod tests;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::board::{Board, Shape};
use crate::solver::{Abilities, Halt, Outcome, Patience, Run, Solver, Task};
pub(crate) use jobs::BareAnswer;
use jobs::{BareGivens, Boards, Lone};
use search::Job;

/// Which instructions to use, where the processor has them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Path {
    /// The widest that it has.
    Fastest,
    /// None wider than AVX2.
    Avx2,
    /// Those that every processor has.
    Portable,
}

/// The name of the fastest path on this processor.
pub(crate) fn path() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if x86::avx512::is_available() {
        return "avx512";
    } else if x86::avx2::is_available() {
        return "avx2";
    }
    "portable"
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Simd {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "there is only one path"))]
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
        self.run(&mut job, 1);
        job.result
    }

    fn solve_batch(&self, boards: &[Board], task: &Task) -> Vec<Outcome> {
        self.solve_batch_within(boards, task, Patience::ENDLESS)
    }
}

impl Simd {
    /// Solves a batch, but gives up on each board that uses up `patience`, which is counted in guesses.
    pub(crate) fn solve_batch_within(self, boards: &[Board], task: &Task, patience: Patience) -> Vec<Outcome> {
        let mut job = Boards::new(boards, task, self.abilities(), patience);
        self.run(&mut job, boards.len());
        job.outcomes()
    }

    /// The same for classic puzzles as bare givens.
    pub(crate) fn solve_bare(self, givens: &[[u8; 81]], task: &Task, patience: Patience) -> Vec<BareAnswer> {
        let mut answers = vec![BareAnswer::NONE; givens.len()];
        self.run(&mut BareGivens { givens, answers: &mut answers, task, patience, taken: 0 }, givens.len());
        answers
    }

    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "there is only one path"))]
    fn run(self, job: &mut impl Job, puzzles: usize) {
        #[cfg(target_arch = "x86_64")]
        {
            const AVX2_LANES: usize = 16;
            // A round of 32 lanes costs more than one of 16, which is wasted on a few puzzles.
            if self.path == Path::Fastest && puzzles > AVX2_LANES && x86::avx512::try_run(job).is_some()
                || self.path != Path::Portable && x86::avx2::try_run(job).is_some()
            {
                return;
            }
        }
        search::run::<portable::Portable>(job);
    }
}
