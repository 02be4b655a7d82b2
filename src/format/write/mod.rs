//! Writes puzzles with all that their file said, or refuses a form that cannot hold them.

mod f_puzzles;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod list;
mod text;

use std::fmt;

pub(crate) use text::{boxed_grid, framed, write_line};

use super::cells::regions;
use super::field_names::{is_solution_label, is_solution_title};
use super::forms::link;
use super::sequence::{is_solution_of, looks_cut_off};
use super::typed::comments;
use super::{BoardJson, Puzzle};
use crate::board::{Alphabet, Board, Digits, Shape};

/// The forms in which puzzles are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OutputForm {
    Line,
    Grid,
    Json,
    FPuzzles,
    Link,
}

/// Writes a list of puzzles. In lines and grids, what a puzzle looks like depends on those before it.
pub(crate) struct PuzzleWriter {
    form: OutputForm,
    previous: Option<Board>,
    /// How many 4x4 lines have come in a row, which could be the rows of one 16x16 grid.
    short_lines: usize,
}

impl PuzzleWriter {
    pub(crate) fn new(form: OutputForm) -> Self {
        Self { form, previous: None, short_lines: 0 }
    }

    /// Appends a puzzle and a line end. The error says what the form cannot hold, and nothing is appended then.
    pub(crate) fn write(&mut self, out: &mut Vec<u8>, puzzle: &Puzzle) -> Result<(), String> {
        let Puzzle { board, notes } = puzzle;
        let is_plain = || {
            board.is_plain()
                && notes.is_bare()
                && notes.alphabet == Alphabet::FromOne
                && regions::doubt_on_sight(board).is_none()
        };
        match self.form {
            OutputForm::Json => {
                serde_json::to_writer(&mut *out, &BoardJson::from(puzzle)).map_err(|error| error.to_string())?
            }
            OutputForm::FPuzzles => out.extend(f_puzzles::json(puzzle)?.bytes()),
            OutputForm::Link => {
                let packed = lz_str::compress_to_base64(&*f_puzzles::json(puzzle)?);
                out.extend(link::PREFIX.bytes().chain(packed.bytes()));
            }
            OutputForm::Line if self.short_lines == 0 && is_plain() => write_line(out, board.givens(), notes.alphabet),
            OutputForm::Line => out.extend(self.line(puzzle)?.bytes()),
            OutputForm::Grid => out.extend(self.grid(puzzle)?.trim_end().bytes()),
        }
        out.push(b'\n');
        self.previous = Some(board.clone());
        Ok(())
    }

    /// `cells:count:solution # name`, with as much of that as there is.
    fn line(&mut self, puzzle: &Puzzle) -> Result<String, String> {
        let Puzzle { board, notes } = puzzle;
        let alphabet =
            alphabet_for(puzzle, "line", Shape::for_size(board.size()) == Ok(board.shape()), board.size() == 9)?;
        let cells =
            if board.marks().is_some() { text::marks_line(board) } else { text::line(board.givens(), alphabet) };
        // After a longer line, a sparse small puzzle would look like a line that was cut off.
        let follows_longer = self
            .previous
            .as_ref()
            .is_some_and(|previous| previous.size() != board.size() || previous.marks().is_some());
        let mut text = String::from(if follows_longer && looks_cut_off(puzzle) { "\n" } else { "" });
        text +=
            &self.stands_alone(board, notes.label().as_deref().into_iter().chain(notes.name()).any(is_solution_label));
        let has_whole_solution =
            notes.solution().is_none_or(|solution| !solution.contains(&0) && solution.len() == board.givens().len());
        let solution_looks_like_map = notes.solution().is_some_and(|solution| regions::mapped(solution).is_some());
        if cells.contains(' ') || board.marks().is_some() || !has_whole_solution || solution_looks_like_map {
            text += &(count_and_solution_comments(puzzle, alphabet) + &cells);
        } else {
            text += &cells;
            text.extend(notes.count().map(|count| format!(":{count}")));
            text.extend(notes.solution().map(|solution| format!(":{}", text::line(solution, alphabet))));
        }
        text.extend(notes.label().map(|label| format!(" # {label}")));
        // Sixteen bare 4x4 lines in a row would be one 16x16 grid, and a comment on a line says that it is no row.
        self.short_lines = if board.size() == 4 && notes.is_bare() { self.short_lines + 1 } else { 0 };
        let givens = || board.givens().iter().copied().filter(|&digit| digit != 0);
        let repeats_a_digit = givens().count() > givens().collect::<Digits>().len();
        if repeats_a_digit {
            self.short_lines = 0;
        } else if self.short_lines == 15 {
            (text, self.short_lines) = (text + " #", 0);
        }
        Ok(text)
    }

