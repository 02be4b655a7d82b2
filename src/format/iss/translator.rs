//! The board that the items of a string are added to, and the ways of adding that several types share.

use std::collections::BTreeMap;

use super::items::{Item, bit_set, numbers};
use super::regions::Frame;
use super::{Translation, neighbours};
use crate::board::rules::{cage, extra_region};
use crate::board::{Automaton, Board, Cell, Clue, Definition, Digits, Rules, each_once};
use crate::model::{Budget, Regular};
use crate::support::words;

/// The work that one string may take, counted as in lowering. It is a fraction of a second.
const MOST_WORK: usize = 8_000_000;

/// What storing one clue counts for.
const COST_OF_A_CLUE: usize = 64;

/// A cell's name has one character for its row and one for its column, from `1` to `g`.
const CELL_RADIX: u32 = 17;

pub(super) const TYPES: &[(&str, Translation)] = &[
    ("", givens),
    ("Given", givens),
    ("Replicate", replicate),
    // It only tells ISS where to guess first.
    ("SearchPriority", |_, _| Ok(())),
];

pub(super) struct Translator {
    pub(super) frame: Frame,
    pub(super) size: usize,
    /// How far down and right the `Replicate`s that are open move each cell.
    shift: (isize, isize),
    candidates: Vec<Digits>,
    pub(super) clues: Vec<Clue>,
    /// The clues of types that ISS keeps one of in each place. A later one replaces an earlier.
    placed: BTreeMap<(String, Vec<Cell>), Clue>,
    /// Whether the string has `AntiConsecutive`, from which ISS exempts no dot.
    pub(super) is_anti_consecutive: bool,
    budget: Budget,
}

impl Translator {
    pub(super) fn new(frame: Frame) -> Self {
        let size = frame.shape.size();
        Self {
            frame,
            size,
            shift: (0, 0),
            candidates: vec![Digits::up_to(size); size * size],
            clues: Vec::new(),
            placed: BTreeMap::new(),
            is_anti_consecutive: false,
            budget: Budget::new(MOST_WORK, None),
        }
    }

