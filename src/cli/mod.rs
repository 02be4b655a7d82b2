//! The command line: a file per subcommand, and the only code that prints or exits.

mod answer_flags;
mod batches;
mod choices;
mod compare;
mod completions;
mod console;
mod convert;
mod count;
mod exit;
mod explain;
mod gate_flags;
mod generate;
mod input_flags;
mod line_per_puzzle;
mod measure;
mod output_file;
mod prove;
mod rate;
mod report;
mod report_flags;
mod run;
mod serve;
mod solve;
mod solver_flags;
mod solvers;
mod stress;
mod threads;
mod trace;
mod worker;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use exit::{Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  sudoku-arena compare
  sudoku-arena solve puzzles.txt
  sudoku-arena serve

Exit code: 0 done, 1 a finding, 2 bad usage or input, 3 no verdict.";

#[derive(Parser)]
#[command(version, about, max_term_width = 110, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Arguments),
    Count(count::Arguments),
    Compare(Box<compare::Arguments>),
    Solvers(solvers::Arguments),
    Generate(generate::Arguments),
    Convert(convert::Arguments),
    Rate(rate::Arguments),
    Explain(explain::Arguments),
    Run(run::Arguments),
    Report(report::Arguments),
    Stress(stress::Arguments),
    Prove(prove::Arguments),
    Trace(trace::Arguments),
    Serve(serve::Arguments),
    Completions(completions::Arguments),
    #[command(hide = true)]
    Worker,
}

/// Runs the program.
pub fn main() -> ExitCode {
    ExitCode::from(exit::finish(run(CommandLine::parse().command)))
}

/// Runs the program inside another, such as Python, and gives its exit code. `program` is the command by which it
/// starts further copies of itself as workers.
pub fn main_within(program: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    crate::os::set_program(program);
    let code = exit::finish(run(CommandLine::parse_from(arguments).command));
    // Rust flushes standard output only when a Rust `main` ends, and here the host program ends instead.
    let _ = io::stdout().flush();
    code
}

/// Runs the program with further solvers, as the tests do with solvers that are wrong on purpose.
pub fn main_with(extras: Vec<Box<dyn crate::Solver>>) -> ExitCode {
    crate::harness::add_extra_solvers(extras);
    main()
}

fn run(command: Command) -> Result<Exit, Failure> {
    crate::format::send_warnings_to(|warning| exit::say(format_args!("warning: {warning}")));
    match command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Count(arguments) => count::run(arguments),
        Command::Compare(arguments) => compare::run(*arguments),
        Command::Solvers(arguments) => solvers::run(arguments),
        Command::Generate(arguments) => generate::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Rate(arguments) => rate::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Report(arguments) => report::run(arguments),
        Command::Stress(arguments) => stress::run(arguments),
        Command::Prove(arguments) => prove::run(arguments),
        Command::Trace(arguments) => trace::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Completions(arguments) => completions::run(arguments, CommandLine::command()),
        Command::Worker => worker::run(),
    }
}
