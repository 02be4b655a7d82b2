//! Settles what rows that belong together are: a grid, small puzzles, a title, or damage.

use super::row::is_ruler;
use super::sheet::Crop;
use super::{Row, square};
use crate::board::Shape;
use crate::format::decode::Draft;
use crate::format::found::{Found, is_square, odd_length};
use crate::format::symbol::{Cells, Symbol};

/// Hands in whatever the rows make.
pub(super) fn hand_in(mut rows: Vec<Row>, found: &mut Found) {
    if take_sheet(&mut rows, found) {
        return;
    }
    let size = square::width(rows.iter());
    if found.options.shape.is_none_or(|shape| shape.size() != size) {
        let small = rows.iter().filter(|row| row.may_be_puzzle()).count();
        let has_givens = |row: &Row| !row.symbols().all(Symbol::is_blank);
        // One of a run of small puzzles may be damaged.
        if rows.len() != size && small > 0 && small + 1 >= rows.len() {
            return rows.into_iter().for_each(|row| read_as_line(row, found));
        } else if small == size && rows.iter().all(|row| row.is_bare() && has_givens(row)) {
            let cause = "these lines may be one 16x16 puzzle or sixteen 4x4 puzzles; give `--box 4x4` or `--box 2x2`";
            return found.push(rows[0].line, Err(cause.into()));
        }
    }
    match square::draft(&rows) {
        Some(Ok(draft)) => {
            let title = rows.iter().take(2).find_map(|row| row.title.as_deref());
            let result = found.decode(draft).map(|puzzle| puzzle.named(title));
            found.push_grid(rows[0].line, result);
        }
        Some(Err((line, cause))) => found.push(line, Err(cause)),
        None => reject(&rows, found),
    }
}

/// Hands in the grids of a spreadsheet with margins or spacers, if that is what the rows are.
pub(super) fn take_sheet(rows: &mut Vec<Row>, found: &mut Found) -> bool {
    let Some(crop) = Crop::find(rows, found.options.shape) else { return false };
    let rows = std::mem::take(rows);
    match crop {
        Ok(crop) => crop.grids(rows).into_iter().for_each(|grid| hand_in(grid, found)),
        Err(cause) => found.push(rows[0].line, Err(cause)),
    }
    true
}

/// Reports rows that are too few for a grid, unless they are a title.
pub(super) fn reject(rows: &[Row], found: &mut Found) {
    let (first, size) = (&rows[0], square::width(rows.iter()));
    let are_lines = rows.len() == 1 || rows.len() < Shape::MIN_SIZE && rows.iter().all(Row::is_bare);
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

/// Hands in a row that is a whole puzzle, perhaps with a delimiter or its solution after it.
pub(super) fn read_as_line(row: Row, found: &mut Found) {
    let is_header = row.width() > Shape::MAX_SIZE && is_ruler(row.symbols().skip_while(|&s| s == Symbol::Empty));
    if is_header {
        return;
    }
    let mut draft = Draft::new(row.line, row.cells);
    let symbols = &mut draft.cells.symbols;
    if symbols.last() == Some(&Symbol::Empty) && is_square(symbols.len() - 1) {
        symbols.pop();
    } else if symbols.len() == 2 * 81 && !symbols[81..].iter().any(|symbol| symbol.is_blank()) {
        draft.solution = Some(Cells { symbols: symbols.split_off(81), separated: true });
    }
    let cells = draft.cells.len();
    let result = found.decode(draft).map(|puzzle| puzzle.named(row.remark.as_deref()));
    found.push_line(row.line, cells, result);
}
