//! Encodes a killer cage's sum as SAT clauses.
//!
//! Go through the digits in rising order, using each or passing it over. What is left to do after each
//! digit is a [`CageSum`], so the ways to fill the cage are the paths through a layered graph, which stays
//! small where the list of ways is huge. Each edge gets a variable, and the clauses say that the true
//! edges form a path. Unit propagation then strikes every digit that no path uses.

use std::collections::BTreeMap;

use super::choice_variables::Choices;
use super::clauses::{Clauses, implies, variable};
use crate::model::{Budget, Cage, CageSum, ModelError};

pub(super) fn add_sum(
    clauses: &mut Clauses,
    choices: &Choices,
    cage: &Cage,
    budget: &mut Budget,
) -> Result<(), ModelError> {
    let Some(whole) = choices.sum(cage) else { return Ok(()) };
    if !whole.is_in_reach() {
        clauses.add([]);
        return Ok(());
    }
    // The nodes of a layer, each with the edges that lead to it. The first node needs none.
    let mut layer: BTreeMap<CageSum, Vec<i32>> = BTreeMap::from([(whole, Vec::new())]);
    for digit in whole.digits.iter() {
        let places: Vec<i32> = choices.places(cage.cells(), digit).map(variable).collect();
        let used = clauses.new_variable();
        clauses.add(implies(used, &places));
        for &place in &places {
            clauses.add([-place, used]);
        }

        let mut next: BTreeMap<CageSum, Vec<i32>> = BTreeMap::new();
        let (mut using, mut passing) = (Vec::new(), Vec::new());
        for (node, entering) in layer {
            let mut leaving = Vec::new();
            for (label, labelled) in [(used, &mut using), (-used, &mut passing)] {
                let Some(target) = node.after_lowest(label == used) else { continue };
                let edge = clauses.new_variable();
                clauses.add([-edge, label]);
                if node != whole {
                    clauses.add(implies(edge, &entering));
                }
                next.entry(target).or_default().push(edge);
                labelled.push(edge);
                leaving.push(edge);
            }
            for &edge in &entering {
                clauses.add(implies(edge, &leaving));
            }
        }
        clauses.add(implies(used, &using));
        clauses.add(implies(-used, &passing));
        layer = next;
        budget.allow(clauses.literals.len())?;
    }
    Ok(())
}
