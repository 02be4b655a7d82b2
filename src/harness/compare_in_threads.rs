//! The library's `compare`. It runs solvers in threads, since it cannot start its caller's program again as a worker.

use std::num::NonZeroU32;

use super::entrants::Entrants;
use super::error::Error;
use super::plan::{Plan, RunSettings, Sampling};
use super::progress::ProgressListener;
use super::scheduler::Scheduler;
use crate::board::Board;
use crate::report::Comparison;
use crate::results::{Results, Timing};
use crate::solver::{Solver, Task};
use crate::support::cancel;

/// Why a comparison could not be made: it has no solver or no board, or no thread could be started.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct CompareError(Error);

/// Times each solver on each board, one at a time, and checks the answers as `sudoku-arena compare` does.
///
/// Every grid goes through the checker, and an untimed search tests each claim that there is no further
/// solution. A wrong answer or a panic is a [finding](Comparison::findings), not an error.
///
/// A thread cannot be killed. A solver that ignores the task's time limit is left running, and fails each
/// puzzle until it returns. Memory is not measured.
///
/// ```
/// use std::time::Duration;
/// use sudoku_arena::{Task, compare, read_boards, solvers};
///
/// let task = Task::new().with_timeout(Duration::from_secs(10));
/// let comparison = compare(solvers("candidates,dlx")?, &read_boards("@famous")?, &task)?;
/// assert!(comparison.agree());
/// println!("{comparison}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare(
    solvers: impl IntoIterator<Item = Box<dyn Solver>>,
    boards: &[Board],
    task: &Task,
) -> Result<Comparison, CompareError> {
    compare_with_seeds(solvers, boards, task, 1)
}

/// Like [`compare`], but runs each solver on each board with this many seeds, from 1 to 10,000. They follow from the
/// task's seed, and a solver's time on a board is its mean over them.
///
/// ```
/// use sudoku_arena::{Task, compare_with_seeds, read_boards, solvers};
///
/// let comparison = compare_with_seeds(solvers("candidates:ties=random")?, &read_boards("@hard")?[..1], &Task::new(), 8)?;
/// let guesses: Vec<_> = comparison.measurements().map(|run| run.counter("guesses")).collect();
/// assert!(guesses.len() == 8 && guesses.iter().any(|other| *other != guesses[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare_with_seeds(
    solvers: impl IntoIterator<Item = Box<dyn Solver>>,
    boards: &[Board],
    task: &Task,
    seeds: u64,
) -> Result<Comparison, CompareError> {
    let mut entrants = Entrants::default();
    for solver in solvers {
        entrants.add_own(solver.into());
    }
    measure(entrants, boards, task, seeds).map_err(CompareError)
}

fn measure(entrants: Entrants, boards: &[Board], task: &Task, seeds: u64) -> Result<Comparison, Error> {
    let settings = RunSettings {
        limit: Some(task.limit()),
        timeout: task.timeout(),
        memory_bytes: None,
        timing: Timing::Latency,
        repeats: NonZeroU32::MIN,
        seeds: seeds.try_into()?,
        seed: task.seed(),
    };
    let mut plan = Plan::new(entrants, settings)?;
    plan.add_boards("boards", boards.iter().cloned(), Sampling::default())?;
    measure_plan(&plan).map(Comparison::new)
}

/// Measures all of a plan, or as much as it can before it is cancelled.
pub(crate) fn measure_plan(plan: &Plan) -> Result<Results, Error> {
    let mut scheduler = Scheduler::new(plan, &NoProgress)?;
    let mut results = Results::new(scheduler.header(plan, None));
    if let Some(gate) = &plan.gate {
        gate.check(results.header())?;
    }
    scheduler.run(plan, &mut results, None)?;
    Ok(results)
}

/// Shows no progress, and stops the run only if it is cancelled.
struct NoProgress;

impl ProgressListener for NoProgress {
    fn is_interrupted(&self) -> bool {
        cancel::is_requested()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Halt, Run, read_boards, solver};

    /// Searches for ever on anything but a 4x4 board.
    struct OnlyTiny;

    impl Solver for OnlyTiny {
        fn name(&self) -> &str {
            "only-tiny"
        }

        fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
            while board.size() > 4 {
                run.step()?;
            }
            solver("naive").unwrap().search(board, run)
        }
    }

    #[test]
    fn a_run_without_a_time_limit_does_not_hang_on_the_practice_puzzle() {
        let comparison = compare([Box::new(OnlyTiny) as _], &read_boards("@4x4").unwrap()[..5], &Task::new()).unwrap();
        assert_eq!(comparison.solvers()[0].answered(), 5);
    }
}
