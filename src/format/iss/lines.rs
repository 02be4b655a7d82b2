//! ISS's lines and arrows.

use super::Translation;
use super::items::{Item, number};
use super::translator::Translator;
use crate::board::rules::{
    arrow, between_line, double_arrow, entropic_and_modular, palindrome, parity_line, region_sum_line, renban,
    thermometer, whispers, zipper_line,
};
use crate::board::{Automaton, Cell, Clue, Digits, each_once};

/// The largest sum that ISS allows on a sum line.
const LARGEST_SEGMENT: u32 = 30;

pub(super) const TYPES: &[(&str, Translation)] = &[
    ("Thermo", |out, item| out.add_ours(&thermometer::RULE, item)),
    ("Between", |out, item| out.add_ours(&between_line::RULE, item)),
    ("Palindrome", |out, item| out.add_ours(&palindrome::RULE, item)),
    ("Zipper", |out, item| out.add_ours(&zipper_line::RULE, item)),
    ("DoubleArrow", |out, item| out.add_ours(&double_arrow::RULE, item)),
    ("Entropic", |out, item| out.add_ours(&entropic_and_modular::ENTROPIC, item)),
    ("Renban", renban),
    ("Whisper", whisper),
    ("Modular", modular),
    ("RegionSumLine", region_sums),
    ("Lockout", lockout),
    ("SumLine", sum_line),
    ("ValueIndexing", value_indexing),
    ("Arrow", |out, item| match out.cells(&item.arguments)?.split_at(1) {
        (_, []) => Err("it has only its circle".into()),
        (circle, shaft) => out.add(Clue::new(&arrow::RULE, shaft).with_second_cells(circle)),
    }),
    ("PillArrow", pill_arrow),
];

/// Our renban line counts a cell once, and ISS's each time that it comes.
fn renban(out: &mut Translator, item: &Item) -> Result<(), String> {
    let cells = out.cells(&item.arguments)?;
    if each_once(&cells) == cells {
        out.add(Clue::new(&renban::RULE, cells))
    } else {
        Err("it holds a cell twice".into())
    }
}

/// A line with no number is a German whisper, with the gap 5 on any board.
fn whisper(out: &mut Translator, item: &Item) -> Result<(), String> {
    let has_gap = !item.split_first()?.0.starts_with(['R', 'r']);
    let (gap, cells) = if has_gap { out.number_and_cells(item)? } else { (5, out.cells(&item.arguments)?) };
    out.add(Clue::new(&whispers::RULE, cells).with_values([gap]))
}

/// Any `modulus` successive cells leave different remainders, so cells that far apart leave the same.
fn modular(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (modulus, cells) = out.number_and_cells(item)?;
    match modulus {
        0 => return Err("its modulus is 0".into()),
        2 => return out.add(Clue::new(&parity_line::RULE, cells)),
        3 => return out.add(Clue::new(&entropic_and_modular::MODULAR, cells)),
        _ => {}
    }
    for gap in (1..cells.len()).take(modulus as usize) {
        let condition = format!("a % {modulus} {} b % {modulus}", if gap == modulus as usize { "==" } else { "!=" });
        for first in 0..gap.min(cells.len() - gap) {
            let line = cells[first..].iter().copied().step_by(gap).collect();
            out.add(Clue::pairs(line, &condition, out.size)?.named(&format!("Modular {modulus}")))?;
        }
    }
    Ok(())
}

/// Our rule joins the two ends of a loop, and ISS's does not.
fn region_sums(out: &mut Translator, item: &Item) -> Result<(), String> {
    let cells = out.cells(&item.arguments)?;
    if out.frame.has_our_regions() && cells.first() != cells.last() {
        return out.add(Clue::new(&region_sum_line::RULE, cells));
    }
    let region_of = |cell: &Cell| out.frame.regions.iter().rposition(|region| region.contains(cell));
    let stretches: Vec<&[Cell]> = cells.chunk_by(|a, b| region_of(a) == region_of(b)).collect();
    out.add_common_sum(item.kind, &stretches)
}

