//! The fast path of `solve`: classic puzzles go straight to the SIMD kernel, and a line comes out for each.
//!
//! On an easy puzzle, making a board and an outcome takes longer than solving it. So these puzzles stay bare givens,
//! and only one with an unusual result takes the ordinary path. Every grid is still checked.

use super::catch_panics::solve_batch;
use super::output::{BatchOutput, CheckedOutcome};
use crate::backends::simd::{BareAnswer, Simd};
use crate::board::{Alphabet, Board, Rules, Shape, solves_classic};
use crate::format::{BareBatch, Notes};
use crate::solver::{Patience, Solver, Task};

/// A solver whose first step on a classic puzzle is the kernel.
pub(super) struct FastPath<'a> {
    pub(super) kernel: Simd,
    pub(super) patience: Patience,
    /// The complete solver, which takes over when the kernel gives up.
    pub(super) whole: &'a dyn Solver,
}

impl FastPath<'_> {
    /// Solves a batch, and adds a line for each puzzle to the output.
    pub(super) fn answer(&self, batch: &BareBatch, source: &str, task: &Task, output: &mut BatchOutput) {
        let answers = self.kernel.solve_bare(&batch.givens, task, self.patience);
        for (index, (givens, answer)) in batch.givens.iter().zip(&answers).enumerate() {
            match answer.solutions() {
                Some([only]) if solves_classic(givens, only) => output.add_classic_line(only, b"\n"),
                Some([first, second]) if solves_classic(givens, first) && solves_classic(givens, second) => {
                    output.add_classic_line(first, b" multiple\n");
                }
                _ => self.answer_in_full(givens, answer, batch.lines[index], source, task, output),
            }
        }
    }

    /// Takes the ordinary path for one puzzle: builds its board and outcome, and solves it again if the kernel gave up.
    #[cold]
    fn answer_in_full(
        &self,
        givens: &[u8; 81],
        answer: &BareAnswer,
        line: u64,
        source: &str,
        task: &Task,
        output: &mut BatchOutput,
    ) {
        let board = Board::nine_by_nine(Rules::classic(Shape::CLASSIC), *givens);
        let mut outcome = answer.outcome();
        if outcome.gave_up {
            outcome = solve_batch(self.whole, std::slice::from_ref(&board), task).swap_remove(0);
        }
        output.add(source, &CheckedOutcome::new(&board, &Notes::new(line, Alphabet::FromOne), &outcome), true);
    }
}
