//! The flags that choose the solvers and their task, shared by `compare` and `stress`.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::exit::Failure;
use crate::format::Input;
use crate::harness::{DEFAULT_TIMEOUT, Entrants, OptionNames, RunSettings, memory_limit};
use crate::results::{EntrantKind, ModelSource, Seeds, Timing};
use crate::solver::Limit;
use crate::support::duration;

#[derive(Args)]
#[command(next_help_heading = "Solvers")]
pub(super) struct EntrantArgs {
    /// Built-in solvers, installed engines and groups (core, ladder, encodings, implied, ablation, all, installed), or `none`; `sudoku-arena solvers` lists them
    #[arg(long, visible_alias = "solver", value_name = "NAME,...")]
    solvers: Vec<String>,
    /// A program that reads a puzzle a line, and answers each at once with a grid or `none`
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    external: Vec<(String, String)>,
    /// Such a program that answers only at the end of its input; the run then measures throughput
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    batch: Vec<(String, String)>,
    /// A program that reads each puzzle as JSON, with any rules, and answers in JSON
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    external_json: Vec<(String, String)>,
    /// A SAT solver that reads DIMACS and answers as in the SAT Competition
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    dimacs: Vec<(String, String)>,
    /// A MIP solver that reads the CPLEX LP file {model}, and prints its solution or writes it to {solution}
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    mip: Vec<(String, String)>,
    /// A solver behind MiniZinc, as in 'mine=minizinc --solver mine --statistics'
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    minizinc: Vec<(String, String)>,
    /// A model of your own, which SAT, MIP or CP engines solve, as in --solvers cadical:model=NAME
    ///
    /// It is a MiniZinc file, or a program that reads a puzzle as JSON and prints DIMACS or an LP file. Unless a solver
    /// names it, it runs on the engines in --solvers that can take it, or else on every such engine that is here.
    #[arg(long, value_name = "NAME=COMMAND|FILE.mzn", value_parser = named_command)]
    model: Vec<(String, String)>,
    /// A C function in a shared library, with the signature of tdoku's harness; it is timed with no pipe
    #[arg(long, value_name = "NAME=PATH:SYMBOL", value_parser = named_command)]
    library: Vec<(String, String)>,
    /// A source file or folder, such as solver.c, which is built and then run as with --external, or as with --library if it exports such a function
    #[arg(long, value_name = "NAME=PATH", value_parser = named_command)]
    source: Vec<(String, String)>,
    /// Enter each source, folder and executable in this folder, each confined to a copy, all on the same isomorphs
    #[arg(long, value_name = "FOLDER")]
    pub(super) class: Option<PathBuf>,
    /// Run the class's homework with your own rights, as on a system that cannot confine it
    #[arg(long, requires = "class")]
    unconfined: bool,
    /// A TOML file that changes or adds to the commands that build and run each kind of source
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Task")]
pub(super) struct TaskArgs {
    /// How many solutions to look for [default: 2, which proves uniqueness; 1 if a solver cannot count]
    #[arg(long, value_name = "N|all")]
    limit: Option<Limit>,
    /// The time limit for one solver on one puzzle
    #[arg(long, value_name = "TIME", value_parser = duration::parse, default_value = DEFAULT_TIMEOUT)]
    timeout: Duration,
    /// The limit on a solver's resident memory, such as 2GB
    #[arg(long, value_name = "SIZE", value_parser = memory_limit::parse)]
    memory: Option<u64>,
    /// Seeds every random choice: puzzles, samples, isomorphs and solvers [default: 0; a fresh one for a class]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

impl EntrantArgs {
    /// The chosen solvers, with `default` for the built-in ones if none are named.
    pub(super) fn entrants(&self, default: &str) -> Result<Entrants, Failure> {
        let option_names =
            OptionNames { batch: "with --batch", languages: "`--languages`", unconfined: "`--unconfined`" };
        let mut entrants = Entrants::new(Path::new(""), option_names);
        for (name, source) in &self.model {
            entrants.add_model(ModelSource::new(name, source))?;
        }
        entrants.add_solvers(&if self.solvers.is_empty() { default.into() } else { self.solvers.join(",") })?;
        if let Some(file) = &self.languages {
            entrants.read_languages(file)?;
        }
        for (kind, programs) in [
            (EntrantKind::External, &self.external),
            (EntrantKind::Batch, &self.batch),
            (EntrantKind::Json, &self.external_json),
            (EntrantKind::Dimacs, &self.dimacs),
            (EntrantKind::Mip, &self.mip),
            (EntrantKind::Minizinc, &self.minizinc),
            (EntrantKind::Source, &self.source),
            (EntrantKind::SharedLibrary, &self.library),
        ] {
            for (name, command) in programs {
                entrants.add_program(kind, name, command)?;
            }
        }
        if let Some(class) = &self.class {
            entrants.add_class(class, !self.unconfined)?;
        }
        entrants.add_engines_for_models()?;
        Ok(entrants)
    }
}

impl TaskArgs {
    pub(super) fn settings(&self, timing: Timing, repeats: NonZeroU32) -> RunSettings {
        RunSettings {
            limit: self.limit,
            timeout: Some(self.timeout),
            memory_bytes: self.memory,
            timing,
            repeats,
            seeds: Seeds::ONE,
            seed: self.seed.unwrap_or_default(),
        }
    }
}

pub(super) fn named_file(text: &str) -> Result<(String, Input), String> {
    let (name, file) = text.split_once('=').ok_or("give it a name, as in model=predictions.txt")?;
    Ok((name.trim().into(), Input::new(file)))
}

fn named_command(text: &str) -> Result<(String, String), String> {
    // In `solve --limit=1` the first `=` belongs to the command, and the name is missing.
    let parts = text.split_once('=').filter(|(name, _)| !name.contains(" -"));
    let (name, command) = parts.ok_or("give it a name, as in 'mine=python3 solver.py'")?;
    Ok((name.trim().into(), command.into()))
}
