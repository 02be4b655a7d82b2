//! The solvers in a run: built-in ones, outside programs, and a library user's own.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, fs};

use super::Error;
use super::link::Link;
use crate::results::{Entrant, Kind, RESERVED_NAMES};
use crate::solver::Solver;
use crate::{os, registry};

/// Marks a second solver of one name, as in `candidates#2`.
const COPY: char = '#';

static GUESTS: OnceLock<Vec<Arc<dyn Solver>>> = OnceLock::new();

/// Lets this process, and workers that call this likewise, name solvers that the registry lacks.
pub(crate) fn admit_guests(solvers: Vec<Box<dyn Solver>>) {
    GUESTS.get_or_init(|| solvers.into_iter().map(Arc::from).collect());
}

fn guest(name: &str) -> Option<Arc<dyn Solver>> {
    GUESTS.get()?.iter().find(|guest| guest.name() == name).cloned()
}

fn without_copy_mark(name: &str) -> &str {
    name.split(COPY).next().unwrap_or(name).trim()
}

/// Rebuilds a solver from its name, in a worker.
pub(super) fn solver(name: &str) -> Result<Arc<dyn Solver>, Error> {
    let spec = without_copy_mark(name);
    guest(spec).map_or_else(|| Ok(registry::solver(spec)?.into()), Ok)
}

/// Splits a command into words by the shell's quoting rules. Nothing is expanded.
pub(super) fn words(command: &str) -> Result<Vec<String>, Error> {
    match shlex::split(command) {
        Some(words) if words.is_empty() => Err("the command is empty".into()),
        Some(words) => Ok(words),
        None => Err(format!("the command `{command}` has a quote that is never closed").into()),
    }
}

/// A solver in a run, and how to start its worker.
#[derive(Clone)]
pub(super) struct Contender {
    pub entrant: Entrant,
    /// Whether it counts solutions, unless only asking it can tell.
    pub counts: Option<bool>,
    home: Home,
}

#[derive(Clone)]
enum Home {
    /// A process, in this folder or else in ours.
    Process(Option<PathBuf>),
    Thread(Arc<dyn Solver>),
}

impl Contender {
    fn of(solver: &dyn Solver, kind: Kind, home: Home) -> Self {
        let entrant = Entrant { name: solver.name().into(), kind, command: None };
        Self { entrant, counts: Some(solver.abilities().counts()), home }
    }

    /// The solver that searches for witnesses, housed as this one is.
    pub(super) fn referee(&self) -> Result<Self, Error> {
        let auto: Arc<dyn Solver> = registry::solver("auto")?.into();
        let home = if matches!(self.home, Home::Thread(_)) { Home::Thread(auto.clone()) } else { Home::Process(None) };
        Ok(Self::of(&*auto, Kind::Builtin, home))
    }

    pub(super) fn is_outside(&self) -> bool {
        self.entrant.command.is_some()
    }

    pub(super) fn start(&self) -> Result<Link, Error> {
        let link = match &self.home {
            Home::Process(folder) => Link::process(&self.entrant, folder.as_deref()),
            Home::Thread(solver) => Link::thread(Arc::clone(solver)),
        };
        link.map_err(|error| format!("no worker can be started for {}: {error}", self.entrant.name).into())
    }
}

/// The solvers in a run, under distinct names.
#[derive(Clone, Default)]
pub(crate) struct Field {
    pub(super) contenders: Vec<Contender>,
    /// Where outside programs run, if not in our own folder.
    folder: Option<PathBuf>,
}

