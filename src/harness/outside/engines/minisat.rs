//! MiniSat, by Niklas Eén and Niklas Sörensson. It writes its model to a file, and cannot print its version.

use super::definition::{FileInterface, InstalledEngine, Interface, VersionQuery};
use super::dimacs;
use super::output::{EngineAnswer, EngineOutput};

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "minisat",
    summary: "SAT: MiniSat",
    install: "get it with `apt install minisat`, or from http://minisat.se",
    program: "minisat",
    variable: "SUDOKU_ARENA_MINISAT",
    arguments: &["{model}", "{solution}"],
    version: VersionQuery::Unavailable,
    interface: Interface::Files(FileInterface {
        read,
        // By default it makes no random choice, so a seed alone would change nothing.
        seeding: &["-rnd-init", "-rnd-seed={seed}"],
        ..dimacs::FILE_INTERFACE
    }),
};

fn read(output: &EngineOutput) -> EngineAnswer {
    EngineAnswer {
        counters: output.counters(&["conflicts", "decisions", "propagations", "restarts"].map(|name| (name, name))),
        search_seconds: output.number("CPU time"),
        ..EngineAnswer::new(dimacs::verdict(output))
    }
}
