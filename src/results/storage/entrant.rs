//! An entrant, which is a solver in a comparison, as the results store it: its name, its kind and its command.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::instruction_count::InstructionCount;
use crate::encode::ModelLanguage;
use crate::registry::model_options;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    /// For a built-in solver, its spec, such as `sat:encoding=minimal`.
    pub name: String,
    pub kind: EntrantKind,
    /// An outside solver's command, as the user gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// An installed engine's version, as it gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// A hash of the files that its command names, which tells when a program has been edited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// Whether it is one of the submissions of a class.
    #[serde(default, rename = "homework", skip_serializing_if = "std::ops::Not::not")]
    pub is_homework: bool,
    /// It is set in a header that follows the measurements, if the run counted instructions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instructions: Option<InstructionCount>,
    /// The user's model that it solves in place of ours. Its name then holds `:model=NAME`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<ModelSource>,
    /// For stored answers, what was scored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<AnswerSource>,
}

/// A user's model, as the user entered it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ModelSource {
    pub name: String,
    /// The command of its encoder, or the path of its MiniZinc file.
    pub source: String,
    /// Whether a library user entered it, perhaps as a function, so that no command line can name it.
    #[serde(default, rename = "hosted", skip_serializing_if = "std::ops::Not::not")]
    pub is_hosted: bool,
}

impl ModelSource {
    pub(crate) fn new(name: &str, source: &str) -> Self {
        Self { name: name.into(), source: source.into(), is_hosted: false }
    }
}

/// Where stored answers come from. It prints as ``the column `pred` of model.csv, tied to the puzzles by `id` ``.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct AnswerSource {
    pub file: String,
    /// It is missing for a file that has no columns.
    pub column: Option<String>,
    /// The column that ties a row to its puzzle. It is missing where their order does.
    pub matched_by: Option<String>,
}

impl fmt::Display for AnswerSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = self.column.as_ref().map(|column| format!("the column `{column}` of ")).unwrap_or_default();
        let tie = self.matched_by.as_ref().map_or("their order".into(), |column| format!("`{column}`"));
        write!(f, "{column}{}, tied to the puzzles by {tie}", self.file)
    }
}

impl Entrant {
    pub(crate) fn new(name: &str, kind: EntrantKind, command: Option<&str>) -> Self {
        Self {
            name: name.into(),
            kind,
            command: command.map(String::from),
            version: None,
            digest: None,
            is_homework: false,
            model: None,
            instructions: None,
            answers: None,
        }
    }

    /// The part of it that a plan's hash covers. A new version or an edit of the program does not change the plan, and
    /// only gets a note.
    pub(crate) fn identity(&self) -> Self {
        Self { model: self.model.clone(), ..Self::new(&self.name, self.kind, self.command.as_deref()) }
    }

    /// Whether its answers rest on a program or a model that is not part of this one.
    pub(crate) fn has_outside_code(&self) -> bool {
        self.command.is_some() || self.model.is_some()
    }

    /// Its name without the option that names a user's model.
    pub(crate) fn name_without_model(&self) -> String {
        match &self.model {
            Some(model) => self.name.replacen(&format!(":model={}", model.name), "", 1),
            None => self.name.clone(),
        }
    }

    /// The language in which it takes its model, if it is a general engine.
    pub(crate) fn model_language(&self) -> Option<ModelLanguage> {
        match self.kind {
            EntrantKind::Dimacs => Some(ModelLanguage::Dimacs),
            EntrantKind::Mip => Some(ModelLanguage::Lp),
            EntrantKind::Minizinc => Some(ModelLanguage::MiniZinc),
            EntrantKind::Builtin | EntrantKind::Installed => model_options::language(self.name.split('#').next()?),
            _ => None,
        }
    }
}

/// How a solver is run, which decides how a command line names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EntrantKind {
    /// From the registry.
    Builtin,
    /// A program that answers a line at a time.
    External,
    /// A program that answers at the end of its input, so that its times are shares of a batch.
    Batch,
    /// A source file or folder, which is built and then run like `External`. Its `command` is its path.
    Source,
    /// A C function in a shared library, or in a source that is built into one. Its `command` is `PATH:SYMBOL`.
    #[serde(rename = "shared-library")]
    SharedLibrary,
    /// A program that speaks the JSON protocol.
    Json,
    /// A SAT solver that reads DIMACS.
    Dimacs,
    /// A MIP solver that reads the CPLEX LP format.
    Mip,
    /// A solver behind MiniZinc.
    Minizinc,
    /// An installed engine that we know by name, and start for each model.
    Installed,
    /// An installed engine that a script of ours drives, which is started once.
    Scripted,
    /// A library user's program on the JSON protocol, such as the host of a Python function. No command line names it.
    Hosted,
    /// A library user's own `Solver`, which no command line can name.
    Library,
    /// Stored answers, which are scored and have no time.
    Answers,
}

impl EntrantKind {
    /// Whether it runs inside its worker, so that its times include no pipe and no start of a program.
    pub(crate) fn is_in_process(self) -> bool {
        matches!(self, Self::Builtin | Self::Library | Self::SharedLibrary)
    }

    /// Whether it is a user's program that keeps running, and answers each puzzle with a line.
    pub(crate) fn answers_line_by_line(self) -> bool {
        matches!(self, Self::External | Self::Source | Self::Json | Self::Hosted)
    }

    /// Whether every solver of this kind is started anew for each puzzle. An `External` one may choose to be.
    pub(crate) fn starts_for_each_puzzle(self) -> bool {
        matches!(self, Self::Dimacs | Self::Mip | Self::Minizinc | Self::Installed)
    }
}
