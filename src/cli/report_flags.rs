//! The flags that shape a report, shared by `compare`, `run` and `report`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::exit::{Exit, Failure, say, wants_colour};
use super::gate_flags::GateArgs;
use crate::report::{LayoutOptions, Report, ReportFormat, is_saved_plot};
use crate::results::{
    ClockKind, FIELDS_OF_EVERY_PUZZLE, Gate, Header, Results, RunVerdict, Scores, SummaryOptions, find_baseline,
};
use crate::support::suggest;
use crate::support::words::plain;

#[derive(Args)]
#[command(next_help_heading = "Report")]
pub(super) struct ReportArgs {
    /// The form of the report
    #[arg(long, value_enum, default_value_t = ReportFormat::Table)]
    format: ReportFormat,
    /// Give the CSV a row for each set and solver, in place of one for each solver
    #[arg(long)]
    per_set: bool,
    /// Break the figures down by a field of the puzzles: one that their file gives, `size` or `givens`
    #[arg(long, value_name = "FIELD", conflicts_with = "per_set")]
    by: Vec<String>,
    /// Which time to report: what passed, or what the solver's threads and child processes used
    #[arg(long, value_enum, default_value_t = ClockKind::Wall)]
    clock: ClockKind,
    /// Also save the plots in this folder, as SVG files, in place of an earlier report's
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,
    #[command(flatten)]
    pub(super) gate: GateArgs,
}

impl ValueEnum for ReportFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Table, Self::Json, Self::Csv, Self::Markdown, Self::Latex, Self::Html]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Table => "table",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Markdown => "markdown",
            Self::Latex => "latex",
            Self::Html => "html",
        }))
    }
}

impl ValueEnum for ClockKind {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Wall, Self::Processor]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Wall => PossibleValue::new("wall"),
            Self::Processor => PossibleValue::new("processor").alias("cpu"),
        })
    }
}

impl ReportArgs {
    /// The gate, if the flags ask for one. `out` is the file in which a run is about to be stored.
    pub(super) fn gate(&self, out: Option<&Path>) -> Result<Option<Gate>, Failure> {
        self.gate.check(out)?;
        self.gate.gate(self.clock)
    }

    /// Refuses flags that do not fit the plan. Call it before measuring.
    pub(super) fn check(&self, header: &Header, gate: Option<&Gate>) -> Result<(), Failure> {
        self.baseline(header)?;
        if let Some(gate) = gate {
            gate.check(header)?;
        }
        if let Some(folder) = &self.plots {
            fs::create_dir_all(folder).map_err(error_at(folder))?;
        }
        Ok(())
    }

    /// Refuses `--by` with a field that no puzzle has. `stored` names the fields that the puzzles' files supply.
    pub(super) fn check_fields<'a>(&self, stored: impl Iterator<Item = &'a String>) -> Result<(), Failure> {
        let known: BTreeSet<&str> = stored.map(String::as_str).chain(FIELDS_OF_EVERY_PUZZLE).collect();
        let Some(field) = self.by.iter().find(|field| !known.contains(field.as_str())) else { return Ok(()) };
        let hint = suggest::hint(field, known);
        Err(plain(&format!("no puzzle has a field `{field}`; {hint}")).into())
    }

    /// Prints the report, also of an unfinished run, and gives the exit code.
    pub(super) fn print(&self, results: &Results, gate: Option<&Gate>) -> Result<Exit, Failure> {
        self.check(results.header(), gate)?;
        let scores = Scores::new(results, self.clock);
        // An unfinished run may not have reached the puzzles that have the field.
        if results.missing_in(None) == 0 {
            self.check_fields(scores.field_names().into_iter())?;
        }
        if self.clock == ClockKind::Processor && scores.lack_processor_times() {
            return Err("these results hold no processor times; leave out --clock, or measure them again".into());
        }
        let baseline = self.baseline(results.header())?;
        let processor_clock_option = Some("`--clock processor`");
        let report = Report::new(scores, SummaryOptions { baseline, gate, fields: &self.by, processor_clock_option });
        let mut out = io::stdout().lock();
        let columns = comfy_table::Table::new().width().filter(|&columns| columns > 0);
        let options = LayoutOptions { colour: wants_colour(), columns, per_set: self.per_set };
        match report.write(self.format, options, &mut out).and_then(|()| out.flush()) {
            // A reader that leaves early, as `head` does, must not turn a failed gate into a success.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            written => written?,
        }
        if matches!(self.format, ReportFormat::Csv | ReportFormat::Latex | ReportFormat::Html) {
            say(report.remarks().trim_end());
        }
        if let Some(folder) = &self.plots {
            save_plots(folder, &report.plots()?)?;
        }
        Ok(match report.verdict() {
            RunVerdict::Pass => Exit::Done,
            RunVerdict::Undecided => Exit::NoVerdict,
            RunVerdict::Fail => Exit::Finding,
        })
    }

    fn baseline(&self, header: &Header) -> Result<Option<usize>, String> {
        self.gate.baseline().map(|name| find_baseline(header, name, "this run")).transpose()
    }
}

/// Writes the plots, and removes those of an earlier report that this one does not have. Other files stay.
fn save_plots(folder: &Path, plots: &[(String, String)]) -> Result<(), String> {
    for entry in fs::read_dir(folder).map_err(error_at(folder))? {
        let entry = entry.map_err(error_at(folder))?;
        let path = entry.path();
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_stale = plots.iter().all(|(new, _)| *new != name) && path.is_file();
        if is_stale && is_saved_plot(&name, || first_line(&path).unwrap_or_default()) {
            fs::remove_file(&path).map_err(error_at(&path))?;
        }
    }
    for (name, svg) in plots {
        let path = folder.join(name);
        fs::write(&path, svg).map_err(error_at(&path))?;
    }
    Ok(())
}

fn first_line(path: &Path) -> io::Result<String> {
    let mut line = String::new();
    BufReader::new(File::open(path)?.take(1024)).read_line(&mut line)?;
    Ok(line)
}

/// Turns an error into a message that starts with the path.
fn error_at(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}
