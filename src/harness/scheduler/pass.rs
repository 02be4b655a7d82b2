//! One pass over the puzzles. It is cut into rounds of fresh processes, and those into blocks on which solvers take turns.

use std::time::{Duration, Instant};

use super::Scheduler;
use super::pacing::{Channel, Pacing};
use super::rounds::{self, Round};
use crate::board::Board;
use crate::harness::error::Error;
use crate::harness::plan::Plan;
use crate::harness::puzzle_block::{self, BlockPuzzle};
use crate::harness::supervisor::{LARGEST_BATCH, Supervisor};
use crate::harness::worker_protocol::Turn;
use crate::os;
use crate::results::{Header, Record, Results, ResultsFile, Timing, show_a_fault};

/// A core is kept for this long, so that its caches stay warm. Then an idle one is looked for again.
const TIME_ON_ONE_CORE: Duration = Duration::from_millis(100);

/// What the passes of one run hand on to each other.
pub(super) struct Passes {
    /// The number of the next round.
    round: u32,
    /// One for each set.
    pacings: Vec<Pacing>,
    /// The core that the solvers share, and when it was chosen.
    core: Option<(usize, Instant)>,
}

impl Passes {
    fn core(&mut self) -> Option<usize> {
        if self.core.is_none_or(|(_, chosen)| chosen.elapsed() > TIME_ON_ONE_CORE) {
            self.core = os::idle_core().map(|core| (core, Instant::now()));
        }
        self.core.map(|(core, _)| core)
    }
}