    pub(super) fn add_all(&mut self, items: &[Item]) -> Result<(), String> {
        for item in items {
            let translate = super::translation_of(item.kind)?;
            let added = self.spend(item.text.len() + 1).and_then(|()| translate(self, item));
            added.map_err(|cause| item.fault(&cause))?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Board, String> {
        neighbours::forbid_consecutive_on_dots(&mut self)?;
        let givens: Vec<u8> = self.candidates.iter().map(|digits| digits.single().unwrap_or(0)).collect();
        let all = Digits::up_to(self.size);
        let marks = self.candidates.iter().map(|&digits| if digits.len() == 1 { all } else { digits }).collect();
        let clues = self.frame.clues.into_iter().chain(self.clues).chain(self.placed.into_values());
        let board = Rules::of_clues(self.frame.shape, clues).and_then(|rules| Board::new(rules, &givens));
        board.and_then(|board| board.with_marks(marks)).map_err(|error| error.to_string())
    }

    /// The cell that a name such as `R1Ca` stands for.
    pub(super) fn cell(&self, name: &str) -> Result<Cell, String> {
        let cell = self.unshifted_cell(name)?;
        self.frame.shape.step(cell, self.shift).ok_or_else(|| format!("a copy of {name} is off the board"))
    }

    fn unshifted_cell(&self, name: &str) -> Result<Cell, String> {
        let index = |symbol: u8| {
            let number = char::from(symbol).to_digit(CELL_RADIX)? as usize;
            number.checked_sub(1).filter(|&index| index < self.size)
        };
        match *name.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => index(row).zip(index(column)),
            _ => None,
        }
        .map(|(row, column)| row * self.size + column)
        .ok_or_else(|| format!("`{}` is not a cell of a {1}x{1} board", words::start_of(name, 20), self.size))
    }

    /// The cells with these names, of which there must be one or more.
    pub(super) fn cells(&self, names: &[&str]) -> Result<Vec<Cell>, String> {
        if names.is_empty() {
            return Err("it has no cells".into());
        }
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// The number that is an item's first argument, and the cells that follow.
    pub(super) fn number_and_cells(&self, item: &Item) -> Result<(u32, Vec<Cell>), String> {
        let (first, rest) = item.split_first()?;
        Ok((super::items::number::<u16>(first)?.into(), self.cells(rest)?))
    }

    pub(super) fn restrict(&mut self, cell: Cell, digits: Digits) {
        self.candidates[cell] &= digits;
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<(), String> {
        self.budget.spend(work).map_err(|_| too_large())
    }

    pub(super) fn add(&mut self, clue: Clue) -> Result<(), String> {
        self.spend(COST_OF_A_CLUE + clue.cells.len())?;
        self.clues.push(clue);
        Ok(())
    }

    /// Adds a clue that replaces any earlier one of the same type on the same cells.
    pub(super) fn place(&mut self, item: &Item, clue: Clue) {
        if self.shift == (0, 0) {
            self.placed.insert((item.kind.into(), clue.cells.clone()), clue);
        } else {
            self.clues.push(clue);
        }
    }

    /// Adds a clue of one of our rules, on the cells that are the item's arguments.
    pub(super) fn add_ours(&mut self, rule: &'static Definition, item: &Item) -> Result<(), String> {
        self.add(Clue::new(rule, self.cells(&item.arguments)?))
    }

    pub(super) fn add_all_different(&mut self, cells: &[Cell]) -> Result<(), String> {
        self.add(all_different(cells, self.size))
    }

    /// Adds the equation by which two lists of cells have the same sum.
    pub(super) fn add_equal_sums(&mut self, name: &str, left: &[Cell], right: &[Cell]) -> Result<(), String> {
        let weights = [vec![1; left.len()], vec![-1; right.len()]].concat();
        self.add(Clue::linear([left, right].concat(), weights, 0, self.size)?.named(name))
    }

    /// Adds equations by which every group has the sum of the shortest.
    pub(super) fn add_common_sum(&mut self, name: &str, groups: &[&[Cell]]) -> Result<(), String> {
        let Some(shortest) = groups.iter().min_by_key(|group| group.len()) else { return Ok(()) };
        let mut others = groups.iter().filter(|&group| group != shortest);
        others.try_for_each(|group| self.add_equal_sums(name, group, shortest))
    }

    /// The rule as data for an automaton that begins in `start`, moves by `next`, and `accepts` some states.
    pub(super) fn automaton<S: Ord>(
        &mut self,
        name: &str,
        cells: &[Cell],
        start: S,
        next: impl Fn(&S, u32) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Clue, String> {
        self.unrolled(name, cells, start, |state, digit, _| next(state, digit), accepts)
    }

    pub(super) fn add_automaton<S: Ord>(
        &mut self,
        name: &str,
        cells: &[Cell],
        start: S,
        next: impl Fn(&S, u32) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<(), String> {
        let clue = self.automaton(name, cells, start, next, accepts)?;
        self.add(clue)
    }

    /// Adds an automaton that is in several states at once, and accepts if one of them does.
    pub(super) fn add_guessing_automaton<S: Ord, Next: IntoIterator<Item = S>>(
        &mut self,
        name: &str,
        cells: &[Cell],
        starts: Vec<S>,
        next: impl Fn(&S, u32) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<(), String> {
        let next_of_all = |states: &Vec<S>, digit, work: &mut usize| {
            let mut after: Vec<S> = states.iter().flat_map(|state| next(state, digit)).collect();
            *work += (states.len() + after.len()) / 2;
            after.sort_unstable();
            after.dedup();
            (!after.is_empty()).then_some(after)
        };
        let clue = self.unrolled(name, cells, starts, next_of_all, |states| states.iter().any(&accepts))?;
        self.add(clue)
    }

    fn unrolled<S: Ord>(
        &mut self,
        name: &str,
        cells: &[Cell],
        start: S,
        next: impl Fn(&S, u32, &mut usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Clue, String> {
        let any_digit = vec![Digits::up_to(self.size); self.candidates.len()];
        let graph = Regular::unroll(cells, &any_digit, start, next, accepts, &mut self.budget);
        let graph = graph.map_err(|_| too_large())?;
        let automaton = Automaton::new(graph.start(), Regular::END, graph.transitions().collect(), self.size)?;
        Ok(Clue::regular(cells.to_vec(), automaton).named(name))
    }
}

fn too_large() -> String {
    "with this, the rules are too many or too large to translate".into()
}

/// The clue that the digits of these cells differ. As in ISS, a cell that is listed twice counts once.
pub(super) fn all_different(cells: &[Cell], size: usize) -> Clue {
    let cells = each_once(cells);
    Clue::new(if cells.len() == size { &extra_region::RULE } else { &cage::RULE }, cells)
}

/// Each argument is a cell and the digits that it may hold, such as `R1C1_2_4`.
fn givens(out: &mut Translator, item: &Item) -> Result<(), String> {
    for argument in &item.arguments {
        let (name, digits) = argument.split_once('_').ok_or("a given is a cell and a digit, such as R1C1_5")?;
        let digits: Vec<u8> = numbers(digits)?;
        if let Some(digit) = digits.iter().find(|&&digit| digit == 0 || usize::from(digit) > out.size) {
            return Err(format!("it gives the digit {digit}, and the digits run from 1 to {}", out.size));
        }
        out.restrict(out.cell(name)?, digits.into_iter().collect());
    }
    Ok(())
}

/// Adds the children once for each target, moved as the origin must be to land on it.
fn replicate(out: &mut Translator, item: &Item) -> Result<(), String> {
    let (targets, rest) = item.split_first()?;
    let origin = out.unshifted_cell(rest.first().filter(|name| !name.is_empty()).unwrap_or(&"R1C1"))?;
    let place = |cell: Cell, size: usize| ((cell / size) as isize, (cell % size) as isize);
    let outer = out.shift;
    for offset in bit_set(targets)? {
        if origin + offset >= out.candidates.len() {
            return Err("one of its targets is off the board".into());
        }
        let (from, to) = (place(origin, out.size), place(origin + offset, out.size));
        out.shift = (outer.0 + to.0 - from.0, outer.1 + to.1 - from.1);
        out.spend(COST_OF_A_CLUE)?;
        out.add_all(&item.children)?;
    }
    out.shift = outer;
    Ok(())
}
