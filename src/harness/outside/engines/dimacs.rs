//! Reads the answer of any SAT solver that keeps to the conventions of the SAT Competition, or to MiniSat's.

use super::definition::FileInterface;
use super::model::lines_of_literals;
use super::output::{EngineAnswer, EngineOutput, EngineStatus};
use crate::encode::ModelLanguage;
use crate::harness::outside::excerpt::excerpt;

pub(super) const FILE_INTERFACE: FileInterface = FileInterface::new(ModelLanguage::Dimacs, read);

/// The lines by which a solver gives up: the competition's, CaDiCaL's, and MiniSat's two.
const GIVING_UP: [&str; 4] = ["s UNKNOWN", "c UNKNOWN", "INDETERMINATE", "INDET"];

/// The counters as CaDiCaL and Kissat print them. Most solvers that derive from MiniSat use the same labels.
const COUNTERS: [(&str, &str); 4] = [
    ("conflicts", "c conflicts"),
    ("decisions", "c decisions"),
    ("propagations", "c propagations"),
    ("restarts", "c restarts"),
];

pub(super) fn read(output: &EngineOutput) -> EngineAnswer {
    EngineAnswer { counters: output.counters(&COUNTERS), ..EngineAnswer::new(verdict(output)) }
}

/// Reads the solver's status. Its status line and its exit code must agree.
pub(super) fn verdict(output: &EngineOutput) -> EngineStatus {
    let lines = || output.log.lines().chain(output.solution.lines().map(str::trim));
    let is_bare = |line: &str| ["SATISFIABLE", "UNSATISFIABLE", "SAT", "UNSAT"].contains(&line);
    let status = lines().rfind(|line| line.starts_with("s ") || is_bare(line) || GIVING_UP.contains(line));
    let word = status.and_then(|line| line.trim_start_matches("s ").split_whitespace().next());
    match (status, word, output.exit.code()) {
        (_, Some("SATISFIABLE" | "SAT"), Some(10)) if lines_of_literals(output.values()).next().is_none() => {
            let advice = "leave out a flag such as `-n`, or give MiniSat and its like `{} {solution}` as arguments";
            EngineStatus::Failed(format!("it printed no model; {advice}"))
        }
        (_, Some("SATISFIABLE" | "SAT"), Some(10)) => EngineStatus::Solved,
        (_, Some("UNSATISFIABLE" | "UNSAT"), Some(20)) => EngineStatus::NoSolution,
        (Some(line), _, Some(0)) if GIVING_UP.contains(&line) => EngineStatus::GaveUp(line.into()),
        _ => EngineStatus::Failed(format!(
            "it ended ({}) with {}; the convention is `s SATISFIABLE` with exit code 10, or `s UNSATISFIABLE` with 20",
            output.exit,
            status.map_or_else(|| format!("no `s` line, {}", output.last_words()), excerpt)
        )),
    }
}
