//! GLPK, the GNU Linear Programming Kit, through its program `glpsol`. It has only one thread, and its search takes
//! no seed.

use super::definition::{FileInterface, InstalledEngine, Interface, VersionQuery};
use super::output::{EngineAnswer, EngineOutput, EngineStatus};
use crate::encode::ModelLanguage;

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "glpk",
    summary: "MIP: GLPK",
    install: "get it with `apt install glpk-utils`, or from https://www.gnu.org/software/glpk",
    program: "glpsol",
    variable: "SUDOKU_ARENA_GLPSOL",
    arguments: &["--lp", "{model}", "--output", "{solution}"],
    version: VersionQuery::Printed(&["--version"], "Solver"),
    interface: Interface::Files(FileInterface::new(ModelLanguage::Lp, read)),
};

/// The status in the head of its printable solution.
pub(super) fn status(output: &EngineOutput) -> Option<&str> {
    output.values().lines().find_map(|line| line.strip_prefix("Status:")).map(str::trim)
}

pub(super) fn read(output: &EngineOutput) -> EngineAnswer {
    let verdict = match status(output) {
        // There is nothing to optimise, so any solution will do.
        Some("INTEGER OPTIMAL" | "INTEGER NON-OPTIMAL") => EngineStatus::Solved,
        Some("INTEGER EMPTY") => output.refutation(),
        // The status is `INTEGER UNDEFINED` both at a limit and after numerical trouble. Only the log tells which.
        other => match output.log.lines().find(|line| line.contains("LIMIT EXCEEDED")) {
            Some(line) => EngineStatus::GaveUp(line.into()),
            None => output.unexpected(other),
        },
    };
    EngineAnswer {
        counters: counters(output).unwrap_or_default(),
        search_seconds: output.number("Time used"),
        ..EngineAnswer::new(verdict)
    }
}

/// The last line of progress, such as `+ 130: mip = ... (0; 17)`, has the iterations and the open and closed nodes.
fn counters(output: &EngineOutput) -> Option<Vec<(&'static str, u64)>> {
    let (iterations, rest) = output.after("+")?.split_once(':')?;
    let (open, closed) = rest.rsplit_once('(')?.1.strip_suffix(')')?.split_once("; ")?;
    let nodes = open.parse::<u64>().ok()?.checked_add(closed.parse().ok()?)?;
    Some(vec![("nodes", nodes), ("iterations", iterations.parse().ok()?)])
}
