//! Decides which engines solve each of a user's models, and refuses an engine of the wrong paradigm.

use std::path::Path;
use std::sync::Arc;

use super::UserModel;
use crate::encode::{ModelLanguage, Scope};
use crate::harness::digest::Digest;
use crate::harness::error::Error;
use crate::harness::launcher::{Launcher, WorkerLocation};
use crate::harness::outside::engines::{ENGINES, named, take_engines};
use crate::registry::model_options;
use crate::results::{Entrant, EntrantKind, ModelSource};
use crate::support::suggest;
use crate::support::words::{list, plain};

/// The user's models in a run.
#[derive(Clone, Default)]
pub(in crate::harness) struct UserModels {
    models: Vec<Arc<UserModel>>,
    /// The engines that the list of solvers names one by one, without the options of their models.
    listed_engines: Vec<String>,
}

impl UserModels {
    pub(in crate::harness) fn add(&mut self, source: ModelSource, folder: &Path) -> Result<(), Error> {
        let name = source.name.clone();
        let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_.".contains(symbol);
        if name.is_empty() || !name.chars().all(is_plain) {
            return Err(format!("`{}` cannot be a model's name; use letters, digits, - and _", plain(&name)).into());
        } else if is_ours(&name) || self.named(&name).is_some() {
            return Err(format!("another model is named `{name}`; give each its own name").into());
        }
        let model = UserModel::open(source, folder).map_err(|cause| format!("the model {name}: {cause}"))?;
        self.models.push(Arc::new(model));
        Ok(())
    }

    /// Removes the solvers that name a user's model, such as `sat:model=mine`, from a list, and returns their launchers.
    pub(in crate::harness) fn take_solvers(&mut self, specs: &mut Vec<&str>) -> Result<Vec<Launcher>, Error> {
        let mut launchers = Vec::new();
        for spec in std::mem::take(specs) {
            let (engine, options) = model_options::split(spec);
            match self.chosen_by(&engine, &options)? {
                Some(model) => launchers.push(model.launcher(spec, &engine)?),
                None => specs.push(spec),
            }
            if !self.listed_engines.contains(&engine) {
                self.listed_engines.push(engine);
            }
        }
        Ok(launchers)
    }

    /// The launchers that the models need beside those that are `entered`.
    ///
    /// An engine that is entered by its command solves every model in its language. A model that no solver names goes
    /// to each listed engine that takes it. If that leaves it with none, it goes to every engine that is here.
    pub(in crate::harness) fn further_solvers(&self, entered: &[Launcher]) -> Result<Vec<Launcher>, Error> {
        let mut launchers = Vec::new();
        for model in &self.models {
            let is_named = entered.iter().any(|launcher| launcher.entrant.model.as_ref() == Some(&model.source));
            let language = model.language.unwrap_or(ModelLanguage::Dimacs);
            let by_command: Vec<&Launcher> =
                entered.iter().filter(|it| is_command_for(language, &it.entrant)).collect();
            let mut engines = self.listed_engines.clone();
            engines.retain(|engine| !is_named && language_taken_by(engine) == Some(language));
            if !is_named && engines.is_empty() && by_command.is_empty() {
                engines =
                    engines_here(language).map_err(|cause| format!("the model {}: {cause}", model.source.name))?;
            }
            for engine in engines {
                launchers.push(model.launcher(&model.spec_on(&engine), &engine)?);
            }
            for launcher in by_command {
                launchers.push(model.solved_by(launcher.clone(), &model.spec_on(&launcher.entrant.name)));
            }
        }
        Ok(launchers)
    }

    fn named(&self, name: &str) -> Option<&Arc<UserModel>> {
        self.models.iter().find(|model| model.source.name == name)
    }

