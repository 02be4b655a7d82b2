//! Implied sums: equations that follow from a board's cages and houses. Killer players call them innies and outies.
//!
//! Every house has a known total, 45 on a 9x9 board, and so has a block of several. Take away the cages in a block, and
//! the total of the cells that are left is known too. Here the row's cages leave `x`, and stick out at `y`:
//!
//! ```text
//!   a a a b b x c c c      x - y = 45 - sum(a) - sum(b) - sum(c)
//!                   y
//! ```
//!
//! Such a sum rules out no solution, but it shows a dead end long before the cages themselves do.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::shortened_equations::shortened_equations;
use super::{Cell, HouseKind, Lowering, Network, Primitive};

/// A longer equation seldom strikes a candidate, and costs time at every step.
const MOST_TERMS: usize = 6;

/// A longer equation, with up to this many terms, is still kept if its total is far from what random digits would make.
const MOST_TERMS_IF_TIGHT: usize = 14;

/// The most boxes in one block.
const MOST_BOXES: usize = 4;
/// The blocks of a given number of boxes are used only if there are at most this many of them.
const MOST_BLOCKS_OF_BOXES: usize = 300;

/// The most cells to visit in all. The blocks that are left after that are skipped.
const ALLOWANCE: usize = 20_000_000;

/// Cells, each with a weight, and what they add up to.
pub(super) type Sum = (Vec<(Cell, i64)>, i64);

/// Works out the implied sums of `network`, and adds the `most` shortest to `out`.
pub(super) fn add_sums(network: &Network, size: usize, most: usize, out: &mut Lowering) {
    let parts = known_parts(network);
    let is_cage = |terms: &[(Cell, i64)]| forms_cage(terms, network, size);
    let is_short = |terms: &[(Cell, i64)], total| terms.len() <= MOST_TERMS || is_tight(terms, total, size);
    let mut seen: FxHashSet<Sum> = parts.iter().map(|&(cells, total)| (unit_terms(cells), total)).collect();
    seen.insert((Vec::new(), 0));
    let work_per_block = size * size + parts.iter().map(|(cells, _)| cells.len()).sum::<usize>();
    let blocks = if parts.is_empty() { Vec::new() } else { blocks(network) };
    let mut remainders = Remainders::new(network, &parts);
    let mut sums = Vec::new();
    for block in blocks.iter().take(ALLOWANCE / work_per_block) {
        remainders.of_block(block, |(terms, total)| {
            if is_short(&terms, total) || is_cage(&terms) {
                sums.push((terms, total));
            }
        });
    }
    let mut sums: Vec<Sum> =
        (sums.into_iter()).chain(shortened_equations(network)).filter(|sum| seen.insert(sum.clone())).collect();
    sums.sort_by_key(|(terms, _)| terms.len());
    for (terms, total) in sums.into_iter().take(most) {
        let cells: Vec<Cell> = terms.iter().map(|&(cell, _)| cell).collect();
        match u32::try_from(total) {
            _ if cells.is_empty() => out.impossible(0),
            Ok(sum) if is_cage(&terms) => out.cage(&cells, Some(sum)),
            Err(_) if is_cage(&terms) => out.impossible(cells[0]),
            _ => out.linear(terms, total),
        }
    }
    // Each equation gets an index of its own, so that a step can say which it used.
    for (index, relation) in out.relations[network.relations.len()..].iter_mut().enumerate() {
        relation.rule += index;
    }
}

/// Whether the terms are a plain sum of cells that are all peers of each other, and fewer than a house has.
fn forms_cage(terms: &[(Cell, i64)], network: &Network, size: usize) -> bool {
    let are_peers = |a: Cell, b: Cell| network.peers()[a].binary_search(&b).is_ok();
    let sees_earlier = |index: usize| terms[..index].iter().all(|&(other, _)| are_peers(terms[index].0, other));
    terms.len() < size && terms.iter().all(|&(_, weight)| weight == 1) && (0..terms.len()).all(sees_earlier)
}

/// Whether a total lies at least two standard deviations from the mean of random digits.
fn is_tight(terms: &[(Cell, i64)], total: i64, size: usize) -> bool {
    let weights: i64 = terms.iter().map(|&(_, weight)| weight).sum();
    let squared_weights: i64 = terms.iter().map(|&(_, weight)| weight * weight).sum();
    // One random digit has the mean (size + 1) / 2 and the variance (size² - 1) / 12.
    let mean = weights as f64 * (size + 1) as f64 / 2.0;
    let variance = squared_weights as f64 * (size * size - 1) as f64 / 12.0;
    terms.len() <= MOST_TERMS_IF_TIGHT && (total as f64 - mean).powi(2) >= 4.0 * variance
}

/// The cells in rising order, each with the weight 1.
fn unit_terms(cells: &[Cell]) -> Vec<(Cell, i64)> {
    let sorted: BTreeSet<Cell> = cells.iter().copied().collect();
    sorted.into_iter().map(|cell| (cell, 1)).collect()
}

/// The groups of cells whose plain sum is given: cages, and equations such as a little killer's.
fn known_parts(network: &Network) -> Vec<(&[Cell], i64)> {
    let cages = network.cages.iter().filter_map(|cage| Some((cage.cells(), i64::from(cage.sum()?))));
    let equations = network.relations.iter().filter_map(|relation| match &relation.primitive {
        Primitive::Linear(equation) if equation.weights.iter().all(|&weight| weight == 1) => {
            Some((&equation.cells[..], equation.total))
        }
        Primitive::Linear(_) | Primitive::Table(_) | Primitive::Regular(_) => None,
    });
    cages.chain(equations).collect()
}

