//! Measures a plan. The solvers take turns on small blocks of puzzles, so that a machine's drift affects all alike.

mod extra_passes;
mod pacing;
mod pass;
mod rounds;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::error::Error;
use super::instructions;
use super::journal::Journal;
use super::outside::PipeCost;
use super::plan::Plan;
use super::progress::ProgressListener;
use super::puzzle_block::{self, BlockPuzzle};
use super::referee::Referee;
use super::spot_check::spot_check;
use super::stored_answers::StoredAnswers;
use super::supervisor::Supervisor;
use super::worker_protocol::Conditions;
use crate::board::Board;
use crate::results::{
    EntrantKind, GateMeasure, Header, InstructionCounter, Note, Record, Results, ResultsFile, Shard, Timing,
};
use crate::solver::Limit;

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
    pipe: Option<PipeCost>,
    /// What counts the solvers' instructions, if the plan asks for that.
    instruction_counter: Option<InstructionCounter>,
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
            timeout: settings.timeout.unwrap_or(Duration::MAX).min(Conditions::NO_TIME_LIMIT),
            memory_bytes: settings.memory_bytes,
            // A batch program cannot be timed on a single puzzle, and one table must not mix latency with throughput.
            timing: if has(|kind| kind == EntrantKind::Batch) { Timing::Throughput } else { settings.timing },
            seed: settings.seeds.of_pass(0, settings.seed, plan.entrants.has_homework()),
            excludes_encoding: launchers.iter().any(|launcher| launcher.model.is_some()),
        };
        let instruction_counter = instructions::choose_counter(plan)?;
        for launcher in launchers {
            launcher.check_library(progress)?;
        }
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
            for (supervisor, launcher) in supervisors.iter_mut().zip(launchers) {
                // One note says why the task is lowered. A sweep of `anneal` would make one for each setting.
                if conditions.limit == Limit::FIRST && launcher.counts.is_some() {
                    continue;
                }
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
            pipe: has(EntrantKind::answers_line_by_line).then(PipeCost::measure).flatten(),
            instruction_counter,
            keeps_programs: false,
            progress,
        })
    }

    /// The header for a plan with this scheduler's solvers and settings.
    pub(crate) fn header(&self, plan: &Plan, shard: Option<Shard>) -> Header {
        plan.header(&self.conditions, shard)
    }

    /// Makes the measurements that `results` lacks, in its shard, until it has them all or the run is interrupted.
    /// Then it adds what the plan's gate needs.
    pub(crate) fn run(
        &mut self,
        plan: &Plan,
        results: &mut Results,
        mut store: Option<&mut ResultsFile>,
    ) -> Result<(), Error> {
        let start = Instant::now();
        self.check_stored_programs(plan, results, store.as_deref_mut())?;
        self.add_stored_answers(plan, results, store.as_deref_mut())?;
        let mut passes = self.passes_for(results);
        // A repeat comes only after every other puzzle, when the caches and branch predictors have forgotten the
        // search.
        for repeat in 0..plan.settings.passes() {
            if self.progress.is_interrupted() {
                break;
            }
            self.make_pass(plan, &mut passes, repeat, results, store.as_deref_mut())?;
        }
        let progress = self.progress;
        if results.missing_in(None) == 0 && !progress.is_interrupted() {
            if let Some(gate) = plan.gate.as_ref().filter(|gate| gate.measure == GateMeasure::Time) {
                let make_pass = |repeat, results: &mut Results| {
                    self.make_pass(plan, &mut passes, repeat, results, store.as_deref_mut())
                };
                extra_passes::make_extra_passes(gate, start, results, progress, make_pass)?;
            }
            if let Some(counter) = self.instruction_counter {
                instructions::count_all(plan, &self.conditions, counter, results, store.as_deref_mut(), progress)?;
            }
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
        for repeat in 0..plan.settings.passes() {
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

    fn take_notes(&mut self) -> Vec<Note> {
        self.notes.extend(self.journal.borrow_mut().take_notes());
        self.notes.drain(..).chain(self.supervisors.iter_mut().flat_map(Supervisor::take_notes)).collect()
    }
}
