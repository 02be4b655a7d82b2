//! Follows a dynamic chain: all that an assumption implies, when the candidates that it strikes stay struck.
//!
//! It is unit propagation, breadth first, so that proofs come out short. When that stalls, it may call on whole
//! techniques in the position that it has reached.

use std::cell::Cell;
use std::rc::Rc;

use super::graph::{Graph, NodeId, Statement};
use super::proof::{Branch, Line, Why};
use crate::board::Digits;
use crate::logic::finder::{Flow, Quit, StepCollector};
use crate::logic::position::Position;
use crate::logic::step::Step;

/// A function that finds the steps that a chain may use under its assumption.
pub(in crate::logic) type InnerSteps<'a> = &'a dyn Fn(&Position, &mut StepCollector) -> Flow;

/// Why a statement was derived.
#[derive(Clone, Copy)]
enum DerivedFrom {
    Assumed,
    ExcludedBy(NodeId),
    LastOf(u16),
    /// An index into [`ImplicationTrail::inner`].
    Inner(u16),
}

struct Derivation {
    origin: DerivedFrom,
    /// The number of statements on one path back to the assumption. The proof has at least this many.
    depth: u16,
    /// The length of the whole proof, once that has been counted.
    length: Cell<u32>,
}

struct InnerStep {
    step: Rc<Step>,
    /// The nodes that it needs to be false.
    premises: Vec<NodeId>,
    length: u32,
}

/// The statements that follow from one assumption, each with its origin.
pub(in crate::logic) struct ImplicationTrail {
    derivations: Vec<Derivation>,
    /// For each statement that has been derived, its index in `derivations`.
    indexes: Vec<u16>,
    /// The statements that follow, as bits.
    pub(in crate::logic) consequences: Vec<u64>,
    /// The statement that was derived when its opposite already had been. It ends the trail.
    pub(in crate::logic) conflict: Option<Statement>,
    inner: Vec<InnerStep>,
}

/// Follows assumptions in one position, and measures and writes out their proofs.
pub(in crate::logic) struct ChainFollower<'a> {
    position: &'a Position<'a>,
    graph: &'a Graph,
    inner_steps: Option<InnerSteps<'a>>,
    /// The value of `groups` before any assumption.
    groups_at_start: Vec<(u16, NodeId)>,
    /// For each group, how many members are not yet false, and the exclusive or of their ids. When one member is left,
    /// that is its id.
    groups: Vec<(u16, NodeId)>,
    true_nodes: Vec<NodeId>,
    false_nodes: Vec<NodeId>,
    /// For each statement and then each inner step, the number of the last call of `length` that visited it. `walks`
    /// counts those calls, so the marks never need clearing.
    visits: Vec<u32>,
    walks: u32,
    stack: Vec<Statement>,
}

impl ImplicationTrail {
    fn derivation(&self, statement: Statement) -> &Derivation {
        &self.derivations[usize::from(self.indexes[statement.index()])]
    }

    fn knows(&self, statement: Statement) -> bool {
        statement.is_in(&self.consequences)
    }

    pub(in crate::logic) fn depth(&self, statement: Statement) -> u32 {
        self.derivation(statement).depth.into()
    }

    /// Notes a new statement. Says whether the trail goes on, which it does unless the opposite is known.
    fn derive(&mut self, statement: Statement, origin: DerivedFrom, depth: u16) -> bool {
        self.indexes[statement.index()] = self.derivations.len() as u16;
        self.derivations.push(Derivation { origin, depth, length: Cell::new(0) });
        if self.knows(statement.opposite()) {
            self.conflict = Some(statement);
            return false;
        }
        statement.add_to(&mut self.consequences);
        true
    }

    fn for_each_cause(&self, graph: &Graph, statement: Statement, mut visit: impl FnMut(Statement)) {
        let falsified = match self.derivation(statement).origin {
            DerivedFrom::Assumed => return,
            DerivedFrom::ExcludedBy(node) => return visit(Statement::on(node)),
            DerivedFrom::LastOf(group) => graph.members(group),
            DerivedFrom::Inner(index) => &self.inner[usize::from(index)].premises,
        };
        for &node in falsified.iter().filter(|&&node| node != statement.node()) {
            visit(Statement::off(node));
        }
    }
}

