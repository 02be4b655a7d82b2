//! One line of a grid: its frame, its delimiters and its cells.

use super::table::{delimiter, fields};
use crate::format::symbol::{Cells, Symbol};

/// A line that may be a row of a grid.
#[derive(Debug)]
pub(in crate::format) struct Row {
    pub(in crate::format) line: u64,
    /// The title just above it.
    pub(in crate::format) title: Option<String>,
    /// The words after it.
    pub(super) remark: Option<String>,
    /// Empty for a frame with nothing in it, which is as wide as its neighbours.
    pub(super) cells: Cells,
    /// Into how many equal boxes bars cut it, or 0 without bars.
    pub(super) boxes: usize,
    /// How many empty lines, rules and comments stand just above it.
    pub(super) gap: usize,
    /// Whether it also reads as a date, a rating or a size.
    numeric_title: bool,
}

impl Row {
    pub(in crate::format) fn parse(line: u64, text: &str) -> Option<Self> {
        let (text, remark) = [" #", " //", " <-"].iter().find_map(|sign| text.split_once(sign)).unwrap_or((text, ""));
        let unbracketed = without_brackets(text);
        let (text, remark) = without_words(&unbracketed).unwrap_or((&unbracketed, remark));
        let (cells, boxes) = match delimited(text) {
            Some(cells) => (cells, 0),
            None if text.contains(['|', '!']) || text.contains(" : ") => framed(text),
            None if has_spaces_for_blanks(text) => (Cells::of_chars(text), 0),
            None => (Cells::of_tokens(&tokens(text)), 0),
        };
        let numeric_title =
            !cells.separated && boxes == 0 && is_numeric_title(text.trim_matches([' ', '\t', ',', ';', '"']));
        let remark = Some(remark.trim().to_owned()).filter(|remark| !remark.is_empty());
        (cells.len() > 0 || boxes > 1).then_some(Self {
            line,
            title: None,
            remark,
            cells,
            boxes,
            gap: 0,
            numeric_title,
        })
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    /// The one sign that fills a line which may be a blank row, a rule or a spacer, as in `---------` and `,,,,,,,,`.
    pub(super) fn filler(&self) -> Option<Symbol> {
        let first = self.cells.symbols.first().copied().unwrap_or(Symbol::Empty);
        let is_filler = matches!(first, Symbol::Empty | Symbol::Blank('-' | '_' | '*'));
        (is_filler && self.cells.symbols.iter().all(|&symbol| symbol == first)).then_some(first)
    }

    pub(in crate::format) fn is_vacant(&self) -> bool {
        self.filler().is_some()
    }

    pub(super) fn strays(&self) -> usize {
        self.cells.strays(self.width())
    }

    /// Whether it is clean enough to be taken for a row without a grid around it.
    pub(super) fn is_convincing(&self) -> bool {
        let written = self.cells.symbols.iter().filter(|&&symbol| symbol != Symbol::Empty).count();
        let strays = if self.width() > 64 { self.cells.strays(self.width().isqrt()) } else { self.strays() };
        strays <= (self.width() / 8).max(1) && strays * 4 <= written
    }

    /// Whether it is better taken for a title than for a damaged puzzle, should it stand alone.
    pub(in crate::format) fn may_be_title(&self) -> bool {
        let symbols = &self.cells.symbols;
        let is_word =
            self.has_letters() && symbols.iter().filter(|symbol| symbol.is_blank()).count() * 3 < symbols.len();
        let is_dots = symbols.iter().all(|symbol| matches!(symbol, Symbol::Blank(_)));
        self.width() < 4 || self.numeric_title || is_word || is_dots || self.strays() > 0 && self.width() < 9
    }

    pub(super) fn has_letters(&self) -> bool {
        let is_letter = |symbol: &Symbol| matches!(symbol, Symbol::Letter(_) | Symbol::Stray(_) | Symbol::Annotated(_));
        self.cells.symbols.iter().any(|symbol| is_letter(symbol) && !symbol.is_blank())
    }

    /// Whether it is digits and dots that no title explains, so that among lines of puzzles it is a damaged one.
    pub(super) fn is_stump(&self) -> bool {
        let is_digit = |symbol: &Symbol| matches!(symbol, Symbol::Number(_));
        let symbols = &self.cells.symbols;
        symbols.iter().all(is_digit) || !self.numeric_title && !self.has_letters() && symbols.iter().any(is_digit)
    }

    /// Whether it could be a whole small puzzle as well as one row of a large one.
    pub(super) fn may_be_puzzle(&self) -> bool {
        self.cells.fit_a_small_board()
    }
}

/// Whether symbols count up one by one, as the labels of rows and columns do.
pub(super) fn is_ruler(symbols: impl Iterator<Item = Symbol> + Clone) -> bool {
    let values = symbols.map(|symbol| match symbol {
        Symbol::Number(value) | Symbol::Annotated(value) => Some(value),
        Symbol::Letter(letter) => Some(u32::from(letter - b'A')),
        _ => None,
    });
    let counts_from = |first: u32| values.clone().zip(first..).all(|(value, wanted)| value == Some(wanted));
    values.clone().count() >= 4 && (counts_from(0) || counts_from(1))
}

/// Whether a line is surely a horizontal part of a frame. Dashes alone may be a row of blanks.
pub(in crate::format) fn is_rule(line: &str) -> bool {
    let has = |signs: &str| line.contains(|c| signs.contains(c));
    line.bytes().all(|byte| b"-=+|*_~:'.#/\\ \t,;\"!oO".contains(&byte))
        && (has("=~#")
            || has("+") && !has(".")
            || line.contains("--") && has(".*:'+/\\oO") && !is_one_word_of_cells(line))
}

/// In the A-P alphabet, `--O-------------` is a row.
fn is_one_word_of_cells(line: &str) -> bool {
    line.matches(['o', 'O']).count() == 1
}

fn tokens(text: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"'|!&\\".contains(c) || c == '/' && text.len() > 64;
    text.split(is_gap).filter(|token| !["", "+", ":"].contains(token)).collect()
}

/// The inside of `row = [5, 3, 0, ...],`, or the line with `[5][3][ ]` turned into bars.
fn without_brackets(text: &str) -> std::borrow::Cow<'_, str> {
    let trimmed = text.trim();
    if trimmed.matches('[').count() >= 2 && trimmed.starts_with('[') && trimmed.ends_with(']') {
        return trimmed.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|").into();
    }
    let inside = |open: char, close: char| {
        let (before, rest) = trimmed.split_once(open)?;
        let (inside, after) = rest.split_once(close)?;
        let is_list = inside.len() >= 7 && !after.contains(open) && (open != '(' || before.is_empty());
        (is_list && inside.len() > before.len().min(12)).then_some(inside)
    };
    (inside('[', ']').or_else(|| inside('{', '}')).or_else(|| inside('(', ')'))).unwrap_or(text).into()
}

