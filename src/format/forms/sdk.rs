//! The sections of a `.sdk` file, of which only `[Puzzle]` holds the puzzle.

use crate::format::block::{Ahead, Block, Found, Within};
use crate::format::doubt::About;
use crate::format::normalise::unpadded;

/// The sections of a saved game, which look like puzzles and cannot change one.
const SAVED_GAME: [&str; 7] = ["state", "pencilmarks", "pencilmarkcolours", "colours", "colors", "solution", "notes"];
/// A shorter word in brackets is a cell or a remark.
const SHORTEST_NAME: usize = 4;

/// Reads the heading `[Puzzle]`, or another section up to the next heading.
pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    let name = heading(ahead.written)?;
    let is_saved_game = SAVED_GAME.iter().any(|known| known.eq_ignore_ascii_case(name));
    if name.eq_ignore_ascii_case("puzzle") {
        return Some(ahead.line_of(Vec::new()).opening(Within::Sections));
    } else if !is_saved_game && !matches!(ahead.within, Within::Sections) {
        return None;
    }
    let mut rest = ahead.below;
    while { rest }.next().is_some_and(|(_, line)| heading(line).is_none()) {
        rest.next();
    }
    if rest.rest.is_empty() && !rest.is_whole {
        return Some(Block::Unfinished);
    }
    let doubt = (!is_saved_game).then(|| Found::Doubt(About::Field(format!("[{name}]")).on(ahead.text.line)));
    Some(ahead.block_before(rest.rest, doubt.into_iter().collect()))
}

fn heading(line: &str) -> Option<&str> {
    let name = unpadded(line).strip_prefix('[')?.strip_suffix(']')?;
    (name.len() >= SHORTEST_NAME && name.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some(name)
}
