//! Builds a diagram: unrolls an automaton beside a memory of what the cells so far forbid, and merges equal nodes.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Diagram, END, Edge, Mask};
use crate::model::{Cell, Digits, Equation, Model, Regular, Table};

/// The digits that each of the next cells may not hold, `size` bits for a cell. The nearest cell has the lowest bits. A
/// peer that lies too far ahead to fit is not taken into account, which only weakens the diagram.
type Forbidden = u128;

/// Where a digit leads if it cannot be taken.
const NOWHERE: u32 = u32::MAX;

/// The limits within which diagrams are built. Each method gives `None` for a diagram that would pass them.
#[derive(Clone, Copy)]
pub(crate) struct DiagramBuilder<'a> {
    pub(crate) model: Model<'a>,
    /// For each cell, the only digits that the diagram need know.
    pub(crate) candidates: &'a [Digits],
    /// Whether it takes into account that peers differ.
    pub(crate) knows_peers: bool,
    pub(crate) most_states: usize,
}

impl DiagramBuilder<'_> {
    pub(crate) fn regular(self, regular: &Regular) -> Option<Diagram> {
        let size = self.model.size();
        let mut targets = vec![NOWHERE; regular.nodes * size];
        for edge in regular.layers.iter().flatten() {
            for digit in edge.digits.iter() {
                targets[edge.from as usize * size + usize::from(digit) - 1] = edge.to;
            }
        }
        let next = |_, node: i64, digit: u8| {
            Some(targets[node as usize * size + usize::from(digit) - 1]).filter(|&to| to != NOWHERE).map(i64::from)
        };
        self.build(&regular.cells, &[], regular.start().into(), next)
    }

    pub(crate) fn equation(self, equation: &Equation) -> Option<Diagram> {
        let ranges = equation.ranges_from_each_term(self.candidates);
        let next = |position: usize, left: i64, digit: u8| {
            let left = left - equation.weights[position] * i64::from(digit);
            let (least, most) = ranges[position + 1];
            (least..=most).contains(&left).then_some(left)
        };
        self.build(&equation.cells, &[], equation.total, next)
    }

    /// The diagram of several tables together, such as those along a line.
    pub(crate) fn tables(self, cells: &[Cell], tables: &[&Table]) -> Option<Diagram> {
        self.build(cells, tables, 0, |_, state, _| Some(state))
    }

    /// `next` moves an automaton by the digit at a position. Every state that it has after the last cell accepts.
    fn build(
        self,
        cells: &[Cell],
        tables: &[&Table],
        start: i64,
        next: impl Fn(usize, i64, u8) -> Option<i64>,
    ) -> Option<Diagram> {
        let size = self.model.size();
        if size >= Mask::BITS as usize {
            return None;
        }
        let mut states: Vec<(i64, Forbidden)> = vec![(start, 0)];
        let mut numbers = FxHashMap::default();
        let mut all_states = 0;
        // For each layer, a row of `size` targets for each state. A target is a state's number in the next layer.
        let mut layers = Vec::with_capacity(cells.len());
        for (position, &cell) in cells.iter().enumerate() {
            let forbids = self.forbidden_by_each_digit(cell, &cells[position + 1..], tables);
            let mut targets = vec![NOWHERE; states.len() * size];
            let mut following = Vec::new();
            numbers.clear();
            for (&(state, forbidden), row) in states.iter().zip(targets.chunks_mut(size)) {
                for digit in (self.candidates[cell] - Digits(forbidden as u64)).iter() {
                    let index = usize::from(digit) - 1;
                    let Some(state) = next(position, state, digit) else { continue };
                    row[index] = match numbers.entry((state, forbidden >> size | forbids[index])) {
                        Entry::Occupied(known) => *known.get(),
                        Entry::Vacant(new) => {
                            following.push(*new.key());
                            *new.insert(following.len() as u32 - 1)
                        }
                    };
                }
                if all_states + following.len() > self.most_states {
                    return None;
                }
            }
            all_states += following.len();
            layers.push(targets);
            states = following;
        }
        Some(reduce(cells, layers, vec![END; states.len()], size))
    }

    /// For each digit of `cell`, what it forbids in the `later` cells.
    fn forbidden_by_each_digit(self, cell: Cell, later: &[Cell], tables: &[&Table]) -> Vec<Forbidden> {
        let size = self.model.size();
        let mut forbids = vec![0; size];
        for (distance, &other) in later.iter().take(Forbidden::BITS as usize / size).enumerate() {
            let are_peers = self.knows_peers && self.model.peers()[cell].binary_search(&other).is_ok();
            let between = tables.iter().filter(|table| table.cells == [cell, other] || table.cells == [other, cell]);
            for (digit, forbids) in (1..).zip(&mut forbids) {
                let mut allowed = if other == cell { Digits::only(digit) } else { self.model.digits() };
                if are_peers {
                    allowed -= Digits::only(digit);
                }
                for table in between.clone() {
                    allowed &= table.partners(usize::from(table.cells[1] == cell), digit);
                }
                *forbids |= Forbidden::from((self.candidates[other] - allowed).0) << (distance * size);
            }
        }
        forbids
    }
}

