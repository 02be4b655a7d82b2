//! The entrants of a comparison: built-in solvers, outside programs, and a library user's own.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::class::{Confinement, Languages, Source, Submission, class_entries};
use super::error::Error;
use super::launcher::{Launcher, WorkerLocation};
use super::option_names::OptionNames;
use super::outside::engines::take_engines;
use super::outside::{digest_of, find_program, split_command};
use super::shared_library::FunctionAddress;
use super::solver_names::{distinct, extra_solver, without_copy_mark};
use super::stored_answers::{AnswerFile, StoredAnswers};
use super::user_model::UserModels;
use crate::format::ReadOptions;
use crate::registry;
use crate::results::{Entrant, EntrantKind, Header, ModelSource, Note, NoteKind, RESERVED_NAMES};
use crate::solver::Solver;
use crate::support::words::why_unopened;

/// The solvers in a run, under distinct names.
#[derive(Clone, Default)]
pub(crate) struct Entrants {
    pub(super) launchers: Vec<Launcher>,
    /// In the results, these come after the entrants that are run.
    pub(super) answers: Vec<StoredAnswers>,
    /// The notes on the files of a class that are not entered.
    pub(super) notes: Vec<Note>,
    /// Where outside programs run, if not in our own folder.
    folder: Option<PathBuf>,
    languages: Languages,
    /// The teacher's file of changes to the languages, as it was named.
    pub(super) languages_file: Option<String>,
    option_names: OptionNames,
    models: UserModels,
}

