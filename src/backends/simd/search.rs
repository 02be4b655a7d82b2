//! Depth-first search on many puzzles at once, with the same result as on each alone.
//!
//! Each puzzle keeps its open branches as a linked stack of nodes, in the order that a plain search
//! would visit them. A round takes one node into each lane, propagates all together, and puts them back.
//!
//! A lane with no puzzle of its own works ahead on a deeper node of a busy stack. What it finds there
//! counts only once that node comes to the top. So the solutions, their order and the number of
//! guesses never depend on the other puzzles in the batch, or on the width of the vector.

use std::time::Duration;

use web_time::Instant;

use super::propagation::{Propagation, Round};
use super::vector::{MOST_LANES, Masks, PADDED, Vector};
use crate::board::Digits;
use crate::support::bits::bits;
use crate::support::cancel;

/// Rounds between two readings of the clock; about 20 µs on the classic board.
const ROUNDS_PER_CLOCK_CHECK: u64 = 32;

/// How far down a stack an idle lane looks for an open node.
const MOST_NODES_SKIPPED: usize = 64;
/// The node that ends every stack. Lanes with nothing to do propagate this dummy node, and the result is ignored.
const NONE: usize = 0;

/// How far one puzzle's search has come.
#[derive(Clone, Copy, Default)]
pub(super) struct LaneProgress {
    /// The job's own name for the puzzle.
    pub(super) puzzle: usize,
    pub(super) guesses: u64,
    /// The guesses since the last solution, or else since the start.
    pub(super) guesses_since_solution: u64,
    /// The work spent on the puzzle: one unit for each lane that worked on it in each round.
    pub(super) work: u64,
    first_round: u64,
    /// The time that counts against its limit.
    charged: Duration,
}

/// Why the search of a puzzle ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchEnd {
    Exhausted,
    /// The job wanted no more solutions.
    Limit,
    /// The job's patience was spent.
    GaveUp,
    Time,
}

/// A puzzle for the kernel.
pub(super) struct Start<'a> {
    pub(super) givens: &'a [u8],
    /// The digits that each cell may take, or none at all if there are no pencil marks.
    pub(super) marks: &'a [Digits],
    /// The job's own name for the puzzle.
    pub(super) puzzle: usize,
}

/// Where puzzles come from and where solutions go.
pub(super) trait Job {
    type Rules: Propagation;

    /// The rules of all its puzzles.
    fn rules(&self) -> Self::Rules;
    /// The next puzzle, if there is one.
    fn next_puzzle(&mut self) -> Option<Start<'_>>;
    /// Takes a solution, which `write` puts where it is told to, and says whether to look for another.
    fn found(&mut self, puzzle: usize, write: impl FnOnce(&mut [u8])) -> bool;
    /// Asked after each dead end: whether the search is still worth it.
    fn is_patient(&mut self, progress: &LaneProgress) -> bool;
    /// The time that each puzzle may take. It is asked once, at the start.
    fn timeout(&self) -> Option<Duration>;
    fn finish(&mut self, progress: &LaneProgress, end: SearchEnd);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Dead,
    Solved,
}

#[derive(Clone, Copy)]
struct Link {
    /// The node to visit after this one.
    next: usize,
    /// The guesses made on the way to this node that no node above it on the stack has counted.
    guesses: u32,
    state: State,
}

struct Searches<P> {
    rules: P,
    /// The positions. A node is the index of the first page of its position.
    pool: Vec<Masks>,
    links: Vec<Link>,
    /// The first of the unused nodes, which are linked like a stack.
    free: usize,
    /// A bit for each lane that has a puzzle.
    busy: u32,
    /// The node that each lane works on. In a busy lane, that is the top of its stack.
    nodes: [usize; MOST_LANES],
    progress: [LaneProgress; MOST_LANES],
    rounds: u64,
}

