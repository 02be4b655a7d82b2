//! Unique rectangles and loops: a puzzle with one solution has no ring of cells in which two digits could be swapped.
//!
//! ```text
//! 12 . . | 12  . .      If the fourth corner were 1 or 2, the rectangle could be filled
//! 12 . . | 127 . .      in two ways, and no row, column or box would notice. So it is 7.
//! ```
//!
//! A loop is the same with more cells: every house that it enters holds exactly two of them, one of each digit.
//! The argument fails where a cage or a line could tell the two ways apart, so it is used with houses alone.

use smallvec::SmallVec;

use super::deadly_pattern::{Escape, Exits, LARGEST_SUBSET};
use crate::board::{Cell, Digits};
use crate::logic::choices::for_each_choice;
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::Geometry;
use crate::logic::position::Position;
use crate::logic::step::{Eliminations, Evidence, Highlight, Step, Technique};
use crate::support::bits::{count, has_two};

const RECTANGLE: Technique = Technique::new("unique-rectangle", 45);
const LOOP: Technique = Technique::new("unique-loop", 46);

pub(super) const LOOPS: Finder = Finder::new(&[&RECTANGLE, &LOOP], find).assuming_uniqueness();

/// No loop of a 9x9 board is longer, and on larger boards this bounds the search.
const LONGEST: usize = 18;

/// The cells of a loop fall into two *sides*: one would hold the first digit of the pair, and the other the second.
/// Each side is a bit.
const FIRST_SIDE: u8 = 0b01;
const BOTH_SIDES: u8 = 0b11;

/// A loop that is still being built.
struct PartialLoop<'a> {
    position: &'a Position<'a>,
    pair: Digits,
    cells: SmallVec<[Cell; LONGEST]>,
    exits: Exits,
    /// For each house, the sides that it has a cell of, as two bits.
    sides: Vec<u8>,
}

struct DeadlyLoop {
    cells: Vec<Cell>,
    pair: Digits,
    exits: Exits,
    escape: Escape,
}

fn find(position: &Position, collector: &mut StepCollector) -> Flow {
    if !position.geometry.has_only_houses() {
        return Ok(());
    }
    let sides = vec![0; position.houses().len()];
    let mut partial =
        PartialLoop { position, pair: Digits::NONE, cells: SmallVec::new(), exits: Exits::default(), sides };
    for (cell, pair) in position.cells().filter(|(_, digits)| has_two(digits.0)) {
        collector.check_time()?;
        partial.pair = pair;
        partial.try_cell(cell, FIRST_SIDE, collector);
    }
    Ok(())
}

impl PartialLoop<'_> {
    /// Adds a cell to a side if it fits, completes the pattern in every way, and takes the cell out again.
    fn try_cell(&mut self, cell: Cell, side: u8, collector: &mut StepCollector) {
        let houses_of = &self.position.geometry.houses_of[cell];
        let extra = self.position.candidates(cell) - self.pair;
        // Each loop is found once, starting from the first of its cells that has no extra candidate.
        let is_found_from_there = extra.is_empty() && self.cells.first().is_some_and(|&first| cell < first);
        let has_too_many_exits =
            !extra.is_empty() && self.exits.0.len() >= 2 && (self.exits.digits() | extra).single().is_none();
        if is_found_from_there
            || has_too_many_exits
            || houses_of.iter().any(|&(house, _)| self.sides[house] & side != 0)
        {
            return;
        }
        self.cells.push(cell);
        if !extra.is_empty() {
            self.exits.0.push((cell, extra));
        }
        for &(house, _) in houses_of {
            self.sides[house] ^= side;
        }
        self.complete(collector);
        for &(house, _) in houses_of {
            self.sides[house] ^= side;
        }
        if !extra.is_empty() {
            self.exits.0.pop();
        }
        self.cells.pop();
    }

    /// Finds a partner in a house that has only one cell of the pattern. With no such house, the pattern is whole.
    fn complete(&mut self, collector: &mut StepCollector) {
        let position = self.position;
        let geometry = self.position.geometry;
        let mut houses_of = self.cells.iter().flat_map(|&cell| &geometry.houses_of[cell]);
        let Some(&(house, slot)) = houses_of.find(|&&(house, _)| self.sides[house] != BOTH_SIDES) else {
            return self.offer_escapes(collector);
        };
        if self.cells.len() < LONGEST {
            let partners = self.pair.iter().fold(!slot, |slots, digit| slots & position.places(house, digit));
            for partner in geometry.cells(house, partners) {
                if !self.cells.contains(&partner) {
                    self.try_cell(partner, self.sides[house] ^ BOTH_SIDES, collector);
                }
            }
        }
    }

    fn offer_escapes(&self, collector: &mut StepCollector) {
        let (technique, for_length) = match self.cells.len() {
            ..=4 => (&RECTANGLE, 0),
            5..=6 => (&LOOP, 0),
            7..=8 => (&LOOP, 1),
            _ => (&LOOP, 4),
        };
        let mut offer = |escape: Escape, struck| {
            let evidence =
                DeadlyLoop { cells: self.cells.to_vec(), pair: self.pair, exits: self.exits.clone(), escape };
            let step = Step::striking(technique, struck, evidence);
            collector.offer(step.rated(technique.base.plus(for_length + escape.cost())), escape.type_number());
        };
        self.exits.for_each_escape(self.position, &mut offer);
        if self.exits.0.len() == 2 && self.exits.digits().len() > 1 {
            self.for_each_hidden_escape(&mut offer);
        }
    }

    /// At most one exit cell holds a digit of the pair, so for a hidden subset with the pair they count as one place.
    fn for_each_hidden_escape(&self, visit: &mut impl FnMut(Escape, Eliminations)) {
        let position = self.position;
        let cells = self.exits.cells();
        for (house, exits) in position.geometry.shared_houses(&cells) {
            let of_pair = self.pair.iter().fold(0, |slots, digit| slots | position.places(house, digit));
            let mut try_subset = |others: u64, slots: u64| {
                let (slots, digits) = (slots & !exits, self.pair | Digits(others));
                let struck: Eliminations = position.among(house, slots, Digits(!digits.0)).collect();
                if !struck.is_empty() {
                    visit(Escape::Hidden { house, slots, digits }, struck);
                }
                Ok::<(), std::convert::Infallible>(())
            };
            if count(of_pair) == 3 && count(position.open(house)) > 4 {
                let Ok(()) = try_subset(0, of_pair);
            }
            for size in (3..=LARGEST_SUBSET).filter(|size| 2 * size < count(position.open(house))) {
                let digits = position.places_in(house).iter().enumerate();
                let others = digits.filter(|&(_, &places)| places != 0 && places & exits == 0);
                let with_pair = others.map(|(index, &places)| (index, places | of_pair));
                let Ok(()) = for_each_choice(with_pair, size - 2, size + 1, &mut try_subset);
            }
        }
    }
}

impl Evidence for DeadlyLoop {
    fn reason(&self, geometry: &Geometry) -> String {
        format!(
            "If {} held only {}, the two digits could be swapped, and the puzzle would have two solutions. {}",
            geometry.name_cells(self.cells.iter().copied()),
            geometry.name_digits(self.pair),
            self.escape.reason(&self.exits, geometry)
        )
    }

    fn highlight(&self, _: &Geometry) -> Highlight {
        Highlight::of(self.cells.iter().copied(), self.pair)
    }
}
