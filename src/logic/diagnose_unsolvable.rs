//! Explains why a puzzle has no solution, by finding a minimal set of its givens, marks and rules that conflict.
//!
//! Parts are taken away for as long as the rest stays unsolvable: many at a time at first, and at last one by one.
//! What remains is minimal, though a different and smaller set may exist. Rows, columns and boxes are always kept.

use serde::Serialize;

use super::search::search;
use crate::board::{Alphabet, Board, Cell, Digits, Form, Rules};
use crate::solver::{Limit, Status};
use crate::support::deadline::Deadline;
use crate::support::words;

/// Parts of a puzzle that together have no solution. SAT solving calls this a minimal unsatisfiable subset.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct MinimalConflict {
    pub(crate) text: String,
    pub(crate) givens: Vec<(Cell, u8)>,
    /// The cells whose pencil marks take part.
    marks: Vec<Cell>,
    rules: Vec<ConflictingRule>,
    /// False if time ran out, so that some part may not be needed for the conflict.
    minimal: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
struct ConflictingRule {
    /// Its place among the puzzle's rules, from 0.
    index: usize,
    rule: String,
    cells: Vec<Cell>,
}

/// A part of a puzzle that may belong to the conflict.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PuzzlePart {
    Rule(usize),
    Marks(Cell),
    Given(Cell),
}

impl MinimalConflict {
    /// The board must be unsolvable.
    pub(crate) fn of(board: &Board, alphabet: Alphabet, deadline: Deadline) -> Self {
        let mut parts = parts_of(board);
        let mut minimal = true;
        let mut chunk = parts.len().div_ceil(2).max(1);
        // Each pass tries to leave out `chunk` parts at a time, and the next pass half as many.
        loop {
            let mut start = 0;
            let mut was_held_back = false;
            let before = parts.len();
            while start < parts.len() && !deadline.has_passed() {
                let end = parts.len().min(start + chunk);
                let rest = [&parts[..start], &parts[end..]].concat();
                let status =
                    board_of(board, &rest).map(|rest| search(&rest, Limit::FIRST, deadline.halfway()).status());
                match status {
                    Some(Status::Unsolvable) => {
                        parts = rest;
                        continue;
                    }
                    Some(Status::Solved | Status::Unique) => {}
                    // Time ran out. If a single part was being tried, that part may not be needed.
                    Some(_) => minimal &= chunk > 1,
                    // These parts cannot be left out while some other is still there.
                    None => was_held_back = true,
                }
                start = end;
            }
            minimal &= start >= parts.len();
            // A clue that was held back by another may be free now that the other has gone.
            if chunk == 1 && !(was_held_back && parts.len() < before) {
                return Self::new(board, alphabet, &parts, minimal);
            }
            chunk = chunk.div_ceil(2);
        }
    }

    /// The cells of its givens, of its marks and of its rules.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        let of_rules = self.rules.iter().flat_map(|rule| &rule.cells);
        self.givens.iter().map(|(cell, _)| cell).chain(&self.marks).chain(of_rules).copied()
    }

    fn new(board: &Board, alphabet: Alphabet, parts: &[PuzzlePart], minimal: bool) -> Self {
        let shape = board.shape();
        let clues = board.rules().clues();
        let mut conflict =
            Self { text: String::new(), givens: Vec::new(), marks: Vec::new(), rules: Vec::new(), minimal };
        let mut names = Vec::new();
        for &part in parts {
            match part {
                PuzzlePart::Rule(index) => {
                    let clue = &clues[index];
                    names.push(clue.title(shape));
                    conflict.rules.push(ConflictingRule {
                        index,
                        rule: clue.name().into(),
                        cells: clue.all_cells().collect(),
                    });
                }
                PuzzlePart::Marks(cell) => {
                    names.push(format!("the pencil marks of {}", shape.cell_name(cell)));
                    conflict.marks.push(cell);
                }
                PuzzlePart::Given(cell) => {
                    names.push(format!("the {} in {}", alphabet.spell(board.givens()[cell]), shape.cell_name(cell)));
                    conflict.givens.push((cell, board.givens()[cell]));
                }
            }
        }
        let list = words::list(&names);
        conflict.text = match (names.len(), minimal) {
            (0, _) => "There is no solution, because no grid fits these regions, even with no givens.".into(),
            (1, true) => format!("There is no solution, because no grid can satisfy {list}."),
            (_, true) => format!(
                "There is no solution, because these conflict: {list}. Without any one of them, the others can be satisfied."
            ),
            (_, false) => format!(
                "There is no solution, because these conflict: {list}. Time ran out, so some of them may be spare."
            ),
        };
        conflict
    }
}

/// The parts that may belong to a conflict. Rules come first and so are dropped first,
/// which favours a conflict among the givens alone.
fn parts_of(board: &Board) -> Vec<PuzzlePart> {
    let rules = board.rules().clues();
    let cells = 0..board.shape().cells();
    let rules = (0..rules.len()).filter(|&index| rules[index].definition.form != Form::Regions).map(PuzzlePart::Rule);
    if let Some((a, b)) = board.clash().map(|clash| clash.cells()) {
        return rules.chain([PuzzlePart::Given(a), PuzzlePart::Given(b)]).collect();
    }
    let marks = cells.clone().filter(|&cell| board.marks().is_some_and(|marks| marks[cell] != board.digits()));
    let givens = cells.filter(|&cell| board.givens()[cell] != 0);
    rules.chain(marks.map(PuzzlePart::Marks)).chain(givens.map(PuzzlePart::Given)).collect()
}

/// The board with only these parts. It is `None` if leaving out the other parts would add constraints.
///
/// That happens under a negative rule: where all dots are said to be given, taking a dot away forbids the very pair of
/// digits that the dot required.
fn board_of(board: &Board, parts: &[PuzzlePart]) -> Option<Board> {
    let shape = board.shape();
    let all_rules = board.rules();
    let mut givens = vec![0; shape.cells()];
    let mut marks = vec![Digits::up_to(shape.size()); shape.cells()];
    // Jigsaw regions replace the boxes, so they are always kept.
    let jigsaw = all_rules.clues().iter().position(|clue| clue.definition.form == Form::Regions);
    let mut kept: Vec<usize> = jigsaw.into_iter().collect();
    for &part in parts {
        match part {
            PuzzlePart::Rule(index) => kept.push(index),
            PuzzlePart::Marks(cell) => marks[cell] = board.marks()?[cell],
            PuzzlePart::Given(cell) => givens[cell] = board.givens()[cell],
        }
    }
    let rules = Rules::of_clues(shape, kept.iter().map(|&index| all_rules.clues()[index].clone())).ok()?;
    let (before, after) = (relations_of_each(all_rules), relations_of_each(&rules));
    if kept.iter().zip(after).any(|(&index, after)| after > before[index]) {
        return None;
    }
    Board::new(rules, &givens).and_then(|board| board.with_marks(marks)).ok()
}

/// How many relations each rule comes down to.
fn relations_of_each(rules: &Rules) -> Vec<usize> {
    let mut counts = vec![0; rules.clues().len()];
    for relation in rules.relations() {
        counts[relation.rule] += 1;
    }
    counts
}
