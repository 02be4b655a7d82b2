//! Gathers a run of rows, until it is long enough to show where its first grid ends.
//!
//! A *gap* is an empty line, a divider or a comment. A *vacant* line is one such as `,,,,,,,,`, which may be either a
//! row of blanks or a spacer.

use super::row::{self, Row, are_labels};
use super::{comments, frame};
use crate::board::Shape;
use crate::format::block::Text;
use crate::format::doubt::{About, Doubt};
use crate::format::mentions;
use crate::format::normalise::{normalised, unpadded};

/// The most rows that are gathered while rows of blanks and spacers cannot be told apart.
const MOST_ROWS: usize = 100_000;
/// A longer gap, or a longer run of vacant lines, is not inside a grid.
const LONGEST_GAP: usize = Shape::MAX_SIZE;

pub(super) struct Run<'a> {
    pub(super) rows: Vec<Row<'a>>,
    /// The doubts that its gaps raise.
    pub(super) doubts: Vec<Doubt>,
}

impl<'a> Run<'a> {
    /// The run that starts with `first`, above `text`. It is `None` if more text is needed.
    pub(super) fn gather(first: Row<'a>, mut text: Text<'a>) -> Option<Self> {
        let (mut run, mut gap) = (Self { rows: vec![first], doubts: Vec::new() }, 0);
        while !run.is_long_enough(gap) {
            let Some((number, written)) = text.next() else { return text.is_whole.then_some(run) };
            let normal = normalised(written);
            let comment = comments::text_of(normal.trim_ascii());
            if comment.is_some_and(comments::is_our_own) {
                break;
            } else if comment.is_some() || frame::is_divider(&normal) {
                let drawing = frame::has_a_hole(normal.as_bytes()).then(|| About::Drawing.on(number));
                run.doubts.extend(mentions::in_words(comment.unwrap_or_default(), number).into_iter().chain(drawing));
                gap += 1;
                continue;
            }
            match row_at(number, written, &normal, &mut text) {
                Some(row) if run.is_spacer(&row) => gap += 1,
                Some(row) if run.goes_on_with(&row, gap) => run.push(Row { gap: std::mem::take(&mut gap), ..row }),
                None if unpadded(&normal).is_empty() => gap += 1,
                _ => break,
            }
        }
        Some(run)
    }

    fn written(&self) -> impl Iterator<Item = &Row<'a>> {
        self.rows.iter().filter(|row| !row.is_vacant())
    }

    fn push(&mut self, row: Row<'a>) {
        let is_first_written = !row.is_vacant() && self.written().next().is_none();
        self.rows.push(row);
        if is_first_written {
            let is_spacer: Vec<bool> = self.rows.iter().map(|row| self.is_spacer(row)).collect();
            let mut is_spacer = is_spacer.into_iter();
            self.rows.retain(|_| is_spacer.next() == Some(false));
        }
    }

    /// Whether a line is vacant and cannot be a row: its width is wrong, or its sign is not this grid's blank.
    fn is_spacer(&self, row: &Row) -> bool {
        let (Some(filler), Some(first)) = (row.filler(), self.written().next()) else { return false };
        let mut blanks = first.symbols().filter(|symbol| symbol.is_blank()).peekable();
        let is_the_blank = blanks.peek().is_none() || first.may_be_header() || blanks.any(|blank| blank == filler);
        !is_the_blank || ![0, first.width()].contains(&row.width())
    }

    /// Whether a row belongs with those so far. One that is a cell short or over is a damaged row.
    fn goes_on_with(&self, row: &Row, gap: usize) -> bool {
        let Some(first) = self.written().next().filter(|_| !row.is_vacant()) else { return row.is_convincing() };
        let (width, is_second) = (row::width(&self.rows), self.written().nth(1).is_none());
        let is_under_way = self.written().nth(2).is_some()
            || self.written().any(|row| !row.has_letters() && (!row.is_numeric || !is_second));
        let is_row = row.is_convincing() || is_under_way && row.strays() * 2 <= row.width() && !row.is_date();
        match row.width().abs_diff(width) {
            0 => is_row,
            1 if is_second && !first.may_be_header() => is_row && gap == 0 && !first.is_date(),
            1 => is_row,
            _ => {
                let are_small_puzzles = self.written().all(|row| row.cells.fit_a_small_board());
                let is_ragged = row.is_convincing() && !row.has_letters() && row.width() <= Shape::MAX_SIZE;
                is_ragged && is_under_way && gap == 0 && !are_small_puzzles
            }
        }
    }

    /// Whether more lines could not change what the first rows make. `gap` lines without cells have come after them.
    fn is_long_enough(&self, gap: usize) -> bool {
        let (rows, width) = (&self.rows[..], row::width(&self.rows));
        let trailing_vacant = rows.iter().rev().take_while(|row| row.is_vacant()).count();
        let written = &rows[rows.iter().take_while(|row| row.is_vacant()).count()..];
        if gap.max(trailing_vacant) > LONGEST_GAP || rows.len() >= MOST_ROWS {
            true
        } else if written.iter().any(Row::is_vacant) || written.len() < width || width == 0 {
            width > 0 && rows.len() >= width && gap > 0 && rows[rows.len() - 1].gap == 0 || are_small_puzzles(rows)
        } else {
            let may_be_lines = written.iter().all(Row::may_be_line) && gap == 0;
            let is_clear = !written[0].may_be_header() && !may_be_lines && irregular_gap(&written[..width]).is_none();
            written.len() >= width + 2 || is_clear
        }
    }

    /// The rows of the first grid, with any labels. If there are vacant lines, those of several grids may be left.
    pub(super) fn first_grid(mut self) -> Vec<Row<'a>> {
        let (width, leading) = (row::width(&self.rows), self.rows.iter().take_while(|row| row.is_vacant()).count());
        if self.rows[leading..].iter().any(Row::is_vacant) || leading > 0 && self.rows.len() - leading < width {
            return self.rows;
        }
        let mut rows = self.rows.split_off(leading);
        rows.truncate(height_of_first_grid(&rows, width));
        rows
    }
}

