//! Tells what the rows at the start of a text make: a grid, a whole puzzle each, a damaged grid, or a title.

use super::row::{self, Row, are_labels};
use super::run::{self, Run};
use super::{frame, sheet, square};
use crate::board::Shape;
use crate::format::block::{Ahead, Block, Found, Stub};
use crate::format::cells::{RawCells, Symbol, is_square};
use crate::format::doubt::About;
use crate::format::draft::{Cells, Draft, Place};
use crate::format::fault::Fault;
use crate::format::field_names::{is_solution_label, is_solution_title};
use crate::format::normalise::unpadded;
use crate::format::{ReadOptions, mentions};

pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    if frame::is_divider(ahead.normal()) {
        let drawing = frame::has_a_hole(ahead.normal().as_bytes()).then(|| About::Drawing.on(ahead.text.line));
        return Some(ahead.line_of(drawing.map(Found::Doubt).into_iter().collect()));
    }
    let mut below = ahead.below;
    let first = run::row_at(ahead.text.line, ahead.written, ahead.normal(), &mut below).filter(Row::is_convincing)?;
    if is_whole_puzzle(&first, ahead) {
        return Some(ahead.block_before(first.rest, as_line(first).into_iter().collect()));
    } else if !first.is_vacant() && (first.width() < Shape::MIN_SIZE || ahead.cells_above.is_some() && first.is_numeric)
    {
        return lone_row(&first, ahead);
    }
    Run::gather(first, below).map_or(Some(Block::Unfinished), |run| read_run(run, ahead))
}

/// Reads the start of a run of rows: small puzzles, a grid, or too little to be either.
fn read_run(mut run: Run, ahead: &Ahead) -> Option<Block> {
    let doubts = std::mem::take(&mut run.doubts);
    let after_run = run.rows.last()?.rest;
    if are_lines(&run.rows, ahead.options) {
        let lines = run.rows.into_iter().filter_map(as_line);
        return Some(ahead.block_before(after_run, doubts.into_iter().map(Found::Doubt).chain(lines).collect()));
    }
    let rows = run.first_grid();
    let written: Vec<&Row> = rows.iter().filter(|row| !row.is_vacant()).take(Shape::MIN_SIZE).collect();
    let is_no_grid = |first: &Row| written.len() == 1 || first.has_letters() && written.len() < Shape::MIN_SIZE;
    match written[..] {
        [] => return Some(ahead.block_before(after_run, vec![Found::Gap])),
        [first, ..] if first.line > ahead.text.line && is_no_grid(first) => return Some(ahead.line_of(Vec::new())),
        [only] if rows.len() < row::width(&rows) => return lone_row(only, ahead),
        [first, ..] if first.has_letters() && rows.len() < Shape::MIN_SIZE => return None,
        _ => {}
    }
    let (rest, last_line) = rows.last().map(|row| (row.rest, row.line))?;
    let mut found: Vec<Found> = doubts.into_iter().filter(|doubt| doubt.line < last_line).map(Found::Doubt).collect();
    found.extend(grids(rows, ahead.options));
    Some(ahead.block_before(rest, found))
}

/// Whether a row is a puzzle by itself: it is wider than any board, or a small puzzle by all the signs.
fn is_whole_puzzle(row: &Row, ahead: &Ahead) -> bool {
    // A label may make a row one wider than its board.
    if row.is_vacant() || row.width() > Shape::MAX_SIZE + 1 {
        return !row.is_vacant();
    } else if let Some(shape) = ahead.options.shape {
        return row.width() == shape.cells();
    }
    ahead.cells_above == Some(row.width())
        || run::are_small_puzzles(std::slice::from_ref(row))
        || row.cells.fit_a_small_board() && row.remark.is_some()
}

/// Whether rows are a small puzzle each, but for one that may be damaged.
fn are_lines(rows: &[Row], options: &ReadOptions) -> bool {
    let (width, small) = (row::width(rows), rows.iter().filter(|row| row.cells.fit_a_small_board()).count());
    let are_too_few = rows.len() < width && small > 0 && small + 1 >= rows.len() && !rows.iter().all(Row::is_vacant);
    let are_too_many = rows.len() > width && rows.iter().all(|row| row.may_be_line() && row.gap == 0);
    options.shape.is_none_or(|shape| shape.size() != width)
        && (are_too_few || are_too_many || run::are_small_puzzles(rows))
}