/// Splits off the words before and after a long list of cells, or after a frame: `Puzzle: 0 0 3 ... multiple`.
fn without_words(text: &str) -> Option<(&str, &str)> {
    let is_word = |token: &&str| {
        token.starts_with(|c: char| c.is_alphabetic())
            && token.len() >= 3
            && token.trim_end_matches(':').chars().all(char::is_alphabetic)
            && token.chars().any(char::is_lowercase)
            && matches!(Symbol::of_token(token), Symbol::Stray(_))
    };
    let start =
        text.split_once(": ").filter(|(label, _)| label.split(' ').any(|t| is_word(&t))).map_or(0, |p| p.0.len() + 2);
    let text = &text[start..];
    let word = text.split([' ', ',', ';', '\t']).find(is_word);
    let (cells, words) = text.split_at(word.and_then(|word| text.find(word)).unwrap_or(text.len()));
    let is_framed = cells.trim().starts_with('|') && cells.trim().ends_with('|') && !words.contains('|');
    let is_whole = [16, 36].contains(&tokens(cells).len()) || tokens(cells).len() >= 64 || cells.len() > 88;
    ((start > 0 || word.is_some()) && (is_framed || is_whole))
        .then_some((cells.trim_end_matches([',', ';', '\t']), words))
}

/// The cells of a line of comma-, semicolon- or tab-separated values, in which an empty field is a blank.
fn delimited(text: &str) -> Option<Cells> {
    let mut fields = fields(text, delimiter(text)?).to_vec();
    fields.retain(|&field| field != "|");
    let filled: Vec<&str> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
    let is_title = |field: &&str| field.bytes().filter(u8::is_ascii_alphabetic).count() >= 3;
    if fields.len() < 4 || filled.iter().any(|field| field.contains([' ', '|']) && !is_title(field)) {
        return None;
    } else if filled.len() == 1 && filled[0].len() >= 4 {
        return Some(Cells::of_text(filled[0]));
    }
    // Where blanks are written out, empty fields at the ends are margins.
    let first = fields.iter().position(|field| !field.is_empty()).unwrap_or(0);
    let is_solid = fields[first..first + filled.len()] == filled;
    let has_blanks = filled.iter().any(|field| Symbol::of_token(field).is_blank());
    Some(Cells::of_tokens(if is_solid && has_blanks { &filled } else { &fields }))
}

