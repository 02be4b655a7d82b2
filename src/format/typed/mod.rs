//! Lines and grids as people type them, and the text between them.
//!
//! | File | Its job |
//! |---|---|
//! | `comments` | reads comments |
//! | `puzzle_line` | finds a puzzle that is one word of a line |
//! | `plain_grid` | reads the commonest grids, quickly |
//! | `split_row`, `frame`, `row` | cut any other line into cells |
//! | `run`, `grid` | gather rows, and tell what the first of them make |
//! | `sheet`, `square` | drop spacers, margins and labels |

pub(super) mod comments;
mod frame;
pub(super) mod grid;
pub(super) mod plain_grid;
pub(super) mod puzzle_line;
mod row;
mod run;
mod sheet;
mod split_row;
mod square;

use super::block::{Ahead, Block, Found, Text};
use super::cells::puzzle_word::is_cell;
use super::doubt::Doubt;
use super::mentions;
use super::normalise::{unpadded, without_markup};
use super::records::table::holds_cells;
use crate::board::Shape;

pub(super) fn read_empty_lines(ahead: &Ahead) -> Option<Block> {
    let rest = ahead.written.is_empty().then(|| ahead.text.rest.trim_start_matches(['\n', '\r']))?;
    Some(ahead.block_before(rest, vec![Found::Gap]))
}

/// Reads the lines that the generator qqwing prints after a puzzle and its solution.
pub(super) fn read_statistics(ahead: &Ahead) -> Option<Block> {
    let is_statistic = |line: &str| {
        line.starts_with("Number of ") && line.contains(": ")
            || line.starts_with("The solution to the puzzle is")
            || line.starts_with("Time: ") && line.ends_with("milliseconds")
    };
    let mut found =
        is_statistic(ahead.written).then(|| Found::doubts(mentions::in_words(ahead.written, ahead.text.line)))?;
    found.push(Found::Statistics);
    let mut below = ahead.below;
    let ends_in_difficulty = below.next().is_some_and(|(_, line)| line.starts_with("Difficulty:"));
    Some(ahead.block_before(if ends_in_difficulty { below.rest } else { ahead.below.rest }, found))
}

/// Reads a header with the size of a board or the sides of its boxes: `12 3 4`, `3 4` or `9 9`.
pub(super) fn read_size(ahead: &Ahead) -> Option<Block> {
    let line = Some(unpadded(ahead.trimmed())).filter(|line| line.len() <= 12)?;
    let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let numbers: Vec<usize> =
        words.map(|word| word.parse().ok().filter(|_| !word.starts_with('0'))).collect::<Option<_>>()?;
    let shape = |rows, columns| Shape::new(rows, columns).ok();
    let stated = match numbers[..] {
        [size, rows, columns] | [rows, columns, size]
            if shape(rows, columns).is_some_and(|shape| shape.size() == size) =>
        {
            shape(rows, columns)
        }
        [rows, columns] if rows == columns && rows <= Shape::MAX_SIZE => None,
        [rows @ 2..=8, columns @ 2..=8] => shape(rows, columns),
        _ => return None,
    };
    // Digits with spaces for blanks may be the first row of a grid.
    (ahead.normal().len() != 9 && ahead.normal().matches([',', ';', '\t']).count() < 3)
        .then(|| ahead.line_of(stated.map(Found::Shape).into_iter().collect()))
}

/// Reads a title such as `Grid 01` at once, since a long file may have one above every grid.
pub(super) fn read_numbered_title(ahead: &Ahead) -> Option<Block> {
    mentions::is_numbered_title(ahead.written).then(|| read_loose_text(ahead))
}

/// Reads a line that no other reader takes, as a title and for its doubts.
pub(super) fn read_loose_text(ahead: &Ahead) -> Block {
    let mut found = Found::doubts(mentions::in_line(unpadded(ahead.trimmed()), ahead.text.line));
    let is_unchanged = ahead.written == ahead.normal();
    let unmarked = (!is_unchanged).then(|| without_markup(ahead.written.trim_start_matches("> ").into()));
    let title = unpadded(unmarked.as_deref().unwrap_or(ahead.written)).trim_matches([' ', '=', '-']);
    found.push(if title.is_empty() { Found::Gap } else { Found::Title { text: title.into(), is_comment: false } });
    ahead.line_of(found)
}

/// The doubts in lines that are passed over as a whole.
pub(super) fn doubts_in(text: Text) -> impl Iterator<Item = Doubt> {
    text.flat_map(|(number, line)| match comments::text_of(line) {
        Some(comment) => mentions::in_words(comment, number),
        None => mentions::in_line(line, number),
    })
}

/// The doubts in the lines of words with which a text ends. Their line numbers are not known.
pub(super) fn doubts_in_footer(tail: &str) -> impl Iterator<Item = Doubt> {
    let is_words = |line: &&str| {
        let letters = line.chars().filter(|sign| sign.is_alphabetic()).count();
        2 * letters >= line.trim().chars().count()
            && !line.trim_start().starts_with(['{', '[', '<'])
            && !line.split([' ', ',', ';', '\t']).any(holds_cells)
    };
    tail.lines().rev().take_while(is_words).flat_map(|line| mentions::in_words(line, Doubt::AT_THE_END))
}

/// Whether the text just below a grid may be a further row.
fn starts_like_a_row(text: &str) -> bool {
    let line = || text.bytes().take_while(|&byte| byte != b'\n').take(32);
    line().any(|byte| byte.is_ascii_digit() || byte == b'.')
        && line().all(|byte| is_cell(byte) || b" |,;\t\r".contains(&byte))
}
