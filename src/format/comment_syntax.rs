//! Recognises a comment, in the syntax of any language that people keep puzzles in.

use super::normalise::LOST_VALUES;

/// The text of a line that is a comment.
pub(super) fn text_of(line: &str) -> Option<&str> {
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
pub(super) fn block_end(line: &str) -> Option<&'static str> {
    let signs = [("/*", "*/"), ("(* ", "*)"), ("<!--", "-->"), ("%* ", "*%")];
    signs.into_iter().find(|(start, _)| line.starts_with(start) || line == start.trim_end()).map(|(_, end)| end)
}
