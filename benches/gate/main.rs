//! How often the gate errs, on builds of a C solver of about 15 µs. It fails if a rate misses its target.
//!
//! `cargo bench --bench gate` needs `cc` and `valgrind`. Its parts are `gate-library`, `gate-busy`, `gate-external`,
//! `gate-quick` and `gate-instructions`; name some after `--` to run only those. `BENCH_RUNS` replaces the 100
//! runs of each row.

mod builds;

use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use std::{env, fs, hint, thread};

use builds::{build, build_slower, median, output_of};
use serde_json::Value;

const LONGEST_RUN_SECONDS: f64 = 20.0;
/// The solver takes about 15 µs on the first of these sets, and about 1 µs on the second.
const PUZZLES: &str = "puzzles.txt";
const QUICK_PUZZLES: &str = "quick.txt";

/// A part's name, and the function that runs it and says whether it meets its target.
type Part = (&'static str, fn() -> bool);

/// The gate's verdicts over many runs.
#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    ratios: Vec<f64>,
    seconds: Vec<f64>,
}

fn runs() -> usize {
    env::var("BENCH_RUNS").map_or(100, |runs| runs.parse().expect("BENCH_RUNS is a number"))
}

fn per_cent(of_runs: usize) -> f64 {
    100.0 * of_runs as f64 / runs() as f64
}

/// The program, or the one that `BENCH_ARENA` names.
fn arena() -> Command {
    Command::new(env::var_os("BENCH_ARENA").unwrap_or(env!("CARGO_BIN_EXE_sudoku-arena").into()))
}

fn compare(puzzles: &str, flags: &[&str]) -> Value {
    let output = arena().args(["compare", puzzles, "--solvers=none", "--format=json"]).args(flags).output();
    let output = output.expect("the program runs");
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

/// Holds a build to `base` many times, and prints a row of the table. `flag` is how both are entered.
fn tally(title: &str, runs: usize, flag: &str, name: &str, gate: &[&str]) -> Tally {
    let suffix = if flag == "--library" { ".so:slowed" } else { "" };
    let entries = [format!("{flag}=old=./base{suffix}"), format!("{flag}=new=./{name}{suffix}")];
    let mut tally = Tally::default();
    for _ in 0..runs {
        let start = Instant::now();
        let report = compare(PUZZLES, &[&[&entries[0], &entries[1], "--baseline=old"], gate].concat());
        tally.seconds.push(start.elapsed().as_secs_f64());
        assert_eq!(report["agree"], true, "{}", report["findings"]);
        let ruling = &report["gate"][0];
        tally.passed += usize::from(ruling["verdict"] == "pass");
        tally.failed += usize::from(ruling["verdict"] == "fail");
        tally.ratios.extend(ruling["ratio"].as_f64());
    }
    let Tally { passed, failed, .. } = tally;
    let change = 100.0 * (median(tally.ratios.clone()) - 1.0);
    let times = format!("{:.1} s | {:.1} s", median(tally.seconds.clone()), tally.longest());
    println!("| {title} | {passed} | {failed} | {} | {change:+.2}% | {times} | {} |", runs - passed - failed, load());
    tally
}

impl Tally {
    fn longest(&self) -> f64 {
        self.seconds.iter().copied().fold(0.0, f64::max)
    }
}

/// How many processes wanted a core over the last minute, where the system tells.
fn load() -> String {
    fs::read_to_string("/proc/loadavg").unwrap_or_default().split(' ').next().unwrap_or_default().to_owned()
}

const TWO_PER_CENT: &[&str] = &["--max-slowdown=2%"];

fn library() -> bool {
    let slowdown = build_slower("slower", 0.04, |name| builds::extra_time(name, PUZZLES));
    let twin = tally("`--library`, twin", runs(), "--library", "twin", TWO_PER_CENT);
    let title = format!("`--library`, {:.1}% slower", 100.0 * slowdown);
    let slower = tally(&title, runs(), "--library", "slower", TWO_PER_CENT);
    let is_quick = twin.longest().max(slower.longest()) < LONGEST_RUN_SECONDS;
    let passes_twin = per_cent(twin.passed) >= 90.0 && per_cent(twin.failed) <= 5.0;
    passes_twin && per_cent(slower.failed) >= 90.0 && per_cent(slower.passed) <= 2.0 && is_quick
}

fn busy() -> bool {
    let is_over = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(2, usize::from) {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    hint::spin_loop();
                }
            });
        }
        let twin =
            scope.spawn(|| tally("`--library`, twin, other cores busy", runs(), "--library", "twin", TWO_PER_CENT));
        let twin = twin.join();
        is_over.store(true, Ordering::Relaxed);
        twin.is_ok_and(|twin| per_cent(twin.failed) < 5.0)
    })
}

