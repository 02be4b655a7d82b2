//! Gecode, through MiniZinc: classical constraint programming, with strong propagators and no learning.

use super::definition::{FileInterface, InstalledEngine, Interface, VersionQuery};
use super::find::is_older;
use super::minizinc;
use crate::results::Entrant;

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "gecode",
    summary: "CP: Gecode, through MiniZinc",
    install: "get it with `apt install minizinc`, or in the bundle from https://www.minizinc.org",
    program: "minizinc",
    variable: "SUDOKU_ARENA_MINIZINC",
    arguments: &[
        "--solver",
        "org.gecode.gecode",
        "--statistics",
        "--search-dir",
        "{folder}",
        // After a restart, the search uses the weights that it has gathered, and so can undo a poor early guess. The
        // interval between restarts grows, so that an exhaustive search stays cheap.
        "--fzn-flags",
        "-restart geometric -restart-scale 100",
        "{model}",
    ],
    version: VersionQuery::Hosted { arguments: &["--solvers"], label: " Gecode ", oldest: &[] },
    interface: Interface::Files(FileInterface {
        files: PROPAGATORS,
        seeding: minizinc::SEEDING,
        ..minizinc::FILE_INTERFACE
    }),
};

/// These hand the global constraints to Gecode's own propagators. Debian pairs MiniZinc with a library for Gecode
/// that is too old for it, and would otherwise break each all-different into pairs.
const PROPAGATORS: &[(&str, &str)] = &[
    (
        "fzn_all_different_int.mzn",
        "predicate all_different_int(array[int] of var int: x);\n\
         predicate fzn_all_different_int(array[int] of var int: x) = all_different_int(x);\n",
    ),
    (
        "fzn_table_int.mzn",
        "predicate gecode_table_int(array[int] of var int: x, array[int] of int: t);\n\
         predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =\n\
         gecode_table_int(x, array1d(t));\n",
    ),
];

/// What Gecode's command needs in addition for a user's model. Before 6.3 its library is too old for `globals.mzn`,
/// which most models include. `-G .` puts a folder with no definitions in its place, which leaves [`PROPAGATORS`] and
/// the standard library. `-G std` would put that library before them.
pub(super) fn arguments_for_user_models(entrant: &Entrant) -> Vec<String> {
    let is_old = entrant.version.as_deref().is_some_and(|version| is_older(version, &[6, 3]));
    if is_old && entrant.name.starts_with(ENGINE.name) { vec!["-G".into(), ".".into()] } else { Vec::new() }
}
