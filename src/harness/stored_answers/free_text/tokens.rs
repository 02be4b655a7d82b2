//! Cuts free text into words and line ends. Punctuation, frames, and the markup of HTML and LaTeX are left out.

/// HTML's tags that stand within a row. Any other tag ends a paragraph.
const INLINE_TAGS: [&str; 11] = ["td", "th", "b", "i", "u", "em", "strong", "span", "font", "code", "cell"];
const LONGEST_TAG: usize = 200;

/// LaTeX's commands whose first argument is no part of the text.
const WITH_A_SETTING: [&str; 9] =
    ["begin", "end", "cline", "hhline", "color", "textcolor", "cellcolor", "hspace", "vspace"];
const UNITS_OF_LENGTH: [&str; 5] = ["pt", "em", "ex", "mm", "cm"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// Letters, digits and the symbols for a blank.
    Word(&'a str),
    /// A colon, or a closing bracket as in `1)`, either of which may end a label.
    Colon,
    LineEnd,
    ParagraphEnd,
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The character before `rest`.
    previous: char,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, previous: '\n' }
    }

    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.bytes().take_while(|&byte| is_wanted(byte)).count());
        self.rest = rest;
        taken
    }

    /// A word, without a sentence's full stop or the `.0` that a spreadsheet puts after a whole number.
    fn word(&mut self, previous: char) -> Option<Token<'a>> {
        let word = self.take_while(is_in_word);
        let may_start_with_blank =
            previous.is_whitespace() || !previous.is_ascii() || ",|&[{(>:;=\"'`\\".contains(previous);
        if !word.bytes().any(|byte| byte.is_ascii_alphanumeric()) {
            return may_start_with_blank.then_some(Token::Word(word));
        }
        let is_length = |unit: &&str| word.strip_suffix(unit).is_some_and(|number| number.parse::<f32>().is_ok());
        if UNITS_OF_LENGTH.iter().any(is_length) {
            return None;
        }
        Some(Token::Word(match word.split_once('.') {
            Some((whole, "" | "0" | "00" | "0." | "..")) if !whole.is_empty() => whole,
            _ => word,
        }))
    }

    /// What follows a backslash: a line end of LaTeX or of an escaped string, or a command, which is skipped.
    fn escape(&mut self) -> Option<Token<'a>> {
        let escaped_line_end = self.rest.strip_prefix('n').filter(|rest| !rest.starts_with(char::is_lowercase));
        if let Some(rest) = self.rest.strip_prefix('\\').or(escaped_line_end) {
            // LaTeX's line end usually stands at the end of a line, and the two are one.
            let rest = rest.trim_start_matches([' ', '\r']);
            self.rest = rest.strip_prefix('\n').unwrap_or(rest);
            return Some(Token::LineEnd);
        }
        let command = self.take_while(|byte| byte.is_ascii_alphabetic());
        let has_columns = command == "begin" && ["{array}", "{tabular}"].iter().any(|name| self.rest.starts_with(name));
        for _ in 0..usize::from(WITH_A_SETTING.contains(&command)) + usize::from(has_columns) {
            self.skip_braces();
        }
        None
    }

    fn skip_braces(&mut self) {
        let mut depth = 0;
        for (index, byte) in self.rest.bytes().enumerate().take(LONGEST_TAG) {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            if depth <= 0 {
                self.rest = &self.rest[if byte == b'}' { index + 1 } else { index }..];
                return;
            }
        }
    }

    /// What follows `<`, if that is a tag.
    fn tag(&mut self) -> Option<Token<'a>> {
        let length =
            self.rest.bytes().take(LONGEST_TAG).take_while(|&byte| byte != b'\n').position(|byte| byte == b'>')?;
        let name = self.rest[..length].trim_start_matches('/').split([' ', '/']).next()?;
        if !name.starts_with(|symbol: char| symbol.is_ascii_alphabetic()) {
            return None;
        }
        self.rest = &self.rest[length + 1..];
        self.previous = '>';
        (!INLINE_TAGS.contains(&name)).then_some(Token::ParagraphEnd)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let symbol = self.rest.chars().next()?;
            let previous = std::mem::replace(&mut self.previous, symbol);
            let (this, after) = self.rest.split_at(symbol.len_utf8());
            let token = if u8::try_from(symbol).is_ok_and(is_in_word) {
                self.word(previous)
            } else {
                self.rest = after;
                match symbol {
                    '\n' => Some(Token::LineEnd),
                    ':' | '：' | ')' => Some(Token::Colon),
                    '\\' => self.escape(),
                    '<' => self.tag(),
                    _ => symbol.is_alphabetic().then_some(Token::Word(this)),
                }
            };
            if token.is_some() {
                return token;
            }
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'?')
}
