//! Chuffed, through MiniZinc: constraint programming that learns clauses.

use super::definition::{FileInterface, InstalledEngine, Interface, VersionQuery};
use super::minizinc;

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "chuffed",
    summary: "CP with learning: Chuffed, through MiniZinc",
    install: "it is in the bundle from https://www.minizinc.org",
    program: "minizinc",
    variable: "SUDOKU_ARENA_MINIZINC",
    // Free search lets it branch on the activity of its conflicts, as its authors advise.
    arguments: &["--solver", "org.chuffed.chuffed", "--free-search", "--statistics", "{model}"],
    version: VersionQuery::Hosted { arguments: &["--solvers"], label: " Chuffed ", oldest: &[] },
    interface: Interface::Files(FileInterface { seeding: minizinc::SEEDING, ..minizinc::FILE_INTERFACE }),
};

/// Whether a MiniZinc command chooses Chuffed. It does not know `dom_w_deg`, and would take the cells in reading order.
pub(super) fn is_chosen_by(words: &[String]) -> bool {
    words.iter().any(|word| word.to_lowercase().contains("chuffed"))
}
