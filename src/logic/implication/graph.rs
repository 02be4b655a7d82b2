//! The graph that chains follow: a node for each candidate of a position, with the strong and weak links between them.

use std::collections::BTreeMap;

use crate::board::{Cell, Digits};
use crate::logic::geometry::{Candidate, Geometry};
use crate::logic::position::Position;
use crate::support::bits::{bits, has_several};

/// The chains' tables grow with the square of the candidates. No chain is looked for in a position with more.
const MOST_CANDIDATES: usize = 4096;

/// A candidate's number in a [`Graph`].
pub(in crate::logic) type NodeId = u16;

/// That a candidate is true ("on"), or that it is false ("off").
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::logic) struct Statement(u16);

impl Statement {
    pub(in crate::logic) fn on(node: NodeId) -> Self {
        Self(2 * node + 1)
    }

    pub(in crate::logic) fn off(node: NodeId) -> Self {
        Self(2 * node)
    }

    pub(in crate::logic) fn node(self) -> NodeId {
        self.0 / 2
    }

    pub(in crate::logic) fn is_on(self) -> bool {
        self.0 % 2 == 1
    }

    pub(in crate::logic) fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn is_in(self, words: &[u64]) -> bool {
        words[self.index() / 64] >> (self.0 % 64) & 1 == 1
    }

    pub(super) fn add_to(self, words: &mut [u64]) {
        words[self.index() / 64] |= 1 << (self.0 % 64);
    }
}

/// A set of statements, a bit for each. Its memory is reused for each intersection.
#[derive(Default)]
pub(in crate::logic) struct StatementSet(Vec<u64>);

impl StatementSet {
    /// The statements that all of `sets` hold.
    pub(in crate::logic) fn common_to<'a>(
        &mut self,
        mut sets: impl Iterator<Item = &'a [u64]>,
    ) -> impl Iterator<Item = Statement> {
        self.0.clear();
        self.0.extend(sets.next().unwrap_or_default());
        for set in sets {
            for (word, other) in self.0.iter_mut().zip(set) {
                *word &= other;
            }
        }
        self.0
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| bits(word).map(move |bit| Statement((64 * index + bit) as u16)))
    }
}

/// Candidates of which exactly one is true.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::logic) enum CandidateGroup {
    Cell(Cell),
    House(usize, u8),
}

impl CandidateGroup {
    /// Its candidates on an empty board.
    pub(super) fn all(self, geometry: &Geometry) -> Vec<Candidate> {
        match self {
            Self::Cell(cell) => geometry.digits().map(|digit| (cell, digit)).collect(),
            Self::House(house, digit) => geometry.houses[house].cells().iter().map(|&cell| (cell, digit)).collect(),
        }
    }
}

/// Which links a graph has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::logic) enum LinkKinds {
    All,
    /// Only those between places of one digit.
    OneDigit,
    /// Strong links only within a cell, and weak links only between places of one digit.
    TwoCandidateCells,
}

/// Many short lists in one allocation.
pub(super) struct Lists {
    items: Vec<u16>,
    ends: Vec<u32>,
}

impl Lists {
    pub(super) fn with_capacity(lists: usize, items: usize) -> Self {
        let mut ends = Vec::with_capacity(lists + 1);
        ends.push(0);
        Self { items: Vec::with_capacity(items), ends }
    }

    /// Adds an item to the list that is being made.
    pub(super) fn push(&mut self, item: u16) {
        self.items.push(item);
    }

    pub(super) fn end_list(&mut self) {
        self.ends.push(self.items.len() as u32);
    }

    pub(super) fn get(&self, list: u16) -> &[u16] {
        &self.items[self.ends[usize::from(list)] as usize..self.ends[usize::from(list) + 1] as usize]
    }
}

