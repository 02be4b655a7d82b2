//! Finds the solver for an entrant's name, and gives a number to a name that is taken.

use std::sync::{Arc, OnceLock};

use super::error::Error;
use crate::registry;
use crate::solver::Solver;

/// Marks a second solver of one name, as in `candidates#2`.
const COPY_MARK: char = '#';

static EXTRA_SOLVERS: OnceLock<Vec<Arc<dyn Solver>>> = OnceLock::new();

/// Makes solvers that are not in the registry available by name in this process. A worker process must make the same
/// call.
pub(crate) fn add_extra_solvers(solvers: Vec<Box<dyn Solver>>) {
    EXTRA_SOLVERS.get_or_init(|| solvers.into_iter().map(Arc::from).collect());
}

pub(super) fn extra_solver(name: &str) -> Option<Arc<dyn Solver>> {
    EXTRA_SOLVERS.get()?.iter().find(|solver| solver.name() == name).cloned()
}

pub(super) fn without_copy_mark(name: &str) -> &str {
    name.split(COPY_MARK).next().unwrap_or(name).trim()
}

/// Rebuilds a solver from its name, in a worker.
pub(super) fn solver(name: &str) -> Result<Arc<dyn Solver>, Error> {
    let spec = without_copy_mark(name);
    match extra_solver(spec) {
        Some(solver) => Ok(solver),
        None => Ok(registry::solver(spec)?.into()),
    }
}

/// `name`, or `name#2` and so on if that is taken.
pub(super) fn distinct(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let copies = (2..).map(|copy| format!("{name}{COPY_MARK}{copy}"));
    [name.to_owned()].into_iter().chain(copies).find(|name| !is_taken(name)).expect("there is no last number")
}