/// Does a whole job.
#[inline(always)]
pub(super) fn run<V: Vector>(job: &mut impl Job) {
    let all = u32::MAX >> (32 - V::LANES);
    let rules = job.rules();
    let (mut searches, mut lanes) = (Searches::new(rules), rules.lanes::<V>());
    let (timeout, mut last_check, mut more) = (job.timeout(), Instant::now(), true);
    loop {
        for lane in lanes_in(all & !searches.busy) {
            more = more && searches.start::<V>(lane, job);
        }
        if searches.busy == 0 {
            return;
        }
        let helping = if searches.busy == all { 0 } else { searches.assign_idle_lanes(all & !searches.busy) };
        let round = rules.round(&mut lanes, &mut searches.pool, &searches.nodes, searches.busy | helping);
        searches.rounds += 1;
        searches.apply::<V>(&round, helping, job);
        if searches.rounds.is_multiple_of(ROUNDS_PER_CLOCK_CHECK) {
            searches.end_those_out_of_time(timeout, &mut last_check, job);
        }
    }
}

impl<P: Propagation> Searches<P> {
    fn new(rules: P) -> Self {
        let (pool, links) = (Vec::with_capacity(64), Vec::with_capacity(64));
        let progress = [LaneProgress::default(); _];
        let mut searches = Self { rules, pool, links, free: NONE, busy: 0, nodes: [NONE; _], progress, rounds: 0 };
        // The first node is `NONE`.
        searches.grow();
        searches
    }

    /// Charges the puzzles for the time since the last check. They share the core, so each pays only its share.
    fn end_those_out_of_time(&mut self, timeout: Option<Duration>, last_check: &mut Instant, job: &mut impl Job) {
        let Some(timeout) = (if cancel::is_requested() { Some(Duration::ZERO) } else { timeout }) else { return };
        let before = std::mem::replace(last_check, Instant::now());
        let share = (*last_check - before) / self.busy.count_ones().max(1);
        for lane in lanes_in(self.busy) {
            self.progress[lane].charged += share;
            if self.progress[lane].charged >= timeout {
                self.end(lane, job, SearchEnd::Time);
            }
        }
    }

    /// Gives a lane the job's next puzzle, if there is one.
    #[inline(always)]
    fn start<V: Vector>(&mut self, lane: usize, job: &mut impl Job) -> bool {
        let Some(Start { givens, marks, puzzle }) = job.next_puzzle() else { return false };
        let node = self.allocate(NONE);
        self.rules.write_start::<V>(givens, marks, &mut self.pool[node..][..self.rules.pages()]);
        (self.nodes[lane], self.progress[lane]) =
            (node, LaneProgress { puzzle, first_round: self.rounds, ..LaneProgress::default() });
        self.busy |= 1 << lane;
        true
    }

    /// Puts idle lanes to work on the open nodes nearest the tops of the busy stacks. It returns a bit for each lane
    /// that got a node.
    #[inline(always)]
    fn assign_idle_lanes(&mut self, mut idle: u32) -> u32 {
        lanes_in(idle).for_each(|lane| self.nodes[lane] = NONE);
        let (mut reached, mut stacks, mut helping) = (self.nodes, self.busy, 0);
        while idle != 0 && stacks != 0 {
            for stack in lanes_in(stacks) {
                reached[stack] = self.next_open(reached[stack]);
                if reached[stack] == NONE {
                    stacks &= !(1 << stack);
                } else if let Some(lane) = lanes_in(idle).next() {
                    self.nodes[lane] = reached[stack];
                    self.progress[stack].work += 1;
                    (idle, helping) = (idle & !(1 << lane), helping | 1 << lane);
                }
            }
        }
        helping
    }

    /// The next node below `node` that needs work, unless too many finished ones lie between.
    #[inline(always)]
    fn next_open(&self, mut node: usize) -> usize {
        for _ in 0..MOST_NODES_SKIPPED {
            node = self.links[node].next;
            if self.links[node].state == State::Open {
                return node;
            }
        }
        NONE
    }

