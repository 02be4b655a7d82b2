//! The spot check of a resumed run: an outside program is first asked some stored puzzles again.
//!
//! A hash of a program's files cannot see all that it depends on, such as a module that it imports. Without this
//! check, a program that has broken since would keep the credit for its stored answers.

use std::time::Duration;

use super::error::Error;
use super::plan::Plan;
use super::puzzle_block::BlockPuzzle;
use super::supervisor::Supervisor;
use super::timed_call::unanswered;
use super::worker_protocol::Conditions;
use crate::results::{JudgedResult, Record, Results};
use crate::solver::Stop;

const MOST_PUZZLES: usize = 16;
/// The puzzles took at most this long together when they were stored, unless there is only one.
const MOST_STORED_SECONDS: f64 = 2.0;
/// The least time for an answer. A slower machine must not make a sound program look broken.
const LEAST_TIME: Duration = Duration::from_secs(5);
/// A program that runs out of time or memory on this many puzzles, and answers none, counts as broken.
const MOST_OVERRUNS: usize = 2;

/// The first answer that the results do not know from this solver, or a failure if it no longer answers.
///
/// A sound program gives neither. But if it errs on the practice puzzle, a sound answer is returned to carry that note.
pub(super) fn spot_check(
    supervisor: &mut Supervisor,
    solver: usize,
    plan: &Plan,
    results: &Results,
    conditions: &Conditions,
) -> Result<Option<BlockPuzzle>, Error> {
    let patient = Conditions { timeout: (2 * conditions.timeout).max(LEAST_TIME), ..*conditions };
    let mut answers = Vec::new();
    let mut overruns = Vec::new();
    for (number, stored) in chosen_answers(results, solver) {
        let board = plan.board(number, stored.repeat);
        let Some(record) = supervisor.take_turn(std::slice::from_ref(&board), &patient)?.pop() else { return Ok(None) };
        let entry = |record: Record| {
            let mut record = Record { solver, repeat: stored.repeat, ..record };
            record.extras_mut().is_asked_again = true;
            BlockPuzzle { puzzle: plan.puzzle(number, &board), board: board.clone(), records: vec![record] }
        };
        let no_answer = || entry(unanswered(Stop::Failed, Duration::ZERO, "it no longer answers this stored puzzle"));
        match record.result() {
            JudgedResult::Timeout | JudgedResult::OutOfMemory if record.fault.is_none() => overruns.push(no_answer()),
            JudgedResult::Unsupported => return Ok(Some(no_answer())),
            _ if record.claims_the_same(stored) => answers.push(entry(record)),
            _ => return Ok(Some(entry(record))),
        }
        if overruns.len() == MOST_OVERRUNS {
            break;
        }
    }
    Ok(if answers.is_empty() { overruns.pop() } else { answers.pop().filter(|_| supervisor.has_misbehaved()) })
}

/// Stored answers of the solver from all over the run, each with its puzzle's number. The quickest comes first.
fn chosen_answers(results: &Results, solver: usize) -> Vec<(usize, &Record)> {
    let is_sound = |(_, record): &(usize, &Record)| record.result() == JudgedResult::Answered && record.fault.is_none();
    let all: Vec<(usize, &Record)> = results.first_records_of(solver).filter(is_sound).collect();
    let mut chosen: Vec<_> = all.iter().copied().step_by(all.len().div_ceil(MOST_PUZZLES).max(1)).collect();
    chosen.sort_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds));
    let mut seconds = 0.0;
    let is_affordable = |(_, record): &&(usize, &Record)| {
        seconds += record.seconds;
        seconds <= MOST_STORED_SECONDS
    };
    let affordable = chosen.iter().take_while(is_affordable).count();
    chosen.truncate(affordable.max(1));
    chosen
}
