//! Starts the worker of one entrant, as a process or as a thread.

use std::path::PathBuf;
use std::sync::Arc;

use super::class::{Confinement, Source, Workplace};
use super::error::Error;
use super::option_names::OptionNames;
use super::progress::ProgressListener;
use super::user_model::UserModel;
use super::worker_handle::WorkerHandle;
use super::worker_protocol::WorkerSetup;
use crate::registry;
use crate::results::{Entrant, EntrantKind, Note};
use crate::solver::Solver;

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
        let has_threads = solvers.iter().any(|solver| matches!(solver.location, WorkerLocation::Thread(_)));
        let location = if has_threads { WorkerLocation::Thread(auto.clone()) } else { WorkerLocation::Process(None) };
        Ok(Self::of(&*auto, EntrantKind::Builtin, location))
    }

    pub(super) fn is_outside(&self) -> bool {
        self.entrant.command.is_some()
    }

    /// Starts a worker, after building the entrant's source if that is still to do. A failed build gives its note.
    pub(super) fn start(&self, progress: &dyn ProgressListener) -> Result<Result<WorkerHandle, Note>, Error> {
        let worker = match &self.location {
            WorkerLocation::Process(folder) => {
                let setup = WorkerSetup { entrant: self.entrant.clone(), workplace: Workplace::Here };
                WorkerHandle::process(&setup, folder.as_deref())
            }
            WorkerLocation::Thread(solver) => WorkerHandle::thread(Arc::clone(solver)),
            WorkerLocation::Source(source, confinement) => match source.build(confinement.as_ref(), progress) {
                Ok(build) => {
                    let entrant = Entrant::new(&self.entrant.name, EntrantKind::External, Some(&build.command));
                    WorkerHandle::process(&WorkerSetup { entrant, workplace: build.workplace.clone() }, None)
                }
                Err(note) => return Ok(Err(note.clone())),
            },
        };
        worker.map(Ok).map_err(|error| format!("no worker can be started for {}: {error}", self.entrant.name).into())
    }
}
