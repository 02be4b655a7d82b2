//! Chains and cycles: strong and weak links in turn, leading from an assumption to its opposite or back to the start.
//!
//! ```text
//! 5 in r1c1  -weak-  5 in r1c7  =strong=  3 in r1c7  -weak-  3 in r4c7  =strong=  3 in r4c1  -weak- ...
//!    true              false                true               false                true
//! ```
//!
//! If the chain comes to "r1c1 is not 5", then that is so. If it closes into a cycle, one side of every weak link is
//! true, and whatever sees both sides is false. An X-chain or X-cycle stays with one digit. A Y-cycle has all its
//! strong links within cells. Those are easier to see than the mixed forms, and a longer chain is harder than a shorter
//! one.

use smallvec::SmallVec;

use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::implication::{
    Argument, Branch, Graph, LinkKinds, NodeId, Proof, Shortlist, Statement, StaticChains,
};
use crate::logic::position::Position;
use crate::logic::step::{Eliminations, Step, Technique};

const X_CYCLE: Technique = Technique::new("x-cycle", 65);
const Y_CYCLE: Technique = Technique::new("y-cycle", 65);
const X_CHAIN: Technique = Technique::new("x-chain", 66);
const CYCLE: Technique = Technique::new("cycle", 70);
const FORCING_CHAIN: Technique = Technique::new("forcing-chain", 70);

pub(super) const CHAINS: Finder = Finder::new(&[&X_CYCLE, &Y_CYCLE, &X_CHAIN, &CYCLE, &FORCING_CHAIN], find);

/// The links of each kind of chain, and its techniques for a cycle and for an open chain.
const KINDS: [(LinkKinds, &Technique, Option<&Technique>); 3] = [
    (LinkKinds::OneDigit, &X_CYCLE, Some(&X_CHAIN)),
    (LinkKinds::TwoCandidateCells, &Y_CYCLE, None),
    (LinkKinds::All, &CYCLE, Some(&FORCING_CHAIN)),
];

enum ChainPlan {
    Cycle(Branch),
    /// An open chain, of the kind with this index in [`KINDS`].
    Chain(usize),
}

fn find(position: &Position, collector: &mut StepCollector) -> Flow {
    let Some(graph) = Graph::new(position, LinkKinds::All) else { return Ok(()) };
    let reach = StaticChains::new(&graph);
    // Every chain and cycle shows some candidate to refute itself, so only those need a closer look.
    let refutes_itself = |statement: &Statement| reach.length(*statement, statement.opposite()).is_some();
    let refuted: Vec<Statement> =
        graph.nodes().flat_map(|node| [Statement::on(node), Statement::off(node)]).filter(refutes_itself).collect();
    if refuted.is_empty() {
        return Ok(());
    }
    let narrower = [0, 1].map(|kind| Graph::new(position, KINDS[kind].0).expect("it has the same candidates"));
    let reaches = [StaticChains::new(&narrower[0]), StaticChains::new(&narrower[1]), reach];
    let mut shortlist = Shortlist::new(&graph, collector);
    for (kind, (reach, (_, cycle, chain))) in reaches.iter().zip(KINDS).enumerate() {
        for &assumption in &refuted {
            let conclusion = assumption.opposite();
            let Some(length) = reach.length(assumption, conclusion) else { continue };
            let longest = shortlist.longest(cycle, conclusion);
            if assumption.is_on()
                && collector.allows(cycle)
                // A cycle leaves out the assumption and its opposite, so it may be two statements shorter than the
                // chain.
                && length - 2 <= longest
                && let Some(branch) = shortest_cycle(position, &graph, reach, assumption.node(), longest)
            {
                shortlist.enter(cycle, conclusion, branch.0.len() as u32, ChainPlan::Cycle(branch));
            }
            if let Some(chain) = chain.filter(|chain| collector.allows(chain)) {
                shortlist.enter(chain, conclusion, length, ChainPlan::Chain(kind));
            }
        }
    }
    for entry in shortlist.into_entries() {
        collector.steps.push(match entry.plan {
            ChainPlan::Cycle(branch) => {
                let struck = struck_by_cycle(position, &branch);
                let proof = Proof { argument: Argument::Loop, branches: vec![branch] };
                Step::striking(entry.technique, struck, proof).rated(entry.difficulty)
            }
            ChainPlan::Chain(kind) => {
                let branches = vec![reaches[kind].chain(entry.conclusion.opposite(), entry.conclusion)];
                Proof { argument: Argument::Contradiction, branches }.into_step(&graph, &entry)
            }
        });
    }
    Ok(())
}

/// The shortest cycle that strikes `target` from outside, unless it is longer than `longest`.
///
/// The target sees two candidates of its digit on the cycle, one of which is true. So the cycle is a chain from "not
/// the first" to the second, and another chain back.
fn shortest_cycle(
    position: &Position,
    graph: &Graph,
    reach: &StaticChains,
    target: NodeId,
    longest: u32,
) -> Option<Branch> {
    let (cell, digit) = graph.candidate(target);
    let is_peer =
        |&node: &NodeId| graph.candidate(node).1 == digit && position.geometry.sees(cell, graph.candidate(node).0);
    let in_sight: SmallVec<[NodeId; 16]> = graph.weak(target).iter().copied().filter(is_peer).collect();
    let mut cycles: SmallVec<[(u32, Statement, Statement); 4]> = SmallVec::new();
    for (index, &first) in in_sight.iter().enumerate() {
        for &second in &in_sight[index + 1..] {
            let (from, to) = (Statement::off(first), Statement::on(second));
            let length = reach.length(from, to).and_then(|there| Some(there + reach.length(to, from)? - 2));
            cycles.extend(length.filter(|&length| length <= longest).map(|length| (length, from, to)));
        }
    }
    cycles.sort_unstable();
    cycles.into_iter().map(|(_, from, to)| reach.cycle(from, to)).find(|Branch(lines)| {
        let is_new = |index: usize| lines[..index].iter().all(|earlier| earlier.candidate != lines[index].candidate);
        (0..lines.len()).all(|index| is_new(index) && lines[index].candidate.0 != cell)
    })
}

/// Either the candidates that a cycle calls true all are, or those that it calls false all are.
/// So a candidate outside it is false if it sees one of each.
fn struck_by_cycle(position: &Position, Branch(lines): &Branch) -> Eliminations {
    let mut struck = Eliminations::new();
    for (first, digit) in lines.iter().filter(|line| line.is_on).map(|line| line.candidate) {
        for second in lines.iter().filter(|line| !line.is_on && line.candidate.1 == digit) {
            struck.extend(position.seeing_all(&[first, second.candidate.0], digit));
        }
    }
    struck.retain(|&mut (cell, _)| lines.iter().all(|line| line.candidate.0 != cell));
    struck
}
