//! Running the binary, and the puzzles that several tests use.

use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;

pub const NEWSPAPER: &str = "008004710040600090000010000251030069800000003430050871000020000010005030093800100";

/// An empty 25x25 board with 3,000 cages of six cells, whose exact cover would take gigabytes.
#[cfg(target_os = "linux")]
pub fn board_with_3000_cages() -> serde_json::Value {
    let cage = |number: usize| {
        let (start, step) = (number % 625, 1 + number / 625);
        let cells = (0..6).map(|index| (start + index * step) % 625);
        let names: Vec<String> = cells.map(|cell| format!("r{}c{}", cell / 25 + 1, cell % 25 + 1)).collect();
        serde_json::json!({ "cage": names, "sum": 60 })
    };
    serde_json::json!({ "board_version": 1, "givens": vec![0; 625], "rules": Vec::from_iter((0..3000).map(cage)) })
}

/// A command that starts the program with one gigabyte of address space, so that it aborts if it asks for more.
#[cfg(target_os = "linux")]
pub fn arena_in_one_gigabyte() -> std::process::Command {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -v 1000000; exec "$0" "$@""#, env!("CARGO_BIN_EXE_sudoku-arena")]);
    shell
}

/// What one run of the program did.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Standard output as one JSON value a line.
    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Standard output as one JSON value.
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Runs the program with nothing on its standard input.
pub fn arena(arguments: &[&str]) -> Ran {
    arena_fed(arguments, "")
}

/// Runs the program with `input` on its standard input.
pub fn arena_fed(arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    finish(command(arguments).write_stdin(input))
}

/// Runs the program in `folder`.
pub fn arena_in(folder: &Path, arguments: &[&str]) -> Ran {
    finish(command(arguments).current_dir(folder))
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-arena"));
    command.args(arguments).timeout(Duration::from_secs(120));
    command
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
}
