//! ISS's marks between neighbours, and its rules for the whole board.

use super::Translation;
use super::items::Item;
use super::translator::Translator;
use crate::board::rules::{anti_king, anti_knight, indexer, inequality, kropki, xv};
use crate::board::{Cell, Clue, Definition, Digits, each_once};

pub(super) const TYPES: &[(&str, Translation)] = &[
    ("WhiteDot", |out, item| marks(out, item, |a, b| Clue::new(&kropki::DIFFERENCE, [a, b]).with_values([1]))),
    ("BlackDot", |out, item| marks(out, item, |a, b| Clue::new(&kropki::RATIO, [a, b]).with_values([2]))),
    ("X", |out, item| marks(out, item, |a, b| Clue::new(&xv::RULE, [a, b]).with_values([10]))),
    ("V", |out, item| marks(out, item, |a, b| Clue::new(&xv::RULE, [a, b]).with_values([5]))),
    ("GreaterThan", |out, item| marks(out, item, |larger, smaller| Clue::new(&inequality::RULE, [smaller, larger]))),
    ("AntiKnight", |out, _| switch_on(out, &[&anti_knight::RULE])),
    ("AntiKing", |out, _| switch_on(out, &[&anti_king::RULE])),
    ("StrictXV", |out, _| switch_on(out, &[&xv::NEGATIVE])),
    ("StrictKropki", |out, _| switch_on(out, &[&kropki::NONCONSECUTIVE, &kropki::NEGATIVE_RATIO])),
    ("AntiConsecutive", |out, _| {
        out.is_anti_consecutive = true;
        switch_on(out, &[&kropki::NONCONSECUTIVE])
    }),
    ("AntiTaxicab", anti_taxicab),
    ("GlobalEntropy", |out, item| each_class_in_each_square(out, item, |digit| (digit - 1) / 3)),
    ("GlobalMod", |out, item| each_class_in_each_square(out, item, |digit| digit % 3)),
    ("DutchFlatmates", dutch_flatmates),
    ("Indexing", indexing),
];

fn switch_on(out: &mut Translator, rules: &[&'static Definition]) -> Result<(), String> {
    rules.iter().try_for_each(|&rule| out.add(Clue::new(rule, [])))
}

/// Puts a mark between each of the item's cells and each later one that is its neighbour.
fn marks(out: &mut Translator, item: &Item, mark: fn(Cell, Cell) -> Clue) -> Result<(), String> {
    let cells = each_once(&out.cells(&item.arguments)?);
    let before = out.clues.len();
    for (index, &cell) in cells.iter().enumerate() {
        for neighbour in out.frame.shape.neighbours(cell).filter(|neighbour| cells[index..].contains(neighbour)) {
            out.add(mark(cell, neighbour))?;
        }
    }
    if out.clues.len() > before { Ok(()) } else { Err("none of its cells are neighbours".into()) }
}

/// Our rule `nonconsecutive` exempts the neighbours that have a dot, and ISS's `AntiConsecutive` does not.
pub(super) fn forbid_consecutive_on_dots(out: &mut Translator) -> Result<(), String> {
    let is_dot = |clue: &&Clue| [&kropki::DIFFERENCE, &kropki::RATIO].contains(&clue.definition);
    let dots = out.clues.iter().filter(is_dot).filter(|_| out.is_anti_consecutive);
    for cells in Vec::from_iter(dots.map(|dot| dot.cells.clone())) {
        out.add(Clue::pairs(cells, "abs(a - b) != 1", out.size)?.named("AntiConsecutive"))?;
    }
    Ok(())
}

/// Two cells that are so many steps apart do not both hold that number. Each cell gets a rule for the later cells.
fn anti_taxicab(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (shape, size) = (out.frame.shape, out.size);
    for cell in 0..shape.cells() {
        let not_both = |other: Cell| {
            let (down, across) = (other / size - cell / size, (other % size).abs_diff(cell % size));
            let steps = down + across;
            let (first, second) = (shape.cell_name(cell), shape.cell_name(other));
            (down > 0 && across > 0 && steps <= size).then(|| format!("({first} != {steps} || {second} != {steps})"))
        };
        let conditions: Vec<String> = (cell..shape.cells()).filter_map(not_both).collect();
        if !conditions.is_empty() {
            out.spend(conditions.len() * size)?;
            out.add(Clue::holds(&conditions.join(" && "), size)?.named(item.kind))?;
        }
    }
    Ok(())
}

fn require_nine_digits(out: &Translator) -> Result<(), String> {
    if out.size == 9 { Ok(()) } else { Err("it needs a 9x9 board".into()) }
}

/// Each 2x2 square holds a digit of each of the classes 0, 1 and 2.
fn each_class_in_each_square(out: &mut Translator, item: &Item, class: fn(u32) -> u32) -> Result<(), String> {
    require_nine_digits(out)?;
    let next = |&seen: &Digits, digit: u32| Some(seen | Digits::only(class(digit) as u8 + 1));
    for corner in (0..8).flat_map(|row| (0..8).map(move |column| row * 9 + column)) {
        let square = [corner, corner + 1, corner + 10, corner + 9];
        out.add_automaton(item.kind, &square, Digits::NONE, next, |seen| seen.len() == 3)?;
    }
    Ok(())
}

/// Each 5 has a 1 just above it or a 9 just below.
fn dutch_flatmates(out: &mut Translator, item: &Item) -> Result<(), String> {
    require_nine_digits(out)?;
    for column in 0..9 {
        let cells = (column..81).step_by(9).collect();
        out.add(Clue::pattern(cells, "[^5]*(15|59)[^5]*", 9)?.named(item.kind))?;
    }
    Ok(())
}

fn indexing(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (rule, names) = match item.split_first()? {
        ("R", names) => (&indexer::ROW, names),
        ("C", names) => (&indexer::COLUMN, names),
        _ => return Err("its first argument must be R or C".into()),
    };
    out.add(Clue::new(rule, each_once(&out.cells(names)?)))
}
