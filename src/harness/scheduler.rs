//! Measures a plan. The solvers take turns on small blocks of puzzles, so that a machine's drift affects all alike.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::error::Error;
use super::journal::Journal;
use super::outside;
use super::plan::Plan;
use super::progress::ProgressListener;
use super::puzzle_block::{self, BlockPuzzle, SMALLEST_BLOCK};
use super::referee::Referee;
use super::spot_check::spot_check;
use super::stored_answers::StoredAnswers;
use super::supervisor::{LARGEST_BATCH, Supervisor};
use super::worker_protocol::Conditions;
use crate::board::Board;
use crate::results::{EntrantKind, Header, Note, Record, Results, ResultsFile, Shard, Timing, show_a_fault};
use crate::solver::Limit;

/// Ten years stand in for no time limit.
const NO_TIME_LIMIT: Duration = Duration::from_secs(10 * 365 * 24 * 3600);

/// The solvers of a plan with their workers. Dropping it kills them all.
pub(crate) struct Scheduler<'a> {
    supervisors: Vec<Supervisor<'a>>,
    /// The index of the solver that goes first on the next block. It rotates from block to block.
    first: usize,
    referee: Referee<'a>,
    conditions: Conditions,
    journal: Rc<RefCell<Journal>>,
    /// The notes that were made while the entrants were gathered, until the results take them.
    notes: Vec<Note>,
    pipe_seconds: Option<f64>,
    /// Whether outside programs live on after a pass over the puzzles.
    keeps_programs: bool,
    progress: &'a dyn ProgressListener,
}

impl<'a> Scheduler<'a> {
    /// Decides the solution limit, unless the plan sets it: 2 if every solver can count, and otherwise 1.
    pub(crate) fn new(plan: &Plan, progress: &'a dyn ProgressListener) -> Result<Self, Error> {
        let settings = plan.settings;
        let launchers = &plan.entrants.launchers;
        let has =
            |is_wanted: fn(EntrantKind) -> bool| launchers.iter().any(|launcher| is_wanted(launcher.entrant.kind));
        let mut conditions = Conditions {
            limit: settings.limit.unwrap_or(Limit::UNIQUE),
            timeout: settings.timeout.map_or(NO_TIME_LIMIT, |timeout| timeout.min(NO_TIME_LIMIT)),
            memory_bytes: settings.memory_bytes,
            // A batch program cannot be timed on a single puzzle, and one table must not mix latency with throughput.
            timing: if has(|kind| kind == EntrantKind::Batch) { Timing::Throughput } else { settings.timing },
            seed: settings.seed,
            excludes_encoding: launchers.iter().any(|launcher| launcher.model.is_some()),
        };
        let mut notes = plan.entrants.notes.clone();
        notes.extend(plan.entrants.answers.iter().flat_map(StoredAnswers::notes));
        for note in &notes {
            progress.note(&note.to_string());
        }
        let journal = Rc::new(RefCell::new(plan.out.as_deref().map(Journal::beside).transpose()?.unwrap_or_default()));
        let mut supervisors: Vec<Supervisor> =
            launchers.iter().map(|launcher| Supervisor::new(launcher.clone(), Rc::clone(&journal), progress)).collect();

        if settings.limit.is_none() {
            let samples: Vec<Board> = plan.first_of_each_set().iter().map(|&number| plan.board(number, 0)).collect();
            for supervisor in &mut supervisors {
                progress.turn(&supervisor.entrant().name);
                let probe = supervisor.probe(&samples, &conditions)?;
                for (board, answer) in samples.iter().zip(probe.answers) {
                    journal.borrow_mut().hold(&supervisor.entrant().name, board, answer);
                }
                if !probe.counts {
                    conditions.limit = Limit::FIRST;
                }
            }
        }
        Ok(Self {
            supervisors,
            first: 0,
            referee: Referee::new(launchers, &conditions, progress)?,
            conditions,
            journal,
            notes,
            pipe_seconds: has(EntrantKind::answers_line_by_line).then(|| outside::pipe_seconds(&conditions)).flatten(),
            keeps_programs: false,
            progress,
        })
    }

    /// The header for a plan with this scheduler's solvers and settings.
    pub(crate) fn header(&self, plan: &Plan, shard: Option<Shard>) -> Header {
        plan.header(&self.conditions, shard)
    }