impl<'a> ChainFollower<'a> {
    pub(in crate::logic) fn new(
        position: &'a Position<'a>,
        graph: &'a Graph,
        inner_steps: Option<InnerSteps<'a>>,
    ) -> Self {
        let summary = |members: &[NodeId]| (members.len() as u16, members.iter().fold(0, |all, node| all ^ node));
        let groups: Vec<_> = graph.groups().map(|group| summary(graph.members(group))).collect();
        let visits = vec![0; graph.statements() + graph.nodes().len()];
        Self {
            position,
            graph,
            inner_steps,
            groups_at_start: groups.clone(),
            groups,
            true_nodes: Vec::new(),
            false_nodes: Vec::new(),
            visits,
            walks: 0,
            stack: Vec::new(),
        }
    }

    pub(in crate::logic) fn follow(
        &mut self,
        assumption: Statement,
        collector: &StepCollector,
    ) -> Result<ImplicationTrail, Quit> {
        let statements = self.graph.statements();
        let mut trail = ImplicationTrail {
            derivations: Vec::with_capacity(64),
            indexes: vec![0; statements],
            consequences: vec![0; statements.div_ceil(64)],
            conflict: None,
            inner: Vec::new(),
        };
        trail.derive(assumption, DerivedFrom::Assumed, 1);
        self.groups.copy_from_slice(&self.groups_at_start);
        self.true_nodes.clear();
        self.false_nodes.clear();
        let queue = if assumption.is_on() { &mut self.true_nodes } else { &mut self.false_nodes };
        queue.push(assumption.node());
        // How many of the true nodes and of the false ones have been propagated.
        let mut done = (0, 0);
        // The position under the assumption, and how many false nodes are struck in it. It is made when first needed.
        let mut reached: Option<(Position, usize)> = None;
        while self.propagate(&mut trail, &mut done)
            && let Some(inner_steps) = self.inner_steps
        {
            collector.check_time()?;
            let (position, struck) = reached.get_or_insert_with(|| (self.position.clone(), 0));
            for &node in &self.false_nodes[*struck..] {
                position.strike(self.graph.candidate(node));
            }
            *struck = self.false_nodes.len();
            let mut inner = collector.inner();
            inner_steps(position, &mut inner)?;
            let is_consistent = inner.steps.into_iter().all(|step| self.adopt(&mut trail, step, *struck));
            if !is_consistent || self.false_nodes.len() == *struck {
                break;
            }
        }
        Ok(trail)
    }

    /// Works through the new statements, true ones first. Says whether that ended without a conflict.
    fn propagate(&mut self, trail: &mut ImplicationTrail, (done_true, done_false): &mut (usize, usize)) -> bool {
        loop {
            while let Some(&node) = self.true_nodes.get(*done_true) {
                *done_true += 1;
                let depth = trail.depth(Statement::on(node)) as u16 + 1;
                for &other in self.graph.weak(node) {
                    if !trail.knows(Statement::off(other)) {
                        if !trail.derive(Statement::off(other), DerivedFrom::ExcludedBy(node), depth) {
                            return false;
                        }
                        self.false_nodes.push(other);
                    }
                }
            }
            let Some(&node) = self.false_nodes.get(*done_false) else { return true };
            *done_false += 1;
            for &group in self.graph.groups_of(node) {
                let (left, last) = &mut self.groups[usize::from(group)];
                *left -= 1;
                *last ^= node;
                if *left == 1 && !trail.knows(Statement::on(*last)) {
                    let depth = trail.depth(Statement::off(node)) as u16 + 1;
                    if !trail.derive(Statement::on(*last), DerivedFrom::LastOf(group), depth) {
                        return false;
                    }
                    self.true_nodes.push(*last);
                }
            }
        }
    }

