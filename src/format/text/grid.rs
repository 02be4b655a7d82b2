//! Gathers rows into grids.
//!
//! A grid is complete when it has as many rows as a row has cells, and is handed in at once. Only
//! when something is in doubt does it wait for the lines that follow: a gap in an odd place may be
//! where a grid broke off, and a first row of `1 2 3 ...` may be a header.

use super::row::is_ruler;
use super::settle::{hand_in, read_as_line, reject, take_sheet};
use super::{Row, square, vacant};
use crate::board::Shape;
use crate::format::found::Found;

/// How many lines are held while rows of blanks and spacers cannot be told apart.
const MOST_HELD: usize = 100_000;
/// Up to this many held lines, each new line is a reason to count again.
const MOST_RECOUNTED: usize = 3 * Shape::MAX_SIZE;

const AMBIGUOUS_ROWS: &str = "the empty rows from here on may be spacers or rows of blanks; write 0 in the blank cells";

/// The rows that have not yet made a grid.
#[derive(Default)]
pub(crate) struct Grid {
    rows: Vec<Row>,
    /// How many lines without cells have come since the last row.
    gap: usize,
}

impl Grid {
    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn written(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().take(MOST_RECOUNTED).filter(|row| !row.is_vacant())
    }

    /// The commonest width of the rows, and so the size of the board.
    fn width(&self) -> usize {
        square::width(self.written())
    }

    /// Whether a grid of this width is surely under way.
    pub(crate) fn expects(&self, width: usize) -> bool {
        self.width() == width && self.rows.len() < width && self.written().any(|row| !row.may_be_puzzle())
    }

    fn is_under_way(&self) -> bool {
        let written = self.written().count();
        written < self.width() && (written > 1 || self.written().any(|row| !row.may_be_title()))
    }

    /// Whether a line is a row, perhaps a damaged one, and not a title.
    pub(crate) fn accepts(&self, row: &Row) -> bool {
        let fits = self.is_under_way() && row.width().abs_diff(self.width()) <= 1;
        row.is_convincing() || fits && row.strays() * 2 <= row.width() && !row.is_date()
    }

    pub(crate) fn push(&mut self, mut row: Row, found: &mut Found) {
        row.gap = std::mem::take(&mut self.gap);
        if row.is_vacant() {
            // A spreadsheet can end in thousands of empty rows, and no grid has more than 64.
            let run = self.rows.iter().rev().take_while(|row| row.is_vacant()).count();
            if run > Shape::MAX_SIZE {
                return;
            }
        } else if self.is_whole_puzzle(&row, found) {
            self.close(found);
            return read_as_line(row, found);
        } else if self.starts_afresh(&row) {
            self.close(found);
        }
        if self.is_empty() && !row.is_vacant() && !could_start_grid(&row, found) {
            return reject(&[row], found);
        }
        self.rows.push(row);
        if self.rows.len() <= MOST_RECOUNTED {
            self.drop_spacers();
            while self.take_grid(found) {}
        } else if self.rows.len() > MOST_HELD {
            found.give_up(Some(self.rows[0].line), AMBIGUOUS_ROWS);
        }
    }

    /// Notes an empty line, a rule or a comment.
    pub(crate) fn gap(&mut self, found: &mut Found) {
        self.gap += 1;
        let (size, held) = (self.width(), self.rows.len());
        if self.has_vacant() && (size.max(1)..=MOST_RECOUNTED).contains(&held) && self.written().next().is_some() {
            self.take_block(found);
        }
    }

    /// Hands in whatever is held, since no more rows follow.
    pub(crate) fn close(&mut self, found: &mut Found) {
        if self.is_empty() || self.written().next().is_none() {
            return self.rows.clear();
        } else if self.has_vacant() && self.take_block(found) {
            return;
        }
        let (size, mut rows) = (self.width(), std::mem::take(&mut self.rows));
        if rows.len() > size && rows.iter().any(Row::is_vacant) {
            return found.push(rows[0].line, Err(AMBIGUOUS_ROWS.into()));
        } else if rows.len() == size + 1 {
            rows.remove(0);
        }
        hand_in(rows, found);
    }

    /// Whether a row is a puzzle by itself: it is wider than any board, or a small puzzle by all the signs.
    fn is_whole_puzzle(&self, row: &Row, found: &Found) -> bool {
        // A label may make a row one wider than its board.
        if row.width() > Shape::MAX_SIZE + 1 {
            return true;
        } else if let Some(shape) = found.options.shape {
            return row.width() == shape.cells();
        }
        let follows_its_like = found.line_just_above(row.line).is_some_and(|last| last.cells == row.width());
        let true_rows = self.written().filter(|row| !row.may_be_puzzle()).count();
        // One line above that seems a true row may be a damaged small puzzle.
        let would_clash = true_rows <= 1 && row.may_be_puzzle() && row.cells.repeat_a_digit();
        let is_named = true_rows == 0 && row.may_be_puzzle() && row.remark.is_some();
        follows_its_like || would_clash || is_named
    }

