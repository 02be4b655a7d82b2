//! Direct techniques: locked candidates or a hidden subset that at once leaves a hidden single.
//!
//! ```text
//! 4 4 . | x . . |      The 4 of the first box lies in row 1. Of the two places
//! . . . | . . . |      for 4 in the second box, that rules out x and leaves *.
//! . . . | . * . |
//! ```
//!
//! They are rated below their plain forms because they need no pencil marks. For the same reason they strike nothing.

use super::locked_candidates::for_each_lock;
use super::subsets::for_each_hidden;
use crate::board::HouseKind;
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::Geometry;
use crate::logic::position::Position;
use crate::logic::step::{Evidence, Highlight, Step, Technique};
use crate::support::bits::{has_one, has_several};

const POINTING: Technique = Technique::new("direct-pointing", 17);
const CLAIMING: Technique = Technique::new("direct-claiming", 19);
const HIDDEN_PAIR: Technique = Technique::new("direct-hidden-pair", 20);
const HIDDEN_TRIPLE: Technique = Technique::new("direct-hidden-triple", 25);

pub(super) const LOCKED: Finder = Finder::new(&[&POINTING, &CLAIMING], find_locked);
pub(super) const HIDDEN_PAIRS: Finder =
    Finder::new(&[&HIDDEN_PAIR], |position, collector| find_hidden(position, collector, &HIDDEN_PAIR, 2));
pub(super) const HIDDEN_TRIPLES: Finder =
    Finder::new(&[&HIDDEN_TRIPLE], |position, collector| find_hidden(position, collector, &HIDDEN_TRIPLE, 3));

/// A pattern, and the house in which it leaves one place for a digit.
struct Direct<E> {
    pattern: E,
    house: usize,
    digit: u8,
}

fn find_locked(position: &Position, collector: &mut StepCollector) -> Flow {
    let geometry = position.geometry;
    for_each_lock(position, collector.changed_digits(position).collect(), |lock| {
        let kind = geometry.kind(lock.house);
        let digit = lock.digit;
        for crossing in &geometry.crossings[lock.crossing.other] {
            let house = crossing.other;
            // The lock strikes the digit from the whole crossing only if that lies outside the lock's own house.
            let is_apart = geometry.kind(house) == kind && crossing.here & lock.crossing.there == 0;
            let left = position.places(house, digit) & !crossing.there;
            if is_apart && has_several(position.places(house, digit)) && has_one(left) {
                let technique = if kind == HouseKind::Box { &POINTING } else { &CLAIMING };
                let evidence = Direct { pattern: lock, house, digit };
                collector.add(Step::placing(technique, (geometry.cell(house, left), digit), evidence))?;
            }
        }
        Ok(())
    })
}

fn find_hidden(position: &Position, collector: &mut StepCollector, technique: &'static Technique, size: usize) -> Flow {
    for_each_hidden(position, size, size + 1, |subset| {
        let house = subset.house;
        for (digit, &places) in (1..).zip(position.places_in(house)) {
            let left = places & !subset.slots;
            if has_several(places) && has_one(left) {
                let evidence = Direct { pattern: subset, house, digit };
                collector.add(Step::placing(technique, (position.geometry.cell(house, left), digit), evidence))?;
            }
        }
        Ok(())
    })
}

impl<E: Evidence> Evidence for Direct<E> {
    fn reason(&self, geometry: &Geometry) -> String {
        let house = geometry.name_house(self.house);
        let digit = geometry.name_digit(self.digit);
        format!("{} That leaves one place for {digit} in {house}.", self.pattern.reason(geometry))
    }

    fn highlight(&self, geometry: &Geometry) -> Highlight {
        self.pattern.highlight(geometry)
    }
}
