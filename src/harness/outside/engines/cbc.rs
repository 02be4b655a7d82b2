//! CBC, the branch-and-cut solver of the COIN-OR project. It uses one thread unless it is told otherwise.

use super::definition::{FileInterface, InstalledEngine, Interface, VersionQuery};
use super::model::ModelLanguage;
use super::output::{EngineAnswer, EngineOutput, EngineStatus};

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "cbc",
    summary: "MIP: COIN-OR CBC",
    install: "get it with `apt install coinor-cbc`, or from https://github.com/coin-or/Cbc",
    program: "cbc",
    variable: "SUDOKU_ARENA_CBC",
    arguments: &["{model}", "-solve", "-solution", "{solution}"],
    version: VersionQuery::Printed(&["-quit"], "Version:"),
    interface: Interface::Files(FileInterface { language: ModelLanguage::Lp, read, files: &[] }),
};

/// CBC's status, which precedes the objective value on the first line of its solution file.
pub(super) fn status(output: &EngineOutput) -> Option<&str> {
    Some(output.solution.lines().next()?.split_once(" - objective value")?.0)
}

pub(super) fn read(output: &EngineOutput) -> EngineAnswer {
    let verdict = match status(output) {
        Some("Optimal" | "Optimal (within gap tolerance)") => EngineStatus::Solved,
        // When a time limit strikes in its preprocessing, it may call a model infeasible that is not.
        Some(status @ "Integer infeasible") if ran_out_of_time(output) => EngineStatus::GaveUp(status.into()),
        Some("Infeasible" | "Integer infeasible") => output.refutation(),
        Some(status) if status.starts_with("Stopped on") && !status.contains("difficulties") => {
            EngineStatus::GaveUp(status.into())
        }
        other => output.unexpected(other),
    };
    EngineAnswer {
        counters: output.counters(&[("nodes", "Enumerated nodes"), ("iterations", "Total iterations")]),
        search_seconds: output.number("Total time (CPU seconds)"),
        ..EngineAnswer::new(verdict)
    }
}

/// Whether it ran for as long as the limit in a line such as `seconds was changed from 1e+100 to 2`.
fn ran_out_of_time(output: &EngineOutput) -> bool {
    let limit = output.after("seconds was changed").and_then(|line| line.rsplit(' ').next()?.parse::<f64>().ok());
    limit.zip(output.number("Total time (CPU seconds)")).is_some_and(|(limit, seconds)| seconds >= limit)
}
