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
use super::outside::{self, LineSolver};
use super::processor_time::{self, ChildrenMeter};
use super::timed_call::{self, Answers};
use super::user_model::{ClauseSolver, WrittenModel};
use super::worker_protocol::{self, Conditions, FailedCall, WorkerReply, WorkerRequest, WorkerSetup};
use super::{memory_limit, solver_names};
use crate::board::Board;
use crate::os::PausedDescendants;
use crate::registry::model_options;
use crate::results::{EntrantKind, Record, Timing};
use crate::solver::{Solver, Stop};
use crate::{os, proof};

/// The time between readings of the peak memory. A reading costs as much as an easy puzzle, and a solver can allocate
/// little in this time.
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(5);

/// The solver in a worker.
pub(super) enum WorkerSolver {
    /// In a thread of the caller's own process, which nothing can kill and whose memory is not its own.
    Unsupervised(Arc<dyn Solver>),
    /// In a worker process, which its supervisor can kill.
    Supervised(Arc<dyn Solver>),
    /// A built-in SAT engine that solves a user's clauses, in a worker process.
    Clauses(ClauseSolver),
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
    let mut input = BufReader::with_capacity(1 << 16, io::stdin());
    let setup = worker_protocol::receive(&mut input).ok_or("a worker is started by `compare`, not by hand")?;
    let worker = Worker::new(WorkerSolver::new(setup)?);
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
    // If the parent is gone, the thread above is about to end this process.
    worker.serve(requests, |reply| _ = worker_protocol::send(&mut io::stdout(), &reply));
    Ok(())
}

impl WorkerSolver {
    fn new(WorkerSetup { entrant, workplace }: WorkerSetup) -> Result<Self, Error> {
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
                WorkerRequest::Solve(conditions, boards) => {
                    self.prepare_turn(&conditions);
                    reply(WorkerReply::Started);
                    if let Err(failed_call) = self.take_turn(&boards, &conditions, &mut reply) {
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

    /// Lets a program load, and sets aside the processor time that was used before this turn, such as by that loading.
    fn prepare_turn(&mut self, conditions: &Conditions) {
        if let WorkerSolver::Lines(solver) = &mut self.solver {
            solver.load(conditions);
        }
        self.children_cpu_time();
    }

    /// Each answer is sent before the next call, so that the supervisor knows which puzzle a crash or a hang is on.
    fn take_turn(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        reply: &mut impl FnMut(WorkerReply),
    ) -> Result<(), Box<FailedCall>> {
        let calls = boards.chunks(if conditions.timing == Timing::Latency { 1 } else { boards.len().max(1) });
        let last = calls.len().saturating_sub(1);
        let mut last_memory_check = Instant::now();
        for (index, boards) in calls.enumerate() {
            let answers =
                self.call(boards, conditions, &mut |position, record| reply(WorkerReply::Seen(position, record)));
            if let WorkerSolver::Lines(solver) = &mut self.solver {
                for note in solver.take_notes() {
                    reply(WorkerReply::Noted(note));
                }
            }
            let mut records = answers?;
            if index == 0 || index == last || last_memory_check.elapsed() > MEMORY_CHECK_INTERVAL {
                last_memory_check = Instant::now();
                let peak = self.peak_bytes();
                records[0].extras_mut().peak_memory_bytes = peak;
                if memory_limit::is_over(peak, conditions) {
                    let seconds = records.iter().map(|record| record.seconds).sum();
                    let cpu_seconds = records.iter().map(|record| record.cpu_seconds).sum();
                    let record = memory_limit::out_of_memory(Record { seconds, cpu_seconds, ..records[0].clone() });
                    return Err(Box::new(FailedCall { answered: records, record }));
                }
            }
            // The last record ends the turn, and the next solver's turn may then begin at once.
            if index == last && matches!(self.solver, WorkerSolver::Lines(_) | WorkerSolver::Models(_)) {
                self.paused = Some(PausedDescendants::new());
            }
            for record in records {
                reply(WorkerReply::Measured(record));
            }
        }
        Ok(())
    }

    /// Times one call, and adds the processor time of the processes that it used.
    fn call(&mut self, boards: &[Board], conditions: &Conditions, on_answer: &mut dyn FnMut(usize, Record)) -> Answers {
        let models: Vec<WrittenModel> = self.models.drain(..boards.len().min(self.models.len())).collect();
        let mut answers = match &mut self.solver {
            WorkerSolver::Unsupervised(solver) => timed_call::measure(&**solver, boards, conditions, false),
            WorkerSolver::Supervised(solver) => timed_call::measure(&**solver, boards, conditions, true),
            WorkerSolver::Clauses(solver) => solver.measure(boards, &models, conditions),
            WorkerSolver::Lines(solver) => solver.measure(boards, conditions, on_answer),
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
            WorkerSolver::Supervised(_) | WorkerSolver::Clauses(_) => self.children.read_ended(),
            WorkerSolver::Lines(_) => self.children.read_all(),
            // The engine has exited by the end of each call, so the time of ended processes is enough on a system that
            // cannot measure running ones.
            WorkerSolver::Models(_) => self.children.read_all().or_else(|| self.children.read_ended()),
        }
    }

    fn peak_bytes(&self) -> Option<u64> {
        match self.solver {
            WorkerSolver::Unsupervised(_) => None,
            WorkerSolver::Supervised(_) | WorkerSolver::Clauses(_) => os::own_peak_bytes(),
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
