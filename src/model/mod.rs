//! The constraint model: cells, their domains, and the few kinds of constraint that every rule comes down to.
//!
//! A [`Board`](crate::Board) lowers to a [`Model`], and the general strategies and the encodings read nothing else. They
//! know these *primitives*, and neither a rule nor where a cell lies:
//!
//! | Primitive | Says |
//! |---|---|
//! | domain | which digits a cell allows |
//! | [`House`], pair, [`Cage`] | that digits differ; a house holds every digit, and a cage may add a sum |
//! | [`Table`] | which pairs of digits two cells may hold |
//! | [`Equation`] | that a weighted sum has a total; digits may repeat |
//! | [`Regular`] | that the digits along a line spell a path through a graph |
//!
//! The last three are the [`Relation`]s. `lowering` is how a rule states its primitives, `network` holds them indexed by
//! cell, and `constraint` lists them as plain data for solvers outside this crate.

mod budget;
mod cage;
mod cage_sum;
mod constraint;
mod diagram;
mod digits;
mod equation;
mod house;
mod implied_sums;
mod interchangeable;
mod lowering;
mod matching;
mod network;
mod regular;
mod relation;
mod shortened_equations;
mod table;

pub(crate) use budget::Budget;
pub use budget::ModelError;
pub use cage::Cage;
pub(crate) use cage_sum::CageSum;
pub use constraint::Constraint;
pub(crate) use diagram::{Diagram, DiagramBuilder};
pub use digits::Digits;
pub(crate) use equation::{Equation, written_equation};
pub use house::House;
pub(crate) use house::HouseKind;
pub(crate) use lowering::Lowering;
pub(crate) use matching::Matching;
pub(crate) use network::{Network, Overlap, Source};
pub(crate) use regular::{Edge, Regular};
pub(crate) use relation::{Primitive, Relation, Supported};
pub(crate) use table::Table;

/// A cell's number: `row * size + column`, all from 0.
pub type Cell = usize;

/// A cell as people write it, such as `r4c7`, where the digits go up to `size`.
pub(crate) fn cell_name(cell: Cell, size: usize) -> String {
    format!("r{}c{}", cell / size + 1, cell % size + 1)
}

/// A puzzle as a constraint problem: a variable for each cell, a domain for each, and a list of [`Constraint`]s.
///
/// A grid solves the board exactly when each digit is in its cell's domain and every constraint holds. So a solver that
/// reads the model takes every rule without knowing any. A model is borrowed from its board, and is cheap to copy.
///
/// ```
/// use sudoku_arena::{Board, Constraint};
///
/// let json = r#"{"board_version": 1, "givens": "2...............", "rules": [{"thermometer": ["r1c1", "r1c2"]}]}"#;
/// let board: Board = json.parse()?;
/// let model = board.model()?;
/// assert_eq!((model.cells(), model.domain(0).single()), (16, Some(2)));
/// let Some(Constraint::Table { cells, allowed }) = model.constraints().last() else { panic!() };
/// assert_eq!((cells, allowed.len()), (vec![0, 1], 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Model<'a> {
    network: &'a Network,
    givens: &'a [u8],
    marks: Option<&'a [Digits]>,
}

impl<'a> Model<'a> {
    pub(crate) fn new(network: &'a Network, givens: &'a [u8], marks: Option<&'a [Digits]>) -> Self {
        Self { network, givens, marks }
    }

    /// The number of cells, which are numbered from 0.
    pub fn cells(self) -> usize {
        self.givens.len()
    }

    /// The largest digit. The smallest is 1.
    pub fn size(self) -> usize {
        self.network.size
    }

    /// Every digit.
    pub fn digits(self) -> Digits {
        Digits::up_to(self.size())
    }

    /// The digits that a cell's own given, marks and clues leave it, before any look at other cells.
    pub fn domain(self, cell: Cell) -> Digits {
        let domain = self.domain_if_blank(cell);
        if self.givens[cell] == 0 { domain } else { domain & Digits::only(self.givens[cell]) }
    }

