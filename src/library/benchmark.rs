//! [`Benchmark`]: a comparison from a program, with a worker process for each solver, under hard limits.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::Path;
use std::time::Duration;

use super::error::ArenaError;
use crate::format::{Puzzle, ReadOptions};
use crate::harness::{AnswerFile, Entrants, Plan, RunSettings, Sampling, measure_plan};
use crate::os;
use crate::report::Comparison;
use crate::results::{EntrantKind, Gate, ModelSource, Results, Seeds, Timing};
use crate::solver::Limit;

/// A comparison to be made as `sudoku-arena compare` makes it. A solver that hangs or crashes loses one puzzle.
///
/// Its workers are the `sudoku-arena` program, of the same version as this library. To compare solvers of your own
/// in threads instead, call [`compare`](crate::compare).
///
/// ```no_run
/// use sudoku_arena::{Benchmark, ReadOptions};
///
/// let mut benchmark = Benchmark::new(["sudoku-arena"]);
/// benchmark.add_solvers("candidates,installed")?;
/// benchmark.add_puzzles("hard", ReadOptions::new().read_file("@hard")?.puzzles);
/// for measurement in benchmark.run()?.measurements() {
///     println!("{} took {} s on {}", measurement.solver(), measurement.seconds(), measurement.place());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Benchmark {
    program: Vec<OsString>,
    entrants: Entrants,
    sets: Vec<(String, Vec<Puzzle>)>,
    settings: RunSettings,
    sampling: Sampling,
    gate: Option<Gate>,
    counts_instructions: bool,
}

