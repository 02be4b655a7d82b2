//! ISS's types over a group of cells: cages, sums and counts.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Translation;
use super::items::{Item, number, numbers};
use super::translator::Translator;
use crate::board::rules::{cage, quadruple};
use crate::board::{Cell, Clue, Digits, each_once};
use crate::model::CageSum;

/// Several digits are counted by one automaton if that has at most this many states. Otherwise each has its own.
const MOST_JOINT_STATES: usize = 2000;

pub(super) const TYPES: &[(&str, Translation)] = &[
    ("AllDifferent", |out, item| out.add_all_different(&out.cells(&item.arguments)?)),
    ("Cage", killer_cage),
    ("Sum", sum),
    ("EqualSum", equal_sum),
    ("RellikCage", rellik_cage),
    ("EqualityCage", equality_cage),
    ("Lunchbox", lunchbox),
    ("Quad", quad),
    ("ContainAtLeast", |out, item| contain(out, item, |count| count..=usize::MAX)),
    ("ContainExact", |out, item| contain(out, item, |count| count..=count)),
    ("LookAndSay", look_and_say),
    ("SameValues", same_values),
    ("CountDistinct", count_distinct),
    ("CountingCircles", counting_circles),
];

/// A sum of 0, or none, leaves only that the digits differ. A cell that is listed twice counts twice in the sum.
fn killer_cage(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (sum, names) = item.split_first()?;
    let sum: u32 = if sum.is_empty() { 0 } else { number(sum)? };
    let cells = out.cells(names)?;
    if sum == 0 {
        out.add_all_different(&cells)
    } else if each_once(&cells) == cells {
        out.add(Clue::new(&cage::RULE, cells).with_values([sum]))
    } else {
        out.add_all_different(&cells)?;
        out.add(Clue::linear(cells, vec![1; names.len()], sum.into(), out.size)?.named(&format!("Cage {sum}")))
    }
}

/// The first argument is the total, and perhaps weights after it, as in `6_=_2_-1`.
fn sum(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (first, names) = item.split_first()?;
    let (total, weights) = match first.split_once("_=_") {
        Some((total, weights)) => (number(total)?, numbers(weights)?),
        None => (number(first)?, vec![1; names.len()]),
    };
    out.add(Clue::linear(out.cells(names)?, weights, total, out.size)?.named(&format!("Sum {total}")))
}

fn equal_sum(out: &mut Translator, item: &Item) -> Result<(), String> {
    let groups = item.arguments.split(|&name| name == "-").map(|names| out.cells(names));
    let groups: Vec<Vec<Cell>> = groups.collect::<Result<_, _>>()?;
    out.add_common_sum(item.kind, &Vec::from_iter(groups.iter().map(Vec::as_slice)))
}

/// Adds that the digits of the cells differ, and that their set `fits`.
fn add_set(out: &mut Translator, name: &str, cells: &[Cell], fits: impl Fn(Digits) -> bool) -> Result<(), String> {
    out.add(Clue::new(&cage::RULE, cells))?;
    let next = |&set: &Digits, digit: u32| (!set.contains(digit as u8)).then(|| set | Digits::only(digit as u8));
    out.add_automaton(name, cells, Digits::NONE, next, |&set| fits(set))
}

/// No one or more of the digits add up to the number.
fn rellik_cage(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (forbidden, cells) = out.number_and_cells(item)?;
    let avoids_it = |digits: Digits| {
        let sum_of = |count| CageSum { count, total: forbidden.into(), digits };
        (1..=digits.len() as i64).all(|count| !has_a_set(sum_of(count)))
    };
    add_set(out, &format!("RellikCage {forbidden}"), &cells, avoids_it)
}

fn has_a_set(sum: CageSum) -> bool {
    let mut found = false;
    sum.for_each_set(usize::MAX, |_| found = true);
    found
}

