//! A band's *tallies*: for each choice of its boxes' partitions into columns, the number of ways to arrange its rows.

use rustc_hash::FxHashMap;

use super::layout::{Layout, Place};
use super::partition::Partition;
use super::stack::{Deal, Stack};
use crate::solver::{Halt, Run};

/// The most tallies that a band remembers, which take 24 MB. It then forgets them all.
const MOST_REMEMBERED: usize = 6 << 20;

pub(super) struct Band {
    /// Its position on the board, from the top.
    pub(super) position: usize,
    /// For each stack, and each of the box's partitions into columns, the partitions into rows that fill it.
    crossings: Vec<Vec<Vec<Partition>>>,
    /// The reverse for the last stack: for each partition into rows, the indexes of the partitions into columns.
    last_box: FxHashMap<Partition, Vec<u16>>,
    /// Every digit in each row.
    full: Partition,
    /// Lists of tallies, end to end. The first list is all zeros.
    remembered: Vec<u32>,
    /// For each choice in the stacks but the last, 0 if its list is not known, and otherwise 1 more than its start.
    starts: Vec<u32>,
}

impl Band {
    pub(super) fn new(layout: &Layout, stacks: &[Stack], position: usize, run: &mut Run) -> Result<Self, Halt> {
        let mut crossings: Vec<Vec<Vec<Partition>>> = Vec::new();
        for stack in stacks {
            run.check_time()?;
            let place = Place { band: position, stack: stack.position };
            let rows = layout.row_partitions(place);
            let crossing = |&columns| layout.crossing(place, columns, &rows);
            crossings.push(stack.partitions[position].iter().map(crossing).collect());
        }
        let (last, others) = crossings.split_last().expect("a band has a box");
        let mut last_box = FxHashMap::<_, Vec<u16>>::default();
        for (columns, crossing) in (0..).zip(last) {
            for &rows in crossing {
                last_box.entry(rows).or_default().push(columns);
            }
        }
        let (remembered, starts) = (vec![0; last.len()], vec![0; others.iter().map(Vec::len).product()]);
        Ok(Self { position, crossings, last_box, full: layout.full(layout.height), remembered, starts })
    }

    /// The ways to arrange the rows of each box by itself, on average. The fewer there are, the more tallies are zero.
    pub(super) fn looseness(&self) -> f64 {
        let mean_length = |lists: &Vec<Vec<_>>| lists.iter().map(Vec::len).sum::<usize>() as f64 / lists.len() as f64;
        self.crossings.iter().map(mean_length).product()
    }

    /// The partitions into rows that fill the box which a stack's deal leaves to this band.
    pub(super) fn crossing(&self, stack: usize, deal: Deal) -> &[Partition] {
        &self.crossings[stack][usize::from(deal[self.position])]
    }

    /// Given the deals of the other stacks, the tally for each partition of the last box, unless all are zero.
    pub(super) fn tallies(&mut self, deals: &[Deal]) -> Option<&[u32]> {
        let mut choice = 0;
        for (deal, crossings) in deals.iter().zip(&self.crossings) {
            choice = choice * crossings.len() + usize::from(deal[self.position]);
        }
        if self.starts[choice] == 0 {
            self.starts[choice] = self.remember(deals) as u32 + 1;
        }
        let start = self.starts[choice] as usize - 1;
        (start > 0).then(|| &self.remembered[start..][..self.crossings[deals.len()].len()])
    }

    /// Works out a list of tallies, and returns where it starts in `remembered`.
    fn remember(&mut self, deals: &[Deal]) -> usize {
        let length = self.crossings[deals.len()].len();
        if self.remembered.len() + length > MOST_REMEMBERED {
            self.remembered.truncate(length);
            self.starts.fill(0);
        }
        let mut remembered = std::mem::take(&mut self.remembered);
        let start = remembered.len();
        remembered.resize(start + length, 0);
        let is_filled = self.tally(deals, 0, Partition::EMPTY, &mut remembered[start..]) > 0;
        if !is_filled {
            remembered.truncate(start);
        }
        self.remembered = remembered;
        if is_filled { start } else { 0 }
    }

    /// Adds to `tallies` each way to arrange the rows of the boxes from `stack` on, and returns how many there are.
    fn tally(&self, deals: &[Deal], stack: usize, used: Partition, tallies: &mut [u32]) -> u64 {
        let Some(&deal) = deals.get(stack) else {
            // The last box has no choice of rows: it takes what the others have left.
            let Some(crossing) = self.last_box.get(&(self.full - used)) else { return 0 };
            for &columns in crossing {
                tallies[usize::from(columns)] += 1;
            }
            return crossing.len() as u64;
        };
        let fitting = self.crossing(stack, deal).iter().filter(|rows| rows.avoids(used));
        fitting.map(|&rows| self.tally(deals, stack + 1, used | rows, tallies)).sum()
    }
}
