//! The languages in which engines take their models.

use super::{lp_file, read_dimacs};

/// The file format of a model, which also tells its paradigm.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ModelLanguage {
    Dimacs,
    Lp,
    MiniZinc,
}

/// Why the text that an encoder printed is no model.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct MalformedModel {
    /// The line where that shows, from 1, unless the fault is in the whole.
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
}

impl MalformedModel {
    pub(super) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub(super) fn as_a_whole(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

impl ModelLanguage {
    /// The language of what an encoder printed, by its first line that is no comment.
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        if read_dimacs::starts_with_header(text) {
            Some(Self::Dimacs)
        } else {
            lp_file::starts_with_objective(text).then_some(Self::Lp)
        }
    }

    /// What a model in it is, as in "the engine takes ...".
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Dimacs => "DIMACS clauses",
            Self::Lp => "an LP file",
            Self::MiniZinc => "a MiniZinc file",
        }
    }

    /// The name of the model's file. Engines tell the format by its extension.
    pub(crate) fn file_name(self) -> &'static str {
        match self {
            Self::Dimacs => "model.cnf",
            Self::Lp => "model.lp",
            Self::MiniZinc => "model.mzn",
        }
    }
}