fn external() -> bool {
    let fails_rarely = |clock: &str| {
        let title = format!("`--external`, twin, {clock} clock");
        per_cent(tally(&title, runs(), "--external", "twin", &[TWO_PER_CENT[0], "--clock", clock]).failed) <= 5.0
    };
    ["wall", "processor"].map(fails_rarely) == [true; 2]
}

fn instructions() -> bool {
    let more = build_slower("longer", 0.01, |name| builds::extra_instructions(name, PUZZLES));
    let gate = ["--max-slowdown=0.1%", "--gate=instructions"];
    // The counts are exact, and valgrind is slow, so fewer runs are made.
    let runs = runs().div_ceil(10);
    let is_always_right = |flag: &str| {
        let twin = tally(&format!("`{flag}`, instructions, twin"), runs, flag, "twin", &gate);
        let title = format!("`{flag}`, instructions, {:.2}% more", 100.0 * more);
        [twin.passed, tally(&title, runs, flag, "longer", &gate).failed] == [runs; 2]
    };
    ["--library", "--external"].map(is_always_right) == [true; 2]
}

/// Sets the harness's times of a very quick library beside those of the plain loop, in turns.
fn quick() -> bool {
    let mut plain = Vec::new();
    let mut ratios = [Vec::new(), Vec::new()];
    for _ in 0..15 {
        let seconds = median(builds::plain_loop(QUICK_PUZZLES, "5", &["base"]).concat());
        let report = compare(QUICK_PUZZLES, &["--library=base=./base.so:slowed"]);
        for (ratios, figure) in ratios.iter_mut().zip(["median_seconds", "par2_seconds"]) {
            ratios.push(report["solvers"][0][figure].as_f64().expect("a time") / seconds);
        }
        plain.push(seconds);
    }
    let [of_median, of_mean] = ratios.map(median);
    let plain = 1e6 * median(plain);
    println!(
        "\nOf {plain:.2} µs in the plain loop, the median is {of_median:.3}× and the mean {of_mean:.3}×; load {}.",
        load()
    );
    (of_median - 1.0).abs() <= 0.1 && (of_mean - 1.0).abs() <= 0.1
}

fn prepare() {
    for (file, count, givens) in [(PUZZLES, "1000", "29"), (QUICK_PUZZLES, "10000", "60")] {
        let [puzzles, _] = output_of(arena().args(["generate", "--count", count, "--givens", givens, "--seed", "1"]));
        fs::write(file, puzzles).expect("the folder is writable");
    }
    builds::build_plain_loop();
    build("base", 0.0);
    build("twin", 0.0);
    println!("The solver takes {:.1} µs.\n", 1e6 * median(builds::plain_loop(PUZZLES, "11", &["base"]).concat()));
    println!("| Build | Passed | Failed | Cannot tell | Median change | Median run | Longest run | Load |");
    println!("|---|{}", "--:|".repeat(7));
}

fn main() -> ExitCode {
    let parts: [Part; 5] = [
        ("gate-library", library),
        ("gate-busy", busy),
        ("gate-external", external),
        ("gate-instructions", instructions),
        ("gate-quick", quick),
    ];
    // `cargo bench -- FILTER` passes its filter to every benchmark.
    let filters: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_chosen = |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let chosen: Vec<_> = parts.into_iter().filter(|(name, _)| is_chosen(name)).collect();
    if chosen.is_empty() {
        return ExitCode::SUCCESS;
    }
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    env::set_current_dir(&folder).expect("the folder can be entered");
    prepare();
    let missed: Vec<&str> = chosen.into_iter().filter(|(_, meets_target)| !meets_target()).map(|part| part.0).collect();
    if missed.is_empty() {
        return ExitCode::SUCCESS;
    }
    println!("\nMissed: {}.", missed.join(", "));
    ExitCode::FAILURE
}