impl Field {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self { contenders: Vec::new(), folder: Some(folder.to_owned()).filter(|folder| folder != Path::new("")) }
    }

    pub(crate) fn len(&self) -> usize {
        self.contenders.len()
    }

    /// Where outside programs run, if there are any and that is not our own folder.
    pub(super) fn folder_of_programs(&self) -> Option<String> {
        let folder = self.folder.as_ref().filter(|_| self.contenders.iter().any(Contender::is_outside))?;
        Some(folder.to_string_lossy().into())
    }

    /// Adds the built-in solvers in a list of names and groups. `none` is the empty list.
    pub(crate) fn add_solvers(&mut self, list: &str) -> Result<(), Error> {
        let specs = list.split(',').map(without_copy_mark).filter(|&spec| spec != "none");
        let (guests, builtin): (Vec<&str>, Vec<&str>) = specs.partition(|spec| guest(spec).is_some());
        if !builtin.is_empty() {
            for solver in registry::solvers(&builtin.join(","))? {
                self.add(Contender::of(&*solver, Kind::Builtin, Home::Process(None)));
            }
        }
        for solver in guests.into_iter().filter_map(guest) {
            self.add(Contender::of(&*solver, Kind::Library, Home::Process(None)));
        }
        Ok(())
    }

    /// Adds a solver that runs in a thread of this process.
    pub(super) fn add_own(&mut self, solver: Arc<dyn Solver>) {
        self.add(Contender::of(&*solver, Kind::Library, Home::Thread(solver.clone())));
    }

    /// Adds an outside program, which must exist.
    pub(crate) fn add_program(&mut self, kind: Kind, name: &str, command: &str) -> Result<(), Error> {
        let is_odd = |symbol: char| symbol.is_control() || symbol == '=';
        if name.trim().is_empty() || name.contains(is_odd) || RESERVED_NAMES.contains(&name) {
            return Err(format!("`{}` cannot be a solver's name", name.escape_debug()).into());
        }
        if self.has(name) {
            return Err(format!("two solvers are named `{name}`; give each its own name").into());
        }
        words(command).and_then(|words| self.find(&words[0])).map_err(|cause| format!("{name}: {cause}"))?;
        let entrant = Entrant { name: name.into(), kind, command: Some(command.into()) };
        let counts = (kind == Kind::Dimacs).then_some(true);
        self.add(Contender { entrant, counts, home: Home::Process(self.folder.clone()) });
        Ok(())
    }

    /// Adds each executable in a folder, named for its file. It gives a message for each file that it passes over.
    pub(crate) fn add_class(&mut self, class: &Path) -> Result<Vec<String>, Error> {
        let entries = fs::read_dir(self.locate(class)).map_err(|error| format!("{}: {error}", class.display()))?;
        let mut files: Vec<PathBuf> =
            entries.map(|entry| Ok(class.join(entry?.file_name()))).collect::<Result<_, Error>>()?;
        files.retain(|file| !file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
        files.sort();
        let (before, mut passed_over) = (self.contenders.len(), Vec::new());
        for file in &files {
            let command = file.to_str().and_then(|path| shlex::try_quote(path).ok());
            let Some(command) = command.filter(|_| self.is_executable(file)) else {
                passed_over.push(format!("{} is not entered, since it is no executable file", file.display()));
                continue;
            };
            let is_twin = files
                .iter()
                .any(|other| other != file && other.file_stem() == file.file_stem() && self.is_executable(other));
            let name = if is_twin { file.file_name() } else { file.file_stem() }.unwrap_or_default().to_string_lossy();
            let name = name.replace(|symbol: char| symbol.is_control() || symbol == '=', "_");
            self.add_program(
                Kind::External,
                &distinct(&name, |name| self.has(name) || RESERVED_NAMES.contains(&name)),
                &command,
            )?;
        }
        if self.contenders.len() == before {
            return Err(
                format!("{}: this folder holds no executable file; `chmod +x` makes one", class.display()).into()
            );
        }
        Ok(passed_over)
    }

    fn add(&mut self, mut contender: Contender) {
        contender.entrant.name = distinct(&contender.entrant.name, |name| self.has(name));
        self.contenders.push(contender);
    }

    fn has(&self, name: &str) -> bool {
        self.contenders.iter().any(|contender| contender.entrant.name == name)
    }

    fn locate(&self, path: &Path) -> PathBuf {
        self.folder.as_ref().map_or(path.to_owned(), |folder| folder.join(path))
    }

    fn is_executable(&self, path: &Path) -> bool {
        self.locate(path).metadata().is_ok_and(|file| os::is_executable(&file))
    }

    /// Refuses a program that is not there, so that a typing slip does not cost a run.
    fn find(&self, program: &str) -> Result<(), Error> {
        let (path, is_path) = (Path::new(program), program.contains(std::path::is_separator));
        let folders: Vec<PathBuf> = if is_path {
            vec![PathBuf::new()]
        } else {
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
        };
        let names = [program.to_owned(), format!("{program}{}", env::consts::EXE_SUFFIX)];
        if folders.iter().any(|folder| names.iter().any(|name| self.is_executable(&folder.join(name)))) {
            return Ok(());
        }
        Err(match (self.locate(path).is_file(), is_path) {
            (true, true) => format!("`{program}` is not executable; `chmod +x` it, or put its interpreter before it"),
            (true, false) => format!("no program `{program}` is on the PATH; write `./{program}` for the file here"),
            (false, true) => format!("there is no program `{program}`"),
            (false, false) => format!("no program `{program}` is on the PATH"),
        }
        .into())
    }
}

/// `name`, or `name#2` and so on if that is taken.
pub(super) fn distinct(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let copies = (2..).map(|copy| format!("{name}{COPY}{copy}"));
    [name.to_owned()].into_iter().chain(copies).find(|name| !is_taken(name)).expect("there is no last number")
}
