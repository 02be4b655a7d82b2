//! `compare`: times solvers on the same puzzles, and checks that they agree.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::Args;

use super::answer_flags::AnswerArgs;
use super::exit::{Exit, Failure};
use super::input_flags::InputArgs;
use super::measure::{MeasuredReportArgs, measure};
use super::solver_flags::{EntrantArgs, TaskArgs};
use crate::format::Input;
use crate::harness::{Plan, RunSettings, Sampling, default_seed};
use crate::results::{Seeds, Timing};

const EXAMPLES: &str = "\
Examples:
  sudoku-arena compare
  sudoku-arena compare puzzles.txt --sample 100 --solvers candidates,sat,dlx --timeout 2s
  sudoku-arena compare @hard --solvers ladder --shuffle --repeats 3 --out ladder.jsonl
  sudoku-arena compare @minimal --solvers candidates --external 'mine=python3 solver.py'
  sudoku-arena compare @minimal --class submissions --format csv
  sudoku-arena compare test.csv --answers model=predictions.jsonl --match id --by rating";

/// Time solvers on the same puzzles, and check that they agree
///
/// With no arguments it runs the group `core` on the built-in set @tour. Each solver runs in a process of its own
/// under a hard time limit, and every answer is checked. Ctrl-C reports what is measured so far.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Files, `-` for standard input, typed puzzles, or built-in sets such as @hard; each is a set in the report
    #[arg(value_name = "INPUT", default_value = "@tour")]
    inputs: Vec<Input>,
    /// Take this many puzzles from each input, at random
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Put a seeded isomorph in the place of each puzzle
    #[arg(long)]
    shuffle: bool,
    /// Put this many seeded isomorphs in the place of each puzzle
    #[arg(long, value_name = "N")]
    isomorphs: Option<NonZeroUsize>,
    /// Measure each solver on each puzzle this many times
    #[arg(long, value_name = "N", default_value = "1")]
    repeats: NonZeroU32,
    /// Run each solver on each board with this many seeds, and take its mean time over them
    #[arg(long, value_name = "N", default_value = "1")]
    seeds: Seeds,
    /// Time batches of puzzles, not one puzzle at a time (latency)
    #[arg(long)]
    throughput: bool,
    /// Append each measurement to this file of JSON lines; the same command resumes it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    report: MeasuredReportArgs,
    #[command(flatten)]
    entrants: EntrantArgs,
    #[command(flatten)]
    answers: AnswerArgs,
    #[command(flatten)]
    task: TaskArgs,
    #[command(flatten)]
    reading: InputArgs,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let is_class = arguments.entrants.class.is_some();
    let default = if is_class || !arguments.answers.is_empty() { "none" } else { "core" };
    let mut entrants = arguments.entrants.entrants(default)?;
    arguments.answers.enter(&mut entrants, &arguments.reading.options())?;
    let timing = if arguments.throughput { Timing::Throughput } else { Timing::Latency };
    let seed = arguments.task.seed.unwrap_or_else(|| default_seed(&entrants, arguments.out.as_deref()));
    let mut plan = Plan::new(
        entrants,
        RunSettings { seed, seeds: arguments.seeds, ..arguments.task.settings(timing, arguments.repeats) },
    )?;
    let one_each = if arguments.shuffle || is_class { Some(NonZeroUsize::MIN) } else { None };
    let isomorphs = arguments.isomorphs.or(one_each);
    for input in &arguments.inputs {
        plan.read(None, input, &arguments.reading.options(), Sampling { sample: arguments.sample, isomorphs })?;
    }
    plan.score_answers()?;
    measure(plan, None, arguments.out.as_deref(), &arguments.report)
}
