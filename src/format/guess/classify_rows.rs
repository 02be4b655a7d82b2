//! Decides whether a group of rows is a grid, several small puzzles, a title or a damaged puzzle, and queues the
//! result.

use super::assemble::{self, FirstRow};
use super::spreadsheet::Crop;
use super::text_row::{DIGITS, TextRow, are_labels};
use crate::board::Shape;
use crate::format::Puzzle;
use crate::format::cells::{RawCells, RawPuzzle, Symbol, is_square};
use crate::format::collector::{Collector, LastGrid, odd_length};
use crate::format::field_names::{is_solution_label, is_solution_title};

/// Queues the puzzles that the rows make, or an error.
pub(super) fn queue_rows(mut rows: Vec<TextRow>, collector: &mut Collector) {
    if queue_spreadsheet(&mut rows, collector) {
        return;
    }
    let size = assemble::width(rows.iter());
    if collector.options.shape.is_none_or(|shape| shape.size() != size) {
        let small = rows.iter().filter(|row| row.may_be_puzzle()).count();
        let has_givens = |row: &TextRow| !row.symbols().all(Symbol::is_blank);
        // One of a run of small puzzles may be damaged.
        if rows.len() != size && small > 0 && small + 1 >= rows.len() {
            return rows.into_iter().for_each(|row| read_as_line(row, collector));
        } else if small == size && rows.iter().all(|row| row.is_bare() && has_givens(row)) {
            let [one, many] = ["4x4", "2x2"].map(|shape| collector.options.spelled("box", shape));
            let cause = format!("these lines may be one 16x16 puzzle or sixteen 4x4 puzzles; give {one} or {many}");
            return collector.push(rows[0].line, Err(cause));
        }
    }
    let raw = match assemble::puzzle(&rows) {
        Some(Ok(raw)) => raw,
        Some(Err((line, cause))) => return collector.push(line, Err(cause)),
        None => return reject(&rows, collector),
    };
    let (line, size) = (rows[0].line, raw.cells.len().isqrt());
    let header = match assemble::first_row(&rows, &raw.cells) {
        FirstRow::Givens => Ok(()),
        FirstRow::Doubtful => collector.warn_or_refuse(line, "the look of a header in the first row"),
        FirstRow::Header => Err(format!(
            "this grid has a header and then {} rows, and needs {size} rows; if the first line is a row of givens, write the puzzle on one line",
            size - 1
        )),
    };
    let result = header.and_then(|()| collector.decode(raw));
    let title = rows.iter_mut().take(2).find_map(|row| row.title.take());
    queue_grid(line, result, LastGrid { last_line: rows[rows.len() - 1].line, size, title }, collector);
}

/// Queues a grid. If it solves the puzzle before it, it is stored as that puzzle's solution, unless its title calls it
/// something else.
pub(super) fn queue_grid(line: u64, result: Result<Puzzle, String>, place: LastGrid, collector: &mut Collector) {
    let title = place.title.as_deref();
    let result = result.and_then(|puzzle| {
        let givens = puzzle.board.givens();
        if givens.iter().all(|&digit| digit <= 1) && givens.iter().filter(|&&digit| digit == 1).count() > 1 {
            collector.warn_or_refuse(line, "the look of a one-hot array without its brackets")?;
        }
        Ok(puzzle)
    });
    let may_be_solution = title.is_none_or(is_solution_title);
    collector.push_typed(line, result.map(|puzzle| puzzle.labelled(title)), may_be_solution);
    collector.last_grid = Some(place);
}

/// Queues the grids of a spreadsheet with margins or spacers, if that is what the rows are.
pub(super) fn queue_spreadsheet(rows: &mut Vec<TextRow>, collector: &mut Collector) -> bool {
    let Some(crop) = Crop::find(rows, collector.options.shape) else { return false };
    let rows = std::mem::take(rows);
    match crop {
        Ok(crop) => crop.grids(rows).into_iter().for_each(|grid| queue_rows(grid, collector)),
        Err(cause) => collector.push(rows[0].line, Err(cause)),
    }
    true
}