impl Benchmark {
    /// A benchmark without solvers or puzzles. The time limit is one second for each solver on each puzzle.
    ///
    /// `program` is the command that starts `sudoku-arena`. All the benchmarks of this process share one such command.
    pub fn new(program: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            program: program.into_iter().map(Into::into).collect(),
            entrants: Entrants::default(),
            sets: Vec::new(),
            settings: RunSettings {
                limit: None,
                timeout: Some(Duration::from_secs(1)),
                memory_bytes: None,
                timing: Timing::Latency,
                repeats: NonZeroU32::MIN,
                seeds: Seeds::ONE,
                seed: 0,
            },
            sampling: Sampling::default(),
            gate: None,
            counts_instructions: false,
        }
    }

    /// Sets how many solutions to look for. Otherwise it is two, or one if a solver cannot count.
    pub fn set_limit(&mut self, limit: Limit) {
        self.settings.limit = Some(limit);
    }

    /// Sets the time limit for one solver on one puzzle, or lifts it.
    pub fn set_timeout(&mut self, timeout: Option<Duration>) {
        self.settings.timeout = timeout;
    }

    /// Limits each solver's resident memory.
    pub fn set_memory(&mut self, bytes: u64) {
        self.settings.memory_bytes = Some(bytes);
    }

    /// Measures each solver on each puzzle this many times.
    pub fn set_repeats(&mut self, repeats: NonZeroU32) {
        self.settings.repeats = repeats;
    }

    /// Runs each solver on each board with this many seeds, from 1 to 10,000. Its time is then its mean over them.
    pub fn set_seeds(&mut self, seeds: u64) -> Result<(), ArenaError> {
        self.settings.seeds = seeds.try_into().map_err(ArenaError::new)?;
        Ok(())
    }

    /// Seeds the samples, the isomorphs and the solvers.
    pub fn set_seed(&mut self, seed: u64) {
        self.settings.seed = seed;
    }

    /// Takes this many puzzles from each set, at random.
    pub fn set_sample(&mut self, puzzles: NonZeroUsize) {
        self.sampling.sample = Some(puzzles);
    }

    /// Puts this many isomorphs in the place of each puzzle.
    pub fn set_isomorphs(&mut self, isomorphs: NonZeroUsize) {
        self.sampling.isomorphs = Some(isomorphs);
    }

    /// Holds the solvers to a baseline. A gate on time measures until it can tell, or its budget is spent.
    pub fn set_gate(&mut self, gate: Gate) {
        self.gate = Some(gate);
    }

    /// Counts each solver's instructions even with no gate on them, so that a later gate can be held
    /// [against](Gate::against) the comparison.
    pub fn count_instructions(&mut self) {
        self.counts_instructions = true;
    }

    /// Enters built-in solvers, installed engines and groups, by names with commas between.
    pub fn add_solvers(&mut self, names: &str) -> Result<(), ArenaError> {
        self.entrants.add_solvers(names).map_err(ArenaError::new)
    }

    /// Enters a program that speaks the JSON protocol. A name that is taken gets a number, as in `mine#2`.
    ///
    /// The program must first print a comment line, such as `# ready`. The time that it takes to reach that line is not
    /// measured.
    pub fn add_program(&mut self, name: &str, command: &[impl AsRef<str>]) -> Result<(), ArenaError> {
        let command = shlex::try_join(command.iter().map(AsRef::as_ref)).map_err(ArenaError::new)?;
        let name = self.entrants.unused_name(name);
        self.entrants.add_program(EntrantKind::Hosted, &name, &command).map_err(ArenaError::new)
    }

    /// Enters a model of your own: a program that reads a question of the JSON protocol and prints DIMACS or an LP file.
    ///
    /// Solvers that are added later may name it, as in `cadical:model=mine`. If none does, it runs on those of them that
    /// can take it, or else on every such engine that is here.
    pub fn add_encoder(&mut self, name: &str, command: &[impl AsRef<str>]) -> Result<(), ArenaError> {
        let command = shlex::try_join(command.iter().map(AsRef::as_ref)).map_err(ArenaError::new)?;
        let model = ModelSource { is_hosted: true, ..ModelSource::new(name, &command) };
        self.entrants.add_model(model).map_err(ArenaError::new)
    }

    /// Enters a model of your own as `--model` does: `source` is the path of a MiniZinc file, or an encoder's command.
    /// It runs as [an encoder](Self::add_encoder) does.
    pub fn add_model(&mut self, name: &str, source: &str) -> Result<(), ArenaError> {
        self.entrants.add_model(ModelSource::new(name, source)).map_err(ArenaError::new)
    }

    /// Enters a C function with the signature of tdoku's harness, given as `PATH:SYMBOL`. The path is that of a shared
    /// library, or of a source in C, C++ or Rust. Only workers load it.
    pub fn add_library(&mut self, name: &str, function: &str) -> Result<(), ArenaError> {
        let name = self.entrants.unused_name(name);
        self.entrants.add_program(EntrantKind::SharedLibrary, &name, function).map_err(ArenaError::new)
    }

    /// Enters stored answers, such as a model's predictions. They are scored, and have no time and no rank.
    ///
    /// The file is read by [`run`](Self::run). Its [`Standing`](crate::Standing) then has an accuracy.
    pub fn add_answers(&mut self, name: &str, file: AnswerFile) -> Result<(), ArenaError> {
        self.entrants.add_answers(name, file, &ReadOptions::new()).map_err(ArenaError::new)
    }

    /// Adds a set of puzzles, which the report shows under its name.
    pub fn add_puzzles(&mut self, name: &str, puzzles: Vec<Puzzle>) {
        self.sets.push((name.into(), puzzles));
    }

    /// Measures and judges. A wrong answer or a crash is a [finding](Comparison::findings), not an error.
    pub fn run(&self) -> Result<Comparison, ArenaError> {
        if self.sets.is_empty() {
            return Err(ArenaError::new("there is no puzzle to solve"));
        } else if self.program.is_empty() {
            return Err(ArenaError::new("the command that starts the workers is empty"));
        }
        os::set_program(self.program.clone());
        let measure = || {
            let mut entrants = self.entrants.clone();
            entrants.add_engines_for_models()?;
            let mut plan = Plan::new(entrants, self.settings)?;
            for (name, puzzles) in &self.sets {
                plan.add_puzzles(name, puzzles.iter().cloned(), self.sampling)?;
            }
            plan.gate.clone_from(&self.gate);
            plan.counts_instructions = self.counts_instructions;
            plan.score_answers()?;
            measure_plan(&plan)
        };
        measure().map(|results| Comparison::under(self.gate.as_ref(), results)).map_err(ArenaError::new)
    }
}

impl Comparison {
    /// Opens results that the command has stored. Several files must be parts of one run.
    pub fn open(paths: &[impl AsRef<Path>]) -> Result<Self, ArenaError> {
        if paths.is_empty() {
            return Err(ArenaError::new("there is no file of results to open"));
        }
        Results::read(paths).map(Self::new).map_err(ArenaError::new)
    }
}
