//! A note: something that the harness observed of an entrant, and that belongs to no one measurement.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::support::words::plain;

/// It prints as a sentence, such as `alice gives no count, so every solver is asked for one solution`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Note {
    /// The entrant's name, or for [`NoteKind::NotEntered`] the file's.
    pub solver: String,
    pub kind: NoteKind,
    /// The rest of a sentence that starts with the name.
    pub text: String,
    /// The end of what the program, or its build, wrote to standard error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    /// The practice puzzle, if the note is about one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<String>,
    /// How many solutions of it were asked for. Probing asks for two, whatever the run's limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
}

/// The results keep one note of each kind on an entrant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NoteKind {
    /// Its source could not be built, so it fails every puzzle.
    BuildFailed,
    /// Its program could not be started, so it fails every puzzle.
    NotStarted,
    /// A file in a class's folder is no program that we know how to run.
    NotEntered,
    /// It gave a wrong answer to the practice puzzle, which disqualifies it like any other.
    WrongInPractice,
    /// It crashed on the practice puzzle, or gave something that is no answer.
    FailedInPractice,
    /// It crashed after it had given an answer, and before it read the next puzzle.
    CrashedAfterAnswer,
    /// It stayed silent on the practice puzzle, most likely because it does not flush its output.
    Silent,
    /// It gives no count, so every solver was asked for one solution.
    LoweredTask,
    /// It was killed at the time limit at least once.
    Killed,
    /// The encoder of its model was killed at its own time limit at least once.
    EncoderStalled,
    /// It overran or passed the memory limit on a batch, and was asked again in smaller ones. The lost time counts.
    BatchSplit,
    /// It ends after an answer and must be started again, so its times include starts.
    StartedForEachPuzzle,
    /// It left processes running when it ended.
    LeftProcesses,
    /// Its repeats are far quicker than its first attempts, as if it remembered answers.
    QuickRepeats,
    /// Its files changed between two parts of the run.
    ProgramChanged,
    /// Some of its stored answers cannot be read.
    UnreadableAnswers,
    /// Most of its stored answers change the givens, as if they were for other puzzles.
    MisplacedAnswers,
    /// Some puzzles have no known solution to compare its cells with.
    UnscoredCells,
    /// Its instructions could not be counted.
    NotCounted,
    /// A kind that a later version wrote.
    #[serde(other)]
    Other,
}

impl NoteKind {
    /// Whether it tells of a wrong answer or a crash that belongs to none of the run's puzzles.
    pub(crate) fn is_misconduct(self) -> bool {
        matches!(self, Self::WrongInPractice | Self::FailedInPractice | Self::CrashedAfterAnswer)
    }

    /// Whether it says that the entrant could not be run at all.
    pub(crate) fn is_never_ran(self) -> bool {
        matches!(self, Self::BuildFailed | Self::NotStarted)
    }
}

impl Note {
    pub(crate) fn new(solver: &str, kind: NoteKind, text: impl Into<String>) -> Self {
        Self { solver: solver.into(), kind, text: text.into(), stderr: None, puzzle: None, limit: None }
    }

    /// A note made where the entrant's name is not at hand. Its supervisor adds that.
    pub(crate) fn unnamed(kind: NoteKind, text: impl Into<String>) -> Self {
        Self::new("", kind, text)
    }

    /// Whether both say the same kind of thing of the same entrant.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.solver == other.solver && self.kind == other.kind
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain(&format!("{} {}", self.solver, self.text)))?;
        match self.stderr.as_deref().and_then(|stderr| stderr.trim().lines().last()) {
            // The text of a failed build already quotes the compiler's first error.
            Some(line) if self.kind != NoteKind::BuildFailed => {
                write!(f, "; its standard error ends: {}", plain(line.trim()))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_is_one_line_that_quotes_a_program_once() {
        let sentence =
            |kind, text, stderr: &str| Note { stderr: Some(stderr.into()), ..Note::new("cy", kind, text) }.to_string();
        let unbuilt = sentence(NoteKind::BuildFailed, "could not be built: error: no `;`", "In main:\nerror: no `;`");
        assert_eq!(unbuilt, "cy could not be built: error: no `;`");
        let crashed = sentence(NoteKind::FailedInPractice, "crashed", "Traceback:\n  line 3\nKeyError: 0\n");
        assert_eq!(crashed, "cy crashed; its standard error ends: KeyError: 0");
    }
}
