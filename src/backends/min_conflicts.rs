//! Local search for boards with many solutions: fill every box, then swap away the repeats.
//!
//! A search that fills cell after cell finds out only near the end that it has left no room, and on a sparse 64x64
//! board it never recovers. This one takes a repeated digit and makes the best swap for it within its box (Minton and
//! others' min-conflicts, 1992). Where every swap is for the worse, that repeat gains weight until some swap is an
//! improvement (Morris's breakout method, 1993). An empty 64x64 board takes a few thousand swaps. It can never rule a
//! solution out, and it knows no rule but that cells differ.

use crate::board::Board;
use crate::model::{Cell, Digits, HouseKind, Matching, Model};
use crate::solver::{Abilities, Halt, Resumable, Run, Solver};
use crate::support::random::Random;

/// A swap that leaves the cost unchanged also adds weight, once in this many times. Otherwise two such swaps can undo
/// each other for ever.
const LEVEL_SWAPS_PER_WEIGHT: usize = 100;

/// A repeat that no more swaps than this can undo may be trapped. Where the candidates are few, the way out may need
/// three digits to change places, which no swap can do.
const FEW_SWAPS: u64 = 2;
/// When such a repeat gains weight, the box of one of its cells is dealt afresh once in this many times.
const WEIGHTS_PER_DEAL: usize = 4;

/// The most solutions to report. Listing more is for a search that cannot find one twice.
const MOST_SOLUTIONS: usize = 1_000;

#[derive(Debug, Clone, Copy)]
pub(crate) struct MinConflicts {
    /// The steps after which all weights are halved, so that old trouble is forgotten.
    pub(crate) halving: u64,
}

impl MinConflicts {
    pub(crate) const USUAL: Self = Self { halving: 1_000 };
    /// A weight can reach twice the steps between two halvings, and must fit in 16 bits.
    pub(crate) const SLOWEST_HALVING: u64 = 10_000;
}

impl Solver for MinConflicts {
    fn name(&self) -> &str {
        "min-conflicts"
    }

    fn abilities(&self) -> Abilities {
        Abilities::classic().with_marks().with_houses().with_pairs().without_refuting()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        let Some(mut search) = LocalSearch::new(*self, model, model.candidates(), run.task().seed()) else {
            return Err(Halt::unsupported("it cannot fill a box, and cannot prove a puzzle unsolvable"));
        };
        let ended = search.search_to_the_end(run);
        run.add("moves", search.steps);
        ended
    }
}

/// A full grid that keeps to the candidates and the boxes. A unit of its work is working out the cost of one swap.
pub(super) struct LocalSearch<'a> {
    grid: Vec<u8>,
    candidates: Vec<Digits>,
    /// For each cell, its box.
    boxes: Vec<&'a [Cell]>,
    /// The other sets of cells that must differ: houses, cages and pairs.
    groups: Vec<Vec<Cell>>,
    groups_of: Vec<Vec<usize>>,
    /// A tally for each group and digit, at `group * stride + digit`.
    tallies: Vec<Tally>,
    stride: usize,
    /// The indexes of the tallies whose count is above one. Some are stale, and are dropped when they are picked.
    repeats: Vec<usize>,
    /// The indexes of the tallies whose weight is over one.
    heavy: Vec<usize>,
    random: Random,
    steps: u64,
    halving: u64,
    solutions: usize,
}

/// How often a group holds a digit, and what each repeat of it costs.
#[derive(Clone, Copy)]
struct Tally {
    count: u8,
    /// Whether the tally is in `repeats`.
    is_listed: bool,
    weight: i16,
}

