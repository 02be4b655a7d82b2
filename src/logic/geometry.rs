//! Tables of a board's geometry for the techniques: which houses cross, and which cells see each other.
//!
//! A *slot* is a cell's position within one house. A set of slots is a bit mask, so it fits in a word on any board.

use std::borrow::Cow;
use std::sync::LazyLock;

use smallvec::SmallVec;

use super::variant_constraint::VariantConstraint;
use crate::board::{Alphabet, Cell, Digits, House, HouseKind, Rules, Shape};
use crate::support::bits::bits;

/// A set of slots of one house.
pub(super) type Slots = u64;

/// A digit in a cell.
pub(super) type Candidate = (Cell, u8);

/// Another house with which a house shares more than one cell.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) other: usize,
    /// The shared cells, as slots of this house.
    pub(super) here: Slots,
    /// The shared cells, as slots of the other house.
    pub(super) there: Slots,
}

#[derive(Clone)]
pub(super) struct Geometry {
    pub(super) rules: Rules,
    pub(super) size: usize,
    /// The boxes, where people look first, then the rows, the columns and the rest.
    pub(super) houses: Vec<House>,
    /// The indexes in `houses` of the first row and of the first column. The others follow each in order.
    pub(super) first_row: usize,
    pub(super) first_column: usize,
    /// For each house, those that cross it.
    pub(super) crossings: Vec<Vec<Crossing>>,
    /// For each cell, its houses and its slot in each.
    pub(super) houses_of: Vec<SmallVec<[(usize, Slots); 3]>>,
    pub(super) peers: Vec<Vec<Cell>>,
    pub(super) constraints: Vec<VariantConstraint>,
    pub(super) implied_sums: Vec<VariantConstraint>,
    /// How sentences write each digit, from 1.
    pub(super) symbols: Vec<String>,
    /// For each cell and house, the slots that hold peers of the cell.
    seen: Vec<Slots>,
}

impl Geometry {
    pub(super) fn of(rules: &Rules) -> Cow<'static, Self> {
        static CLASSIC: LazyLock<Geometry> = LazyLock::new(|| Geometry::new(&Rules::classic(Shape::CLASSIC)));
        if *rules == CLASSIC.rules { Cow::Borrowed(&CLASSIC) } else { Cow::Owned(Self::new(rules)) }
    }

    /// The same, for sentences that write each digit as `spell` does.
    pub(super) fn spelling_digits(rules: &Rules, spell: impl Fn(u8) -> String) -> Cow<'static, Self> {
        let mut geometry = Self::of(rules);
        let symbols: Vec<String> = geometry.digits().map(spell).collect();
        if symbols != geometry.symbols {
            geometry.to_mut().symbols = symbols;
        }
        geometry
    }

    fn new(rules: &Rules) -> Self {
        let cells = rules.shape().cells();
        let mut houses = rules.houses().to_vec();
        houses.sort_by_key(|house| house.kind() != HouseKind::Box);
        let first_of = |kind| houses.iter().position(|house| house.kind() == kind).expect("every board has lines");
        let (first_row, first_column) = (first_of(HouseKind::Row), first_of(HouseKind::Column));
        let mut houses_of = vec![SmallVec::new(); cells];
        for (index, house) in houses.iter().enumerate() {
            for (slot, &cell) in house.cells().iter().enumerate() {
                houses_of[cell].push((index, 1 << slot));
            }
        }
        let peers: Vec<Vec<Cell>> = (0..cells).map(|cell| rules.peers(cell).to_vec()).collect();
        let mut seen = vec![0; cells * houses.len()];
        for (row, peers) in seen.chunks_mut(houses.len()).zip(&peers) {
            for &(house, slot) in peers.iter().flat_map(|&peer| &houses_of[peer]) {
                row[house] |= slot;
            }
        }
        let crossings = (0..houses.len()).map(|house| crossings(house, &houses, &houses_of)).collect();
        let size = rules.shape().size();
        let constraints = VariantConstraint::all_of(rules);
        let implied_sums = if constraints.is_empty() { Vec::new() } else { VariantConstraint::implied_by(rules) };
        Self {
            rules: rules.clone(),
            size,
            houses,
            first_row,
            first_column,
            crossings,
            houses_of,
            peers,
            constraints,
            implied_sums,
            symbols: Digits::up_to(size).iter().map(|digit| Alphabet::usual(size).spell(digit)).collect(),
            seen,
        }
    }

    pub(super) fn digits(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        Digits::up_to(self.size).iter()
    }

    pub(super) fn kind(&self, house: usize) -> HouseKind {
        self.houses[house].kind()
    }

    /// The indexes of the boxes or jigsaw regions, which come first in `houses`.
    pub(super) fn boxes(&self) -> std::ops::Range<usize> {
        0..self.size
    }

    /// The cells in some slots of a house.
    pub(super) fn cells(&self, house: usize, slots: Slots) -> impl Iterator<Item = Cell> + Clone {
        let cells = self.houses[house].cells();
        bits(slots).map(|slot| cells[slot])
    }

    /// The cell in the lowest of `slots`.
    pub(super) fn cell(&self, house: usize, slots: Slots) -> Cell {
        self.houses[house].cells()[slots.trailing_zeros() as usize]
    }

    /// Every slot of a house but these.
    pub(super) fn all_but(&self, slots: Slots) -> Slots {
        Digits::up_to(self.size).0 & !slots
    }

    /// The slot of `cell` in `house`, or no slot if it lies outside.
    pub(super) fn slot(&self, cell: Cell, house: usize) -> Slots {
        self.houses_of[cell].iter().find(|&&(own, _)| own == house).map_or(0, |&(_, slot)| slot)
    }

    /// The slots of `house` that hold peers of `cell`.
    pub(super) fn seen(&self, cell: Cell, house: usize) -> Slots {
        self.seen[cell * self.houses.len() + house]
    }

    pub(super) fn sees(&self, cell: Cell, other: Cell) -> bool {
        let (house, slot) = self.houses_of[other][0];
        self.seen(cell, house) & slot != 0
    }

    /// The houses that hold all of `cells`, each with the slots that they take.
    pub(super) fn shared_houses(&self, cells: &[Cell]) -> impl Iterator<Item = (usize, Slots)> {
        self.houses_of[cells[0]].iter().filter_map(move |&(house, _)| {
            let mut slots = 0;
            for &cell in cells {
                match self.slot(cell, house) {
                    0 => return None,
                    slot => slots |= slot,
                }
            }
            Some((house, slots))
        })
    }

    /// Whether the houses are the only rules that tie one cell to another.
    pub(super) fn has_only_houses(&self) -> bool {
        self.rules.pairs().is_empty() && self.rules.cages().is_empty() && self.rules.relations().is_empty()
    }
}

fn crossings(house: usize, houses: &[House], houses_of: &[SmallVec<[(usize, Slots); 3]>]) -> Vec<Crossing> {
    let mut all: Vec<Crossing> = (0..houses.len()).map(|other| Crossing { other, here: 0, there: 0 }).collect();
    for (slot, &cell) in houses[house].cells().iter().enumerate() {
        for &(other, there) in &houses_of[cell] {
            all[other].here |= 1 << slot;
            all[other].there |= there;
        }
    }
    all.retain(|crossing| crossing.other != house && crossing.here.count_ones() > 1);
    all
}
