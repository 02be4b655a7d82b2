//! ISS's clues outside the grid. Most are written `Type~R3~4~7`: a row or column, and the number at each of its ends.

use std::cmp::Ordering;

use super::Translation;
use super::items::{Item, number};
use super::translator::Translator;
use crate::board::rules::{little_killer, sandwich, skyscraper, x_sum};
use crate::board::{Cell, Clue};

pub(super) const TYPES: &[(&str, Translation)] = &[
    ("XSum", |out, item| {
        at_both_ends(out, item, |_, cells, sum| Ok(Clue::new(&x_sum::RULE, cells).with_values([sum])))
    }),
    ("Skyscraper", |out, item| {
        at_both_ends(out, item, |_, cells, visible| Ok(Clue::new(&skyscraper::RULE, cells).with_values([visible])))
    }),
    ("HiddenSkyscraper", |out, item| at_both_ends(out, item, hidden_skyscraper)),
    ("NumberedRoom", |out, item| at_both_ends(out, item, numbered_room)),
    ("Sandwich", |out, item| {
        let [sum, name] = item.arguments[..] else { return Err("it needs a sum, and a row or column".into()) };
        out.place(item, Clue::new(&sandwich::RULE, line(name, out.size)?).with_values([number(sum)?]));
        Ok(())
    }),
    ("LittleKiller", diagonal_sum),
];

/// The cells of a row such as `R3`, or of a column such as `C12`.
fn line(name: &str, size: usize) -> Result<Vec<Cell>, String> {
    let index = name.get(1..).and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
    match (name.get(..1), index.filter(|&index| index < size)) {
        (Some("R"), Some(row)) => Ok((0..size).map(|column| row * size + column).collect()),
        (Some("C"), Some(column)) => Ok((0..size).map(|row| row * size + column).collect()),
        _ => Err(format!("it needs a row or column from R1 or C1 to R{size} or C{size}")),
    }
}

/// Makes the clue with this number that looks along these cells.
type EndClue = fn(&mut Translator, &[Cell], u32) -> Result<Clue, String>;

fn at_both_ends(out: &mut Translator, item: &Item, clue: EndClue) -> Result<(), String> {
    let (name, numbers) = item.split_first()?;
    if numbers.len() > 2 {
        return Err("it has more than two numbers".into());
    }
    let mut cells = line(name, out.size)?;
    for text in numbers {
        if !text.is_empty() {
            let clue = clue(out, &cells, number(text)?)?;
            out.place(item, clue);
        }
        cells.reverse();
    }
    Ok(())
}

/// The number is the first digit that is below one before it. The state is the tallest so far, until then.
fn hidden_skyscraper(out: &mut Translator, cells: &[Cell], hidden: u32) -> Result<Clue, String> {
    let next = |&tallest: &Option<u32>, digit: u32| match tallest.map(|tallest| digit.cmp(&tallest)) {
        Some(Ordering::Greater) => (digit != hidden).then_some(Some(digit)),
        Some(Ordering::Less) => (digit == hidden).then_some(None),
        Some(Ordering::Equal) => None,
        None => (digit != hidden).then_some(None),
    };
    out.automaton(&format!("HiddenSkyscraper {hidden}"), cells, Some(0), next, Option::is_none)
}

/// The first digit is the place at which the number stands. The state is the cells read, and that place.
fn numbered_room(out: &mut Translator, cells: &[Cell], wanted: u32) -> Result<Clue, String> {
    let next = |&(read, place): &(u32, u32), digit: u32| {
        let place = if read == 0 { digit } else { place };
        ((read + 1 == place) == (digit == wanted)).then_some((read + 1, place))
    };
    out.automaton(&format!("NumberedRoom {wanted}"), cells, (0, 0), next, |_| true)
}

/// The arguments are the sum and the first cell. The side of the board on which that lies gives the direction.
fn diagonal_sum(out: &mut Translator, item: &Item) -> Result<(), String> {
    let [sum, name] = item.arguments[..] else { return Err("it needs a sum and a cell".into()) };
    let (first, last) = (out.cell(name)?, out.size - 1);
    let step = match (first / out.size, first % out.size) {
        (row, 0) if row < last => (1, 1),
        (0, _) => (1, -1),
        (row, column) if column == last && row < last => (-1, -1),
        (row, column) if row == last && (1..last).contains(&column) => (-1, 1),
        _ => return Err("no diagonal starts at its cell".into()),
    };
    let cells: Vec<Cell> = std::iter::successors(Some(first), |&cell| out.frame.shape.step(cell, step)).collect();
    out.place(item, Clue::new(&little_killer::RULE, cells).with_values([number(sum)?]));
    Ok(())
}
