//! Grids from the tallies. Wherever their product is not zero, the rows of every band can be arranged.

use super::band::Band;
use super::census::{Census, each_choice, tallies};
use super::layout::{Layout, Place};
use super::partition::Partition;
use super::renaming::Ties;
use super::stack::{Deal, Stack};
use crate::solver::{Halt, Run};

/// Reports solution after solution, and gives up once the run wants no more grids.
pub(super) fn list(census: &mut Census, run: &mut Run) -> Result<(), Halt> {
    let Census { layout, stacks, bands } = census;
    let (last, others) = stacks.split_last().expect("a board has a stack");
    let positions: Vec<usize> = bands.iter().map(|band| band.position).collect();
    let mut grid = vec![0; layout.digits.len().pow(2)];
    each_choice(others, Ties::NONE, &mut Vec::new(), &mut |deals, _| {
        let Some(tallies) = tallies(bands, deals) else { return run.step() };
        let fills_every_band =
            |deal: &Deal| positions.iter().zip(tallies).all(|(&band, tallies)| tallies[usize::from(deal[band])] > 0);
        let fitting: Vec<Deal> = last.deals.iter().copied().filter(fills_every_band).collect();
        for deal in fitting {
            let deals = &[deals, &[deal]].concat();
            Columns { layout, stacks, deals }.arrange_rows(bands, 0, Partition::EMPTY, &mut grid, run)?;
        }
        run.step()
    })
}

/// A deal for every stack, which settles the digits of each column of each box.
struct Columns<'a> {
    layout: &'a Layout,
    stacks: &'a [Stack],
    deals: &'a [Deal],
}

impl Columns<'_> {
    /// Fills the boxes of the first of `bands` from `stack` on, and then the later bands. The band's earlier boxes have
    /// `used` some digits in each row.
    fn arrange_rows(
        &self,
        bands: &[Band],
        stack: usize,
        used: Partition,
        grid: &mut [u8],
        run: &mut Run,
    ) -> Result<(), Halt> {
        let Some((band, later)) = bands.split_first() else {
            run.found(grid)?;
            return if run.wants_grids() { Ok(()) } else { Err(Halt::giving_up()) };
        };
        let Some(&deal) = self.deals.get(stack) else {
            return self.arrange_rows(later, 0, Partition::EMPTY, grid, run);
        };
        let place = Place { band: band.position, stack: self.stacks[stack].position };
        let columns = self.stacks[stack].partition(deal, band.position);
        for &rows in band.crossing(stack, deal).iter().filter(|rows| rows.avoids(used)) {
            for digit in self.layout.digits.iter() {
                grid[self.layout.cell(place, rows.line_of(digit), columns.line_of(digit))] = digit;
            }
            self.arrange_rows(bands, stack + 1, used | rows, grid, run)?;
        }
        Ok(())
    }
}
