//! Gathers rows into grids.
//!
//! A grid is complete when it has as many rows as a row has cells, and it is then queued at once. It waits for the
//! lines that follow only when something is in doubt: a gap in an irregular place may be where a grid broke off, and a
//! first row of `1 2 3 ...` may be a header.
//!
//! A gap is an empty line, a divider or a comment. A vacant line is one such as `,,,,,,,,`, which may be either a row
//! of blanks or a spacer.

use super::classify_rows::{self, queue_rows, queue_spreadsheet, read_as_line, reject};
use super::text_row::{TextRow, are_labels};
use super::{assemble, spacer_rows};
use crate::board::Shape;
use crate::format::collector::Collector;

/// How many lines are held while rows of blanks and spacers cannot be told apart.
const MOST_HELD: usize = 100_000;
/// While at most this many lines are held, each new line starts another attempt to form a grid.
const MOST_RECOUNTED: usize = 3 * Shape::MAX_SIZE;
/// Inside a grid, a line of about the right width is a damaged row with up to one stray in this many cells.
const CELLS_PER_STRAY_IN_A_GRID: usize = 2;

const AMBIGUOUS_ROWS: &str = "the empty rows from here on may be spacers or rows of blanks; write 0 in the blank cells";

/// The rows that have not yet made a grid.
#[derive(Default)]
pub(super) struct PendingRows {
    rows: Vec<TextRow>,
    /// How many lines without cells have come since the last row.
    gap: usize,
    /// Whether a gap has already led to an attempt to form a grid from these rows.
    are_counted: bool,
    /// Whether the last gap was a divider with joints, such as `+---+---+`.
    is_in_frame: bool,
}

impl PendingRows {
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn non_vacant(&self) -> impl Iterator<Item = &TextRow> + Clone {
        self.rows.iter().take(MOST_RECOUNTED).filter(|row| !row.is_vacant())
    }

    /// The commonest width of the rows, and so the size of the board.
    fn width(&self) -> usize {
        assemble::width(self.non_vacant())
    }

    /// Whether a grid of this width is surely under way.
    pub(super) fn expects(&self, width: usize) -> bool {
        self.width() == width && self.rows.len() < width && self.non_vacant().any(|row| !row.may_be_puzzle())
    }

    /// Whether the held rows look like the start of an unfinished grid, rather than like a title.
    fn is_under_way(&self) -> bool {
        let non_vacant = self.non_vacant().count();
        non_vacant < self.width() && (non_vacant > 1 || self.non_vacant().any(|row| !row.may_be_title()))
    }

    /// Whether a line is a row, perhaps a damaged one, and not a title.
    pub(super) fn accepts(&self, row: &TextRow) -> bool {
        let fits = self.is_under_way() && row.width().abs_diff(self.width()) <= 1;
        let is_damaged_row = || fits && row.strays() * CELLS_PER_STRAY_IN_A_GRID <= row.width() && !row.is_date();
        row.is_convincing() || is_damaged_row()
    }

    pub(super) fn push(&mut self, mut row: TextRow, collector: &mut Collector) {
        (row.gap, self.are_counted) = (std::mem::take(&mut self.gap), false);
        if row.is_vacant() {
            // A spreadsheet can end in thousands of empty rows, and no grid has more than 64.
            let run = self.rows.iter().rev().take_while(|row| row.is_vacant()).count();
            if run > Shape::MAX_SIZE {
                return;
            }
        } else if self.is_whole_puzzle(&row, collector) {
            self.close(collector);
            return read_as_line(row, collector);
        } else if self.starts_new_group(&row) {
            self.close(collector);
        }
        if self.is_empty() && !row.is_vacant() && !could_start_grid(&row, collector) {
            return reject(&[row], collector);
        }
        self.rows.push(row);
        if self.rows.len() <= MOST_RECOUNTED {
            self.drop_spacers();
            while self.take_grid(collector) {}
        } else if self.rows.len() > MOST_HELD {
            collector.give_up(Some(self.rows[0].line), AMBIGUOUS_ROWS);
        }
    }

    /// Notes a divider, which is a gap and may be part of a frame.
    pub(super) fn divider(&mut self, line: &str, collector: &mut Collector) {
        self.gap(collector);
        self.is_in_frame = line.contains("-+-");
    }

    /// Notes an empty line, a divider or a comment.
    pub(super) fn gap(&mut self, collector: &mut Collector) {
        self.gap += 1;
        self.is_in_frame = false;
        if self.is_empty() || std::mem::replace(&mut self.are_counted, true) {
            return;
        }
        let (size, held) = (self.width(), self.rows.len());
        if self.has_vacant() && (size.max(1)..=MOST_RECOUNTED).contains(&held) && self.non_vacant().next().is_some() {
            self.take_block(collector);
        }
    }

    /// Queues whatever is held, since no more rows follow.
    pub(super) fn close(&mut self, collector: &mut Collector) {
        if self.is_empty() || self.non_vacant().next().is_none() {
            return self.rows.clear();
        } else if self.has_vacant() && self.take_block(collector) {
            return;
        }
        let (size, mut rows) = (self.width(), std::mem::take(&mut self.rows));
        if rows.len() > size && rows.iter().any(TextRow::is_vacant) {
            return collector.push(rows[0].line, Err(AMBIGUOUS_ROWS.into()));
        } else if rows.len() == size + 1 && size >= Shape::MIN_SIZE {
            rows.remove(0);
        }
        queue_rows(rows, collector);
    }

