//! Made-up results, for the tests of what a report says.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::report::report;

/// A made-up results file with a time limit of one second.
pub struct MadeUpRun {
    pub header: Value,
    pub records: Vec<Value>,
}

impl MadeUpRun {
    /// Every solver answers every puzzle: the first in 1 ms, the second in 2 ms, and so on.
    pub fn new(solvers: &[&str], sets: &[(&str, usize)]) -> Self {
        let header = json!({
            "format": "sudoku-arena results", "version": 1, "plan": "p", "machine": {}, "seed": 0, "limit": "2",
            "timeout_seconds": 1, "timing": "latency", "repeats": 1,
            "solvers": Value::from_iter(solvers.iter().map(|name| json!({"name": name, "kind": "builtin"}))),
            "sets": Value::from_iter(sets.iter().map(|(name, size)| json!({"name": name, "hash": "", "puzzles": size}))),
        });
        let record = |puzzle: usize, solver: usize| {
            json!({
                "solver": solvers[solver], "puzzle": puzzle, "repeat": 0, "stop": "exhausted", "count": 1, "valid": 1,
                "seconds": (solver + 1) as f64 * 1e-3, "place": format!("file:{puzzle}"), "base": puzzle,
                "size": 4, "givens": 13, "text": "1.3434.221.34321",
            })
        };
        let puzzles = 0..sets.iter().map(|set| set.1).sum();
        let records = puzzles.flat_map(|puzzle| (0..solvers.len()).map(move |solver| record(puzzle, solver)));
        Self { header, records: records.collect() }
    }

    /// Sets fields of one solver's records. `fields` gets the puzzle's number, and may give null for no change.
    pub fn with(mut self, solver: &str, fields: impl Fn(u64) -> Value) -> Self {
        for record in self.records.iter_mut().filter(|record| record["solver"] == solver) {
            if let Value::Object(fields) = fields(record["puzzle"].as_u64().unwrap()) {
                record.as_object_mut().unwrap().extend(fields);
            }
        }
        self
    }

    /// Plans so many repeats, and adds the later ones as copies of the first. `change` may alter each record.
    pub fn repeated(mut self, repeats: u32, change: impl Fn(&mut Value)) -> Self {
        self.header["repeats"] = repeats.into();
        let firsts = std::mem::take(&mut self.records);
        for repeat in 0..repeats {
            for mut record in firsts.iter().cloned() {
                record["repeat"] = repeat.into();
                change(&mut record);
                self.records.push(record);
            }
        }
        self
    }

    pub fn text(&self) -> String {
        [&self.header].into_iter().chain(&self.records).map(|line| format!("{line}\n")).collect()
    }

    pub fn report(&self, format: &str) -> String {
        let ran = report(&self.text(), &["--format", format]);
        ran.stdout + &ran.stderr
    }

    /// The texts of each plot, by the name of its file.
    pub fn plots(&self) -> BTreeMap<String, Vec<String>> {
        let folder = tempfile::tempdir().unwrap();
        report(&self.text(), &["--plots", folder.path().to_str().unwrap()]);
        let texts = |file: fs::DirEntry| {
            let svg = fs::read_to_string(file.path()).unwrap();
            let document = roxmltree::Document::parse(&svg).unwrap();
            let texts = document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
            (file.file_name().into_string().unwrap(), texts.map(String::from).collect())
        };
        fs::read_dir(folder.path()).unwrap().map(|file| texts(file.unwrap())).collect()
    }
}

pub fn unanswered(stop: &str) -> Value {
    json!({"stop": stop, "count": 0, "valid": 0})
}

/// Whether a table has this line, whatever the width of its columns.
pub fn has_line(table: &str, expected: &str) -> bool {
    table.lines().any(|line| line.split_whitespace().eq(expected.split(' ')))
}
