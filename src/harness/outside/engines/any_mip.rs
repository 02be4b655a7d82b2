//! Reads the answer of a MIP solver that we do not know, which takes the CPLEX LP format.
//!
//! There is no standard for solutions. An answer in the layout of a known engine is read as that engine's.
//! Any other must be in MIPLIB's layout: a name and a value on each line, or `=infeas=` for no solution.

use super::definition::FileInterface;
use super::output::{EngineAnswer, EngineOutput, EngineStatus};
use super::{cbc, glpk, highs, scip};
use crate::encode::ModelLanguage;

pub(super) const FILE_INTERFACE: FileInterface = FileInterface::new(ModelLanguage::Lp, read);

/// The whole lines that say that there is no solution: MIPLIB's, a plain word, and Gurobi's two.
const INFEASIBLE: [&str; 4] = ["=infeas=", "infeasible", "model is infeasible", "infeasible model"];
/// The whole lines that say that the solver gave up.
const GIVING_UP: [&str; 4] = ["=unkn=", "unknown", "time limit reached", "node limit reached"];

fn read(output: &EngineOutput) -> EngineAnswer {
    if highs::status(output).is_some() {
        highs::read(output)
    } else if cbc::status(output).is_some() {
        cbc::read(output)
    } else if scip::status(output).is_some() {
        scip::read(output)
    } else if glpk::status(output).is_some_and(|status| status.starts_with("INTEGER")) {
        glpk::read(output)
    } else {
        EngineAnswer::new(verdict(output))
    }
}

fn verdict(output: &EngineOutput) -> EngineStatus {
    let lines = || output.solution.lines().chain(output.log.lines()).map(str::trim);
    let said = |words: &[&str]| lines().find(|line| words.iter().any(|word| line.eq_ignore_ascii_case(word)));
    if let Some(line) = said(&GIVING_UP) {
        EngineStatus::GaveUp(line.into())
    } else if said(&INFEASIBLE).is_some() {
        output.refutation()
    } else if output.values().lines().any(is_value) {
        EngineStatus::Solved
    } else {
        output.unexpected(None)
    }
}

/// Whether a line is a name with a number, as `r1c2_3 1` and `=obj= 0` are.
fn is_value(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_name = |name: &str| name == "=obj=" || name == "zero" || name.starts_with('r') && name.contains('_');
    words.next().is_some_and(is_name) && words.next().is_some_and(|value| value.parse::<f64>().is_ok())
}
