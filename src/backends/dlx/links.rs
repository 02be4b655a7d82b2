//! Dancing links: a sparse matrix of circular linked lists, from which a node is unlinked and later put back.
//!
//! An unlinked node still points at its old neighbours, so undoing in reverse order needs no record.

use crate::encode::Cover;

#[derive(Clone, Copy)]
struct RingNode {
    left: u32,
    right: u32,
    up: u32,
    down: u32,
    column: u32,
    row: u32,
}

/// Node `c` heads column `c`. Next comes the root, in a ring with the heads of the required columns.
pub(super) struct DancingLinks {
    nodes: Vec<RingNode>,
    sizes: Vec<usize>,
    root: u32,
}

impl DancingLinks {
    pub(super) fn new(cover: &Cover) -> Self {
        let root = cover.columns.len() as u32;
        let alone = |node, column, row| RingNode { left: node, right: node, up: node, down: node, column, row };
        let mut nodes = Vec::with_capacity(cover.columns.len() + 1 + cover.entries.len());
        nodes.extend((0..=root).map(|head| alone(head, head, 0)));
        let mut links = Self { nodes, sizes: cover.columns.iter().map(|&(_, size)| size).collect(), root };
        let mut entries = cover.entries.iter();
        let mut first_of_row = vec![None; cover.rows];
        for (head, &(column, size)) in (0..).zip(&cover.columns) {
            if column.is_required() {
                links.join_row(head, root);
            }
            for &row in entries.by_ref().take(size) {
                let node = links.nodes.len() as u32;
                let up = links.at(head).up;
                links.nodes.push(RingNode { up, down: head, ..alone(node, head, row as u32) });
                links.relink_in_column(node);
                links.join_row(node, *first_of_row[row].get_or_insert(node));
            }
        }
        links
    }

    /// The required columns that no selected row covers.
    pub(super) fn uncovered(&self) -> impl Iterator<Item = usize> {
        let heads = std::iter::successors(Some(self.at(self.root).right), |&head| Some(self.at(head).right));
        heads.take_while(|&head| head != self.root).map(|head| head as usize)
    }

    /// How many rows can still cover a column.
    pub(super) fn size(&self, column: usize) -> usize {
        self.sizes[column]
    }

    /// The node below a node or a head, unless that is the end of the column.
    pub(super) fn next_in_column(&self, node: usize) -> Option<usize> {
        Some(self.nodes[node].down).filter(|&below| below > self.root).map(|below| below as usize)
    }

    pub(super) fn row(&self, node: usize) -> usize {
        self.nodes[node].row as usize
    }

    /// Takes a node's row into the solution: its columns go, and so do all rows that share one.
    pub(super) fn select(&mut self, node: usize) {
        self.cover(self.nodes[node].column);
        self.walk(node as u32, |node| node.right, |links, other| links.cover(links.at(other).column));
    }

    /// Undoes the latest [`select`](Self::select).
    pub(super) fn deselect(&mut self, node: usize) {
        self.walk(node as u32, |node| node.left, |links, other| links.uncover(links.at(other).column));
        self.uncover(self.nodes[node].column);
    }

    fn cover(&mut self, head: u32) {
        let RingNode { left, right, .. } = self.at(head);
        self.nodes[left as usize].right = right;
        self.nodes[right as usize].left = left;
        let unlink = |links: &mut Self, node| {
            let RingNode { up, down, column, .. } = links.at(node);
            links.nodes[up as usize].down = down;
            links.nodes[down as usize].up = up;
            links.sizes[column as usize] -= 1;
        };
        self.walk(head, |node| node.down, |links, row| links.walk(row, |node| node.right, unlink));
    }

    fn uncover(&mut self, head: u32) {
        let relink = |links: &mut Self, node| {
            links.relink_in_column(node);
            let column = links.at(node).column;
            links.sizes[column as usize] += 1;
        };
        self.walk(head, |node| node.up, |links, row| links.walk(row, |node| node.left, relink));
        self.relink_in_row(head);
    }

    /// Visits the other nodes of a ring.
    fn walk(&mut self, start: u32, next: impl Fn(RingNode) -> u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut node = next(self.at(start));
        while node != start {
            visit(self, node);
            node = next(self.at(node));
        }
    }

    /// Puts a node at the end of the ring that starts at `first`.
    fn join_row(&mut self, node: u32, first: u32) {
        self.nodes[node as usize].left = self.at(first).left;
        self.nodes[node as usize].right = first;
        self.relink_in_row(node);
    }

    fn relink_in_row(&mut self, node: u32) {
        let RingNode { left, right, .. } = self.at(node);
        self.nodes[left as usize].right = node;
        self.nodes[right as usize].left = node;
    }

    fn relink_in_column(&mut self, node: u32) {
        let RingNode { up, down, .. } = self.at(node);
        self.nodes[up as usize].down = node;
        self.nodes[down as usize].up = node;
    }

    fn at(&self, node: u32) -> RingNode {
        self.nodes[node as usize]
    }
}