impl Scheduler<'_> {
    /// Prepares for the passes that add to these results.
    pub(super) fn passes_for(&self, results: &Results) -> Passes {
        let channels = || self.supervisors.iter().map(|supervisor| self.channel(supervisor));
        let pacings = results.header().sets.iter().map(|set| Pacing::new(channels(), set.puzzles));
        Passes { round: results.next_round(), pacings: pacings.collect(), core: None }
    }

    fn channel(&self, supervisor: &Supervisor) -> Channel {
        let kind = supervisor.entrant().kind;
        let is_latency = self.conditions.timing == Timing::Latency;
        match self.pipe {
            _ if supervisor.entrant().model.is_some() => Channel::Other,
            _ if kind.is_in_process() && supervisor.round().is_some() => Channel::Call,
            Some(pipe) if kind.answers_line_by_line() && is_latency => Channel::Pipe(pipe.round_trip),
            _ => Channel::Other,
        }
    }

    /// Makes the measurements of one repeat that `results` does not have yet.
    pub(super) fn make_pass(
        &mut self,
        plan: &Plan,
        passes: &mut Passes,
        repeat: u32,
        results: &mut Results,
        mut store: Option<&mut ResultsFile>,
    ) -> Result<(), Error> {
        // An outside program ends with each pass, so the next one starts with the new seed.
        self.conditions.seed = results.header().seed_of(repeat);
        let mut rounds = self.due_rounds(results, repeat).into_iter().peekable();
        while let Some(Round { set, puzzles }) = rounds.next() {
            if !self.keeps_programs && rounds::renews_workers(results.header(), repeat) {
                self.begin_round(passes);
            }
            let mut left = &puzzles[..];
            while !left.is_empty() {
                if self.progress.is_interrupted() {
                    return Ok(());
                }
                let core = passes.core();
                let pacing = &mut passes.pacings[set];
                let turns = pacing.turns(core);
                let size = match self.conditions.timing {
                    Timing::Latency => pacing.block_size(&turns, left.len()),
                    Timing::Throughput => LARGEST_BATCH.min(left.len()),
                };
                let mut block = block_of(plan, results.header(), &left[..size], repeat);
                left = &left[size..];
                self.take_turns(repeat, &mut block, &turns, pacing, results)?;
                let ends_pass = left.is_empty() && rounds.peek().is_none();
                self.close_block(plan, block, repeat, ends_pass, results, store.as_deref_mut())?;
            }
        }
        Ok(())
    }

    /// The rounds of a pass, less the puzzles that every solver has met in it.
    fn due_rounds(&self, results: &Results, repeat: u32) -> Vec<Round> {
        let is_due = |&number: &usize| (0..self.supervisors.len()).any(|solver| !results.has(number, solver, repeat));
        let mut rounds = rounds::deal(results.header(), repeat);
        rounds.retain_mut(|round| {
            round.puzzles.retain(is_due);
            !round.puzzles.is_empty()
        });
        rounds
    }

    fn begin_round(&mut self, passes: &mut Passes) {
        for supervisor in &mut self.supervisors {
            supervisor.begin_round(passes.round);
        }
        passes.round = passes.round.wrapping_add(1);
        passes.core = None;
    }

    /// Has the referee examine a block, and stores it.
    fn close_block(
        &mut self,
        plan: &Plan,
        mut block: Vec<BlockPuzzle>,
        repeat: u32,
        ends_pass: bool,
        results: &mut Results,
        store: Option<&mut ResultsFile>,
    ) -> Result<(), Error> {
        self.referee.examine(plan, &mut block, results)?;
        if self.progress.is_interrupted() {
            drop_unfinished(&mut block, repeat, results);
        } else if ends_pass && !self.keeps_programs {
            // This comes before the last block is stored, so that a record can carry its notes.
            self.finish_programs();
        }
        puzzle_block::add_to_results(block, self.take_notes(), results, store)?;
        if !self.progress.is_interrupted() {
            self.journal.borrow_mut().rewrite()?;
        }
        Ok(())
    }

    /// Gives each solver its turn on the block.
    fn take_turns(
        &mut self,
        repeat: u32,
        block: &mut [BlockPuzzle],
        turns: &[Turn],
        pacing: &mut Pacing,
        results: &Results,
    ) -> Result<(), Error> {
        let first_puzzle = block[0].puzzle.number as u32;
        let is_batch = self.conditions.timing == Timing::Throughput;
        for solver in (self.first..self.supervisors.len()).chain(0..self.first) {
            let is_due = |entry: &&mut BlockPuzzle| !results.has(entry.puzzle.number, solver, repeat);
            let entries: Vec<&mut BlockPuzzle> = block.iter_mut().filter(is_due).collect();
            let records = self.take_turn(solver, &entries, turns[solver])?;
            pacing.observe(solver, &records);
            let round = self.supervisors[solver].round();
            for (entry, record) in entries.into_iter().zip(records) {
                let batch = (is_batch || record.batch.is_some()).then_some(first_puzzle);
                let record = self.with_earlier_answers(solver, &entry.board, record);
                entry.records.push(Record { solver, repeat, round, batch, ..record });
            }
        }
        pacing.resize();
        self.first = (self.first + 1) % self.supervisors.len();
        Ok(())
    }

    fn take_turn(&mut self, solver: usize, entries: &[&mut BlockPuzzle], turn: Turn) -> Result<Vec<Record>, Error> {
        let supervisor = &mut self.supervisors[solver];
        self.progress.turn(&supervisor.entrant().name);
        let boards: Vec<Board> = entries.iter().map(|entry| entry.board.clone()).collect();
        let mut records = supervisor.take_timed_turn(&boards, &self.conditions, turn)?;
        self.progress.measured(records.len());

        let pipe = self.pipe.filter(|_| supervisor.entrant().kind.answers_line_by_line());
        if let Some((pipe, first)) = pipe.zip(records.first_mut().filter(|first| first.batch.is_some())) {
            first.extras_mut().block_pipe_seconds = Some(pipe.in_block_of(boards.len()));
        }
        for extras in records.iter_mut().filter_map(|record| record.extras.as_mut()) {
            // The pipe's cost goes with the start-up time, on one record after each start.
            extras.pipe_seconds = extras.startup_seconds.and(pipe).map(|pipe| pipe.round_trip);
            // The supervisor identifies a batch by its position in the turn. The results identify it by the number of
            // its first puzzle.
            for attempt in &mut extras.attempts {
                attempt.batch = attempt.batch.map(|position| entries[position as usize].puzzle.number as u32);
            }
        }
        Ok(records)
    }

    /// Adds the answers to the same board that the journal holds, from probing or from a run that was killed.
    fn with_earlier_answers(&self, solver: usize, board: &Board, mut record: Record) -> Record {
        for earlier in self.journal.borrow_mut().take_answers(&self.supervisors[solver].entrant().name, board) {
            // A program may have stored its work from the earlier call, so the longer of the two times counts.
            if record.status().is_answer() && earlier.status().is_answer() {
                record.seconds = record.seconds.max(earlier.seconds.min(self.conditions.timeout.as_secs_f64()));
            }
            record.add_attempt(earlier);
        }
        record
    }
}

/// The puzzles with these numbers, as the solvers see them in a repeat.
fn block_of(plan: &Plan, header: &Header, numbers: &[usize], repeat: u32) -> Vec<BlockPuzzle> {
    let entry = |&number: &usize| {
        let board = plan.board(number, header.first_with_boards_of(repeat));
        BlockPuzzle { puzzle: plan.puzzle(number, &board), board, records: Vec::with_capacity(header.solvers.len()) }
    };
    numbers.iter().map(entry).collect()
}

/// After an interruption, drops the puzzles that not every solver has met, so that all figures rest on the same ones.
///
/// It keeps a puzzle with a finding, which a resumed run might not repeat, and it keeps every puzzle if nothing
/// has been stored yet.
fn drop_unfinished(block: &mut Vec<BlockPuzzle>, repeat: u32, results: &Results) {
    let solvers = results.header().solvers.len();
    let is_whole = |entry: &BlockPuzzle| {
        let earlier = (0..solvers).filter(|&solver| results.has(entry.puzzle.number, solver, repeat));
        entry.records.len() + earlier.count() == solvers
    };
    if !results.is_empty() {
        block.retain(|entry| is_whole(entry) || show_a_fault(results.header(), &entry.puzzle, &entry.records));
    }
}