pub(in crate::logic) struct Graph {
    candidates: Vec<Candidate>,
    /// The node of each digit in each cell, or [`NodeId::MAX`].
    nodes: Vec<NodeId>,
    size: usize,
    groups: Vec<CandidateGroup>,
    /// The nodes of each group.
    members: Lists,
    /// The groups of each node.
    groups_of: Lists,
    /// For each node, those that it is weakly linked to.
    weak: Lists,
    /// The constraint behind each weak link that a variant's rule makes.
    by_rule: BTreeMap<(NodeId, NodeId), usize>,
}

impl Graph {
    /// The graph of a position, unless that has too many candidates.
    pub(in crate::logic) fn new(position: &Position, links: LinkKinds) -> Option<Self> {
        let geometry = position.geometry;
        let size = position.geometry.size;
        let mut candidates = Vec::with_capacity(256);
        let mut nodes = vec![NodeId::MAX; size * size * size];
        for (cell, digits) in position.cells().filter(|(_, digits)| has_several(digits.0)) {
            for digit in digits.iter() {
                nodes[cell * size + usize::from(digit) - 1] = candidates.len() as NodeId;
                candidates.push((cell, digit));
            }
        }
        let count = candidates.len();
        if count > MOST_CANDIDATES || count + geometry.houses.len() * size > usize::from(u16::MAX) {
            return None;
        }
        let mut graph = Self {
            candidates,
            nodes,
            size,
            groups: Vec::with_capacity(count),
            members: Lists::with_capacity(count, 4 * count),
            groups_of: Lists::with_capacity(count, 4 * count),
            weak: Lists::with_capacity(count, 12 * count),
            by_rule: BTreeMap::new(),
        };
        graph.add_groups(position, links);
        if links == LinkKinds::All {
            graph.find_links_of_rules(position);
        }
        graph.add_weak_links(position, links);
        Some(graph)
    }

    fn add_groups(&mut self, position: &Position, links: LinkKinds) {
        let geometry = position.geometry;
        let size = self.size;
        let mut of_cell = vec![None; size * size];
        let mut of_house = vec![None; geometry.houses.len() * size];
        for (cell, digits) in
            position.cells().filter(|(_, digits)| has_several(digits.0) && links != LinkKinds::OneDigit)
        {
            of_cell[cell] = Some(self.add_group(CandidateGroup::Cell(cell), digits.iter().map(|digit| (cell, digit))));
        }
        for house in position.houses().filter(|_| links != LinkKinds::TwoCandidateCells) {
            for (digit, &places) in (1..).zip(position.places_in(house)).filter(|&(_, &places)| has_several(places)) {
                let members = geometry.cells(house, places).map(|cell| (cell, digit));
                of_house[house * size + usize::from(digit) - 1] =
                    Some(self.add_group(CandidateGroup::House(house, digit), members));
            }
        }
        for &(cell, digit) in &self.candidates {
            let in_houses = geometry.houses_of[cell]
                .iter()
                .filter_map(|&(house, _)| of_house[house * size + usize::from(digit) - 1]);
            of_cell[cell].into_iter().chain(in_houses).for_each(|group| self.groups_of.push(group));
            self.groups_of.end_list();
        }
    }

    fn add_group(&mut self, group: CandidateGroup, members: impl Iterator<Item = Candidate>) -> u16 {
        for member in members {
            // Chains are only looked for once no single is left, so every member has a node.
            self.members.push(self.node(member).expect("a cell with one candidate shares it with no peer"));
        }
        self.members.end_list();
        self.groups.push(group);
        self.groups.len() as u16 - 1
    }

