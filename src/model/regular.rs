//! The regular constraint (Pesant, 2004): the digits along a line spell a path through a layered graph.
//!
//! A rule describes an automaton that reads one digit at a time. Unrolling it gives a layer of edges for each cell.
//! Here two cells add up to 4:
//!
//! ```text
//!           +--1--> a --3--+
//!   start --+--2--> b --2--+--> end
//!           +--3--> c --1--+
//! ```

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{Budget, Cell, Digits, ModelError, Supported};
use crate::support::deadline::OutOfTime;

/// The states that are unrolled or reduced between two readings of the clock.
const STATES_PER_CLOCK_CHECK: usize = 64;

#[derive(Debug, Clone)]
pub(crate) struct Regular {
    pub(crate) cells: Vec<Cell>,
    /// The edges that each cell's digit chooses among. Every edge lies on a path from the start to the end.
    pub(crate) layers: Vec<Vec<Edge>>,
    /// How many nodes there are. The end is the first, and the start is the last.
    pub(crate) nodes: usize,
}

/// A step that any of `digits` takes. The edges that leave one node have no digit in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Edge {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) digits: Digits,
}

/// The steps from one state or node: each place that they lead to, in rising order, with the digits that lead there.
type Steps = SmallVec<[(u32, Digits); 4]>;

fn add_step(steps: &mut Steps, target: u32, digits: Digits) {
    match steps.binary_search_by_key(&target, |&(known, _)| known) {
        Ok(index) => steps[index].1 |= digits,
        Err(index) => steps.insert(index, (target, digits)),
    }
}

/// A value for each node. The graphs of a 9x9 board seldom need an allocation.
type PerNode<T> = SmallVec<[T; 256]>;

impl Regular {
    pub(crate) const END: u32 = 0;

    pub(crate) fn start(&self) -> u32 {
        self.nodes as u32 - 1
    }

    /// Each step of the graph, as a node, a digit and the next node.
    pub(crate) fn transitions(&self) -> impl Iterator<Item = [u32; 3]> {
        let edges = self.layers.iter().flatten();
        edges.flat_map(|edge| edge.digits.iter().map(|digit| [edge.from, digit.into(), edge.to]))
    }

