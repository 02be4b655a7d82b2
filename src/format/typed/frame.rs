//! The frames that people draw around a grid: horizontal dividers between its bands, and vertical bars between its
//! boxes or cells.

use crate::board::Shape;
use crate::format::cells::{RawCells, Symbol};

/// The most characters of a cell's text, which is a number up to 64.
const WIDEST_CELL: usize = 2;
/// The width of a box of three spaced cells, as in `| 5 3 . |`.
const SPACED_BOX: usize = 7;
/// The width of a box of three packed cells, as in `|53.|`.
const PACKED_BOX: usize = 3;
/// Up to this many parts between bars may be boxes, as on a 25x25 board. More are surely cells.
const MOST_BOXES: usize = 5;

/// The words of a line, without its delimiters and frame.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    // In a line that is long enough for a whole puzzle, a slash separates rows. In a shorter one it belongs to a date
    // or a rating.
    let is_separator = |c: char| {
        c.is_whitespace()
            || matches!(c, ',' | ';' | '"' | '\'' | '|' | '!' | '&' | '\\')
            || c == '/' && text.len() > Shape::MAX_SIZE
    };
    text.split(is_separator).filter(|token| !["", "+", ":"].contains(token)).collect()
}

/// Whether a line is surely a horizontal part of a frame. Dashes alone may be a row of blanks.
pub(super) fn is_divider(line: &str) -> bool {
    let has = |signs: &str| line.contains(|c| signs.contains(c));
    let has_corners = || line.contains("--") && has(".*:'+/\\") || line.contains(":-") || line.contains("-:");
    // Frames are drawn with `#` too. But if only dots precede it, `#` starts the name of an empty puzzle.
    let is_empty_puzzle = |(cells, _): (&str, &str)| cells.contains('.') && cells.trim_matches(['.', ' ']).is_empty();
    line.bytes().all(|byte| b"-=+|*_~:'.#/\\ \t,;\"!".contains(&byte))
        && !line.split_once(" #").is_some_and(is_empty_puzzle)
        && (has("=~#") || has("+") && !has(".") || has_corners())
}

/// Whether a divider is drawn only in places, as the walls of regions and cages are, or marks some cells.
pub(super) fn has_a_hole(divider: &[u8]) -> bool {
    let may_have_one = memchr::memchr2(b' ', b'#', divider).is_some();
    let has = |wanted: &[u8]| may_have_one && divider.windows(wanted.len()).any(|part| part == wanted);
    (has(b"-+  ") || has(b"  +-") || has(b"=   =")) && (has(b"+  ") && has(b"  +") || has(b"=   ="))
        || has(b".#")
        || has(b". #")
}

/// The cells of a line with bars in it, and the number of equal boxes between the bars. That number is 0 if the bars do
/// not mark equal boxes.
pub(super) fn cells(text: &str) -> (RawCells, usize) {
    // A double bar is the edge of a box. In a line without spaces, it encloses an empty cell instead.
    let text = text.replace(" : ", " | ").replace('!', "|").replace("||", if text.contains(' ') { "|" } else { "||" });
    let inner = text.trim().trim_matches('"').strip_prefix('|').map(|rest| rest.strip_suffix('|').unwrap_or(rest));
    let inner = inner.filter(|_| !starts_with_an_empty_box(&text));
    let parts: Vec<&str> = inner.unwrap_or(&text).split('|').collect();
    let written = RawCells::of_tokens(&tokens(&text));
    let has_blanks = written.symbols.iter().any(|symbol| matches!(symbol, Symbol::Blank(_) | Symbol::Letter(b'X')));
    if written.len() == 0 {
        return (written, parts.len());
    } else if has_a_cell_in_each(&parts) && !(has_blanks && parts.iter().any(|part| part.trim().is_empty())) {
        return (RawCells::of_tokens(&parts.iter().map(|part| part.trim()).collect::<Vec<_>>()), 0);
    }
    let size = |part: &&str| if written.separated { tokens(part).len() } else { tokens(part).concat().len() };
    let are_boxes_equal = parts.iter().all(|part| size(part) * parts.len() == written.len());
    // Padded columns of pencil marks also leave spaces, which are not blanks. Such a row has something in every cell.
    let is_full = |placed: &RawCells| {
        are_boxes_equal && written.len() >= parts.len().pow(2) && (parts.len() > 2 || placed.len() >= 2 * written.len())
    };
    match cells_by_position(&parts, inner.is_some()).filter(|placed| !has_blanks && !is_full(placed)) {
        Some(placed) => (placed, parts.len()),
        None => (written, if are_boxes_equal { parts.len() } else { 0 }),
    }
}

