//! The JSON protocol: a line of JSON for each question and each answer. It carries any board with any rule.
//!
//! ```text
//! question = {"protocol_version": 1, "size": 4, "givens": [...], "rules": [...], "domains": [...], "constraints":
//! [...]} answer   = {"solutions": [GRID, ...], "complete": true}
//! ```
//!
//! A solver may work from the rules by name, or from the few kinds of constraint that they all come down to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::counters::{MOST_COUNTERS, is_counter_name};
use super::excerpt::excerpt;
use crate::board::Board;
use crate::format::BoardJson;
use crate::harness::worker_protocol::Conditions;
use crate::model::Constraint;
use crate::results::{Phases, Record, Witnesses};
use crate::solver::{Limit, Stop};
use crate::support::words::plain;

const VERSION: u32 = 1;
/// What a program may write for one puzzle, which is room for over 100,000 solutions of a 9x9 board.
pub(super) const BYTES_PER_ANSWER: usize = 32 << 20;
const LONGEST_REASON: usize = 400;

#[derive(Serialize)]
struct Question {
    protocol_version: u32,
    /// How many solutions to look for, or `None` for all.
    limit: Option<u64>,
    seed: u64,
    size: usize,
    #[serde(flatten)]
    board: BoardJson,
    domains: Vec<Vec<u8>>,
    constraints: Vec<Constraint>,
}

/// An unknown field is refused, since a mistyped `complete` would change what the answer claims.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct JsonAnswer {
    solutions: Option<Vec<JsonGrid>>,
    count: Option<u64>,
    complete: Option<bool>,
    unsupported: Option<String>,
    error: Option<String>,
    seconds: Option<f32>,
    phases: Option<Phases>,
    counters: BTreeMap<String, u64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a solution is not a list of digits, or of rows of digits")]
enum JsonGrid {
    Cells(Vec<u8>),
    Rows(Vec<Vec<u8>>),
}

impl JsonGrid {
    fn into_cells(self) -> Vec<u8> {
        match self {
            Self::Cells(cells) => cells,
            Self::Rows(rows) => rows.concat(),
        }
    }
}

/// Why a question cannot carry this board, if it cannot.
pub(in crate::harness) fn refusal(board: &Board) -> Option<String> {
    board.model().err().map(|error| error.to_string())
}

/// The line that asks for a board's solutions.
pub(in crate::harness) fn question(board: &Board, conditions: &Conditions) -> String {
    let model = board.model().expect("a board without a model has been refused");
    let question = Question {
        protocol_version: VERSION,
        limit: (conditions.limit != Limit::ALL).then_some(conditions.limit.get()),
        seed: conditions.seed,
        size: board.size(),
        board: board.into(),
        domains: model.domains().into_iter().map(|domain| domain.iter().collect()).collect(),
        constraints: model.constraints().collect(),
    };
    serde_json::to_string(&question).expect("a question is plain data") + "\n"
}

/// Parses an answer and checks its grids. The record has no time yet. The error says why the line is not an answer.
pub(super) fn read(board: &Board, line: &str, limit: Limit) -> Result<Record, String> {
    let no_answer = |why: &str| format!("it printed {}, which is no answer: {why}", excerpt(line));
    if !line.starts_with('{') {
        return Err(no_answer("it is not a JSON object"));
    }
    let answer: JsonAnswer = serde_json::from_str(line).map_err(|error| no_answer(&shortened(&error.to_string())))?;
    answer.validate().map_err(no_answer)?;
    let mut record = Record::new(Stop::Exhausted, 0.0);
    let grids: Vec<Vec<u8>> = answer.solutions.into_iter().flatten().map(JsonGrid::into_cells).collect();
    (record.witnesses, record.fault) = Witnesses::check(board, grids.iter().map(Vec::as_slice));
    record.count = answer.count.unwrap_or(grids.len() as u64);
    let (stop, reason) = match (answer.error, answer.unsupported, answer.complete) {
        (Some(error), _, _) => (Stop::Failed, Some(shortened(&error))),
        (_, Some(why), _) => (Stop::Unsupported, Some(shortened(&why))),
        _ if record.count >= limit.get() => (Stop::Limit, None),
        (_, _, Some(false)) => (Stop::Time, Some("it gave up".into())),
        (_, _, None) if record.count > 0 => {
            (Stop::Unsupported, Some("it does not look for further solutions, and needs a limit of 1".into()))
        }
        _ => (Stop::Exhausted, None),
    };
    if answer.phases.is_some() {
        record.extras_mut().phases = answer.phases;
    }
    let reason = reason.map(Box::from);
    let counters = answer.counters.into_iter().collect();
    Ok(Record { stop, reason, counters, own_seconds: answer.seconds, ..record })
}