    /// The graph of an automaton that starts in `start`, moves by `next`, and must end in a state that it `accepts`.
    ///
    /// Only the `candidates` of each cell are tried. Each try costs one unit of the `budget`, and any more
    /// that `next` adds to its last argument.
    pub(crate) fn unroll<S: Ord>(
        cells: &[Cell],
        candidates: &[Digits],
        start: S,
        next: impl Fn(&S, u32, &mut usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, ModelError> {
        // The states of a layer are numbered in the order in which they are met.
        let mut states = BTreeMap::from([(start, 0)]);
        let mut layers: Vec<Vec<Steps>> = Vec::new();
        for &cell in cells {
            budget.spend(states.len() * candidates[cell].len())?;
            let mut following = BTreeMap::new();
            let mut steps = vec![Steps::new(); states.len()];
            for (count, (state, &number)) in (1..).zip(&states) {
                if count % STATES_PER_CLOCK_CHECK == 0 {
                    budget.check_time()?;
                }
                let mut work = 0;
                for digit in candidates[cell].iter() {
                    let Some(target) = next(state, digit.into(), &mut work) else { continue };
                    let unused = following.len() as u32;
                    let target = *following.entry(target).or_insert(unused);
                    add_step(&mut steps[number as usize], target, Digits::only(digit));
                }
                budget.spend(work)?;
            }
            layers.push(steps);
            states = following;
        }
        let mut ends = vec![None; states.len()];
        for (state, &number) in &states {
            ends[number as usize] = accepts(state).then_some(Self::END);
        }
        Ok(Self::reduce(cells, layers, ends, budget)?)
    }

    /// Works back from the end, dropping the states that cannot reach it and merging those with the same steps.
    fn reduce(
        cells: &[Cell],
        states: Vec<Vec<Steps>>,
        mut node_of: Vec<Option<u32>>,
        budget: &Budget,
    ) -> Result<Self, OutOfTime> {
        let mut layers = Vec::new();
        let mut nodes = 1;
        for layer in states.into_iter().rev() {
            let mut edges = Vec::new();
            let mut node_with_steps = FxHashMap::default();
            let mut layer_nodes = Vec::with_capacity(layer.len());
            for (count, state) in (1..).zip(layer) {
                if count % STATES_PER_CLOCK_CHECK == 0 {
                    budget.check_time()?;
                }
                let mut steps = Steps::new();
                for (target, digits) in state {
                    if let Some(node) = node_of[target as usize] {
                        add_step(&mut steps, node, digits);
                    }
                }
                if steps.is_empty() {
                    layer_nodes.push(None);
                    continue;
                }
                let node = *node_with_steps.entry(steps).or_insert_with_key(|steps| {
                    edges.extend(steps.iter().map(|&(to, digits)| Edge { from: nodes, to, digits }));
                    nodes += 1;
                    nodes - 1
                });
                layer_nodes.push(Some(node));
            }
            node_of = layer_nodes;
            layers.push(edges);
        }
        layers.reverse();
        // A graph with no path still has a start that is not its end.
        Ok(Self { cells: cells.to_vec(), layers, nodes: (nodes as usize).max(2) })
    }

    /// Visits the edges on the paths that the candidates can spell, each with its position and its usable digits.
    fn for_each_usable_edge(&self, candidates: &[Digits], mut visit: impl FnMut(usize, Edge)) {
        let mut from_start: PerNode<bool> = smallvec![false; self.nodes];
        let mut to_end = from_start.clone();
        from_start[self.start() as usize] = true;
        to_end[Self::END as usize] = true;
        for (layer, &cell) in self.layers.iter().zip(&self.cells) {
            for edge in layer {
                let is_open = from_start[edge.from as usize] && !(edge.digits & candidates[cell]).is_empty();
                from_start[edge.to as usize] |= is_open;
            }
        }
        for (position, layer) in self.layers.iter().enumerate().rev() {
            for edge in layer {
                let digits = edge.digits & candidates[self.cells[position]];
                if from_start[edge.from as usize] && to_end[edge.to as usize] && !digits.is_empty() {
                    to_end[edge.from as usize] = true;
                    visit(position, Edge { digits, ..*edge });
                }
            }
        }
    }

    /// The edges on the paths that the candidates can spell, layer by layer. If no path is left, every layer is empty.
    pub(crate) fn usable_layers(&self, candidates: &[Digits]) -> Vec<Vec<Edge>> {
        let mut layers = vec![Vec::new(); self.layers.len()];
        self.for_each_usable_edge(candidates, |position, edge| layers[position].push(edge));
        layers
    }

    /// A candidate stays if it lies on a whole path.
    pub(super) fn supported(&self, candidates: &[Digits]) -> Supported {
        let mut kept: Supported = smallvec![Digits::NONE; self.cells.len()];
        self.for_each_usable_edge(candidates, |position, edge| kept[position] |= edge.digits);
        kept
    }

    /// The fewest filled cells that must change for the line to spell a path: a shortest path, where an edge costs 1
    /// if it lacks its cell's digit.
    pub(super) fn changes_needed(&self, grid: &[u8]) -> u32 {
        let mut changes: PerNode<u32> = smallvec![self.cells.len() as u32; self.nodes];
        changes[self.start() as usize] = 0;
        for (layer, &cell) in self.layers.iter().zip(&self.cells) {
            for edge in layer {
                let cost = u32::from(grid[cell] != 0 && !edge.digits.contains(grid[cell]));
                changes[edge.to as usize] = changes[edge.to as usize].min(changes[edge.from as usize] + cost);
            }
        }
        changes[Self::END as usize]
    }
}
