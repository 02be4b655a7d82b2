//! The technique `rule`, for variants: strike the candidates that a single cage, line or dot cannot use.
//!
//! ```text
//! +-4---------+
//! | 13     13 |      Two different digits that add up to 4 are 1 and 3.
//! +-----------+
//! ```
//!
//! The work is done by the rule's propagator, which knows that peers differ, so a new rule needs nothing here. The rating is our own: it lies just
//! above a naked single, since it too needs pencil marks and no search for a pattern.

use crate::board::Digits;
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::{Candidate, Geometry};
use crate::logic::position::Position;
use crate::logic::step::{Eliminations, Evidence, Highlight, Step, Technique, each_of};

const RULE: Technique = Technique::new("rule", 24);

pub(super) const RULES: Finder = Finder::new(&[&RULE], find);

/// An index into the geometry's constraints.
struct ByRule(usize);

fn find(position: &Position, collector: &mut StepCollector) -> Flow {
    if position.geometry.constraints.is_empty() {
        return Ok(());
    }
    let possible = position.possible_digits();
    for (index, constraint) in position.geometry.constraints.iter().enumerate() {
        let unsupported = |(cell, kept): (_, Digits)| position.in_cell(cell, possible[cell] - kept);
        let struck: Eliminations = constraint.supported(&possible).flat_map(unsupported).collect();
        if !struck.is_empty() {
            collector.add(Step::striking(&RULE, struck, ByRule(index)))?;
        }
    }
    Ok(())
}

impl Evidence for ByRule {
    fn reason(&self, geometry: &Geometry) -> String {
        let title = geometry.constraints[self.0].title(&geometry.rules);
        format!("Some candidates leave no way to satisfy {title}.")
    }

    fn highlight(&self, geometry: &Geometry) -> Highlight {
        Highlight::of(geometry.constraints[self.0].cells().iter().copied(), Digits::NONE)
    }

    fn premises(&self, geometry: &Geometry) -> Vec<Candidate> {
        each_of(geometry.constraints[self.0].cells().iter().copied(), Digits::up_to(geometry.size))
    }
}