    /// Adds what an inner step strikes. It was found when `struck` nodes were false. Says whether the trail goes on.
    fn adopt(&mut self, trail: &mut ImplicationTrail, step: Step, struck: usize) -> bool {
        let graph = self.graph;
        let position = self.position;
        // A placement counts as striking the other candidates of its cell.
        let rivals =
            step.placement.into_iter().flat_map(|(cell, digit)| position.in_cell(cell, Digits(!Digits::only(digit).0)));
        let targets = step.eliminations.iter().copied().chain(rivals).filter_map(|candidate| graph.node(candidate));
        let targets: Vec<NodeId> = targets.filter(|&node| !trail.knows(Statement::off(node))).collect();
        if targets.is_empty() {
            return true;
        }
        let was_false =
            |node: &NodeId| trail.knows(Statement::off(*node)) && !self.false_nodes[struck..].contains(node);
        let premises =
            step.evidence.premises(position.geometry).into_iter().filter_map(|candidate| graph.node(candidate));
        let mut premises: Vec<NodeId> = premises.filter(was_false).collect();
        premises.sort_unstable();
        premises.dedup();
        let depth = premises.iter().map(|&node| trail.depth(Statement::off(node))).max().unwrap_or(0) as u16 + 1;
        let origin = DerivedFrom::Inner(trail.inner.len() as u16);
        trail.inner.push(InnerStep { length: step.evidence.length(), step: Rc::new(step), premises });
        self.false_nodes.extend(&targets);
        targets.into_iter().all(|node| trail.derive(Statement::off(node), origin, depth))
    }

    /// The number of statements in the proof of `statement`, including those of the inner steps that it uses.
    pub(in crate::logic) fn length(&mut self, trail: &ImplicationTrail, statement: Statement) -> u32 {
        let known = &trail.derivation(statement).length;
        if known.get() == 0 {
            self.walks += 1;
            self.stack.push(statement);
            let mut length = 0;
            while let Some(next) = self.stack.pop() {
                length += 1;
                if let DerivedFrom::Inner(index) = trail.derivation(next).origin {
                    let visit = &mut self.visits[self.graph.statements() + usize::from(index)];
                    if std::mem::replace(visit, self.walks) != self.walks {
                        length += trail.inner[usize::from(index)].length;
                    }
                }
                trail.for_each_cause(self.graph, next, |cause| {
                    if std::mem::replace(&mut self.visits[cause.index()], self.walks) != self.walks {
                        self.stack.push(cause);
                    }
                });
            }
            known.set(length);
        }
        known.get()
    }

    /// Writes out the proof of some statements, starting from the assumption.
    pub(in crate::logic) fn branch(
        &self,
        trail: &ImplicationTrail,
        assumption: Statement,
        ends: &[Statement],
    ) -> Branch {
        let mut branch = Branch::default();
        let mut lines = vec![None; self.graph.statements()];
        for &statement in std::iter::once(&assumption).chain(ends) {
            self.write(trail, statement, &mut branch, &mut lines);
        }
        branch
    }

    /// Writes out both sides of a trail's conflict.
    pub(in crate::logic) fn refutation(&self, trail: &ImplicationTrail, assumption: Statement) -> Branch {
        let conflict = trail.conflict.expect("only a trail with a conflict refutes its assumption");
        self.branch(trail, assumption, &[conflict.opposite(), conflict])
    }

    /// Writes a statement after its causes, unless it has a line already, and returns the number of its line.
    fn write(
        &self,
        trail: &ImplicationTrail,
        statement: Statement,
        branch: &mut Branch,
        lines: &mut [Option<u16>],
    ) -> u16 {
        if let Some(line) = lines[statement.index()] {
            return line;
        }
        let mut causes = smallvec::SmallVec::new();
        trail.for_each_cause(self.graph, statement, |cause| causes.push(self.write(trail, cause, branch, lines)));
        let why = match trail.derivation(statement).origin {
            DerivedFrom::Assumed => Why::Assumed,
            DerivedFrom::ExcludedBy(node) => Why::Excluded(self.graph.rule_between(node, statement.node())),
            DerivedFrom::LastOf(group) => Why::LastOf(self.graph.group(group)),
            DerivedFrom::Inner(index) => Why::Inner(trail.inner[usize::from(index)].step.clone()),
        };
        branch.0.push(Line {
            candidate: self.graph.candidate(statement.node()),
            is_on: statement.is_on(),
            why,
            causes,
        });
        let line = branch.0.len() as u16 - 1;
        lines[statement.index()] = Some(line);
        line
    }
}
