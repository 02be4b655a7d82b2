//! The tables of models by engines, one for each paradigm, with each model's size.

use crate::encode::ModelLanguage;
use crate::registry::model_options;
use crate::report::text::{Tone, mean};
use crate::report::text_table::{ColumnContent, TextTable, cell};
use crate::results::{Entrant, EntrantKind, Standing, Summary};
use crate::support::duration::show;

/// Each paradigm, with the counter of its models' constraints.
const PARADIGMS: [(ModelLanguage, &str, &str); 3] = [
    (ModelLanguage::Dimacs, "SAT", "clauses"),
    (ModelLanguage::Lp, "MIP", "constraints"),
    (ModelLanguage::MiniZinc, "MiniZinc", "constraints"),
];

/// A solver, seen as a model on an engine.
struct Pairing<'a> {
    model: String,
    engine: String,
    is_user_model: bool,
    standing: &'a Standing,
}

pub(super) fn tables(summary: &Summary) -> impl Iterator<Item = TextTable> {
    PARADIGMS.into_iter().filter_map(|(language, paradigm, constraints)| {
        let solvers = summary.header.solvers.iter().zip(&summary.all.solvers);
        let of_paradigm = solvers.filter(|(entrant, _)| entrant.model_language() == Some(language));
        let pairings: Vec<Pairing> = of_paradigm.map(|(entrant, standing)| Pairing::new(entrant, standing)).collect();
        table(&pairings, paradigm, constraints)
    })
}

/// There is no table if all the engines solve one model of ours.
fn table(pairings: &[Pairing], paradigm: &str, constraints: &str) -> Option<TextTable> {
    let models = distinct(pairings.iter().map(|pairing| pairing.model.as_str()));
    let engines = distinct(pairings.iter().map(|pairing| pairing.engine.as_str()));
    if models.len() < 2 && !pairings.iter().any(|pairing| pairing.is_user_model) {
        return None;
    }
    let mut table = TextTable::new(&format!("{paradigm} models by engines: mean size, and PAR-2"))
        .columns(ColumnContent::Name, ["model"])
        .columns(ColumnContent::Number, ["variables", constraints, "encoding"])
        .columns(ColumnContent::Number, engines.iter().copied());
    for model in models {
        let row: Vec<&Pairing> = pairings.iter().filter(|pairing| pairing.model == model).collect();
        // An engine that is killed leaves no counters, so the one with the most answers has seen the most of the model.
        let work = &row.iter().max_by_key(|pairing| pairing.standing.compared.answered)?.standing.work;
        let size = |counter: &str| cell(work.stats.get(counter).copied(), mean);
        let about_model = [model.to_owned(), size("variables"), size(constraints), cell(work.encoding_seconds, show)];
        let on_engine = |engine: &&str| row.iter().find(|pairing| pairing.engine == *engine).and_then(|it| it.figure());
        let figures = engines.iter().map(|engine| cell(on_engine(engine), String::from));
        table.push(None, Tone::Plain, about_model.into_iter().chain(figures));
    }
    Some(table.without_empty_columns())
}

impl<'a> Pairing<'a> {
    fn new(entrant: &Entrant, standing: &'a Standing) -> Self {
        // A second copy of a solver, as in `sat#2`, gets a column of its own.
        let (spec, copy) = entrant.name.split_at(entrant.name.find('#').unwrap_or(entrant.name.len()));
        let (engine, options) = match entrant.kind {
            EntrantKind::Builtin | EntrantKind::Installed => model_options::split(spec),
            _ => (spec.into(), Vec::new()),
        };
        let (model, engine) = match &entrant.model {
            Some(model) => (model.name.clone(), entrant.name_without_model()),
            None if options.is_empty() => ("(built in)".into(), engine + copy),
            None => (options.join(":"), engine + copy),
        };
        Self { model, engine, is_user_model: entrant.model.is_some(), standing }
    }

    /// Its PAR-2, if that is on the same puzzles as the others'.
    fn figure(&self) -> Option<String> {
        match self.standing {
            Standing { disqualified: true, .. } => Some("wrong".into()),
            Standing { rank: None, .. } => Some("no rank".into()),
            Standing { par2_seconds, .. } => par2_seconds.map(show),
        }
    }
}

/// The names in the order in which each first comes.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = Vec::new();
    for name in names {
        if !seen.contains(&name) {
            seen.push(name);
        }
    }
    seen
}
