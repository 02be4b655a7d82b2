//! CBC, the branch-and-cut solver of the COIN-OR project. It uses one thread unless it is told otherwise.

use super::definition::{FileInterface, InstalledEngine, Interface, VersionQuery};
use super::output::{EngineAnswer, EngineOutput, EngineStatus};
use crate::encode::ModelLanguage;

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "cbc",
    summary: "MIP: COIN-OR CBC",
    install: "get it with `apt install coinor-cbc`, or from https://github.com/coin-or/Cbc",
    program: "cbc",
    variable: "SUDOKU_ARENA_CBC",
    arguments: &["{model}", "-solve", "-solution", "{solution}"],
    version: VersionQuery::Printed(&["-quit"], "Version:"),
    interface: Interface::Files(FileInterface {
        // The model follows, and needs `-import` once it is no longer the first argument.
        seeding: &["-randomCbcSeed", "{seed}", "-randomSeed", "{seed}", "-import"],
        ..FileInterface::new(ModelLanguage::Lp, read)
    }),
};

const TOTAL_TIME: &str = "Total time (CPU seconds)";

/// CBC's status, which precedes the objective value on the first line of its solution file.
pub(super) fn status(output: &EngineOutput) -> Option<&str> {
    Some(output.solution.lines().next()?.split_once(" - objective value")?.0)
}

pub(super) fn read(output: &EngineOutput) -> EngineAnswer {
    let verdict = match status(output) {
        Some("Optimal" | "Optimal (within gap tolerance)") => EngineStatus::Solved,
        // When a time limit strikes in its preprocessing, it may call a model infeasible that is not.
        Some(status @ ("Infeasible" | "Integer infeasible")) if may_have_run_out_of_time(output) => {
            EngineStatus::GaveUp(status.into())
        }
        Some("Infeasible" | "Integer infeasible") => output.refutation(),
        Some(status) if status.starts_with("Stopped on") && !status.contains("difficulties") => {
            EngineStatus::GaveUp(status.into())
        }
        other => output.unexpected(other),
    };
    EngineAnswer {
        counters: output.counters(&[("nodes", "Enumerated nodes"), ("iterations", "Total iterations")]),
        search_seconds: output.number(TOTAL_TIME),
        ..EngineAnswer::new(verdict)
    }
}

/// Whether it ran for as long as its time limit, on either of the clocks that it may have used.
fn may_have_run_out_of_time(output: &EngineOutput) -> bool {
    let processor_seconds = output.number(TOTAL_TIME);
    let logged_limit = output.after("seconds was changed").and_then(|line| line.rsplit(' ').next());
    match logged_limit.or_else(|| option(output, "sec")).and_then(|limit| limit.parse::<f64>().ok()) {
        Some(limit) => output.time.as_secs_f64().max(processor_seconds.unwrap_or(0.0)) >= limit,
        // A script that silences CBC's log may set a limit too, which we would see in neither the log nor the command.
        None => processor_seconds.is_none() && option(output, "log").is_none(),
    }
}

/// The value of an option in the command. CBC takes a name in any case, and as little of it as `start`.
fn option<'a>(output: &'a EngineOutput, start: &str) -> Option<&'a str> {
    let words: Vec<&str> = output.command.iter().flat_map(|word| word.split([' ', '='])).collect();
    let is_named = |word: &str| word.strip_prefix('-').is_some_and(|name| name.to_lowercase().starts_with(start));
    words.windows(2).rfind(|pair| is_named(pair[0])).map(|pair| pair[1])
}
