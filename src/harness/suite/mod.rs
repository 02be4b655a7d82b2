//! A suite: a TOML file that names solvers, sets and limits. `docs/suites.md` describes it.

mod schema;
mod sets;

use std::io;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use crate::format::ReadOptions;
use crate::harness::default_seed::default_seed;
use crate::harness::entrants::Entrants;
use crate::harness::error::Error;
use crate::harness::memory_limit;
use crate::harness::option_names::OptionNames;
use crate::harness::plan::{DEFAULT_TIMEOUT, Plan, RunSettings};
use crate::harness::stored_answers::AnswerFile;
use crate::harness::toml_file::TomlFile;
use crate::results::{EntrantKind, ModelSource, ResultsFile, Shard, Timing};
use crate::support::{duration, suggest};
use schema::{AnswerEntry, SuiteTable, parse_scalar};
use sets::{SPELLING, SetReader};

macro_rules! shipped {
    ($($name:literal),*) => {
        /// The suites that the binary embeds: each one's name and its text.
        pub(crate) const SHIPPED: &[(&str, &str)] =
            &[$((concat!("@", $name), include_str!(concat!("../../../puzzles/", $name, ".toml")))),*];
    };
}

shipped!(
    "core",
    "encodings",
    "scaling",
    "phase-transition",
    "difficulty",
    "variants",
    "paradigms",
    "heavy-tails",
    "at-most-one"
);

pub(crate) struct Suite {
    /// A shipped suite has `@name` as its path.
    file: TomlFile,
    is_shipped: bool,
}

impl Suite {
    /// Reads a file, or a shipped suite named as `@name`.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let name = path.to_string_lossy();
        match SHIPPED.iter().find(|suite| suite.0 == name) {
            Some((_, text)) => Ok(Self { file: TomlFile::of(path, text), is_shipped: true }),
            None if name.starts_with('@') && !path.exists() => {
                let hint = suggest::hint(&name, SHIPPED.iter().map(|suite| suite.0));
                Err(format!("{name}: no shipped suite has this name; {hint}").into())
            }
            None => Ok(Self { file: TomlFile::read(path)?, is_shipped: false }),
        }
    }

    /// The argument that names this suite from any folder.
    pub(crate) fn address(&self) -> io::Result<PathBuf> {
        if self.is_shipped { Ok(self.file.path.clone()) } else { std::path::absolute(&self.file.path) }
    }

    /// Makes the plan: finds the suite's solvers, and reads or generates its puzzles. The plan is for all of the
    /// run, also if only one `shard` of it is to be measured into `out`.
    pub(crate) fn plan(&self, shard: Option<Shard>, out: Option<&Path>) -> Result<Plan, Error> {
        let table: SuiteTable = self.file.parse()?;
        let mut entrants = self.entrants(&table)?;
        entrants.hide_from_homework(&self.file.path);
        let is_new_shard = shard.is_some() && out.and_then(ResultsFile::first_header).is_none();
        if is_new_shard && entrants.has_homework() && table.seed.is_none() {
            return Err(self.lacks("seed, which the shards of a class must share", "seed = and a long random number"));
        }
        let settings = RunSettings {
            limit: parse_scalar(&self.file, &table.limit, str::parse)?,
            timeout: parse_scalar(&self.file, &table.timeout, duration::parse)?
                .or(duration::parse(DEFAULT_TIMEOUT).ok()),
            memory_bytes: parse_scalar(&self.file, &table.memory, memory_limit::parse)?,
            timing: if table.throughput { Timing::Throughput } else { Timing::Latency },
            repeats: table.repeats.unwrap_or(NonZeroU32::MIN),
            seeds: table.seeds,
            seed: table.seed.unwrap_or_else(|| default_seed(&entrants, out)),
        };
        let mut plan =
            Plan::new(entrants, settings).map_err(|_| self.lacks("solver", "solvers = [\"candidates\", \"sat\"]"))?;
        if table.sets.is_empty() {
            return Err(self.lacks("set", "[[sets]] and then path = \"puzzles.txt\""));
        }
        plan.title = table.title.clone().or_else(|| Some(self.file.path.file_stem()?.to_string_lossy().into()));
        let reader = SetReader { file: &self.file };
        for set in &table.sets {
            reader.add_sets(&mut plan, &table, set)?;
        }
        plan.score_answers()?;
        Ok(plan)
    }

    fn entrants(&self, table: &SuiteTable) -> Result<Entrants, Error> {
        let option_names = OptionNames {
            batch: "under `[batch]`",
            languages: "the key `languages`",
            unconfined: "`unconfined = true`",
        };
        let mut entrants = Entrants::new(self.file.folder(), option_names);
        for (name, source) in &table.model {
            let model = ModelSource::new(name, source.get_ref());
            entrants.add_model(model).map_err(|cause| self.file.fault(source, cause))?;
        }
        // Each entry is first tried alone, so that an error can give its line. They are then added together, since
        // groups may overlap.
        for solver in &table.solvers {
            entrants.clone().add_solvers(solver.get_ref()).map_err(|cause| self.file.fault(solver, cause))?;
        }
        if !table.solvers.is_empty() {
            entrants.add_solvers(
                &table.solvers.iter().map(|solver| solver.get_ref().as_str()).collect::<Vec<_>>().join(","),
            )?;
        }
        if let Some(languages) = &table.languages {
            entrants.read_languages(languages.get_ref()).map_err(|cause| self.file.fault(languages, cause))?;
        }
        for (kind, programs) in [
            (EntrantKind::External, &table.external),
            (EntrantKind::Batch, &table.batch),
            (EntrantKind::Json, &table.external_json),
            (EntrantKind::Dimacs, &table.dimacs),
            (EntrantKind::Mip, &table.mip),
            (EntrantKind::Minizinc, &table.minizinc),
            (EntrantKind::Source, &table.source),
            (EntrantKind::SharedLibrary, &table.library),
        ] {
            for (name, command) in programs {
                entrants.add_program(kind, name, command.get_ref()).map_err(|cause| self.file.fault(command, cause))?;
            }
        }
        if let Some(class) = &table.class {
            entrants.add_class(class.get_ref(), !table.unconfined).map_err(|cause| self.file.fault(class, cause))?;
        }
        entrants.add_engines_for_models().map_err(|cause| format!("{}: {cause}", self.file.path.display()))?;
        for (name, entry) in &table.answers {
            self.add_answers(&mut entrants, name, entry.get_ref()).map_err(|cause| self.file.fault(entry, cause))?;
        }
        Ok(entrants)
    }

    fn add_answers(&self, entrants: &mut Entrants, name: &str, entry: &AnswerEntry) -> Result<(), Error> {
        let (path, column, field) = match entry {
            AnswerEntry::Path(path) => (path, None, None),
            AnswerEntry::Table { path, column, field } => (path, column.as_deref(), field.as_deref()),
        };
        let file = AnswerFile::new(self.file.folder().join(path)).with_column(column).matched_by(field);
        entrants.add_answers(name, file, &ReadOptions { spelling: SPELLING, ..ReadOptions::new() })
    }

    fn lacks(&self, what: &str, example: &str) -> Error {
        format!("{}: this suite names no {what}; add {example}", self.file.path.display()).into()
    }
}
