//! HiGHS, the MIP solver of the University of Edinburgh.

use super::definition::{FileInterface, InstalledEngine, Interface, VersionQuery};
use super::output::{EngineAnswer, EngineOutput, EngineStatus};
use crate::encode::ModelLanguage;

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "highs",
    summary: "MIP: HiGHS",
    install: "get it with `conda install -c conda-forge highs`, or from https://highs.dev",
    program: "highs",
    variable: "SUDOKU_ARENA_HIGHS",
    arguments: &["--options_file", "{folder}/options.txt", "--solution_file", "{solution}", "{model}"],
    version: VersionQuery::Printed(&["--version"], "HiGHS version"),
    interface: Interface::Files(FileInterface {
        files: &[("options.txt", OPTIONS)],
        seeding: &["--random_seed", "{seed}"],
        ..FileInterface::new(ModelLanguage::Lp, read)
    }),
};

/// Without the second option, it spends time on a copy of its log.
const OPTIONS: &str = "threads = 1\nlog_file = \"\"\n";

/// The model status, which heads its solution file and is in its log too.
pub(super) fn status(output: &EngineOutput) -> Option<&str> {
    let mut lines = output.solution.lines().map(str::trim);
    if lines.next() == Some("Model status") { lines.next() } else { output.after("Status   ") }
}

pub(super) fn read(output: &EngineOutput) -> EngineAnswer {
    let verdict = match status(output) {
        Some("Optimal") => EngineStatus::Solved,
        // Every variable is bounded, so the model is not unbounded.
        Some("Infeasible" | "Primal infeasible or unbounded") => output.refutation(),
        Some(status) if status.ends_with("limit reached") || status.starts_with("Interrupted") => {
            EngineStatus::GaveUp(status.into())
        }
        other => output.unexpected(other),
    };
    EngineAnswer {
        counters: output.counters(&[("nodes", "Nodes"), ("iterations", "LP iterations")]),
        search_seconds: output.number("Timing"),
        ..EngineAnswer::new(verdict)
    }
}
