//! A board's primitives as propagators, and the round in which each of them runs on all the lanes.

use super::cages::CagePropagator;
use super::combined_sums::combined_sums;
use super::diagrams::{DiagramPropagator, Walk};
use super::digit_sets::{self, DigitSets, partners_of};
use super::houses::Houses;
use super::masks::{CellSet, Mask, set_of};
use super::positions::{Culprit, DeadEnds, PerCell, Scopes};
use super::shared::SharedPropagator;
use super::sum_bounds::{add_by_house, peer_sets};
use super::sums::{Bounds, Sums};
use super::tables::{Partners, Tables};
use crate::backends::simd::{Lookup, Masks};
use crate::model::{DiagramBuilder, Digits, Equation, Model, Primitive, Table};

/// The most states in the making of one decision diagram.
const MOST_STATES: usize = 5_000;

/// The work of a round on the houses alone.
const WORK_OF_HOUSES: usize = 800;
const WORK_OF_AN_EDGE: usize = 4;

/// A longer equation is seldom so nearly full that its diagram strikes more than its bounds do.
const MOST_TERMS_FOR_A_DIAGRAM: usize = 4;

pub(super) struct Propagators<'a> {
    model: Model<'a>,
    /// The first scopes are the single cells, which are blamed when they have no candidate left.
    pub(super) scopes: Scopes,
    house_sets: Vec<CellSet>,
    peers: Vec<CellSet>,
    houses: Houses,
    tables: Tables,
    cages: Vec<CagePropagator>,
    sums: Sums,
    diagrams: Vec<DiagramPropagator>,
    others: Vec<SharedPropagator<'a>>,
    /// The work of a round without the diagrams. A unit takes about two nanoseconds.
    work: usize,
}

/// The positions of a round, and the memory that their propagators work in.
pub(super) struct Workspace<V> {
    pub(super) cells: PerCell<V>,
    before: PerCell<V>,
    bounds: Bounds<V>,
    walk: Walk<V>,
}

/// What a round found in each lane.
pub(super) struct Round<V> {
    pub(super) dead_ends: DeadEnds<V>,
    pub(super) changed_cells: V,
    /// A comparison: whether each cell has one candidate.
    pub(super) is_full: V,
    pub(super) work: u64,
}

impl<'a> Propagators<'a> {
    pub(super) fn new(model: Model<'a>) -> Self {
        let mut scopes = Scopes::default();
        for cell in 0..model.cells() {
            scopes.add(1 << cell);
        }
        let house_sets: Vec<CellSet> = model.houses().iter().map(|house| set_of(house.cells())).collect();
        let mut this = Self {
            model,
            houses: Houses::new(model, &house_sets, &mut scopes),
            scopes,
            house_sets,
            peers: peer_sets(model),
            tables: Tables::default(),
            cages: Vec::new(),
            sums: Sums::new(model.size()),
            diagrams: Vec::new(),
            others: Vec::new(),
            work: 0,
        };
        this.add_cages_and_tables();
        this.add_relations();
        let of_cages: usize = this.cages.iter().map(CagePropagator::work).sum();
        this.work = WORK_OF_HOUSES + this.tables.work() + of_cages + this.sums.work();
        this
    }

    /// Adds the tables, except those that a cage's sets of digits already enforce, as on a renban line.
    fn add_cages_and_tables(&mut self) {
        let (model, size) = (self.model, self.model.size());
        let tables = model.relations().iter().filter_map(|relation| match &relation.primitive {
            Primitive::Table(table) => Some(table),
            Primitive::Linear(_) | Primitive::Regular(_) => None,
        });
        let tables: Vec<&Table> = tables.collect();
        let mut cages: Vec<(CellSet, Option<u32>)> =
            model.cages().iter().map(|cage| (set_of(cage.cells()), cage.sum())).collect();
        for clique in digit_sets::cliques(&tables, model.cells(), size) {
            if cages.iter().all(|&(cells, _)| clique & !cells != 0) {
                cages.push((clique, None));
            }
        }
        cages.sort_by_key(|(cells, _)| cells.count_ones());
        let with_sets = |&(cells, sum): &(CellSet, Option<u32>)| match sum {
            Some(total) => (cells, Some(digit_sets::with_sum(cells.count_ones() as usize, total, size))),
            None => (cells, digit_sets::within_tables(cells, &tables, size)),
        };
        let cages: Vec<(CellSet, Option<DigitSets>)> = cages.iter().map(with_sets).collect();
        for table in &tables {
            let enforces = |(cells, sets): &(CellSet, Option<DigitSets>)| {
                set_of(&table.cells) & !cells == 0
                    && sets.as_ref().is_some_and(|sets| digit_sets::all_satisfy(sets, table))
            };
            if !cages.iter().any(enforces) {
                let of_digit = |digit| if digit < size { partners_of(table, table.cells[0], digit) } else { 0 };
                self.tables.add(table.cells, std::array::from_fn(of_digit), &mut self.scopes);
            }
        }
        for (cells, sets) in cages {
            self.cages.push(CagePropagator::new(cells, sets, &self.house_sets, &self.peers, &mut self.scopes));
        }
    }

