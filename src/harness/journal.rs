//! The journal: evidence that the harness has seen, and that the results do not hold yet.
//!
//! The results get a block of puzzles only when every solver and the referee are done with it. A wrong answer must
//! outlast a kill before then, since a resumed run may not see it again. So each answer goes at once to a file beside
//! the results. A resumed run reads that file, and attaches each answer to the solver's next record on the same board,
//! where it is judged like any other. The answers from probing reach their records in the same way.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::Error;
use super::worker_protocol;
use crate::board::Board;
use crate::results::{Entrant, EntrantKind, JudgedResult, Note, Record, ResultsFile};
use crate::support::words::why_unopened;

/// The default is that of a run which stores no results, and it writes nothing.
#[derive(Default)]
pub(super) struct Journal {
    file: Option<JournalFile>,
    /// The answers that wait for a timed record, by their solver's name and their board's text.
    waiting: HashMap<(String, String), Vec<Record>>,
    /// The notes of an earlier run that its results may lack.
    notes: Vec<Note>,
}

/// One line of the file.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    Answer { solver: String, board: String, record: Record },
    Note(Note),
}

impl Journal {
    /// The journal of the results file `out`, with what an interrupted run has left in it.
    pub(super) fn beside(out: &Path) -> Result<Self, Error> {
        ResultsFile::check_kind(out)?;
        let file = JournalFile::open(out).map_err(|cause| format!("{}: {cause}", out.display()))?;
        let mut journal = Self::default();
        // A kill can tear the last line.
        let lines = BufReader::new(&file.file).split(b'\n').map_while(Result::ok);
        for entry in lines.filter_map(|line| serde_json::from_slice(&line).ok()) {
            match entry {
                Entry::Answer { solver, board, record } => {
                    journal.waiting.entry((solver, board)).or_default().push(record)
                }
                Entry::Note(note) => journal.notes.push(note),
            }
        }
        journal.file = Some(file);
        journal.rewrite()?;
        Ok(journal)
    }

    /// Writes an answer down if it could become a finding. A built-in solver's claims are not, as the referee trusts them.
    pub(super) fn write_answer(&mut self, entrant: &Entrant, board: &Board, record: &Record) -> Result<(), Error> {
        let is_untrusted_claim = entrant.kind != EntrantKind::Builtin && record.status().is_answer();
        if let Some(file) = &mut self.file
            && (is_untrusted_claim || record.fault.is_some() || record.result() == JudgedResult::Failed)
        {
            file.append(&Entry::Answer {
                solver: entrant.name.clone(),
                board: board.to_string(),
                record: record.clone(),
            })?;
        }
        Ok(())
    }

    /// Writes a note down if it is a finding.
    pub(super) fn write_note(&mut self, note: &Note) -> Result<(), Error> {
        match &mut self.file {
            Some(file) if note.kind.is_misconduct() => file.append(&Entry::Note(note.clone())),
            _ => Ok(()),
        }
    }

    /// Holds an untimed answer until the solver's timed record on that board takes it.
    pub(super) fn hold(&mut self, solver: &str, board: &Board, record: Record) {
        self.waiting.entry((solver.into(), board.to_string())).or_default().push(record);
    }

    pub(super) fn take_answers(&mut self, solver: &str, board: &Board) -> Vec<Record> {
        if self.waiting.is_empty() {
            return Vec::new();
        }
        self.waiting.remove(&(solver.into(), board.to_string())).unwrap_or_default()
    }

    pub(super) fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    /// Leaves in the file only what still waits. Call it when the results hold all else that was seen.
    pub(super) fn rewrite(&mut self) -> Result<(), Error> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.clear()?;
        for ((solver, board), records) in &self.waiting {
            for record in records {
                file.append(&Entry::Answer { solver: solver.clone(), board: board.clone(), record: record.clone() })?;
            }
        }
        self.notes.iter().try_for_each(|note| file.append(&Entry::Note(note.clone())))
    }

    /// Empties the journal at the end of a run. What still waits was stored before that run was resumed.
    pub(super) fn close(&mut self) -> Result<(), Error> {
        self.waiting.clear();
        self.rewrite()
    }
}

/// Where the journal of the results file `out` lies.
pub(super) fn path_beside(out: &Path) -> PathBuf {
    out.canonicalize().unwrap_or_else(|_| out.into()).with_added_extension("journal")
}

/// The journal's file, which this process alone may write. If it is empty at the end, it is deleted.
struct JournalFile {
    file: File,
    path: PathBuf,
    /// The results file, if it was made here.
    new_results: Option<PathBuf>,
    is_empty: bool,
}

impl JournalFile {
    fn open(out: &Path) -> Result<Self, String> {
        let path = path_beside(out);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(|error| why_unopened(&error, "folder to write it in"))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(ResultsFile::IS_IN_USE.into());
        }
        // Whoever deletes the results wants to start afresh. Probing comes before the results get their header, so an
        // empty file stands for them until then.
        let new_results = (!out.exists()).then(|| out.to_owned());
        if new_results.is_some() {
            file.set_len(0).and_then(|()| File::create(out)).map_err(|error| error.to_string())?;
        }
        Ok(Self { file, path, new_results, is_empty: false })
    }

    fn append(&mut self, entry: &Entry) -> Result<(), Error> {
        self.is_empty = false;
        worker_protocol::send(&mut self.file, entry).map_err(|error| self.failure(error))
    }

    fn clear(&mut self) -> Result<(), Error> {
        if !std::mem::replace(&mut self.is_empty, true) {
            self.file.set_len(0).and_then(|()| self.file.rewind()).map_err(|error| self.failure(error))?;
        }
        Ok(())
    }

    fn failure(&self, error: io::Error) -> Error {
        format!("{}: {error}", self.path.display()).into()
    }
}

impl Drop for JournalFile {
    fn drop(&mut self) {
        if self.is_empty {
            let is_unused = |results: &&PathBuf| results.metadata().is_ok_and(|file| file.len() == 0);
            for path in self.new_results.iter().filter(is_unused).chain([&self.path]) {
                let _ = fs::remove_file(path);
            }
        }
        let _ = self.file.unlock();
    }
}
