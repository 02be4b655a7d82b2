//! `solve`: streams puzzles through one solver.

mod catch_panics;
mod fast_path;
mod list;
mod output;
mod printer;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use clap::Args;

use super::batches::{BatchSizer, Batches, InputBatch};
use super::exit::{Exit, Failure, say};
use super::input_flags::InputArgs;
use super::threads::Threads;
use crate::format::Input;
use crate::registry;
use crate::solver::{Limit, Task, usual_limit};
use crate::support::duration;
use catch_panics::solve_batch;
use fast_path::FastPath;
use output::{BatchOutput, OutputStyle, SolveFormat};
use printer::Printer;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena solve 008004710040600090000010000251030069800000003430050871000020000010005030093800100
  sudoku-arena solve puzzles.txt > solutions.txt
  sudoku-arena solve @multiple --limit all --format json
  sudoku-arena solve @famous --solver sat:engine=batsat

Exit code: 1 if a puzzle is unsolvable, 2 if one is unreadable, 3 if one is left unanswered.";

/// Solve puzzles, and check that each solution is the only one
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Files, `-` for standard input, typed puzzles, or built-in sets such as @easy [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<Input>,

    #[arg(long, default_value = "auto", value_name = "NAME", help = super::solvers::help("The solver"))]
    solver: String,

    /// Stop at this many solutions [default: 2, which settles uniqueness; 1 if the solver cannot count]
    #[arg(long, value_name = "N|all")]
    limit: Option<Limit>,

    /// Print every solution as it is found, up to the limit, which then defaults to `all`
    #[arg(long)]
    list: bool,

    /// The time limit for each puzzle
    #[arg(long, default_value = "10s", value_parser = duration::parse, value_name = "TIME")]
    timeout: Duration,

    /// Seeds a solver that makes random choices
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,

    #[command(flatten)]
    threads: Threads,

    /// How to print the answers [default: grid on a terminal, line in a pipe]
    #[arg(long)]
    format: Option<SolveFormat>,

    #[command(flatten)]
    reading: InputArgs,
}

pub(super) fn run(mut arguments: Arguments) -> Result<Exit, Failure> {
    let solver = registry::solver(&arguments.solver)?;
    let lists_all = arguments.list && solver.abilities().counts();
    let limit = arguments.limit.unwrap_or(if lists_all { Limit::ALL } else { usual_limit([&solver]) });
    // The second grid is kept to be checked: it is the whole evidence for `multiple`.
    let task = Task::new().with_limit(limit).with_timeout(arguments.timeout).with_seed(arguments.seed).with_kept(2);
    let task = task.with_threads(arguments.threads.count());
    if arguments.inputs.is_empty() {
        if io::stdin().is_terminal() {
            say("Type or paste puzzles; Ctrl-D ends.");
        }
        arguments.inputs.push(Input::Stdin);
    }
    // glibc would hand each batch's memory back to the system, and fault it in again for the next. Freeing one large
    // block first raises the threshold at which it does that.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
    let style = OutputStyle::for_stdout(arguments.format);
    let sizer = BatchSizer::default();
    let options = arguments.reading.options().with_timeout(arguments.timeout);
    let batches = Batches::new(arguments.inputs, options, &sizer);
    let mut printer = Printer::new();
    if arguments.list {
        list::print_all(batches, &*solver, &task, style, &mut printer)?;
    } else {
        let fast_path = registry::kernel_of(&arguments.solver)
            .filter(|_| style.is_lines() && limit <= Limit::UNIQUE)
            .map(|(kernel, patience)| FastPath { kernel, patience, whole: &*solver });
        let batches = batches.with_bare_puzzles(fast_path.is_some());
        let work = |input: InputBatch| {
            let start = Instant::now();
            let mut output = BatchOutput::for_input(style, &input);
            if let Some(fast_path) = &fast_path {
                fast_path.answer(&input.bare, &input.source, &task, &mut output);
            }
            if !input.batch.entries.is_empty() {
                output.add_batch(&input, &solve_batch(&*solver, &input.batch.boards, &task));
            }
            sizer.adjust(output.puzzles, start.elapsed());
            output
        };
        arguments.threads.in_order(batches, work, |output| printer.print(output))?;
    }
    Ok(printer.exit)
}
