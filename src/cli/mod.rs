//! The command line: a file per subcommand, and the only code that prints or exits.

mod exit;
mod input;
mod report;
mod serve;
mod trace;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use exit::{Exit, Failure};

#[derive(Parser)]
#[command(version, about, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Report(report::Arguments),
    Trace(trace::Arguments),
    Serve(serve::Arguments),
}

/// Runs the program.
pub fn main() -> ExitCode {
    exit::finish(run(Arguments::parse().command))
}

fn run(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Report(arguments) => report::run(arguments),
        Command::Trace(arguments) => trace::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
    }
}
