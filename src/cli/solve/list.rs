//! `solve --list`: every solution as it is found, and then the puzzle's status.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::output::{BatchOutput, CheckedOutcome, OutputStyle};
use super::printer::Printer;
use crate::cli::batches::Batches;
use crate::solver::{Run, Solver, Task};

/// This many solutions of a puzzle are each printed as soon as they are found. Later ones are buffered, and printed at
/// most once in each `PRINT_INTERVAL`.
const PRINTED_SINGLY: u64 = 1000;
const PRINT_INTERVAL: Duration = Duration::from_millis(2);

pub(super) fn print_all(
    batches: Batches,
    solver: &dyn Solver,
    task: &Task,
    style: OutputStyle,
    printer: &mut Printer,
) -> io::Result<()> {
    for input in batches {
        let mut boards = input.batch.boards.iter();
        for entry in &input.batch.entries {
            let mut output = BatchOutput::empty(style);
            match entry {
                Err(error) => output.add_unreadable(error),
                Ok(notes) => {
                    let board = boards.next().expect("each readable entry has a board");
                    let mut checked = Ok(());
                    let mut printed = Ok(());
                    let mut due = Instant::now();
                    let mut count = 0;
                    let mut print = |grid: &[u8]| {
                        count += 1;
                        checked =
                            board.check(grid).map(|()| style.write_solution(&mut output.text, board, notes, grid));
                        if count <= PRINTED_SINGLY || Instant::now() >= due {
                            printed = printer.print(std::mem::replace(&mut output, BatchOutput::empty(style)));
                            due = Instant::now() + PRINT_INTERVAL;
                        }
                        if checked.is_ok() && printed.is_ok() {
                            ControlFlow::Continue(())
                        } else {
                            ControlFlow::Break(())
                        }
                    };
                    let outcome = Run::new(task).streaming(&mut print).solve(solver, board);
                    printed?;
                    let mut answer = CheckedOutcome::new(board, notes, &outcome);
                    if let Err(fault) = checked {
                        answer.mark_wrong(&fault);
                    }
                    output.add(&input.source, &answer, false);
                }
            }
            printer.print(output)?;
        }
    }
    Ok(())
}
