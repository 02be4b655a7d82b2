//! Comments, in the syntax of any language that people keep puzzles in, and the few that our writers add.

use crate::format::block::{Ahead, Block, Found};
use crate::format::cells::RawCells;
use crate::format::doubt::About;
use crate::format::draft::Cells;
use crate::format::mentions;
use crate::format::normalise::LOST_VALUES;
use crate::format::records::table;

pub(crate) const SOLUTION: &str = " solution of the next puzzle: ";
pub(crate) const COUNT: &str = " solutions of the next puzzle: ";
/// It stands above a puzzle that would pass for the last one's solution, or for a map of regions.
pub(crate) const STANDS_ALONE: &str = " the next puzzle stands alone";

pub(crate) fn is_our_own(comment: &str) -> bool {
    comment.starts_with(SOLUTION) || comment.starts_with(COUNT) || comment == STANDS_ALONE
}

pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    let line = ahead.written.trim_ascii();
    if let Some(end) = block_end(line) {
        return Some(read_block(ahead, end));
    }
    let comment = text_of(line)?;
    // A table may call its first column `#`, or leave it without a name.
    if ["#,", "#;", "#\t", ";"].iter().any(|start| line.starts_with(start)) && table::read_header(ahead).is_some() {
        return None;
    }
    let found = if let Some(solution) = comment.strip_prefix(SOLUTION) {
        vec![Found::Solution(Box::new(Cells::Written(RawCells::of_text(solution))))]
    } else if let Some(count) = comment.strip_prefix(COUNT) {
        count.trim().parse().into_iter().map(Found::Count).collect()
    } else if comment == STANDS_ALONE {
        vec![Found::StandsAlone]
    } else {
        let mut found = Found::doubts(mentions::in_remark(comment, ahead.text.line));
        // `#A Ruud` is a tagged field, and `# Grid 7` a title.
        found.push(
            comment.strip_prefix(' ').map_or(Found::Gap, |title| Found::Title { text: title.into(), is_comment: true }),
        );
        found
    };
    Some(ahead.line_of(found))
}

fn read_block(ahead: &Ahead, end: &str) -> Block {
    let (comment, rest, open) = match ahead.text.rest.split_once(end) {
        Some((comment, rest)) => (comment, rest, None),
        None if !ahead.text.is_whole => return Block::Unfinished,
        None => (ahead.text.rest, "", Some(About::Other("a comment that is never closed").on(ahead.text.line))),
    };
    let doubts = (ahead.text.line..).zip(comment.lines()).flat_map(|(number, line)| mentions::in_remark(line, number));
    ahead.block_before(rest, doubts.chain(open).map(Found::Doubt).collect())
}

/// The text of a line that is a comment.
pub(crate) fn text_of(line: &str) -> Option<&str> {
    let line = line.strip_prefix('"').unwrap_or(line);
    match line.as_bytes().first()? {
        b'#' if LOST_VALUES.iter().any(|error| line.starts_with(error)) => None,
        b'%' if block_end(line).is_some() => None,
        b'#' | b'%' => Some(&line[1..]),
        b'/' => line.strip_prefix("//"),
        // The remaining signs have other uses on a line long enough to hold a puzzle, as `$` has for a shell's prompt.
        _ if line.len() >= 81 => None,
        b'$' => Some(&line[1..]),
        // `!` may also be a bar, a semicolon may separate fields, and `--` may be a blank among two-digit numbers.
        b'!' => Some(&line[1..]).filter(|rest| rest.starts_with(' ') && !rest.contains('!')),
        b';' if line.len() == 10 && line.bytes().skip(1).all(|byte| matches!(byte, b'0'..=b'9' | b'.')) => {
            line.get(1..)
        }
        b';' => line.strip_prefix(";;").or(line.get(1..)).filter(|rest| rest.starts_with(' ') && !rest.contains(';')),
        b'-' => line
            .strip_prefix("--")
            .filter(|rest| rest.starts_with(' ') && rest.split(' ').all(|word| word.len() != 2 && word.len() < 30)),
        _ => None,
    }
}

/// The sign that ends the block comment which a line opens.
fn block_end(line: &str) -> Option<&'static str> {
    let signs = [("/*", "*/"), ("(* ", "*)"), ("<!--", "-->"), ("%* ", "*%")];
    signs.into_iter().find(|(start, _)| line.starts_with(start) || line == start.trim_end()).map(|(_, end)| end)
}
