//! Dynamic forcing chains: follow an assumption by singles, keeping all that it strikes on the way.
//!
//! ```text
//!             .--> r2c2 is not 4 --.
//! r1c1 is 4 --+                    +--> r2c2 is 9, the last of 4, 7 and 9 --> ...
//!             '--> ... is not 7 ---'
//! ```
//!
//! An assumption that leads to a contradiction is false. A statement is true if it follows from every member of a
//! group, or from a candidate's being true and from its being false. This is as near to guessing as logic comes: the
//! difference is that nothing is written in until the proof is whole, and that the shortest proof is looked for.

use super::variant_rules::RULES;
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::implication::{
    Argument, ChainFollower, Graph, ImplicationTrail, InnerSteps, LinkKinds, NodeId, Proof, Shortlist, ShortlistEntry,
    Statement, StatementSet,
};
use crate::logic::position::Position;
use crate::logic::step::Technique;

const DYNAMIC_CHAIN: Technique = Technique::new("dynamic-forcing-chain", 85);

pub(super) const DYNAMIC: Finder = Finder::new(&[&DYNAMIC_CHAIN], |position, collector| {
    let has_rules = !position.geometry.constraints.is_empty();
    find(position, collector, &DYNAMIC_CHAIN, has_rules.then_some(&RULES.find))
});

const NODES_PER_CLOCK_CHECK: NodeId = 32;

/// Which argument proves a conclusion, so that it can be written out later.
#[derive(Clone, Copy)]
enum DynamicPlan {
    Contradiction,
    EachOf(u16),
    EitherWay(NodeId),
}

/// Finds dynamic chains that may take `inner_steps` within themselves.
pub(super) fn find(
    position: &Position,
    collector: &mut StepCollector,
    technique: &'static Technique,
    inner_steps: Option<InnerSteps>,
) -> Flow {
    let Some(graph) = Graph::new(position, LinkKinds::All) else { return Ok(()) };
    let mut follower = ChainFollower::new(position, &graph, inner_steps);
    let mut shortlist = Shortlist::new(&graph, collector);
    let mut common = StatementSet::default();
    let (mut if_true, mut if_false) = (Vec::new(), Vec::new());
    for node in graph.nodes() {
        if node % NODES_PER_CLOCK_CHECK == 0 {
            collector.check_time()?;
        }
        let (on, off) = (Statement::on(node), Statement::off(node));
        if_true.push(follower.follow(on, collector)?);
        enter_contradiction(
            &mut shortlist,
            &mut follower,
            technique,
            on,
            &if_true[usize::from(node)],
            DynamicPlan::Contradiction,
        );
        // Without a strong link or a technique to call on, nothing follows from a candidate's being false.
        let leads_on = inner_steps.is_some() || graph.strong(node).next().is_some();
        let trail = if leads_on { Some(follower.follow(off, collector)?) } else { None };
        if let Some(trail) = &trail {
            enter_contradiction(&mut shortlist, &mut follower, technique, off, trail, DynamicPlan::Contradiction);
        }
        if_false.push(trail);
    }
    let mut enter_common = |trails: &[&ImplicationTrail], plan| {
        for conclusion in common.common_to(trails.iter().map(|trail| &trail.consequences[..])) {
            let longest = shortlist.longest(technique, conclusion);
            if trails.iter().map(|trail| trail.depth(conclusion)).sum::<u32>() <= longest {
                let length = trails.iter().map(|trail| follower.length(trail, conclusion)).sum();
                shortlist.enter(technique, conclusion, length, plan);
            }
        }
    };
    let mut trails = Vec::new();
    for group in graph.groups() {
        trails.clear();
        trails.extend(graph.members(group).iter().map(|&member| &if_true[usize::from(member)]));
        enter_common(&trails, DynamicPlan::EachOf(group));
    }
    for (node, (if_true, if_false)) in graph.nodes().zip(if_true.iter().zip(&if_false)) {
        if let Some(if_false) = if_false.as_ref().filter(|_| position.candidates(graph.candidate(node).0).len() > 2) {
            enter_common(&[if_true, if_false], DynamicPlan::EitherWay(node));
        }
    }
    for entry in shortlist.into_entries() {
        let proof = write_proof(&entry, &graph, &follower, &if_true, &if_false);
        collector.steps.push(proof.into_step(&graph, &entry));
    }
    Ok(())
}

/// Writes out the proof that an entry plans, from the trails of each node's being true and being false.
fn write_proof(
    entry: &ShortlistEntry<DynamicPlan>,
    graph: &Graph,
    follower: &ChainFollower,
    if_true: &[ImplicationTrail],
    if_false: &[Option<ImplicationTrail>],
) -> Proof {
    let trail_of = |assumption: Statement| match usize::from(assumption.node()) {
        node if assumption.is_on() => &if_true[node],
        node => if_false[node].as_ref().expect("only followed assumptions are in a plan"),
    };
    let branch = |assumption| follower.branch(trail_of(assumption), assumption, &[entry.conclusion]);
    let (argument, branches) = match entry.plan {
        DynamicPlan::Contradiction => {
            let assumption = entry.conclusion.opposite();
            (Argument::Contradiction, vec![follower.refutation(trail_of(assumption), assumption)])
        }
        DynamicPlan::EachOf(group) => {
            let branches = graph.members(group).iter().map(|&member| branch(Statement::on(member)));
            (Argument::EachOf(graph.group(group)), branches.collect())
        }
        DynamicPlan::EitherWay(node) => {
            (Argument::EitherWay, vec![branch(Statement::on(node)), branch(Statement::off(node))])
        }
    };
    Proof { argument, branches }
}

/// Enters the opposite of an assumption if its trail ends in a conflict. The length is that of the proofs of the two
/// conflicting statements, added together.
pub(super) fn enter_contradiction<P>(
    shortlist: &mut Shortlist<P>,
    follower: &mut ChainFollower,
    technique: &'static Technique,
    assumption: Statement,
    trail: &ImplicationTrail,
    plan: P,
) {
    if let Some(conflict) = trail.conflict {
        let length = follower.length(trail, conflict) + follower.length(trail, conflict.opposite());
        shortlist.enter(technique, assumption.opposite(), length, plan);
    }
}
