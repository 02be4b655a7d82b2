//! The WXYZ-wing and the VWXYZ-wing: a cell with two candidates, beside an almost locked set.
//!
//! An almost locked set is n cells of one house with n + 1 digits between them. If it loses a digit, it needs all the
//! rest.
//!
//! ```text
//! wxy *  . | wyz . yz      The three cells of the row share w, x, y and z. If the cell xz is x, they lose x
//! .   .  . |               and one of them is z. Otherwise it is z itself. So * is not z, as it sees every z.
//! xz  .  . |
//! ```
//!
//! If the cell also sees every z of the set, then the set loses one digit either way and needs all its others, which
//! strikes more.

use crate::board::{Cell, Digits};
use crate::logic::choices::for_each_choice;
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::{Candidate, Geometry, Slots};
use crate::logic::position::Position;
use crate::logic::step::{Eliminations, Evidence, Highlight, Step, Technique};
use crate::support::bits::{count, has_two};

const WINGS: [Technique; 2] = [Technique::new("wxyz-wing", 55), Technique::new("vwxyz-wing", 62)];

pub(super) const FOUR_CELLS: Finder = Finder::new(&[&WINGS[0]], find::<4>);
pub(super) const FIVE_CELLS: Finder = Finder::new(&[&WINGS[1]], find::<5>);

#[derive(Clone, Copy)]
struct AlmostLockedSet {
    house: usize,
    slots: Slots,
    digits: Digits,
}

struct LargeWing {
    set: AlmostLockedSet,
    cell: Cell,
    x: u8,
    z: u8,
    /// Whether the cell sees every z of the set, as well as every x.
    is_doubly_linked: bool,
}

fn find<const CELLS: usize>(position: &Position, collector: &mut StepCollector) -> Flow {
    let geometry = position.geometry;
    let pairs: Vec<(Cell, Digits)> = position.cells().filter(|(_, digits)| has_two(digits.0)).collect();
    let mut outside = Vec::new();
    for house in position.houses().filter(|&house| count(position.open(house)) >= CELLS) {
        collector.check_time()?;
        // A cell inside the house would only make a naked subset with the set.
        outside.clear();
        outside.extend(pairs.iter().filter(|&&(cell, digits)| {
            let seen = geometry.seen(cell, house);
            digits.iter().all(|digit| position.places(house, digit) != 0)
                && digits.iter().any(|digit| position.places(house, digit) & seen != 0)
                && geometry.slot(cell, house) == 0
        }));
        if outside.is_empty() {
            continue;
        }
        for_each_choice(position.marks_in(house), CELLS - 1, CELLS, |slots, digits| {
            let set = AlmostLockedSet { house, slots, digits: Digits(digits) };
            for &(cell, pair) in outside.iter().filter(|&&(_, pair): &&(Cell, Digits)| (pair - set.digits).is_empty()) {
                if let Some(step) = LargeWing::new(position, set, cell, pair).and_then(|wing| wing.step(position)) {
                    collector.offer_by_effect(step);
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

impl AlmostLockedSet {
    /// Whether `cell` sees every place for `digit` in the set.
    fn is_seen(&self, position: &Position, (cell, digit): Candidate) -> bool {
        position.places(self.house, digit) & self.slots & !position.geometry.seen(cell, self.house) == 0
    }
}

impl LargeWing {
    fn new(position: &Position, set: AlmostLockedSet, cell: Cell, pair: Digits) -> Option<Self> {
        let x = pair.iter().find(|&digit| set.is_seen(position, (cell, digit)))?;
        let z = (pair - Digits::only(x)).single()?;
        Some(Self { set, cell, x, z, is_doubly_linked: set.is_seen(position, (cell, z)) })
    }

    fn step(self, position: &Position) -> Option<Step> {
        let geometry = position.geometry;
        let set = self.set;
        let mut struck = Eliminations::new();
        let targets = if self.is_doubly_linked { set.digits } else { Digits::only(self.z) };
        for digit in targets.iter() {
            let holder = if position.has((self.cell, digit)) {
                self.cell
            } else {
                geometry.cell(set.house, position.places(set.house, digit) & set.slots)
            };
            let peers = geometry.peers[holder].iter().map(|&peer| (peer, digit));
            struck.extend(peers.filter(|&peer| position.has(peer) && set.is_seen(position, peer)));
        }
        if struck.is_empty() {
            return None;
        }
        // The scale rates a wing highest when its fullest cell has three candidates.
        let fullest = geometry.cells(set.house, set.slots).map(|cell| position.candidates(cell).len()).max()?;
        let cells = set.digits.len();
        let extra = cells - 3 - fullest.abs_diff(3);
        let technique = &WINGS[cells - 4];
        Some(Step::striking(technique, struck, self).rated(technique.base.plus(extra)))
    }
}

impl Evidence for LargeWing {
    fn reason(&self, geometry: &Geometry) -> String {
        let set = self.set;
        let [x, z] = [self.x, self.z].map(|digit| geometry.name_digit(digit));
        let cell = geometry.name_cell(self.cell);
        let cells = geometry.name_slots(set.house, set.slots);
        let start =
            format!("The cells {cells} share {}, and can spare only one of these.", geometry.name_digits(set.digits));
        if self.is_doubly_linked {
            format!(
                "{start} Whether {cell} is {x} or {z}, it takes that digit from them. With {cell} they then hold each \
                 of the digits, and a cell that sees all their places for a digit cannot take it."
            )
        } else {
            format!(
                "{start} If {cell} is {x}, they lose {x}, and one of them is {z}. Otherwise {cell} is {z}. A cell that \
                 sees all these places for {z} cannot be {z}."
            )
        }
    }

    fn highlight(&self, geometry: &Geometry) -> Highlight {
        Highlight::of(geometry.cells(self.set.house, self.set.slots).chain([self.cell]), self.set.digits)
    }
}
