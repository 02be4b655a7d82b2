//! Shorter equations that follow from a long one, by subtracting others that overlap it.
//!
//! ```text
//!   a + b + c + d + e = x        Two arrows that share most of their shafts.
//!       b + c + d + e = y        Their difference is a = x - y.
//! ```
//!
//! The bounds of a long equation are so wide that it strikes nothing until its cells are nearly full, while a short
//! one strikes at once. Houses and cages are subtracted too, since their sums are known.

use super::implied_sums::{Sum, sum_with_weights};
use super::{Cell, Equation, Network, Primitive};

/// The most terms to look at in all. The equations that are left after that stay as they are.
const ALLOWANCE: usize = 5_000_000;

/// Each form that an equation of `network` takes as it is made shorter, one subtraction at a time.
pub(super) fn shortened_equations(network: &Network) -> Vec<Sum> {
    let equations = network.relations.iter().filter_map(|relation| match &relation.primitive {
        Primitive::Linear(equation) => Some(equation),
        Primitive::Table(_) | Primitive::Regular(_) => None,
    });
    if equations.clone().next().is_none() {
        return Vec::new();
    }
    let house_total = (network.size * (network.size + 1) / 2) as i64;
    let houses = network.houses.iter().map(|house| Equation::plain_sum(house.cells(), house_total));
    let cages = network.cages.iter().filter_map(|cage| Some(Equation::plain_sum(cage.cells(), cage.sum()?.into())));
    let known: Vec<Equation> = equations.clone().cloned().chain(cages).chain(houses).collect();

    let mut steps_left = ALLOWANCE / known.iter().map(|equation| equation.cells.len()).sum::<usize>();
    let mut shortened = Vec::new();
    for (index, equation) in equations.enumerate().take(steps_left) {
        let mut weights = vec![0; network.domains.len()];
        let mut total = 0;
        add_multiple(&mut weights, &mut total, equation, 1);
        while steps_left > 0 {
            steps_left -= 1;
            let others = known.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, other)| other);
            let choices =
                others.flat_map(|other| [1, -1].map(|sign| (terms_saved(&weights, other, sign), other, sign)));
            let Some((1.., other, sign)) = choices.max_by_key(|&(saved, ..)| saved) else { break };
            add_multiple(&mut weights, &mut total, other, sign);
            shortened.push(sum_with_weights(&weights, total));
        }
    }
    shortened
}

fn add_multiple(weights: &mut [i64], total: &mut i64, equation: &Equation, factor: i64) {
    for (cell, weight) in equation.terms() {
        weights[cell] += factor * weight;
    }
    *total += factor * equation.total;
}

/// By how many terms the sum with these `weights` gets shorter if `other` times `sign` is added to it.
fn terms_saved(weights: &[i64], other: &Equation, sign: i64) -> isize {
    let saved =
        |(cell, weight): (Cell, i64)| isize::from(weights[cell] + sign * weight == 0) - isize::from(weights[cell] == 0);
    other.terms().map(saved).sum()
}
