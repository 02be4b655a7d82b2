//! Kissat, CaDiCaL's successor in C.

use super::definition::{FileInterface, InstalledEngine, Interface, VersionQuery};
use super::dimacs;
use super::output::{EngineAnswer, EngineOutput};

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "kissat",
    summary: "SAT: Kissat",
    install: "build it from https://github.com/arminbiere/kissat",
    program: "kissat",
    variable: "SUDOKU_ARENA_KISSAT",
    arguments: &["{model}"],
    version: VersionQuery::Printed(&["--version"], ""),
    interface: Interface::Files(FileInterface { read, seeding: &["--seed={seed}"], ..dimacs::FILE_INTERFACE }),
};

fn read(output: &EngineOutput) -> EngineAnswer {
    // The line gives the time twice, as in `c process-time: 1m 2s 62.31 seconds`.
    let seconds = output.after("c process-time:").and_then(|line| line.split_whitespace().nth_back(1)?.parse().ok());
    EngineAnswer { search_seconds: seconds.filter(|&seconds: &f64| seconds >= 0.0), ..dimacs::read(output) }
}
