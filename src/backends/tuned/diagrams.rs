//! The propagator of a decision diagram, which also finds the locked candidates of the digits that it needs.
//!
//! It walks forward to the nodes that each lane can reach, and back to those from which it can reach the end.

use super::locks::Lock;
use super::masks::{CellSet, Mask, set_of};
use super::positions::{Culprit, DeadEnds, PerCell, Scopes};
use crate::backends::simd::Lookup;
use crate::model::Diagram;

pub(super) struct DiagramPropagator {
    diagram: Diagram,
    locks: Vec<Lock>,
    culprit: Culprit,
}

/// The memory of one call. It is all zero between calls.
pub(super) struct Walk<V> {
    /// For each node, a comparison: whether the candidates can reach it from the root.
    is_reached: Vec<V>,
    /// For each node, the digits that some path from it to the end does without. It is 0 if there is no such path.
    avoidable: Vec<V>,
    /// The nodes that any lane has reached, and where each layer starts among them.
    visited: Vec<u32>,
    layer_starts: Vec<usize>,
}

impl<V: Lookup> Walk<V> {
    #[inline(always)]
    pub(super) fn new(diagrams: &[DiagramPropagator]) -> Self {
        let nodes = vec![V::splat(0); diagrams.iter().map(|own| own.diagram.node_count()).max().unwrap_or(0)];
        Self { is_reached: nodes.clone(), avoidable: nodes, visited: Vec::new(), layer_starts: Vec::new() }
    }
}

impl DiagramPropagator {
    pub(super) fn new(diagram: Diagram, peers: &[CellSet], scopes: &mut Scopes) -> Self {
        let cells = set_of(diagram.cells());
        Self { locks: Lock::all_of(cells, peers), culprit: scopes.add(cells), diagram }
    }

    /// Says how many edges it has walked.
    #[inline(always)]
    pub(super) fn propagate<V: Lookup>(
        &self,
        cells: &mut PerCell<V>,
        walk: &mut Walk<V>,
        dead_ends: &mut DeadEnds<V>,
    ) -> usize {
        let (diagram, zero) = (&self.diagram, V::splat(0));
        let Walk { is_reached, avoidable, visited, layer_starts } = walk;
        let (root, mut walked) = (diagram.root(), 0);
        is_reached[root as usize] = dead_ends.alive;
        for (&cell, nodes) in diagram.cells().iter().zip(diagram.layers()) {
            layer_starts.push(visited.len());
            let masks = cells[cell as u8];
            for node in nodes {
                let reached = is_reached[node as usize];
                if reached.true_lanes() == 0 {
                    continue;
                }
                visited.push(node);
                walked += diagram.edges_from(node).len();
                for edge in diagram.edges_from(node) {
                    let is_closed = (masks & V::splat(edge.digits as Mask)).is_zero();
                    is_reached[edge.to as usize] = is_reached[edge.to as usize] | reached.without(is_closed);
                }
            }
        }
        avoidable[Diagram::END as usize] = V::splat(Mask::MAX);
        let mut end = visited.len();
        for (&cell, &start) in diagram.cells().iter().zip(&*layer_starts).rev() {
            let (masks, mut kept) = (cells[cell as u8], zero);
            for &node in &visited[start..end] {
                let (usable, mut without) = (masks & is_reached[node as usize], zero);
                for edge in diagram.edges_from(node) {
                    let later = avoidable[edge.to as usize];
                    let digits = (usable & V::splat(edge.digits as Mask)).without(later.is_zero());
                    without = without | later.without(digits.if_single() | digits.is_zero());
                    kept = kept | digits;
                }
                avoidable[node as usize] = without;
            }
            cells[cell as u8] = kept;
            end = start;
        }
        let at_root = avoidable[root as usize];
        dead_ends.require_any(at_root, self.culprit);
        for lock in &self.locks {
            lock.strike(V::splat(Mask::MAX).without(at_root), cells);
        }
        for node in visited.drain(..).chain([Diagram::END]) {
            (is_reached[node as usize], avoidable[node as usize]) = (zero, zero);
        }
        layer_starts.clear();
        walked
    }
}
