//! Subsets: within a house, n cells and n digits that are bound to each other.
//!
//! ```text
//! naked     27   27   1279  1479      Two cells hold only 2 and 7, so the others lose those digits.
//! hidden   1279  2478  149   189      Only two cells can take 2 and 7, so those lose their other digits.
//! ```
//!
//! A naked subset leaves the other open cells of its house as a hidden one, so only the smaller is looked for.

use crate::board::Digits;
use crate::logic::choices::for_each_choice;
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::{Candidate, Geometry, Slots};
use crate::logic::position::Position;
use crate::logic::step::{Eliminations, Evidence, Highlight, Step, Technique, each_of};
use crate::support::bits::count;

const NAKED: [Technique; 3] =
    [Technique::new("naked-pair", 30), Technique::new("naked-triple", 36), Technique::new("naked-quad", 50)];
const HIDDEN: [Technique; 3] =
    [Technique::new("hidden-pair", 34), Technique::new("hidden-triple", 40), Technique::new("hidden-quad", 54)];

pub(super) const NAKED_PAIRS: Finder = Finder::new(&[&NAKED[0]], find_naked::<2>);
pub(super) const NAKED_TRIPLES: Finder = Finder::new(&[&NAKED[1]], find_naked::<3>);
pub(super) const NAKED_QUADS: Finder = Finder::new(&[&NAKED[2]], find_naked::<4>);
pub(super) const HIDDEN_PAIRS: Finder = Finder::new(&[&HIDDEN[0]], find_hidden::<2>);
pub(super) const HIDDEN_TRIPLES: Finder = Finder::new(&[&HIDDEN[1]], find_hidden::<3>);
pub(super) const HIDDEN_QUADS: Finder = Finder::new(&[&HIDDEN[2]], find_hidden::<4>);

#[derive(Clone, Copy)]
pub(super) struct Subset {
    pub(super) house: usize,
    pub(super) slots: Slots,
    digits: Digits,
    is_naked: bool,
}

fn find_naked<const SIZE: usize>(position: &Position, collector: &mut StepCollector) -> Flow {
    for house in position.houses().filter(|&house| count(position.open(house)) >= 2 * SIZE) {
        for_each_choice(position.marks_in(house), SIZE, SIZE, |slots, digits| {
            let subset = Subset { house, slots, digits: Digits(digits), is_naked: true };
            let struck: Eliminations = position.among(house, position.open(house) & !slots, subset.digits).collect();
            if struck.is_empty() { Ok(()) } else { collector.add(Step::striking(&NAKED[SIZE - 2], struck, subset)) }
        })?;
    }
    Ok(())
}

fn find_hidden<const SIZE: usize>(position: &Position, collector: &mut StepCollector) -> Flow {
    for_each_hidden(position, SIZE, 2 * SIZE + 1, |subset| {
        let struck: Eliminations = position.among(subset.house, subset.slots, Digits(!subset.digits.0)).collect();
        if struck.is_empty() { Ok(()) } else { collector.add(Step::striking(&HIDDEN[SIZE - 2], struck, subset)) }
    })
}

/// Visits the hidden subsets of a size, in the houses that have at least `least_open` open cells.
pub(super) fn for_each_hidden(
    position: &Position,
    size: usize,
    least_open: usize,
    mut visit: impl FnMut(Subset) -> Flow,
) -> Flow {
    for house in position.houses().filter(|&house| count(position.open(house)) >= least_open) {
        for_each_choice(position.places_in(house).iter().copied().enumerate(), size, size, |digits, slots| {
            visit(Subset { house, slots, digits: Digits(digits), is_naked: false })
        })?;
    }
    Ok(())
}

impl Evidence for Subset {
    fn reason(&self, geometry: &Geometry) -> String {
        let house = geometry.name_house(self.house);
        let cells = geometry.name_slots(self.house, self.slots);
        let digits = geometry.name_digits(self.digits);
        if self.is_naked {
            format!("In {house}, {cells} can hold only {digits}, and so use up those digits.")
        } else {
            format!("In {house}, {digits} fit only in {cells}, and so use up those cells.")
        }
    }

    fn highlight(&self, geometry: &Geometry) -> Highlight {
        Highlight::of(geometry.cells(self.house, self.slots), self.digits)
    }

    fn premises(&self, geometry: &Geometry) -> Vec<Candidate> {
        if self.is_naked {
            each_of(geometry.cells(self.house, self.slots), Digits::up_to(geometry.size) - self.digits)
        } else {
            each_of(geometry.cells(self.house, geometry.all_but(self.slots)), self.digits)
        }
    }
}
