//! A step of human logic: its technique, the digits that it places or strikes, and the evidence for it.

use std::fmt;

use smallvec::SmallVec;

use super::difficulty_scale::Difficulty;
use super::geometry::{Candidate, Geometry};
use super::position::Position;
use crate::board::{Cell, Digits};
use crate::solver::ChainLink;

/// A way of reasoning that people have a name for.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Technique {
    pub(crate) name: &'static str,
    /// The rating of its simplest form. Longer or larger forms add to it.
    pub(crate) base: Difficulty,
}

impl Technique {
    pub(super) const fn new(name: &'static str, tenths: u8) -> Self {
        Self { name, base: Difficulty(tenths) }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The evidence for a step. It becomes words and a picture only if someone asks.
pub(super) trait Evidence {
    /// Why the step is right, in whole sentences. The conclusion is added after them.
    fn reason(&self, geometry: &Geometry) -> String;

    /// What to highlight in a picture. Candidates that are already struck may be named, and are left out later.
    fn highlight(&self, geometry: &Geometry) -> Highlight;

    /// The candidates whose absence the step may rely on. Only techniques that are used inside chains need this.
    fn premises(&self, _: &Geometry) -> Vec<Candidate> {
        Vec::new()
    }

    /// The number of statements in its chains.
    fn length(&self) -> u32 {
        0
    }

    /// Whether it still makes sense in a later position. Only steps that are found several at a time need this.
    fn still_fits(&self, _: &Position) -> bool {
        true
    }
}

#[derive(Default)]
pub(super) struct Highlight {
    pub(super) cells: Vec<Cell>,
    pub(super) candidates: Vec<Candidate>,
    pub(super) links: Vec<ChainLink>,
}

impl Highlight {
    /// These cells, and these digits in each.
    pub(super) fn of(cells: impl IntoIterator<Item = Cell>, digits: Digits) -> Self {
        let cells: Vec<Cell> = cells.into_iter().collect();
        Self { candidates: each_of(cells.iter().copied(), digits), cells, links: Vec::new() }
    }
}

/// Each of the digits in each of the cells.
pub(super) fn each_of(cells: impl IntoIterator<Item = Cell>, digits: Digits) -> Vec<Candidate> {
    cells.into_iter().flat_map(|cell| digits.iter().map(move |digit| (cell, digit))).collect()
}

pub(super) type Eliminations = SmallVec<[Candidate; 4]>;

pub(super) struct Step {
    pub(super) technique: &'static Technique,
    pub(super) difficulty: Difficulty,
    pub(super) placement: Option<Candidate>,
    pub(super) eliminations: Eliminations,
    pub(super) evidence: Box<dyn Evidence>,
}

impl Step {
    pub(super) fn placing(technique: &'static Technique, digit: Candidate, evidence: impl Evidence + 'static) -> Self {
        Self { placement: Some(digit), ..Self::striking(technique, Eliminations::new(), evidence) }
    }

    pub(super) fn striking(
        technique: &'static Technique,
        mut eliminations: Eliminations,
        evidence: impl Evidence + 'static,
    ) -> Self {
        eliminations.sort_unstable();
        eliminations.dedup();
        Self { technique, difficulty: technique.base, placement: None, eliminations, evidence: Box::new(evidence) }
    }

    pub(super) fn rated(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    /// Drops what a later position already knows. Says whether the step is still worth taking there.
    pub(super) fn update(&mut self, position: &Position) -> bool {
        self.eliminations.retain(|candidate| position.has(*candidate));
        self.placement = self.placement.filter(|&candidate| position.has(candidate));
        (self.placement.is_some() || !self.eliminations.is_empty()) && self.evidence.still_fits(position)
    }

    pub(super) fn apply(&self, position: &mut Position) {
        for &candidate in &self.eliminations {
            position.strike(candidate);
        }
        if let Some(candidate) = self.placement {
            position.place(candidate);
        }
    }

    /// The reason and the conclusion.
    pub(super) fn text(&self, geometry: &Geometry) -> String {
        let conclusion = match self.placement {
            Some((cell, digit)) => format!("{} is {}", geometry.name_cell(cell), geometry.name_digit(digit)),
            None => format!("strike {}", geometry.name_candidates(&self.eliminations)),
        };
        format!("{} So {conclusion}.", self.evidence.reason(geometry))
    }
}
