//! The types with which ISS's users define their own rules: a table of pairs, a regular expression and an automaton.
//!
//! The first argument holds the definition, in Base64. Lines of cells follow, each after an empty argument or after a
//! name that begins with `_`.

use std::collections::{BTreeMap, HashSet};

use super::items::{Item, bit_set, sextets};
use super::translator::Translator;
use super::{Translation, percent_decoded};
use crate::board::{Cell, Clue, all_pairs};

/// What compiling a regular expression counts for, so that a string may hold about a thousand.
const COST_OF_A_PATTERN: usize = 8000;

pub(super) const TYPES: &[(&str, Translation)] = &[
    ("Pair", |out, item| tables(out, item, item.split_first()?.0, successive)),
    ("PairX", |out, item| tables(out, item, item.split_first()?.0, every_two)),
    ("Binary", |out, item| tables(out, item, &legacy_key(item)?, successive)),
    ("BinaryX", |out, item| tables(out, item, &legacy_key(item)?, every_two)),
    ("Regex", regex),
    ("NFA", automaton),
];

/// The lines that follow an item's definition, each with its name. A line without one is named for the type.
fn named_lines<'a>(item: &Item<'a>) -> Vec<(String, Vec<&'a str>)> {
    let mut lines = vec![(item.kind.to_owned(), Vec::new())];
    for &argument in item.arguments.iter().skip(1) {
        let (name, cells) = lines.last_mut().expect("there is a first line");
        let next_name = match argument.strip_prefix('_') {
            Some("") => item.kind.into(),
            Some(name) => crate::support::words::start_of(&percent_decoded(name), 80),
            None if argument.is_empty() => name.clone(),
            None => {
                cells.push(argument);
                continue;
            }
        };
        lines.push((next_name, Vec::new()));
    }
    lines.retain(|(_, cells)| !cells.is_empty());
    lines
}

/// The older types have the last two characters of Base64 the other way round.
fn legacy_key(item: &Item) -> Result<String, String> {
    let swapped = |symbol| match symbol {
        '-' => '_',
        '_' => '-',
        other => other,
    };
    Ok(item.split_first()?.0.chars().map(swapped).collect())
}

fn successive(cells: &[Cell]) -> Box<dyn Iterator<Item = (Cell, Cell)> + '_> {
    Box::new(cells.windows(2).map(|pair| (pair[0], pair[1])))
}

fn every_two(cells: &[Cell]) -> Box<dyn Iterator<Item = (Cell, Cell)> + '_> {
    Box::new(all_pairs(cells))
}

/// The pairs of a line's cells that a table applies to.
type Pairs = fn(&[Cell]) -> Box<dyn Iterator<Item = (Cell, Cell)> + '_>;

/// The key has a bit for each pair of digits, in reading order.
fn tables(out: &mut Translator, item: &Item, key: &str, pairs: Pairs) -> Result<(), String> {
    let size = out.size;
    let bits = bit_set(key)?.into_iter().filter(|&bit| bit < size * size);
    let rows: Vec<Vec<u8>> = bits.map(|bit| vec![(bit / size) as u8 + 1, (bit % size) as u8 + 1]).collect();
    for (name, cells) in named_lines(item) {
        for (first, second) in pairs(&out.cells(&cells)?) {
            out.spend(4 * rows.len())?;
            out.add(Clue::table(vec![first, second], rows.clone(), size)?.named(&name))?;
        }
    }
    Ok(())
}

fn regex(out: &mut Translator, item: &Item) -> Result<(), String> {
    let encoded = item.split_first()?.0;
    let text = if encoded.contains('%') { percent_decoded(encoded) } else { Bits::of(encoded)?.into_text() };
    // In ISS a `?` after a repetition makes it optional, where our expressions would only make it lazy.
    let mut regex = String::new();
    for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
        if symbol == '?' && regex.ends_with(['+', '}']) { regex.push_str("{0,1}") } else { regex.push(symbol) }
    }
    for (name, cells) in named_lines(item) {
        out.spend(COST_OF_A_PATTERN)?;
        out.add(Clue::pattern(out.cells(&cells)?, &regex, out.size)?.named(&format!("{name} {regex}")))?;
    }
    Ok(())
}