/// Half of the digits are odd, half are low, and half are high. So the middle digit of an odd range is absent.
fn equality_cage(out: &mut Translator, item: &Item) -> Result<(), String> {
    let all = Digits::up_to(out.size);
    let odd = all.iter().filter(|digit| digit % 2 == 1).collect();
    let halves = [odd, Digits::up_to(out.size / 2), all - Digits::up_to(out.size.div_ceil(2))];
    let is_balanced = |set: Digits| halves.iter().all(|&half| 2 * (set & half).len() == set.len());
    add_set(out, item.kind, &out.cells(&item.arguments)?, is_balanced)
}

/// The digits differ, and those between the lowest and the highest add up to the number.
fn lunchbox(out: &mut Translator, item: &Item) -> Result<(), String> {
    /// A guess at the lowest and the highest digit, the crusts, and how far it has come true.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    struct Guess {
        crusts: (u32, u32),
        met: Digits,
        remaining: u32,
    }
    let (sum, cells) = out.number_and_cells(item)?;
    let (size, span) = (out.size as u32, (cells.len() as u32 - 1).max(1));
    let pairs = (1..=size).flat_map(|low| (low + span..=size).map(move |high| (low, high)));
    let guesses = pairs.map(|crusts| Guess { crusts, met: Digits::NONE, remaining: sum }).collect();
    let next = |&guess: &Guess, digit: u32| {
        let (low, high) = guess.crusts;
        let is_inside = guess.met.len() == 1;
        if digit < low || digit > high || guess.met.contains(digit as u8) {
            None
        } else if digit == low || digit == high {
            (!is_inside || guess.remaining == 0).then(|| Guess { met: guess.met | Digits::only(digit as u8), ..guess })
        } else if is_inside {
            Some(Guess { remaining: guess.remaining.checked_sub(digit)?, ..guess })
        } else {
            Some(guess)
        }
    };
    out.add(Clue::new(&cage::RULE, &cells[..]))?;
    out.add_guessing_automaton(&format!("Lunchbox {sum}"), &cells, guesses, next, |guess| guess.met.len() == 2)
}

/// The first argument is the top left of four cells, and the others are digits that they hold.
fn quad(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (corner, digits) = item.split_first()?;
    let corner = out.cell(corner)?;
    let cells = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| out.frame.shape.step(corner, step));
    let cells: Vec<Cell> = cells.collect::<Option<_>>().ok_or("its four cells are not all on the board")?;
    let digits: Vec<u32> = digits.iter().map(|digit| number(digit)).collect::<Result<_, _>>()?;
    if !digits.is_empty() {
        out.place(item, Clue::new(&quadruple::RULE, cells).with_values(digits));
    }
    Ok(())
}

/// How often a digit may come.
type Count = (u32, RangeInclusive<usize>);

/// The first argument lists digits. `allowed` gives the counts that are allowed for a digit that it lists so often.
fn contain(out: &mut Translator, item: &Item, allowed: fn(usize) -> RangeInclusive<usize>) -> Result<(), String> {
    let (listed, names) = item.split_first()?;
    let mut times = BTreeMap::new();
    for digit in numbers(listed)? {
        *times.entry(digit).or_insert(0) += 1;
    }
    let counts: Vec<Count> = times.into_iter().map(|(digit, times)| (digit, allowed(times))).collect();
    add_counts(out, &format!("{} {}", item.kind, listed.replace('_', ",")), &out.cells(names)?, &counts)
}

/// The first argument is pairs of a count and a digit: `2315` asks for exactly two 3s and one 5.
fn look_and_say(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (clue, names) = item.split_first()?;
    let figures: Option<Vec<u32>> = clue.chars().map(|symbol| symbol.to_digit(10)).collect();
    let figures = figures.filter(|figures| !figures.is_empty() && figures.len().is_multiple_of(2));
    let figures = figures.ok_or("its clue is not pairs of a count and a digit")?;
    let counts: Vec<Count> = figures.chunks(2).map(|pair| (pair[1], pair[0] as usize..=pair[0] as usize)).collect();
    add_counts(out, &format!("LookAndSay {clue}"), &out.cells(names)?, &counts)
}

