//! Chuffed, through MiniZinc: constraint programming that learns clauses.

use super::definition::{InstalledEngine, Interface, VersionQuery};
use super::minizinc;

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "chuffed",
    summary: "CP with learning: Chuffed, through MiniZinc",
    install: "it is in the bundle from https://www.minizinc.org",
    program: "minizinc",
    variable: "SUDOKU_ARENA_MINIZINC",
    // Free search lets it branch on the activity of its conflicts, as its authors advise.
    arguments: &["--solver", "org.chuffed.chuffed", "--free-search", "--statistics", "{model}"],
    version: VersionQuery::Hosted(&["--solvers"], " Chuffed "),
    interface: Interface::Files(minizinc::FILE_INTERFACE),
};
