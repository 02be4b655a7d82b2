//! Judging the answer to the practice puzzle, which is known to have exactly one solution.

use super::finding::FindingKind;
use super::one_puzzle::judge_on_unique;
use crate::board::Board;
use crate::results::storage::{Note, NoteKind, Record};
use crate::solver::Limit;

/// What stands as the puzzle's place in a finding.
pub(crate) const PRACTICE_PLACE: &str = "the practice puzzle";
const OPENING: &str = "failed the practice puzzle: ";

/// The note on a wrong answer or a crash, for the results to keep. The caller adds the entrant's name.
pub(crate) fn judge_practice(record: &Record, board: &Board, limit: Limit) -> Option<Note> {
    let findings = record.with_attempts().filter_map(|answer| judge_on_unique(answer, limit));
    let finding = findings.min_by_key(|finding| finding.kind)?;
    let kind = if finding.kind == FindingKind::Wrong { NoteKind::WrongInPractice } else { NoteKind::FailedInPractice };
    let note = Note::unnamed(kind, format!("{OPENING}{}", finding.reason));
    Some(Note { stderr: finding.stderr, puzzle: Some(board.to_string()), limit: Some(limit.get()), ..note })
}

/// The reason that such a note gives.
pub(super) fn reason_in(note: &Note) -> &str {
    note.text.strip_prefix(OPENING).unwrap_or(&note.text)
}
