//! Singles: a digit with one place left in a house, or a cell with one digit left.
//!
//! ```text
//! 5 . . | . . . | . . .      The 5s of rows 1 and 2 and of columns 7 and 8
//! . . . | . 5 . | . . .      leave the box one place for its own 5, at *.
//! . . . | . . . | . . *
//!                 5 5        (further down)
//! ```
//!
//! People see the first kind, a hidden single, by scanning, and most easily in a box. A naked single is rated higher,
//! because it takes a look at twenty cells.

use crate::board::{Cell, Digits, HouseKind};
use crate::logic::difficulty_scale::Difficulty;
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::Geometry;
use crate::logic::position::Position;
use crate::logic::step::{Evidence, Highlight, Step, Technique};
use crate::support::bits::has_one;

const FULL_HOUSE: Technique = Technique::new("full-house", 10);
const HIDDEN_SINGLE: Technique = Technique::new("hidden-single", 12);
pub(super) const HIDDEN_IN_A_LINE: Difficulty = Difficulty(15);
const NAKED_SINGLE: Technique = Technique::new("naked-single", 23);

pub(super) const FULL_HOUSES: Finder = Finder::new(&[&FULL_HOUSE], find_full_houses);
pub(super) const HIDDEN_SINGLES: Finder = Finder::new(&[&HIDDEN_SINGLE], find_hidden);
pub(super) const NAKED_SINGLES: Finder = Finder::new(&[&NAKED_SINGLE], find_naked);

enum Single {
    FullHouse { house: usize, digit: u8 },
    Hidden { house: usize, digit: u8 },
    Naked { cell: Cell, digit: u8 },
}

fn find_full_houses(position: &Position, collector: &mut StepCollector) -> Flow {
    for house in position.houses().filter(|&house| has_one(position.open(house))) {
        let cell = position.geometry.cell(house, position.open(house));
        if let Some(digit) = position.candidates(cell).single() {
            collector.add(Step::placing(&FULL_HOUSE, (cell, digit), Single::FullHouse { house, digit }))?;
        }
    }
    Ok(())
}

fn find_hidden(position: &Position, collector: &mut StepCollector) -> Flow {
    let geometry = position.geometry;
    for house in position.houses() {
        if let Some(index) = position.places_in(house).iter().position(|&places| has_one(places)) {
            let digit = index as u8 + 1;
            let cell = geometry.cell(house, position.places(house, digit));
            let step = Step::placing(&HIDDEN_SINGLE, (cell, digit), Single::Hidden { house, digit });
            collector.add(if geometry.kind(house) == HouseKind::Box { step } else { step.rated(HIDDEN_IN_A_LINE) })?;
        }
    }
    Ok(())
}

fn find_naked(position: &Position, collector: &mut StepCollector) -> Flow {
    for (cell, digits) in position.cells() {
        if let Some(digit) = digits.single() {
            collector.add(Step::placing(&NAKED_SINGLE, (cell, digit), Single::Naked { cell, digit }))?;
        }
    }
    Ok(())
}

impl Evidence for Single {
    fn reason(&self, geometry: &Geometry) -> String {
        match *self {
            Self::FullHouse { house, digit } => {
                let digit = geometry.name_digit(digit);
                format!("One cell of {} is empty, and only {digit} is missing.", geometry.name_house(house))
            }
            Self::Hidden { house, digit } => {
                let digit = geometry.name_digit(digit);
                format!("In {}, only one cell can take {digit}.", geometry.name_house(house))
            }
            Self::Naked { cell, digit } => {
                let digit = geometry.name_digit(digit);
                format!("Every digit but {digit} is ruled out in {}.", geometry.name_cell(cell))
            }
        }
    }

    fn highlight(&self, geometry: &Geometry) -> Highlight {
        match *self {
            Self::FullHouse { house, digit } | Self::Hidden { house, digit } => {
                Highlight::of(geometry.houses[house].cells().iter().copied(), Digits::only(digit))
            }
            Self::Naked { cell, digit } => Highlight::of([cell], Digits::only(digit)),
        }
    }
}