/// Reports rows that are too few for a grid, unless they are a title.
pub(super) fn reject(rows: &[TextRow], collector: &mut Collector) {
    let (first, size) = (&rows[0], assemble::width(rows.iter()));
    let are_lines = rows.len() == 1 || rows.len() < Shape::MIN_SIZE && rows.iter().all(TextRow::is_bare);
    let is_under_half_a_grid = rows.len() * 2 < size;
    let continues = |grid: &LastGrid| grid.size == size && grid.last_line + 1 == first.line && is_under_half_a_grid;
    if let Some(before) = collector.last_line.filter(|_| are_lines) {
        for row in rows {
            if row.looks_cut_off() || !row.may_be_title() {
                collector.push_line(row.line, row.width(), Err(odd_length(row.width(), before)), false);
            } else if row.is_mostly_cells {
                collector.pass_over(row.line, DIGITS);
            }
        }
    } else if collector.last_grid.as_ref().is_some_and(continues) && !first.is_date() && !first.has_letters() {
        let cause = format!("this grid has {} rows of {size} cells, and needs {size} rows", size + rows.len());
        if !collector.refuse_last(&cause) {
            collector.push(first.line, Err(cause));
        }
    } else if rows.len() > 1 {
        collector
            .push(first.line, Err(format!("this grid has {} rows of {size} cells, and needs {size} rows", rows.len())));
    } else if !first.may_be_title() {
        let cause = format!("this line has {size} cells: too few for a puzzle, and no more rows of a grid follow it");
        collector.push(first.line, Err(cause));
    } else if first.is_mostly_cells {
        collector.pass_over(first.line, DIGITS);
    }
}

/// Reports the last row of a text, if it starts a grid like the one before. `is_cut` says that it has no line end.
pub(super) fn report_cut_grid(row: &TextRow, is_cut: bool, collector: &mut Collector) -> bool {
    let Some(above) = &collector.last_grid else { return false };
    if row.width() >= above.size || row.has_letters() || row.is_date() {
        return false;
    }
    let first_word = |title: &Option<String>| title.as_deref()?.split(' ').next().map(String::from);
    let is_titled_alike = row.title.is_some() && first_word(&row.title) == first_word(&above.title);
    // A single 0 does not count as a blank, since many programming contests end their input with it.
    let has_blank = row.width() > 1 && row.symbols().any(Symbol::is_blank) && !row.is_vacant() && !row.is_decimal();
    if is_titled_alike || (is_cut && has_blank) {
        collector.push(row.line, Err("the text ends inside the first row of this grid".into()));
    } else if is_cut && !row.is_vacant() {
        collector.pass_over(row.line, DIGITS);
    } else {
        return false;
    }
    true
}

/// Queues a row that is a whole puzzle, perhaps with a delimiter or its solution after it.
pub(super) fn read_as_line(row: TextRow, collector: &mut Collector) {
    let is_header = row.width() > Shape::MAX_SIZE && are_labels(row.symbols().skip_while(|&s| s == Symbol::Empty));
    if is_header {
        return;
    }
    let mut raw = RawPuzzle::new(row.line, row.cells);
    let symbols = &mut raw.cells.symbols;
    if symbols.last() == Some(&Symbol::Empty) && is_square(symbols.len() - 1) {
        symbols.pop();
    } else if symbols.len() == 2 * 81 && !symbols[81..].iter().any(|symbol| symbol.is_blank()) {
        raw.solution = Some(RawCells { symbols: symbols.split_off(81), separated: true });
    }
    let cells = raw.cells.len();
    let result = collector.decode(raw).map(|puzzle| puzzle.labelled(row.remark.as_deref()));
    let is_solution = row.is_solution || row.remark.as_deref().is_some_and(is_solution_label);
    collector.push_line(row.line, cells, result, is_solution);
}
