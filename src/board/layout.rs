//! A board's layout: its primitive constraints, indexed by cell for the solvers. It is worked out once from the rules.

use std::sync::OnceLock;

use super::implied_sums::{self, SumSelection};
use super::primitives::{Cage, House, HouseKind, Lowering, Relation};
use super::{Cell, Clue, Digits, Setting, Shape};

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) houses: Vec<House>,
    pub(crate) pairs: Vec<(Cell, Cell)>,
    pub(crate) cages: Vec<Cage>,
    /// The digits that the rules allow in each cell by itself.
    pub(crate) domains: Vec<Digits>,
    pub(crate) relations: Vec<Relation>,
    /// Whether the relations outgrew their limit. Some are then missing, and no solver may take the board.
    pub(crate) is_oversized: bool,
    /// For each cell, the indexes of its houses.
    pub(crate) houses_of: Vec<Vec<usize>>,
    /// For each cell, the indexes of its cages.
    pub(crate) cages_of: Vec<Vec<usize>>,
    /// For each cell, the indexes of its relations.
    pub(crate) relations_of: Vec<Vec<usize>>,
    peers: OnceLock<Vec<Vec<Cell>>>,
    overlaps: OnceLock<Vec<Overlap>>,
}

/// Two houses that share more than one cell, such as a row and a box.
#[derive(Debug)]
pub(crate) struct Overlap {
    pub(crate) first: usize,
    pub(crate) second: usize,
    pub(crate) shared: Vec<Cell>,
    pub(crate) only_first: Vec<Cell>,
    pub(crate) only_second: Vec<Cell>,
}

impl Layout {
    pub(super) fn new(setting: &Setting, clues: &[Clue]) -> Self {
        let size = setting.size();
        let mut lowering = Lowering::new(setting.shape);
        lowering.partition(HouseKind::Row, "row", |cell| cell / size);
        lowering.partition(HouseKind::Column, "column", |cell| cell % size);
        let box_name = if setting.regions.is_some() { "region" } else { "box" };
        lowering.partition(HouseKind::Box, box_name, |cell| setting.region_of(cell));
        for (index, clue) in clues.iter().enumerate() {
            lowering.rule = index;
            (clue.definition.lower)(clue, setting, &mut lowering);
        }
        Self::from(lowering)
    }

    /// The same layout with some of its implied sums. They get the index `rule_count`, which no rule of the board has.
    pub(super) fn with_implied(&self, shape: Shape, rule_count: usize, wanted: SumSelection) -> Self {
        let mut lowering = Lowering::new(shape);
        lowering.rule = rule_count;
        lowering.houses = self.houses.clone();
        lowering.cages = self.cages.clone();
        lowering.domains = self.domains.clone();
        lowering.relations = self.relations.clone();
        implied_sums::add_sums(self, shape.size(), wanted, &mut lowering);
        // The cells of an implied cage are peers already.
        let pairs = self.pairs.clone();
        let peers = self.peers.clone();
        Self { pairs, peers, is_oversized: self.is_oversized, ..Self::from(lowering) }
    }

    /// For each cell, the cells that must differ from it, in rising order.
    pub(crate) fn peers(&self) -> &[Vec<Cell>] {
        self.peers.get_or_init(|| {
            let cells = self.houses_of.len();
            let mut peers = vec![Vec::new(); cells];
            let sort_and_dedup = |list: &mut Vec<Cell>| {
                list.sort_unstable();
                list.dedup();
            };
            let pairs: Vec<[Cell; 2]> = self.pairs.iter().map(|&(a, b)| [a, b]).collect();
            let groups = self.houses.iter().map(House::cells).chain(self.cages.iter().map(Cage::cells));
            for group in groups.chain(pairs.iter().map(|pair| &pair[..])) {
                for &cell in group {
                    peers[cell].extend(group.iter().filter(|&&other| other != cell));
                    // Thousands of overlapping cages would otherwise name the same peers again and again.
                    if peers[cell].len() > 2 * cells {
                        sort_and_dedup(&mut peers[cell]);
                    }
                }
            }
            peers.iter_mut().for_each(sort_and_dedup);
            peers
        })
    }

    /// Every overlap, once in each order.
    pub(crate) fn overlaps(&self) -> &[Overlap] {
        self.overlaps.get_or_init(|| {
            let mut overlaps = Vec::new();
            for first in 0..self.houses.len() {
                for second in (0..self.houses.len()).filter(|&second| second != first) {
                    let (shared, only_first) = self.split_house(first, second);
                    if shared.len() > 1 {
                        let (_, only_second) = self.split_house(second, first);
                        overlaps.push(Overlap { first, second, shared, only_first, only_second });
                    }
                }
            }
            overlaps
        })
    }

    /// The cells of `house` that are also in `other`, and those that are not.
    fn split_house(&self, house: usize, other: usize) -> (Vec<Cell>, Vec<Cell>) {
        self.houses[house].cells().iter().partition(|&&cell| self.houses_of[cell].contains(&other))
    }
}

impl From<Lowering> for Layout {
    fn from(lowering: Lowering) -> Self {
        let is_oversized = lowering.is_oversized();
        let Lowering { houses, pairs, cages, domains, relations, .. } = lowering;
        let houses_of = index_by_cell(houses.iter().map(House::cells), domains.len());
        let cages_of = index_by_cell(cages.iter().map(Cage::cells), domains.len());
        let relations_of = index_by_cell(relations.iter().map(Relation::cells), domains.len());
        let share_no_house = |&(a, b): &(Cell, Cell)| !houses_of[a].iter().any(|house| houses_of[b].contains(house));
        let pairs = pairs.into_iter().filter(share_no_house).collect();
        Self {
            houses,
            pairs,
            cages,
            domains,
            relations,
            is_oversized,
            houses_of,
            cages_of,
            relations_of,
            peers: OnceLock::new(),
            overlaps: OnceLock::new(),
        }
    }
}

/// For each cell, the indexes of the groups that hold it.
fn index_by_cell<'a>(groups: impl Iterator<Item = &'a [Cell]>, cells: usize) -> Vec<Vec<usize>> {
    let mut indexes = vec![Vec::new(); cells];
    for (index, group) in groups.enumerate() {
        for &cell in group {
            if indexes[cell].last() != Some(&index) {
                indexes[cell].push(index);
            }
        }
    }
    indexes
}
