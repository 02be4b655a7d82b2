//! Guesses at lines and grids as people type them. It is the last resort, for text in no defined form.
//!
//! Each line is tried as a whole puzzle, then as a row of a grid, and only then as a title. A damaged puzzle is thus
//! reported, and not skipped as a title.
//!
//! | File | Its job |
//! |---|---|
//! | `puzzle_line` | finds a puzzle that is one word of a line |
//! | `split_row`, `frame`, `text_row` | cut any other line into cells, and tell a row from a title |
//! | `pending_rows` | gathers rows until they make a grid |
//! | `spacer_rows`, `spreadsheet` | tell empty rows and columns from rows and columns of blanks |
//! | `assemble`, `classify_rows` | drop labels and margins, and queue the grid or an error |
//! | `stated_rules` | notices a line that seems to state a rule |

mod assemble;
mod classify_rows;
mod frame;
mod pending_rows;
mod puzzle_line;
mod spacer_rows;
mod split_row;
mod spreadsheet;
mod stated_rules;
mod text_row;

use super::cells::plain_grid::PlainGrid;
use super::collector::{Collector, LastGrid};
use super::field_names::is_solution_title;
use super::normalise::{unpadded, without_markup};
use super::records::table::PuzzleTable;
use super::{Alphabet, Notes, Puzzle};
use crate::board::Board;
use pending_rows::PendingRows;
use puzzle_line::PuzzleLine;
use text_row::TextRow;

/// A smaller number above the lines may be a puzzle's number, and need not be their count.
const SMALLEST_COUNT: u64 = 100;
/// A shorter word, such as `Abc`, may be cells in letters.
const SHORTEST_TITLE_WORD: usize = 4;
/// What follows the word of a sure title is at most this long, which is too short for a puzzle.
const LONGEST_TITLE_NUMBER: usize = 6;
/// The width of a row that has as many cells as a whole 4x4 puzzle.
const CELLS_OF_4X4: usize = 16;

#[derive(Default)]
pub(super) struct Guesser {
    rows: PendingRows,
    /// The title or comment just above, and its line.
    title: Option<(u64, String)>,
    /// Whether that title says that a solution follows.
    expects_solution: bool,
    /// A number that stands alone before the first puzzle, and its line.
    leading_number: Option<(u64, u64)>,
}

