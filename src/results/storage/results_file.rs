//! Appending to a results file, so that a run can stop at any moment and resume.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use super::guarded_file::GuardedFile;
use super::header::Header;
use super::in_memory::Results;
use super::json_line;
use super::reader::{self, FileError};
use super::record::{JudgedResult, Record};
use super::stored_puzzle::{ExtraFields, StoredPuzzle};
use crate::support::words::why_unopened;

/// A results file that this process alone may write, until the value is dropped.
#[derive(Debug)]
pub(crate) struct ResultsFile {
    path: PathBuf,
    file: GuardedFile,
    header: Header,
    pending: Vec<u8>,
    /// The boards whose text is in the file, each as its puzzle's number and the first repeat to use it.
    described: HashSet<(usize, u32)>,
}

impl ResultsFile {
    /// Why a file that another process has locked is refused.
    pub(crate) const IS_IN_USE: &str = "another run is writing this file; wait for it, or name another file";

    /// Refuses a path that names a device, a pipe or a folder.
    pub(crate) fn check_kind(path: &Path) -> Result<(), FileError> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(FileError::new(path, "results need an ordinary file, which a later run can resume"));
        }
        Ok(())
    }

    /// Starts the file or resumes it, and gives the measurements that it already holds.
    ///
    /// It refuses a file that holds anything else or another plan, or that another run has open, and leaves that
    /// file as it is. A torn last line is cut off.
    pub(crate) fn open(path: &Path, header: Header) -> Result<(Self, Results), FileError> {
        let fail = |error: io::Error| FileError::new(path, error);
        Self::check_kind(path)?;
        let unopened = |error| FileError::new(path, why_unopened(&error, "folder to write it in"));
        let file = File::options().read(true).append(true).create(true).open(path).map_err(unopened)?;
        // Some clusters' file systems have no locks. A run there goes on, and a report names any doubled measurement.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FileError::new(path, Self::IS_IN_USE));
        }

        let mut results = Results::new(header.clone());
        results.machines.clear();
        let mut results = Some(results);
        let file_end = reader::load(&file, path, &mut results)?;
        let mut results = results.expect("loading only adds to the results");
        if file.metadata().map_err(fail)?.len() > file_end.length {
            // Windows denies this to a handle that is open for appending, so it takes one of its own.
            File::options().write(true).open(path).and_then(|file| file.set_len(file_end.length)).map_err(fail)?;
        }

        let mut pending = if file_end.lacks_line_end { b"\n".to_vec() } else { Vec::new() };
        let has_work = results.missing_in(header.shard) > 0;
        if file_end.header.is_none_or(|last| has_work && last != header) {
            json_line::write_header(&header, &mut pending);
            results.add_header(&header);
        }
        let mut described = HashSet::new();
        for measured in results.puzzles.values() {
            let repeats = measured.records.iter().map(|record| header.first_with_boards_of(record.repeat));
            described.extend(
                repeats.filter(|&repeat| measured.text_of(repeat).is_some()).map(|repeat| (measured.number, repeat)),
            );
        }
        let file = GuardedFile::new(path, file).map_err(fail)?;
        let mut store = Self { path: path.to_owned(), file, header, pending, described };
        store.flush()?;
        Ok((store, results))
    }

    /// The header with which a file starts, if it is a results file.
    pub(crate) fn first_header(path: &Path) -> Option<Header> {
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        let mut line = Vec::new();
        BufReader::new(file.take(reader::LONGEST_LINE)).read_until(b'\n', &mut line).ok()?;
        json_line::read_header(reader::trimmed(&line))?.ok()
    }

    /// Queues a measurement, with its judged result, for the next [`flush`](Self::flush).
    pub(crate) fn append(&mut self, puzzle: &StoredPuzzle, record: &Record, result: JudgedResult) {
        let mut puzzle = puzzle.clone();
        if !self.described.insert((puzzle.number, self.header.first_with_boards_of(record.repeat))) {
            puzzle.text = String::new();
            puzzle.fields = ExtraFields::new();
            puzzle.stated = None;
        }
        json_line::write_record(&self.header, &puzzle, record, result, &mut self.pending);
    }

    /// Writes a further header of the same plan, which adds to what is known of the solvers.
    pub(crate) fn append_header(&mut self, header: &Header) -> Result<(), FileError> {
        json_line::write_header(header, &mut self.pending);
        self.flush()
    }

    /// Copies in the measurements of another file of this plan that `results` lacks, each under its own header.
    pub(crate) fn absorb(&mut self, path: &Path, results: &mut Results) -> Result<(), FileError> {
        let fail = |error: io::Error| FileError::new(path, error);
        let mut other = File::open(path).map_err(fail)?;
        let whole_lines_length = reader::load(&other, path, &mut Some(Results::new(self.header.clone())))?.length;
        other.rewind().map_err(fail)?;
        let mut unwritten_header = None;
        for text in BufReader::new(other.take(whole_lines_length)).split(b'\n') {
            let text = text.map_err(fail)?;
            match json_line::read_record(&self.header, &text) {
                Ok((puzzle, record)) if results.holds(puzzle.number, &record) => {}
                Ok((puzzle, record)) => {
                    if let Some(header) = unwritten_header.take() {
                        json_line::write_header(&header, &mut self.pending);
                        results.add_header(&header);
                    }
                    self.pending.extend(text.iter().chain(b"\n"));
                    results.add(&puzzle, record);
                }
                Err(_) => unwritten_header = json_line::read_header(&text).and_then(Result::ok).or(unwritten_header),
            }
        }
        self.flush()
    }

    /// Writes what is queued. After an error the run must end: the file may stop in mid-line, which `open` mends.
    pub(crate) fn flush(&mut self) -> Result<(), FileError> {
        let written = self.file.append(&self.pending);
        self.pending.clear();
        written.map_err(|cause| FileError::new(&self.path, cause))
    }

    /// Checks that the file holds what this run has written, and nothing else. Call it at the end of the run.
    pub(crate) fn verify(&mut self) -> Result<(), FileError> {
        self.file.verify().map_err(|cause| FileError::new(&self.path, cause))
    }
}
