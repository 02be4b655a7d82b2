//! The command line: a file per subcommand, and the only code that prints or exits.

mod exit;
mod generate;
mod input;
mod pipeline;
mod report;
mod serve;
mod solve;
mod solvers;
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
    Solve(solve::Arguments),
    Solvers(solvers::Arguments),
    Generate(generate::Arguments),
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
        Command::Solve(arguments) => solve::run(arguments),
        Command::Solvers(arguments) => solvers::run(arguments),
        Command::Generate(arguments) => generate::run(arguments),
        Command::Report(arguments) => report::run(arguments),
        Command::Trace(arguments) => trace::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
    }
}
