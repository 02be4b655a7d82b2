//! The worker: it holds one solver, and times it on the boards that it is sent.
//!
//! When a worker process's input ends, its parent is gone, perhaps by SIGKILL. It then kills whatever it has started,
//! and itself.

use std::collections::VecDeque;
use std::io::{self, BufReader, Write};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{panic, process, thread};

use super::error::Error;
use super::outside::engines::{EngineSolver, engine_solver, scripted_solver};
use super::outside::{self, LARGEST_PIPED_BLOCK, LineSolver};
use super::processor_time::{self, ChildrenMeter};
use super::shared_library::SharedLibrary;
use super::timed_call::{self, Answers, unanswered};
use super::user_model::{ClauseSolver, WrittenModel};
use super::worker_protocol::{
    self, Conditions, FailedCall, Pace, Turn, WorkerReply, WorkerRequest, WorkerSetup, WorkerStart,
};
use super::{instructions, memory_limit, solver_names};
use crate::board::Board;
use crate::os::{PatientReader, PausedDescendants, SharedCore};
use crate::registry::model_options;
use crate::results::{EntrantKind, Record, Timing};
use crate::solver::{Solver, Stop};
use crate::{os, proof};

/// The time between readings of the peak memory. A reading costs as much as an easy puzzle, and a solver can allocate
/// little in this time.
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(5);
/// A block that takes longer than this holds a hard puzzle, whose time must not be shared with the others.
const LONGEST_BLOCK: Duration = Duration::from_millis(100);

/// The solver in a worker.
pub(super) enum WorkerSolver {
    /// In a thread of the caller's own process, which nothing can kill and whose memory is not its own.
    Unsupervised(Arc<dyn Solver>),
    /// In a worker process, which its supervisor can kill.
    Supervised(Arc<dyn Solver>),
    /// A built-in SAT engine that solves a user's clauses, in a worker process.
    Clauses(ClauseSolver),
    /// A function in a shared library that a worker process has loaded.
    Library(SharedLibrary),
    /// An outside program that reads and writes lines.
    Lines(Box<LineSolver>),
    /// An outside engine that is started for each model.
    Models(EngineSolver),
}

pub(super) struct Worker {
    solver: WorkerSolver,
    children: ChildrenMeter,
    /// Between its turns, an outside program must take no processor from the solver that is being timed.
    paused: Option<PausedDescendants>,
    /// A user's model of each board that is still to come in this turn.
    models: VecDeque<WrittenModel>,
}

/// Serves as a worker process until it is killed. The first message says which solver it holds.
pub(crate) fn serve() -> Result<(), Error> {
    // A solver that prints, or reads its input, must not get between the worker and its supervisor.
    let (input, mut output) = os::take_standard_streams()?;
    let mut input = BufReader::with_capacity(1 << 16, input);
    let setup = match worker_protocol::receive(&mut input).ok_or("a worker is started by `compare`, not by hand")? {
        WorkerStart::Serve(setup) => setup,
        WorkerStart::Count(setup, task) => {
            return instructions::solve_counted(&WorkerSolver::new(setup)?, &task, output);
        }
    };
    os::hold_descendants();
    // The record carries a panic's message, so standard error need add only the place.
    panic::set_hook(Box::new(|panic| {
        if let Some(place) = panic.location() {
            let _ = writeln!(io::stderr(), "at {place}");
        }
    }));

    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        while let Some(request) = worker_protocol::receive(&mut input) {
            if sender.send(request).is_err() {
                break;
            }
        }
        os::die_with_descendants();
    });
    // This comes after the thread has started, since a library may hang while it loads.
    let solver = WorkerSolver::new(setup);
    // If the parent is gone, the thread above is about to end this process.
    let mut reply = |reply| _ = worker_protocol::send(&mut output, &reply);
    match solver {
        Ok(solver) => Worker::new(solver).serve(requests, reply),
        Err(cause) => {
            reply(WorkerReply::Failed(FailedCall::of(unanswered(Stop::Failed, Duration::ZERO, cause.to_string()))))
        }
    }
    Ok(())
}