/// Whether the spaces before the first of two bars are a box of blanks, and not the indent of a frame.
fn starts_with_an_empty_box(text: &str) -> bool {
    let [first, middle, _] = text.split('|').collect::<Vec<_>>()[..] else { return false };
    [PACKED_BOX, SPACED_BOX].contains(&middle.len()) && (middle.len() - 1..=middle.len()).contains(&first.len())
}

/// Whether there is a bar after every cell, as in a Markdown table.
fn has_a_cell_in_each(parts: &[&str]) -> bool {
    let is_bold = |part: &str| part.trim().starts_with("**") && !part.contains("***");
    let is_cell = |part: &&str| part.trim().len() <= WIDEST_CELL || is_bold(part);
    // Four wide parts are the boxes of a 16x16 grid.
    let is_small_row = || parts.len() >= Shape::MIN_SIZE && parts.iter().all(|part| part.len() < SPACED_BOX);
    parts.iter().all(is_cell) && (parts.len() > MOST_BOXES || is_small_row())
}

/// How cells lie in a box: each takes `pitch` columns, with its text in `text`, and `margin` columns end the box.
struct Spacing {
    pitch: usize,
    text: std::ops::Range<usize>,
    margin: usize,
}

/// The spacings of these boxes, in order: `| 5 3   |`, `| 5  3    |`, `|  5 13    |` and `|53 |`.
const SPACINGS: [Spacing; 4] = [
    Spacing { pitch: 2, text: 1..2, margin: 1 },
    Spacing { pitch: 3, text: 1..2, margin: 0 },
    Spacing { pitch: 3, text: 1..3, margin: 1 },
    Spacing { pitch: 1, text: 0..1, margin: 0 },
];

impl Spacing {
    /// The cells of equally wide boxes, if all of their text lies where this spacing puts it.
    fn read(&self, boxes: &[String]) -> Option<Vec<Symbol>> {
        let cells = boxes[0].len().checked_sub(self.margin)? / self.pitch;
        let end = cells * self.pitch;
        let fits = |text: &String| text.len() == end + self.margin && text[end..].trim().is_empty();
        let is_plausible = match (self.pitch, self.text.len()) {
            (1, _) => cells <= boxes.len() + 1,
            (_, 2) => cells * boxes.len() > 9,
            _ => true,
        };
        if !(is_plausible && cells >= 2 && boxes.iter().all(fits)) {
            return None;
        }
        let slots = boxes.iter().flat_map(|text| (0..cells).map(move |cell| &text[cell * self.pitch..][..self.pitch]));
        let symbol =
            |slot: &str| (slot[self.text.clone()].trim_start() == slot.trim()).then(|| Symbol::of_token(slot.trim()));
        slots.map(symbol).collect()
    }
}

/// Reads boxes in which a blank is a space, so that only its place tells which cell a digit is in.
fn cells_by_position(parts: &[&str], has_outer_bars: bool) -> Option<RawCells> {
    let width = parts.get(1)?.len();
    if parts.len() > Shape::MAX_SIZE.isqrt() || width > Shape::MAX_SIZE || parts.iter().any(|part| !part.is_ascii()) {
        return None;
    }
    let pad = |(index, part): (usize, &&str)| match index {
        0 if !has_outer_bars && part.len() < width => format!(" {part}"),
        _ if !has_outer_bars && index + 1 == parts.len() => format!("{:width$}", part.trim_end()),
        _ => part.to_string(),
    };
    let boxes: Vec<String> = parts.iter().enumerate().map(pad).collect();
    let readings = SPACINGS.iter().filter_map(|spacing| spacing.read(&boxes));
    let closest = readings.min_by_key(|symbols| symbols.len().abs_diff(boxes.len().pow(2)))?;
    Some(RawCells { symbols: closest, separated: true })
}
