//! The list of engines, and the lookup from an entrant's name to its engine.

use super::command::EngineCommand;
use super::definition::{InstalledEngine, Interface};
use super::engine_solver::EngineSolver;
use super::{any_mip, cadical, cbc, chuffed, cp_sat, dimacs, gecode, glpk, highs, kissat, minisat, minizinc, scip};
use crate::harness::error::Error;
use crate::harness::outside::split_command;
use crate::harness::solver_names::without_copy_mark;
use crate::results::{Entrant, EntrantKind};
use crate::{registry, suggest};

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

fn named(name: &str) -> Option<&'static InstalledEngine> {
    ENGINES.iter().copied().find(|engine| engine.name == name)
}

/// Removes the engines' names and the group `installed` from a list of solvers, and returns those engines as entrants.
/// Naming an engine that is not installed is an error.
pub(in crate::harness) fn take_engines(names: &mut Vec<&str>) -> Result<Vec<Entrant>, Error> {
    let mut entrants = Vec::new();
    for &name in names.iter() {
        if let Some(engine) = named(name) {
            let version = engine.find().map_err(|why| format!("{name} is not installed: {why}; {}", engine.install))?;
            entrants.push(engine.entrant(version));
        } else if let Some(mistake) = naming_mistake(name) {
            return Err(mistake.into());
        }
    }
    if names.contains(&INSTALLED) {
        let others = ENGINES.iter().filter(|engine| !names.contains(&engine.name));
        entrants.extend(others.filter_map(|engine| Some(engine.entrant(engine.find().ok()?))));
    }
    names.retain(|&name| name != INSTALLED && named(name).is_none());
    Ok(entrants)
}

/// The error for a name that seems meant for an engine. The registry suggests only built-in solvers.
fn naming_mistake(spec: &str) -> Option<String> {
    let name = spec.split(':').next()?;
    if registry::ENGINE_NAMES.contains(&name) && spec != INSTALLED {
        return Some(format!("`{name}` takes no options; to set its own, enter it with a command"));
    }
    let engines = || ENGINES.iter().map(|engine| engine.name).chain([INSTALLED]);
    let built_in = registry::BACKENDS.iter().map(|backend| backend.name);
    let nearest = suggest::nearest(name, built_in.chain(engines()))?;
    (nearest != name && engines().any(|engine| engine == nearest))
        .then(|| format!("no solver is named `{}`; did you mean `{nearest}`?", name.escape_debug()))
}

/// The solver for an entrant that is started for each model.
pub(in crate::harness) fn engine_solver(entrant: &Entrant) -> Result<EngineSolver, Error> {
    let words = split_command(entrant.command.as_deref().unwrap_or_default())?;
    let command = match entrant.kind {
        EntrantKind::Dimacs => EngineCommand::of_user(words, dimacs::FILE_INTERFACE),
        EntrantKind::Mip => EngineCommand::of_user(words, any_mip::FILE_INTERFACE),
        EntrantKind::Minizinc => EngineCommand::of_user(words, minizinc::FILE_INTERFACE),
        _ => {
            let file_interface = named(without_copy_mark(&entrant.name)).and_then(InstalledEngine::file_interface);
            let file_interface = file_interface.ok_or_else(|| format!("no engine is named `{}`", entrant.name))?;
            EngineCommand::new(words, file_interface)
        }
    };
    Ok(EngineSolver::new(command))
}

/// The command of an engine that a script of ours drives, with the script's text in its place.
pub(in crate::harness) fn script_command(entrant: &Entrant) -> Result<Vec<String>, Error> {
    let Some(InstalledEngine { interface: Interface::Script(script), .. }) = named(without_copy_mark(&entrant.name))
    else {
        return Err(format!("no engine is named `{}`", entrant.name).into());
    };
    let words = split_command(entrant.command.as_deref().unwrap_or_default())?;
    Ok(words.into_iter().map(|word| if word == "{script}" { (*script).to_owned() } else { word }).collect())
}