    /// Whether a row has nothing to do with those held. One that is only a cell short or over is a damaged row.
    fn starts_afresh(&self, row: &Row) -> bool {
        let Some(first) = self.written().next() else { return false };
        let (width, distance) = (self.width(), row.width().abs_diff(self.width()));
        let after_title = self.written().count() == 1 && first.may_be_title() && !is_ruler(first.symbols());
        let is_title = row.may_be_title() && row.has_letters();
        let is_set_apart = row.gap > 0 && !row.may_be_title();
        match distance {
            0 => false,
            _ if self.written().all(Row::may_be_puzzle) => true,
            1 => after_title && first.is_date(),
            _ => after_title || is_title || is_set_apart || self.rows.len() >= width,
        }
    }

    fn has_vacant(&self) -> bool {
        self.rows.iter().any(Row::is_vacant)
    }

    /// Turns the vacant lines that cannot be rows into gaps.
    fn drop_spacers(&mut self) {
        if !self.has_vacant() {
            return;
        }
        let is_spacer = vacant::sure_spacers(&self.rows, self.width(), self.has_header());
        for (mut row, is_spacer) in std::mem::take(&mut self.rows).into_iter().zip(is_spacer) {
            self.gap += row.gap + usize::from(is_spacer);
            if !is_spacer {
                row.gap = std::mem::take(&mut self.gap);
                self.rows.push(row);
            }
        }
    }

    fn has_header(&self) -> bool {
        let first = &self.rows[0].cells;
        first.separated && first.len() == self.width() && is_ruler(first.symbols.iter().copied())
    }

    /// Hands in the first grid, if the rows so far settle where it ends.
    fn take_grid(&mut self, found: &mut Found) -> bool {
        let (size, held) = (self.width(), self.rows.len());
        if size == 0
            || held < size
            || self.rows[..size].iter().any(Row::is_vacant)
            || self.has_header() && self.has_vacant()
        {
            return false;
        }
        let gap_at = |index: usize| self.rows.get(index).map(|row| row.gap + usize::from(row.is_vacant()));
        let rows = if self.has_header() {
            // A header makes one line too many before the next gap.
            match (gap_at(size), gap_at(size + 1)) {
                (None, _) | (Some(0), None) => return false,
                (Some(0), Some(1..)) => 1..size + 1,
                _ => 0..size,
            }
        } else {
            // If the rows run on more closely than they stand at an odd gap, a grid broke off there.
            match (odd_gap(&self.rows[..size]), gap_at(size)) {
                (Some(_), None) => return false,
                (Some(odd), Some(next)) if self.rows[odd].gap > next => 0..odd,
                _ => 0..size,
            }
        };
        let grid = self.rows.drain(..rows.end).skip(rows.start).collect();
        hand_in(grid, found);
        true
    }

    /// Hands in the grids of a block with vacant lines, if counting settles which of those are rows.
    fn take_block(&mut self, found: &mut Found) -> bool {
        if take_sheet(&mut self.rows, found) {
            return true;
        }
        let size = self.width();
        let Some(is_row) = vacant::rows_among(&self.rows, size) else { return false };
        let mut rows = self.rows.drain(..).zip(is_row).filter(|(_, is_row)| *is_row).map(|(row, _)| row).peekable();
        while rows.peek().is_some() {
            hand_in(rows.by_ref().take(size).collect(), found);
        }
        true
    }
}

/// Whether a grid could start with this row. If not, the answer need not wait for more lines.
fn could_start_grid(row: &Row, found: &Found) -> bool {
    let among_lines = found.line_just_above(row.line).is_some();
    row.width() >= Shape::MIN_SIZE && !(among_lines && Shape::for_size(row.width()).is_err())
}

/// The row above which a grid may have broken off, unless the gaps are all alike and between bands.
fn odd_gap(rows: &[Row]) -> Option<usize> {
    let gaps: Vec<usize> = (1..rows.len()).filter(|&index| rows[index].gap > 0).collect();
    let band = *gaps.first()?;
    let is_regular = rows.len().is_multiple_of(band)
        && gaps.iter().copied().eq((band..rows.len()).step_by(band))
        && gaps.iter().all(|&index| rows[index].gap == rows[band].gap);
    let oddest = gaps.iter().rev().max_by_key(|&&index| (rows[index].gap, !index.is_multiple_of(band)));
    oddest.copied().filter(|_| !is_regular)
}