fn add_counts(out: &mut Translator, name: &str, cells: &[Cell], counts: &[Count]) -> Result<(), String> {
    let states = counts.iter().fold(1_usize, |states, (_, allowed)| states.saturating_mul(allowed.start() + 1));
    let together = if states <= MOST_JOINT_STATES { counts.len().min(out.size) } else { 1 };
    for counts in counts.chunks(together) {
        // The state is how often each digit has come, as far as that matters.
        let next = |seen: &Vec<usize>, digit: u32| {
            let after = |(&seen, (counted, allowed)): (&usize, &Count)| {
                let seen = seen + usize::from(digit == *counted);
                (seen <= *allowed.end()).then(|| seen.min(*allowed.start()))
            };
            seen.iter().zip(counts).map(after).collect()
        };
        let is_met = |seen: &Vec<usize>| seen.iter().zip(counts).all(|(seen, (_, allowed))| allowed.contains(seen));
        out.add_automaton(name, cells, vec![0; counts.len()], next, is_met)?;
    }
    Ok(())
}

/// The cells are so many sets, one after another, and each digit comes equally often in each.
fn same_values(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (sets, cells) = out.number_and_cells(item)?;
    let length = cells.len().checked_div(sets as usize).filter(|_| cells.len().is_multiple_of(sets as usize));
    if sets as usize >= cells.len() {
        return out.add(Clue::pairs(cells, "a == b", out.size)?.named(item.kind));
    }
    let length = length.ok_or("its cells cannot be cut into that many equal sets")?;
    let (first, others) = cells.split_at(length);
    for other in others.chunks(length) {
        // The equal sums follow from the counts, and show a dead end sooner.
        out.add_equal_sums(item.kind, first, other)?;
        for counted in 1..=out.size as u32 {
            let next = |&(read, lead): &(usize, usize), digit: u32| {
                let step = usize::from(digit == counted);
                Some((read + 1, if read < length { lead + step } else { lead.checked_sub(step)? }))
            };
            out.add_automaton(item.kind, &[first, other].concat(), (0, 0), next, |&(_, lead)| lead == 0)?;
        }
    }
    Ok(())
}

/// The first digit counts the different digits in the other cells. The automaton reads it last.
fn count_distinct(out: &mut Translator, item: &Item) -> Result<(), String> {
    let mut cells = out.cells(&item.arguments)?;
    cells.rotate_left(1);
    let next = |&(read, seen): &(usize, Digits), digit: u32| {
        if read + 1 < cells.len() {
            Some((read + 1, seen | Digits::only(digit as u8)))
        } else {
            (digit as usize == seen.len()).then_some((read + 1, Digits::NONE))
        }
    };
    out.add_automaton(item.kind, &cells, (0, Digits::NONE), next, |_| true)
}

/// Each digit in a circle comes in as many circles as it says. So the digits that come add up to the number of circles.
fn counting_circles(out: &mut Translator, item: &Item) -> Result<(), String> {
    let mut cells = out.cells(&item.arguments)?;
    cells.sort_unstable();
    let all = Digits::up_to(out.size);
    let (mut in_some, mut in_every) = (Digits::NONE, all);
    for count in 1..=out.size as i64 {
        CageSum { count, total: cells.len() as i64, digits: all }.for_each_set(usize::MAX, |set| {
            in_some |= set;
            in_every &= set;
        });
    }
    if in_some == in_every {
        // This follows from the counts, and shows a dead end sooner.
        let total = in_every.iter().map(|digit| i64::from(digit).pow(2)).sum();
        out.add(Clue::linear(cells.clone(), vec![1; cells.len()], total, out.size)?.named(item.kind))?;
    }
    for counted in all.iter() {
        let (may_come, must_come) = (in_some.contains(counted), in_every.contains(counted));
        let next =
            |&seen: &u8, digit: u32| Some(seen + u8::from(digit == u32::from(counted))).filter(|&seen| seen <= counted);
        let is_met = |&seen: &u8| seen == counted && may_come || seen == 0 && !must_come;
        out.add_automaton(item.kind, &cells, 0, next, is_met)?;
    }
    Ok(())
}
