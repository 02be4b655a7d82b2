//! Collects the notes on one entrant, such as that it was killed, until they are stored in the results.

use crate::harness::progress::ProgressListener;
use crate::results::{Note, NoteKind};

pub(super) struct NoteLog<'a> {
    name: String,
    progress: &'a dyn ProgressListener,
    notes: Vec<Note>,
    /// How many of the notes the results have taken.
    taken: usize,
}

impl<'a> NoteLog<'a> {
    pub(super) fn new(name: &str, progress: &'a dyn ProgressListener) -> Self {
        Self { name: name.into(), progress, notes: Vec::new(), taken: 0 }
    }

    /// Makes a note. `text` is the rest of a sentence that starts with the entrant's name.
    pub(super) fn write(&mut self, kind: NoteKind, text: String, stderr: Option<&str>) {
        self.add(Note { stderr: stderr.map(String::from), ..Note::unnamed(kind, text) });
    }

    /// Keeps a note under this entrant's name and tells the user, unless the log already has a note of that kind.
    pub(super) fn add(&mut self, note: Note) {
        if !self.has(note.kind) {
            let note = Note { solver: self.name.clone(), ..note };
            self.progress.note(&note.to_string());
            self.notes.push(note);
        }
    }

    pub(super) fn has(&self, kind: NoteKind) -> bool {
        self.notes.iter().any(|note| note.kind == kind)
    }

    pub(super) fn has_misconduct(&self) -> bool {
        self.notes.iter().any(|note| note.kind.is_misconduct())
    }

    /// The notes made since this was last called.
    pub(super) fn take_new(&mut self) -> Vec<Note> {
        let start = std::mem::replace(&mut self.taken, self.notes.len());
        self.notes[start..].to_vec()
    }
}
