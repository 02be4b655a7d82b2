//! Lowering: the builder through which each rule states its clues as primitive constraints.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{
    Budget, Cage, Cell, Digits, Equation, House, HouseKind, ModelError, Primitive, Regular, Relation, Source, Table,
};
use crate::support::deadline::Deadline;

/// The work that the relations of one board may take, counted in digits tried. It is a fraction of a second.
const MOST_WORK: usize = 8_000_000;

/// What storing one relation counts for against the budget.
const COST_OF_A_RELATION: usize = 16;

#[derive(Debug)]
pub(crate) struct Lowering {
    pub(super) size: usize,
    pub(super) houses: Vec<House>,
    pub(super) pairs: BTreeSet<(Cell, Cell)>,
    pub(crate) cages: Vec<Cage>,
    pub(crate) domains: Vec<Digits>,
    pub(crate) relations: Vec<Relation>,
    /// The clues that have been lowered. The next relation belongs to the one after them.
    pub(super) sources: Vec<Source>,
    /// How many houses of each name there are so far.
    numbers: BTreeMap<&'static str, usize>,
    pub(super) budget: Budget,
    /// How the budget ran out. From then on, relations are left out.
    pub(super) failure: Option<ModelError>,
}

impl Lowering {
    /// No constraint yet, on `size` times `size` cells whose digits go up to `size`.
    pub(crate) fn new(size: usize, deadline: Option<Deadline>) -> Self {
        Self {
            size,
            houses: Vec::new(),
            pairs: BTreeSet::new(),
            cages: Vec::new(),
            domains: vec![Digits::up_to(size); size * size],
            relations: Vec::new(),
            sources: Vec::new(),
            numbers: BTreeMap::new(),
            budget: Budget::new(MOST_WORK, deadline),
            failure: None,
        }
    }

    /// The largest digit.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Ends a clue: the relations since the clue before come from this one.
    pub(crate) fn end_clue(&mut self, source: Source) {
        if self.failure == Some(ModelError::TooLarge) {
            self.failure = Some(ModelError::TooLargeAt(source.title.clone()));
        }
        self.sources.push(source);
    }

    /// Restricts the cell to the digits for which `allows` is true.
    pub(crate) fn domain(&mut self, cell: Cell, allows: impl Fn(u32) -> bool) {
        self.domains[cell] = self.domains[cell].iter().filter(|&digit| allows(digit.into())).collect();
    }

    /// No digits satisfy the clue. That is recorded by leaving one of its cells without any digit.
    pub(crate) fn impossible(&mut self, cell: Cell) {
        self.domains[cell] = Digits::NONE;
    }

    /// The cells hold every digit.
    pub(crate) fn house(&mut self, name: String, cells: Vec<Cell>) {
        self.houses.push(House { kind: HouseKind::Extra, name, cells });
    }

    /// Adds a house with the next number for this `name`, such as `window 2`.
    pub(crate) fn numbered_house(&mut self, name: &'static str, cells: Vec<Cell>) {
        let number = *self.numbers.entry(name).and_modify(|number| *number += 1).or_insert(1);
        self.house(format!("{name} {number}"), cells);
    }

    /// Cuts the board into as many houses as digits, by a function from a cell to its house.
    pub(crate) fn partition(&mut self, kind: HouseKind, name: &str, house_of: impl Fn(Cell) -> usize) {
        let first = self.houses.len();
        let size = self.size;
        let house = |number| House { kind, name: format!("{name} {number}"), cells: Vec::with_capacity(size) };
        self.houses.extend((1..=self.size).map(house));
        for cell in 0..self.domains.len() {
            self.houses[first + house_of(cell)].cells.push(cell);
        }
    }

    /// The cells of each pair differ.
    pub(crate) fn differ(&mut self, pairs: impl IntoIterator<Item = (Cell, Cell)>) {
        self.pairs.extend(pairs.into_iter().map(|(a, b)| (a.min(b), a.max(b))));
    }

    /// The cells all differ, and add up to `sum` if there is one.
    pub(crate) fn cage(&mut self, cells: &[Cell], sum: Option<u32>) {
        self.cages.push(Cage::new(cells.to_vec(), sum));
    }

