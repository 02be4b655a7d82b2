//! Decides, from the solvers' latest times on a set, how large the next block is and how each solver is timed on it.
//!
//! Each way of timing adds a little of its own. So solvers of like speed are always timed alike: two builds of one solver
//! must not fall on either side of a threshold.

use std::collections::VecDeque;

use crate::harness::puzzle_block::SMALLEST_BLOCK;
use crate::harness::stopwatch::COST_OF_READING;
use crate::harness::worker_protocol::{Pace, Turn};
use crate::results::{Record, quantile};

/// Blocks are sized so that the slowest solver's turn takes about this long.
const TARGET_TURN_SECONDS: f64 = 0.02;
const LARGEST_BLOCK: usize = 1024;
/// A short run gets smaller blocks. Otherwise one disturbance would fall on a large part of one solver's times.
const FEWEST_BLOCKS: usize = 64;
/// The first puzzles of a turn meet cold caches, so a quick solver gets this many even in a short run.
const QUICK_BLOCK: usize = 128;
/// A solver that is timed in blocks gets this many puzzles, even beside a slow one.
const SMALLEST_SHARED_BLOCK: usize = 16;
/// A solver's speed is the median over this many turns, which a pause of the machine does not move.
const TURNS_REMEMBERED: usize = 5;
/// A solver that is quicker than this is measurably slowed if its worker checks and sends an answer between two calls.
const BACK_TO_BACK_SECONDS: f64 = 100e-6;
/// A slower program hardly feels the pipe. It is left free, so that the system can move it off a busy core.
const SHARED_CORE_SECONDS: f64 = 1e-3;
/// Blocks are for a solver whose median time is under this many readings of the clock, or round trips of the pipe. That
/// is a little more than the ten below which a report would give no ratio.
const MEDIAN_IN_OVERHEADS: f64 = 15.0;
/// They hide each puzzle's own time, so the mean must be small too.
const MEAN_IN_OVERHEADS: f64 = 30.0;
/// A solver is timed like a quicker one if it is within this factor of it, and within twice that of the threshold.
const ALIKE: f64 = 2.0;
/// A solver waits, as on a network, unless some puzzle has taken under this many times its usual processor time.
const WAITING_FACTOR: f64 = 4.0;

/// What lies between a solver and the clock that times it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Channel {
    /// A call in a worker process.
    Call,
    /// A pipe, whose round trip takes this many seconds.
    Pipe(f64),
    /// Nothing that blocks could save: the start of an engine, a user's encoder, or a thread that cannot be asked again after a hang.
    Other,
}

pub(super) struct Pacing {
    solvers: Vec<Speed>,
    /// The size that the slowest solver allows.
    block: usize,
    puzzles: usize,
}

struct Speed {
    channel: Channel,
    /// The mean time of a puzzle in each of its latest turns.
    means: VecDeque<f64>,
    /// The median time in its latest turn on which each puzzle had its own.
    median: f64,
    /// The mean wall time of a puzzle in its latest turn.
    latest_wall: f64,
    /// Whether its wall time is its own doing. Otherwise its speed is its processor time: on a busy machine each round
    /// trip queues for a core, so by wall time one twin could stay outside blocks for good while the other is in them.
    waits: bool,
}

impl Speed {
    fn mean(&self) -> Option<f64> {
        quantile(self.means.iter().copied().collect(), 0.5)
    }
}

impl Pacing {
    /// The pacing for a set of this many puzzles, of which nothing is known yet.
    pub(super) fn new(channels: impl Iterator<Item = Channel>, puzzles: usize) -> Self {
        let solvers = channels.map(|channel| Speed {
            channel,
            means: VecDeque::new(),
            median: f64::INFINITY,
            latest_wall: 0.0,
            waits: true,
        });
        Self { solvers: solvers.collect(), block: SMALLEST_BLOCK, puzzles }
    }

    /// Takes in a solver's turn.
    pub(super) fn observe(&mut self, solver: usize, records: &[Record]) {
        let walls: Vec<f64> = records.iter().map(|record| record.seconds).collect();
        let working = |record: &Record| record.cpu_seconds.map_or(record.seconds, f64::from).min(record.seconds);
        let processor_times: Vec<f64> = records.iter().map(working).collect();
        let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
        let speed = &mut self.solvers[solver];
        speed.waits &= walls.iter().all(|&wall| wall > WAITING_FACTOR * mean(&processor_times));
        let times = if speed.waits { &walls } else { &processor_times };
        let Some(median) = quantile(times.clone(), 0.5) else { return };
        speed.latest_wall = mean(&walls);
        speed.means.push_front(mean(times));
        speed.means.truncate(TURNS_REMEMBERED);
        if records.iter().all(|record| record.batch.is_none()) {
            speed.median = median;
        }
    }

    /// Sets the size that the turns just observed allow. Times are heavy-tailed, so a block at most doubles.
    pub(super) fn resize(&mut self) {
        let slowest = self.solvers.iter().map(|speed| speed.latest_wall).fold(0.0, f64::max);
        let affordable = (TARGET_TURN_SECONDS / slowest) as usize;
        self.block = affordable.min(2 * self.block).clamp(SMALLEST_BLOCK, LARGEST_BLOCK);
    }

