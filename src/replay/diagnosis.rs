//! What the pages say of a puzzle that has no solution or several: a sentence, and the cells to mark.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::{Cell, Digits};
use crate::format::Puzzle;
use crate::logic::{self, MinimalConflict};
use crate::model::{Model, Relation};
use crate::solver::{Limit, Status};
use crate::support::deadline::Deadline;
use crate::support::words;

/// Somebody is waiting for a page, so a puzzle that takes longer than this goes without a diagnosis.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct PuzzleDiagnosis {
    /// `Unsolvable` or `Multiple`.
    status: Status,
    text: String,
    cells: BTreeSet<Cell>,
}

impl PuzzleDiagnosis {
    /// Searches for two solutions, and if there is none, for the reason.
    pub(super) fn by_search(puzzle: &Puzzle, timeout: Option<Duration>) -> Option<Self> {
        let deadline = Deadline::after(timeout.unwrap_or(Duration::MAX).min(LONGEST_WAIT));
        Self::at_sight(puzzle).or_else(|| match logic::search(&puzzle.board, Limit::UNIQUE, deadline).status() {
            Status::Multiple => {
                let text = "There are several solutions.".into();
                Some(Self { status: Status::Multiple, text, cells: BTreeSet::new() })
            }
            Status::Unsolvable => {
                let conflict = MinimalConflict::of(&puzzle.board, puzzle.notes.alphabet, deadline);
                Some(Self { status: Status::Unsolvable, cells: conflict.cells().collect(), text: conflict.text })
            }
            _ => None,
        })
    }

    /// Finds the givens that break a clue, with no search. It names the first breach, and marks the cells of all.
    pub(super) fn at_sight(puzzle: &Puzzle) -> Option<Self> {
        let deadline = Deadline::after(LONGEST_WAIT);
        let model = puzzle.board.model_within(deadline).ok()?;
        let clues = model.relations().chunk_by(|a, b| a.rule == b.rule);
        let breaches: Vec<Breach> = clues.flat_map(|relations| breaches_of(relations, model, deadline)).collect();
        let text = format!("No solution: {}.", breaches.first()?.describe(puzzle));
        let cells = breaches.iter().flat_map(Breach::cells).collect();
        Some(Self { status: Status::Unsolvable, text, cells })
    }
}

/// Relations of one clue, and the givens that leave no way to satisfy them. No given can be spared.
struct Breach<'a> {
    relations: &'a [Relation],
    givens: Vec<Cell>,
}

/// Each relation of a clue that is broken by itself, or else all of them if they are broken together.
fn breaches_of<'a>(relations: &'a [Relation], model: Model, deadline: Deadline) -> Vec<Breach<'a>> {
    let each_alone: Vec<Breach> = relations.chunks(1).filter_map(|one| Breach::find(one, model, deadline)).collect();
    if each_alone.is_empty() { Breach::find(relations, model, deadline).into_iter().collect() } else { each_alone }
}

impl<'a> Breach<'a> {
    fn find(relations: &'a [Relation], model: Model, deadline: Deadline) -> Option<Self> {
        let is_broken_by = |givens: &[Cell]| !deadline.has_passed() && leads_to_dead_end(relations, model, givens);
        let mut givens: Vec<Cell> = cells_of(relations).into_iter().filter(|&cell| model.givens()[cell] != 0).collect();
        if !is_broken_by(&givens) {
            return None;
        }
        for index in (0..givens.len()).rev() {
            let given = givens.remove(index);
            if !is_broken_by(&givens) {
                givens.insert(index, given);
            }
        }
        Some(Self { relations, givens })
    }

    fn cells(&self) -> BTreeSet<Cell> {
        if self.givens.is_empty() { cells_of(self.relations) } else { self.givens.iter().copied().collect() }
    }

    /// Such as `the 9 in r1c1 breaks the thermometer at r1c1`.
    fn describe(&self, Puzzle { board, notes }: &Puzzle) -> String {
        let shape = board.shape();
        let clue = board.rules().clues()[self.relations[0].rule].title(shape);
        let name =
            |&cell: &Cell| format!("the {} in {}", notes.alphabet.spell(board.givens()[cell]), shape.cell_name(cell));
        match &self.givens[..] {
            [] => format!("no digits can satisfy {clue}"),
            [only] => format!("{} breaks {clue}", name(only)),
            several => format!("{} break {clue}", words::list(several.iter().map(name))),
        }
    }
}

fn cells_of(relations: &[Relation]) -> BTreeSet<Cell> {
    relations.iter().flat_map(Relation::cells).copied().collect()
}

/// Whether propagating the relations leaves some cell without a digit, when only these cells are given.
fn leads_to_dead_end(relations: &[Relation], model: Model, givens: &[Cell]) -> bool {
    let mut candidates = vec![model.digits(); model.cells()];
    for &cell in givens {
        candidates[cell] = Digits::only(model.givens()[cell]);
    }
    let mut before = Vec::new();
    while candidates != before {
        before.clone_from(&candidates);
        for relation in relations {
            for (&cell, kept) in relation.cells().iter().zip(relation.supported(&candidates)) {
                candidates[cell] &= kept;
            }
        }
    }
    candidates.iter().any(|digits| digits.is_empty())
}
