//! Defines an installed engine: how to start it, which model it takes, and how to read its answer.

use std::env;

use super::output::{EngineAnswer, EngineOutput};
use crate::encode::ModelLanguage;
use crate::results::{Entrant, EntrantKind};

/// An engine that can be entered by name once it is installed.
pub(crate) struct InstalledEngine {
    pub(crate) name: &'static str,
    /// Its paradigm, and its name as its makers write it.
    pub(crate) summary: &'static str,
    /// How to get it, as the end of a sentence.
    pub(crate) install: &'static str,
    /// The program to look for on the `PATH`, unless the environment variable names another.
    pub(super) program: &'static str,
    pub(super) variable: &'static str,
    /// What follows the program in its command. `{model}`, `{solution}` and `{folder}` stand for paths.
    pub(super) arguments: &'static [&'static str],
    pub(super) version: VersionQuery,
    pub(super) interface: Interface,
}

/// How to learn an engine's version.
pub(super) enum VersionQuery {
    /// The arguments that make the program print its version, and the label that precedes the version on its line.
    Printed(&'static [&'static str], &'static str),
    /// Like `Printed`, for an engine that runs inside another program, as Gecode does in MiniZinc. If no version is
    /// printed, the engine is missing. So it is if its version is older than `oldest`, such as `[9, 9]`.
    Hosted { arguments: &'static [&'static str], label: &'static str, oldest: &'static [u32] },
    /// The program cannot print its version.
    Unavailable,
}

/// How an engine gets a puzzle.
pub(super) enum Interface {
    /// It is started for each model, which it reads from a file.
    Files(FileInterface),
    /// This script, which `{script}` stands for in the command, is started once and speaks the JSON protocol.
    Script(&'static str),
}

/// How to talk to an engine through files: the language of its model, and the function that reads its answer.
#[derive(Clone, Copy)]
pub(super) struct FileInterface {
    pub(super) language: ModelLanguage,
    pub(super) read: fn(&EngineOutput) -> EngineAnswer,
    /// The name and text of each further file that the command needs in `{folder}`.
    pub(super) files: &'static [(&'static str, &'static str)],
    /// The arguments that hand it `{seed}`, which come straight after the program.
    pub(super) seeding: &'static [&'static str],
}

impl FileInterface {
    /// An interface with no further file and no seed.
    pub(super) const fn new(language: ModelLanguage, read: fn(&EngineOutput) -> EngineAnswer) -> Self {
        Self { language, read, files: &[], seeding: &[] }
    }
}

impl InstalledEngine {
    /// The program that runs it here.
    pub(super) fn program(&self) -> String {
        env::var(self.variable).ok().filter(|path| !path.is_empty()).unwrap_or_else(|| self.program.into())
    }

    /// The words of its command, with `program` as the first.
    pub(super) fn words(&self, program: &str) -> Vec<String> {
        [program].iter().chain(self.arguments).map(|&word| word.into()).collect()
    }

    pub(super) fn file_interface(&self) -> Option<FileInterface> {
        match self.interface {
            Interface::Files(file_interface) => Some(file_interface),
            Interface::Script(_) => None,
        }
    }

    /// The engine as a solver in a comparison, under a name that may hold options.
    pub(super) fn entrant(&self, spec: &str, version: String) -> Entrant {
        let words = self.words(&self.program());
        let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        let kind = match self.interface {
            Interface::Files(_) => EntrantKind::Installed,
            Interface::Script(_) => EntrantKind::Scripted,
        };
        Entrant { version: Some(version), ..Entrant::new(spec, kind, Some(&command)) }
    }
}