/// The cells of a line with bars in it, and the number of boxes.
fn framed(text: &str) -> (Cells, usize) {
    let text = text.replace(" : ", " | ").replace('!', "|").replace("||", if text.contains(' ') { "|" } else { "||" });
    let trimmed = text.trim().trim_matches('"');
    let inner = trimmed.strip_prefix('|').map(|rest| rest.strip_suffix('|').unwrap_or(rest));
    let parts: Vec<&str> = inner.unwrap_or(&text).split('|').collect();
    let counts: Vec<usize> = parts.iter().map(|part| part.split_whitespace().count()).collect();
    let all = tokens(trimmed);
    let cells = Cells::of_tokens(&all);
    let has_blanks = cells.symbols.iter().any(|symbol| matches!(symbol, Symbol::Blank(_) | Symbol::Letter(b'X')));
    if all.is_empty() {
        return (cells, parts.len());
    }
    let is_markdown = parts.len() >= 4
        && counts.iter().all(|&count| count <= 1)
        && all.iter().all(|t| t.len() <= 2 || t.starts_with("**"));
    if is_markdown
        && (parts.len() > 5 || parts.iter().all(|part| part.len() < 7))
        && !(has_blanks && counts.contains(&0))
    {
        return (Cells::of_tokens(&parts.iter().map(|part| part.trim()).collect::<Vec<_>>()), 0);
    }
    let is_full = counts.iter().all(|&count| count == parts.len());
    match spaced(&parts, inner.is_some()).filter(|_| !has_blanks && !is_full) {
        Some(cells) => (cells, parts.len()),
        None => {
            let sizes = || {
                parts.iter().map(|part| if cells.separated { tokens(part).len() } else { tokens(part).concat().len() })
            };
            let is_even = sizes().all(|size| size * parts.len() == cells.len());
            (cells, if is_even { parts.len() } else { 0 })
        }
    }
}

/// Reads boxes in which a blank is a space, so that only its place tells which cell a digit is in.
fn spaced(parts: &[&str], has_outer_bars: bool) -> Option<Cells> {
    let (boxes, width) = (parts.len(), parts.get(1)?.len());
    let pad = |(index, part): (usize, &&str)| match index {
        0 if !has_outer_bars => format!("{part:>width$}"),
        _ if !has_outer_bars && index + 1 == boxes => format!("{:width$}", part.trim_end()),
        _ => part.to_string(),
    };
    if boxes > 8 || width > 64 || parts.iter().any(|part| !part.is_ascii()) {
        return None;
    }
    let parts: Vec<String> = parts.iter().enumerate().map(pad).collect();
    // Each cell takes `pitch` columns, of which the last `length` before `end` hold its text: `| 5 3   |`, `| 5  3    |`, `|53 |`.
    let cut = |pitch: usize, margin: usize, length: usize, end: usize| -> Option<Vec<Symbol>> {
        let cells = (width - margin.min(width)) / pitch;
        let fits =
            parts.iter().all(|part| part.len() == cells * pitch + margin && part[cells * pitch..].trim().is_empty());
        if !fits || cells < 2 || cells * 2 < boxes || length > 1 && cells * boxes < 10 {
            return None;
        }
        let slots = parts.iter().flat_map(|part| (0..cells).map(move |cell| &part[cell * pitch..][..pitch]));
        let read = |slot: &str| {
            let text = slot[end - length..end].trim_start();
            (text == slot.trim()).then(|| Symbol::of_token(text))
        };
        slots.map(read).collect()
    };
    let layouts = [cut(2, 1, 1, 2), cut(3, 0, 1, 2), cut(3, 1, 2, 3), cut(1, 0, 1, 1).filter(|_| width <= boxes + 1)];
    let symbols = layouts.into_iter().flatten().min_by_key(|symbols| symbols.len().abs_diff(boxes * boxes))?;
    Some(Cells { symbols, separated: true })
}

/// Whether the line is nine digits and spaces, and not a padded row of a 4x4 grid.
fn has_spaces_for_blanks(text: &str) -> bool {
    text.len() == 9
        && text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' '))
        && (text.split_whitespace().count() != 4 || text.contains(['5', '6', '7', '8', '9']) || text.trim().len() != 7)
}

/// Whether text is a number, a decimal, a date or a size, such as `12`, `11.9`, `2009-09-16` or `16x16`.
fn is_numeric_title(text: &str) -> bool {
    let text = text.replace(" x ", "x");
    let groups: Vec<&str> = text.trim_end_matches('.').split(['.', '-', 'x', 'X', '/', ':', ' ']).collect();
    let digits: usize = groups.iter().map(|group| group.len()).sum();
    let all_numbers = groups.iter().all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()));
    let is_decimal = groups.len() == 2 && text.contains('.');
    all_numbers && (digits <= 8 || is_decimal || text.contains(['/', ':']))
}
