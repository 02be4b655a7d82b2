//! The constraint network: the primitives of a board's rules, indexed by cell. Boards with the same rules share it.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::implied_sums;
use super::{Cage, Cell, Digits, House, Lowering, ModelError, Relation};
use crate::support::bits::{bits, count};

/// The indexes of the groups that hold one cell. Few cells need an allocation for them.
type Indexes = SmallVec<[usize; 4]>;

#[derive(Debug)]
pub(crate) struct Network {
    /// The largest digit.
    pub(super) size: usize,
    pub(crate) houses: Vec<House>,
    pub(crate) pairs: Vec<(Cell, Cell)>,
    pub(crate) cages: Vec<Cage>,
    /// The digits that the rules allow in each cell by itself.
    pub(crate) domains: Vec<Digits>,
    pub(crate) relations: Vec<Relation>,
    pub(super) sources: Vec<Source>,
    /// The work that lowering took, which also measures the size of the relations.
    pub(super) work: usize,
    /// Why some relations are missing, if they are. No solver may then take the board.
    pub(crate) failure: Option<ModelError>,
    /// For each cell, the indexes of its houses.
    pub(crate) houses_of: Vec<Indexes>,
    /// For each cell, the indexes of its cages.
    pub(super) cages_of: Vec<Indexes>,
    /// For each cell, the indexes of its relations.
    pub(super) relations_of: Vec<Indexes>,
    peers: OnceLock<Vec<Vec<Cell>>>,
    overlaps: OnceLock<Vec<Overlap>>,
}

/// A clue, as far as a model needs to know it.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    /// What a sentence calls it, such as `the thermometer at r1c2`.
    pub(crate) title: String,
    pub(crate) cells: Vec<Cell>,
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

impl Network {
    /// The same network with some of its implied sums.
    pub(crate) fn with_implied(&self, most: usize) -> Self {
        let mut lowering = Lowering::new(self.size, None);
        lowering.houses = self.houses.clone();
        lowering.cages = self.cages.clone();
        lowering.domains = self.domains.clone();
        lowering.relations = self.relations.clone();
        lowering.sources = self.sources.clone();
        implied_sums::add_sums(self, self.size, most, &mut lowering);
        // The cells of an implied cage are peers already.
        let pairs = self.pairs.clone();
        let peers = self.peers.clone();
        Self { pairs, peers, work: self.work, failure: self.failure.clone(), ..Self::from(lowering) }
    }

    /// For each cell, the cells that must differ from it, in rising order.
    pub(crate) fn peers(&self) -> &[Vec<Cell>] {
        self.peers.get_or_init(|| {
            let cells = self.houses_of.len();
            // A row of bits for each cell.
            let words = cells.div_ceil(64);
            let mut rows = vec![0; cells * words];
            let pairs: Vec<[Cell; 2]> = self.pairs.iter().map(|&(a, b)| [a, b]).collect();
            let groups = self.houses.iter().map(House::cells).chain(self.cages.iter().map(Cage::cells));
            for group in groups.chain(pairs.iter().map(|pair| &pair[..])) {
                for (&cell, &other) in group.iter().flat_map(|cell| group.iter().map(move |other| (cell, other))) {
                    rows[cell * words + other / 64] |= u64::from(cell != other) << (other % 64);
                }
            }
            let listed = |row: &[u64]| {
                let mut peers = Vec::with_capacity(row.iter().copied().map(count).sum());
                for (index, &word) in row.iter().enumerate() {
                    peers.extend(bits(word).map(|bit| 64 * index + bit));
                }
                peers
            };
            rows.chunks(words).map(listed).collect()
        })
    }

    /// Every overlap, once in each order.
    pub(crate) fn overlaps(&self) -> &[Overlap] {
        self.overlaps.get_or_init(|| {
            let mut overlaps = Vec::new();
            for first in 0..self.houses.len() {
                let mut cells_in_common = vec![0; self.houses.len()];
                for &house in self.houses[first].cells().iter().flat_map(|&cell| &self.houses_of[cell]) {
                    cells_in_common[house] += 1;
                }
                for second in (0..self.houses.len()).filter(|&second| second != first && cells_in_common[second] > 1) {
                    let (shared, only_first) = self.split_house(first, second);
                    let (_, only_second) = self.split_house(second, first);
                    overlaps.push(Overlap { first, second, shared, only_first, only_second });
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

impl From<Lowering> for Network {
    fn from(lowering: Lowering) -> Self {
        let Lowering { size, houses, pairs, cages, domains, relations, sources, budget, failure, .. } = lowering;
        let houses_of = index_by_cell(houses.iter().map(House::cells), domains.len());
        let cages_of = index_by_cell(cages.iter().map(Cage::cells), domains.len());
        let relations_of = index_by_cell(relations.iter().map(Relation::cells), domains.len());
        let share_no_house = |&(a, b): &(Cell, Cell)| !houses_of[a].iter().any(|house| houses_of[b].contains(house));
        let pairs = pairs.into_iter().filter(share_no_house).collect();
        Self {
            size,
            houses,
            pairs,
            cages,
            domains,
            relations,
            sources,
            work: budget.spent(),
            failure,
            houses_of,
            cages_of,
            relations_of,
            peers: OnceLock::new(),
            overlaps: OnceLock::new(),
        }
    }
}

/// For each cell, the indexes of the groups that hold it.
fn index_by_cell<'a>(groups: impl Iterator<Item = &'a [Cell]>, cells: usize) -> Vec<Indexes> {
    let mut indexes = vec![Indexes::new(); cells];
    for (index, group) in groups.enumerate() {
        for &cell in group {
            if indexes[cell].last() != Some(&index) {
                indexes[cell].push(index);
            }
        }
    }
    indexes
}
