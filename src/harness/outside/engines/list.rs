//! The list of engines, and the lookup from an entrant's name to its engine.

use super::command::EngineCommand;
use super::definition::{InstalledEngine, Interface};
use super::engine_solver::EngineSolver;
use super::{any_mip, cadical, cbc, chuffed, cp_sat, dimacs, gecode, glpk, highs, kissat, minisat, minizinc, scip};
use crate::harness::error::Error;
use crate::harness::outside::{LineSolver, split_command};
use crate::harness::solver_names::without_copy_mark;
use crate::registry;
use crate::registry::ModelOptions;
use crate::results::{Entrant, EntrantKind};
use crate::support::suggest;

pub(crate) const ENGINES: &[&InstalledEngine] = &[
    &cadical::ENGINE,
    &kissat::ENGINE,
    &minisat::ENGINE,
    &highs::ENGINE,
    &cbc::ENGINE,
    &glpk::ENGINE,
    &scip::ENGINE,
    &gecode::ENGINE,
    &chuffed::ENGINE,
    &cp_sat::ENGINE,
];

/// The group of the engines that are found on this machine.
pub(crate) const INSTALLED: &str = "installed";

/// The engine that a spec names, such as `cadical:encoding=minimal`.
pub(in crate::harness) fn named(spec: &str) -> Option<&'static InstalledEngine> {
    let name = without_copy_mark(spec).split(':').next()?;
    ENGINES.iter().copied().find(|engine| engine.name == name)
}

/// Removes the engines and the group `installed` from a list of solvers, and returns those engines as entrants.
/// Naming an engine that is not installed is an error.
pub(in crate::harness) fn take_engines(specs: &mut Vec<&str>) -> Result<Vec<Entrant>, Error> {
    let mut entrants = Vec::new();
    for &spec in specs.iter() {
        if let Some(engine) = named(spec) {
            ModelOptions::of(spec)?;
            let not_installed = |why| format!("{} is not installed: {why}; {}", engine.name, engine.install);
            entrants.push(engine.entrant(spec, engine.find().map_err(not_installed)?));
        } else if let Some(mistake) = naming_mistake(spec) {
            return Err(mistake.into());
        }
    }
    if specs.contains(&INSTALLED) {
        let others = ENGINES.iter().filter(|engine| !specs.contains(&engine.name));
        entrants.extend(others.filter_map(|engine| Some(engine.entrant(engine.name, engine.find().ok()?))));
    }
    specs.retain(|&spec| spec != INSTALLED && named(spec).is_none());
    Ok(entrants)
}

/// The error for a name that seems meant for an engine. The registry suggests only built-in solvers.
fn naming_mistake(spec: &str) -> Option<String> {
    let name = spec.split(':').next()?;
    if name == INSTALLED && spec != INSTALLED {
        return Some(format!("the group `{INSTALLED}` takes no options; name each engine"));
    }
    let engines = || ENGINES.iter().map(|engine| engine.name).chain([INSTALLED]);
    let built_in = registry::BACKENDS.iter().map(|backend| backend.name);
    let nearest = suggest::nearest(name, built_in.chain(engines()))?;
    (nearest != name && engines().any(|engine| engine == nearest))
        .then(|| format!("no solver is named `{}`; did you mean `{nearest}`?", name.escape_debug()))
}

/// The solver for an entrant that is started for each model.
pub(in crate::harness) fn engine_solver(entrant: &Entrant) -> Result<EngineSolver, Error> {
    let mut words = split_command(entrant.command.as_deref().unwrap_or_default())?;
    let command = match entrant.kind {
        EntrantKind::Dimacs => EngineCommand::of_user(words, dimacs::FILE_INTERFACE),
        EntrantKind::Mip => EngineCommand::of_user(words, any_mip::FILE_INTERFACE),
        EntrantKind::Minizinc => EngineCommand::of_user(words, minizinc::FILE_INTERFACE),
        _ => {
            let file_interface = named(&entrant.name).and_then(InstalledEngine::file_interface);
            let file_interface = file_interface.ok_or_else(|| format!("no engine is named `{}`", entrant.name))?;
            if entrant.model.is_some() {
                words.extend(gecode::arguments_for_user_models(entrant));
            }
            EngineCommand::new(words, file_interface, true)
        }
    };
    Ok(EngineSolver::new(command, model_options(entrant)?))
}

/// The options of our model in a named engine's spec. An engine that is entered by its command has none.
fn model_options(entrant: &Entrant) -> Result<ModelOptions, Error> {
    if matches!(entrant.kind, EntrantKind::Installed | EntrantKind::Scripted) && entrant.model.is_none() {
        Ok(ModelOptions::of(without_copy_mark(&entrant.name))?)
    } else {
        Ok(ModelOptions::DEFAULTS)
    }
}

/// The solver for an engine that a script of ours drives.
pub(in crate::harness) fn scripted_solver(entrant: &Entrant) -> Result<LineSolver, Error> {
    let Some(InstalledEngine { interface: Interface::Script(script), .. }) = named(&entrant.name) else {
        return Err(format!("no engine is named `{}`", entrant.name).into());
    };
    let words = split_command(entrant.command.as_deref().unwrap_or_default())?;
    let with_script = |word| if word == "{script}" { (*script).to_owned() } else { word };
    Ok(LineSolver::of_script(words.into_iter().map(with_script).collect(), model_options(entrant)?.has_implied_sums))
}
