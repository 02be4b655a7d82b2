//! The columns of the table. Each gives the least seconds of wall time that a job takes, from its file or its request on.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use sudoku_arena::{ReadOptions, Recipe, Task, count, rate, read_boards, record_trace, solver};

use crate::ARENA;
use crate::jobs::{Feature, LiveCall, Prepared, TRACED, output_of};

const ROUNDS: usize = 5;
/// The most steps of a trace, as in the other interfaces.
const STEPS: u32 = 100_000;
const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/interfaces");

fn least_seconds(mut work: impl FnMut()) -> f64 {
    let mut seconds = || {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..ROUNDS).map(|_| seconds()).fold(f64::INFINITY, f64::min)
}

fn consume<T>(results: impl IntoIterator<Item = T>) {
    black_box(results.into_iter().collect::<Vec<T>>());
}

pub fn library(Prepared { job, seed, file }: &Prepared) -> f64 {
    let task = Task::new().with_threads(NonZeroUsize::MIN);
    let boards = || read_boards(file).unwrap();
    let puzzle = || ReadOptions::new().read_file(file).unwrap().puzzles.remove(0);
    least_seconds(|| match job.feature {
        Feature::Read => consume(boards()),
        Feature::Solve => consume(solver("auto").unwrap().solve_batch(&boards(), &task)),
        Feature::Count => consume(boards().iter().map(|board| count(board, &task))),
        Feature::Rate => consume(boards().iter().map(|board| rate(board, None))),
        Feature::Explain => consume([puzzle().explain(None)]),
        Feature::Canonical => consume(boards().iter().map(|board| board.canonical().unwrap())),
        Feature::Generate => {
            let recipe = Recipe::new(job.family.shape.parse().unwrap()).with_rules(job.family.rules).unwrap();
            consume(recipe.generate(*seed, 0..job.count).map(Result::unwrap));
        }
        Feature::Trace => {
            consume([record_trace(&puzzle(), &[solver(TRACED).unwrap()], &task, STEPS).unwrap().to_json()])
        }
    })
}

pub fn command(prepared: &Prepared) -> f64 {
    let on_file = |arguments: &[&str]| {
        let mut command = Command::new(ARENA);
        command.args(arguments).arg(&prepared.file);
        command
    };
    let mut command = match prepared.job.feature {
        Feature::Read => on_file(&["convert"]),
        Feature::Explain => on_file(&["explain"]),
        Feature::Canonical => on_file(&["convert", "--canonical", "--threads=1"]),
        Feature::Trace => on_file(&["trace", "--format=json", "--solvers", TRACED]),
        feature @ (Feature::Solve | Feature::Count | Feature::Rate) => on_file(&[feature.name(), "--threads=1"]),
        Feature::Generate => {
            let mut command = prepared.generator();
            command.arg("--threads=1");
            command
        }
    };
    least_seconds(|| consume([output_of(&mut command)]))
}

/// Runs a script that prints the seconds of each of its rounds.
fn least_printed(script: &mut Command) -> f64 {
    let printed = String::from_utf8(output_of(script.arg(ROUNDS.to_string()))).unwrap();
    printed.lines().map(|line| line.parse().unwrap()).fold(f64::INFINITY, f64::min)
}

pub fn python(python: &Path, Prepared { job, seed, file }: &Prepared) -> f64 {
    let mut script = Command::new(python);
    script.arg(Path::new(SCRIPTS).join("time_python.py")).arg(job.feature.name()).arg(file);
    least_printed(script.args([job.family.shape, job.family.rules, &job.count.to_string(), &seed.to_string(), TRACED]))
}

pub fn web_assembly(site: &Path, LiveCall { name, request }: &LiveCall) -> f64 {
    least_printed(
        Command::new("node").arg(Path::new(SCRIPTS).join("time_wasm.mjs")).arg(site).args([name, &request[..]]),
    )
}

/// A running `serve`, which ends when this is dropped.
pub struct Server {
    process: Child,
    address: String,
}

impl Server {
    pub fn start() -> Self {
        let mut command = Command::new(ARENA);
        command.args(["serve", "--port=0"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Self { process: command.spawn().unwrap(), address: String::new() };
        let mut line = String::new();
        BufReader::new(server.process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        server.address = line.trim().trim_start_matches("http://").trim_end_matches('/').into();
        server
    }

    pub fn time(&self, LiveCall { name, request }: &LiveCall) -> f64 {
        let (host, length) = (&self.address, request.len());
        let message = format!(
            "POST /api/{name} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nContent-Length: {length}\r\n\r\n{request}"
        );
        least_seconds(|| {
            let mut stream = TcpStream::connect(host).unwrap();
            stream.write_all(message.as_bytes()).unwrap();
            let mut reply = String::new();
            stream.read_to_string(&mut reply).unwrap();
            assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
