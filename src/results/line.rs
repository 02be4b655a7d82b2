//! A line of a results file: a header, or a measurement with its puzzle.
//!
//! A measurement's line is flat and names its solver, set and puzzle, so that a data frame needs no join. Only the
//! puzzle's text and what is stated of it are not repeated: they stand on its first line in each file.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Fingerprint, Header, Puzzle, Record, Referee, Stated, Witnesses};
use crate::solver::{Status, Stop};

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
    Some(serde_json::from_slice(line).map_err(cause).and_then(sound).map_err(|why| format!("damaged header: {why}")))
}

fn sound(header: Header) -> Result<Header, String> {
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
struct Line<'a> {
    #[serde(borrow)]
    solver: Cow<'a, str>,
    #[serde(borrow, default)]
    set: Cow<'a, str>,
    puzzle: usize,
    repeat: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    batch: Option<usize>,
    /// For people and data frames. A reader works it out from `stop` and `count`.
    #[serde(skip_deserializing)]
    status: Option<Status>,
    stop: Stop,
    count: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    build_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    own_seconds: Option<f64>,
    #[serde(default)]
    stats: Cow<'a, BTreeMap<String, u64>>,
    valid: u64,
    #[serde(default)]
    grids: Cow<'a, [Fingerprint]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    out_of_memory: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_memory_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    startup_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pipe_seconds: Option<f64>,
    place: Cow<'a, str>,
    base: usize,
    size: usize,
    givens: usize,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    text: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stated: Option<Stated>,
    #[serde(skip_serializing_if = "Option::is_none")]
    referee: Option<Referee>,
}

pub(super) fn write_record(header: &Header, puzzle: &Puzzle, record: &Record, in_full: bool, out: &mut Vec<u8>) {
    let set = header.ranges().find(|(_, numbers)| numbers.contains(&puzzle.number));
    let line = Line {
        solver: header.solvers[record.solver].name.as_str().into(),
        set: set.map_or("", |(set, _)| &set.name).into(),
        puzzle: puzzle.number,
        repeat: record.repeat,
        batch: record.batch,
        status: Some(record.status()),
        stop: record.stop,
        count: record.count,
        seconds: record.seconds,
        build_seconds: record.build_seconds,
        own_seconds: record.own_seconds.filter(|&seconds| is_time(seconds)),
        stats: Cow::Borrowed(&record.counters),
        valid: record.witnesses.valid,
        grids: Cow::Borrowed(&record.witnesses.grids),
        fault: record.fault.clone(),
        reason: record.reason.clone(),
        stderr: record.stderr.clone(),
        out_of_memory: record.out_of_memory,
        peak_memory_bytes: record.peak_memory_bytes,
        startup_seconds: record.startup_seconds,
        pipe_seconds: record.pipe_seconds,
        place: puzzle.place.as_str().into(),
        base: puzzle.base,
        size: puzzle.size,
        givens: puzzle.givens,
        text: if in_full { puzzle.text.as_str() } else { "" }.into(),
        stated: puzzle.stated.as_ref().filter(|_| in_full).cloned(),
        referee: puzzle.referee.clone(),
    };
    write(&line, out);
}

pub(super) fn read_record(header: &Header, line: &[u8]) -> Result<(Puzzle, Record), String> {
    let line: Line = serde_json::from_slice(line).map_err(cause)?;
    let solver = header.solver_named(&line.solver);
    let solver = solver.ok_or_else(|| format!("the header names no solver `{}`", line.solver.escape_debug()))?;
    if line.puzzle >= header.puzzles() || line.repeat >= header.repeats {
        return Err(format!("the header plans no repeat {} of puzzle {}", line.repeat, line.puzzle));
    }
    let times = [Some(line.seconds), line.build_seconds, line.own_seconds, line.startup_seconds, line.pipe_seconds];
    if let Some(seconds) = times.into_iter().flatten().find(|&seconds| !is_time(seconds)) {
        return Err(format!("{seconds:?} is no length of time"));
    }
    if line.size.checked_mul(line.size).is_none_or(|cells| cells == 0 || line.givens > cells) {
        return Err(format!("no board of size {} has {} givens", line.size, line.givens));
    }
    let Line { base, size, givens, stated, referee, .. } = line;
    let (place, text) = (line.place.into_owned(), line.text.into_owned());
    let record = Record {
        solver,
        repeat: line.repeat,
        batch: line.batch,
        stop: line.stop,
        count: line.count,
        seconds: line.seconds,
        build_seconds: line.build_seconds,
        own_seconds: line.own_seconds,
        counters: line.stats.into_owned(),
        witnesses: Witnesses { valid: line.valid, grids: line.grids.into_owned() },
        fault: line.fault,
        reason: line.reason,
        stderr: line.stderr,
        out_of_memory: line.out_of_memory,
        peak_memory_bytes: line.peak_memory_bytes,
        startup_seconds: line.startup_seconds,
        pipe_seconds: line.pipe_seconds,
    };
    Ok((Puzzle { number: line.puzzle, base, place, size, givens, text, stated, referee }, record))
}

/// Up to thirty years, which keeps every sum finite.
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