impl JsonAnswer {
    fn validate(&self) -> Result<(), &'static str> {
        let listed = self.solutions.as_ref().map_or(0, Vec::len) as u64;
        let phases = self.phases.unwrap_or_default().iter().map(|(_, seconds)| seconds);
        if self.solutions.is_none() && self.unsupported.is_none() && self.error.is_none() {
            Err("it has none of `solutions`, `unsupported` and `error`")
        } else if self.count.is_some_and(|count| count < listed || count > 0 && listed == 0) {
            Err("its `count` contradicts its `solutions`")
        } else if !phases.chain(self.seconds.map(f64::from)).all(|seconds| (0.0..1e8).contains(&seconds)) {
            Err("one of its times is not a number of seconds")
        } else if self.counters.len() > MOST_COUNTERS || !self.counters.keys().all(|name| is_counter_name(name)) {
            Err("its counters are too many, or have names that are not plain words")
        } else {
            Ok(())
        }
    }
}

fn shortened(text: &str) -> String {
    plain(&text.chars().take(LONGEST_REASON).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Status;

    fn answer(line: &str) -> Result<Record, String> {
        let line = line.replace("GRID", "[1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1]");
        read(&"1.3434.221.34321".parse().unwrap(), &line, Limit::UNIQUE)
    }

    #[test]
    fn only_a_complete_search_proves_anything() {
        let cases = [
            (r#"{"solutions": [GRID], "complete": true}"#, Status::Unique),
            (r#"{"solutions": [[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]], "complete": true}"#, Status::Unique),
            (r#"{"solutions": [GRID], "complete": false}"#, Status::Timeout),
            (r#"{"solutions": [GRID]}"#, Status::Unsupported),
            (r#"{"solutions": [GRID], "count": 2}"#, Status::Multiple),
            (r#"{"solutions": []}"#, Status::Unsolvable),
            (r#"{"solutions": [], "complete": false}"#, Status::Timeout),
            (r#"{"solutions": [], "complete": true, "error": "no licence"}"#, Status::Failed),
            (r#"{"unsupported": "no sums"}"#, Status::Unsupported),
        ];
        for (line, status) in cases {
            let record = answer(line).unwrap();
            assert_eq!((record.status(), record.fault), (status, None), "{line}");
        }
    }

    #[test]
    fn every_grid_is_checked() {
        for grids in ["GRID, GRID", "GRID, [1, 2]", "[1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,200]"] {
            assert!(answer(&format!(r#"{{"solutions": [{grids}]}}"#)).unwrap().fault.is_some(), "{grids}");
        }
    }

    #[test]
    fn a_line_that_is_no_answer_is_refused() {
        let lines = [
            "none",
            "[[]]",
            "{}",
            r#"{"solutions": null}"#,
            r#"{"solutions": GRID}"#,
            r#"{"solutions": [], "compelte": false}"#,
            r#"{"solutions": [], "count": 1}"#,
            r#"{"solutions": [GRID], "count": 0}"#,
            r#"{"solutions": [], "seconds": -1}"#,
            r#"{"solutions": [], "phases": {"search": 1e30}}"#,
            r#"{"solutions": [], "counters": {"a b": 1}}"#,
        ];
        for line in lines {
            assert!(answer(line).is_err(), "{line}");
        }
    }
}