/// Lists of houses that do not overlap: each extra house, each run of rows or of columns, and each set of up to
/// `MOST_BOXES` boxes.
fn blocks(network: &Network) -> Vec<Vec<usize>> {
    let of_kind =
        |kind| (0..network.houses.len()).filter(|&house| network.houses[house].kind() == kind).collect::<Vec<_>>();
    let mut blocks: Vec<Vec<usize>> = of_kind(HouseKind::Extra).into_iter().map(|house| vec![house]).collect();
    for lines in [of_kind(HouseKind::Row), of_kind(HouseKind::Column)] {
        blocks.extend((1..=lines.len()).flat_map(|length| lines.windows(length)).map(<[usize]>::to_vec));
    }
    let boxes = of_kind(HouseKind::Box);
    let mut groups: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 0..MOST_BOXES {
        // Each round adds one later box to every group of the round before.
        for group in std::mem::take(&mut groups) {
            for &next in boxes.iter().filter(|&next| group.last() < Some(next)) {
                groups.push([group.as_slice(), &[next]].concat());
            }
        }
        if groups.len() > MOST_BLOCKS_OF_BOXES {
            break;
        }
        blocks.extend(groups.iter().cloned());
    }
    blocks.sort_by_key(Vec::len);
    blocks
}

/// Subtracts the known parts from the totals of blocks, and keeps its memory from one block to the next.
struct Remainders<'a> {
    network: &'a Network,
    parts: &'a [(&'a [Cell], i64)],
    weights: Vec<i64>,
    /// The parts that touch the block and are not yet subtracted.
    touching: Vec<(&'a [Cell], i64)>,
}

impl<'a> Remainders<'a> {
    fn new(network: &'a Network, parts: &'a [(&'a [Cell], i64)]) -> Self {
        Self { network, parts, weights: vec![0; network.domains.len()], touching: Vec::new() }
    }

    /// Visits the short sums that remain in three stages: after the parts that are wholly inside the block, then after
    /// those that are mostly inside, and then after all that touch it.
    fn of_block(&mut self, block: &[usize], mut visit: impl FnMut(Sum)) {
        let (size, weights) = (self.network.size, &mut self.weights[..]);
        weights.fill(0);
        for &cell in block.iter().flat_map(|&house| self.network.houses[house].cells()) {
            weights[cell] = 1;
        }
        let (mut terms, mut total) = (block.len() * size, (block.len() * size * (size + 1) / 2) as i64);
        self.touching.clear();
        self.touching.extend_from_slice(self.parts);
        for stage in 0..3 {
            let mut has_changed = stage == 0;
            self.touching.retain(|&(cells, sum)| {
                let inside: usize = cells.iter().map(|&cell| usize::from(weights[cell] == 1)).sum();
                if inside <= [cells.len() - 1, cells.len() / 2, 0][stage] {
                    return inside > 0;
                }
                for &cell in cells {
                    terms = terms + usize::from(weights[cell] == 0) - usize::from(weights[cell] == 1);
                    weights[cell] -= 1;
                }
                (total, has_changed) = (total - sum, true);
                false
            });
            if has_changed && terms <= size.max(MOST_TERMS_IF_TIGHT) {
                visit(sum_with_weights(weights, total));
            }
        }
    }
}

/// The sum in which each cell has its weight, or no term if that is 0. An equation and its negative are the same, so the
/// first weight is made positive.
pub(super) fn sum_with_weights(weights: &[i64], total: i64) -> Sum {
    let sign = weights.iter().find(|&&weight| weight != 0).map_or(1, |weight| weight.signum());
    let mut terms = Vec::with_capacity(MOST_TERMS_IF_TIGHT);
    terms.extend(weights.iter().map(|weight| sign * weight).enumerate().filter(|&(_, weight)| weight != 0));
    (terms, sign * total)
}

#[cfg(test)]
mod tests {
    use crate::board::{Board, Cage, Rule, Rules, Shape};

    fn caged(cages: &[(&[usize], u32)]) -> Board {
        let rules = cages.iter().map(|&(cells, sum)| Rule::Cage(Cage::new(cells.to_vec(), Some(sum))));
        Board::empty(Rules::new(Shape::CLASSIC, rules).unwrap())
    }

    #[test]
    fn a_row_gives_the_sum_of_its_innies_and_their_difference_from_an_outie() {
        let board = caged(&[(&[0, 1, 2], 6), (&[3, 4], 9), (&[6, 7, 8, 17], 28)]).with_implied_sums();
        assert!(board.rules().cages().contains(&Cage::new(vec![5, 6, 7, 8], Some(30))));
        let difference = board.rules().relations().iter().find(|relation| relation.cells() == [5, 17]).unwrap();
        let with = |innie: u8, outie: u8| {
            let mut grid = [0; 81];
            grid[5] = innie;
            grid[17] = outie;
            grid
        };
        assert!(difference.could_hold(&with(6, 4), 9) && !difference.could_hold(&with(6, 5), 9));
    }

    #[test]
    fn cages_that_fill_a_row_with_the_wrong_total_leave_no_solution() {
        let board = caged(&[(&[0, 1, 2, 3], 20), (&[4, 5, 6, 7, 8], 24)]).with_implied_sums();
        assert!(board.candidates().iter().any(|digits| digits.is_empty()));
    }
}
