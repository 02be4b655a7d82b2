//! A needed digit, for variants: a cage or a line must hold some digit, so no cell that sees all its places can.
//!
//! ```text
//! +-8-------------+
//! | 125  125  134 |  x      Three different digits that add up to 8 always have a 1, so x is not 1.
//! +---------------+
//! ```
//!
//! It is pointing, with a clue in the place of the box. The rating is our own, and lies beside that of pointing.

use crate::board::{Cell, Digits};
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::{Candidate, Geometry};
use crate::logic::position::Position;
use crate::logic::step::{Eliminations, Evidence, Highlight, Step, Technique, each_of};

const NEEDED_DIGIT: Technique = Technique::new("needed-digit", 28);

pub(super) const NEEDED: Finder = Finder::new(&[&NEEDED_DIGIT], find);

struct NeededDigit {
    /// An index into the geometry's constraints.
    constraint: usize,
    digit: u8,
}

fn find(position: &Position, collector: &mut StepCollector) -> Flow {
    if position.geometry.constraints.is_empty() {
        return Ok(());
    }
    let possible = position.possible_digits();
    for (index, constraint) in position.geometry.constraints.iter().enumerate() {
        let settled = constraint.cells().iter().filter_map(|&cell| possible[cell].single()).collect();
        for digit in (constraint.needed(&possible) - settled).iter() {
            let places: Vec<Cell> =
                constraint.cells().iter().copied().filter(|&cell| position.has((cell, digit))).collect();
            let struck: Eliminations = position.seeing_all(&places, digit).collect();
            if !struck.is_empty() {
                collector.add(Step::striking(&NEEDED_DIGIT, struck, NeededDigit { constraint: index, digit }))?;
            }
        }
    }
    Ok(())
}

impl Evidence for NeededDigit {
    fn reason(&self, geometry: &Geometry) -> String {
        let title = geometry.constraints[self.constraint].title(&geometry.rules);
        let digit = geometry.name_digit(self.digit);
        format!(
            "Every way to satisfy {title} uses the digit {digit}, so no cell that sees all its places there can hold it."
        )
    }

    fn highlight(&self, geometry: &Geometry) -> Highlight {
        Highlight::of(geometry.constraints[self.constraint].cells().iter().copied(), Digits::only(self.digit))
    }

    fn premises(&self, geometry: &Geometry) -> Vec<Candidate> {
        each_of(geometry.constraints[self.constraint].cells().iter().copied(), Digits::up_to(geometry.size))
    }
}