impl<'a> LocalSearch<'a> {
    /// A random start, unless the board has other rules than that cells differ, or a box cannot be filled.
    pub(super) fn new(options: MinConflicts, model: Model<'a>, candidates: Vec<Digits>, seed: u64) -> Option<Self> {
        if !model.only_differs() {
            return None;
        }
        let size = model.size();
        let mut random = Random::new(seed);
        let (box_houses, other_houses): (Vec<_>, Vec<_>) =
            model.houses().iter().partition(|house| house.kind() == HouseKind::Box);
        let mut grid = vec![0; model.cells()];
        let mut boxes = vec![&[][..]; model.cells()];
        for cells in box_houses.iter().map(|house| house.cells()) {
            deal(cells, &candidates, &mut random, &mut grid)?;
            cells.iter().for_each(|&cell| boxes[cell] = cells);
        }
        let mut groups: Vec<Vec<Cell>> = other_houses.iter().map(|house| house.cells().to_vec()).collect();
        groups.extend(model.cages().iter().map(|cage| cage.cells().to_vec()));
        groups.extend(model.pairs().iter().map(|&(a, b)| vec![a, b]));
        let mut groups_of = vec![Vec::new(); grid.len()];
        for (group, cells) in groups.iter().enumerate() {
            for &cell in cells {
                groups_of[cell].push(group);
            }
        }
        let stride = size + 1;
        let tallies = vec![Tally { count: 0, is_listed: false, weight: 1 }; groups.len() * stride];
        let mut local_search = Self {
            grid,
            candidates,
            boxes,
            groups,
            groups_of,
            tallies,
            stride,
            repeats: Vec::new(),
            heavy: Vec::new(),
            random,
            steps: 0,
            halving: options.halving,
            solutions: 0,
        };
        for cell in 0..model.cells() {
            local_search.count_in(cell);
        }
        Some(local_search)
    }

    /// A random one of the repeats, as the index of its tally.
    fn pick_repeat(&mut self) -> Option<usize> {
        while !self.repeats.is_empty() {
            let position = self.random.below(self.repeats.len());
            let index = self.repeats[position];
            if self.tallies[index].count > 1 {
                return Some(index);
            }
            self.tallies[index].is_listed = false;
            self.repeats.swap_remove(position);
        }
        None
    }

    /// Makes the best swap that undoes a repeat, or adds to its weight. It returns the work that this took.
    fn step(&mut self, repeat: usize) -> u64 {
        let (group, digit) = (repeat / self.stride, (repeat % self.stride) as u8);
        let mut swaps = 0;
        // The least cost starts at 0, so a swap for the worse is never chosen. Ties are broken at random.
        let (mut best, mut least, mut ties) = (None, 0, 0);
        for &cell in self.groups[group].iter().filter(|&&cell| self.grid[cell] == digit) {
            for &other in self.boxes[cell] {
                if !self.may_swap(cell, other) || self.groups_of[other].contains(&group) {
                    continue;
                }
                swaps += 1;
                let cost = self.cost_of_taking(cell, other) + self.cost_of_taking(other, cell);
                if cost < least {
                    (least, ties) = (cost, 0);
                }
                ties += usize::from(cost == least);
                if cost == least && (ties == 1 || self.random.below(ties) == 0) {
                    best = Some((cell, other));
                }
            }
        }
        if best.is_none() || least == 0 && self.random.below(LEVEL_SWAPS_PER_WEIGHT) == 0 {
            if self.tallies[repeat].weight == 1 {
                self.heavy.push(repeat);
            }
            self.tallies[repeat].weight += 1;
            if swaps <= FEW_SWAPS && self.random.below(WEIGHTS_PER_DEAL) == 0 {
                self.deal_again(group, digit);
                best = None;
            }
        }
        if let Some((cell, other)) = best {
            self.swap(cell, other);
        }
        self.steps += 1;
        if self.steps.is_multiple_of(self.halving) {
            self.heavy.retain(|&index| {
                let weight = &mut self.tallies[index].weight;
                *weight = (*weight + 1) / 2;
                *weight > 1
            });
        }
        // Looking through the group and the boxes takes time, however few swaps they offer.
        swaps + self.stride as u64
    }

    fn may_swap(&self, a: Cell, b: Cell) -> bool {
        self.candidates[a].contains(self.grid[b]) & self.candidates[b].contains(self.grid[a])
    }

