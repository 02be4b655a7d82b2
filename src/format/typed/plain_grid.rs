//! Reads a 9x9 grid whose rows are all laid out alike, which leaves nothing to guess.
//!
//! The first row shows where the cells are and what stands between them, and the other rows must match it. Any grid
//! that this file declines goes to `grid`, which reads the same grids and many more, but far more slowly.

use super::frame;
use crate::format::block::{Ahead, Block, Found};
use crate::format::cells::plain_line;
use crate::format::draft::{Cells, Draft, Place};

/// No line of such a grid is longer, with its indent.
const LONGEST_LINE: usize = 64;
/// Stands for an empty field among the cells. No line holds a line feed, so no written cell is taken for one.
const EMPTY_FIELD: u8 = b'\n';
/// The signs for a blank, apart from a dot and 0.
const OTHER_BLANKS: [u8; 6] = [EMPTY_FIELD, b'_', b'-', b'*', b'x', b'X'];

/// Reads nine whole rows. A divider or an empty line may stand between the bands, and a divider above and below.
pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    let text = Some(ahead.text.rest.as_bytes()).filter(|_| ahead.options.has_usual_digits())?;
    let mut lines = WholeLines { rest: text, taken: 0 };
    let mut line = lines.next()?;
    let top_divider = is_divider(line).then_some(line);
    if top_divider.is_some() {
        line = lines.next()?;
    }
    let (layout, first_row) = (RowLayout::of(line)?, lines.taken);
    let mut cells = [[0; 9]; 9];
    let mut gaps = 0;
    for (index, row) in cells.iter_mut().enumerate() {
        if index > 0 {
            line = lines.next()?;
        }
        if (index == 3 || index == 6) && (line.is_empty() || line == b"---|---|---" || is_divider(line)) {
            line = lines.next()?;
            gaps += 1;
        }
        *row = layout.cells(line)?;
    }
    // A single gap may be where one grid broke off and the next began.
    if gaps == 1 || may_be_header(&cells[0]) {
        return None;
    }
    let mut further = lines.clone();
    let next_line = further.next();
    // A row without givens may be a divider or a spacer, unless the block of lines is exactly nine long.
    let is_nine_lines = top_divider.is_none() && gaps == 0 && next_line.is_some_and(<[u8]>::is_empty);
    let givens = givens(&cells, is_nine_lines)?;
    if top_divider.is_some() && next_line == top_divider {
        lines = further;
    }
    let rest = &ahead.text.rest[text.len() - lines.rest.len()..];
    let place = Place::Grid { runs_on: super::starts_like_a_row(rest) };
    let draft = Draft::new(ahead.text.line + first_row - 1, Cells::Digits(givens.into()), place);
    Some(ahead.block_before(rest, vec![Found::Puzzle(Box::new(draft))]))
}

/// The short lines at the start of a text, without their line ends and the spaces around them.
#[derive(Clone)]
struct WholeLines<'a> {
    rest: &'a [u8],
    taken: u64,
}

impl<'a> Iterator for WholeLines<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let end = memchr::memchr(b'\n', &self.rest[..self.rest.len().min(LONGEST_LINE)])?;
        let mut line = self.rest[..end].strip_suffix(b"\r").unwrap_or(&self.rest[..end]);
        self.rest = &self.rest[end + 1..];
        self.taken += 1;
        while let [b' ', inner @ ..] | [inner @ .., b' '] = line {
            line = inner;
        }
        Some(line)
    }
}

/// Whether a line is a horizontal part of a frame, and cannot be a row of nine blanks.
fn is_divider(line: &[u8]) -> bool {
    let inner = line.strip_prefix(b"*").and_then(|rest| rest.strip_suffix(b"*")).unwrap_or(line);
    inner.iter().all(|byte| matches!(byte, b'-' | b'=' | b'+' | b'|' | b' '))
        && !frame::has_a_hole(line)
        && (inner.contains(&b'+') || inner.iter().filter(|byte| matches!(byte, b'-' | b'=')).count() > 9)
}