/// The row on a line. YAML may put each cell of a row on a line of its own, and those are then taken from `text`.
pub(super) fn row_at<'a>(number: u64, written: &'a str, normal: &str, text: &mut Text<'a>) -> Option<Row<'a>> {
    fn yaml_cell(line: &str) -> Option<&str> {
        Some(line.trim().strip_prefix("- ")?.trim_matches(['"', '\'']))
            .filter(|cell| (1..=4).contains(&cell.len()) && !cell.contains(' '))
    }
    let Some(first) = normal.trim_start().strip_prefix("- ").filter(|rest| rest.starts_with("- ")).and_then(yaml_cell)
    else {
        return Row::parse(number, written, normal, text.rest);
    };
    let mut cells = vec![first];
    while let Some(cell) =
        { *text }.next().and_then(|(_, line)| yaml_cell(line)).filter(|_| cells.len() <= Shape::MAX_SIZE)
    {
        cells.push(cell);
        text.next();
    }
    Row::parse(number, written, &cells.join(" "), text.rest)
}

/// Whether rows show themselves to be a small puzzle each: one repeats a digit, which would be a clash in a row, or
/// has a comment. One line that cannot be a small puzzle is tolerated, since it may be a damaged one.
pub(super) fn are_small_puzzles(rows: &[Row]) -> bool {
    let is_surely_small = |row: &Row| {
        row.cells.fit_a_small_board() && row.boxes < 2 && (row.cells.repeat_a_digit() || row.written.contains(" #"))
    };
    rows.last().is_some_and(is_surely_small) && rows.iter().filter(|row| !row.cells.fit_a_small_board()).count() <= 1
}

fn height_of_first_grid(rows: &[Row], width: usize) -> usize {
    let gap_at = |index: usize| rows.get(index).map_or(usize::MAX, |row| row.gap);
    let has_header = rows.first().is_some_and(Row::may_be_header);
    let body = &rows[usize::from(has_header)..];
    let has_labels = |height: usize| {
        let column = |at: usize| {
            body[..height].iter().map(move |row| row.cells.symbols.get(at).copied().unwrap_or(row.cells.symbols[0]))
        };
        body.len() >= height && (are_labels(column(0)) || are_labels(column(width - 1)))
    };
    if width > Shape::MIN_SIZE && has_labels(width - 1) && !has_labels(width) {
        width - 1 + usize::from(has_header)
    } else if has_header && gap_at(width) == 0 && gap_at(width + 1) > 0 {
        // A header makes one line too many before the next gap.
        width + 1
    } else {
        // If an irregular gap is larger than the gap after the last row, a grid broke off at the irregular one.
        let odd = irregular_gap(&rows[..width.min(rows.len())]);
        odd.filter(|&odd| rows[odd].gap > gap_at(width)).unwrap_or(width)
    }
}

/// The index of the row above which a grid may have broken off. It is `None` if the gaps are all alike and lie between
/// bands.
fn irregular_gap(rows: &[Row]) -> Option<usize> {
    let gaps: Vec<usize> = (1..rows.len()).filter(|&index| rows[index].gap > 0).collect();
    let band = *gaps.first()?;
    let is_regular = rows.len().is_multiple_of(band)
        && gaps.iter().copied().eq((band..rows.len()).step_by(band))
        && gaps.iter().all(|&index| rows[index].gap == rows[band].gap);
    let most_irregular = gaps.iter().rev().max_by_key(|&&index| (rows[index].gap, !index.is_multiple_of(band)));
    most_irregular.copied().filter(|_| !is_regular)
}
