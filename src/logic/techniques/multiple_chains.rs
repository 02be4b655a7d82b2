//! Multiple forcing chains: follow every candidate of a cell, or every place of a digit in a house, to the same end.
//!
//! ```text
//!            2 -- ... --.
//! r5c5 is    4 -- ... --+-->  r1c8 is not 6
//!            9 -- ... --'
//! ```
//!
//! Each branch is a plain chain. The length is that of all the branches together.

use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::implication::{
    Argument, CandidateGroup, Graph, LinkKinds, Proof, Shortlist, Statement, StatementSet, StaticChains,
};
use crate::logic::position::Position;
use crate::logic::step::Technique;

const OF_A_CELL: Technique = Technique::new("cell-forcing-chain", 80);
const OF_A_HOUSE: Technique = Technique::new("house-forcing-chain", 80);

pub(super) const MULTIPLE: Finder = Finder::new(&[&OF_A_CELL, &OF_A_HOUSE], find);

fn find(position: &Position, collector: &mut StepCollector) -> Flow {
    let Some(graph) = Graph::new(position, LinkKinds::All) else { return Ok(()) };
    let reach = StaticChains::new(&graph);
    let mut shortlist = Shortlist::new(&graph, collector);
    let mut common = StatementSet::default();
    for group in graph.groups() {
        let members = graph.members(group);
        let technique = if let CandidateGroup::Cell(_) = graph.group(group) { &OF_A_CELL } else { &OF_A_HOUSE };
        for conclusion in common.common_to(members.iter().map(|&member| reach.consequences(member))) {
            let length = members.iter().filter_map(|&member| reach.length(Statement::on(member), conclusion)).sum();
            shortlist.enter(technique, conclusion, length, group);
        }
    }
    for entry in shortlist.into_entries() {
        let branch = |&member| reach.chain(Statement::on(member), entry.conclusion);
        let branches = graph.members(entry.plan).iter().map(branch).collect();
        let proof = Proof { argument: Argument::EachOf(graph.group(entry.plan)), branches };
        collector.steps.push(proof.into_step(&graph, &entry));
    }
    Ok(())
}