impl Entrants {
    /// No entrants yet. Outside programs will run in `folder`, which is our own if it is empty.
    pub(crate) fn new(folder: &Path, option_names: OptionNames) -> Self {
        let folder = (folder != Path::new("")).then(|| folder.to_owned());
        Self { folder, option_names, ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.launchers.len()
    }

    /// Where outside programs run, if there are any and that is not our own folder.
    pub(super) fn folder_of_programs(&self) -> Option<String> {
        let folder = self.folder.as_ref().filter(|_| self.all().any(Entrant::has_outside_code))?;
        Some(folder.to_string_lossy().into())
    }

    /// Adds the built-in solvers and installed engines in a list of names and groups. `none` is the empty list.
    pub(crate) fn add_solvers(&mut self, list: &str) -> Result<(), Error> {
        let specs = registry::expand_sweeps(list.split(',').map(without_copy_mark))?;
        let specs = specs.iter().map(String::as_str).filter(|&spec| spec != "none");
        let (extras, mut builtin): (Vec<&str>, Vec<&str>) = specs.partition(|spec| extra_solver(spec).is_some());
        let on_user_models = self.models.take_solvers(&mut builtin)?;
        let engines = take_engines(&mut builtin)?;
        if !builtin.is_empty() {
            for solver in registry::solvers(&builtin.join(","))? {
                self.add(Launcher::of(&*solver, EntrantKind::Builtin, WorkerLocation::Process(None)));
            }
        }
        for entrant in engines {
            self.add(Launcher::new(entrant, Some(true), WorkerLocation::Process(None)));
        }
        for launcher in on_user_models {
            self.add(launcher);
        }
        for solver in extras.into_iter().filter_map(extra_solver) {
            self.add(Launcher::of(&*solver, EntrantKind::Library, WorkerLocation::Process(None)));
        }
        Ok(())
    }

    /// Adds a user's model, which the solvers that are added from now on may name.
    pub(crate) fn add_model(&mut self, source: ModelSource) -> Result<(), Error> {
        self.models.add(source, &self.locate(Path::new("")))
    }

    /// Adds the engines that solve a user's model without being told to. Call it once, after all the other solvers.
    pub(crate) fn add_engines_for_models(&mut self) -> Result<(), Error> {
        for launcher in self.models.further_solvers(&self.launchers)? {
            self.add(launcher);
        }
        Ok(())
    }

    /// Adds a solver that runs in a thread of this process.
    pub(super) fn add_own(&mut self, solver: Arc<dyn Solver>) {
        self.add(Launcher::of(&*solver, EntrantKind::Library, WorkerLocation::Thread(solver.clone())));
    }

    /// Changes how the sources that are added from now on are built and run.
    pub(crate) fn read_languages(&mut self, file: &Path) -> Result<(), Error> {
        self.languages = Languages::read(&self.locate(file))?;
        self.languages_file = Some(file.to_string_lossy().into());
        Ok(())
    }

    /// Adds an outside program, which must exist. For a source, the command is the path of its file or folder.
    pub(crate) fn add_program(&mut self, kind: EntrantKind, name: &str, command: &str) -> Result<(), Error> {
        self.check_name(name)?;
        match kind {
            EntrantKind::Source => return self.add_source(name, command),
            EntrantKind::SharedLibrary => {
                return self.add_library(name, &command.parse().map_err(|cause| format!("{command}: {cause}"))?);
            }
            _ => {}
        }
        let folder = self.locate(Path::new(""));
        let with_name = |cause: Error| format!("{name}: {cause}");
        let command_words = split_command(command).map_err(with_name)?;
        let program = find_program(&command_words[0], &folder).map_err(with_name)?;
        let digest = digest_of(&program, &command_words[1..], &folder);
        let entrant = Entrant { digest: Some(digest), ..Entrant::new(name, kind, Some(command)) };
        let counts = kind.starts_for_each_puzzle().then_some(true);
        self.add(Launcher::new(entrant, counts, WorkerLocation::Process(self.folder.clone())));
        Ok(())
    }

    /// Adds a source, which is built as a library if it is given with a function, or has one in place of a `main`.
    fn add_source(&mut self, name: &str, path: &str) -> Result<(), Error> {
        if let Some(function) = path.parse().ok().filter(|_| !self.locate(Path::new(path)).exists()) {
            return self.add_library(name, &function);
        }
        let submission = self.open_submission(path)?;
        match submission.exported_function() {
            Some(symbol) => self.add_library(name, &FunctionAddress { path: path.into(), symbol, configuration: 0 })?,
            None => self.add_submission(Entrant::new(name, EntrantKind::Source, Some(path)), submission, None),
        }
        Ok(())
    }

    /// Adds a function in a shared library, or in a source that is built into one. No homework is entered so, since a
    /// worker is not confined.
    fn add_library(&mut self, name: &str, function: &FunctionAddress) -> Result<(), Error> {
        let entrant = Entrant::new(name, EntrantKind::SharedLibrary, Some(&function.to_string()));
        let with_path = |cause| format!("{}: {cause}", function.path);
        let file = self.locate(Path::new(&function.path));
        let metadata = file.metadata().map_err(|error| with_path(why_unopened(&error, "shared library or source")))?;
        if metadata.is_dir() || self.languages.is_source(&file) {
            let submission = self.open_submission(&function.path)?.into_library().map_err(with_path)?;
            self.add_submission(entrant, submission, None);
        } else if metadata.is_file() {
            let entrant = Entrant { digest: Some(digest_of(&file, &[], Path::new(""))), ..entrant };
            self.add(Launcher::new(entrant, Some(true), WorkerLocation::Process(self.folder.clone())));
        } else {
            return Err(with_path("a shared library is an ordinary file, and this is none".into()).into());
        }
        Ok(())
    }

    fn open_submission(&self, path: &str) -> Result<Submission, Error> {
        let submission = Submission::open(&self.locate(Path::new(path)), &self.languages, self.option_names);
        Ok(submission.map_err(|cause| format!("{path}: {cause}"))?)
    }

    /// Adds a file of stored answers.
    pub(crate) fn add_answers(&mut self, name: &str, file: AnswerFile, options: &ReadOptions) -> Result<(), Error> {
        self.check_name(name)?;
        self.answers.push(StoredAnswers::new(name, file, options));
        Ok(())
    }

    /// Adds each program, source and folder in a class's folder, named for its file. Any other file gets a note.
    pub(crate) fn add_class(&mut self, class: &Path, is_confined: bool) -> Result<(), Error> {
        let class_entries = class_entries(&self.locate(class), &self.languages, self.option_names);
        let class_entries = class_entries
            .map_err(|error| format!("{}: {}", class.display(), why_unopened(&error, "folder of submissions")))?;
        let student = |file: &Path| {
            let is_folder = self.locate(&class.join(file)).is_dir();
            if is_folder { file.as_os_str() } else { file.file_stem().unwrap_or_default() }.to_owned()
        };
        let entered = class_entries.iter().filter(|(_, submission)| submission.is_ok());
        let students: Vec<_> = entered.map(|(file, _)| student(file)).collect();
        if students.is_empty() {
            let languages = self.option_names.languages;
            let advice = format!("`chmod +x` makes a file executable, and {languages} adds a kind of source");
            return Err(
                format!("{}: this folder holds no executable file and no source; {advice}", class.display()).into()
            );
        }
        // If a student has several files, each is named with its extension, to tell them apart.
        let name = |file: &Path| {
            let has_several = students.iter().filter(|&other| *other == student(file)).count() > 1;
            let name = if has_several { file.as_os_str().to_owned() } else { student(file) };
            name.to_string_lossy().replace(is_barred_from_names, "_")
        };
        let names: Vec<String> = class_entries.iter().map(|(file, _)| name(file)).collect();
        let confinement = is_confined.then(|| self.confinement_for(class)).transpose()?;
        for ((file, submission), name) in class_entries.into_iter().zip(names) {
            let name = self.unused_name(&name);
            let path = class.join(&file);
            match submission.and_then(|submission| Ok((homework_entrant(&name, &path, &submission)?, submission))) {
                Ok((entrant, submission)) => self.add_submission(entrant, submission, confinement.clone()),
                Err(cause) => self.note_not_entered(&file.to_string_lossy(), cause),
            }
        }
        Ok(())
    }

    /// Whether a class's homework is among them.
    pub(crate) fn has_homework(&self) -> bool {
        self.all().any(|entrant| entrant.is_homework)
    }

    /// Keeps a file from confined homework, wherever it lies.
    pub(crate) fn hide_from_homework(&mut self, path: &Path) {
        for launcher in &mut self.launchers {
            if let WorkerLocation::Source(_, Some(confinement)) = &mut launcher.location {
                confinement.hide(path);
            }
        }
    }

    fn confinement_for(&self, class: &Path) -> Result<Confinement, Error> {
        let mut confinement = Confinement::new(&self.languages).map_err(|cause| {
            let advice = format!("{} runs it with your rights", self.option_names.unconfined);
            format!("homework cannot be confined on this system: {cause}; {advice}")
        })?;
        confinement.hide(&self.locate(class));
        Ok(confinement)
    }

    /// `name`, with a number if it is taken.
    pub(crate) fn unused_name(&self, name: &str) -> String {
        distinct(name, |name| self.has(name) || RESERVED_NAMES.contains(&name))
    }

    /// Leaves out a class's sources when resuming a run of the first release, which did not enter sources. Such a run
    /// is recognised by an outside program that has no digest.
    pub(super) fn continue_from(&mut self, stored: &Header) {
        if stored.solvers.iter().any(|entrant| entrant.kind == EntrantKind::External && entrant.digest.is_none()) {
            let sources: Vec<Launcher> =
                self.launchers.extract_if(.., |launcher| launcher.entrant.kind == EntrantKind::Source).collect();
            for source in sources {
                self.note_not_entered(&source.entrant.name, "the stored run was started without it");
            }
        }
    }

    fn add_submission(&mut self, entrant: Entrant, submission: Submission, confinement: Option<Confinement>) {
        let entrant = Entrant { digest: Some(submission.digest()), ..entrant };
        let counts = (entrant.kind == EntrantKind::SharedLibrary).then_some(true);
        self.add(Launcher::new(
            entrant,
            counts,
            WorkerLocation::Source(Arc::new(Source::new(submission)), confinement),
        ));
    }

    fn note_not_entered(&mut self, name: &str, cause: impl Display) {
        self.notes.push(Note::new(name, NoteKind::NotEntered, format!("is not entered, since {cause}")));
    }

    fn add(&mut self, mut launcher: Launcher) {
        launcher.entrant.name = distinct(&launcher.entrant.name, |name| self.has(name));
        launcher.option_names = self.option_names;
        self.launchers.push(launcher);
    }

    /// Every entrant, in the order of the results.
    pub(super) fn all(&self) -> impl Iterator<Item = &Entrant> {
        self.launchers.iter().map(|launcher| &launcher.entrant).chain(self.answers.iter().map(|file| &file.entrant))
    }

    fn check_name(&self, name: &str) -> Result<(), Error> {
        if name.trim().is_empty() || name.contains(is_barred_from_names) || RESERVED_NAMES.contains(&name) {
            return Err(format!("`{}` cannot be a solver's name", name.escape_debug()).into());
        }
        if self.has(name) {
            return Err(format!("two solvers are named `{name}`; give each its own name").into());
        }
        Ok(())
    }

    fn has(&self, name: &str) -> bool {
        self.all().any(|entrant| entrant.name == name)
    }

    fn locate(&self, path: &Path) -> PathBuf {
        self.folder.as_ref().map_or(path.to_owned(), |folder| folder.join(path))
    }
}

/// How the results name the submission at `path`. An executable is a program whose command is its path.
fn homework_entrant(name: &str, path: &Path, submission: &Submission) -> Result<Entrant, String> {
    let path = path.to_str().ok_or("its name is not UTF-8")?;
    let entrant = if submission.is_executable {
        let command = shlex::try_quote(path).map_err(|error| error.to_string())?;
        Entrant::new(name, EntrantKind::External, Some(&command))
    } else {
        Entrant::new(name, EntrantKind::Source, Some(path))
    };
    Ok(Entrant { is_homework: true, ..entrant })
}

/// Whether a name may not hold this symbol. The command that reproduces a finding gives a program as `NAME=COMMAND`.
fn is_barred_from_names(symbol: char) -> bool {
    symbol.is_control() || symbol == '='
}
