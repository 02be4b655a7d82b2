//! The public function that writes a board as a model for another solver.

use super::error::ArenaError;
use crate::board::Board;
use crate::encode::{Cnf, Encoding, Linear, MiniZinc, MiniZincData, Scope};
use crate::support::deadline::Deadline;

/// A language in which other solvers take their models.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelFormat {
    /// The clauses that `sat` solves, as DIMACS CNF.
    Dimacs,
    /// The 0/1 program that `lp` solves, in the CPLEX LP format.
    Lp,
    /// A MiniZinc model that needs no data file.
    MiniZinc,
    /// The data that a MiniZinc model of your own gets, as a `.dzn` file. Only a classic board has it.
    Dzn,
}

/// The text of a board's model. Its comments say what each variable stands for.
///
/// ```
/// use sudoku_arena::{ModelFormat, export_model};
///
/// let model = export_model(&"1.3434.221.34321".parse()?, ModelFormat::Dimacs)?;
/// assert!(model.contains("p cnf 3 "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn export_model(board: &Board, format: ModelFormat) -> Result<String, ArenaError> {
    let model = board.model().map_err(ArenaError::new)?;
    let mut text = Vec::new();
    let written = match format {
        ModelFormat::Dimacs => {
            Cnf::new(model, Encoding::Reduced, Deadline::NONE).map_err(ArenaError::new)?.write_dimacs(&mut text)
        }
        ModelFormat::Lp => {
            Linear::new(model, Scope::Reduced, Deadline::NONE).map_err(ArenaError::new)?.write_lp(&mut text)
        }
        ModelFormat::MiniZinc => MiniZinc::new(model).write(&mut text),
        ModelFormat::Dzn => MiniZincData::new(board).map_err(ArenaError::new)?.write(&mut text),
    };
    written.map_err(ArenaError::new)?;
    String::from_utf8(text).map_err(ArenaError::new)
}
