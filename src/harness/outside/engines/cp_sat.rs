//! CP-SAT, from Google's OR-Tools. It has no program of its own, so a script drives it over the JSON protocol.

use super::definition::{InstalledEngine, Interface, VersionQuery};
use crate::os;

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "cp-sat",
    summary: "CP with learning: CP-SAT, from OR-Tools",
    install: "get it with `pip install --upgrade ortools`",
    program: os::PYTHON,
    variable: "SUDOKU_ARENA_PYTHON",
    arguments: &["-c", "{script}"],
    // The script uses the names in snake case, which came with OR-Tools 9.9.
    version: VersionQuery::Hosted { arguments: &["-c", PRINT_VERSION], label: "OR-Tools", oldest: &[9, 9] },
    interface: Interface::Script(SCRIPT),
};

/// `python -c` searches the current folder first, where a user's `random.py` would hide the standard one.
macro_rules! ignoring_current_folder {
    ($script:expr) => {
        concat!("import sys; sys.path[:] = filter(None, sys.path); ", $script)
    };
}

const SCRIPT: &str = ignoring_current_folder!(include_str!("cp_sat.py"));
const PRINT_VERSION: &str = ignoring_current_folder!("import ortools; print('OR-Tools', ortools.__version__)");
