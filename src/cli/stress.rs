//! `stress`: tries solvers on generated puzzles until one errs, and shrinks that puzzle.

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};

use clap::Args;

use super::console::Console;
use super::exit::{Exit, Failure};
use super::solver_flags::{EntrantArgs, TaskArgs};
use crate::board::{Alphabet, Shape};
use crate::format::boxed_grid;
use crate::harness::stress::{self, Counterexample, StressResult};
use crate::results::{FindingKind, PRACTICE_PLACE, Timing};
use crate::support::words::{count, grouped, plain};

const EXAMPLES: &str = "\
Examples:
  sudoku-arena stress --external 'mine=python3 solver.py'
  sudoku-arena stress --source mine=solver.c
  sudoku-arena stress --external mine=./solver --box 2x2 --limit all --count 5000";

/// Generate puzzles until a solver errs, then shrink the failure to a small puzzle
///
/// The puzzles have one solution, many and none, in turn. The exit code is 1 if a solver errs.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Give up after this many puzzles
    #[arg(long, value_name = "N", default_value = "1000")]
    count: NonZeroUsize,
    /// The rows and columns of one box
    #[arg(long = "box", value_name = "ROWSxCOLUMNS", default_value_t = Shape::CLASSIC)]
    shape: Shape,
    #[command(flatten)]
    entrants: EntrantArgs,
    #[command(flatten)]
    task: TaskArgs,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let entrants = arguments.entrants.entrants("none")?;
    let wanted = arguments.count.get();
    let console = Console::new();
    console.expect(wanted.saturating_mul(entrants.len()));
    let result = stress::run(
        entrants,
        arguments.task.settings(Timing::Latency, NonZeroU32::MIN),
        arguments.shape,
        wanted,
        &console,
    )?;
    drop(console);

    let out = &mut io::stdout().lock();
    if let Some(counterexample) = &result.counterexample {
        write_counterexample(out, counterexample, result.tried)?;
        return Ok(Exit::Finding);
    }
    write_tally(out, &result)?;
    let is_conclusive = result.tried == wanted && result.standings.iter().all(|standing| standing.answered > 0);
    Ok(if is_conclusive { Exit::Done } else { Exit::NoVerdict })
}

fn write_counterexample(out: &mut impl Write, counterexample: &Counterexample, tried: usize) -> io::Result<()> {
    let Counterexample { original, is_practice, shrunk, finding } = counterexample;
    let solver = plain(&finding.solver);
    let verb = if finding.kind == FindingKind::Dispute { "disagree" } else { "errs" };
    let place = if *is_practice { PRACTICE_PLACE.into() } else { format!("puzzle {}", grouped(tried)) };
    writeln!(out, "{solver} {verb} on {place}:\n{original}\n")?;
    if let Some(shrunk) = shrunk {
        let givens = shrunk.given_count();
        let cells = shrunk.shape().cells();
        writeln!(out, "Shrunk to {} and {}:\n{shrunk}", count(givens, "given"), count(cells - givens, "blank"))?;
        writeln!(out, "{}", boxed_grid(shrunk, shrunk.givens(), Alphabet::usual(shrunk.size()), |_, text| text))?;
    }
    writeln!(out, "{solver}: {}", plain(&finding.reason))?;
    if let Some(stderr) = &finding.stderr {
        writeln!(out, "Its standard error ends:")?;
        for line in stderr.lines() {
            writeln!(out, "  | {}", plain(line))?;
        }
    }
    if shrunk.is_none() {
        let causes = "look for state kept from an earlier puzzle, an extra line of output, or chance";
        return writeln!(out, "A fresh process does not repeat this: {causes}.");
    }
    if let Some(command) = &finding.command {
        writeln!(out, "To reproduce: {}", plain(command))?;
    }
    Ok(())
}

fn write_tally(out: &mut impl Write, result: &StressResult) -> io::Result<()> {
    writeln!(out, "No solver erred on {}.", count(result.tried, "puzzle"))?;
    for standing in &result.standings {
        let answered = grouped(standing.answered);
        let unsupported = grouped(standing.unsupported);
        let timeouts = count(standing.timeouts, "time-out");
        writeln!(out, "{}: {answered} answered, {timeouts}, {unsupported} unsupported", plain(&standing.name))?;
    }
    if let Some(board) = &result.first_timeout {
        writeln!(out, "The first time-out was on {board}")?;
    }
    if !result.counted {
        writeln!(out, "Each was asked for one solution, so no claim of uniqueness was tested.")?;
    }
    Ok(())
}