impl WorkerSolver {
    pub(super) fn new(WorkerSetup { entrant, workplace }: WorkerSetup) -> Result<Self, Error> {
        let words = || outside::split_command(entrant.command.as_deref().unwrap_or_default());
        Ok(match entrant.kind {
            EntrantKind::Builtin if entrant.model.is_some() => {
                let (engine, _) = model_options::split(solver_names::without_copy_mark(&entrant.name));
                Self::Clauses(ClauseSolver(model_options::sat_engine(&engine)?))
            }
            EntrantKind::Builtin | EntrantKind::Library => Self::Supervised(solver_names::solver(&entrant.name)?),
            EntrantKind::External | EntrantKind::Batch => {
                Self::Lines(Box::new(LineSolver::new(words()?, entrant.kind == EntrantKind::Batch).at(workplace)))
            }
            EntrantKind::SharedLibrary => {
                Self::Library(SharedLibrary::load(&entrant.command.as_deref().unwrap_or_default().parse()?)?)
            }
            EntrantKind::Source => return Err("a source is built before its worker starts".into()),
            EntrantKind::Json => Self::Lines(Box::new(LineSolver::speaking_json(words()?))),
            EntrantKind::Hosted => Self::Lines(Box::new(LineSolver::announcing(words()?))),
            EntrantKind::Scripted => Self::Lines(Box::new(scripted_solver(&entrant)?)),
            EntrantKind::Dimacs | EntrantKind::Mip | EntrantKind::Minizinc | EntrantKind::Installed => {
                Self::Models(engine_solver(&entrant)?)
            }
            EntrantKind::Answers => return Err("stored answers are scored, not run".into()),
        })
    }
}

impl Worker {
    pub(super) fn new(solver: WorkerSolver) -> Self {
        Self { solver, children: ChildrenMeter::default(), paused: None, models: VecDeque::new() }
    }

    /// Answers requests until there are no more.
    pub(super) fn serve(mut self, requests: mpsc::Receiver<WorkerRequest>, mut reply: impl FnMut(WorkerReply)) {
        for request in requests {
            self.paused = None;
            match request {
                WorkerRequest::Solve(conditions, turn, boards) => {
                    if let Err(failed_call) = self.take_turn(&boards, &conditions, turn, &mut reply) {
                        reply(WorkerReply::Failed(failed_call));
                    }
                }
                WorkerRequest::Models(models) => self.models = models.into(),
                WorkerRequest::Prove(conditions, most, boards) => {
                    reply(WorkerReply::Started);
                    for board in &boards {
                        let proved = proof::proved_count(board, most, conditions.timeout);
                        let stop = if proved.is_some() { Stop::Exhausted } else { Stop::Time };
                        reply(WorkerReply::Measured(Record { count: proved.unwrap_or(0), ..Record::new(stop, 0.0) }));
                    }
                }
                WorkerRequest::Finish => reply(WorkerReply::Finished(self.finish())),
            }
        }
    }

    /// Lets a program load, takes the turn's core, and sets aside the processor time that was used before.
    fn prepare_turn(&mut self, conditions: &Conditions, turn: Turn) -> Option<SharedCore> {
        if let WorkerSolver::Lines(solver) = &mut self.solver {
            solver.load(conditions);
        }
        if let Some(core) = turn.core {
            os::move_to_core(core);
        }
        let shared_core = turn.core.filter(|_| turn.shares_core).and_then(SharedCore::with_child);
        self.children_cpu_time();
        shared_core
    }

    fn take_turn(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        turn: Turn,
        reply: &mut impl FnMut(WorkerReply),
    ) -> Result<(), Box<FailedCall>> {
        let mut shared_core = self.prepare_turn(conditions, turn);
        reply(WorkerReply::Started);
        let mut last_memory_check = None::<Instant>;
        let mut left = boards;
        while !left.is_empty() {
            let answers = self.call_at_pace(left, conditions, turn.pace, reply);
            if let WorkerSolver::Lines(solver) = &mut self.solver {
                for note in solver.take_notes() {
                    reply(WorkerReply::Noted(note));
                }
            }
            let mut records = answers?;
            left = &left[records.len()..];
            if left.is_empty() || last_memory_check.is_none_or(|checked| checked.elapsed() > MEMORY_CHECK_INTERVAL) {
                last_memory_check = Some(Instant::now());
                records = self.check_memory(records, conditions)?;
            }
            // The last record ends the turn, and the next solver's turn may then begin at once.
            if left.is_empty() && matches!(self.solver, WorkerSolver::Lines(_) | WorkerSolver::Models(_)) {
                shared_core.take();
                self.paused = Some(PausedDescendants::new());
            }
            for record in records {
                reply(WorkerReply::Measured(record));
            }
        }
        Ok(())
    }

    /// Adds the peak memory to the first of a call's records, and fails the call if that is over the limit.
    fn check_memory(&self, mut records: Vec<Record>, conditions: &Conditions) -> Answers {
        let peak = self.peak_bytes();
        records[0].extras_mut().peak_memory_bytes = peak;
        if !memory_limit::is_over(peak, conditions) {
            return Ok(records);
        }
        let seconds = records.iter().map(|record| record.seconds).sum();
        let cpu_seconds = records.iter().map(|record| record.cpu_seconds).sum();
        let record = memory_limit::out_of_memory(Record { seconds, cpu_seconds, ..records[0].clone() });
        Err(Box::new(FailedCall { answered: records, record }))
    }

