//! Finds the kinds of board that a solver refuses altogether. The other kinds are its coverage.
//!
//! A solver that refuses every killer is not slow, so those refusals stay out of its times. A solver that answers the
//! easy puzzles of a set and refuses the hard ones must gain nothing, so those refusals cost what a time-out does.
//!
//! In a class, nobody chooses what the others are ranked on. There every refusal costs what a time-out does, unless no
//! solver takes that kind of board.

use std::collections::{BTreeSet, HashSet};

use crate::results::storage::{EntrantKind, Header, JudgedResult, MeasuredPuzzle};

/// Boards of one kind are in the same set, and have the same size and the same kinds of rule.
#[derive(PartialEq, Eq, Hash)]
struct BoardKind<'a> {
    set: Option<usize>,
    size: usize,
    /// A board that is more than a line of cells is stored as JSON, whose words name its rules.
    words: BTreeSet<&'a str>,
}

impl<'a> BoardKind<'a> {
    fn of(header: &Header, measured: &'a MeasuredPuzzle) -> Self {
        let json = if measured.text.starts_with('{') { &*measured.text } else { "" };
        Self {
            set: header.ranges().position(|(_, numbers)| numbers.contains(&measured.number)),
            size: measured.size,
            words: json.split(|symbol: char| !symbol.is_ascii_lowercase()).filter(|word| word.len() > 1).collect(),
        }
    }
}

/// The pairs (row, solver) in which the solver's refusal of that row's board costs it nothing.
pub(super) fn uncovered(header: &Header, puzzles: &[&MeasuredPuzzle]) -> Vec<(usize, usize)> {
    let mut uncovered = refused_kinds(header, puzzles);
    if header.is_class() {
        let mut refusals = vec![0; puzzles.len()];
        for &(row, _) in &uncovered {
            refusals[row] += 1;
        }
        let timed = header.solvers.iter().filter(|entrant| entrant.kind != EntrantKind::Answers).count();
        uncovered.retain(|&(row, _)| refusals[row] >= timed);
    }
    uncovered
}

/// The pairs (row, solver) in which the solver refuses that row's board and every other board of its kind.
fn refused_kinds(header: &Header, puzzles: &[&MeasuredPuzzle]) -> Vec<(usize, usize)> {
    let mut uncovered = Vec::new();
    for solver in 0..header.solvers.len() {
        let is_refused = |row: &usize| {
            puzzles[*row].repeats(solver).iter().all(|record| record.result() == JudgedResult::Unsupported)
        };
        let met = (0..puzzles.len()).filter(|&row| !puzzles[row].repeats(solver).is_empty());
        let (refused, taken): (Vec<usize>, Vec<usize>) = met.partition(is_refused);
        if refused.is_empty() {
            continue;
        }
        let kind = |row: usize| BoardKind::of(header, puzzles[row]);
        let kinds_taken: HashSet<BoardKind> = taken.into_iter().map(kind).collect();
        uncovered.extend(refused.into_iter().filter(|&row| !kinds_taken.contains(&kind(row))).map(|row| (row, solver)));
    }
    uncovered
}
