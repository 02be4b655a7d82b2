//! A spec such as `cadical:encoding=minimal` names an engine and a model. This tells the two apart.

use super::{ENGINE_NAMES, UnknownSolver, list, parse};
use crate::backends::sat::EngineName;
use crate::encode::{AtMostOne, Encoding, ModelLanguage, Scope};

/// The options that choose a solver's model. Any other is its engine's.
const OF_THE_MODEL: [&str; 4] = ["model", "encoding", "at-most-one", "implied"];

/// The options that shape our model for an installed engine. They have the names, values and defaults that they have on
/// the built-in solver of the same paradigm.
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

    /// The options in the spec of an installed engine.
    pub(crate) fn of(spec: &str) -> Result<Self, UnknownSolver> {
        let (name, mut options) = parse(spec);
        let mut chosen = Self::DEFAULTS;
        match language(spec) {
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

/// The language of the model that a solver takes, if it is a general engine that could take it from a file.
pub(crate) fn language(spec: &str) -> Option<ModelLanguage> {
    match parse(spec).0 {
        "sat" => Some(ModelLanguage::Dimacs),
        "lp" => Some(ModelLanguage::Lp),
        name => ENGINE_NAMES.iter().find(|&&(engine, _)| engine == name)?.1,
    }
}

/// The spec without the options of its model, and those options: `sat:engine=batsat` and `["encoding=minimal"]`.
pub(crate) fn split(spec: &str) -> (String, Vec<&str>) {
    let is_of_the_model = |part: &&str| part.split_once('=').is_some_and(|(option, _)| OF_THE_MODEL.contains(&option));
    let (model, engine): (Vec<&str>, Vec<&str>) = spec.split(':').partition(is_of_the_model);
    (engine.join(":"), model)
}

/// The engine that a spec of `sat` names, which must hold no option of the model.
pub(crate) fn sat_engine(spec: &str) -> Result<EngineName, UnknownSolver> {
    super::solver(spec)?;
    Ok(list::sat_engine(&mut parse(spec).1))
}

/// A spec for each engine of `sat`.
pub(crate) fn sat_specs() -> Vec<String> {
    let others = list::ENGINES[1..].iter().map(|(name, _)| format!("sat:engine={name}"));
    ["sat".to_owned()].into_iter().chain(others).collect()
}
