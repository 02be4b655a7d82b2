//! `trace`: records searches, as a page that replays them or as JSON.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use super::exit::{Exit, Failure, say};
use super::input_flags::{InputArgs, one_puzzle};
use super::output_file::{self, is_same_file};
use crate::format::Input;
use crate::registry;
use crate::replay::{DEFAULT_STEPS, Trace};
use crate::solver::{Limit, Task, usual_limit};
use crate::support::duration;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena trace @famous --solvers naive,candidates --out trace.html
  sudoku-arena trace @hard --puzzle 3 --solvers candidates,dlx,sat --limit 1 --out trace.json
  sudoku-arena trace --from trace.json --out trace.html";

/// Record solvers at work on one puzzle, as a page that replays them side by side
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A file, `-`, a typed puzzle, or a built-in set such as @famous
    #[arg(required_unless_present = "from")]
    input: Option<Input>,
    /// Which of the input's puzzles, counted from 1 [default: the first]
    #[arg(long, value_name = "N")]
    puzzle: Option<NonZeroUsize>,
    /// Up to four solvers, separated by commas
    #[arg(long, visible_alias = "solver", value_name = "SOLVER,...", default_value = "naive,candidates")]
    solvers: String,
    /// Stop at this many solutions [default: 2, which settles uniqueness; 1 if a solver cannot count]
    #[arg(long, value_name = "N|all")]
    limit: Option<Limit>,
    /// The time limit of each solver
    #[arg(long, value_name = "TIME", value_parser = duration::parse, default_value = "10s")]
    timeout: Duration,
    /// Seeds the solvers that make random choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Keep this many steps of each search; the search itself goes on to its end
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STEPS, value_parser = value_parser!(u32).range(1..=1_000_000))]
    max_steps: u32,
    /// Open a trace that was stored as JSON, and run no solver
    #[arg(long, value_name = "TRACE.json")]
    #[arg(conflicts_with_all = ["input", "puzzle", "solvers", "limit", "timeout", "seed", "max_steps"])]
    #[arg(conflicts_with = "InputArgs")]
    from: Option<PathBuf>,
    /// The form of the trace [default: json if --out ends in .json, otherwise html]
    #[arg(long, value_enum)]
    format: Option<TraceFormat>,
    /// Write to this file and not to standard output
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    reading: InputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum TraceFormat {
    /// One page that works offline
    Html,
    /// The steps, for your own programs
    Json,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let format = arguments.format()?;
    arguments.check_out()?;
    let trace = match (&arguments.input, &arguments.from) {
        (Some(input), _) => arguments.record(input)?,
        (None, Some(path)) => open(path).map_err(|error| format!("{}: {error}", path.display()))?,
        (None, None) => unreachable!("clap requires an input or --from"),
    };
    let text = match format {
        TraceFormat::Html => trace.to_html(),
        TraceFormat::Json => trace.to_json(),
    };
    match &arguments.out {
        Some(path) => output_file::replace(path, text.as_bytes())
            .map_err(|error| format!("{}: it cannot be written: {error}", path.display()))?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(if trace.has_failure() { Exit::Finding } else { Exit::Done })
}

impl Arguments {
    fn format(&self) -> Result<TraceFormat, Failure> {
        match (self.format, &self.out) {
            (Some(format), _) => Ok(format),
            (None, Some(path)) if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) => {
                Ok(TraceFormat::Json)
            }
            (None, None) if io::stdout().is_terminal() => {
                Err("a trace is a page for a browser; add `--out trace.html`, or `--format json` to print it".into())
            }
            (None, _) => Ok(TraceFormat::Html),
        }
    }

    /// Refuses to write over the input, or over results, which may have taken days to measure.
    fn check_out(&self) -> Result<(), Failure> {
        let Some(out) = &self.out else { return Ok(()) };
        let source = if let Some(Input::File(path)) = &self.input { Some(path) } else { self.from.as_ref() };
        let reads_stdin = self.input == Some(Input::Stdin) || source.is_some_and(|path| path == "-");
        let is_input = if reads_stdin {
            is_same_file(out, Handle::stdin())
        } else {
            source.is_some_and(|path| path.is_file() && is_same_file(out, Handle::from_path(path)))
        };
        let old_start = output_file::first_bytes(out);
        let is_replaceable =
            old_start.is_empty() || old_start.contains("trace_version") || old_start.starts_with("<!doctype");
        let objection = if is_input {
            "is the input"
        } else if old_start.contains("\"sudoku-arena results\"") {
            "holds the results of a comparison"
        } else if reads_stdin && !is_replaceable {
            // A pipe does not tell which file feeds it.
            "is not a trace, and may be where standard input comes from"
        } else {
            return Ok(());
        };
        Err(format!("{} {objection}; give --out another file", out.display()).into())
    }

    fn record(&self, input: &Input) -> Result<Trace, Failure> {
        let solvers = registry::solvers(&self.solvers)?;
        let puzzle = one_puzzle(input, &self.reading, self.puzzle)?;
        let limit = self.limit.unwrap_or(usual_limit(&solvers));
        let task = Task::new().with_limit(limit).with_timeout(self.timeout).with_seed(self.seed);
        // A page gets passed around, so it names the file without the folders above it.
        let place = match input {
            Input::File(path) => format!("{}:{}", path.file_name().unwrap_or_default().display(), puzzle.notes.line),
            Input::Builtin(set) => format!("@{set}, puzzle {}", self.puzzle.map_or(1, NonZeroUsize::get)),
            Input::Stdin | Input::Typed(_) => String::new(),
        };
        let trace = Trace::record(&puzzle, &place, &solvers, &task, self.max_steps)?;
        for remark in trace.remarks() {
            say(remark);
        }
        Ok(trace)
    }
}

fn open(path: &Path) -> Result<Trace, Failure> {
    /// Four searches of the most steps that `--max-steps` allows stay well under this.
    const LARGEST_TRACE_BYTES: u64 = 1 << 29;
    let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut text = String::new();
    // Some shells redirect into UTF-16, and some editors add a byte-order mark.
    DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(source.take(LARGEST_TRACE_BYTES))
        .read_to_string(&mut text)?;
    let advice = if text.contains("trace_version") { "" } else { "; `trace --format json` writes one" };
    Ok(Trace::from_json(&text).map_err(|cause| cause + advice)?)
}
