//! Deals the puzzles of a pass into rounds. Each round gets fresh processes.
//!
//! A process keeps its luck for life: where its code and data lie in memory, and so what collides in the caches. More
//! puzzles in the same process only measure that luck more exactly. So a run repeats at the level where the variation
//! arises, as Kalibera and Jones advise in "Rigorous Benchmarking in Reasonable Time" (2013).

use crate::harness::puzzle_block::SMALLEST_BLOCK;
use crate::harness::supervisor::LARGEST_BATCH;
use crate::results::{Entrant, Header, Timing};

/// The rounds that a set gets over all its repeats, if it has puzzles enough.
const ROUNDS_OF_A_SET: usize = 12;
/// A run of many sets gives each of them fewer, since every round costs a start of every solver.
const ROUNDS_OF_A_RUN: usize = 72;
/// A fresh process is slow on its first puzzles, so a round has this many, unless that leaves too few rounds.
const USUAL_PUZZLES: usize = 16;
const FEWEST_WANTED: usize = 6;
/// A gate that cannot tell yet gains more from further processes than from long rounds.
const MOST_PUZZLES_IN_EXTRA_ROUND: usize = 256;

pub(super) struct Round {
    /// The position of its puzzles' set in the plan.
    pub set: usize,
    /// The numbers of its puzzles.
    pub puzzles: Vec<usize>,
}

/// The rounds of one pass over the puzzles of the header's shard.
pub(super) fn deal(header: &Header, repeat: u32) -> Vec<Round> {
    let is_ours = |number: &usize| header.shard.is_none_or(|shard| shard.holds(*number));
    if header.timing == Timing::Throughput {
        let numbers: Vec<usize> = (0..header.puzzles()).filter(is_ours).collect();
        let batches = numbers.len().div_ceil(LARGEST_BATCH).div_ceil(ROUNDS_OF_A_SET).max(1);
        return numbers.chunks(batches * LARGEST_BATCH).map(|part| Round { set: 0, puzzles: part.into() }).collect();
    }
    let mut rounds = Vec::new();
    for (set, (_, numbers)) in header.ranges().enumerate() {
        let numbers: Vec<usize> = numbers.filter(is_ours).collect();
        let hands = rounds_of_set(header, numbers.len(), repeat);
        // The puzzles go round like cards, so that each round is a fair sample even of a file sorted by difficulty.
        let hand = |first: usize| Round { set, puzzles: numbers.iter().skip(first).step_by(hands).copied().collect() };
        rounds.extend((0..hands).map(hand));
    }
    rounds
}

fn rounds_of_set(header: &Header, puzzles: usize, repeat: u32) -> usize {
    let possible = (puzzles / USUAL_PUZZLES).max((puzzles / SMALLEST_BLOCK).min(FEWEST_WANTED));
    let over_all_repeats = (ROUNDS_OF_A_RUN / header.sets.len()).min(ROUNDS_OF_A_SET);
    let mut wanted = over_all_repeats.div_ceil(header.repeats as usize);
    if repeat >= header.repeats {
        wanted = wanted.max(puzzles / MOST_PUZZLES_IN_EXTRA_ROUND);
    }
    wanted.min(possible).max(1)
}

/// Whether a pass starts fresh workers for built-in solvers. Of very many repeats, only some need to.
pub(super) fn renews_workers(header: &Header, repeat: u32) -> bool {
    let passes_per_process = (header.repeats / ROUNDS_OF_A_SET as u32).max(1);
    let has_own_code = header.solvers.iter().any(Entrant::has_outside_code);
    has_own_code || repeat >= header.repeats || repeat.is_multiple_of(passes_per_process)
}
