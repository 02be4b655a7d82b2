//! Normalises a line to ASCII, by undoing what editors, forums and word processors do to text.

use std::borrow::Cow;

/// These stand where a spreadsheet has lost a value, which may be a puzzle.
pub(super) const LOST_VALUES: [&str; 6] = ["#N/A", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#DIV/0!"];

/// The line with look-alikes of spaces, frames, blanks and digits in ASCII, and without forum mark-up.
pub(super) fn normalised(line: &str) -> Cow<'_, str> {
    let is_plain = line.bytes().fold(true, |plain, byte| plain & (byte >= b' ' || byte == b'\t') & (byte < 0x7f));
    let line = line.strip_prefix("> ").unwrap_or(line);
    if is_plain && memchr::memchr3(b'[', b'<', b'`', line.as_bytes()).is_none() {
        return line.into();
    }
    let mut text = String::with_capacity(line.len());
    for c in line.chars() {
        match c {
            '\t' => text.push(c),
            // The end-of-file mark of DOS, a soft hyphen, and characters without width.
            '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            _ if c.is_whitespace() => text.push(' '),
            '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' => text.push('|'),
            '\u{2500}'..='\u{257f}' => text.push('='),
            '·' | '•' | '∙' | '⋅' | '・' | '□' | '☐' | '○' | '◦' => text.push('.'),
            '…' => text.push_str("..."),
            '\u{2010}'..='\u{2015}' | '−' => text.push('-'),
            '“' | '”' => text.push('"'),
            '‘' | '’' => text.push('\''),
            '×' => text.push('x'),
            // The full-width forms of East Asian text.
            '！'..='～' => text.extend(char::from_u32(c as u32 - '！' as u32 + '!' as u32)),
            _ => text.push(c),
        }
    }
    without_markup(text).into()
}

/// Text without the tags and backticks in which forums show code.
pub(super) fn without_markup(text: String) -> String {
    const TAGS: &str = "`,[code],[/code],[CODE],[/CODE],<pre>,</pre>,<code>,</code>,<br>,<br/>,<!-- -->";
    TAGS.split(',').fold(text, |text, tag| if text.contains(tag) { text.replace(tag, "") } else { text })
}

/// A line without the spaces, quotes and empty fields that a spreadsheet puts around it.
pub(super) fn unpadded(line: &str) -> &str {
    line.trim_matches([' ', '\t', ',', ';', '"'])
}
