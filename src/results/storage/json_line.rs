//! Writes and parses one line of a results file: a header, or a measurement with its puzzle.
//!
//! A measurement's line is flat and names its solver, set and puzzle, so that a data frame needs no join. Only the
//! puzzle's text, its fields and what is stated of it are not repeated: they stand on its first line in each file.

use std::borrow::Cow;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::header::{Header, MOST_EXTRA_PASSES};
use super::record::{JudgedResult, Record};
use super::stored_puzzle::StoredPuzzle;
use crate::solver::Status;

const FORMAT: &str = "sudoku-arena results";
const VERSION: u64 = 1;

/// How a header line starts, in every version.
#[derive(Serialize, Deserialize)]
struct Stamp<'a> {
    format: Cow<'a, str>,
    version: u64,
}

#[derive(Serialize)]
struct HeaderLine<'a> {
    #[serde(flatten)]
    stamp: Stamp<'a>,
    #[serde(flatten)]
    header: &'a Header,
}

pub(super) fn write_header(header: &Header, out: &mut Vec<u8>) {
    write(&HeaderLine { stamp: Stamp { format: FORMAT.into(), version: VERSION }, header }, out);
}

/// Whether `bytes` could be the start of a header that a kill cut short.
pub(super) fn starts_a_header(bytes: &[u8]) -> bool {
    format!("{{\"format\":\"{FORMAT}\"").bytes().zip(bytes).all(|(ours, &theirs)| ours == theirs)
}

/// `None` if the line is no header at all.
pub(super) fn read_header(line: &[u8]) -> Option<Result<Header, String>> {
    let stamp = serde_json::from_slice::<Stamp>(line).ok().filter(|stamp| stamp.format == FORMAT)?;
    if stamp.version > VERSION {
        let version = stamp.version;
        return Some(Err(format!(
            "its format is version {version}, and this program reads up to {VERSION}; upgrade it"
        )));
    }
    Some(serde_json::from_slice(line).map_err(cause).and_then(validate).map_err(|why| format!("damaged header: {why}")))
}

fn validate(header: Header) -> Result<Header, String> {
    let names: HashSet<&str> = header.solvers.iter().map(|solver| solver.name.as_str()).collect();
    if names.is_empty() || names.len() < header.solvers.len() {
        Err("it needs solvers with distinct names".into())
    } else if header.repeats == 0 || header.puzzles() == 0 {
        Err("it plans no measurement".into())
    } else if header.timeout_seconds.is_some_and(|seconds| seconds == 0.0 || !is_time(seconds)) {
        Err("its time limit is no length of time".into())
    } else {
        Ok(header)
    }
}

#[derive(Serialize, Deserialize)]
struct RecordLine<'a> {
    #[serde(borrow)]
    solver: Cow<'a, str>,
    /// These four are for people and data frames. They are ignored when the file is read, and worked out again.
    #[serde(skip_deserializing)]
    set: &'a str,
    #[serde(skip_deserializing)]
    result: Option<JudgedResult>,
    #[serde(skip_deserializing)]
    status: Option<Status>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(flatten)]
    record: Cow<'a, Record>,
    #[serde(flatten)]
    puzzle: Cow<'a, StoredPuzzle>,
}

pub(super) fn write_record(
    header: &Header,
    puzzle: &StoredPuzzle,
    record: &Record,
    result: JudgedResult,
    out: &mut Vec<u8>,
) {
    let set = header.ranges().find(|(_, numbers)| numbers.contains(&puzzle.number));
    let line = RecordLine {
        solver: header.solvers[record.solver].name.as_str().into(),
        set: set.map_or("", |(set, _)| &set.name),
        result: Some(result),
        status: Some(record.status()),
        seed: (!header.seeds.is_one()).then(|| header.seed_of(record.repeat)),
        record: Cow::Borrowed(record),
        puzzle: Cow::Borrowed(puzzle),
    };
    write(&line, out);
}

pub(super) fn read_record(header: &Header, line: &[u8]) -> Result<(StoredPuzzle, Record), String> {
    let line: RecordLine = serde_json::from_slice(line).map_err(cause)?;
    let solver = header.solver_named(&line.solver);
    let solver = solver.ok_or_else(|| format!("the header names no solver `{}`", line.solver.escape_debug()))?;
    let puzzle = line.puzzle.into_owned();
    let record = Record { solver, ..line.record.into_owned() };
    // Only a gate's extra passes, which always have rounds, go past the planned repeats.
    let most_repeats = header.repeats.saturating_add(if record.round.is_some() { MOST_EXTRA_PASSES } else { 0 });
    if puzzle.number >= header.puzzles() || record.repeat >= most_repeats {
        return Err(format!("the header plans no repeat {} of puzzle {}", record.repeat, puzzle.number));
    }
    if let Some(seconds) = times(&record).find(|&seconds| !is_time(seconds)) {
        return Err(format!("{seconds:?} is no length of time"));
    }
    if puzzle.size.checked_mul(puzzle.size).is_none_or(|cells| cells == 0 || puzzle.givens > cells) {
        return Err(format!("no board of size {} has {} givens", puzzle.size, puzzle.givens));
    }
    Ok((puzzle, record))
}

fn times(record: &Record) -> impl Iterator<Item = f64> {
    let encoding = record.extras.as_ref().and_then(|extras| extras.encoding_seconds);
    let of_call =
        [record.cpu_seconds, record.build_seconds, record.own_seconds, encoding].into_iter().flatten().map(f64::from);
    let of_process = record
        .extras
        .iter()
        .flat_map(|extras| [extras.startup_seconds, extras.pipe_seconds, extras.block_pipe_seconds])
        .flatten();
    let phases = record.extras.iter().flat_map(|extras| extras.phases.unwrap_or_default().iter());
    of_call.chain(of_process).chain(phases.map(|(_, seconds)| seconds)).chain([record.seconds])
}

/// Whether a number of seconds is plausible: from zero to about thirty years, which keeps every sum finite.
fn is_time(seconds: f64) -> bool {
    (0.0..=1e9).contains(&seconds)
}

fn write(line: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, line).expect("a line has only text keys, and a vector takes any bytes");
    out.push(b'\n');
}

/// The parser's message without its line number, which is always 1.
fn cause(error: serde_json::Error) -> String {
    error.to_string().replace(" at line 1 column ", " at column ")
}
