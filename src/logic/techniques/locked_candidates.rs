//! Locked candidates: where two houses cross, a digit that one of them must put in the crossing is struck from the rest
//! of the other.
//!
//! ```text
//! 4 4 . | x x x | x x x      The box can hold its 4 only in row 1,
//! . . . |                    so no 4 stands in the rest of the row, at x.
//! . . . |
//! ```
//!
//! From a box to a line this is called pointing, and from a line to a box claiming.

use crate::board::{Digits, HouseKind};
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::{Candidate, Crossing, Geometry};
use crate::logic::position::Position;
use crate::logic::step::{Evidence, Highlight, Step, Technique, each_of};
use crate::support::bits::has_several;

const POINTING: Technique = Technique::new("pointing", 26);
const CLAIMING: Technique = Technique::new("claiming", 28);

pub(super) const LOCKED: Finder = Finder::new(&[&POINTING, &CLAIMING], find);

/// In `house`, the digit can lie only within the crossing.
#[derive(Clone, Copy)]
pub(super) struct Lock {
    pub(super) house: usize,
    pub(super) digit: u8,
    pub(super) crossing: Crossing,
}

/// Visits each lock on one of `digits` that strikes something, those of the boxes first.
pub(super) fn for_each_lock(position: &Position, digits: Digits, mut visit: impl FnMut(Lock) -> Flow) -> Flow {
    for house in position.houses() {
        let all = digits.iter().map(|digit| (digit, position.places(house, digit)));
        for (digit, places) in all.filter(|&(_, places)| has_several(places)) {
            for &crossing in &position.geometry.crossings[house] {
                if places & !crossing.here == 0 && position.places(crossing.other, digit) & !crossing.there != 0 {
                    visit(Lock { house, digit, crossing })?;
                }
            }
        }
    }
    Ok(())
}

fn find(position: &Position, collector: &mut StepCollector) -> Flow {
    for_each_lock(position, collector.changed_digits(position).collect(), |lock| {
        let Crossing { other, there, .. } = lock.crossing;
        let outside = position.places(other, lock.digit) & !there;
        let technique = if position.geometry.kind(lock.house) == HouseKind::Box { &POINTING } else { &CLAIMING };
        collector.add(Step::striking(
            technique,
            position.among(other, outside, Digits::only(lock.digit)).collect(),
            lock,
        ))
    })
}

impl Evidence for Lock {
    fn reason(&self, geometry: &Geometry) -> String {
        let (house, other) = (geometry.name_house(self.house), geometry.name_house(self.crossing.other));
        let digit = geometry.name_digit(self.digit);
        format!("The {digit} of {house} must lie in {other}, which then has no {digit} elsewhere.")
    }

    fn highlight(&self, geometry: &Geometry) -> Highlight {
        Highlight::of(geometry.cells(self.house, self.crossing.here), Digits::only(self.digit))
    }

    fn premises(&self, geometry: &Geometry) -> Vec<Candidate> {
        each_of(geometry.cells(self.house, geometry.all_but(self.crossing.here)), Digits::only(self.digit))
    }
}
