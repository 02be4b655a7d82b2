//! How often the report's 95% intervals hold the true ratio. `cargo bench --bench intervals` fails below 90%.
//!
//! A population is two solvers' times on many puzzles, so its true ratios are known. Seeded samples from it are written
//! as the sets of one results file, and `report` gives each set its intervals. The real times are processor times on
//! generated puzzles, or on the file that `BENCH_PUZZLES` names.

use std::f64::consts::TAU;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

const SIZES: [usize; 6] = [5, 10, 20, 50, 100, 1000];
const SAMPLES: usize = 400;
const LEAST_COVERAGE: f64 = 0.9;
/// The standard deviations of two solvers' log times, and their correlation.
const LOG_NORMALS: [[f64; 3]; 5] =
    [[0.5, 0.5, 0.0], [1.5, 0.5, 0.3], [2.0, 2.0, 0.5], [2.0, 2.0, 0.95], [2.5, 0.5, 0.0]];
/// Each of these is compared with the last.
const SOLVERS: [&str; 4] = ["naive", "dlx", "sat:engine=batsat", "candidates"];

struct Population {
    name: String,
    /// The solver's time and the baseline's on each puzzle. A time-out has the limit.
    times: Vec<[f64; 2]>,
    limit: f64,
}

impl Population {
    fn log_normal([ours, theirs, correlation]: [f64; 3], random: &mut ChaCha8Rng) -> Self {
        let mut normal = || (-2.0 * (1.0 - fraction(random)).ln()).sqrt() * (TAU * fraction(random)).cos();
        let mut draw = |_| {
            let first = normal();
            let second = correlation * first + (1.0 - correlation * correlation).sqrt() * normal();
            [ours * first, theirs * second].map(|logarithm| 1e-3 * logarithm.exp())
        };
        let name = format!("log-normal, σ {ours} and {theirs}, ρ {correlation}");
        Self { name, times: (0..1_000_000).map(&mut draw).collect(), limit: 1e8 }
    }

    fn measured(folder: &Path) -> Vec<Self> {
        let puzzles = std::env::var("BENCH_PUZZLES").unwrap_or_else(|_| {
            let path = folder.join("puzzles.txt").display().to_string();
            fs::write(&path, arena(&["generate", "--count", "3000"])).expect("the folder is writable");
            path
        });
        let (results, limit) = (folder.join("measured.jsonl").display().to_string(), 1.0);
        let flags = ["--solvers", &SOLVERS.join(","), "--sample", "3000", "--timeout", "1s", "--out", &results];
        arena(&[&["compare", &puzzles], &flags[..]].concat());
        let results = fs::read_to_string(results).expect("the run wrote its results");
        let records: Vec<Value> = results.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect();
        let times_of = |solver: &str| {
            let mut own: Vec<&Value> = records.iter().filter(|record| record["solver"] == solver).collect();
            own.sort_by_key(|record| record["puzzle"].as_u64());
            let time = |record: &Value| record["cpu_seconds"].as_f64().or(record["seconds"].as_f64());
            own.into_iter().map(move |it| time(it).filter(|_| it["result"] == "answered").unwrap_or(limit))
        };
        let [others @ .., baseline] = SOLVERS;
        let population = |solver: &str| Self {
            name: format!("`{solver}` against `{baseline}`"),
            times: times_of(solver).zip(times_of(baseline)).map(<[f64; 2]>::from).collect(),
            limit,
        };
        others.into_iter().map(population).collect()
    }

    /// The ratio of PAR-2 scores, and the geometric mean of the middle half of the ratios.
    fn true_ratios(&self) -> [f64; 2] {
        let cost = |seconds: f64| if seconds < self.limit { seconds } else { 2.0 * self.limit };
        let total = |solver: usize| self.times.iter().map(|pair| cost(pair[solver])).sum::<f64>();
        let mut logarithms: Vec<f64> = self.times.iter().map(|[ours, theirs]| (ours / theirs).ln()).collect();
        logarithms.sort_unstable_by(f64::total_cmp);
        let middle = &logarithms[logarithms.len() / 4..logarithms.len() * 3 / 4];
        [total(0) / total(1), (middle.iter().sum::<f64>() / middle.len() as f64).exp()]
    }

