//! Simulated annealing: fill the grid at random, then swap digits until no rule is broken.
//!
//! After Lewis ("Metaheuristics can solve Sudoku puzzles", 2007), each box always holds every digit, and
//! a move swaps two of its blanks. A move for the worse is taken now and then, less often as the search
//! cools, so that it can climb out of a near miss. It does best where solutions are many, since any near
//! miss is then close to one. It never sees all grids, so it cannot say that a solution is the only one, or that there
//! is none: on an unsolvable puzzle it runs until the time limit.

use crate::board::Board;
use crate::model::{Cage, Cell, Digits, House, HouseKind, Model};
use crate::solver::{Abilities, Event, Halt, Run, Solver};
use crate::support::random::Random;

/// Below this temperature the search is frozen, so it is heated up again.
const COLD: f64 = 0.12;

/// The most moves in a stage, for each swap that is possible.
const LONGEST_STAGE: usize = 64;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Anneal {
    /// The temperature at the start, and after each reheating.
    pub(crate) temperature: f64,
    /// The factor by which the temperature falls after each stage.
    pub(crate) cooling: f64,
}

impl Anneal {
    pub(crate) const USUAL: Self = Self { temperature: 0.6, cooling: 0.97 };
}

impl Solver for Anneal {
    fn name(&self) -> &str {
        "anneal"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule().without_refuting()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        let mut random = Random::new(run.task().seed());
        let mut walk = Walk::new(model, &mut random);
        let mut moves = 0;
        let ended = anneal(*self, &mut walk, &mut random, &mut moves, run);
        run.add("moves", moves);
        ended?;
        run.found(&walk.grid)
    }
}

/// Moves until the cost is zero. Each reheating doubles the length of a stage.
fn anneal(schedule: Anneal, walk: &mut Walk, random: &mut Random, moves: &mut u64, run: &mut Run) -> Result<(), Halt> {
    let mut temperature = schedule.temperature;
    let mut stage = walk.swaps.len();
    loop {
        run.emit(|| Event::Wander { grid: &walk.grid, cost: walk.cost as u64, temperature });
        if walk.cost == 0 {
            return Ok(());
        } else if walk.swaps.is_empty() {
            return Err(Halt::unsupported("it has no move to make, and cannot prove a puzzle unsolvable"));
        }
        for _ in 0..stage {
            run.step()?;
            *moves += 1;
            let (a, b) = walk.swaps[random.below(walk.swaps.len())];
            let before = walk.cost;
            walk.swap(a, b);
            if walk.cost == 0 {
                break;
            }
            // The Metropolis rule: a move that raises the cost by d is kept with probability exp(-d / temperature).
            if walk.cost > before && random.fraction() >= ((before - walk.cost) as f64 / temperature).exp() {
                walk.swap(a, b);
            }
        }
        temperature *= schedule.cooling;
        if temperature < COLD {
            temperature = schedule.temperature;
            stage = (stage * 2).min(walk.swaps.len() * LONGEST_STAGE);
        }
    }
}

/// A full grid with its cost kept up to date.
struct Walk<'a> {
    model: Model<'a>,
    grid: Vec<u8>,
    /// How far the grid is from a solution. It counts the repeats in each group, the digits that are not candidates of
    /// their cells and the cages that miss their sums, and adds the cost of each relation.
    cost: i64,
    /// The pairs of blanks that share a box.
    swaps: Vec<(Cell, Cell)>,
    candidates: Vec<Digits>,
    groups: Vec<DigitCounts>,
    groups_of: Vec<Vec<usize>>,
    relation_costs: Vec<u32>,
}

/// Cells that should differ: a house, a cage or a pair.
struct DigitCounts {
    /// How many cells hold each digit.
    holders: Vec<u8>,
    /// How far its digits fall short of its sum, if it has one.
    shortfall: Option<i64>,
}

impl<'a> Walk<'a> {
    fn new(model: Model<'a>, random: &mut Random) -> Self {
        let size = model.size();
        let (boxes, other_houses): (Vec<&House>, Vec<&House>) =
            model.houses().iter().partition(|house| house.kind() == HouseKind::Box);
        let mut grid = model.givens().to_vec();
        let mut swaps = Vec::new();
        for cells in boxes.into_iter().map(House::cells) {
            let blanks: Vec<Cell> = cells.iter().copied().filter(|&cell| grid[cell] == 0).collect();
            let mut missing: Vec<u8> =
                (model.digits() - cells.iter().map(|&cell| grid[cell]).collect()).iter().collect();
            random.shuffle(&mut missing);
            for (index, (&cell, digit)) in blanks.iter().zip(missing).enumerate() {
                grid[cell] = digit;
                swaps.extend(blanks[..index].iter().map(|&other| (other, cell)));
            }
        }
        let groups_of = vec![Vec::new(); grid.len()];
        let relation_costs: Vec<u32> = model.relations().iter().map(|relation| relation.cost(&grid, size)).collect();
        let cost = relation_costs.iter().map(|&cost| i64::from(cost)).sum();
        let candidates = model.candidates();
        let mut walk = Self { model, grid, cost, swaps, candidates, groups: Vec::new(), groups_of, relation_costs };
        for house in &other_houses {
            walk.add_group(&Cage::new(house.cells().to_vec(), None), size);
        }
        for &(a, b) in model.pairs() {
            walk.add_group(&Cage::new(vec![a, b], None), size);
        }
        for cage in model.cages() {
            walk.add_group(cage, size);
        }
        for cell in 0..walk.grid.len() {
            walk.tally(cell, 1);
        }
        walk
    }

    fn add_group(&mut self, cage: &Cage, size: usize) {
        for &cell in cage.cells() {
            self.groups_of[cell].push(self.groups.len());
        }
        self.groups.push(DigitCounts { holders: vec![0; size + 1], shortfall: cage.sum().map(i64::from) });
        self.cost += i64::from(cage.sum().is_some_and(|sum| sum != 0));
    }

    fn swap(&mut self, a: Cell, b: Cell) {
        self.tally(a, -1);
        self.tally(b, -1);
        self.grid.swap(a, b);
        self.tally(a, 1);
        self.tally(b, 1);
        if !self.relation_costs.is_empty() {
            self.update_relations(a);
            self.update_relations(b);
        }
    }

    fn update_relations(&mut self, cell: Cell) {
        for &index in self.model.relations_of(cell) {
            let cost = self.model.relations()[index].cost(&self.grid, self.model.size());
            self.cost += i64::from(cost) - i64::from(self.relation_costs[index]);
            self.relation_costs[index] = cost;
        }
    }

    /// Counts a cell's digit into the cost (`sign` 1), or out of it (`sign` -1).
    fn tally(&mut self, cell: Cell, sign: i8) {
        let digit = self.grid[cell];
        self.cost += i64::from(sign) * i64::from(!self.candidates[cell].contains(digit));
        for &group in &self.groups_of[cell] {
            let DigitCounts { holders, shortfall } = &mut self.groups[group];
            let before = holders[usize::from(digit)];
            let after = before.wrapping_add_signed(sign);
            holders[usize::from(digit)] = after;
            self.cost += i64::from(after.saturating_sub(1)) - i64::from(before.saturating_sub(1));
            if let Some(shortfall) = shortfall {
                self.cost -= i64::from(*shortfall != 0);
                *shortfall -= i64::from(sign) * i64::from(digit);
                self.cost += i64::from(*shortfall != 0);
            }
        }
    }
}
