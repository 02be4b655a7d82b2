//! `solve --list`: every solution as it is found, and then the puzzle's status.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Printer;
use super::answer::{Answer, Page, Style};
use super::batches::Batches;
use crate::solver::{Run, Solver, Task};

/// So many solutions of a puzzle are each printed at once. Later ones that come faster than `PAUSE` go together.
const PROMPT: u64 = 1000;
const PAUSE: Duration = Duration::from_millis(2);

pub(super) fn print_all(
    batches: Batches,
    solver: &dyn Solver,
    task: &Task,
    style: Style,
    printer: &mut Printer,
) -> io::Result<()> {
    for portion in batches {
        let mut boards = portion.batch.boards.iter();
        for entry in &portion.batch.entries {
            let mut page = Page::empty(style);
            match entry {
                Err(error) => page.add_unreadable(error),
                Ok(notes) => {
                    let board = boards.next().expect("each readable entry has a board");
                    let (mut checked, mut printed, mut due) = (Ok(()), Ok(()), Instant::now());
                    let mut count = 0;
                    let mut print = |grid: &[u8]| {
                        count += 1;
                        checked = board.check(grid).map(|()| style.write_solution(&mut page.text, board, notes, grid));
                        if count <= PROMPT || Instant::now() >= due {
                            printed = printer.print(std::mem::replace(&mut page, Page::empty(style)));
                            due = Instant::now() + PAUSE;
                        }
                        if checked.is_ok() && printed.is_ok() {
                            ControlFlow::Continue(())
                        } else {
                            ControlFlow::Break(())
                        }
                    };
                    let outcome = Run::new(task).streaming(&mut print).solve(solver, board);
                    printed?;
                    let mut answer = Answer::new(board, notes, &outcome);
                    checked.unwrap_or_else(|fault| answer.refute(&fault));
                    page.add(&portion.source, &answer, false);
                }
            }
            printer.print(page)?;
        }
    }
    Ok(())
}
