//! CaDiCaL, Armin Biere's clause-learning SAT solver.

use super::definition::{FileInterface, InstalledEngine, Interface, VersionQuery};
use super::dimacs;
use super::output::{EngineAnswer, EngineOutput};

pub(super) const ENGINE: InstalledEngine = InstalledEngine {
    name: "cadical",
    summary: "SAT: CaDiCaL",
    install: "get it with `apt install cadical`, or from https://github.com/arminbiere/cadical",
    program: "cadical",
    variable: "SUDOKU_ARENA_CADICAL",
    arguments: &["{model}"],
    version: VersionQuery::Printed(&["--version"], ""),
    interface: Interface::Files(FileInterface { read, seeding: &["--seed={seed}"], ..dimacs::FILE_INTERFACE }),
};

fn read(output: &EngineOutput) -> EngineAnswer {
    let mut answer = dimacs::read(output);
    answer.search_seconds = output.number("c total real time since initialization");
    // Its statistics leave out a counter that is 0.
    if output.after("c --- [ statistics ]").is_some() {
        for name in ["conflicts", "decisions", "propagations", "restarts"] {
            if answer.counters.iter().all(|&(printed, _)| printed != name) {
                answer.counters.push((name, 0));
            }
        }
    }
    answer
}