    /// The domain of each cell.
    pub fn domains(self) -> Vec<Digits> {
        (0..self.cells()).map(|cell| self.domain(cell)).collect()
    }

    /// The digits that a cell's marks, and clues such as "odd", leave it.
    pub(crate) fn domain_if_blank(self, cell: Cell) -> Digits {
        let by_rules = self.network.domains[cell];
        self.marks.map_or(by_rules, |marks| by_rules & marks[cell])
    }

    /// The digit of each given, and 0 for a blank.
    pub(crate) fn givens(self) -> &'a [u8] {
        self.givens
    }

    /// For each cell, the digits of its domain that no peer is given.
    pub(crate) fn candidates(self) -> Vec<Digits> {
        let mut candidates = self.domains();
        for (peers, &given) in self.peers().iter().zip(self.givens).filter(|&(_, &given)| given != 0) {
            for &peer in peers {
                candidates[peer] -= Digits::only(given);
            }
        }
        candidates
    }

    pub(crate) fn houses(self) -> &'a [House] {
        &self.network.houses
    }

    /// The pairs of cells that differ although they share no house.
    pub(crate) fn pairs(self) -> &'a [(Cell, Cell)] {
        &self.network.pairs
    }

    pub(crate) fn cages(self) -> &'a [Cage] {
        &self.network.cages
    }

    pub(crate) fn relations(self) -> &'a [Relation] {
        &self.network.relations
    }

    /// For each cell, the cells that must differ from it, in rising order.
    pub(crate) fn peers(self) -> &'a [Vec<Cell>] {
        self.network.peers()
    }

    /// Every overlap of two houses, once in each order.
    pub(crate) fn overlaps(self) -> &'a [Overlap] {
        self.network.overlaps()
    }

    /// The indexes of a cell's houses, in rising order.
    pub(crate) fn houses_of(self, cell: Cell) -> &'a [usize] {
        &self.network.houses_of[cell]
    }

    /// The indexes of a cell's cages.
    pub(crate) fn cages_of(self, cell: Cell) -> &'a [usize] {
        &self.network.cages_of[cell]
    }

    /// The indexes of a cell's relations.
    pub(crate) fn relations_of(self, cell: Cell) -> &'a [usize] {
        &self.network.relations_of[cell]
    }

    /// The clue with this index, from which a relation comes. An implied sum has none.
    pub(crate) fn source(self, rule: usize) -> Option<&'a Source> {
        self.network.sources.get(rule)
    }

    /// The name of a cell's variable in a model file.
    pub(crate) fn cell_name(self, cell: Cell) -> String {
        cell_name(cell, self.size())
    }

    /// Whether a full grid is within the domains, and keeps every constraint.
    #[cfg(any(feature = "lp", test))]
    pub(crate) fn is_solved_by(self, grid: &[u8]) -> bool {
        let fits = |cell: Cell| {
            self.domain(cell).contains(grid[cell]) && self.peers()[cell].iter().all(|&peer| grid[peer] != grid[cell])
        };
        let sum_of = |cage: &Cage| cage.cells().iter().map(|&cell| u32::from(grid[cell])).sum::<u32>();
        (0..self.cells()).all(fits)
            && self.cages().iter().all(|cage| cage.sum().is_none_or(|sum| sum == sum_of(cage)))
            && self.relations().iter().all(|relation| relation.could_hold(grid, self.size()))
    }

    /// Whether one round of propagation can take milliseconds, so that a search must read the clock at every step.
    pub(crate) fn is_heavy(self) -> bool {
        const MOST_CONSTRAINTS: usize = 500;
        const MOST_WORK: usize = 200_000;
        self.cages().len() + self.relations().len() > MOST_CONSTRAINTS || self.network.work > MOST_WORK
    }
}
