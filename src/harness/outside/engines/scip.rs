//! SCIP, the MIP solver of the Zuse Institute Berlin. It uses one thread unless it is told otherwise.

use super::definition::{FileInterface, InstalledEngine, Interface, VersionQuery};
use super::output::{EngineAnswer, EngineOutput, EngineStatus};
use crate::encode::ModelLanguage;

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "scip",
    summary: "MIP: SCIP",
    install: "get it with `conda install -c conda-forge scip`, or from https://scipopt.org",
    program: "scip",
    variable: "SUDOKU_ARENA_SCIP",
    arguments: &["-f", "{model}"],
    version: VersionQuery::Printed(&["--version"], "SCIP version"),
    interface: Interface::Files(FileInterface {
        seeding: &["-r", "{seed}"],
        ..FileInterface::new(ModelLanguage::Lp, read)
    }),
};

/// The status that heads its solution file, or that its log gives as in `SCIP Status : problem is solved [infeasible]`.
pub(super) fn status(output: &EngineOutput) -> Option<&str> {
    let written = output.solution.lines().next().and_then(|line| line.strip_prefix("solution status:"));
    written.or_else(|| output.after("SCIP Status")?.split(['[', ']']).nth(1)).map(str::trim)
}

pub(super) fn read(output: &EngineOutput) -> EngineAnswer {
    let verdict = match status(output) {
        Some("optimal solution found") => EngineStatus::Solved,
        // Every variable is bounded, so the model is not unbounded.
        Some("infeasible" | "infeasible or unbounded") => output.refutation(),
        Some(status @ ("user interrupt" | "termination signal received")) => EngineStatus::GaveUp(status.into()),
        Some(status) if status.ends_with("limit reached") => EngineStatus::GaveUp(status.into()),
        other => output.unexpected(other),
    };
    EngineAnswer {
        counters: output.counters(&[("nodes", "Solving Nodes")]),
        search_seconds: output.number("Solving Time (sec)"),
        ..EngineAnswer::new(verdict)
    }
}