    fn add_relations(&mut self) {
        let model = self.model;
        for relation in model.relations() {
            match &relation.primitive {
                Primitive::Table(_) => {}
                Primitive::Linear(equation) if equation.cells.len() == 2 => {
                    let cells = [equation.cells[0], equation.cells[1]];
                    self.tables.add(cells, partners_in(equation, model.digits()), &mut self.scopes);
                }
                Primitive::Linear(equation) => {
                    if !self.sums.add(equation, |cell| self.peers[cell], &mut self.scopes) {
                        self.others.push(SharedPropagator::new(relation, &mut self.scopes));
                    } else if equation.cells.len() > model.size() && model.source(relation.rule).is_some() {
                        add_by_house(&mut self.sums, model, equation, &mut self.scopes);
                    }
                }
                Primitive::Regular(regular) => {
                    self.diagrams.push(DiagramPropagator::new(regular.into(), &self.peers, &mut self.scopes));
                }
            }
        }
        for equation in combined_sums(model) {
            add_by_house(&mut self.sums, model, &equation, &mut self.scopes);
        }
    }

    /// Replaces each diagram by one that knows which of its cells are peers, over the candidates of the `root`, and adds
    /// one for each short equation of a clue. Those strike more, and take far longer to build.
    pub(super) fn let_diagrams_know_peers(&mut self, root: &Masks) {
        let model = self.model;
        let candidates: Vec<Digits> = root.0[..model.cells()].iter().map(|&mask| Digits(mask.into())).collect();
        let builder = DiagramBuilder { model, candidates: &candidates, knows_peers: true, most_states: MOST_STATES };
        let regulars = model.relations().iter().filter_map(|relation| match &relation.primitive {
            Primitive::Regular(regular) => Some(regular),
            Primitive::Table(_) | Primitive::Linear(_) => None,
        });
        for (propagator, regular) in self.diagrams.iter_mut().zip(regulars) {
            if let Some(diagram) = builder.regular(regular) {
                *propagator = DiagramPropagator::new(diagram, &self.peers, &mut self.scopes);
            }
        }
        for relation in model.relations().iter().filter(|relation| model.source(relation.rule).is_some()) {
            if let Primitive::Linear(equation) = &relation.primitive
                && (3..=MOST_TERMS_FOR_A_DIAGRAM).contains(&equation.cells.len())
                && let Some(diagram) = builder.equation(equation)
            {
                self.diagrams.push(DiagramPropagator::new(diagram, &self.peers, &mut self.scopes));
            }
        }
    }

    #[inline(always)]
    pub(super) fn workspace<V: Lookup>(&self) -> Workspace<V> {
        let cells = PerCell::filled(V::splat(0));
        Workspace { before: cells.clone(), cells, bounds: self.sums.bounds(), walk: Walk::new(&self.diagrams) }
    }

    /// Runs every propagator once. If that changes no cell of a full position, and finds no dead end, it is a solution.
    #[inline(always)]
    pub(super) fn round<V: Lookup>(&self, Workspace { cells, before, bounds, walk }: &mut Workspace<V>) -> Round<V> {
        let (count, all_digits) = (self.model.cells() as u8, self.model.digits().0 as Mask);
        let (mut dead_ends, mut work) = (DeadEnds::new(), self.work);
        *before.board() = *cells.board();
        self.houses.find_singles(cells, &mut dead_ends);
        for cell in 0..count {
            dead_ends.require_any(cells[cell], cell.into());
        }
        self.tables.propagate(cells, &mut dead_ends);
        for cage in &self.cages {
            cage.propagate(all_digits, cells, &mut dead_ends);
        }
        if !self.sums.is_empty() {
            self.sums.propagate(cells, bounds, &mut dead_ends);
        }
        self.houses.match_leftovers(cells);
        self.houses.find_singles(cells, &mut dead_ends);
        for diagram in &self.diagrams {
            work += WORK_OF_AN_EDGE * diagram.propagate(cells, walk, &mut dead_ends);
        }
        let (mut changed_cells, mut undecided, mut least) = (V::splat(count.into()), V::splat(0), V::splat(u16::MAX));
        for cell in 0..count {
            // A true comparison is -1, so each unchanged cell takes one off the count.
            changed_cells = changed_cells.plus(cells[cell].equals(before[cell]));
            (undecided, least) = (undecided | cells[cell].without_lowest(), least.min(cells[cell]));
        }
        // A position with an empty cell must not be split, so that the next round finds its dead end.
        Round {
            dead_ends,
            changed_cells: changed_cells | least.is_zero(),
            is_full: undecided.is_zero(),
            work: work as u64,
        }
    }

    /// Narrows one position by the propagators that have no lanes. The error is the constraint that it breaks.
    #[inline(always)]
    pub(super) fn finish(&self, position: &mut Masks) -> Result<(), Culprit> {
        self.others.iter().try_for_each(|other| other.propagate(position).then_some(()).ok_or(other.culprit))
    }
}

/// An equation of two cells as a table, which strikes more than its bounds do.
fn partners_in(equation: &Equation, digits: Digits) -> Partners {
    let holds =
        |a: u8, b: u8| equation.weights[0] * i64::from(a) + equation.weights[1] * i64::from(b) == equation.total;
    std::array::from_fn(|digit| {
        digits.iter().filter(|&other| holds(digit as u8 + 1, other)).collect::<Digits>().0 as Mask
    })
}
