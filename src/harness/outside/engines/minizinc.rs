//! Reads the answer of any solver behind MiniZinc, by the status lines that the FlatZinc specification defines.

use super::definition::FileInterface;
use super::model::SOLUTION_END;
use super::output::{EngineAnswer, EngineOutput, EngineStatus};
use crate::encode::ModelLanguage;

pub(super) const FILE_INTERFACE: FileInterface = FileInterface::new(ModelLanguage::MiniZinc, read);

/// MiniZinc passes this on to any solver that takes a seed.
pub(super) const SEEDING: &[&str] = &["--random-seed", "{seed}"];

/// The statistics that it prints when given `--statistics`. Only a solver that learns has nogoods.
const COUNTERS: [(&str, &str); 5] = [
    ("nodes", "%%%mzn-stat: nodes="),
    ("failures", "%%%mzn-stat: failures="),
    ("propagations", "%%%mzn-stat: propagations="),
    ("restarts", "%%%mzn-stat: restarts="),
    ("nogoods", "%%%mzn-stat: nogoods="),
];

fn read(output: &EngineOutput) -> EngineAnswer {
    let is_solved = output.log.lines().any(|line| line == SOLUTION_END);
    let verdict = match output.log.lines().rfind(|line| line.starts_with("=====")) {
        _ if is_solved => EngineStatus::Solved,
        // Every variable is bounded, so the model is not unbounded.
        Some("=====UNSATISFIABLE=====" | "=====UNSATorUNBOUNDED=====") => output.refutation(),
        Some(status @ "=====UNKNOWN=====") if output.exit.success() => EngineStatus::GaveUp(status.into()),
        other => output.unexpected(other),
    };
    let flattening_seconds = output.number("%%%mzn-stat: flatTime=");
    // If flattening alone refutes the model, no solver is started, so the search time is zero.
    let unsearched = flattening_seconds.filter(|_| verdict == EngineStatus::NoSolution).map(|_| 0.0);
    EngineAnswer {
        verdict,
        counters: output.counters(&COUNTERS),
        size: flattened_size(output),
        search_seconds: output.number("%%%mzn-stat: solveTime=").or(unsearched),
        flattening_seconds,
    }
}

/// The size of the flattened model. MiniZinc counts each type apart, and leaves out a type that it has none of.
fn flattened_size(output: &EngineOutput) -> Vec<(&'static str, usize)> {
    let total = |what: &str| {
        let counts =
            ["Bool", "Int", "Float", "Set"].map(|kind| output.number(&format!("%%%mzn-stat: flat{kind}{what}=")));
        counts.into_iter().flatten().sum::<f64>() as usize
    };
    match output.after("%%%mzn-stat: flatTime=") {
        Some(_) => vec![("variables", total("Vars")), ("constraints", total("Constraints"))],
        None => Vec::new(),
    }
}