/// Works back from the end, dropping the states that cannot reach it and merging those with the same targets.
/// `node_of` has the node of each state after the last layer.
fn reduce(cells: &[Cell], layers: Vec<Vec<u32>>, mut node_of: Vec<u32>, size: usize) -> Diagram {
    let mut diagram = Diagram::of_no_path(cells);
    for mut targets in layers.into_iter().rev() {
        for target in targets.iter_mut().filter(|target| **target != NOWHERE) {
            *target = node_of[*target as usize];
        }
        let mut node_with_row = FxHashMap::default();
        let node = |row| match row {
            row if is_dead(row) => NOWHERE,
            row => *node_with_row.entry(row).or_insert_with(|| diagram.add_node(row)),
        };
        node_of = targets.chunks(size).map(node).collect();
        diagram.end_layer();
    }
    diagram.with_root()
}

fn is_dead(targets: &[u32]) -> bool {
    targets.iter().all(|&target| target == NOWHERE)
}

/// The same graph, for a board whose digits fit in a [`Mask`].
impl From<&Regular> for Diagram {
    fn from(regular: &Regular) -> Self {
        let mut diagram = Self::of_no_path(&regular.cells);
        for layer in regular.layers.iter().rev() {
            for leaving in layer.chunk_by(|a, b| a.from == b.from) {
                diagram.edges.extend(leaving.iter().map(|edge| Edge { to: edge.to, digits: edge.digits.0 as Mask }));
                diagram.first_edges.push(diagram.edges.len() as u32);
            }
            diagram.end_layer();
        }
        diagram.with_root()
    }
}

impl Diagram {
    fn of_no_path(cells: &[Cell]) -> Self {
        Self { cells: cells.to_vec(), first_edges: vec![0, 0], edges: Vec::new(), first_nodes: vec![END + 1] }
    }

    fn end_layer(&mut self) {
        self.first_nodes.push(self.node_count() as u32);
    }

    /// If the first layer has no node, it gets one that leads nowhere.
    fn with_root(mut self) -> Self {
        if self.layers().next().is_none_or(|nodes| nodes.is_empty()) {
            self.add_node(&[]);
        }
        self
    }

    /// Adds a node from which each digit leads to its target.
    fn add_node(&mut self, targets: &[u32]) -> u32 {
        let first = self.edges.len();
        for (index, &to) in targets.iter().enumerate().filter(|&(_, &to)| to != NOWHERE) {
            match self.edges[first..].iter_mut().find(|edge| edge.to == to) {
                Some(edge) => edge.digits |= 1 << index,
                None => self.edges.push(Edge { to, digits: 1 << index }),
            }
        }
        self.first_edges.push(self.edges.len() as u32);
        self.first_edges.len() as u32 - 2
    }
}
