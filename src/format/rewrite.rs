//! Writes a puzzle in one of our forms with all that its file said, or refuses to.
//!
//! The proof that nothing is lost is direct: the text is read back and compared.

use super::write::{COUNT_COMMENT, SOLUTION_COMMENT, framed, line};
use super::{Alphabet, BoardJson, Puzzle, ReadOptions, Reader, boxed_grid, write_line};
use crate::board::{Board, Shape};

/// The forms in which puzzles are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Line,
    Grid,
    Json,
}

/// Appends a puzzle and a line end. The error says what the form cannot hold, and nothing is appended then.
pub(crate) fn rewrite(out: &mut Vec<u8>, puzzle: &Puzzle, form: Form) -> Result<(), String> {
    let Puzzle { board, notes } = puzzle;
    let write = match form {
        Form::Json => {
            serde_json::to_writer(&mut *out, &BoardJson::from(puzzle)).map_err(|error| error.to_string())?;
            out.push(b'\n');
            return Ok(());
        }
        Form::Line if board.is_plain() && notes.alphabet == Alphabet::FromOne && notes.is_bare() => {
            write_line(out, board.givens(), notes.alphabet);
            out.push(b'\n');
            return Ok(());
        }
        Form::Line => as_line,
        Form::Grid => as_grid,
    };
    // An alphabet does not show where the puzzle lacks the symbols that tell it apart. Numbers always do.
    let alphabets = [notes.alphabet, Alphabet::usual(board.size()), Alphabet::Numbers];
    let text = alphabets.into_iter().map(|alphabet| write(puzzle, alphabet)).find(|text| reads_as(text, puzzle));
    out.extend(text.ok_or_else(|| obstacle(puzzle, form))?.bytes());
    Ok(())
}

/// Whether `text` holds this puzzle and no other, with the same solution and count.
fn reads_as(text: &str, Puzzle { board, notes }: &Puzzle) -> bool {
    let is_same = |read: Puzzle| {
        read.board == *board && read.notes.solution() == notes.solution() && read.notes.count() == notes.count()
    };
    let mut reader = Reader::of_text(text, &ReadOptions::default());
    reader.next().is_some_and(|entry| entry.is_ok_and(is_same)) && reader.next().is_none()
}

fn obstacle(Puzzle { board, .. }: &Puzzle, form: Form) -> String {
    let what = if !board.rules().is_classic() {
        "rules".into()
    } else if board.marks().is_some() {
        "pencil marks".into()
    } else if Shape::for_size(board.size()) != Ok(board.shape()) {
        format!("{} boxes", board.shape())
    } else {
        "stated solution, which is damaged".into()
    };
    format!("a {} cannot hold this puzzle's {what}", if form == Form::Line { "line" } else { "grid" })
}

/// `cells:count:solution # name`, with as much of that as there is.
fn as_line(puzzle: &Puzzle, alphabet: Alphabet) -> String {
    let Puzzle { board, notes } = puzzle;
    let mut text = if board.marks().is_some() { marks_line(board) } else { line(board.givens(), alphabet) };
    if text.contains(' ') || board.marks().is_some() {
        text = comments(puzzle, alphabet) + &text;
    } else {
        text.extend(notes.count().map(|count| format!(":{count}")));
        text.extend(notes.solution().map(|solution| format!(":{}", line(solution, alphabet))));
    }
    text.extend(notes.name().map(|name| format!(" # {name}")));
    text + "\n"
}

/// A character for each digit of each cell: the digit if it is a candidate, and otherwise a dot.
fn marks_line(board: &Board) -> String {
    let candidates =
        |cell| board.digits().iter().map(move |digit| digit * u8::from(board.allowed(cell).contains(digit)));
    (0..board.shape().cells()).flat_map(candidates).map(|digit| Alphabet::FromOne.spell(digit)).collect()
}

fn as_grid(puzzle: &Puzzle, alphabet: Alphabet) -> String {
    let Puzzle { board, notes } = puzzle;
    let title = notes.name().map_or(String::new(), |name| format!("# {name}\n"));
    let grid = if board.marks().is_some() {
        marks_grid(board)
    } else {
        boxed_grid(board, board.givens(), alphabet, |_, text| text)
    };
    comments(puzzle, alphabet) + &title + &grid
}

fn marks_grid(board: &Board) -> String {
    let candidates = |cell| board.allowed(cell).iter().map(|digit| Alphabet::FromOne.spell(digit)).collect();
    let texts: Vec<String> = (0..board.shape().cells()).map(candidates).collect();
    let width = texts.iter().map(String::len).max().unwrap_or(0);
    framed(board, &texts.iter().map(|text| format!("{text:width$}")).collect::<Vec<_>>(), width)
}

fn comments(Puzzle { notes, .. }: &Puzzle, alphabet: Alphabet) -> String {
    let count = notes.count().map(|count| format!("#{COUNT_COMMENT}{count}\n"));
    let solution = notes.solution().map(|solution| format!("#{SOLUTION_COMMENT}{}\n", line(solution, alphabet)));
    count.into_iter().chain(solution).collect()
}
