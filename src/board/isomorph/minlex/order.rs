//! An order of the rows and columns of a board, with new names for its digits: one symmetry, or the start of one.

use super::LARGEST;
use crate::support::bits::bits;

/// The name of a digit that has not been read yet. It sorts after every real name, as its name will.
const UNNAMED: u8 = 15;

/// A row of up to nine cells, four bits to a cell and the first cell highest. Rows compare as these numbers do.
pub(super) type PackedRow = u64;

/// The lines of a board are numbered with its rows from 0, and its columns from here.
pub(super) const FIRST_COLUMN: usize = 16;

/// The digits along a row or a column. The length is a power of two, so that a masked index needs no bounds check.
pub(super) type Line = [u8; 16];

/// An order of the rows and columns, with names for the digits, as far as the search has fixed them.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    /// The new name of each digit. A blank stays 0.
    names: [u8; 16],
    next_name: u8,
    /// The line that stands in each row so far.
    pub(super) lines: [u8; LARGEST],
    /// The place along those lines that stands in each column.
    pub(super) columns: [u8; LARGEST],
    /// A bit for each line that a later row may take.
    unused: u32,
}

impl Order {
    /// An order with no row and no name yet, which may take the `size` lines from `first_line` on.
    pub(super) fn empty(first_line: usize, size: usize) -> Self {
        let mut names = [UNNAMED; 16];
        names[0] = 0;
        let columns = std::array::from_fn(|column| column as u8);
        Self { names, next_name: 1, lines: [0; LARGEST], columns, unused: ((1 << size) - 1) << first_line }
    }

    /// The lines that may stand in this row: any at the start of a band, and otherwise those of the same band.
    pub(super) fn next_lines(&self, row: usize, band_height: usize) -> impl Iterator<Item = u8> + use<> {
        let mut lines = self.unused;
        if !row.is_multiple_of(band_height) {
            let above = usize::from(self.lines[row - 1]);
            let first_of_band = above - above % FIRST_COLUMN % band_height;
            lines &= ((1 << band_height) - 1) << first_of_band;
        }
        bits(lines.into()).map(|line| line as u8)
    }

    pub(super) fn set_row(&mut self, row: usize, line: u8) {
        self.lines[row] = line;
        self.unused &= !(1 << line);
    }

    /// The cell of the original board that stands at this place.
    pub(crate) fn source(&self, row: usize, column: usize, size: usize) -> usize {
        let line = usize::from(self.lines[row]);
        let along = usize::from(self.columns[column]);
        if line < FIRST_COLUMN { line * size + along } else { along * size + line - FIRST_COLUMN }
    }

    /// The new name of each digit, from 0. The digits that the board lacks take the names that are left.
    pub(crate) fn all_names(mut self, size: usize) -> Vec<u8> {
        for digit in 1..=size as u8 {
            self.give_name(digit);
        }
        self.names[..=size].to_vec()
    }

    pub(super) fn name_at(&self, line: &Line, column: usize) -> u8 {
        self.names[usize::from(digit_at(line, self.columns[column]) % 16)]
    }

    /// A line in this order of the columns, under the names that there are so far.
    #[inline(always)]
    pub(super) fn read(&self, line: &Line, size: usize) -> PackedRow {
        (0..size).fold(0, |row, column| row << 4 | u64::from(self.name_at(line, column)))
    }

    /// Reads a line, and names its new digits from left to right.
    #[inline(always)]
    pub(super) fn name_new_digits(&mut self, line: &Line, size: usize) -> PackedRow {
        let mut row = self.read(line, size);
        // Of all the names, only `UNNAMED` has both of its two highest bits set.
        let mut unnamed = row & row << 1 & 0x8888_8888_8888_8888;
        while let Some(bit) = unnamed.checked_ilog2() {
            unnamed ^= 1 << bit;
            let from_the_right = bit as usize / 4;
            let name = self.give_name(digit_at(line, self.columns[size - 1 - from_the_right]));
            row -= u64::from(UNNAMED - name) << (4 * from_the_right);
        }
        row
    }

    /// The name of a digit, which gets the next one if it has none.
    fn give_name(&mut self, digit: u8) -> u8 {
        let old = self.names[usize::from(digit % 16)];
        let name = old.min(self.next_name);
        self.names[usize::from(digit % 16)] = name;
        self.next_name += u8::from(old == UNNAMED);
        name
    }
}

fn digit_at(line: &Line, place: u8) -> u8 {
    line[usize::from(place % 16)]
}

/// The four bits at this place in a number, counted from the lowest.
pub(super) fn nibble(number: u64, place: usize) -> u8 {
    (number >> (4 * place) & 15) as u8
}