/// Reads a row as a whole puzzle, perhaps with a delimiter or its solution after it. A header of a column for each cell
/// gives nothing.
fn as_line(row: Row) -> Option<Found> {
    if row.width() > Shape::MAX_SIZE && are_labels(row.symbols().skip_while(|&symbol| symbol == Symbol::Empty)) {
        return None;
    }
    let (mut cells, mut solution) = (row.cells, None);
    if cells.symbols.last() == Some(&Symbol::Empty) && is_square(cells.len() - 1) {
        cells.symbols.pop();
    } else if cells.len() == 2 * 81 && !cells.symbols[81..].iter().any(|symbol| symbol.is_blank()) {
        solution = Some(Cells::Written(RawCells { symbols: cells.symbols.split_off(81), separated: true }));
    }
    let label = row.written.split_once(" # ").map(|(_, comment)| comment).or(row.remark.as_deref()).unwrap_or_default();
    let is_solution = is_solution_label(label)
        || row.written.split_once(": ").is_some_and(|(title, _)| is_solution_title(title) && !title.contains('#'));
    let mut draft = Draft { solution, ..Draft::new(row.line, Cells::Written(cells), Place::Line { is_solution }) };
    draft.doubt_its_solution();
    draft.doubts.extend(mentions::in_words(row.written, row.line));
    draft.doubts.extend(mentions::in_label(label, row.line));
    draft.notes.set_label(label);
    Some(Found::Puzzle(Box::new(draft)))
}

/// Reads a row that no others follow. Words, dates and ratings are left as loose text.
fn lone_row(row: &Row, ahead: &Ahead) -> Option<Block> {
    let text = unpadded(ahead.trimmed());
    let is_decimal = row.is_numeric && text.contains('.') && !text.ends_with('.') && !ahead.is_cut();
    let is_one_word = row.is_bare() && text.len() == row.width();
    if row.has_letters()
        || text == "X"
        || row.is_date() && !ahead.is_cut()
        || is_decimal
        || row.is_numeric && text.contains(['x', 'X', '-', '/', ':'])
    {
        return None;
    } else if !is_one_word {
        return (row.width() >= Shape::MIN_SIZE && !row.is_numeric)
            .then(|| ahead.line_of(Found::stray(row.line, Fault::LoneRow(row.width()))));
    }
    Some(ahead.line_of(vec![Found::Stub(Stub {
        line: row.line,
        cells: row.width(),
        number: text.parse().ok().filter(|&number| !text.starts_with('0') || text.len() <= 2 && number < 10),
        has_digits: text.contains(|sign: char| sign.is_ascii_digit()) && !(row.is_numeric && text.contains('.')),
        is_cut: ahead.is_cut(),
    })]))
}

/// The grids that rows make, or what is wrong with them.
fn grids(rows: Vec<Row>, options: &ReadOptions) -> Vec<Found> {
    let (line, width) = (rows[0].line, row::width(&rows));
    let may_be_line = |row: &Row| row.may_be_line() && !row.symbols().all(Symbol::is_blank);
    if options.shape.is_none() && rows.len() == width && rows.iter().all(may_be_line) {
        let remedies = ["4x4", "2x2"].map(|shape| options.spelled("box", shape));
        return vec![Found::Damaged(line, Fault::OneOrSixteen(remedies))];
    }
    // The upper two grids of a samurai stand side by side, and the middle one joins them in the seventh row.
    if width == 18 && rows.len() > 6 && rows[..6].iter().all(|row| row.width() == 18) && rows[6].width() == 21 {
        return vec![Found::Fatal(Some(line), Fault::Samurai)];
    }
    match sheet::grids(rows, options.shape) {
        Ok(grids) => grids.iter().flat_map(|rows| square::read(rows)).collect(),
        Err(fault) => Found::stray(line, fault),
    }
}
