//! `completions`: a script that teaches a shell our subcommands and flags.

use std::io::{self, Write};

use clap::{Args, Command};

use super::exit::{Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  sudoku-arena completions bash > ~/.local/share/bash-completion/completions/sudoku-arena
  sudoku-arena completions fish > ~/.config/fish/completions/sudoku-arena.fish";

/// Print a completion script for a shell
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    shell: clap_complete::Shell,
}

pub(super) fn run(arguments: Arguments, mut command_line: Command) -> Result<Exit, Failure> {
    // `clap_complete` panics if a write fails, so the script goes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command_line, "sudoku-arena", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}