    fn grid(&self, puzzle: &Puzzle) -> Result<String, String> {
        let Puzzle { board, notes } = puzzle;
        let has_usual_frame = board.rules().has_boxes() || Shape::for_size(board.size()) == Ok(board.shape());
        let has_candidates = |cell| !board.allowed(cell).is_empty();
        let alphabet = alphabet_for(
            puzzle,
            "grid",
            has_usual_frame,
            board.size() <= 9 && (0..board.givens().len()).all(has_candidates),
        )?;
        let mut text = String::from(if self.previous.is_some() { "\n" } else { "" });
        text += &self.stands_alone(board, notes.label().is_none_or(|label| is_solution_title(&label)));
        text += &count_and_solution_comments(puzzle, alphabet);
        // A name that reads as one of our own comments gets a space more before it.
        let indent = |label: &str| if comments::is_our_own(&format!(" {label}")) { "  " } else { " " };
        text.extend(notes.label().map(|label| format!("#{}{label}\n", indent(&label))));
        Ok(text
            + &if board.marks().is_some() {
                text::marks_grid(board)
            } else {
                boxed_grid(board, board.givens(), alphabet, |_, text| text)
            })
    }

    /// The comment above a puzzle that would otherwise be taken for something else.
    fn stands_alone(&self, board: &Board, may_be_solution: bool) -> String {
        let solves_previous = || self.previous.as_ref().is_some_and(|previous| is_solution_of(board, previous));
        if may_be_solution && solves_previous() || regions::doubt_on_sight(board).is_some() {
            format!("#{}\n", comments::STANDS_ALONE)
        } else {
            String::new()
        }
    }
}

/// The alphabet for a line or a grid, or an error that names what the form cannot hold. `holds_boxes` and `holds_marks`
/// say whether the form can express this board's box shape and pencil marks.
fn alphabet_for(puzzle: &Puzzle, form: &str, holds_boxes: bool, holds_marks: bool) -> Result<Alphabet, String> {
    let board = &puzzle.board;
    // Pencil marks write a given as a lone candidate. An empty cell with one candidate would thus read back as a given,
    // and a given would lose any marks of its own.
    let survives_as_marks = |cell: usize| match board.givens()[cell] {
        0 => board.domain(cell).len() != 1,
        _ => board.domain(cell) == board.digits(),
    };
    let what = if !board.rules().is_classic() {
        "rules".into()
    } else if board.marks().is_some() && !(holds_marks && (0..board.givens().len()).all(survives_as_marks)) {
        "pencil marks".into()
    } else if !holds_boxes {
        format!("{} boxes", board.shape())
    } else {
        match text::safe_alphabet(puzzle, form == "grid") {
            Some(_) if board.marks().is_some() => return Ok(Alphabet::FromOne),
            Some(alphabet) => return Ok(alphabet),
            None => "stated solution, which is damaged".into(),
        }
    };
    Err(format!("a {form} cannot hold this puzzle's {what}"))
}

/// The comments that state a puzzle's count and solution.
fn count_and_solution_comments(Puzzle { notes, .. }: &Puzzle, alphabet: Alphabet) -> String {
    let count = notes.count().map(|count| format!("#{}{count}\n", comments::COUNT));
    let solution =
        notes.solution().map(|solution| format!("#{}{}\n", comments::SOLUTION, text::line(solution, alphabet)));
    count.into_iter().chain(solution).collect()
}

/// Appends one line, without its line end, that reads back as exactly this board.
///
/// It is the plain line of cells where that loses nothing, and otherwise our JSON form.
pub(crate) fn write_board(out: &mut Vec<u8>, board: &Board) {
    let usual = Alphabet::usual(board.size());
    let is_classic = || {
        board.rules().is_classic()
            && board.marks().is_none()
            && Shape::for_size(board.size()) == Ok(board.shape())
            && text::safe_alphabet(&Puzzle::bare(board.clone(), 0), false) == Some(usual)
    };
    if (board.is_plain() || is_classic()) && regions::doubt_on_sight(board).is_none() {
        write_line(out, board.givens(), usual);
    } else {
        serde_json::to_writer(out, &BoardJson::from(board)).expect("a board's JSON has only string keys");
    }
}

/// One line that [`str::parse`] reads back as the same board: its cells, or JSON where they would lose something.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        write_board(&mut text, self);
        f.pad(&String::from_utf8_lossy(&text))
    }
}