    /// The user's model that these options of an engine choose, if any.
    fn chosen_by(&self, engine: &str, options: &[&str]) -> Result<Option<&Arc<UserModel>>, Error> {
        let Some(name) = options.iter().find_map(|option| option.strip_prefix("model=")) else { return Ok(None) };
        let language = model_options::language(engine);
        let has_models_of_ours = language == Some(ModelLanguage::Lp);
        match self.named(name) {
            Some(_) if options.len() > 1 => {
                let options = list(options.iter().map(|option| format!("`{}`", plain(option))));
                Err(format!("`{}` is given {options}, but a model of your own takes no options", plain(engine)).into())
            }
            Some(model) => Ok(Some(model)),
            // The registry has the right message for these.
            None if language.is_none() || has_models_of_ours && (is_ours(name) || self.models.is_empty()) => Ok(None),
            None if self.models.is_empty() => Err(format!("no model is entered as `{}`", plain(name)).into()),
            None => {
                let hint = suggest::hint(name, self.models.iter().map(|model| model.source.name.as_str()));
                Err(format!("no model is entered as `{}`; {hint}", plain(name)).into())
            }
        }
    }
}

impl UserModel {
    fn spec_on(&self, engine: &str) -> String {
        format!("{engine}:model={}", self.source.name)
    }

    /// The launcher of this model on a built-in or an installed engine, under the name `spec`.
    fn launcher(self: &Arc<Self>, spec: &str, engine: &str) -> Result<Launcher, Error> {
        self.check_paradigm(engine)?;
        let entrant = match take_engines(&mut vec![engine])?.pop() {
            Some(installed) => installed,
            None => {
                model_options::sat_engine(engine)?;
                Entrant::new(engine, EntrantKind::Builtin, None)
            }
        };
        Ok(self.solved_by(Launcher::new(entrant, Some(true), WorkerLocation::Process(None)), spec))
    }

    fn solved_by(self: &Arc<Self>, engine: Launcher, spec: &str) -> Launcher {
        let mut digest = Digest::default();
        for part in engine.entrant.digest.iter().chain([&self.digest]) {
            digest.add(part.as_bytes());
        }
        let model = Some(self.source.clone());
        let entrant = Entrant { name: spec.into(), model, digest: Some(digest.finish()), ..engine.entrant };
        Launcher { entrant, model: Some(Arc::clone(self)), ..engine }
    }

    fn check_paradigm(&self, engine: &str) -> Result<(), Error> {
        let taken = language_taken_by(engine);
        // An encoder that failed in practice may write either of the languages that encoders write.
        let possible = self.language.map_or(vec![ModelLanguage::Dimacs, ModelLanguage::Lp], |language| vec![language]);
        if taken.is_some_and(|taken| possible.contains(&taken)) {
            return Ok(());
        }
        let what = self.language.map_or("an encoder's", ModelLanguage::noun);
        let able = list(possible.into_iter().flat_map(engines_for));
        let name = &self.source.name;
        Err(format!("`{}` cannot solve the model {name}, which is {what}; {able} can", plain(engine)).into())
    }
}

/// Whether a name is that of one of our own models, as in `highs:model=full`.
fn is_ours(name: &str) -> bool {
    Scope::NAMED.iter().any(|&(ours, _)| ours == name)
}

/// The language in which an engine takes a user's model. The built-in `lp` reads no file.
fn language_taken_by(engine: &str) -> Option<ModelLanguage> {
    model_options::language(engine).filter(|&language| language == ModelLanguage::Dimacs || named(engine).is_some())
}

/// Whether an entrant is an engine for this language that was entered by its command, and solves our own model.
fn is_command_for(language: ModelLanguage, entrant: &Entrant) -> bool {
    let is_named = matches!(entrant.kind, EntrantKind::Builtin | EntrantKind::Installed);
    !is_named && entrant.model.is_none() && entrant.model_language() == Some(language)
}

/// The names of the engines that take a user's model in this language, installed or not.
fn engines_for(language: ModelLanguage) -> impl Iterator<Item = &'static str> {
    let names = ["sat"].into_iter().chain(ENGINES.iter().map(|engine| engine.name));
    names.filter(move |name| language_taken_by(name) == Some(language))
}

/// The specs of the built-in and the installed engines for this language. It is an error if there is none.
fn engines_here(language: ModelLanguage) -> Result<Vec<String>, String> {
    let mut specs = Vec::new();
    for name in engines_for(language) {
        match named(name) {
            Some(engine) => specs.extend(engine.find().is_ok().then(|| name.to_owned())),
            None => specs.extend(model_options::sat_specs()),
        }
    }
    match engines_for(language).find_map(named).filter(|_| specs.is_empty()) {
        Some(first) => Err(format!("no engine for it is installed, such as {}; {}", first.name, first.install)),
        None => Ok(specs),
    }
}
