//! Formats numbers, plurals, lists and users' text for messages and tables.

use std::io;

/// A whole number with its thousands set off: `49,158`.
pub(crate) fn grouped(number: impl Into<Whole>) -> String {
    let digits = number.into().0.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 puzzle`, `2,000 puzzles`.
pub(crate) fn count(number: impl Into<Whole>, noun: &str) -> String {
    let number = number.into().0;
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A whole number, from either a `u64` or a `usize`.
pub(crate) struct Whole(u64);

impl From<u64> for Whole {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<usize> for Whole {
    fn from(number: usize) -> Self {
        Self(number as u64)
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    match items.iter().map(T::as_ref).collect::<Vec<_>>().as_slice() {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        short => short.concat(),
    }
}

/// Like [`list`], but it names only the first few of many: `a, b, c, d and 26 others`.
pub(crate) fn list_some<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    const NAMED: usize = 4;
    let items: Vec<T> = items.into_iter().collect();
    if items.len() <= NAMED + 1 {
        return list(items);
    }
    let others = count(items.len() - NAMED, "other");
    list(items.iter().take(NAMED).map(T::as_ref).chain([others.as_str()]))
}

/// Three significant digits, or all of them from 1,000 up: `0.0123`, `1.50`, `12,345`.
pub(crate) fn figure(value: f64) -> String {
    if value == 0.0 || value >= 99.95 {
        return grouped(value.round() as u64);
    }
    // The small factor counts a value that will round up to a power of ten, such as 9.996, as that power.
    let decimals = (2.0 - (value * 1.0005).log10().floor()).clamp(0.0, 12.0) as usize;
    format!("{value:.decimals$}")
}

/// Why a path could not be opened. If nothing of the kind is there, it says what was `wanted`, such as "results file".
pub(crate) fn why_unopened(error: &io::Error, wanted: &str) -> String {
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => format!("there is no such {wanted}"),
        _ => error.to_string(),
    }
}

/// Whether a character is unsafe to print: it controls a terminal, breaks the line or changes the direction of writing.
pub(crate) fn is_unprintable(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text on one line, with an escape for each character that is unsafe to print.
pub(crate) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_unprintable(symbol) { plain.extend(symbol.escape_default()) } else { plain.push(symbol) }
    }
    plain
}

/// A spreadsheet runs a field that starts like a formula. An apostrophe before it keeps it text. A number needs none.
pub(crate) fn spreadsheet_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !text.parse().is_ok_and(f64::is_finite);
    format!("{}{}", if is_formula { "'" } else { "" }, plain(text))
}

/// The first `most` characters of a text, safe to print, and an ellipsis if there are more.
pub(crate) fn start_of(text: &str, most: usize) -> String {
    let start: String = text.chars().take(most).collect();
    format!("{}{}", plain(&start), if start.len() < text.len() { "…" } else { "" })
}

/// The start of a piece of text, in backticks, for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits() {
        let shown = [0.0, 0.012_34, 0.9999, 1.5, 9.996, 99.96, 1_234_567.8].map(figure);
        assert_eq!(shown, ["0", "0.0123", "1.00", "1.50", "10.0", "100", "1,234,568"]);
    }

    #[test]
    fn lists_and_counts_read_as_english() {
        assert_eq!([list(["a"]), list(["a", "b"]), list(["a", "b", "c"])], ["a", "a and b", "a, b and c"]);
        assert_eq!(list_some(["a", "b", "c", "d", "e", "f"]), "a, b, c, d and 2 others");
        assert_eq!([count(1u64, "grid"), count(1000u64, "grid")], ["1 grid", "1,000 grids"]);
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(plain("é\x1b[2J\n\u{202e}"), r"é\u{1b}[2J\n\u{202e}");
    }
}
