//! Times each feature through each interface, on one puzzle and on many, and prints one table.
//!
//! `BENCH_PYTHON` names a Python that has the package, and `BENCH_SITE` the folder of the static live page, which
//! Node.js then runs. Without them their columns stay empty. `BENCH_SEED` chooses other puzzles.

mod interfaces;
mod jobs;

use std::path::Path;

use interfaces::Server;
use jobs::{JOBS, Prepared};

const ARENA: &str = env!("CARGO_BIN_EXE_sudoku-arena");

fn microseconds(seconds: Option<f64>, puzzles: u64) -> String {
    let Some(seconds) = seconds else { return "–".into() };
    let each = seconds * 1e6 / puzzles as f64;
    let decimals = if each < 10.0 { 2 } else { 0 };
    format!("{each:.decimals$}")
}

fn main() {
    let seed = std::env::var("BENCH_SEED").map_or(2027, |seed| seed.parse().expect("BENCH_SEED is a number"));
    let (python, site) = (std::env::var_os("BENCH_PYTHON"), std::env::var_os("BENCH_SITE"));
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start();
    println!("Microseconds a puzzle, on one thread.\n");
    println!("| Feature | Puzzles | Library | Command | Python | `serve` | WebAssembly |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for job in JOBS {
        let prepared = Prepared::new(job, seed, folder.path());
        let call = prepared.live_call();
        let times = [
            Some(interfaces::library(&prepared)),
            Some(interfaces::command(&prepared)),
            python.as_ref().map(|python| interfaces::python(Path::new(python), &prepared)),
            call.as_ref().map(|call| server.time(call)),
            call.as_ref().zip(site.as_ref()).map(|(call, site)| interfaces::web_assembly(Path::new(site), call)),
        ];
        let times = times.map(|seconds| microseconds(seconds, job.count)).join(" | ");
        println!("| {} | {} {} | {times} |", job.feature.name(), job.count, job.family.name);
    }
}