/// The ends differ by at least the number, and no other digit equals one or lies between them.
fn lockout(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (gap, cells) = out.number_and_cells(item)?;
    let [first, ref inner @ .., last] = cells[..] else { return Err("it needs two ends".into()) };
    let next = |&ends: &(Option<u32>, Option<u32>), digit: u32| match ends {
        (None, _) => Some((Some(digit), None)),
        (Some(end), None) => (end.abs_diff(digit) >= gap.max(1)).then(|| (Some(end.min(digit)), Some(end.max(digit)))),
        (Some(low), Some(high)) => (!(low..=high).contains(&digit)).then_some(ends),
    };
    out.add_automaton(&format!("Lockout {gap}"), &[&[first, last], inner].concat(), (None, None), next, |_| true)
}

/// The line can be cut into segments with the same sum. On a loop, the first cell may lie anywhere in its segment.
fn sum_line(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (first, names) = item.split_first()?;
    let sum: u32 = number(first)?;
    if !(1..=LARGEST_SEGMENT).contains(&sum) {
        return Err(format!("its sum must be from 1 to {LARGEST_SEGMENT}"));
    }
    let name = format!("SumLine {sum}");
    // The state is how much of the present segment has been read.
    let next = |&read: &u32, digit: u32| (read + digit <= sum).then(|| (read + digit) % sum);
    let Some(names) = names.strip_suffix(&["LOOP"]) else {
        return out.add_automaton(&name, &out.cells(names)?, 0, next, |&read| read == 0);
    };
    // A loop must end as far into a segment as it began, which it does if its total is a whole number of segments.
    let cells = out.cells(names)?;
    out.add_automaton(&name, &cells, 0, |&total, digit| Some((total + digit) % sum), |&total| total == 0)?;
    // The second automaton may begin and end in any state.
    let (start, end) = (sum, sum + 1);
    let mut transitions = Vec::new();
    for (read, digit) in (0..sum).flat_map(|read| (1..=out.size as u32).map(move |digit| (read, digit))) {
        let Some(after) = next(&read, digit) else { continue };
        transitions.extend([[read, digit, after], [start, digit, after], [read, digit, end], [start, digit, end]]);
    }
    out.spend(transitions.len())?;
    out.add(Clue::regular(cells, Automaton::new(start, end, transitions, out.size)?).named(&name))
}

/// The second digit says how many cells further on the first digit comes again.
fn value_indexing(out: &mut Translator, item: &Item) -> Result<(), String> {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    enum State {
        Start,
        Value(u32),
        Ahead { value: u32, distance: u32 },
        Found,
    }
    let next = |&state: &State, digit: u32| match state {
        State::Start => Some(State::Value(digit)),
        State::Value(value) => Some(State::Ahead { value, distance: digit }),
        State::Ahead { value, distance: 1 } => (digit == value).then_some(State::Found),
        State::Ahead { value, distance } => Some(State::Ahead { value, distance: distance - 1 }),
        State::Found => Some(State::Found),
    };
    out.add_automaton(item.kind, &out.cells(&item.arguments)?, State::Start, next, |&state| state == State::Found)
}

/// On a large board ISS allows a digit above 9 only in a pill's first cell, where our arrow allows one anywhere.
fn pill_arrow(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (length, mut cells) = out.number_and_cells(item)?;
    if !(2..=3).contains(&length) || cells.len() <= length as usize {
        return Err("it needs a pill of 2 or 3 cells, and a shaft".into());
    }
    let (pill, shaft) = cells.split_at_mut(length as usize);
    pill.sort_unstable();
    for &cell in &pill[1..] {
        out.restrict(cell, Digits::up_to(9));
    }
    let ours = Clue::new(&arrow::RULE, &*shaft).with_second_cells(&*pill);
    if out.size <= 9 && (arrow::RULE.validate)(&ours, out.frame.shape).is_ok() {
        return out.add(ours);
    }
    let places = (0..length).rev().map(|power| -10_i64.pow(power));
    let weights = places.chain(shaft.iter().map(|_| 1)).collect();
    out.add(Clue::linear(cells, weights, 0, out.size)?.named(item.kind))
}
