//! Starts the worker of one entrant, as a process or as a thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::class::{Confinement, Source, Workplace};
use super::error::Error;
use super::option_names::OptionNames;
use super::progress::ProgressListener;
use super::shared_library::FunctionAddress;
use super::user_model::UserModel;
use super::worker_handle::{POLL_INTERVAL, WorkerHandle};
use super::worker_protocol::{WorkerReply, WorkerRequest, WorkerSetup};
use crate::registry;
use crate::results::{Entrant, EntrantKind, Note};
use crate::solver::Solver;
use crate::support::words::plain;

/// The time that a shared library gets to load.
const TIME_TO_LOAD: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub(super) struct Launcher {
    pub entrant: Entrant,
    /// Whether it counts solutions. It is `None` for a program that must be probed to find out.
    pub counts: Option<bool>,
    pub location: WorkerLocation,
    pub option_names: OptionNames,
    /// The user's model that it solves, which it shares with the other engines that do.
    pub model: Option<Arc<UserModel>>,
}

/// Where a worker runs.
#[derive(Clone)]
pub(super) enum WorkerLocation {
    /// A process that runs in the given folder, or in the current folder if there is none.
    Process(Option<PathBuf>),
    Thread(Arc<dyn Solver>),
    /// A process whose program runs in the folder where this source is built, and is confined there if it is homework.
    Source(Arc<Source>, Option<Confinement>),
}

impl Launcher {
    pub(super) fn new(entrant: Entrant, counts: Option<bool>, location: WorkerLocation) -> Self {
        Self { entrant, counts, location, option_names: OptionNames::default(), model: None }
    }

    pub(super) fn of(solver: &dyn Solver, kind: EntrantKind, location: WorkerLocation) -> Self {
        Self::new(Entrant::new(solver.name(), kind, None), Some(solver.abilities().counts()), location)
    }

    /// The referee. It runs in a thread if these solvers do, and in a worker process otherwise.
    pub(super) fn referee_for(solvers: &[Self]) -> Result<Self, Error> {
        let auto: Arc<dyn Solver> = registry::solver("auto")?.into();
        let has_threads = solvers.iter().any(Self::is_thread);
        let location = if has_threads { WorkerLocation::Thread(auto.clone()) } else { WorkerLocation::Process(None) };
        Ok(Self::of(&*auto, EntrantKind::Builtin, location))
    }

    /// Whether its worker starts a program, where it would otherwise call the solver itself.
    pub(super) fn is_outside(&self) -> bool {
        self.entrant.command.is_some() && !self.entrant.kind.is_in_process()
    }

    pub(super) fn is_thread(&self) -> bool {
        matches!(self.location, WorkerLocation::Thread(_))
    }

    /// The folder that its worker runs in, if that is not ours.
    pub(super) fn folder(&self) -> Option<&Path> {
        if let WorkerLocation::Process(folder) = &self.location { folder.as_deref() } else { None }
    }

    /// What a worker process is told to hold, after the entrant's source is built. A failed build gives its note.
    pub(super) fn setup(&self, progress: &dyn ProgressListener) -> Result<WorkerSetup, Note> {
        let WorkerLocation::Source(source, confinement) = &self.location else {
            return Ok(WorkerSetup { entrant: self.entrant.clone(), workplace: Workplace::Here });
        };
        let build = source.build(confinement.as_ref(), progress).map_err(Note::clone)?;
        let entrant = match self.function() {
            Some(function) => {
                let built = FunctionAddress { path: build.program.to_string_lossy().into(), ..function };
                Entrant::new(&self.entrant.name, EntrantKind::SharedLibrary, Some(&built.to_string()))
            }
            None => Entrant::new(&self.entrant.name, EntrantKind::External, Some(&build.command)),
        };
        Ok(WorkerSetup { entrant, workplace: build.workplace.clone() })
    }

    fn function(&self) -> Option<FunctionAddress> {
        self.entrant.command.as_ref().filter(|_| self.entrant.kind == EntrantKind::SharedLibrary)?.parse().ok()
    }

    /// Starts a worker, after building the entrant's source if that is still to do. A failed build gives its note.
    pub(super) fn start(&self, progress: &dyn ProgressListener) -> Result<Result<WorkerHandle, Note>, Error> {
        let worker = match &self.location {
            WorkerLocation::Thread(solver) => WorkerHandle::thread(Arc::clone(solver)),
            _ => match self.setup(progress) {
                Ok(setup) => WorkerHandle::process(setup, self.folder()),
                Err(note) => return Ok(Err(note)),
            },
        };
        worker.map(Ok).map_err(|error| format!("no worker can be started for {}: {error}", self.entrant.name).into())
    }

    /// Refuses a shared library that a worker cannot load. Loading runs its code, so we never try that ourselves.
    pub(super) fn check_library(&self, progress: &dyn ProgressListener) -> Result<(), Error> {
        let Some(function) = self.function() else { return Ok(()) };
        let Ok(mut worker) = self.start(progress)? else { return Ok(()) };
        worker.send(WorkerRequest::Finish);
        let deadline = Instant::now() + TIME_TO_LOAD;
        let cause = loop {
            match worker.receive(POLL_INTERVAL) {
                Ok(WorkerReply::Failed(failed_call)) => break failed_call.record.reason.unwrap_or_default().into(),
                Ok(_) => return Ok(()),
                Err(_) if progress.is_interrupted() => return Ok(()),
                Err(RecvTimeoutError::Disconnected) => {
                    let status = worker.end().status.map(|status| format!(" ({status})")).unwrap_or_default();
                    break format!("it crashed while it was loaded{status}");
                }
                Err(_) if Instant::now() > deadline => {
                    break format!("it did not load within {} s", TIME_TO_LOAD.as_secs());
                }
                Err(_) => {}
            }
        };
        Err(plain(&format!("{}: {cause}", function.path)).into())
    }
}
