//! The fast solvers for boards whose rules only make cells differ: one puzzle in each lane of a vector.
//!
//! Other fast solvers spread one puzzle over a vector, and pay for shuffles and mispredicted branches.
//! With a puzzle in each lane, the board's geometry is array indexing, and propagation is AND, OR and
//! compare with no branch at all. It is at its best on a batch. On a lone puzzle the spare lanes can
//! only work ahead on open branches, so `one_puzzle` first tries a classic one with a box in each lane.
//!
//! `search` keeps the lanes busy, under either of two ways to propagate. For the classic 9x9 board, `triads` strikes
//! candidates and `branching` picks guesses; that is the solver `simd`. `houses` does both for any houses and pairs; that
//! is the solver `lanes`. `vector` names the instructions that `x86` and `portable` supply.

mod branching;
mod houses;
mod jobs;
mod one_puzzle;
mod portable;
mod propagation;
mod search;
#[cfg(test)]
mod tests;
mod triads;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::board::{Board, Shape};
use crate::solver::{Abilities, Halt, Outcome, Patience, Run, Solver, Task};
use houses::Houses;
pub(crate) use jobs::BareAnswer;
use jobs::{BareGivens, Boards, Lone};
use one_puzzle::Settled;
use propagation::Propagation;
use search::Job;
use triads::Classic;
pub(crate) use vector::{Lookup, MOST_LANES, Masks, PADDED, SixteenLanes};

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

/// Does the work with the fastest vectors of sixteen lanes that the processor has.
pub(crate) fn run_on_sixteen_lanes(work: impl SixteenLanes) {
    #[cfg(target_arch = "x86_64")]
    let Err(work) = x86::avx2::try_sixteen_lanes(work) else { return };
    work.run::<portable::PortableBoxes>();
}

/// The kernel with triads, for the classic 9x9 board.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Simd {
    pub(crate) path: Path,
}

/// The kernel with singles in any houses and pairs.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lanes {
    pub(crate) path: Path,
}

/// A solver that works on many boards at once.
pub(crate) trait Kernel: Solver {
    /// Solves boards that it takes and that have the same rules. It gives up on each that uses up `patience`, which is
    /// counted in guesses.
    fn solve_alike(&self, boards: &[Board], task: &Task, patience: Patience) -> Vec<Outcome>;
}

/// The outcomes of a batch, from those of each run of boards with the same rules.
pub(crate) fn by_rules(boards: &[Board], solve_alike: impl Fn(&[Board]) -> Vec<Outcome>) -> Vec<Outcome> {
    let runs = boards.chunk_by(|a, b| a.rules() == b.rules()).map(solve_alike);
    runs.reduce(|mut outcomes, mut more| {
        outcomes.append(&mut more);
        outcomes
    })
    .unwrap_or_default()
}

fn solve_batch(kernel: &impl Kernel, boards: &[Board], task: &Task) -> Vec<Outcome> {
    by_rules(boards, |alike| {
        if kernel.abilities().takes(&alike[0], task) {
            kernel.solve_alike(alike, task, Patience::ENDLESS)
        } else {
            alike.iter().map(|board| kernel.solve(board, task)).collect()
        }
    })
}

impl Solver for Simd {
    fn name(&self) -> &str {
        "simd"
    }

    fn abilities(&self) -> Abilities {
        Abilities::classic().only(Shape::CLASSIC).with_marks()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let Some(Settled { solution, guesses }) = self.path.settle(board) else {
            return self.path.search(Classic, board, run);
        };
        run.add("guesses", guesses as u64);
        solution.map_or(Ok(()), |grid| run.found(&grid))
    }

    fn solve_batch(&self, boards: &[Board], task: &Task) -> Vec<Outcome> {
        solve_batch(self, boards, task)
    }
}

impl Kernel for Simd {
    fn solve_alike(&self, boards: &[Board], task: &Task, patience: Patience) -> Vec<Outcome> {
        self.path.solve_alike(Classic, boards, task, patience)
    }
}

impl Simd {
    /// Solves classic puzzles as bare givens.
    pub(crate) fn solve_bare(self, givens: &[[u8; 81]], task: &Task, patience: Patience) -> Vec<BareAnswer> {
        let mut answers = vec![BareAnswer::NONE; givens.len()];
        self.path.run(&mut BareGivens { givens, answers: &mut answers, task, patience, taken: 0 }, givens.len());
        answers
    }
}

impl Solver for Lanes {
    fn name(&self) -> &str {
        "lanes"
    }

    fn abilities(&self) -> Abilities {
        Abilities::classic().up_to_size(houses::LARGEST_SIZE).with_marks().with_houses().with_pairs()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        self.path.search(&Houses::new(board.model()?), board, run)
    }

    fn solve_batch(&self, boards: &[Board], task: &Task) -> Vec<Outcome> {
        solve_batch(self, boards, task)
    }
}

impl Kernel for Lanes {
    fn solve_alike(&self, boards: &[Board], task: &Task, patience: Patience) -> Vec<Outcome> {
        match boards[0].model() {
            Ok(model) => self.path.solve_alike(&Houses::new(model), boards, task, patience),
            Err(_) => boards.iter().map(|board| self.solve(board, task)).collect(),
        }
    }
}

impl Path {
    fn settle(self, board: &Board) -> Option<Settled> {
        #[cfg(target_arch = "x86_64")]
        if self != Path::Portable
            && let Some(settled) = x86::avx2::try_settle(board)
        {
            return settled;
        }
        one_puzzle::settle::<portable::PortableBoxes>(board)
    }

    fn search(self, rules: impl Propagation, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let mut job = Lone::new(rules, board, run);
        self.run(&mut job, 1);
        job.result
    }

    fn solve_alike(self, rules: impl Propagation, boards: &[Board], task: &Task, patience: Patience) -> Vec<Outcome> {
        let mut job = Boards::new(rules, boards, task, patience);
        self.run(&mut job, boards.len());
        job.outcomes()
    }

    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "there is only one path"))]
    fn run(self, job: &mut impl Job, puzzles: usize) {
        #[cfg(target_arch = "x86_64")]
        {
            const AVX2_LANES: usize = 16;
            // A round of 32 lanes costs more than one of 16, which is wasted on a few puzzles.
            if self == Path::Fastest && puzzles > AVX2_LANES && x86::avx512::try_run(job).is_some()
                || self != Path::Portable && x86::avx2::try_run(job).is_some()
            {
                return;
            }
        }
        search::run::<portable::Portable>(job);
    }
}
