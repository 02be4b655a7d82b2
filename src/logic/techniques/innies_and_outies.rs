//! Innies and outies, or the rule of 45: a house has a known total, so its cages fix the sum of the cells that they
//! leave.
//!
//! ```text
//! +-6-----+-9---+-22------+---+
//! | . . . | . . | . . .   | * |      The row adds up to 45 and its cages to 37, so * is 8.
//! +-------+-----+---------+---+
//! ```
//!
//! The same holds for several houses together, and for the cells of a cage that stick out. The sums come ready-made,
//! as the board's implied sums. The rating is our own choice: just above locked candidates.

use crate::board::{Cell, Digits};
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::{Candidate, Geometry};
use crate::logic::position::Position;
use crate::logic::step::{Eliminations, Evidence, Highlight, Step, Technique, each_of};

const INNIES: Technique = Technique::new("innies-and-outies", 29);

pub(super) const SUMS: Finder = Finder::new(&[&INNIES], find);

/// People do not work with sums of more unknown cells than this.
const MOST_OPEN: usize = 5;

/// An index into the geometry's implied sums.
struct BySum(usize);

fn find(position: &Position, collector: &mut StepCollector) -> Flow {
    if position.geometry.implied_sums.is_empty() {
        return Ok(());
    }
    let possible = position.possible_digits();
    for (index, sum) in position.geometry.implied_sums.iter().enumerate() {
        if sum.cells().iter().filter(|&&cell| possible[cell].single().is_none()).count() <= MOST_OPEN {
            let unsupported = |(cell, kept): (Cell, Digits)| position.in_cell(cell, possible[cell] - kept);
            let struck: Eliminations = sum.supported(&possible).flat_map(unsupported).collect();
            if !struck.is_empty() {
                collector.add(Step::striking(&INNIES, struck, BySum(index)))?;
            }
        }
    }
    Ok(())
}

impl Evidence for BySum {
    fn reason(&self, geometry: &Geometry) -> String {
        format!(
            "Each house adds up to {}. Together with the given sums, that makes {}.",
            geometry.size * (geometry.size + 1) / 2,
            geometry.implied_sums[self.0].equation(geometry.rules.shape())
        )
    }

    fn highlight(&self, geometry: &Geometry) -> Highlight {
        Highlight::of(geometry.implied_sums[self.0].cells().iter().copied(), Digits::NONE)
    }

    fn premises(&self, geometry: &Geometry) -> Vec<Candidate> {
        each_of(geometry.implied_sums[self.0].cells().iter().copied(), Digits::up_to(geometry.size))
    }
}
