//! A decision diagram: every way to fill a few cells, as the paths of a layered graph.
//!
//! A relation knows nothing of peers. Its propagator lets an arrow of three cells in one box add up to 1 + 1 + 1, and a
//! sandwich of 10 be 5 + 5. A diagram is built with the peers in view, so it has only the paths that can really be
//! written down. Its propagator is then exact, and also tells which digits every path needs.
//!
//! ```text
//!           +--1--> a --3--+          Two peers that add up to 4. The relation alone
//!   root ---+              +--> end   has a third path, 2 and 2. Both of these paths
//!           +--3--> b --1--+          need the digits 1 and 3.
//! ```

mod building;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::ops::Range;

use smallvec::smallvec;

use super::{Cell, Digits, Supported};
pub(crate) use building::DiagramBuilder;

/// A set of digits. Its highest bit is never a digit.
type Mask = u32;

#[derive(Debug, Clone)]
pub(crate) struct Diagram {
    cells: Vec<Cell>,
    /// The edges that leave node `n` are those from `first_edges[n]` up to `first_edges[n + 1]`.
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
    /// The first node of each layer, from the last layer to the first, and then the number of nodes.
    first_nodes: Vec<u32>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Edge {
    pub(crate) to: u32,
    pub(crate) digits: Mask,
}

const END: u32 = Diagram::END;

/// The memory of one call of the propagator. It is kept from call to call, since a search makes millions.
#[derive(Default)]
struct Scratch {
    /// The nodes that the candidates can reach from the root, layer after layer.
    reached: Vec<u32>,
    /// The edges that the candidates can take from those nodes, each with the node that it leaves.
    open_edges: Vec<(u32, Edge)>,
    /// For each layer, the index of its first open edge.
    layer_starts: Vec<usize>,
    is_reached: Vec<bool>,
    /// For each node, the digits that some path from it to the end does without. It is 0 if there is no such path.
    avoidable: Vec<Mask>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Diagram {
    /// The node that every path ends in.
    pub(crate) const END: u32 = 0;

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn node_count(&self) -> usize {
        self.first_edges.len() - 1
    }

    /// The node that every path starts from.
    pub(crate) fn root(&self) -> u32 {
        self.node_count() as u32 - 1
    }

    /// For each cell, the nodes whose edges choose its digit.
    #[inline(always)]
    pub(crate) fn layers(&self) -> impl Iterator<Item = Range<u32>> {
        self.first_nodes.windows(2).rev().map(|bounds| bounds[0]..bounds[1])
    }

    #[inline(always)]
    pub(crate) fn edges_from(&self, node: u32) -> &[Edge] {
        &self.edges[self.first_edges[node as usize] as usize..self.first_edges[node as usize + 1] as usize]
    }

    /// The propagator. It gives the candidates that lie on a path, and the digits that lie on every path.
    #[inline]
    pub(crate) fn filter(&self, candidates: impl Fn(Cell) -> Digits) -> (Supported, Digits) {
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.make_room_for(self);
            let (nodes, edges) = self.walk_forward(scratch, candidates);
            let filtered = self.walk_back(scratch, edges);
            for &node in &scratch.reached[..nodes] {
                scratch.is_reached[node as usize] = false;
                scratch.avoidable[node as usize] = 0;
            }
            scratch.avoidable[END as usize] = 0;
            filtered
        })
    }

    /// Lists the nodes that can be reached and the edges that can be taken, and says how many of each there are.
    ///
    /// Whether an edge is open cannot be predicted. So each is written to the next free place, which it keeps only if
    /// it is, and the loop needs no branch.
    #[inline]
    fn walk_forward(&self, scratch: &mut Scratch, candidates: impl Fn(Cell) -> Digits) -> (usize, usize) {
        let Scratch { reached, open_edges, layer_starts, is_reached, .. } = scratch;
        reached[0] = self.root();
        layer_starts.clear();
        let (mut expanded, mut nodes, mut edges) = (0, 1, 0);
        for &cell in &self.cells {
            layer_starts.push(edges);
            let (mask, layer) = (candidates(cell).0 as Mask, expanded..nodes);
            expanded = nodes;
            for index in layer {
                let from = reached[index];
                for &Edge { to, digits } in self.edges_from(from) {
                    let is_open = digits & mask != 0;
                    open_edges[edges] = (from, Edge { to, digits: digits & mask });
                    edges += usize::from(is_open);
                    reached[nodes] = to;
                    nodes += usize::from(is_open & !is_reached[to as usize]);
                    is_reached[to as usize] |= is_open;
                }
            }
        }
        (nodes, edges)
    }

    /// Goes through the first `edges` open edges from the end, and keeps the digits of those that lead there.
    fn walk_back(&self, scratch: &mut Scratch, mut edges: usize) -> (Supported, Digits) {
        let Scratch { open_edges, layer_starts, avoidable, .. } = scratch;
        let mut kept: Supported = smallvec![Digits::NONE; self.cells.len()];
        avoidable[END as usize] = Mask::MAX;
        for (kept, &start) in kept.iter_mut().zip(layer_starts.iter()).rev() {
            let mut digits_on_paths = 0;
            for &(from, Edge { to, digits }) in &open_edges[start..edges] {
                let later = avoidable[to as usize];
                let forced = if digits.is_power_of_two() { digits } else { 0 };
                avoidable[from as usize] |= later & !forced;
                digits_on_paths |= if later == 0 { 0 } else { digits };
            }
            *kept = Digits(digits_on_paths.into());
            edges = start;
        }
        let at_root = avoidable[self.root() as usize];
        (kept, Digits(if at_root == 0 { 0 } else { (!at_root).into() }))
    }
}

impl Scratch {
    fn make_room_for(&mut self, diagram: &Diagram) {
        // Each list has a spare place, for the entry that is written and not kept.
        if self.reached.len() <= diagram.first_edges.len() {
            self.reached.resize(diagram.first_edges.len() + 1, 0);
            self.is_reached.resize(diagram.first_edges.len(), false);
            self.avoidable.resize(diagram.first_edges.len(), 0);
        }
        if self.open_edges.len() <= diagram.edges.len() {
            self.open_edges.resize(diagram.edges.len() + 1, Default::default());
        }
    }
}