impl Guesser {
    /// Whether nothing read so far bears on the meaning of a plain line or grid.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.rows.is_empty() && !self.expects_solution
    }

    /// Queues the rows that are held, since something else follows. It returns whether a title calls that a solution.
    pub(super) fn close(&mut self, collector: &mut Collector) -> bool {
        self.rows.close(collector);
        std::mem::take(&mut self.expects_solution)
    }

    /// Ends the text. If `is_cut`, its last line has no line end.
    pub(super) fn finish(&mut self, is_cut: bool, collector: &mut Collector) {
        self.rows.finish(is_cut, collector);
        // Such a number is either the count of the lines that follow, or what is left of a puzzle.
        if let (Some((line, count @ SMALLEST_COUNT..)), Some(_)) = (self.leading_number, collector.last_line)
            && count != collector.total
        {
            let cause =
                format!("{count} is not a puzzle, nor the number of puzzles below it, which is {}", collector.total);
            collector.give_up(Some(line), cause);
        }
    }

    pub(super) fn read_empty_line(&mut self, collector: &mut Collector) {
        self.title = None;
        self.rows.gap(collector);
    }

    pub(super) fn read_comment(&mut self, number: u64, comment: &str, collector: &mut Collector) {
        self.rows.gap(collector);
        // `#A Ruud` is a tagged field, and `# Grid 7` a title.
        self.title = comment.strip_prefix(' ').map(|title| (number, title.into()));
    }

    pub(super) fn read_plain_line(&mut self, number: u64, text: &str, collector: &mut Collector) {
        let is_solution = self.close(collector);
        let result = collector.decode_text(number, text, None);
        collector.push_line(number, text.len(), result, is_solution);
    }

    pub(super) fn read_plain_grid(&mut self, lines_before: u64, grid: &PlainGrid, collector: &mut Collector) {
        let (number, last_line) = (lines_before + grid.rows.0, lines_before + grid.rows.1);
        let Some(rules) = collector.plain_rules.clone() else { return };
        let puzzle =
            Puzzle { board: Board::nine_by_nine(rules, grid.givens), notes: Notes::new(number, Alphabet::FromOne) };
        let place = LastGrid { last_line, size: 9, title: self.take_title(collector) };
        classify_rows::queue_grid(number, Ok(puzzle), place, collector);
    }

    /// Reads a line. `line` is its normalised text, and `written` the original. If the line is the header of a table,
    /// this returns that table.
    pub(super) fn read(
        &mut self,
        number: u64,
        line: &str,
        written: &str,
        collector: &mut Collector,
    ) -> Option<PuzzleTable> {
        if frame::is_divider(line) {
            self.rows.divider(line, collector);
            return None;
        } else if is_surely_a_title(line) {
            return self.read_title(number, line, written, collector);
        } else if let Some(puzzle) = PuzzleLine::find(line, self.rows.expects(CELLS_OF_4X4), collector) {
            let is_solution = self.close(collector);
            puzzle.read(number, written, is_solution, collector);
            return None;
        }
        // The letters of such a line can pass for a row of a large board.
        let is_header_or_rule =
            || PuzzleTable::with_header(line).is_some() || stated_rules::description(line).is_some();
        match TextRow::parse(number, line) {
            Some(row) if self.is_lone_number(&row, line, collector) => {}
            Some(mut row) if self.rows.accepts(&row) && !(row.has_letters() && is_header_or_rule()) => {
                if !row.is_vacant() {
                    row.title = self.take_title(collector);
                    row.is_solution = std::mem::take(&mut self.expects_solution);
                }
                if let Some((_, comment)) = written.split_once(" # ") {
                    row.remark = Some(comment.into());
                }
                self.rows.push(row, collector);
            }
            _ if unpadded(line).is_empty() => self.read_empty_line(collector),
            _ => return self.read_title(number, line, written, collector),
        }
        None
    }

    /// Takes the pending title, unless a one-line puzzle has come after it.
    fn take_title(&mut self, collector: &Collector) -> Option<String> {
        let since = collector.last_line.map_or(0, |last| last.line);
        self.title.take().filter(|title| title.0 > since).map(|title| title.1)
    }

    fn read_title(&mut self, number: u64, line: &str, written: &str, collector: &mut Collector) -> Option<PuzzleTable> {
        self.rows.close(collector);
        let table = PuzzleTable::with_header(line);
        let is_qqwing_statistic = |title: &str| {
            title.starts_with("Number of ")
                || title.starts_with("The solution to the puzzle is")
                || title.starts_with("Time: ") && title.ends_with("milliseconds")
        };
        let follows_statistics = self.title.take().is_some_and(|(_, above)| is_qqwing_statistic(&above));
        if is_qqwing_statistic(line) {
            // The generator qqwing prints a puzzle, its solution, and then statistics. The grid above this line was
            // therefore a solution.
            collector.take_last_as_solution();
        } else if table.is_none() && text_row::is_mostly_cells(line) {
            collector.pass_over(number, text_row::DIGITS);
        } else if let Some(rule) = stated_rules::description(line) {
            collector.pass_over(number, &rule);
        }
        self.expects_solution = table.is_none() && !is_qqwing_statistic(line) && is_solution_title(line);
        if !(follows_statistics && line.starts_with("Difficulty:")) {
            let title =
                if written == line { written.into() } else { without_markup(written.trim_start_matches("> ").into()) };
            self.title = Some((number, unpadded(&title).trim_matches([' ', '=', '-']).into()));
        }
        table
    }

    /// Whether a line is just the next number in a numbered list of puzzles, and so is not a damaged puzzle. It also
    /// records a number that stands before the first puzzle.
    fn is_lone_number(&mut self, row: &TextRow, line: &str, collector: &Collector) -> bool {
        let Ok(value) = unpadded(line).parse::<u64>() else { return false };
        if collector.total == 0 && self.rows.is_empty() && row.may_be_title() {
            self.leading_number = Some((row.line, value));
        }
        let numbered = self.leading_number.is_some_and(|(_, first)| first <= 1 && value == first + collector.total);
        numbered && collector.last_line.is_some()
    }
}

/// Whether a line is surely a title, such as `Grid 01`: a capitalised word, and then too little to be a puzzle.
fn is_surely_a_title(line: &str) -> bool {
    let Some((word, rest)) = line.split_once(' ') else { return false };
    let is_capitalised = word.starts_with(|first: char| first.is_ascii_uppercase())
        && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    // `Xxxx` and `None` are ways to write blanks.
    let may_be_blanks = word.starts_with(['X', 'N']);
    let has_short_number = rest.len() <= LONGEST_TITLE_NUMBER && !rest.contains(' ');
    word.len() >= SHORTEST_TITLE_WORD && is_capitalised && !may_be_blanks && has_short_number
}