    /// Acts on the result of a round: branches the stalled nodes, and marks those that are solved or dead.
    #[inline(always)]
    fn apply<V: Vector>(&mut self, round: &Round<P::Guesses>, helping: u32, job: &mut impl Job) {
        for lane in lanes_in(round.stalled) {
            self.branch(lane, &round.guesses);
        }
        let (solved, dead) = (round.ended & round.solved, round.ended & !round.solved);
        for lane in lanes_in(round.ended & helping) {
            self.links[self.nodes[lane]].state = if solved >> lane & 1 == 1 { State::Solved } else { State::Dead };
        }
        // Each kind of end has a loop of its own, in which the processor can predict the branches.
        for (lanes, state) in [(solved, State::Solved), (dead, State::Dead)] {
            for lane in lanes_in(lanes & !helping) {
                self.links[self.nodes[lane]].state = state;
                self.pop_finished::<V>(lane, job);
            }
        }
    }

    /// Splits a lane's node in two. The node itself takes the guess, and a new one just below it on the stack refuses it.
    #[inline(always)]
    fn branch(&mut self, lane: usize, guesses: &P::Guesses) {
        let node = self.nodes[lane];
        let other = self.allocate(self.links[node].next);
        let pages = [node..node + self.rules.pages(), other..other + self.rules.pages()];
        let [taken, refused] = self.pool.get_disjoint_mut(pages).expect("a free node is in no stack");
        self.rules.split(guesses, lane, taken, refused);
        self.links[node].next = other;
        self.links[node].guesses += 1;
    }

    /// Takes the finished nodes off the top of a lane's stack, and only now counts what they found.
    #[inline(always)]
    fn pop_finished<V: Vector>(&mut self, lane: usize, job: &mut impl Job) {
        loop {
            let (node, progress) = (self.nodes[lane], &mut self.progress[lane]);
            let Link { next, guesses, state } = self.links[node];
            if state == State::Open {
                return;
            }
            progress.guesses += u64::from(guesses);
            progress.guesses_since_solution += u64::from(guesses);
            let end = if state == State::Solved {
                progress.guesses_since_solution = 0;
                let (rules, position) = (self.rules, &self.pool[node..][..self.rules.pages()]);
                let wants_more = job.found(
                    progress.puzzle,
                    #[inline(always)]
                    |grid| rules.read_digits::<V>(position, grid),
                );
                (!wants_more).then_some(SearchEnd::Limit)
            } else {
                (next != NONE && !job.is_patient(progress)).then_some(SearchEnd::GaveUp)
            };
            self.pop(lane);
            if let Some(end) = end.or((next == NONE).then_some(SearchEnd::Exhausted)) {
                return self.end(lane, job, end);
            }
        }
    }

    #[inline(always)]
    fn end(&mut self, lane: usize, job: &mut impl Job, end: SearchEnd) {
        while self.nodes[lane] != NONE {
            self.pop(lane);
        }
        self.busy &= !(1 << lane);
        self.progress[lane].work += self.rounds - self.progress[lane].first_round;
        job.finish(&self.progress[lane], end);
    }

    #[inline(always)]
    fn pop(&mut self, lane: usize) {
        let node = self.nodes[lane];
        self.nodes[lane] = std::mem::replace(&mut self.links[node].next, self.free);
        self.free = node;
    }

    #[inline(always)]
    fn allocate(&mut self, next: usize) -> usize {
        if self.free == NONE {
            self.grow();
        }
        let node = self.free;
        self.free = std::mem::replace(&mut self.links[node], Link { next, guesses: 0, state: State::Open }).next;
        node
    }

    #[cold]
    fn grow(&mut self) {
        self.free = self.pool.len();
        self.pool.resize(self.free + self.rules.pages(), Masks([0; PADDED]));
        self.links.resize(self.pool.len(), Link { next: NONE, guesses: 0, state: State::Open });
    }
}

/// The lanes in a set of them.
#[inline(always)]
fn lanes_in(set: u32) -> impl Iterator<Item = usize> {
    bits(set.into()).map(|lane| lane % MOST_LANES)
}