/// A line may have several segments, with `-` between. The automaton reads each `-` as one more than the largest digit.
fn automaton(out: &mut Translator, item: &Item) -> Result<(), String> {
    let nfa = Nfa::decode(item.split_first()?.0).ok_or("its automaton is damaged")?;
    let separator = out.size as u32 + 1;
    for (name, arguments) in named_lines(item) {
        let mut cells = Vec::new();
        // How many separators follow each number of cells.
        let mut separators = vec![0];
        for argument in arguments {
            if argument == "-" {
                separators[cells.len()] += 1;
            } else {
                cells.push(out.cell(argument)?);
                separators.push(0);
            }
        }
        let past_separators = |read: usize, states: Vec<u32>| {
            let states = (0..separators[read]).fold(states, |states, _| nfa.after(&states, separator));
            states.into_iter().map(move |state| (read, state))
        };
        let starts = past_separators(0, (0..nfa.starts).collect()).collect();
        let next = |&(read, state): &(usize, u32), digit| past_separators(read + 1, nfa.after(&[state], digit));
        out.add_guessing_automaton(&name, &cells, starts, next, |(_, state)| nfa.accepting.contains(state))?;
    }
    Ok(())
}

/// An automaton as ISS stores it.
#[derive(Default)]
struct Nfa {
    /// The states below this number are the starts.
    starts: u32,
    accepting: HashSet<u32>,
    /// The states that a symbol, from 1, leads to from a state.
    targets: BTreeMap<(u32, u32), Vec<u32>>,
}

impl Nfa {
    /// The bits are a header, and then the transitions of each state in one of two forms: a list of symbols and targets,
    /// or a mask of symbols and a target for each. The accepting states that are no starts come right after the starts.
    fn decode(text: &str) -> Option<Self> {
        let mut nfa = Self::default();
        if text.is_empty() {
            return Some(nfa);
        }
        let mut bits = Bits::of(text).ok()?;
        let has_masks = [false, true].get(bits.read(2)? as usize).copied()?;
        let (state_width, symbols) = (bits.read(4)? + 1, bits.read(4)? + 1);
        nfa.starts = bits.read(state_width)?;
        nfa.accepting.extend(nfa.starts..nfa.starts + bits.read(state_width)?);
        for start in (0..nfa.starts).rev() {
            nfa.accepting.extend((bits.read(1)? == 1).then_some(start));
        }
        let lead_width = if has_masks { symbols } else { bits.read(4)? };
        let symbol_width = u32::BITS - (symbols - 1).leading_zeros();
        for state in (0..).take_while(|_| lead_width > 0) {
            let Some(lead) = bits.read(lead_width) else { break };
            let mut in_mask = (0..symbols).filter(|symbol| lead >> symbol & 1 == 1);
            for _ in 0..if has_masks { lead.count_ones() } else { lead } {
                let symbol = if has_masks { in_mask.next() } else { bits.read(symbol_width) }?;
                nfa.targets.entry((state, symbol + 1)).or_default().push(bits.read(state_width)?);
            }
        }
        Some(nfa)
    }

    fn after(&self, states: &[u32], symbol: u32) -> Vec<u32> {
        let targets = states.iter().filter_map(|&state| self.targets.get(&(state, symbol)));
        let mut after: Vec<u32> = targets.flatten().copied().collect();
        after.sort_unstable();
        after.dedup();
        after
    }
}

/// The bits of the bytes that a Base64 text holds, the highest of each byte first.
struct Bits {
    sextets: Vec<u8>,
    next: usize,
    end: usize,
}

impl Bits {
    fn of(text: &str) -> Result<Self, String> {
        let sextets = sextets(text)?;
        Ok(Self { end: sextets.len() * 6 / 8 * 8, sextets, next: 0 })
    }

    /// The number in the next `width` bits, if there are that many.
    fn read(&mut self, width: u32) -> Option<u32> {
        let range = self.next..self.next + width as usize;
        if range.end > self.end {
            return None;
        }
        self.next = range.end;
        Some(range.fold(0, |number, bit| number << 1 | u32::from(self.sextets[bit / 6] >> (5 - bit % 6) & 1)))
    }

    fn into_text(mut self) -> String {
        std::iter::from_fn(|| self.read(8)).filter_map(char::from_u32).collect()
    }
}