    /// Times as many of the boards as go together, and gives a record for at least the first.
    fn call_at_pace(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        pace: Pace,
        reply: &mut impl FnMut(WorkerReply),
    ) -> Answers {
        match (conditions.timing, pace) {
            (Timing::Throughput, _) => self.call(boards, conditions, Pace::OneByOne, reply),
            (Timing::Latency, Pace::InBlocks) if boards.len() > 1 => self.call_on_block(boards, conditions, reply),
            (Timing::Latency, Pace::BackToBack) => self.call(boards, conditions, pace, reply),
            (Timing::Latency, _) => self.call(&boards[..1], conditions, Pace::OneByOne, reply),
        }
    }

    /// Times a block with one reading of the clock. Its records are marked as shares, by a `batch` of 0.
    fn call_on_block(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        reply: &mut impl FnMut(WorkerReply),
    ) -> Answers {
        let is_piped = matches!(self.solver, WorkerSolver::Lines(_));
        let parts = if is_piped { boards.len().div_ceil(LARGEST_PIPED_BLOCK) } else { 1 };
        let _patience = is_piped.then(PatientReader::new);
        let mut records = self.call(&boards[..boards.len().div_ceil(parts)], conditions, Pace::InBlocks, reply)?;
        let seconds: f64 = records.iter().map(|record| record.seconds).sum();
        if seconds > LONGEST_BLOCK.min(conditions.timeout).as_secs_f64() {
            return Err(Box::new(FailedCall { answered: records, record: Record::new(Stop::Time, seconds) }));
        }
        for record in &mut records {
            record.batch = Some(0);
        }
        Ok(records)
    }

    /// Times one call, or several at this pace, and adds the processor time of the processes that it used.
    fn call(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        pace: Pace,
        reply: &mut impl FnMut(WorkerReply),
    ) -> Answers {
        let models: Vec<WrittenModel> = self.models.drain(..boards.len().min(self.models.len())).collect();
        let mut answers = match &mut self.solver {
            WorkerSolver::Unsupervised(solver) => timed_call::measure(&**solver, boards, conditions, pace, false),
            WorkerSolver::Supervised(solver) => timed_call::measure(&**solver, boards, conditions, pace, true),
            WorkerSolver::Library(library) => {
                Ok(library.measure(boards, conditions, pace, || reply(WorkerReply::Started)))
            }
            WorkerSolver::Lines(solver) => {
                let longest_wait =
                    if pace == Pace::InBlocks { conditions.timeout.min(LONGEST_BLOCK) } else { conditions.timeout };
                let mut on_answer = |position, record| reply(WorkerReply::Seen(position, record));
                solver.measure(boards, conditions, longest_wait, &mut on_answer)
            }
            WorkerSolver::Clauses(solver) => solver.measure(boards, &models, conditions),
            WorkerSolver::Models(solver) if conditions.excludes_encoding => solver.measure(boards, &models, conditions),
            WorkerSolver::Models(solver) => {
                // This process writes the model, which is part of an engine's time.
                let (mut answers, own_time) =
                    processor_time::of_this_process(|| solver.measure(boards, &models, conditions));
                processor_time::add(own_time, &mut answers);
                answers
            }
        };
        processor_time::add(self.children_cpu_time(), &mut answers);
        if let (WorkerSolver::Lines(solver), Ok(records)) = (&self.solver, &mut answers)
            && solver.is_ours
        {
            records.iter_mut().for_each(|record| timed_call::set_writing_apart(conditions, record));
        }
        answers
    }

    /// The processor time that the solver's child processes have used since this was last called.
    fn children_cpu_time(&mut self) -> Option<Duration> {
        match self.solver {
            WorkerSolver::Unsupervised(_) => None,
            WorkerSolver::Supervised(_) | WorkerSolver::Clauses(_) | WorkerSolver::Library(_) => {
                self.children.read_ended()
            }
            WorkerSolver::Lines(_) => self.children.read_all(),
            // The engine has exited by the end of each call, so the time of ended processes is enough on a system that
            // cannot measure running ones.
            WorkerSolver::Models(_) => self.children.read_all().or_else(|| self.children.read_ended()),
        }
    }

    fn peak_bytes(&self) -> Option<u64> {
        match self.solver {
            WorkerSolver::Unsupervised(_) => None,
            WorkerSolver::Supervised(_) | WorkerSolver::Clauses(_) | WorkerSolver::Library(_) => os::own_peak_bytes(),
            WorkerSolver::Lines(_) | WorkerSolver::Models(_) => outside::peak_bytes(),
        }
    }

    /// Ends an outside program, and counts the processes that it leaves behind.
    fn finish(&mut self) -> usize {
        if let WorkerSolver::Lines(solver) = &mut self.solver
            && !solver.finish()
        {
            // It is still running, so what it started is not yet left behind.
            return 0;
        }
        os::descendants(process::id()).len()
    }
}
