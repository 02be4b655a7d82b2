//! Cuts one line of a document into tokens. JSON, Python, NumPy, C and MiniZinc have nearly the same ones.

use crate::format::error::quoted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// An opening bracket. The character is the bracket that will close it.
    Open(char),
    Close(char),
    Comma,
    /// A colon or an equals sign.
    Colon,
    /// A string, without its quotes and with its escapes.
    Text(&'a str),
    Word(&'a str),
}

impl Token<'_> {
    pub(super) fn starts_value(self) -> bool {
        matches!(self, Self::Open(_) | Self::Text(_) | Self::Word(_))
    }
}

/// Takes the next token from the front of a line. There is none at a comment or at the end.
pub(super) fn take<'a>(line: &mut &'a str) -> Result<Option<Token<'a>>, String> {
    loop {
        let text =
            line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '|' | ';' | '\u{feff}' | '\u{200b}'));
        let Some(first) = text.chars().next() else { return Ok(None) };
        *line = &text[first.len_utf8()..];
        return Ok(Some(match first {
            '#' | '%' | '$' => return Ok(None),
            '/' if line.starts_with('/') => return Ok(None),
            '/' if line.starts_with('*') => {
                *line = line.split_once("*/").map_or("", |(_, rest)| rest);
                continue;
            }
            '[' => Token::Open(']'),
            '{' => Token::Open('}'),
            '(' => Token::Open(')'),
            ']' | '}' | ')' => Token::Close(first),
            ',' => Token::Comma,
            ':' | '=' => Token::Colon,
            '"' | '\'' => Token::Text(take_string(line, first)?),
            '“' => Token::Text(take_string(line, '”')?),
            '‘' => Token::Text(take_string(line, '’')?),
            _ => {
                let word;
                (word, *line) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
                // The `array` of `array([...])` is the name of a call, and no value.
                if first.is_alphabetic() && line.starts_with(['(', '[']) {
                    continue;
                }
                Token::Word(word)
            }
        }));
    }
}

fn ends_word(c: char) -> bool {
    !c.is_ascii_alphanumeric() && (c.is_whitespace() || "[]{}(),:=|;\"'#%".contains(c))
}

fn take_string<'a>(line: &mut &'a str, quote: char) -> Result<&'a str, String> {
    let text = *line;
    let is_escaped = |at: usize| text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    let end = text.match_indices(quote).map(|(at, _)| at).find(|&at| !is_escaped(at));
    let end = end.ok_or_else(|| format!("the string {} is never closed", quoted(text)))?;
    *line = &text[end + quote.len_utf8()..];
    Ok(&text[..end])
}
