//! The JSON that describes a puzzle to the pages: the puzzle itself, and its rules as cells, as words and as a drawing.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::board::{Alphabet, Board, Cell, Clue, Digits, Rules};
use crate::drawing;
use crate::format::{BoardJson, Notes, Puzzle, ReadOptions};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct ShownPuzzle {
    puzzle: BoardJson,
    /// It follows from the puzzle, so it is never read back.
    #[serde(skip_deserializing)]
    layout: Value,
}

impl ShownPuzzle {
    /// A puzzle with no name of its own is called `fallback_name`.
    pub(super) fn new(Puzzle { board, notes: stated }: &Puzzle, fallback_name: &str) -> Self {
        // A solution that the file states is left out, since nothing has checked it.
        let mut notes = Notes::new(stated.line, stated.alphabet);
        notes.set_name(stated.name().unwrap_or(fallback_name));
        let layout = layout(board, notes.alphabet);
        Self { puzzle: BoardJson::from(&Puzzle { board: board.clone(), notes }), layout }
    }

    /// Rebuilds the puzzle from its JSON.
    pub(super) fn puzzle(&self) -> Result<Puzzle, String> {
        self.puzzle.to_puzzle(1, &ReadOptions::default())
    }
}

fn layout(board: &Board, alphabet: Alphabet) -> Value {
    let rules = board.rules();
    let houses = rules.houses().iter().map(|house| json!({ "name": house.name(), "cells": house.cells() }));
    let cages = rules.cages().iter().map(|cage| json!({ "cells": cage.cells(), "sum": cage.sum() }));
    let domains: Vec<Digits> = (0..board.shape().cells()).map(|cell| board.domain(cell)).collect();
    json!({
        "size": board.size(),
        "symbols": board.digits().iter().map(|digit| alphabet.spell(digit)).collect::<Value>(),
        "marks": board.marks().map(digit_lists),
        "domains": domains.iter().any(|&digits| digits != board.digits()).then(|| digit_lists(&domains)),
        "houses": houses.collect::<Value>(),
        "pairs": rules.pairs(),
        "cages": cages.collect::<Value>(),
        "clues": clues(rules),
        "statement": rules.statement(),
        "drawing": drawing::svg(rules),
    })
}

fn digit_lists(sets: &[Digits]) -> Value {
    sets.iter().map(|set| set.iter().collect::<Value>()).collect()
}

/// Each rule with its name and cells. A rule for the whole board, such as anti-knight, constrains cells that it does
/// not list. The cells of each such relation are given in `groups`.
fn clues(rules: &Rules) -> Value {
    let mut groups = vec![Vec::new(); rules.clues().len()];
    for relation in rules.relations() {
        let reaches_beyond = |clue: &Clue| relation.cells().iter().any(|&cell| clue.all_cells().all(|own| own != cell));
        if rules.clues().get(relation.rule).is_some_and(reaches_beyond) {
            groups[relation.rule].push(relation.cells());
        }
    }
    let describe = |(clue, groups): (&Clue, Vec<&[Cell]>)| {
        let cells: Vec<Cell> = clue.all_cells().collect();
        json!({ "rule": clue.name(), "name": clue.title(rules.shape()), "cells": cells, "groups": groups })
    };
    rules.clues().iter().zip(groups).map(describe).collect()
}
