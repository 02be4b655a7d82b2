//! A stack's *deals*: the ways to give each of its boxes a partition into columns, so that no column repeats a digit.
//!
//! On a 9x9 board, the top box has 1,680 partitions, and each has 56 pairs of partners below it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Layout, Place};
use super::partition::Partition;
use super::renaming::DigitOrder;

/// The most bands that a board has, once it is turned to have the fewest.
pub(super) const MOST_BANDS: usize = 3;

pub(super) struct Stack {
    /// Its position on the board, from the left.
    pub(super) position: usize,
    /// For each band, the partitions that some deal gives to the box there.
    pub(super) partitions: Vec<Vec<Partition>>,
    pub(super) deals: Vec<Deal>,
    /// For each deal, the order that it puts the free digits in.
    pub(super) orders: Vec<DigitOrder>,
}

/// For each band, an index into the stack's `partitions`.
pub(super) type Deal = [u16; MOST_BANDS];

impl Stack {
    pub(super) fn new(layout: &Layout, position: usize) -> Self {
        let of_box = |band| layout.column_partitions(Place { band, stack: position });
        let allowed: Vec<Vec<Partition>> = (0..layout.width).map(of_box).collect();
        let mut stack =
            Self { position, partitions: vec![Vec::new(); layout.width], deals: Vec::new(), orders: Vec::new() };
        let mut indexes = vec![FxHashMap::default(); layout.width];
        for partitions in deals(&allowed, layout.full(layout.width)) {
            let mut deal = Deal::default();
            for (band, &partition) in partitions[..layout.width].iter().enumerate() {
                deal[band] = *indexes[band].entry(partition).or_insert_with(|| {
                    stack.partitions[band].push(partition);
                    stack.partitions[band].len() as u16 - 1
                });
            }
            stack.deals.push(deal);
            stack
                .orders
                .push(DigitOrder::by(layout.free, |digit| partitions.map(|partition| partition.line_of(digit))));
        }
        stack
    }

    pub(super) fn partition(&self, deal: Deal, band: usize) -> Partition {
        self.partitions[band][usize::from(deal[band])]
    }
}

/// Every choice of one allowed partition for each box that together make up `full`.
fn deals(allowed: &[Vec<Partition>], full: Partition) -> Vec<[Partition; MOST_BANDS]> {
    let (last, others) = allowed.split_last().expect("a stack has a box");
    let mut partial = vec![([Partition::EMPTY; MOST_BANDS], Partition::EMPTY)];
    for (band, partitions) in others.iter().enumerate() {
        let mut longer = Vec::new();
        for &(mut deal, used) in &partial {
            for &partition in partitions.iter().filter(|partition| partition.avoids(used)) {
                deal[band] = partition;
                longer.push((deal, used | partition));
            }
        }
        partial = longer;
    }
    // The last box has no choice: it takes what the others have left.
    let last: FxHashSet<Partition> = last.iter().copied().collect();
    let complete = |(mut deal, used): ([Partition; MOST_BANDS], Partition)| {
        deal[others.len()] = full - used;
        last.contains(&(full - used)).then_some(deal)
    };
    partial.into_iter().filter_map(complete).collect()
}
