//! Finds the answer in what a language model wrote: the last full grid of the puzzle's size.
//!
//! The text is cut into [runs](runs) of cells. A grid is then one of three things: a run of all its cells, several runs
//! with no word between them that add up to all its cells, or as many rows as the board has, one below the other.
//! Which grid is taken never depends on whether it is right.

mod runs;
mod symbols;
#[cfg(test)]
mod tests;
mod tokens;

use crate::board::Grid;
use runs::{Run, Runs};
pub(super) use symbols::Symbols;

/// The last grid without a blank. A text that is one grid and nothing else is that grid, even if it is unfinished.
pub(super) fn answer_in(text: &str, symbols: Symbols) -> Option<Grid> {
    if let Some(grid) = symbols.read_line(text.trim()) {
        return Some(grid);
    }
    let runs = Runs::of(text, symbols);
    let is_all = runs.cells.len() == symbols.cells() && !runs.has_words;
    let last_full = grids(&runs, symbols).into_iter().rfind(|grid| !grid.contains(&0));
    last_full.or_else(|| is_all.then(|| Grid::from_slice(&runs.cells)))
}

/// Every grid in a text, with or without blanks, in order.
pub(super) fn grids_in(text: &str, symbols: Symbols) -> Vec<Grid> {
    match symbols.read_line(text.trim()) {
        Some(grid) => vec![grid],
        None => grids(&Runs::of(text, symbols), symbols),
    }
}

/// A grid, after the place in the text's cells where it ends.
type Found = (usize, Grid);

fn grids(text: &Runs, symbols: Symbols) -> Vec<Grid> {
    let mut found: Vec<Found> = Vec::new();
    let rows: Vec<Row> = text.runs.iter().filter_map(|run| Row::of(run, &text.cells, symbols.size)).collect();
    for block in rows.chunk_by(Row::is_followed_by) {
        add_grids_of_rows(block, symbols.size, &mut found);
    }
    let passages = text.runs.chunk_by(|_, next| next.words_before == 0);
    let of_even_runs = text.runs.chunk_by(|run, next| next.words_before == 0 && next.cells.len() == run.cells.len());
    for runs in text.runs.chunks(1).chain(passages).chain(of_even_runs) {
        let cells = runs[0].cells.start..runs[runs.len() - 1].cells.end;
        let are_rows = runs.iter().any(|run| Row::of(run, &text.cells, symbols.size).is_some());
        // Rows with labels may add up to whole grids by chance, so they count as one only if they make exactly one.
        if cells.len() == symbols.cells() || cells.len().is_multiple_of(symbols.cells()) && !are_rows {
            let ends = cells.step_by(symbols.cells()).map(|start| start + symbols.cells());
            found.extend(ends.map(|end| (end, Grid::from_slice(&text.cells[end - symbols.cells()..end]))));
        }
    }
    found.sort_by_key(|&(end, _)| end);
    found.dedup_by_key(|&mut (end, _)| end);
    found.into_iter().map(|(_, grid)| grid).collect()
}

/// A run with as many cells as a row has.
struct Row<'a> {
    run: &'a Run,
    cells: &'a [u8],
    /// The cell before those, if the run has one more. It must turn out to be the row's number.
    extra_cell: Option<usize>,
}

impl<'a> Row<'a> {
    fn of(run: &'a Run, all_cells: &'a [u8], size: usize) -> Option<Self> {
        match &all_cells[run.cells.clone()] {
            cells if cells.len() == size => Some(Self { run, cells, extra_cell: None }),
            [first, cells @ ..] if cells.len() == size && run.starts_apart => {
                Some(Self { run, cells, extra_cell: Some(usize::from(*first)) })
            }
            _ => None,
        }
    }

    fn label(&self) -> Option<usize> {
        self.extra_cell.or(self.run.label)
    }

    /// Numbered rows belong together if their numbers do. Others do if no other text stands between their lines.
    fn is_followed_by(&self, next: &Self) -> bool {
        match (self.label(), next.label()) {
            (Some(label), Some(next_label)) => next_label == label + 1,
            _ => next.run.lines_with_text <= self.run.lines_with_text + 1,
        }
    }

    /// Whether it reads 1, 2, 3 and so on, or 0, 1, 2, as the numbers above a table's columns do.
    fn counts_up(&self) -> bool {
        self.cells[0] <= 1 && self.cells.is_sorted_by(|&a, &b| a + 1 == b)
    }
}

/// Takes grids from the end of a block of rows. A grid starts and ends with a paragraph, so that the rows of an
/// abandoned try do not join it.
fn add_grids_of_rows(block: &[Row], size: usize, found: &mut Vec<Found>) {
    // A remark that each row holds 1, 2, 3 and so on looks like one row more.
    let is_remark = |row: &Row| row.counts_up() && row.run.words_before > 0 && !block.len().is_multiple_of(size);
    let mut end = block.len() - usize::from(block.last().is_some_and(is_remark));
    let starts_paragraph = |index: usize| index == 0 || block[index - 1].run.paragraph != block[index].run.paragraph;
    while end >= size {
        let start = (0..=end - size).rfind(|&index| starts_paragraph(index)).unwrap_or(0);
        let rows = without_column_numbers(&block[start..end], size);
        if rows.len().is_multiple_of(size) {
            found.extend(rows.chunks(size).filter_map(grid_of_rows));
            end = start;
        } else {
            end = (0..end).rfind(|&index| starts_paragraph(index)).unwrap_or(0);
        }
    }
}

/// Drops a row too many that only counts up, as the head of a table does.
fn without_column_numbers<'a>(rows: &'a [Row<'a>], size: usize) -> &'a [Row<'a>] {
    match rows {
        [head, grid @ ..] if grid.len() == size && head.counts_up() => grid,
        _ => rows,
    }
}

fn grid_of_rows(rows: &[Row]) -> Option<Found> {
    let has_stray_cell =
        rows.iter().any(|row| row.extra_cell.is_some()) && rows.iter().any(|row| row.label().is_none());
    // A check that lists the digits of each row in order is no grid.
    if has_stray_cell || rows.iter().all(Row::counts_up) {
        return None;
    }
    Some((rows.last()?.run.cells.end, rows.iter().flat_map(|row| row.cells).copied().collect()))
}
