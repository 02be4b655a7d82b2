//! Text that is known to be no puzzle that we read, and is refused by its name.

use crate::board::{Shape, row_and_column};
use crate::format::block::{Ahead, Block, Found};
use crate::format::cells::puzzle_word::is_cell;
use crate::format::fault::Fault;
use crate::format::normalise::{LOST_VALUES, unpadded};

/// The longest line outside a structured document, in bytes. A 64x64 puzzle takes a hundredth of it.
const LONGEST_LINE: usize = 1 << 20;
/// So many lines are looked at, to tell clauses from the rows of a grid.
const CLAUSES_TO_SEE: usize = 8;

pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    let number = ahead.text.line;
    if ahead.written.len() > LONGEST_LINE {
        return Some(
            ahead.line_with(Err(Fault::OverLimit { what: "this line of plain text is longer", limit: "1 MiB" })),
        );
    }
    let line = unpadded(ahead.trimmed());
    let found = if number == 1 && line.starts_with("version https://git-lfs") {
        let what = "a Git LFS pointer, and not the file that it stands for";
        Found::Fatal(None, Fault::OtherFile { what, remedy: "fetch that with `git lfs pull`" })
    } else if LOST_VALUES.contains(&line) {
        Found::Damaged(number, Fault::LostValue(line.into()))
    } else if is_game_of_solo(line) {
        Found::Damaged(number, Fault::SoloGame)
    } else if line.starts_with("p cnf ") || line.ends_with(" 0") && are_clauses(ahead) {
        Found::Fatal(Some(number), Fault::Dimacs)
    } else {
        return read_cages(ahead);
    };
    Some(ahead.line_of(vec![found]))
}

/// Whether text is a game or a seed of Simon Tatham's Solo, such as `3x3:a4c5d9`, `9j:...` or `3x3kdb#123`.
pub(crate) fn is_game_of_solo(text: &str) -> bool {
    const LONGEST_KIND: usize = 12;
    let sign = text.bytes().take(LONGEST_KIND + 1).position(|byte| byte == b':' || byte == b'#');
    let Some(at) = sign.filter(|_| text.starts_with(|first: char| first.is_ascii_digit())) else { return false };
    let (kind, game) = (&text[..at], &text[at + 1..]);
    let is_kind = matches!(
        kind.trim_start_matches(|sign: char| sign.is_ascii_digit()).as_bytes(),
        [b'x', b'1'..=b'9', ..] | [b'j', ..]
    );
    let is_code = |sign: char| sign.is_ascii_lowercase() || sign.is_ascii_digit() || "_,".contains(sign);
    let is_game = game.contains(|sign: char| sign.is_ascii_lowercase() && sign != 'x') || text.contains('#');
    is_kind && kind.chars().all(is_code) && game.len() >= 8 && game.chars().all(is_code) && is_game
}

/// Whether the next lines are each some numbers and then a 0, and one of the numbers fits no board.
fn are_clauses(ahead: &Ahead) -> bool {
    let clause = |(_, line): (u64, &str)| {
        let literals = line.trim_end().strip_suffix(" 0")?.split_whitespace();
        literals.map(|literal| literal.parse::<i64>().ok().filter(|&literal| literal != 0)).collect::<Option<Vec<_>>>()
    };
    let lines = ahead.text.take(CLAUSES_TO_SEE).take_while(|(_, line)| !line.is_empty());
    let clauses: Vec<Vec<i64>> = lines.map(clause).collect::<Option<_>>().unwrap_or_default();
    clauses.len() >= 3 && clauses.iter().flatten().any(|&literal| literal < -1 || literal > Shape::MAX_SIZE as i64)
}

/// Reads lines that each have a sum and some cells, such as `16 1,1 1,2` or `10 = r1c3 + r1c4`.
fn read_cages(ahead: &Ahead) -> Option<Block> {
    if ahead.written.as_bytes().first_chunk::<16>().is_some_and(|start| start.iter().all(|&byte| is_cell(byte)))
        || cells_in_cage(ahead.written)? < 2
    {
        return None;
    }
    let mut rest = ahead.below;
    while { rest }.next().is_some_and(|(_, line)| cells_in_cage(line).is_some()) {
        rest.next();
    }
    Some(ahead.block_before(rest.rest, Found::stray(ahead.text.line, Fault::CagesAsText)))
}

/// The number of cells on a line that has one sum and otherwise only cells.
fn cells_in_cage(line: &str) -> Option<usize> {
    let is_number = |word: &str| word.parse::<u16>().is_ok();
    let is_cell_name = |word: &str| {
        let is_lettered = matches!(word.as_bytes(), [b'a'..=b'j' | b'A'..=b'J', b'1'..=b'9']);
        let is_pair = word.split_once(',').is_some_and(|(row, column)| is_number(row) && is_number(column));
        is_lettered || is_pair || row_and_column(word).is_some()
    };
    let words = line.split([' ', '\t', ':', ';', '=', '+', '(', ')', '[', ']']).map(|word| word.trim_matches(','));
    let (mut sums, mut cells) = (0, 0);
    for word in words.filter(|word| !word.is_empty()) {
        *(if is_cell_name(word) { &mut cells } else { is_number(word).then_some(&mut sums)? }) += 1;
    }
    (sums == 1 && cells > 0).then_some(cells)
}
