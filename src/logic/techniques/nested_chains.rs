//! Nested forcing chains: dynamic chains that, when singles run out, take harder steps within the assumption.
//!
//! ```text
//! r1c1 is 4 --> ... --> [ an X-wing, or a whole chain, that exists only now ] --> ... --> contradiction
//! ```
//!
//! Each level allows more inside: simple patterns, then chains, multiple chains and dynamic chains. After that the
//! inner chains are themselves nested, ever deeper, so that every puzzle with one solution is solved in the end.

use super::{
    chains, dynamic_chains, fish, innies_and_outies, locked_candidates, multiple_chains, needed_digit, subsets,
    variant_rules,
};
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::implication::{Graph, LinkKinds};
use crate::logic::position::Position;
use crate::logic::step::Technique;

const LEVELS: [Technique; 5] = [
    Technique::new("dynamic-forcing-chain-plus", 90),
    Technique::new("nested-forcing-chain", 95),
    Technique::new("nested-multiple-chain", 100),
    Technique::new("nested-dynamic-chain", 105),
    Technique::new("deeply-nested-chain", 105),
];

pub(super) const WITH_PATTERNS: Finder = Finder::new(&[&LEVELS[0]], |position, collector| find(position, collector, 0));
pub(super) const WITH_CHAINS: Finder = Finder::new(&[&LEVELS[1]], |position, collector| find(position, collector, 1));
pub(super) const WITH_MULTIPLE: Finder = Finder::new(&[&LEVELS[2]], |position, collector| find(position, collector, 2));
pub(super) const WITH_DYNAMIC: Finder = Finder::new(&[&LEVELS[3]], |position, collector| find(position, collector, 3));
/// It deepens until it finds a step, which only a puzzle with one solution is sure to have.
pub(super) const DEEPER: Finder = Finder::new(&[&LEVELS[4]], find_ever_deeper).assuming_uniqueness();

/// From this level on, the inner chains are nested too. Their own level is lower by this much.
const DEEPLY_NESTED: usize = 4;

/// The patterns that every level allows inside a chain.
const PATTERNS: [Finder; 7] = [
    variant_rules::RULES,
    locked_candidates::LOCKED,
    needed_digit::NEEDED,
    innies_and_outies::SUMS,
    subsets::HIDDEN_PAIRS,
    subsets::NAKED_PAIRS,
    fish::X_WINGS,
];

fn find(position: &Position, collector: &mut StepCollector, level: usize) -> Flow {
    let technique = &LEVELS[level.min(LEVELS.len() - 1)];
    dynamic_chains::find(position, collector, technique, Some(&|inner, collector| find_inner(inner, collector, level)))
}

fn find_ever_deeper(position: &Position, collector: &mut StepCollector) -> Flow {
    let mut level = DEEPLY_NESTED;
    while collector.steps.is_empty() && Graph::new(position, LinkKinds::All).is_some() {
        find(position, collector, level)?;
        level += 1;
    }
    Ok(())
}

/// Hands in every step of the first technique that this level allows inside a chain and that finds any.
fn find_inner(position: &Position, collector: &mut StepCollector, level: usize) -> Flow {
    let chains: &[Finder] = match level {
        1 => &[chains::CHAINS],
        2 => &[chains::CHAINS, multiple_chains::MULTIPLE],
        3 => &[dynamic_chains::DYNAMIC],
        _ => &[],
    };
    for finder in PATTERNS.iter().chain(chains) {
        (finder.find)(position, collector)?;
        if !collector.steps.is_empty() {
            return Ok(());
        }
    }
    match level.checked_sub(DEEPLY_NESTED) {
        Some(inner_level) => find(position, collector, inner_level),
        None => Ok(()),
    }
}