    /// How many of the `left` puzzles of a round the next block has. A round is cut evenly, leaving no scrap.
    pub(super) fn block_size(&self, turns: &[Turn], left: usize) -> usize {
        let has = |pace| turns.iter().any(|turn| turn.pace == pace);
        let least = if has(Pace::InBlocks) { SMALLEST_SHARED_BLOCK } else { SMALLEST_BLOCK };
        let for_quick = if has(Pace::InBlocks) || has(Pace::BackToBack) { QUICK_BLOCK } else { 0 };
        let size = self.block.min(for_quick.max(self.puzzles / FEWEST_BLOCKS)).max(least);
        left.div_ceil((left / size).max(1))
    }

    /// How each solver is timed on the next block.
    pub(super) fn turns(&self, core: Option<usize>) -> Vec<Turn> {
        let clock = COST_OF_READING.as_secs_f64();
        let overhead = |channel| match channel {
            Channel::Call => Some(clock),
            Channel::Pipe(round_trip) => Some(round_trip),
            Channel::Other => None,
        };
        let turn = |speed: &Speed| {
            let is_in_blocks = overhead(speed.channel).is_some_and(|overhead| {
                self.is_among_quick(speed, MEAN_IN_OVERHEADS * overhead, MEDIAN_IN_OVERHEADS * overhead)
            });
            let is_under = |seconds| self.is_among_quick(speed, seconds, f64::INFINITY);
            let pace = match speed.channel {
                _ if is_in_blocks => Pace::InBlocks,
                Channel::Call if is_under(BACK_TO_BACK_SECONDS) => Pace::BackToBack,
                _ => Pace::OneByOne,
            };
            let shares_core = matches!(speed.channel, Channel::Pipe(_)) && is_under(SHARED_CORE_SECONDS);
            Turn { pace, core, shares_core }
        };
        self.solvers.iter().map(turn).collect()
    }

    /// Whether a solver's mean and median are under these seconds, or a chain of like speeds leads to one whose are.
    fn is_among_quick(&self, speed: &Speed, mean_bound: f64, median_bound: f64) -> bool {
        let Some(own) = speed.mean().filter(|&mean| mean < 2.0 * ALIKE * mean_bound) else { return false };
        let alike = self.solvers.iter().filter(|other| other.channel == speed.channel);
        let mut others: Vec<(f64, f64)> = alike.filter_map(|other| Some((other.mean()?, other.median))).collect();
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The chain is followed from the quickest up. `reach` is the highest mean that it takes in so far.
        let mut reach = 0.0;
        for (mean, median) in others {
            if mean < mean_bound && median <= median_bound || mean <= reach {
                reach = ALIKE * mean;
            }
        }
        own <= reach
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Stop;

    const PIPE: Channel = Channel::Pipe(10e-6);

    /// The paces after one turn in which each solver took these microseconds on four puzzles.
    fn paces(solvers: &[(Channel, [f64; 4])]) -> Vec<Pace> {
        let mut pacing = Pacing::new(solvers.iter().map(|solver| solver.0), 1000);
        for (solver, (_, times)) in solvers.iter().enumerate() {
            pacing.observe(solver, &times.map(|time| Record::new(Stop::Exhausted, time * 1e-6)));
        }
        pacing.turns(None).iter().map(|turn| turn.pace).collect()
    }

    #[test]
    fn only_a_program_that_is_quick_throughout_is_timed_in_blocks() {
        assert_eq!(paces(&[(PIPE, [25.0; 4]), (PIPE, [900.0; 4])]), [Pace::InBlocks, Pace::OneByOne]);
        assert_eq!(paces(&[(PIPE, [20.0, 20.0, 20.0, 9000.0])]), [Pace::OneByOne]);
        assert_eq!(paces(&[(Channel::Other, [1.0; 4])]), [Pace::OneByOne]);
    }

    #[test]
    fn twins_on_either_side_of_a_threshold_are_timed_alike() {
        assert_eq!(paces(&[(PIPE, [149.0; 4]), (PIPE, [160.0; 4])]), [Pace::InBlocks; 2]);
        assert_eq!(paces(&[(PIPE, [151.0; 4]), (PIPE, [160.0; 4])]), [Pace::OneByOne; 2]);
        assert_eq!(paces(&[(Channel::Call, [104.0; 4]), (Channel::Call, [99.0; 4])]), [Pace::BackToBack; 2]);
    }

    #[test]
    fn a_busy_machine_does_not_keep_a_program_out_of_blocks_but_its_own_waiting_does() {
        let pace = |walls: [f64; 4]| {
            let mut pacing = Pacing::new([PIPE].into_iter(), 1000);
            let record = |wall: f64| Record { cpu_seconds: Some(30e-6), ..Record::new(Stop::Exhausted, wall * 1e-6) };
            pacing.observe(0, &walls.map(record));
            pacing.turns(None)[0].pace
        };
        assert_eq!([pace([4000.0, 50.0, 9000.0, 3000.0]), pace([4000.0; 4])], [Pace::InBlocks, Pace::OneByOne]);
    }

    #[test]
    fn a_call_as_quick_as_the_clock_is_timed_in_blocks() {
        assert_eq!(paces(&[(Channel::Call, [COST_OF_READING.as_secs_f64() * 5e6; 4])]), [Pace::InBlocks]);
    }
}
