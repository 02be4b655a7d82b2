//! Counts the instructions that each solver executes, for a gate that needs no quiet machine.
//!
//! It follows the timed run, which has checked the answers and shown which puzzles a solver answers. The solver is run
//! once on the practice puzzle alone, and once on that and those puzzles. The difference leaves out its start.

mod counted_run;
mod counter;

use std::time::Duration;

use super::digest::Digest;
use super::error::Error;
use super::launcher::Launcher;
use super::plan::Plan;
use super::practice_puzzle;
use super::progress::ProgressListener;
use super::worker_protocol::Conditions;
use crate::board::Board;
use crate::results::{
    GateMeasure, InstructionCount, InstructionCounter, JudgedResult, Note, NoteKind, Record, Results, ResultsFile,
};
use counted_run::CountedRun;
pub(super) use counted_run::{CountedTask, solve_counted};

/// A counted run may take this many times as long as the timed one, since valgrind is slow, and a minute besides.
const MOST_SLOWDOWN: f64 = 300.0;
const TIME_TO_START: Duration = Duration::from_secs(60);

/// Chooses what counts, if the plan needs counts. A stored run's counter comes first, since only counts of one kind
/// compare.
pub(super) fn choose_counter(plan: &Plan) -> Result<Option<InstructionCounter>, Error> {
    if !plan.counts_instructions && plan.gate.as_ref().is_none_or(|gate| gate.measure != GateMeasure::Instructions) {
        return Ok(None);
    } else if plan.entrants.has_homework() {
        return Err("a class's instructions are not counted, since its homework would have to run unconfined".into());
    }
    let stored = plan.gate.iter().flat_map(|gate| &gate.against).flat_map(|run| &run.header().solvers);
    let stored = stored.filter_map(|entrant| Some(entrant.instructions.as_ref()?.counter));
    let mut counters = stored.take(1).chain([InstructionCounter::Hardware, InstructionCounter::Valgrind]);
    let advice = "this machine has no hardware counter of instructions that we may use; install valgrind";
    counters.find(|&counter| counter::is_available(counter)).map(Some).ok_or_else(|| advice.into())
}

/// Counts for each solver of a finished run, and adds the counts to the results. One that cannot be counted gets a note.
pub(super) fn count_all(
    plan: &Plan,
    conditions: &Conditions,
    counter: InstructionCounter,
    results: &mut Results,
    store: Option<&mut ResultsFile>,
    progress: &dyn ProgressListener,
) -> Result<(), Error> {
    let mut header = plan.header(conditions, None);
    for (solver, launcher) in plan.entrants.launchers.iter().enumerate() {
        progress.turn(&format!("counting the instructions of {}", launcher.entrant.name));
        let is_answered = |(_, record): &(usize, &Record)| record.result() == JudgedResult::Answered;
        let answers: Vec<(usize, &Record)> = results.first_records_of(solver).filter(is_answered).collect();
        match count_one(plan, launcher, &answers, conditions, counter, progress) {
            Ok(count) => header.solvers[solver].instructions = Some(count),
            Err(_) if progress.is_interrupted() => return Ok(()),
            Err(cause) => {
                let text = format!("has no count of instructions, since {cause}");
                results.note(Note::new(&launcher.entrant.name, NoteKind::NotCounted, text));
            }
        }
    }
    results.add_header(&header);
    Ok(store.map_or(Ok(()), |store| store.append_header(&header))?)
}

/// The count of one solver on the puzzles of these answers. The error completes a sentence that ends in "since".
fn count_one(
    plan: &Plan,
    launcher: &Launcher,
    answers: &[(usize, &Record)],
    conditions: &Conditions,
    counter: InstructionCounter,
    progress: &dyn ProgressListener,
) -> Result<InstructionCount, Error> {
    let puzzles: Vec<Board> = answers.iter().map(|&(number, _)| plan.board(number, 0)).collect();
    let practice =
        practice_puzzle::board_for(launcher.entrant.kind, puzzles.first().ok_or("it answered nothing")?.shape());
    let timed_seconds: f64 = answers.iter().map(|(_, record)| record.seconds).sum();
    let time_limit = TIME_TO_START + Duration::from_secs_f64(MOST_SLOWDOWN * timed_seconds);
    let run = CountedRun::new(launcher, [vec![practice], puzzles].concat(), conditions, progress)?;

    let count = |boards| counter::count(counter, &run.job(boards)?, time_limit, progress);
    let mut totals = [0; 2];
    for total in &mut totals {
        *total = count(1 + answers.len())?.checked_sub(count(1)?).ok_or("its start varies more than its work")?;
    }
    let mut hash = Digest::default();
    for (number, _) in answers {
        hash.add(&(*number as u64).to_le_bytes());
    }
    Ok(InstructionCount { counter, totals, puzzles: answers.len(), puzzles_hash: hash.finish() })
}
