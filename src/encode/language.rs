//! The languages in which engines take their models.

/// The file format of a model, which also tells its paradigm.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ModelLanguage {
    Dimacs,
    Lp,
    MiniZinc,
}

impl ModelLanguage {
    /// The name of the model's file. Engines tell the format by its extension.
    pub(crate) fn file_name(self) -> &'static str {
        match self {
            Self::Dimacs => "model.cnf",
            Self::Lp => "model.lp",
            Self::MiniZinc => "model.mzn",
        }
    }
}