    /// What it costs for `cell` to take the digit of `other`, in the groups that they do not share.
    fn cost_of_taking(&self, cell: Cell, other: Cell) -> i32 {
        let cost_in = |group: &usize| {
            let [old, new] =
                [cell, other].map(|holder| self.tallies[group * self.stride + usize::from(self.grid[holder])]);
            i32::from(new.count > 0) * i32::from(new.weight) - i32::from(old.count > 1) * i32::from(old.weight)
        };
        self.groups_of[cell].iter().filter(|group| !self.groups_of[other].contains(group)).map(cost_in).sum()
    }

    fn swap(&mut self, a: Cell, b: Cell) {
        self.count_out(a);
        self.count_out(b);
        self.grid.swap(a, b);
        self.count_in(a);
        self.count_in(b);
    }

    /// Deals the box of one of a repeat's cells afresh.
    fn deal_again(&mut self, group: usize, digit: u8) {
        let holders: Vec<Cell> = self.groups[group].iter().copied().filter(|&cell| self.grid[cell] == digit).collect();
        let cells = self.boxes[holders[self.random.below(holders.len())]];
        cells.iter().for_each(|&cell| self.count_out(cell));
        deal(cells, &self.candidates, &mut self.random, &mut self.grid).expect("the box has been filled before");
        cells.iter().for_each(|&cell| self.count_in(cell));
    }

    fn count_out(&mut self, cell: Cell) {
        for &group in &self.groups_of[cell] {
            self.tallies[group * self.stride + usize::from(self.grid[cell])].count -= 1;
        }
    }

    /// Adds a cell's digit to the tallies of its groups, and lists any new repeat.
    fn count_in(&mut self, cell: Cell) {
        for &group in &self.groups_of[cell] {
            let index = group * self.stride + usize::from(self.grid[cell]);
            let tally = &mut self.tallies[index];
            tally.count += 1;
            if tally.count > 1 && !std::mem::replace(&mut tally.is_listed, true) {
                self.repeats.push(index);
            }
        }
    }

    /// Moves away from a solution by a few random swaps, so that the search is likely to end at another.
    fn shake(&mut self) {
        for _ in 0..4 * self.stride {
            let cell = self.random.below(self.grid.len());
            let other = self.boxes[cell][self.random.below(self.boxes[cell].len())];
            if cell != other && self.may_swap(cell, other) {
                self.swap(cell, other);
            }
        }
    }
}

impl Resumable for LocalSearch<'_> {
    /// It may find a solution again, and never says that there is no other.
    fn next_solution(&mut self, work: &mut u64, run: &mut Run) -> Result<Option<Vec<u8>>, Halt> {
        while *work > 0 && self.solutions < MOST_SOLUTIONS {
            let Some(repeat) = self.pick_repeat() else {
                let grid = self.grid.clone();
                self.solutions += 1;
                self.shake();
                return Ok(Some(grid));
            };
            *work = work.saturating_sub(self.step(repeat));
            run.step()?;
        }
        Err(Halt::giving_up())
    }
}

/// Gives each cell of a box a random one of its candidates, so that all differ. It is `None` if that cannot be done.
fn deal(cells: &[Cell], candidates: &[Digits], random: &mut Random, grid: &mut [u8]) -> Option<()> {
    let mut matching = Matching::new();
    for &cell in cells {
        let any_of = |digits: Digits| digits.iter().nth(random.below(digits.len()));
        matching.add(cell, candidates, any_of).then_some(())?;
    }
    for digit in 1..=cells.len() as u8 {
        grid[matching.owner(digit)?] = digit;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Limit, Patience, Task};

    #[test]
    fn it_is_not_trapped_where_no_swap_leads_on() {
        for (board, seed) in crate::read_boards("@easy").unwrap().iter().cycle().zip(0..200) {
            let run = Run::new(&Task::new().with_limit(Limit::FIRST).with_seed(seed));
            let outcome =
                run.with_patience(Patience { steps: 2_000_000, solutions: 1 }).solve(&MinConflicts::USUAL, board);
            assert_eq!(outcome.count(), 1, "{board} with seed {seed}");
        }
    }
}
