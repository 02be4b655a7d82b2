//! Gathers rows into grids.
//!
//! A grid is complete when it has as many rows as a row has cells, and is handed in at once. Only
//! when something is in doubt does it wait for the lines that follow: a gap in an odd place may be
//! where a grid broke off, and a first row of `1 2 3 ...` may be a header.

use super::row::is_ruler;
use super::{Row, square, vacant};
use crate::board::Shape;
use crate::format::decode::Draft;
use crate::format::found::{Found, odd_length};
use crate::format::symbol::{Cells, Symbol};

/// How many lines are held while rows of blanks and spacers cannot be told apart.
const MOST_HELD: usize = 100_000;
/// Up to this many held lines, each new line is a reason to count again.
const MOST_RECOUNTED: usize = 3 * Shape::MAX_SIZE;

/// The rows that have not yet made a grid.
#[derive(Default)]
pub(in crate::format) struct Grid {
    rows: Vec<Row>,
    /// How many lines without cells have come since the last row.
    gap: usize,
}

impl Grid {
    pub(in crate::format) fn is_empty(&self) -> bool {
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
    pub(in crate::format) fn expects(&self, width: usize) -> bool {
        self.width() == width && self.rows.len() < width && self.written().any(|row| !row.may_be_puzzle())
    }

    fn is_under_way(&self) -> bool {
        let written = self.written().count();
        written < self.width() && (written > 1 || self.written().any(|row| !row.may_be_title()))
    }

    /// Whether a line is a row, perhaps a damaged one, and not a title.
    pub(in crate::format) fn accepts(&self, row: &Row) -> bool {
        let fits = self.is_under_way() && row.width().abs_diff(self.width()) <= 1;
        row.is_convincing() || fits && row.strays() * 2 <= row.width()
    }

    pub(in crate::format) fn push(&mut self, mut row: Row, found: &mut Found) {
        row.gap = std::mem::take(&mut self.gap);
        if row.is_vacant() {
            // A spreadsheet can end in thousands of empty rows, and no grid has more than 64.
            if self.rows.iter().rev().take(Shape::MAX_SIZE + 1).take_while(|row| row.is_vacant()).count()
                > Shape::MAX_SIZE
            {
                return;
            }
        } else if self.is_whole_puzzle(&row, found) {
            self.close(found);
            return read_as_line(row, found);
        } else if self.starts_afresh(&row) {
            self.close(found);
        }
        if self.is_empty() && !row.is_vacant() && !could_start_grid(&row, found) {
            return reject(vec![row], found);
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
    pub(in crate::format) fn gap(&mut self, found: &mut Found) {
        self.gap += 1;
        let (size, held) = (self.width(), self.rows.len());
        if self.has_vacant() && (size.max(1)..=MOST_RECOUNTED).contains(&held) && self.written().next().is_some() {
            self.take_block(found);
        }
    }

    /// Hands in whatever is held, since no more rows follow.
    pub(in crate::format) fn close(&mut self, found: &mut Found) {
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
        let follows_its_like =
            found.last_line.is_some_and(|last| last.cells == row.width() && last.line + 1 == row.line);
        let true_rows = self.written().filter(|row| !row.may_be_puzzle()).count();
        match found.options.shape {
            _ if row.width() > Shape::MAX_SIZE + 1 => true,
            Some(shape) => row.width() == shape.cells(),
            None if follows_its_like => true,
            None => {
                row.may_be_puzzle()
                    && (row.cells.repeat_a_digit() || row.remark.is_some() && true_rows == 0)
                    && true_rows <= 1
            }
        }
    }

    /// Whether a row has nothing to do with those held: they were titles or small puzzles, or it is a title.
    fn starts_afresh(&self, row: &Row) -> bool {
        let Some(first) = self.written().next() else { return false };
        let (width, alone) = (self.width(), self.written().count() == 1);
        let distance = row.width().abs_diff(width);
        distance > 0
            && alone
            && first.may_be_title()
            && !is_ruler(first.cells.symbols.iter().copied())
            && (distance > 1 || width < 4)
            || distance > 0 && self.written().all(Row::may_be_puzzle)
            || distance > 1
                && (self.rows.len() >= width
                    || row.gap > 0 && !row.may_be_title()
                    || row.may_be_title() && row.has_letters())
    }

    fn has_vacant(&self) -> bool {
        self.rows.iter().any(Row::is_vacant)
    }

    /// Drops the vacant lines that cannot be rows: those of another width, or whose sign is not this grid's blank.
    fn drop_spacers(&mut self) {
        let (size, written) = (self.width(), self.written().count());
        if written == 0 || !self.has_vacant() {
            return;
        }
        let symbols = || self.written().flat_map(|row| &row.cells.symbols);
        let no_blanks_yet = !symbols().any(|symbol| symbol.is_blank()) && written < size;
        let leads_a_full_grid = written == size && self.rows.iter().skip_while(|row| row.is_vacant()).count() == size;
        let is_spacer = |row: &Row| {
            row.filler().is_some_and(|filler| {
                let is_the_blank = no_blanks_yet || symbols().any(|&symbol| symbol == filler);
                !is_the_blank || ![0, size].contains(&row.width()) || leads_a_full_grid && !self.has_header()
            })
        };
        let mut spacers = self.rows.iter().map(is_spacer).collect::<Vec<_>>().into_iter();
        let mut gap = 0;
        self.rows.retain_mut(|row| {
            let is_spacer = spacers.next() == Some(true);
            gap += row.gap + usize::from(is_spacer);
            if !is_spacer {
                row.gap = std::mem::take(&mut gap);
            }
            !is_spacer
        });
        self.gap += gap;
    }

    fn has_header(&self) -> bool {
        let first = &self.rows[0].cells;
        first.separated && first.len() == self.width() && is_ruler(first.symbols.iter().copied())
    }

    /// Hands in the first grid, if the rows so far settle where it ends.
    fn take_grid(&mut self, found: &mut Found) -> bool {
        let (size, held) = (self.width(), self.rows.len());
        if held < size.max(1) || self.has_vacant() {
            return false;
        }
        let gap_at = |index: usize| self.rows.get(index).map(|row| row.gap);
        let rows = if self.has_header() {
            match (gap_at(size), gap_at(size + 1)) {
                (None, _) | (Some(0), None) => return false,
                (Some(0), Some(1..)) => 1..size + 1,
                _ => 0..size,
            }
        } else {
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
        let size = self.width();
        let Some(is_row) = vacant::rows_among(&self.rows, size) else { return false };
        let mut rows = self.rows.drain(..).zip(is_row).filter(|(_, is_row)| *is_row).map(|(row, _)| row).peekable();
        while rows.peek().is_some() {
            hand_in(rows.by_ref().take(size).collect(), found);
        }
        true
    }
}

const AMBIGUOUS_ROWS: &str = "the empty rows from here on may be spacers or rows of blanks; write 0 in the blank cells";

/// Whether a grid could start with this row. If not, the answer need not wait for more lines.
fn could_start_grid(row: &Row, found: &Found) -> bool {
    let among_lines = found.last_line.is_some_and(|last| last.line + 1 == row.line);
    row.width() >= 4 && !(among_lines && Shape::for_size(row.width()).is_err())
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

/// Hands in rows that belong together: as a grid, as small puzzles, or as damage.
fn hand_in(rows: Vec<Row>, found: &mut Found) {
    let size = square::width(rows.iter());
    let small = rows.iter().filter(|row| row.may_be_puzzle()).count();
    let is_grid_size = found.options.shape.is_some_and(|shape| shape.size() == size);
    if small * 2 >= rows.len() && rows.len() != size && !is_grid_size && small + 1 >= rows.len() {
        return rows.into_iter().for_each(|row| read_as_line(row, found));
    }
    let is_written = |row: &Row| row.cells.symbols.iter().any(|symbol| !symbol.is_blank());
    let is_bare = |row: &Row| !row.cells.separated && row.boxes == 0;
    if small == size && !is_grid_size && rows.iter().all(|row| is_bare(row) && is_written(row)) {
        let cause = "these lines may be one 16x16 puzzle or sixteen 4x4 puzzles; give `--box 4x4` or `--box 2x2`";
        return found.push(rows[0].line, Err(cause.into()));
    }
    match square::draft(&rows) {
        Some(Ok(draft)) => {
            let mut result = found.decode(draft);
            if let (Ok(puzzle), Some(title)) = (&mut result, rows.iter().take(2).find_map(|row| row.title.as_ref())) {
                puzzle.notes.set_name(title);
            }
            found.push(rows[0].line, result);
        }
        Some(Err((line, cause))) => found.push(line, Err(cause)),
        None => reject(rows, found),
    }
}

/// Reports rows that are too few for a grid, unless they are a title.
fn reject(rows: Vec<Row>, found: &mut Found) {
    let (first, size) = (&rows[0], square::width(rows.iter()));
    let are_lines = rows.len() == 1 || rows.len() < 4 && rows.iter().all(|row| !row.cells.separated && row.boxes == 0);
    if let Some(before) = found.last_line.filter(|_| are_lines) {
        for row in rows.iter().filter(|row| row.is_stump() || !row.may_be_title()) {
            found.push_line(row.line, row.width(), Err(odd_length(row.width(), before)));
        }
    } else if rows.len() > 1 {
        found.push(first.line, Err(format!("this grid has {} rows of {size} cells, and needs {size}", rows.len())));
    } else if !first.may_be_title() {
        let cause = format!("this line has {size} cells: too few for a puzzle, and no more rows of a grid follow it");
        found.push(first.line, Err(cause));
    }
}

fn read_as_line(row: Row, found: &mut Found) {
    let (width, mut cells) = (row.width(), row.cells);
    // The header of a table with a column for each cell.
    if width > Shape::MAX_SIZE && is_ruler(cells.symbols.iter().copied().skip_while(|&symbol| symbol == Symbol::Empty))
    {
        return;
    }
    if cells.symbols.last() == Some(&Symbol::Empty) && (width - 1).isqrt().pow(2) == width - 1 {
        cells.symbols.pop();
    }
    let mut draft = Draft::new(row.line, cells);
    if width == 2 * 81 && !draft.cells.symbols[81..].iter().any(|symbol| symbol.is_blank()) {
        let symbols = draft.cells.symbols.split_off(81);
        draft.solution = Some(Cells { symbols, separated: true });
    }
    let cells = draft.cells.len();
    let mut result = found.decode(draft);
    if let (Ok(puzzle), Some(remark)) = (&mut result, &row.remark) {
        puzzle.notes.set_name(remark);
    }
    found.push_line(row.line, cells, result);
}
