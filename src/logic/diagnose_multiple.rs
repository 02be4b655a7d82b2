//! Explains a puzzle with several solutions, by finding the digits that each cell has in any of them.
//!
//! Each solution that is found confirms one digit in every cell. A solver is asked about each candidate that is still
//! unconfirmed, and either finds another solution or shows that there is none.

use serde::Serialize;

use super::search::search;
use crate::board::{Board, Cell, Digits};
use crate::solver::{Limit, Status};
use crate::support::deadline::Deadline;
use crate::support::words;

/// What a puzzle with several solutions leaves open.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Ambiguity {
    pub(crate) text: String,
    /// For each cell, the digits that it has in some solution.
    pub(crate) candidates: Vec<Vec<u8>>,
    /// The candidates that time ran out for. The others that are not listed above are in no solution.
    undecided: Vec<(Cell, u8)>,
    /// The first solution found, and the nearest to it among the others.
    pub(crate) solutions: [Vec<u8>; 2],
    /// The cells in which these two differ.
    pub(crate) difference: Vec<Cell>,
}

impl Ambiguity {
    /// The board must have several solutions. There is no answer if time runs out before two are found.
    pub(super) fn of(board: &Board, deadline: Deadline) -> Option<Self> {
        let outcome = search(board, Limit::UNIQUE, deadline);
        let mut found = outcome.solutions();
        let first = found.next()?;
        let mut nearest = found.next()?.to_vec();
        let difference = |other: &[u8]| (0..first.len()).filter(|&cell| first[cell] != other[cell]).collect::<Vec<_>>();
        let mut possible: Vec<Digits> =
            first.iter().zip(&nearest).map(|(&a, &b)| [a, b].into_iter().collect()).collect();
        let mut undecided = Vec::new();
        for (cell, candidates) in board.candidates().into_iter().enumerate() {
            for digit in candidates.iter() {
                if possible[cell].contains(digit) {
                    continue;
                }
                if deadline.has_passed() {
                    undecided.push((cell, digit));
                    continue;
                }
                let mut givens = board.givens().to_vec();
                givens[cell] = digit;
                let outcome = search(&board.with_givens(&givens).ok()?, Limit::FIRST, deadline.halfway());
                if let Some(solution) = outcome.solution() {
                    for (digits, &digit) in possible.iter_mut().zip(solution) {
                        *digits |= Digits::only(digit);
                    }
                    if difference(solution).len() < difference(&nearest).len() {
                        nearest = solution.to_vec();
                    }
                } else if outcome.status() != Status::Unsolvable {
                    undecided.push((cell, digit));
                }
            }
        }
        undecided.retain(|&(cell, digit)| !possible[cell].contains(digit));
        let difference = difference(&nearest);
        let text = describe(board, &possible, &difference, undecided.len());
        let candidates = possible.into_iter().map(|digits| digits.iter().collect()).collect();
        Some(Self { text, candidates, undecided, solutions: [first.to_vec(), nearest], difference })
    }
}

fn describe(board: &Board, possible: &[Digits], difference: &[Cell], undecided: usize) -> String {
    let open = possible.iter().filter(|digits| digits.len() > 1).count();
    let mut text = format!(
        "There are several solutions, and {}{} can take more than one digit. Two solutions differ only in {}, so a \
         further given or rule must tell those apart.",
        if undecided == 0 { "" } else { "at least " },
        words::count(open, "cell"),
        words::list(difference.iter().map(|&cell| board.shape().cell_name(cell)))
    );
    if undecided > 0 {
        text += &format!(" Time ran out with {} undecided.", words::count(undecided, "candidate"));
    }
    text
}