    /// The cells of each pair hold digits that `go_together`.
    pub(crate) fn tables(
        &mut self,
        pairs: impl IntoIterator<Item = (Cell, Cell)>,
        go_together: impl Fn(u32, u32) -> bool,
    ) {
        let all = Digits::up_to(self.size);
        if !self.spend(all.len() * all.len()) {
            return;
        }
        let beside = |first: u8| all.iter().filter(|&second| go_together(first.into(), second.into())).collect();
        let of_first: Vec<Digits> = all.iter().map(beside).collect();
        let holding = |second| all.iter().filter(|&first| of_first[usize::from(first) - 1].contains(second)).collect();
        let of_second = all.iter().map(holding).collect();
        let partners = Arc::new([of_first, of_second]);
        for (a, b) in pairs {
            if a == b {
                self.domain(a, |digit| go_together(digit, digit));
            } else {
                self.add(Primitive::Table(Table { cells: [a, b], partners: Arc::clone(&partners) }));
            }
            if self.failure.is_some() {
                return;
            }
        }
    }

    /// The digits of these cells, each times its weight, add up to `total`. A cell may come more than once.
    pub(crate) fn linear(&mut self, terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) {
        let mut weights = BTreeMap::new();
        for (cell, weight) in terms {
            *weights.entry(cell).or_insert(0) += weight;
        }
        let any_cell = weights.keys().next().copied().unwrap_or(0);
        let (cells, weights): (Vec<Cell>, Vec<i64>) = weights.into_iter().filter(|&(_, weight)| weight != 0).unzip();
        if cells.is_empty() {
            self.domain(any_cell, |_| total == 0);
        } else if self.spend(cells.len()) {
            self.add(Primitive::Linear(Equation { cells, weights, total }));
        }
    }

    /// The digits of two lists of cells have the same sum.
    pub(crate) fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) {
        self.linear(left.iter().map(|&cell| (cell, 1)).chain(right.iter().map(|&cell| (cell, -1))), 0);
    }

    /// The digits of every group have the same sum. Each group gets an equation with the shortest group, whose sum has
    /// the narrowest range.
    pub(crate) fn one_common_sum(&mut self, groups: &[Vec<Cell>]) {
        let Some(shortest) = groups.iter().min_by_key(|group| group.len()) else { return };
        for group in groups.iter().filter(|&group| group != shortest) {
            self.equal_sums(group, shortest);
        }
    }

    /// A finite automaton reads the digits of these cells in order. It begins in `start`, moves by `next`, and must end
    /// in a state that it `accepts`.
    pub(crate) fn regular<S: Ord>(
        &mut self,
        cells: &[Cell],
        start: S,
        next: impl Fn(&S, u32) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) {
        self.costly_regular(cells, start, |state, digit, _| next(state, digit), accepts);
    }

    /// The same for an automaton whose states may be large. `next` adds the work of each move to its last argument.
    pub(crate) fn costly_regular<S: Ord>(
        &mut self,
        cells: &[Cell],
        start: S,
        next: impl Fn(&S, u32, &mut usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) {
        if self.failure.is_some() {
            return;
        }
        match Regular::unroll(cells, &self.domains, start, next, accepts, &mut self.budget) {
            Ok(regular) => self.add(Primitive::Regular(regular)),
            Err(error) => self.failure = Some(error),
        }
    }

    fn add(&mut self, primitive: Primitive) {
        if self.spend(COST_OF_A_RELATION) {
            self.relations.push(Relation { rule: self.sources.len(), primitive });
        }
    }

    /// Records that a clue is too large to lower.
    pub(crate) fn give_up(&mut self) {
        self.failure.get_or_insert(ModelError::TooLarge);
    }

    /// Takes work from the budget, and says whether it may be done.
    pub(crate) fn spend(&mut self, work: usize) -> bool {
        if self.failure.is_none() {
            self.failure = self.budget.spend(work).err();
        }
        self.failure.is_none()
    }
}
