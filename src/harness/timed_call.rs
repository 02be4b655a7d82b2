//! Times one call of a solver, and checks what it returns.
//!
//! Nothing that a solver says of itself is taken on trust: the clock is ours, every grid that it kept
//! goes through the checker once the clock has stopped, and a claim beyond its declared abilities is void.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use super::worker_protocol::{Conditions, FailedCall, Pace};
use super::{processor_time, stopwatch};
use crate::board::Board;
use crate::results::{Record, Timing};
use crate::solver::{Abilities, Outcome, Solver, Stop, Task};

/// The most solutions of one puzzle that are kept and checked. Further ones are only counted.
const MOST_KEPT: usize = 1000;

/// A record for each board, or else how the call broke down.
pub(super) type Answers = Result<Vec<Record>, Box<FailedCall>>;

/// The record of a call that gave no answer.
pub(super) fn unanswered(stop: Stop, time: Duration, reason: impl Into<Box<str>>) -> Record {
    Record { reason: Some(reason.into()), ..Record::new(stop, time.as_secs_f64()) }
}

/// The task for calls on these boards, which are made ready for it. `supervised` says that the solver has this process to
/// itself, and is killed if it overruns.
pub(super) fn prepare(boards: &[Board], conditions: &Conditions, supervised: bool) -> Task {
    // The peers are worked out on first use. They belong to the board, so no solver is charged for them.
    for board in boards {
        board.rules().peers(0);
    }
    let kept = usize::try_from(conditions.limit.get()).map_or(MOST_KEPT, |limit| limit.min(MOST_KEPT));
    let mut task = Task::new()
        .with_limit(conditions.limit)
        .with_timeout(conditions.timeout)
        .with_seed(conditions.seed)
        .with_kept(kept)
        .on_one_thread();
    task.supervised = supervised;
    task.excludes_encoding = conditions.excludes_encoding;
    task
}

/// Times `solver` on a batch, or for latency on as many of the boards as the pace allows.
pub(super) fn measure(
    solver: &dyn Solver,
    boards: &[Board],
    conditions: &Conditions,
    pace: Pace,
    supervised: bool,
) -> Answers {
    let task = prepare(boards, conditions, supervised);
    let is_batch = conditions.timing == Timing::Throughput;
    let mut outcomes = Vec::with_capacity(if is_batch { 0 } else { boards.len() });
    let timed = || match conditions.timing {
        Timing::Latency => {
            stopwatch::time_calls(boards.len(), pace, |index| outcomes.push(solver.solve(&boards[index], &task)))
        }
        Timing::Throughput => stopwatch::time_calls(1, pace, |_| outcomes = solver.solve_batch(boards, &task)),
    };
    let start = Instant::now();
    let called = panic::catch_unwind(AssertUnwindSafe(|| processor_time::of_this_process(timed)));
    let failed = |reason| FailedCall::of(unanswered(Stop::Failed, start.elapsed(), reason));
    let (times, cpu) = called.map_err(|panic| failed(format!("it panicked: {}", message(&*panic))))?;
    if is_batch && outcomes.len() != boards.len() {
        return Err(failed(format!("it gave {} outcomes for a batch of {}", outcomes.len(), boards.len())));
    }

    let mut records: Vec<Record> = boards
        .iter()
        .zip(&outcomes)
        .map(|(board, outcome)| checked(solver.abilities(), board, &task, outcome))
        .collect();
    if is_batch {
        share_out(Duration::from_secs_f64(times[0]), &mut records);
    } else {
        records.iter_mut().zip(times).for_each(|(record, seconds)| record.seconds = seconds);
    }
    match cpu.filter(|_| supervised) {
        Some(cpu) if is_batch => processor_time::share_out(cpu, &mut records),
        Some(cpu) => processor_time::share_out_over_calls(cpu, &mut records),
        None => {}
    }
    for (record, outcome) in records.iter_mut().zip(&outcomes) {
        if let Some((wall, processor)) = outcome.encoding_time() {
            set_encoding_apart(wall.as_secs_f32(), processor.as_secs_f32(), record);
        }
        apply_limits(conditions, record);
    }
    Ok(records)
}

fn checked(abilities: Abilities, board: &Board, task: &Task, outcome: &Outcome) -> Record {
    let mut record = Record::checked(board, outcome);
    if let Some(refusal) = abilities.refusal(board, task) {
        record.stop = Stop::Unsupported;
        record.reason = Some(refusal.into());
    } else if record.stop == Stop::Exhausted && record.count == 0 && !abilities.refutes() {
        record.stop = Stop::Failed;
        record.reason = Some(Abilities::VOID_REFUTATION.into());
    }
    record
}

/// Makes the records' times add up to the time that we measured, keeping the proportions that the solver gave.
pub(super) fn share_out(time: Duration, records: &mut [Record]) {
    let claimed_total: f64 = records.iter().map(|record| record.seconds).sum();
    let count = records.len() as f64;
    for record in records {
        record.seconds =
            time.as_secs_f64() * if claimed_total > 0.0 { record.seconds / claimed_total } else { 1.0 / count };
    }
}

/// Moves the seconds that went into encoding the board out of a record's times.
fn set_encoding_apart(seconds: f32, cpu_seconds: f32, record: &mut Record) {
    record.seconds = (record.seconds - f64::from(seconds)).max(0.0);
    record.cpu_seconds = record.cpu_seconds.map(|whole| (whole - cpu_seconds).max(0.0));
    record.build_seconds = record.build_seconds.map(|building| building - seconds).filter(|&rest| rest > 0.0);
    let extras = record.extras_mut();
    extras.encoding_seconds = Some(seconds);
    if let Some(phases) = &mut extras.phases {
        phases.writing = None;
    }
}

/// Where encoding is kept apart, does that for an outside engine, whose phase of writing the model it is.
pub(super) fn set_writing_apart(conditions: &Conditions, record: &mut Record) {
    let writing = record.extras.as_ref().and_then(|extras| extras.phases?.writing);
    if let Some(seconds) = writing.filter(|_| conditions.excludes_encoding) {
        // Only its wall time is known, so it is taken to have had a like share of the processor time.
        let share = (seconds / record.seconds as f32).min(1.0);
        set_encoding_apart(seconds, share * record.cpu_seconds.unwrap_or(0.0), record);
    }
}

/// Applies the run's time limit and solution limit to an answer, whatever the solver took them to be.
pub(super) fn apply_limits(conditions: &Conditions, record: &mut Record) {
    let limit = conditions.limit.get();
    if matches!(record.stop, Stop::Exhausted | Stop::Limit) {
        if record.seconds > conditions.timeout.as_secs_f64() {
            record.stop = Stop::Time;
        } else if record.count >= limit {
            record.stop = Stop::Limit;
        } else if record.stop == Stop::Limit {
            record.stop = Stop::Failed;
            record.reason =
                Some(format!("it stopped at {} of the {} solutions asked for", record.count, conditions.limit).into());
        }
    }
    record.count = record.count.min(limit);
}

fn message(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
