//! Reads the values that the LP engine gives its variables: as a grid, or as the shares that a trace shows.

use crate::encode::Linear;
use crate::solver::{Event, Halt, Run};

/// The grid that an integer solution stands for. The values are floats and must be rounded, so the grid is checked.
pub(super) fn solution_in(program: &Linear, values: &[f64]) -> Result<Vec<u8>, Halt> {
    let grid = program.choices.grid((0..program.choices.list().len()).filter(|&choice| values[choice] > 0.5));
    if program.choices.model.is_solved_by(&grid) { Ok(grid) } else { Err(Halt::failed("rounding went wrong")) }
}

/// Shows the choices whose values are more than rounding noise.
pub(super) fn show_shares(program: &Linear, values: &[f64], run: &mut Run) {
    const LEAST_SHARE: f64 = 0.0005;
    if run.is_observed() {
        let shares = program.choices.list().iter().zip(values).map(|(&(cell, digit), &share)| (cell, digit, share));
        let shares: Vec<_> = shares.filter(|&(.., share)| share >= LEAST_SHARE).collect();
        run.emit(|| Event::Relaxation(&shares));
    }
}