    /// Makes the measurements that `results` lacks, in its shard, until it has them all or the run is interrupted.
    pub(crate) fn run(
        &mut self,
        plan: &Plan,
        results: &mut Results,
        mut store: Option<&mut ResultsFile>,
    ) -> Result<(), Error> {
        self.check_stored_programs(plan, results, store.as_deref_mut())?;
        self.add_stored_answers(plan, results, store.as_deref_mut())?;
        // A repeat comes only after every other puzzle, when the caches and branch predictors have forgotten the
        // search.
        for repeat in 0..plan.settings.repeats.get() {
            if self.progress.is_interrupted() {
                break;
            }
            self.make_pass(plan, repeat, results, store.as_deref_mut())?;
        }
        // Probing makes notes even if nothing is left to measure.
        puzzle_block::add_to_results(Vec::new(), self.take_notes(), results, None)?;
        if let Some(store) = store {
            store.verify()?;
        }
        Ok(())
    }

    /// Kills the workers. Unless the run is interrupted, the results hold all that was seen, so the journal is deleted.
    pub(crate) fn close(self) -> Result<(), Error> {
        if self.progress.is_interrupted() { Ok(()) } else { self.journal.borrow_mut().close() }
    }

    /// Asks each outside program some of the puzzles that `results` holds its answers to, and adds any new answer.
    pub(crate) fn check_stored_programs(
        &mut self,
        plan: &Plan,
        results: &mut Results,
        mut store: Option<&mut ResultsFile>,
    ) -> Result<(), Error> {
        for solver in 0..self.supervisors.len() {
            let supervisor = &mut self.supervisors[solver];
            if results.is_empty() || !supervisor.entrant().has_outside_code() {
                continue;
            }
            self.progress.turn(&supervisor.entrant().name);
            let news = spot_check(supervisor, solver, plan, results, &self.conditions)?;
            supervisor.restart();
            if let Some(entry) = news.filter(|entry| !results.holds(entry.puzzle.number, &entry.records[0])) {
                let mut block = vec![entry];
                self.referee.examine(plan, &mut block, results)?;
                puzzle_block::add_to_results(block, self.take_notes(), results, store.as_deref_mut())?;
            }
        }
        Ok(())
    }

    /// Prepares for many plans of one puzzle each, in which the built-in solvers are checked like any other.
    pub(super) fn set_up_for_stress(&mut self) {
        self.referee.trust_nobody();
        self.keeps_programs = true;
    }

    /// Has each outside program start afresh, so that none answers from memory.
    pub(super) fn restart_programs(&mut self) {
        for supervisor in &mut self.supervisors {
            supervisor.restart();
        }
    }

    /// Lets outside programs end by themselves, and notes those that leave processes behind.
    pub(super) fn finish_programs(&mut self) {
        for supervisor in &mut self.supervisors {
            supervisor.finish();
        }
    }

    /// Adds the records of stored answers that `results` lacks. They are the same in every repeat.
    fn add_stored_answers(
        &mut self,
        plan: &Plan,
        results: &mut Results,
        mut store: Option<&mut ResultsFile>,
    ) -> Result<(), Error> {
        let files: Vec<(usize, &StoredAnswers)> = (self.supervisors.len()..).zip(&plan.entrants.answers).collect();
        for repeat in 0..plan.settings.repeats.get() {
            for number in 0..plan.len() {
                let due = files.iter().filter(|&&(solver, _)| !results.has(number, solver, repeat));
                let records: Vec<Record> = due.map(|&(solver, file)| file.record(number, solver, repeat)).collect();
                if !records.is_empty() {
                    self.progress.measured(records.len());
                    let board = plan.board(number, repeat);
                    let entry = BlockPuzzle { puzzle: plan.puzzle(number, &board), board, records };
                    puzzle_block::add_to_results(vec![entry], self.take_notes(), results, store.as_deref_mut())?;
                }
            }
        }
        Ok(())
    }

