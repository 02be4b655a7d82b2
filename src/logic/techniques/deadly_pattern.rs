//! The eliminations that follow from a deadly pattern. Unique rectangles, unique loops and BUG all use them.
//!
//! A *deadly pattern* is a set of candidates that, if nothing else were left, could be swapped for a second solution.
//! A puzzle with one solution must escape it, so at least one of the pattern's extra candidates is true.
//! A cell that has such extra candidates is called an *exit* here.

use smallvec::SmallVec;

use crate::board::{Cell, Digits};
use crate::logic::choices::for_each_choice;
use crate::logic::geometry::{Geometry, Slots};
use crate::logic::position::Position;
use crate::logic::step::Eliminations;
use crate::support::bits::count;

/// The cells of a deadly pattern that have extra candidates, each with those candidates.
#[derive(Clone, Default)]
pub(super) struct Exits(pub(super) SmallVec<[(Cell, Digits); 4]>);

/// How the exits lead to eliminations. Players number these as types 1 to 4.
#[derive(Clone, Copy)]
pub(super) enum Escape {
    /// There is one exit cell, which must take an extra digit.
    OneCell,
    /// All exit cells have the same one extra digit, which is struck from every cell that sees them all.
    OneDigit,
    /// The exits act as one cell of a naked subset, with these other cells of a house.
    Naked { house: usize, slots: Slots, digits: Digits },
    /// The two exit cells act as one place of a hidden subset, with these other cells of a house.
    Hidden { house: usize, slots: Slots, digits: Digits },
    /// One of the two exit cells holds this digit of a house, so the other must take an extra digit.
    Locked { house: usize, digit: u8 },
}

impl Exits {
    pub(super) fn cells(&self) -> SmallVec<[Cell; 4]> {
        self.0.iter().map(|&(cell, _)| cell).collect()
    }

    pub(super) fn digits(&self) -> Digits {
        self.0.iter().fold(Digits::NONE, |all, &(_, digits)| all | digits)
    }

    /// Visits each escape that strikes something, except by a hidden subset, which only a loop has.
    pub(super) fn for_each_escape(&self, position: &Position, mut visit: impl FnMut(Escape, Eliminations)) {
        let mut visit = |escape, struck: Eliminations| {
            if !struck.is_empty() {
                visit(escape, struck);
            }
        };
        let cells = self.cells();
        let extras = self.digits();
        // The pattern's own digits in the exit cells, except the `spared` ones.
        let own = |spared: Digits| {
            self.0.iter().flat_map(move |&(cell, extra)| position.in_cell(cell, Digits(!(extra | spared).0)))
        };
        match (cells.len(), extras.single()) {
            (0, _) => return,
            (1, _) => return visit(Escape::OneCell, own(Digits::NONE).collect()),
            (_, Some(digit)) => visit(Escape::OneDigit, position.seeing_all(&cells, digit).collect()),
            _ => {}
        }
        for (house, exits) in position.geometry.shared_houses(&cells) {
            let is_locked = |&digit: &u8| cells.len() == 2 && position.places(house, digit) == exits;
            if let Some(digit) = (position.candidates(cells[0]) - extras).iter().find(is_locked) {
                visit(Escape::Locked { house, digit }, own(Digits::only(digit)).collect());
            }
            if extras.len() == 1 {
                continue;
            }
            let largest = count(position.open(house) & !exits).min(LARGEST_SUBSET);
            for size in extras.len()..largest + 1 {
                let others = position.marks_in(house).filter(|&(slot, _)| exits >> slot & 1 == 0);
                let with_extras = others.map(|(slot, digits)| (slot, digits | extras.0));
                let Ok(()) = for_each_choice(with_extras, size - 1, size, |slots, digits| {
                    let rest = position.open(house) & !exits & !slots;
                    let digits = Digits(digits);
                    visit(Escape::Naked { house, slots, digits }, position.among(house, rest, digits).collect());
                    Ok::<(), std::convert::Infallible>(())
                });
            }
        }
    }
}

/// The most digits in a subset that the exits complete.
pub(super) const LARGEST_SUBSET: usize = 6;

impl Escape {
    /// The tenths that it adds to the pattern's rating.
    pub(super) fn cost(self) -> usize {
        match self {
            Self::Naked { digits, .. } => digits.len() - 1,
            Self::Hidden { digits, .. } => digits.len() - 2,
            _ => 0,
        }
    }

    /// The number of its type.
    pub(super) fn type_number(self) -> usize {
        match self {
            Self::OneCell => 1,
            Self::OneDigit => 2,
            Self::Naked { .. } | Self::Hidden { .. } => 3,
            Self::Locked { .. } => 4,
        }
    }

    pub(super) fn reason(self, exits: &Exits, geometry: &Geometry) -> String {
        let exit = |&(cell, digits): &(Cell, Digits)| {
            format!("{} is {}", geometry.name_cell(cell), geometry.name_one_of_digits(digits))
        };
        let start = format!("To avoid that, {}.", exits.0.iter().map(exit).collect::<Vec<_>>().join(", or "));
        match self {
            Self::OneCell | Self::OneDigit => start,
            Self::Naked { house, slots, digits } => format!(
                "{start} Together with {}, that uses up {} in {}.",
                geometry.name_slots(house, slots),
                geometry.name_digits(digits),
                geometry.name_house(house)
            ),
            Self::Hidden { house, slots, digits } => format!(
                "{start} At most one of the two is then left for {} in {}, so these digits use up {}.",
                geometry.name_digits(digits),
                geometry.name_house(house),
                geometry.name_slots(house, slots)
            ),
            Self::Locked { house, digit } => {
                let digit = geometry.name_digit(digit);
                format!("{start} The other of the two must hold the {digit} of {}.", geometry.name_house(house))
            }
        }
    }
}
