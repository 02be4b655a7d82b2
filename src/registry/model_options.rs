//! The options that shape our model for an installed engine, as in `cadical:encoding=minimal`.

use super::{UnknownSolver, parse};
use crate::encode::{AtMostOne, Encoding, ModelLanguage, Scope};

/// They have the names, values and defaults that they have on the built-in solver of the same paradigm.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ModelOptions {
    pub(crate) encoding: Encoding,
    pub(crate) at_most_one: Option<AtMostOne>,
    pub(crate) scope: Scope,
    pub(crate) has_implied_sums: bool,
}

impl ModelOptions {
    pub(crate) const DEFAULTS: Self =
        Self { encoding: Encoding::Reduced, at_most_one: None, scope: Scope::Reduced, has_implied_sums: false };

    /// The options in the spec of an engine that takes its model in this language, or else as JSON.
    pub(crate) fn of(spec: &str, language: Option<ModelLanguage>) -> Result<Self, UnknownSolver> {
        let (name, mut options) = parse(spec);
        let mut chosen = Self::DEFAULTS;
        match language {
            Some(ModelLanguage::Dimacs) => {
                chosen.encoding = options.choose("encoding", Encoding::NAMED);
                chosen.at_most_one = options.choose("at-most-one", AtMostOne::NAMED);
            }
            Some(ModelLanguage::Lp) => chosen.scope = options.choose("model", Scope::NAMED),
            Some(ModelLanguage::MiniZinc) | None => {}
        }
        chosen.has_implied_sums = options.choose_implied();
        match options.fault(name, Vec::new) {
            Some(fault) => Err(UnknownSolver(fault)),
            None => Ok(chosen),
        }
    }
}
