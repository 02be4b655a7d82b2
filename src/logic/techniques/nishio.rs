//! Nishio: assume one place for a digit, and follow that digit alone until some house has no room for it.
//!
//! ```text
//! 7? . . | x . . |      A 7 at the first place strikes the x's. That leaves the next box one place,
//! .  . . | . 7 . |      which strikes more, and so on. Unlike an X-chain, it may use a house that had
//! x  . . | . . . |      three places at first and has lost two of them on the way.
//! ```

use super::dynamic_chains::enter_contradiction;
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::implication::{Argument, ChainFollower, Graph, LinkKinds, Proof, Shortlist, Statement};
use crate::logic::position::Position;
use crate::logic::step::Technique;

const NISHIO: Technique = Technique::new("nishio", 75);

pub(super) const NISHIOS: Finder = Finder::new(&[&NISHIO], find);

fn find(position: &Position, collector: &mut StepCollector) -> Flow {
    let Some(graph) = Graph::new(position, LinkKinds::OneDigit) else { return Ok(()) };
    let mut follower = ChainFollower::new(position, &graph, None);
    let mut shortlist = Shortlist::new(&graph, collector);
    for assumption in graph.nodes().flat_map(|node| [Statement::on(node), Statement::off(node)]) {
        if assumption.is_on() || graph.strong(assumption.node()).next().is_some() {
            let trail = follower.follow(assumption, collector)?;
            enter_contradiction(&mut shortlist, &mut follower, &NISHIO, assumption, &trail, ());
        }
    }
    for entry in shortlist.into_entries() {
        let assumption = entry.conclusion.opposite();
        let trail = follower.follow(assumption, collector)?;
        let branches = vec![follower.refutation(&trail, assumption)];
        collector.steps.push(Proof { argument: Argument::Contradiction, branches }.into_step(&graph, &entry));
    }
    Ok(())
}