    /// Closes at the end of the text, where a single row may be the start of a grid that was cut off.
    pub(super) fn finish(&mut self, is_cut: bool, collector: &mut Collector) {
        match &self.rows[..] {
            [row] if classify_rows::report_cut_grid(row, is_cut && self.gap == 0, collector) => self.rows.clear(),
            _ => self.close(collector),
        }
    }

    /// Whether a row is a puzzle by itself: it is wider than any board, or a small puzzle by all the signs.
    fn is_whole_puzzle(&self, row: &TextRow, collector: &Collector) -> bool {
        // A label may make a row one wider than its board.
        if row.width() > Shape::MAX_SIZE + 1 {
            return true;
        } else if let Some(shape) = collector.options.shape {
            return row.width() == shape.cells();
        }
        let follows_line_of_same_width =
            collector.line_just_above(row.line).is_some_and(|last| last.cells == row.width());
        let sure_rows = self.non_vacant().filter(|row| !row.may_be_puzzle()).count();
        // A line inside a drawn frame is a row, whatever its digits.
        let is_framed = self.is_in_frame && row.boxes > 1;
        // A repeated digit would be a clash in a row, so it suggests a small puzzle. One held line that cannot be a
        // small puzzle is tolerated, since it may be a damaged one.
        let would_clash = sure_rows <= 1 && row.may_be_puzzle() && row.cells.repeat_a_digit() && !is_framed;
        let is_named = sure_rows == 0 && row.may_be_puzzle() && row.remark.is_some();
        follows_line_of_same_width || would_clash || is_named
    }

    /// Whether a row has nothing to do with those held. One that is only a cell short or over is a damaged row.
    fn starts_new_group(&self, row: &TextRow) -> bool {
        let Some(first) = self.non_vacant().next() else { return false };
        if first.width() < Shape::MIN_SIZE {
            return true;
        }
        let (width, distance) = (self.width(), row.width().abs_diff(self.width()));
        let after_title = self.non_vacant().count() == 1 && first.may_be_title() && !are_labels(first.symbols());
        let is_title = row.may_be_title() && row.has_letters();
        let is_set_apart = row.gap > 0 && !row.may_be_title();
        match distance {
            0 => false,
            _ if self.non_vacant().all(TextRow::may_be_puzzle) => true,
            1 => after_title && first.is_date(),
            _ => after_title || is_title || is_set_apart || self.rows.len() >= width,
        }
    }

    fn has_vacant(&self) -> bool {
        self.rows.iter().any(TextRow::is_vacant)
    }

    /// Turns the vacant lines that cannot be rows into gaps.
    fn drop_spacers(&mut self) {
        if !self.has_vacant() {
            return;
        }
        let is_spacer = spacer_rows::sure_spacers(&self.rows, self.width(), self.has_header());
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
        first.separated && first.len() == self.width() && are_labels(first.symbols.iter().copied())
    }

    /// Queues the first grid, if the rows so far show where it ends.
    fn take_grid(&mut self, collector: &mut Collector) -> bool {
        let (size, held) = (self.width(), self.rows.len());
        if size < Shape::MIN_SIZE
            || held < size
            || self.rows[..size].iter().any(TextRow::is_vacant)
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
            // If an irregular gap is larger than the gap after the last row, a grid broke off at the irregular one.
            match (irregular_gap(&self.rows[..size]), gap_at(size)) {
                (Some(_), None) => return false,
                (Some(odd), Some(next)) if self.rows[odd].gap > next => 0..odd,
                _ => 0..size,
            }
        };
        let grid = self.rows.drain(..rows.end).skip(rows.start).collect();
        queue_rows(grid, collector);
        true
    }

    /// Queues the grids of a block with vacant lines, if counting settles which of those are rows.
    fn take_block(&mut self, collector: &mut Collector) -> bool {
        if queue_spreadsheet(&mut self.rows, collector) {
            return true;
        }
        let size = self.width();
        let Some(is_row) = spacer_rows::rows_among(&self.rows, size) else { return false };
        let mut rows = self.rows.drain(..).zip(is_row).filter(|(_, is_row)| *is_row).map(|(row, _)| row).peekable();
        while rows.peek().is_some() {
            queue_rows(rows.by_ref().take(size).collect(), collector);
        }
        true
    }
}

/// Whether a grid could start with this row. If not, the answer need not wait for more lines.
fn could_start_grid(row: &TextRow, collector: &Collector) -> bool {
    let among_lines = collector.line_just_above(row.line).is_some();
    // After a grid, even a very short row is held, since it may be the start of a grid that the end of the text cuts
    // off.
    (row.width() >= Shape::MIN_SIZE || collector.last_grid.is_some())
        && !(among_lines && Shape::for_size(row.width()).is_err())
}

/// The index of the row above which a grid may have broken off. It is `None` if the gaps are all alike and lie between
/// bands.
fn irregular_gap(rows: &[TextRow]) -> Option<usize> {
    let gaps: Vec<usize> = (1..rows.len()).filter(|&index| rows[index].gap > 0).collect();
    let band = *gaps.first()?;
    let is_regular = rows.len().is_multiple_of(band)
        && gaps.iter().copied().eq((band..rows.len()).step_by(band))
        && gaps.iter().all(|&index| rows[index].gap == rows[band].gap);
    let most_irregular = gaps.iter().rev().max_by_key(|&&index| (rows[index].gap, !index.is_multiple_of(band)));
    most_irregular.copied().filter(|_| !is_regular)
}
