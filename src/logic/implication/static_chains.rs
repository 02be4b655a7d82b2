//! Follows every static chain at once: for each candidate, what follows from its being true, and over how few links.
//!
//! What follows from a candidate within k + 1 strong links is what follows within k from it or from a candidate that it
//! forces directly. With a bit for each statement, that is a few word operations for each link and round.

use super::graph::{Graph, Lists, NodeId, Statement};
use super::proof::{Branch, Why};

/// No chain is followed over more strong links than this. It bounds the memory, and longer ones are left to dynamic
/// chains.
const MOST_ROUNDS: usize = 48;

/// A row is padded to whole blocks of this many words, which the compiler turns into vector operations.
const BLOCK: usize = 4;

pub(in crate::logic) struct StaticChains<'a> {
    graph: &'a Graph,
    /// For each node, those that it forces over one weak and one strong link.
    forced: Lists,
    /// `rounds[k]` has a row for each node: a bit set of the statements that follow from the node's being true within
    /// `k` strong links.
    rounds: Vec<Vec<u64>>,
    row_length: usize,
}

impl<'a> StaticChains<'a> {
    pub(in crate::logic) fn new(graph: &'a Graph) -> Self {
        let nodes = graph.nodes().len();
        let row_length = graph.statements().div_ceil(64 * BLOCK).max(1) * BLOCK;
        let mut partners = Lists::with_capacity(nodes, 2 * nodes);
        for node in graph.nodes() {
            for (partner, _) in graph.strong(node) {
                partners.push(partner);
            }
            partners.end_list();
        }
        let mut forced = Lists::with_capacity(nodes, 8 * nodes);
        let mut first = vec![0; nodes * row_length];
        let mut forced_by = vec![NodeId::MAX; nodes];
        for (node, row) in graph.nodes().zip(first.chunks_exact_mut(row_length)) {
            Statement::on(node).add_to(row);
            forced_by[usize::from(node)] = node;
            for &excluded in graph.weak(node) {
                Statement::off(excluded).add_to(row);
                for &next in partners.get(excluded) {
                    if std::mem::replace(&mut forced_by[usize::from(next)], node) != node {
                        forced.push(next);
                    }
                }
            }
            forced.end_list();
        }
        let mut reach = Self { graph, forced, rounds: vec![first], row_length };
        let mut grew = vec![true; nodes];
        while reach.rounds.len() <= MOST_ROUNDS && grew.contains(&true) {
            grew = reach.add_round(&grew);
        }
        reach
    }

    /// Follows one more strong link. `grew` says which nodes' rows grew in the last round, and the result says the same
    /// for this round.
    fn add_round(&mut self, grew: &[bool]) -> Vec<bool> {
        let before = &self.rounds[self.rounds.len() - 1];
        let mut round = before.clone();
        let (blocks, _) = before.as_chunks::<BLOCK>();
        let per_row = self.row_length / BLOCK;
        let extend = |(node, row): (NodeId, &mut [u64])| {
            let forced = self.forced.get(node);
            if !forced.iter().any(|&next| grew[usize::from(next)]) {
                return false;
            }
            let mut grows = false;
            for (index, block) in row.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                let others = forced.iter().map(|&next| &blocks[usize::from(next) * per_row + index]);
                let union = others.fold(*block, |all, other| std::array::from_fn(|word| all[word] | other[word]));
                grows |= std::mem::replace(block, union) != union;
            }
            grows
        };
        let grows = self.graph.nodes().zip(round.chunks_exact_mut(self.row_length)).map(extend).collect();
        self.rounds.push(round);
        grows
    }

    fn row(&self, round: usize, node: NodeId) -> &[u64] {
        &self.rounds[round][usize::from(node) * self.row_length..][..self.row_length]
    }

    /// All that follows from a node's being true.
    pub(in crate::logic) fn consequences(&self, node: NodeId) -> &[u64] {
        self.row(self.rounds.len() - 1, node)
    }

    /// The fewest strong links from a node's being true to a statement.
    fn distance(&self, from: NodeId, to: Statement) -> Option<usize> {
        let rounds = if to.is_in(self.consequences(from)) { self.rounds.len() } else { 0 };
        (0..rounds).find(|&round| to.is_in(self.row(round, from)))
    }

    /// The number of statements in the shortest chain from one to another, with both ends.
    pub(in crate::logic) fn length(&self, from: Statement, to: Statement) -> Option<u32> {
        if from.is_on() {
            // After the assumption, each strong link adds a false and a true statement. A false end adds one more.
            return Some(2 * self.distance(from.node(), to)? as u32 + if to.is_on() { 1 } else { 2 });
        }
        self.graph.strong(from.node()).filter_map(|(next, _)| Some(1 + self.length(Statement::on(next), to)?)).min()
    }

    /// That shortest chain, which must exist.
    pub(in crate::logic) fn chain(&self, from: Statement, to: Statement) -> Branch {
        let mut branch = Branch::default();
        branch.extend(self.graph, from, Why::Assumed);
        self.continue_to(&mut branch, from, to);
        branch
    }

    /// The shortest chain from one statement to another and back. The first statement is not repeated at the end.
    pub(in crate::logic) fn cycle(&self, from: Statement, via: Statement) -> Branch {
        let mut branch = self.chain(from, via);
        self.continue_to(&mut branch, via, from);
        branch.0.pop();
        branch
    }

    /// Extends a branch whose last line is `from`.
    fn continue_to(&self, branch: &mut Branch, from: Statement, to: Statement) {
        const EXISTS: &str = "the table has this chain";
        let graph = self.graph;
        let mut node = from.node();
        if !from.is_on() {
            let by_distance = |(next, group)| Some((self.distance(next, to)?, next, group));
            let (_, next, group) = graph.strong(node).filter_map(by_distance).min().expect(EXISTS);
            branch.extend(graph, Statement::on(next), Why::LastOf(graph.group(group)));
            node = next;
        }
        for round in (0..self.distance(node, to).expect(EXISTS)).rev() {
            let mut onward = graph.weak(node).iter().flat_map(|&off| graph.strong(off).map(move |link| (off, link)));
            let (off, (next, group)) = onward.find(|&(_, (next, _))| to.is_in(self.row(round, next))).expect(EXISTS);
            branch.extend(graph, Statement::off(off), Why::Excluded(graph.rule_between(node, off)));
            branch.extend(graph, Statement::on(next), Why::LastOf(graph.group(group)));
            node = next;
        }
        if !to.is_on() {
            branch.extend(graph, to, Why::Excluded(graph.rule_between(node, to.node())));
        }
    }
}
