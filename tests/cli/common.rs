//! Running the binary, and the puzzles that several tests use.

use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;

pub const NEWSPAPER: &str = "008004710040600090000010000251030069800000003430050871000020000010005030093800100";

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
