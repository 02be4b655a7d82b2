//! Finds the puzzles in a tree: a string, a flat list, a list of rows, or a list of any of those.

use super::node::{Content, Node};
use super::{cell_objects, objects};
use crate::board::Shape;
use crate::format::decode::Draft;
use crate::format::error::quoted;
use crate::format::found::Found;
use crate::format::keys::Key;
use crate::format::killer;
use crate::format::symbol::{Cells, Symbol};
use crate::format::text::{check_not_rounded, looks_like_puzzle, tidied};

/// Reads a whole document. Program text may hold lists that are not meant as puzzles.
pub(super) fn read_root(root: &Node, found: &mut Found) {
    if Key::of(root.key()) == Key::Rule {
        found.push(root.line, Err(format!("the rule {} is not supported in this form", quoted(root.key()))));
    } else if root.is_object() || leaves(root) >= 4 || root.items().iter().any(resembles_puzzle) {
        read(root, &[], found);
    }
}

/// Reads a value that stands where a puzzle or a list of puzzles should. It hands in at least one entry.
///
/// `outer` are the fields of the objects around it that hold for all their puzzles.
pub(super) fn read(node: &Node, outer: &[&Node], found: &mut Found) {
    let before = found.total;
    if node.is_object() {
        objects::read(node, outer, found);
    } else if is_collection(node) {
        node.items().iter().for_each(|item| read(item, outer, found));
    } else {
        read_puzzle(node, None, outer, found);
    }
    if found.total == before {
        found.push(node.line, Err("this object holds no puzzle; put one under `givens` or `puzzle`".into()));
    }
}

/// Reads whatever puzzles a field of unknown meaning holds.
pub(super) fn search(node: &Node, outer: &[&Node], found: &mut Found) {
    if node.is_object() {
        objects::read(node, outer, found);
    } else if is_collection(node) {
        let any = node.items().iter().any(holds_puzzle);
        node.items().iter().filter(|_| any).for_each(|item| read(item, outer, found));
    } else if resembles_puzzle(node) {
        read_puzzle(node, node.key.as_deref(), outer, found);
    }
}

pub(super) fn holds_puzzle(node: &Node) -> bool {
    resembles_puzzle(node) || cell_objects::rows(node).is_some() || node.items().iter().any(holds_puzzle)
}

fn read_puzzle(node: &Node, name: Option<&str>, outer: &[&Node], found: &mut Found) {
    let killer = node.scalar().and_then(|text| killer::read(node.line, text, &found.options));
    let result = killer.unwrap_or_else(|| {
        let draft = objects::under_rules(Draft::new(node.line, cells(node)?), outer, &found.options)?;
        found.decode(draft)
    });
    found.push(node.line, result.map(|puzzle| puzzle.named(name)));
}

fn leaves(node: &Node) -> usize {
    if node.scalar().is_some() { 1 } else { node.items().iter().map(leaves).sum() }
}

/// Whether an item of a list is surely one or more puzzles, and not a row or a cell.
pub(super) fn is_whole(node: &Node) -> bool {
    match node.scalar() {
        Some(text) => text.len() > Shape::MAX_SIZE && run(node).len() > Shape::MAX_SIZE,
        None => node.is_object() || node.items().len() > Shape::MAX_SIZE || node.items().iter().any(is_run),
    }
}

/// Whether a value is several cells: a list, or a string longer than any one cell.
fn is_run(node: &Node) -> bool {
    match &node.content {
        Content::Group(_) => true,
        Content::Text(text) => {
            text.len() >= 4 && Symbol::of_token(text) != Symbol::Blank('.') || text.starts_with("....")
        }
        Content::Atom(text) => text.len() > 32,
    }
}

/// Whether a list holds puzzles rather than the rows or cells of one.
pub(super) fn is_collection(node: &Node) -> bool {
    let items = node.items();
    if items.iter().any(is_whole) {
        return true;
    }
    // Sixteen lists of sixteen are one puzzle, unless they would clash as rows and fit as 4x4 puzzles.
    let runs: Vec<Cells> = items.iter().filter(|item| is_run(item)).map(run).collect();
    let small = || runs.iter().filter(|cells| cells.fit_a_small_board());
    small().count() * 2 > items.len() && (runs[0].len() != items.len() || small().any(Cells::repeat_a_digit))
}

/// Whether a value that nothing names as a puzzle is one, perhaps damaged, going by its look.
pub(super) fn resembles_puzzle(node: &Node) -> bool {
    if node.is_object() || is_collection(node) {
        return false;
    } else if node.scalar().is_some_and(|text| text.contains(":k:") || text.len() > 64 && looks_like_puzzle(text)) {
        return true;
    }
    let rows = node.items().iter().filter(|item| is_run(item)).count();
    let all = if rows >= 4 { joined(node.items().iter().map(run)) } else { run(node) };
    let is_clean = all.strays(all.len().isqrt()) * 10 < all.len();
    is_clean && (all.len() > Shape::MAX_SIZE || all.fit_a_small_board() || rows >= 4 && all.len() >= 14)
}

/// The cells of a string or of a flat list.
fn run(node: &Node) -> Cells {
    match node.scalar() {
        Some(text) if text.len() == 9 && text.bytes().all(|b| matches!(b, b'1'..=b'9' | b' ')) => Cells::of_chars(text),
        Some(text) => Cells::of_text(&text.lines().map(tidied).collect::<Vec<_>>().join(" ")),
        None => {
            let symbol =
                |item: &Node| item.scalar().map_or(Symbol::Stray('['), |text| Symbol::of_token(tidied(text).trim()));
            Cells { symbols: node.items().iter().map(symbol).collect(), separated: true }
        }
    }
}

fn joined(rows: impl Iterator<Item = Cells>) -> Cells {
    rows.fold(Cells::default(), |mut all, row| {
        all.separated |= row.separated;
        all.symbols.extend(row.symbols);
        all
    })
}

/// The cells of one puzzle.
pub(super) fn cells(node: &Node) -> Result<Cells, String> {
    if let Some(text) = node.scalar() {
        check_not_rounded(text)?;
        return if text.len() < 12 { Err(format!("{} is not a puzzle", quoted(text))) } else { Ok(run(node)) };
    }
    let items = node.items();
    if items.iter().filter(|item| is_run(item)).count() * 2 <= items.len() {
        return Ok(run(node));
    }
    let rows: Vec<Cells> = items.iter().map(run).collect();
    let size = rows.len();
    match rows.iter().position(|row| row.len() != size) {
        Some(_) if rows.iter().all(|row| row.len() == rows[0].len()) => {
            Err(format!("this grid has {size} rows of {0} cells, and needs {0}", rows[0].len()))
        }
        Some(row) => {
            Err(format!("row {} of this grid has {} cells, and there are {size} rows", row + 1, rows[row].len()))
        }
        None => Ok(joined(rows.into_iter())),
    }
}
