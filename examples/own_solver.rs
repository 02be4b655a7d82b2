//! A solver of your own, compared with the built-in ones through the library.
//!
//! ```text
//! cargo run --release --example own_solver [FILE]
//! ```

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use sudoku_arena::{Board, Cell, Digits, Halt, Run, Solver, Task, compare, read_boards, solvers};

/// Backtracking on the cell with the fewest candidates, which it works out afresh at each step.
struct Fewest;

impl Solver for Fewest {
    fn name(&self) -> &str {
        "fewest"
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        fill(board, &mut board.givens().to_vec(), run)
    }
}

fn fill(board: &Board, grid: &mut [u8], run: &mut Run) -> Result<(), Halt> {
    let blanks = (0..grid.len()).filter(|&cell| grid[cell] == 0).map(|cell| (cell, candidates(board, grid, cell)));
    let Some((cell, mut digits)) = blanks.min_by_key(|(_, digits)| digits.len()) else {
        // At the solution limit this halts, as `guess` does at the time limit. Passing that up ends the search.
        return run.found(grid);
    };
    while let Some(digit) = digits.pop() {
        run.guess(cell, digit, digits.len())?;
        grid[cell] = digit;
        fill(board, grid, run)?;
        run.backtrack();
    }
    grid[cell] = 0;
    Ok(())
}

fn candidates(board: &Board, grid: &[u8], cell: Cell) -> Digits {
    board.digits() - board.rules().peers(cell).iter().map(|&peer| grid[peer]).collect()
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let boards = read_boards(std::env::args_os().nth(1).unwrap_or("@minimal".into()))?;
    let mut field = solvers("candidates,dlx")?;
    field.push(Box::new(Fewest));
    let comparison = compare(field, &boards, &Task::new().with_timeout(Duration::from_secs(1)))?;
    print!("{comparison}");
    Ok(if comparison.agree() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
