//! Reading results files, and merging them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::header::Header;
use super::in_memory::Results;
use super::json_line;
use crate::support::words::why_unopened;

/// In bytes. It is far more than the longest real line, which holds a 64x64 board with its cages and marks.
pub(super) const LONGEST_LINE: u64 = 16 << 20;
const NOT_A_RESULTS_FILE: &str = "this is not a results file: it does not start with the header of a comparison";

/// Why a results file cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub(crate) struct FileError {
    place: String,
    cause: String,
}

impl FileError {
    pub(super) fn new(path: &Path, cause: impl ToString) -> Self {
        Self { place: path.display().to_string(), cause: cause.to_string() }
    }

    fn at(path: &Path, line: usize, cause: impl ToString) -> Self {
        Self { place: format!("{}:{line}", path.display()), cause: cause.to_string() }
    }

    /// Whether the file holds something other than results.
    pub(crate) fn is_other_kind_of_file(&self) -> bool {
        self.cause == NOT_A_RESULTS_FILE
    }
}

/// How a file ends.
#[derive(Debug, Default)]
pub(super) struct FileEnd {
    /// The length of its whole lines. Anything after them is a torn line: one that a kill or a full disk cut short.
    pub length: u64,
    /// Whether the last whole line lacks its line end.
    pub lacks_line_end: bool,
    /// The header in force at the end.
    pub header: Option<Header>,
}

impl Results {
    /// Merges the files of one plan; `-` is standard input. All of the plan is expected, whichever shards they hold.
    pub(crate) fn read(paths: &[impl AsRef<Path>]) -> Result<Self, FileError> {
        let mut merged = None;
        for path in paths.iter().map(AsRef::as_ref) {
            if path == Path::new("-") {
                load(io::stdin().lock(), Path::new("standard input"), &mut merged)?;
            } else {
                let unopened = |error| FileError::new(path, why_unopened(&error, "results file"));
                load(File::open(path).map_err(unopened)?, path, &mut merged)?;
            }
        }
        let first = paths.first().map_or(Path::new("results"), AsRef::as_ref);
        let mut results = merged.ok_or_else(|| FileError::new(first, "this file is empty"))?;
        results.header.shard = None;
        Ok(results)
    }
}

/// Adds a file's measurements to `results`, which its first header starts if there are none yet.
pub(super) fn load(file: impl Read, path: &Path, results: &mut Option<Results>) -> Result<FileEnd, FileError> {
    let mut reader = BufReader::with_capacity(1 << 16, file);
    let mut bytes = Vec::new();
    let mut file_end = FileEnd::default();
    for number in 1.. {
        bytes.clear();
        let length = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        let length = length.map_err(|error| FileError::new(path, error))? as u64;
        if length == 0 {
            break;
        }
        let lacks_line_end = !bytes.ends_with(b"\n");
        let text = trimmed(&bytes);
        match take_line(text, &mut file_end.header, results) {
            Ok(()) => (file_end.length, file_end.lacks_line_end) = (file_end.length + length, lacks_line_end),
            Err(_) if lacks_line_end && length < LONGEST_LINE && is_torn(text, file_end.header.is_some()) => break,
            Err(cause) => return Err(FileError::at(path, number, cause)),
        }
    }
    Ok(file_end)
}

/// A line without its byte-order mark and its white space.
pub(super) fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

/// Reads one line, which is a record under the `current` header or else a new header.
fn take_line(text: &[u8], current: &mut Option<Header>, results: &mut Option<Results>) -> Result<(), String> {
    if text.is_empty() {
        return Ok(());
    }
    let cause = match (&*current, &mut *results) {
        (Some(header), Some(results)) => match json_line::read_record(header, text) {
            Ok((puzzle, record)) => {
                results.add(&puzzle, record);
                return Ok(());
            }
            Err(cause) => format!("damaged record: {cause}; mend or delete this line"),
        },
        _ => NOT_A_RESULTS_FILE.to_owned(),
    };
    let header = json_line::read_header(text).unwrap_or(Err(cause))?;
    let results = results.get_or_insert_with(|| Results::new(header.clone()));
    if let Some(difference) = results.header.difference(&header) {
        return Err(format!("these results belong to another plan, with {difference}; each plan needs its own file"));
    }
    results.add_header(&header);
    *current = Some(header);
    Ok(())
}

/// Whether an unfinished last line is the start of one of ours. A crash of the machine can also leave zeros.
///
/// A line that holds a whole value is not torn, whatever follows it: cutting it off would lose a measurement.
fn is_torn(text: &[u8], after_a_header: bool) -> bool {
    let is_cut = matches!(Deserializer::from_slice(text).into_iter::<IgnoredAny>().next(), Some(Err(_)));
    let looks_like_ours =
        if after_a_header { matches!(text.first(), Some(b'{' | 0)) } else { json_line::starts_a_header(text) };
    is_cut && looks_like_ours
}
