//! The process whose instructions are counted: an outside program itself, or a worker that only calls its solver.

use std::ffi::OsString;
use std::hint::black_box;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::harness::class::Workplace;
use crate::harness::error::Error;
use crate::harness::launcher::Launcher;
use crate::harness::progress::ProgressListener;
use crate::harness::shared_library::Call;
use crate::harness::timed_call;
use crate::harness::worker::WorkerSolver;
use crate::harness::worker_protocol::{self, Conditions, WorkerSetup, WorkerStart};
use crate::os;

/// What a counted worker is asked to do.
#[derive(Serialize, Deserialize)]
pub(in crate::harness) struct CountedTask {
    conditions: Conditions,
    /// It unpacks all the boards however many it solves, so that the unpacking drops out of the difference.
    #[serde(with = "worker_protocol::boards")]
    boards: Vec<Board>,
    to_solve: usize,
}

/// In a worker, solves the task's boards with no clock and no checker, and prints a line to say that it got through.
pub(in crate::harness) fn solve_counted(
    solver: &WorkerSolver,
    task: &CountedTask,
    mut out: impl Write,
) -> Result<(), Error> {
    let CountedTask { conditions, boards, to_solve } = task;
    match solver {
        WorkerSolver::Library(library) => {
            let mut calls: Vec<Call> = boards.iter().map(Call::new).collect();
            for call in calls.iter_mut().take(*to_solve) {
                library.make(call, conditions.limit.get());
            }
        }
        WorkerSolver::Supervised(solver) => {
            let task = timed_call::prepare(boards, conditions, true);
            for board in boards.iter().take(*to_solve) {
                black_box(solver.solve(board, &task));
            }
        }
        _ => return Err("only a solver that a worker calls is counted in one".into()),
    }
    Ok(writeln!(out, "done")?)
}

/// A solver and its boards, of which any number from the first can be counted.
pub(super) struct CountedRun {
    setup: WorkerSetup,
    folder: Option<PathBuf>,
    boards: Vec<Board>,
    conditions: Conditions,
}

/// A command with its input.
pub(super) struct CountedJob {
    words: Vec<OsString>,
    folder: Option<PathBuf>,
    conditions: Conditions,
    pub input: String,
    /// The lines that it prints if it gets through.
    pub answers: usize,
}

impl CountedRun {
    pub(super) fn new(
        launcher: &Launcher,
        boards: Vec<Board>,
        conditions: &Conditions,
        progress: &dyn ProgressListener,
    ) -> Result<Self, Error> {
        if launcher.model.is_some() {
            return Err("it solves a user's model".into());
        }
        let setup = launcher.setup(progress).map_err(|_| "it could not be built")?;
        let folder = match &setup.workplace {
            Workplace::Here => launcher.folder().map(PathBuf::from),
            Workplace::Folder(folder) => Some(folder.into()),
            Workplace::ConfinedTo(..) => return Err("it must stay confined".into()),
        };
        // A slow counter must not make the solver give up.
        let conditions = Conditions { timeout: Conditions::NO_TIME_LIMIT, ..*conditions };
        Ok(Self { setup, folder, boards, conditions })
    }

    /// The job that solves this many of the boards.
    pub(super) fn job(&self, to_solve: usize) -> Result<CountedJob, Error> {
        let Self { setup, folder, boards, conditions } = self;
        let job = |words, input, answers| CountedJob {
            words,
            folder: folder.clone(),
            conditions: *conditions,
            input,
            answers,
        };
        if setup.entrant.kind.is_in_process() {
            let program = os::this_program()?;
            let words = [program.get_program()].into_iter().chain(program.get_args()).chain(["worker".as_ref()]);
            let task = CountedTask { conditions: *conditions, boards: boards.clone(), to_solve };
            let input = serde_json::to_string(&WorkerStart::Count(setup.clone(), task))? + "\n";
            return Ok(job(words.map(OsString::from).collect(), input, 1));
        }
        let WorkerSolver::Lines(program) = WorkerSolver::new(setup.clone())? else {
            return Err("it is an engine that starts anew for each puzzle".into());
        };
        let input = program.questions(&boards[..to_solve], conditions);
        Ok(job(program.words().iter().map(OsString::from).collect(), input, to_solve))
    }
}

impl CountedJob {
    /// The command, after the words of a `wrapper` that runs it.
    pub(super) fn command(&self, wrapper: &[OsString]) -> Command {
        let words = [wrapper, &self.words].concat();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(self.conditions.variables()).stderr(Stdio::null());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}