    /// Writes a results file with a set for each sample.
    fn write_samples(&self, size: usize, random: &mut ChaCha8Rng, path: &Path) -> std::io::Result<()> {
        let sets: Vec<Value> =
            (0..SAMPLES).map(|set| json!({"name": set.to_string(), "hash": "", "puzzles": size})).collect();
        let header = json!({
            "format": "sudoku-arena results", "version": 1, "plan": "", "machine": {}, "seed": 0, "limit": "2",
            "timeout_seconds": self.limit, "timing": "latency", "repeats": 1, "sets": sets,
            "solvers": [{"name": "solver", "kind": "builtin"}, {"name": "baseline", "kind": "builtin"}],
        });
        let mut file = BufWriter::new(File::create(path)?);
        writeln!(file, "{header}")?;
        for puzzle in 0..SAMPLES * size {
            let times = self.times[(fraction(random) * self.times.len() as f64) as usize];
            for (solver, seconds) in ["solver", "baseline"].into_iter().zip(times) {
                let (stop, count) = if seconds < self.limit { ("exhausted", 1) } else { ("time", 0) };
                write!(file, r#"{{"solver":"{solver}","puzzle":{puzzle},"base":{puzzle},"repeat":0,"place":"","#)?;
                write!(file, r#""round":{},"#, puzzle % size % rounds(size))?;
                write!(file, r#""size":9,"givens":25,"stop":"{stop}","count":{count},"valid":{count},"#)?;
                writeln!(file, r#""seconds":{seconds:e}}}"#)?;
            }
        }
        file.flush()
    }

    /// For either ratio, the share of the intervals given that hold the truth. It is `None` if none is given.
    fn coverage(&self, size: usize, random: &mut ChaCha8Rng, folder: &Path) -> [Option<f64>; 2] {
        let path = folder.join("samples.jsonl");
        self.write_samples(size, random, &path).expect("the folder is writable");
        let report = arena(&["report", &path.display().to_string(), "--baseline", "baseline", "--format", "json"]);
        let report: Value = serde_json::from_str(&report).expect("the report is JSON");
        let [par2, typical] = self.true_ratios();
        [("relative", par2), ("paired", typical)].map(|(ratio, truth)| {
            let holds = |set: &Value| {
                let interval = &set["solvers"][0][ratio]["interval"];
                Some((interval[0].as_f64()?..=interval[1].as_f64()?).contains(&truth))
            };
            let given: Vec<bool> = report["sets"].as_array()?.iter().filter_map(holds).collect();
            (!given.is_empty()).then(|| given.iter().filter(|&&holds| holds).count() as f64 / given.len() as f64)
        })
    }
}

/// The rounds of a sample. Even a small one gets enough, so that no interval is widened by assumed luck.
fn rounds(size: usize) -> usize {
    (size / 16).clamp(6, 12)
}

/// A number in `0.0..1.0`.
fn fraction(random: &mut ChaCha8Rng) -> f64 {
    (random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// The program's standard output.
fn arena(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_sudoku-arena")).args(arguments).output().expect("the program runs");
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).expect("the output is text")
}

fn main() -> ExitCode {
    // `cargo bench -- FILTER` passes its filter to every benchmark.
    if std::env::args().skip(1).any(|word| !word.starts_with('-') && !"intervals".contains(&word)) {
        return ExitCode::SUCCESS;
    }
    let (folder, mut random) =
        (tempfile::tempdir().expect("there is a temporary folder"), ChaCha8Rng::seed_from_u64(0));
    let mut populations = Vec::from(LOG_NORMALS.map(|parameters| Population::log_normal(parameters, &mut random)));
    populations.extend(Population::measured(folder.path()));

    println!("Per cent of {SAMPLES} samples whose interval holds the true ratio: PAR-2 / typical time.\n");
    println!("| Puzzles | {} |\n|---|{}", SIZES.map(|size| size.to_string()).join(" | "), "--:|".repeat(SIZES.len()));
    let mut lowest = 1.0_f64;
    for population in &populations {
        let shares = SIZES.map(|size| population.coverage(size, &mut random, folder.path()));
        lowest = shares.into_iter().flatten().flatten().fold(lowest, f64::min);
        let show = |share: Option<f64>| share.map_or("none".into(), |share| format!("{:.0}", 100.0 * share));
        println!("| {} | {} |", population.name, shares.map(|both| both.map(show).join(" / ")).join(" | "));
    }
    println!("\nThe lowest is {:.1}%.", 100.0 * lowest);
    if lowest >= LEAST_COVERAGE { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
