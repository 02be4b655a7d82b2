//! Builds of one C solver whose true speeds are known from a plain loop, which shares no code with the harness.

use std::path::Path;
use std::process::Command;

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/gate");
/// Idle work that is enough to measure well. Other amounts are scaled from it.
const TRIAL_EXTRA: f64 = 400_000.0;
const PASSES: &str = "101";

/// The standard output and standard error of a command that must succeed.
pub fn output_of(command: &mut Command) -> [String; 2] {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let streams = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{command:?}: {}", streams[1]);
    streams
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compile(output: &str, source: &str, flags: &[&str]) {
    output_of(Command::new("cc").args(["-O2", "-o", output]).arg(Path::new(SOURCES).join(source)).args(flags));
}

pub fn build_plain_loop() {
    compile("plain_loop", "plain_loop.c", &["-ldl"]);
}

/// Builds the library `NAME.so` and the program `NAME`, with this much idle work.
pub fn build(name: &str, extra: f64) {
    let extra = format!("-DEXTRA={extra:.0}");
    compile(&format!("{name}.so"), "slowed.c", &[&extra, "-shared", "-fPIC"]);
    compile(name, "slowed.c", &[&extra, "-DPROGRAM"]);
}

/// For each pass of the plain loop, the seconds that a puzzle takes in each build.
pub fn plain_loop(puzzles: &str, passes: &str, builds: &[&str]) -> Vec<Vec<f64>> {
    let libraries = builds.iter().map(|name| format!("./{name}.so"));
    let [lines, _] = output_of(Command::new("./plain_loop").args([puzzles, passes]).args(libraries));
    lines.lines().map(|line| line.split_whitespace().map(|time| time.parse().expect("a time")).collect()).collect()
}

/// By what fraction a build takes longer than `base` in the plain loop.
pub fn extra_time(name: &str, puzzles: &str) -> f64 {
    median(plain_loop(puzzles, PASSES, &["base", name]).iter().map(|pass| pass[1] / pass[0]).collect()) - 1.0
}

/// By what fraction a build executes more instructions than `base` in the plain loop, under valgrind.
pub fn extra_instructions(name: &str, puzzles: &str) -> f64 {
    let count = |build: &str, passes: &str| {
        let tool = ["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null", "./plain_loop"];
        let [_, log] = output_of(Command::new("valgrind").args(tool).args([puzzles, passes, &format!("./{build}.so")]));
        let total = log.lines().find_map(|line| line.split_once("refs:")).expect("valgrind gives a total").1;
        total.trim().replace(',', "").parse::<f64>().expect("the total is a number")
    };
    let of_one_pass = |build| count(build, "2") - count(build, "1");
    of_one_pass(name) / of_one_pass("base") - 1.0
}

/// Makes a build that `measure` finds slower than `base` by about `wanted`, and gives what it finds in the end.
pub fn build_slower(name: &str, wanted: f64, measure: impl Fn(&str) -> f64) -> f64 {
    let mut extra = TRIAL_EXTRA;
    build(name, extra);
    for _ in 0..2 {
        extra *= wanted / measure(name);
        build(name, extra);
    }
    measure(name)
}
