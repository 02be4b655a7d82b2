//! The count itself: over every choice of a deal for each stack, the sum of the products of the bands' tallies.

use super::band::Band;
use super::layout::Layout;
use super::renaming::Ties;
use super::stack::{Deal, MOST_BANDS, Stack};
use crate::solver::{Halt, Run};

pub(super) struct Census {
    pub(super) layout: Layout,
    /// The stack with the most deals is last, since the loop over its deals is the cheapest.
    pub(super) stacks: Vec<Stack>,
    /// The band with the most tallies of zero is first, since each saves the work on the other bands.
    pub(super) bands: Vec<Band>,
}

impl Census {
    pub(super) fn new(layout: Layout, run: &mut Run) -> Result<Self, Halt> {
        let mut stacks = Vec::new();
        for position in 0..layout.height {
            run.check_time()?;
            stacks.push(Stack::new(&layout, position));
        }
        stacks.sort_by_key(|stack| stack.deals.len());
        run.add("deals", stacks.iter().map(|stack| stack.deals.len() as u64).sum());
        let band = |position| Band::new(&layout, &stacks, position, run);
        let mut bands = (0..layout.width).map(band).collect::<Result<Vec<_>, _>>()?;
        bands.sort_by(|a, b| a.looseness().total_cmp(&b.looseness()));
        Ok(Self { layout, stacks, bands })
    }

    /// The number of solutions. Each partial sum goes to `progress`, which may halt the count.
    pub(super) fn count(
        &mut self,
        run: &mut Run,
        mut progress: impl FnMut(u128, &mut Run) -> Result<(), Halt>,
    ) -> Result<u128, Halt> {
        let free = self.layout.free;
        let (last, others) = self.stacks.split_last().expect("a board has a stack");
        let partners = partners(last, &self.bands);
        let mut total = 0;
        each_choice(others, Ties::all(free), &mut Vec::new(), &mut |deals, ties| {
            if let Some(tallies) = tallies(&mut self.bands, deals) {
                total += u128::from(sum_of_products(tallies, &partners)) * u128::from(ties.renamings(free));
                progress(total, run)?;
            }
            run.step()
        })?;
        Ok(total)
    }
}

/// Visits each way to add a deal of each of `stacks` to `deals` that keeps the tied digits in order.
pub(super) fn each_choice(
    stacks: &[Stack],
    ties: Ties,
    deals: &mut Vec<Deal>,
    visit: &mut impl FnMut(&[Deal], Ties) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let Some((stack, later)) = stacks.split_first() else { return visit(deals, ties) };
    for (&deal, &order) in stack.deals.iter().zip(&stack.orders) {
        if let Some(ties) = ties.after(order) {
            deals.push(deal);
            each_choice(later, ties, deals, visit)?;
            deals.pop();
        }
    }
    Ok(())
}

/// Each band's tallies by the partition of its last box, unless one band cannot be filled at all. Where there are only
/// two bands, the third has one tally of 1, which changes no product.
pub(super) fn tallies<'a>(bands: &'a mut [Band], deals: &[Deal]) -> Option<[&'a [u32]; MOST_BANDS]> {
    let mut tallies: [&[u32]; MOST_BANDS] = [&[1]; _];
    for (tallies, band) in tallies.iter_mut().zip(bands) {
        *tallies = band.tallies(deals)?;
    }
    Some(tallies)
}

/// A stack's deals in groups: for each partition in the first of `bands`, its partners in the other two.
fn partners(stack: &Stack, bands: &[Band]) -> Vec<Vec<[u16; 2]>> {
    let mut partners = vec![Vec::new(); stack.partitions[bands[0].position].len()];
    for deal in &stack.deals {
        let [first, second, third] = [0, 1, 2].map(|index| bands.get(index).map_or(0, |band| deal[band.position]));
        partners[usize::from(first)].push([second, third]);
    }
    partners
}

/// The solutions over all deals of the last stack.
fn sum_of_products([first, second, third]: [&[u32]; MOST_BANDS], partners: &[Vec<[u16; 2]>]) -> u64 {
    let product = |&[a, b]: &[u16; 2]| u64::from(second[usize::from(a)]) * u64::from(third[usize::from(b)]);
    let mut sum = 0;
    for (&tally, partners) in first.iter().zip(partners) {
        if tally > 0 {
            sum += u64::from(tally) * partners.iter().map(product).sum::<u64>();
        }
    }
    sum
}