/// Where the cells of a row are.
enum RowLayout<'a> {
    /// The cells are in these columns of the text, and all other columns are as in the first row.
    Aligned { first_row: &'a [u8], columns: [usize; 9] },
    /// The cells have this delimiter between them, and a blank is an empty field.
    Delimited(u8),
}

impl<'a> RowLayout<'a> {
    /// The layout of a row in which all three boxes are spaced alike.
    fn of(first_row: &'a [u8]) -> Option<Self> {
        let mut found = (0..first_row.len()).filter(|&column| !is_separator(first_row[column]));
        let mut columns = [0; 9];
        for column in &mut columns {
            match found.next() {
                Some(next) => *column = next,
                None => return first_row.iter().copied().find(|&byte| is_delimiter(byte)).map(Self::Delimited),
            }
        }
        let after = |cell: usize| &first_row[columns[cell] + 1..columns[cell + 1]];
        // Cells 2 and 5 end a box. The other cells are followed by a cell of the same box.
        let is_evenly_spaced =
            [1, 3, 4, 6, 7].into_iter().all(|cell| after(cell).iter().eq(after(0))) && after(2) == after(5);
        let [left, in_box, between_boxes, right] =
            [&first_row[..columns[0]], after(0), after(2), &first_row[columns[8] + 1..]].map(<[u8]>::trim_ascii);
        let is_usual = match (left, in_box, between_boxes, right) {
            _ if first_row.contains(&b'\t') => first_row.len() == 17 && after(0) == b"\t" && after(2) == b"\t",
            (b"", b"", b"", b"") => after(2).len() >= after(0).len(),
            (b"", b"", b"|", b"") | (b"|", b"" | b"|", b"|", b"|") => true,
            (b"", &[sign], &[other], b"") => sign == other,
            _ => false,
        };
        (is_evenly_spaced && is_usual).then_some(Self::Aligned { first_row, columns })
    }

    /// The cells of a line, if it has this layout.
    fn cells(&self, line: &[u8]) -> Option<[u8; 9]> {
        match *self {
            Self::Aligned { first_row, columns } => {
                let matches = |(&byte, &above): (&u8, &u8)| (byte == above) | !is_separator(above);
                let is_alike = line.iter().zip(first_row).fold(true, |all, pair| all & matches(pair));
                (is_alike && line.len() == first_row.len()).then(|| columns.map(|column| line[column]))
            }
            Self::Delimited(delimiter) => {
                let mut fields = line.split(|&byte| byte == delimiter);
                let mut cells = [EMPTY_FIELD; 9];
                for cell in &mut cells {
                    match *fields.next()? {
                        [] => {}
                        [digit @ b'1'..=b'9'] => *cell = digit,
                        _ => return None,
                    }
                }
                fields.next().is_none().then_some(cells)
            }
        }
    }
}

fn is_delimiter(byte: u8) -> bool {
    (byte == b',') | (byte == b';') | (byte == b'\t')
}

fn is_separator(byte: u8) -> bool {
    is_delimiter(byte) | (byte == b' ') | (byte == b'|')
}

/// Whether a row may be the labels of nine columns, or of eight after a column of labels.
fn may_be_header(row: &[u8; 9]) -> bool {
    row == b"123456789" || row.ends_with(b"12345678")
}

/// The digits of the cells, if each is a digit or the grid's one sign for a blank.
fn givens(rows: &[[u8; 9]; 9], allows_blank_rows: bool) -> Option<[u8; 81]> {
    let cells = rows.as_flattened();
    plain_line::digits_of(cells).or_else(|| {
        let blank = OTHER_BLANKS.into_iter().find(|blank| cells.contains(blank))?;
        let blank_rows = rows.iter().filter(|&row| *row == [blank; 9]).count();
        let has_usual_blanks = cells.contains(&b'.') || cells.contains(&b'0');
        if has_usual_blanks || blank_rows == 9 || blank_rows > 0 && !allows_blank_rows {
            return None;
        }
        let dotted: [u8; 81] = std::array::from_fn(|cell| if cells[cell] == blank { b'.' } else { cells[cell] });
        plain_line::digits_of(dotted)
    })
}