    /// Tries each candidate of each constraint by itself. What the propagator then strikes is weakly linked to it.
    fn find_links_of_rules(&mut self, position: &Position) {
        if position.geometry.constraints.is_empty() {
            return;
        }
        let mut possible = position.possible_digits();
        for (index, constraint) in position.geometry.constraints.iter().enumerate() {
            for &cell in constraint.cells() {
                let before = possible[cell];
                for digit in before.iter().filter(|_| has_several(before.0)) {
                    possible[cell] = Digits::only(digit);
                    let others = constraint.supported(&possible).filter(|&(other, _)| other != cell);
                    for struck in others.flat_map(|(other, kept)| position.in_cell(other, Digits(!kept.0))) {
                        let is_plain = struck.1 == digit && position.geometry.sees(cell, struck.0);
                        if let (Some(a), Some(b), false) = (self.node((cell, digit)), self.node(struck), is_plain) {
                            self.by_rule.extend([((a, b), index), ((b, a), index)]);
                        }
                    }
                }
                possible[cell] = before;
            }
        }
    }

    /// The order of a node's links decides which of several equally short chains is found: the cell, then each house.
    fn add_weak_links(&mut self, position: &Position, links: LinkKinds) {
        let geometry = position.geometry;
        let has_other_peers = !geometry.rules.pairs().is_empty() || !geometry.rules.cages().is_empty();
        let mut linked_from = vec![NodeId::MAX; self.candidates.len()];
        for (node, &(cell, digit)) in (0..).zip(&self.candidates) {
            linked_from[usize::from(node)] = node;
            let mut link = |other: NodeId| {
                if other != NodeId::MAX && std::mem::replace(&mut linked_from[usize::from(other)], node) != node {
                    self.weak.push(other);
                }
            };
            let node_in = |cell: Cell| self.nodes[cell * self.size + usize::from(digit) - 1];
            if links != LinkKinds::TwoCandidateCells {
                self.groups_of.get(node).iter().flat_map(|&group| self.members.get(group)).copied().for_each(&mut link);
            }
            if has_other_peers || links == LinkKinds::TwoCandidateCells {
                geometry.peers[cell].iter().map(|&peer| node_in(peer)).for_each(&mut link);
            }
            if !self.by_rule.is_empty() {
                for (&(_, other), _) in self.by_rule.range((node, 0)..=(node, NodeId::MAX)) {
                    link(other);
                }
            }
            self.weak.end_list();
        }
    }

    pub(in crate::logic) fn nodes(&self) -> std::ops::Range<NodeId> {
        0..self.candidates.len() as NodeId
    }

    pub(in crate::logic) fn groups(&self) -> std::ops::Range<u16> {
        0..self.groups.len() as u16
    }

    pub(super) fn statements(&self) -> usize {
        2 * self.candidates.len()
    }

    pub(in crate::logic) fn candidate(&self, node: NodeId) -> Candidate {
        self.candidates[usize::from(node)]
    }

    pub(in crate::logic) fn node(&self, (cell, digit): Candidate) -> Option<NodeId> {
        Some(self.nodes[cell * self.size + usize::from(digit) - 1]).filter(|&node| node != NodeId::MAX)
    }

    pub(in crate::logic) fn group(&self, group: u16) -> CandidateGroup {
        self.groups[usize::from(group)]
    }

    pub(in crate::logic) fn members(&self, group: u16) -> &[NodeId] {
        self.members.get(group)
    }

    pub(super) fn groups_of(&self, node: NodeId) -> &[u16] {
        self.groups_of.get(node)
    }

    /// The nodes that are false if this one is true.
    pub(in crate::logic) fn weak(&self, node: NodeId) -> &[NodeId] {
        self.weak.get(node)
    }

    /// The nodes that are true if this one is false, each with the group that says so.
    pub(in crate::logic) fn strong(&self, node: NodeId) -> impl Iterator<Item = (NodeId, u16)> {
        self.groups_of(node).iter().filter_map(move |&group| match *self.members(group) {
            // The node is one of the two, so XOR with both leaves the other.
            [a, b] => Some((a ^ b ^ node, group)),
            _ => None,
        })
    }

    /// The constraint that makes a weak link, unless the link only says that a cell holds one digit or that peers
    /// differ.
    pub(super) fn rule_between(&self, a: NodeId, b: NodeId) -> Option<usize> {
        self.by_rule.get(&(a, b)).copied()
    }
}
