//! Puzzles as lines and as framed grids.

use crate::board::{Alphabet, Board, Cell};
use crate::format::cells::RawCells;
use crate::format::draft::{Cells, Draft, Place};
use crate::format::{Puzzle, ReadOptions};

/// Appends a grid as one line without its line end. Blanks are dots, and numbers have a space between them.
#[inline]
pub(crate) fn write_line(out: &mut Vec<u8>, grid: &[u8], alphabet: Alphabet) {
    if let (Ok(grid), Alphabet::FromOne) = (<&[u8; 81]>::try_from(grid), alphabet) {
        let mut line = [0; 81];
        for (symbol, &digit) in line.iter_mut().zip(grid) {
            *symbol = if digit == 0 { b'.' } else { digit.wrapping_add(b'0') };
        }
        out.extend_from_slice(&line);
    } else {
        out.extend_from_slice(line(grid, alphabet).as_bytes());
    }
}

pub(super) fn line(grid: &[u8], alphabet: Alphabet) -> String {
    let symbols = alphabet.symbols();
    if grid.len().isqrt() > symbols.len() {
        let numbers = if alphabet == Alphabet::NumbersFromZero { alphabet } else { Alphabet::Numbers };
        return grid.iter().map(|&digit| numbers.spell(digit)).collect::<Vec<_>>().join(" ");
    }
    let symbol = |digit: u8| digit.checked_sub(1).and_then(|index| symbols.get(usize::from(index)));
    grid.iter().map(|&digit| symbol(digit).map_or('.', |&symbol| symbol.into())).collect()
}

/// A grid for `board` in a frame, ending in a line end. `paint` may wrap each cell's padded text in a style.
pub(crate) fn boxed_grid(
    board: &Board,
    grid: &[u8],
    alphabet: Alphabet,
    paint: impl Fn(Cell, String) -> String,
) -> String {
    let width = alphabet.spell(board.size() as u8).len();
    let texts = grid.iter().enumerate().map(|(cell, &digit)| paint(cell, format!("{:>width$}", alphabet.spell(digit))));
    framed(board, &texts.collect::<Vec<_>>(), width)
}

/// Frames the boxes around cells whose text is `width` columns wide. A jigsaw has no boxes to frame.
pub(crate) fn framed(board: &Board, texts: &[String], width: usize) -> String {
    let (shape, size) = (board.shape(), board.size());
    let (rows, columns) =
        if board.rules().has_boxes() { (shape.box_rows(), shape.box_columns()) } else { (size, size) };
    let divider = format!("+{}", "-".repeat(columns * (width + 1) + 1)).repeat(size / columns) + "+\n";
    let mut text = divider.clone();
    for band in texts.chunks(size * rows) {
        for row in band.chunks(size) {
            let boxes: Vec<String> = row.chunks(columns).map(|cells| cells.join(" ")).collect();
            text += &format!("| {} |\n", boxes.join(" | "));
        }
        text += &divider;
    }
    text
}

/// A character for each digit of each cell: the digit if it is a candidate, and otherwise a dot.
pub(super) fn marks_line(board: &Board) -> String {
    let candidates =
        |cell| board.digits().iter().map(move |digit| digit * u8::from(board.allowed(cell).contains(digit)));
    (0..board.shape().cells()).flat_map(candidates).map(|digit| Alphabet::FromOne.spell(digit)).collect()
}

/// A frame with the candidates of each cell.
pub(super) fn marks_grid(board: &Board) -> String {
    let candidates = |cell| board.allowed(cell).iter().map(|digit| Alphabet::FromOne.spell(digit)).collect();
    let texts: Vec<String> = (0..board.shape().cells()).map(candidates).collect();
    let width = texts.iter().map(String::len).max().unwrap_or(0);
    framed(board, &texts.iter().map(|text| format!("{text:width$}")).collect::<Vec<_>>(), width)
}

/// The alphabet in which a puzzle's cells and solution decode as themselves: its own if possible.
///
/// The reader cannot infer an alphabet if the puzzle lacks the symbols that distinguish it, so numbers are the last
/// resort. `are_separated` says that the puzzle's cells will be written apart, as in a grid.
pub(super) fn safe_alphabet(Puzzle { board, notes }: &Puzzle, are_separated: bool) -> Option<Alphabet> {
    let decodes = |&alphabet: &Alphabet| {
        let cells = |grid: &[u8]| {
            let text = line(grid, alphabet);
            if text.contains(' ') {
                RawCells::of_tokens(&text.split(' ').collect::<Vec<_>>())
            } else {
                RawCells::of_chars(&text)
            }
        };
        let mut givens = cells(board.givens());
        givens.separated |= are_separated;
        let solution = notes.solution().map(|solution| Cells::Written(cells(solution)));
        Draft { solution, shape: Some(board.shape()), ..Draft::new(0, Cells::Written(givens), Place::Defined) }
            .build(&ReadOptions::default(), None)
            .is_ok_and(|read| read.board.givens() == board.givens() && read.notes.solution() == notes.solution())
    };
    // Only digits and dots make a short line stand out from words.
    let own = Some(notes.alphabet).filter(|&own| board.size() > 9 || own == Alphabet::Letters && board.size() > 4);
    own.into_iter().chain([Alphabet::usual(board.size()), Alphabet::Numbers]).find(decodes)
}
