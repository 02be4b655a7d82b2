//! The checker of finished grids.
//!
//! Every answer passes through here, so it shares no code with propagation or the encodings: a fault
//! in them cannot hide itself. It checks the givens as well as the rules.

use super::{Board, Cell, Shape};

/// Why a grid does not solve a board, such as `it changed the given at r2c4 from 6 to 1`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl Board {
    /// Whether `grid`, a digit for each cell, keeps the givens, the marks and every rule.
    #[inline]
    pub fn check(&self, grid: &[u8]) -> Result<(), Fault> {
        if self.is_plain()
            && let (Ok(givens), Ok(grid)) = (self.givens().try_into(), grid.try_into())
            && solves_classic(givens, grid)
        {
            return Ok(());
        }
        self.find_fault(grid).map_or(Ok(()), |fault| Err(Fault(fault)))
    }

    pub(super) fn find_fault(&self, grid: &[u8]) -> Option<String> {
        let name = |cell: Cell| self.shape().cell_name(cell);
        if grid.len() != self.givens().len() {
            return Some(format!("its grid has {} cells, and the board has {}", grid.len(), self.givens().len()));
        }
        for (cell, (&given, &digit)) in self.givens().iter().zip(grid).enumerate() {
            if digit == 0 {
                return Some(format!("it left {} blank", name(cell)));
            } else if usize::from(digit) > self.size() {
                return Some(format!("it put {digit} at {}, and the digits end at {}", name(cell), self.size()));
            } else if given != 0 && given != digit {
                return Some(format!("it changed the given at {} from {given} to {digit}", name(cell)));
            } else if self.marks().is_some_and(|marks| !marks[cell].contains(digit)) {
                return Some(format!("it put {digit} at {}, where the pencil marks strike it", name(cell)));
            }
        }
        let repeat = |cells: &[Cell], place: &str| {
            let mut holder = [None; Shape::MAX_SIZE + 1];
            let (a, b) = cells.iter().find_map(|&cell| Some((holder[usize::from(grid[cell])].replace(cell)?, cell)))?;
            Some(format!("it put {} at both {} and {}, in {place}", grid[a], name(a), name(b)))
        };
        let wrong_sum = |cells: &[Cell], wanted: u32| {
            let sum: u32 = cells.iter().map(|&cell| u32::from(grid[cell])).sum();
            (sum != wanted).then(|| format!("its cage at {} adds up to {sum}, not {wanted}", name(cells[0])))
        };
        let rules = self.rules();
        (rules.houses().iter().find_map(|house| repeat(house.cells(), house.name())))
            .or_else(|| rules.pairs().iter().find_map(|&(a, b)| repeat(&[a, b], "cells that must differ")))
            .or_else(|| rules.cages().iter().find_map(|cage| repeat(cage.cells(), "one cage")))
            .or_else(|| rules.cages().iter().find_map(|cage| wrong_sum(cage.cells(), cage.sum()?)))
    }
}

/// The same verdict for a classic 9x9 board, with no branch and no explanation.
///
/// Nine cells hold the nine digits exactly when their bits cover all nine. A word holds three cells of a
/// row side by side, ten bits apart, so one OR adds all three to their columns, their row or their box.
#[inline]
fn solves_classic(givens: &[u8; 81], grid: &[u8; 81]) -> bool {
    const ALL: u32 = 0x1ff;
    static BITS: [[u32; 256]; 3] = {
        let (mut bits, mut entry) = ([[0; 256]; 3], 0);
        while entry < 27 {
            bits[entry / 9][entry % 9 + 1] = 1 << (entry / 9 * 10 + entry % 9);
            entry += 1;
        }
        bits
    };
    let in_any = |word: u32| word | word >> 10 | word >> 20;
    let changed = givens.iter().zip(grid).fold(0, |changed, (&given, &digit)| changed | given.min(given ^ digit));
    let (mut covered, mut columns) = (ALL, [0; 3]);
    for band in grid.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (stack, &[a, b, c]) in row.as_chunks::<3>().0.iter().enumerate() {
                let word = BITS[0][usize::from(a)] | BITS[1][usize::from(b)] | BITS[2][usize::from(c)];
                in_row |= word;
                boxes[stack] |= word;
            }
            covered &= in_any(in_row);
        }
        for stack in 0..3 {
            covered &= in_any(boxes[stack]);
            columns[stack] |= boxes[stack];
        }
    }
    let in_columns = columns[0] & columns[1] & columns[2];
    changed == 0 && covered & in_columns & in_columns >> 10 & in_columns >> 20 == ALL
}
