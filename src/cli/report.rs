//! `report`, and the flags and output that `compare` and `run` share with it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Exit, Failure, say, wants_colour};
use crate::report::{Format, Options, Report};
use crate::results::{Baseline, Gate, Header, Measure, Results, Verdict};
use crate::suggest;
use crate::words::plain;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena report results.jsonl
  sudoku-arena report shard-*.jsonl --format html > report.html
  sudoku-arena report results.jsonl --format latex --plots figures > tables.tex
  sudoku-arena report results.jsonl --baseline old --max-slowdown 10%

The exit code is 1 for a finding or a failed gate, and 3 if the results are incomplete or the gate cannot tell.";

/// Merge stored results and report on them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Files written by `compare --out` or `run --out`, all of one plan; `-` is standard input
    #[arg(required = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

// The flags that shape a report and set its gate, for every subcommand that ends in one.
#[derive(Args)]
#[command(next_help_heading = "Report")]
pub(super) struct ReportArgs {
    /// The form of the report
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Give the CSV a row for each set and solver, in place of one for each solver
    #[arg(long)]
    per_set: bool,
    /// Also save the plots in this folder, as SVG files
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,
    /// Give speeds relative to this solver, in place of the best
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Exit 1 if any other solver is slower than the baseline by more than this, and 3 if that cannot be told
    #[arg(long, value_name = "PERCENT", requires = "baseline", value_parser = percentage)]
    max_slowdown: Option<f64>,
    /// What --max-slowdown compares: time, or guess counts, which noise cannot move
    #[arg(long, value_enum, value_name = "MEASURE", requires = "max_slowdown", default_value_t = Measure::Time)]
    gate: Measure,
}

impl ReportArgs {
    /// Refuses flags that do not fit the plan. Call it before measuring.
    pub(super) fn check(&self, header: &Header) -> Result<(), Failure> {
        self.baseline(header)?;
        Ok(self.plots.as_deref().map_or(Ok(()), |folder| fs::create_dir_all(folder).map_err(at(folder)))?)
    }

    /// Prints the report, also of an unfinished run, and gives the exit code.
    pub(super) fn print(&self, results: &Results) -> Result<Exit, Failure> {
        self.check(results.header())?;
        let report = Report::new(results, self.baseline(results.header())?);
        let mut out = io::stdout().lock();
        let columns = comfy_table::Table::new().width().filter(|&columns| columns > 0);
        let options = Options { colour: wants_colour(), columns, per_set: self.per_set };
        match report.write(self.format, options, &mut out).and_then(|()| out.flush()) {
            // A reader that leaves early, as `head` does, must not turn a failed gate into a success.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            written => written?,
        }
        if matches!(self.format, Format::Csv | Format::Latex | Format::Html) {
            say(report.remarks().trim_end());
        }
        if let Some(folder) = &self.plots {
            for (name, svg) in report.plots()? {
                fs::write(folder.join(&name), svg).map_err(at(&folder.join(name)))?;
            }
        }
        Ok(match report.verdict() {
            Verdict::Pass => Exit::Done,
            Verdict::Undecided => Exit::NoVerdict,
            Verdict::Fail => Exit::Finding,
        })
    }

    fn baseline(&self, header: &Header) -> Result<Option<Baseline>, String> {
        let Some(name) = &self.baseline else { return Ok(None) };
        let solver = header.solver_named(name).ok_or_else(|| {
            let hint = suggest::hint(name, header.solvers.iter().map(|solver| solver.name.as_str()));
            plain(&format!("the baseline `{name}` is not a solver in this run; {hint}"))
        })?;
        if self.max_slowdown.is_some() && header.solvers.len() == 1 {
            return Err("the baseline is the only solver in this run, so the gate has none to hold to it".into());
        }
        let gate = self.max_slowdown.map(|max_slowdown| Gate { measure: self.gate, max_slowdown });
        Ok(Some(Baseline { solver, gate }))
    }
}

/// Reads `10%` as 0.1. A bare number could mean either, and is refused.
fn percentage(text: &str) -> Result<f64, String> {
    let percent = text.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    (percent.filter(|percent| percent.is_finite() && *percent >= 0.0).map(|percent| percent / 100.0))
        .ok_or_else(|| "write a percentage from 0% up, with its sign, such as 10%".into())
}

fn at(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    arguments.report.print(&Results::read(&arguments.results)?)
}
