//! From names and options to solvers. This is the only list of backends.

use crate::backends::naive::Naive;
use crate::solver::Solver;

/// A name, option or value that the registry does not know.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownSolver(String);

/// The built-in solver named `name[:option=value]...`.
pub fn solver(spec: &str) -> Result<Box<dyn Solver>, UnknownSolver> {
    match spec {
        "naive" => Ok(Box::new(Naive)),
        _ => Err(UnknownSolver(format!("no solver is named `{spec}`; {}", crate::suggest::hint(spec, ["naive"])))),
    }
}

/// The solvers in a list of names and groups, separated by commas.
pub fn solvers(list: &str) -> Result<Vec<Box<dyn Solver>>, UnknownSolver> {
    list.split(',').map(solver).collect()
}
