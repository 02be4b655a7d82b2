//! The rows of the table: a feature, and the puzzles on which it is timed.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::ARENA;

#[derive(Clone, Copy)]
pub enum Feature {
    Read,
    Solve,
    Count,
    Rate,
    Explain,
    Canonical,
    Generate,
    Trace,
}

impl Feature {
    /// It is also the name of the Python function.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Solve => "solve",
            Self::Count => "count",
            Self::Rate => "rate",
            Self::Explain => "explain",
            Self::Canonical => "canonical",
            Self::Generate => "generate",
            Self::Trace => "trace",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Family {
    pub name: &'static str,
    pub shape: &'static str,
    pub rules: &'static str,
    /// Without these, the puzzles are minimal and have one solution.
    flags: &'static [&'static str],
}

const CLASSIC: Family = Family { name: "classic", shape: "3x3", rules: "classic", flags: &[] };
const SMALL: Family = Family { name: "6x6", shape: "2x3", ..CLASSIC };
const DIAGONAL: Family = Family { name: "diagonal", rules: "diagonal", ..CLASSIC };
const KILLER: Family = Family { name: "killer", rules: "killer", ..CLASSIC };
const ARROW: Family = Family { name: "arrow", rules: "arrow", ..CLASSIC };
const SPARSE: Family = Family { name: "of 22 givens", flags: &["--givens=22", "--solutions=any"], ..CLASSIC };
const LARGE: Family =
    Family { name: "25x25, 60% given", shape: "5x5", flags: &["--givens=60%", "--solutions=any"], ..CLASSIC };

#[derive(Clone, Copy)]
pub struct Job {
    pub feature: Feature,
    pub family: Family,
    pub count: u64,
}

const fn job(feature: Feature, count: u64, family: Family) -> Job {
    Job { feature, family, count }
}

pub const JOBS: [Job; 22] = [
    job(Feature::Read, 1, CLASSIC),
    job(Feature::Solve, 1, CLASSIC),
    job(Feature::Solve, 20_000, CLASSIC),
    job(Feature::Solve, 20_000, SMALL),
    job(Feature::Solve, 2000, DIAGONAL),
    job(Feature::Solve, 1, KILLER),
    job(Feature::Solve, 100, KILLER),
    job(Feature::Solve, 20, ARROW),
    job(Feature::Solve, 100, LARGE),
    job(Feature::Count, 100, SPARSE),
    job(Feature::Rate, 1, CLASSIC),
    job(Feature::Rate, 1000, CLASSIC),
    job(Feature::Rate, 20, KILLER),
    job(Feature::Explain, 1, CLASSIC),
    job(Feature::Canonical, 1, CLASSIC),
    job(Feature::Canonical, 20_000, CLASSIC),
    job(Feature::Generate, 1, CLASSIC),
    job(Feature::Generate, 2000, CLASSIC),
    job(Feature::Generate, 1, KILLER),
    job(Feature::Generate, 20, KILLER),
    job(Feature::Trace, 1, CLASSIC),
    job(Feature::Trace, 1, KILLER),
];

/// The solver whose search is recorded.
pub const TRACED: &str = "candidates";

/// A job with its puzzles in a file.
pub struct Prepared {
    pub job: Job,
    pub seed: u64,
    pub file: PathBuf,
}

/// A call of the live page, which `serve` and the WebAssembly module both answer.
pub struct LiveCall {
    pub name: &'static str,
    pub request: String,
}

impl Prepared {
    pub fn new(job: Job, seed: u64, folder: &Path) -> Self {
        let prepared = Self { job, seed, file: folder.join("puzzles") };
        std::fs::write(&prepared.file, output_of(&mut prepared.generator())).unwrap();
        prepared
    }

    pub fn generator(&self) -> Command {
        let Job { family, count, .. } = self.job;
        let mut command = Command::new(ARENA);
        command.args(["generate", "--box", family.shape, "--rules", family.rules]).args(family.flags);
        command.args([format!("--count={count}"), format!("--seed={}", self.seed)]);
        command
    }

    /// The page works on one puzzle at a time, and has only some of the features.
    pub fn live_call(&self) -> Option<LiveCall> {
        let Job { feature, family, count: 1 } = self.job else { return None };
        let (name, request) = match feature {
            Feature::Read => ("read", json!({ "text": std::fs::read_to_string(&self.file).unwrap() })),
            Feature::Generate => {
                ("generate", json!({ "box": family.shape, "rules": family.rules, "seed": self.seed, "empty": false }))
            }
            Feature::Trace => {
                let puzzle: Value = serde_json::from_slice(&output_of(self.generator().arg("--format=json"))).unwrap();
                ("race", json!({ "puzzle": puzzle, "solvers": [TRACED], "unique": true }))
            }
            _ => return None,
        };
        Some(LiveCall { name, request: request.to_string() })
    }
}

/// What a command prints. It must succeed.
pub fn output_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