    /// Makes the measurements of one repeat that `results` does not have yet.
    fn make_pass(
        &mut self,
        plan: &Plan,
        repeat: u32,
        results: &mut Results,
        mut store: Option<&mut ResultsFile>,
    ) -> Result<(), Error> {
        let shard = results.header().shard;
        let solvers = self.supervisors.len();
        let is_due = |&number: &usize| {
            shard.is_none_or(|shard| shard.holds(number))
                && (0..solvers).any(|solver| !results.has(number, solver, repeat))
        };
        let mut due = (0..plan.len()).filter(is_due).collect::<Vec<_>>().into_iter();
        let puzzles = due.len();
        let is_batch = self.conditions.timing == Timing::Throughput;
        let mut size = if is_batch { LARGEST_BATCH } else { SMALLEST_BLOCK };
        while due.len() > 0 && !self.progress.is_interrupted() {
            let entry = |number| {
                let board = plan.board(number, repeat);
                BlockPuzzle { puzzle: plan.puzzle(number, &board), board, records: Vec::with_capacity(solvers) }
            };
            let mut block: Vec<BlockPuzzle> = due.by_ref().take(size).map(entry).collect();
            let longest = self.take_turns(repeat, &mut block, results)?;
            if !is_batch {
                size = puzzle_block::next_size(block.len(), longest, puzzles);
            }
            self.referee.examine(plan, &mut block, results)?;
            if self.progress.is_interrupted() {
                drop_unfinished(&mut block, repeat, results);
            } else if due.len() == 0 && !self.keeps_programs {
                // This comes before the last block is stored, so that a record can carry its notes.
                self.finish_programs();
            }
            puzzle_block::add_to_results(block, self.take_notes(), results, store.as_deref_mut())?;
            if !self.progress.is_interrupted() {
                self.journal.borrow_mut().rewrite()?;
            }
        }
        Ok(())
    }

    /// Gives each solver its turn on the block, and says how long the longest took.
    fn take_turns(&mut self, repeat: u32, block: &mut [BlockPuzzle], results: &Results) -> Result<Duration, Error> {
        let mut longest = Duration::ZERO;
        let batch = (self.conditions.timing == Timing::Throughput).then(|| block[0].puzzle.number as u32);
        for solver in (self.first..self.supervisors.len()).chain(0..self.first) {
            let start = Instant::now();
            let entries = block.iter_mut().filter(|entry| !results.has(entry.puzzle.number, solver, repeat));
            self.take_turn(solver, repeat, batch, entries.collect())?;
            longest = longest.max(start.elapsed());
        }
        self.first = (self.first + 1) % self.supervisors.len();
        Ok(longest)
    }

    fn take_turn(
        &mut self,
        solver: usize,
        repeat: u32,
        batch: Option<u32>,
        entries: Vec<&mut BlockPuzzle>,
    ) -> Result<(), Error> {
        let supervisor = &mut self.supervisors[solver];
        self.progress.turn(&supervisor.entrant().name);
        let pipe_seconds = self.pipe_seconds.filter(|_| supervisor.entrant().kind.answers_line_by_line());
        let (numbers, boards): (Vec<usize>, Vec<Board>) =
            entries.iter().map(|entry| (entry.puzzle.number, entry.board.clone())).unzip();
        let records = supervisor.take_turn(&boards, &self.conditions)?;
        self.progress.measured(records.len());
        for (entry, mut record) in entries.into_iter().zip(records) {
            if let Some(extras) = &mut record.extras {
                // The pipe's cost goes with the start-up time, on one record after each start.
                extras.pipe_seconds = extras.startup_seconds.and(pipe_seconds);
                // The supervisor identifies a batch by its position in the turn. The results identify it by the number
                // of its first puzzle.
                for attempt in &mut extras.attempts {
                    attempt.batch = attempt.batch.map(|position| numbers[position as usize] as u32);
                }
            }
            for earlier in self.journal.borrow_mut().take_answers(&supervisor.entrant().name, &entry.board) {
                // A program may have stored its work from the earlier call, so the longer of the two times counts.
                if record.status().is_answer() && earlier.status().is_answer() {
                    record.seconds = record.seconds.max(earlier.seconds.min(self.conditions.timeout.as_secs_f64()));
                }
                record.add_attempt(earlier);
            }
            entry.records.push(Record { solver, repeat, batch, ..record });
        }
        Ok(())
    }

    fn take_notes(&mut self) -> Vec<Note> {
        self.notes.extend(self.journal.borrow_mut().take_notes());
        self.notes.drain(..).chain(self.supervisors.iter_mut().flat_map(Supervisor::take_notes)).collect()
    }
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
