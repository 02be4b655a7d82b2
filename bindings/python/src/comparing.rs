//! The native side of `compare`: sets a comparison up, runs it, and reads what it found.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use sudoku_arena::{AnswerFile, Gate, ReportFormat};

use crate::puzzle::Puzzle;
use crate::task::Task;
use crate::{Cancel, exception, value_error};

#[pyclass]
pub(crate) struct Benchmark(sudoku_arena::Benchmark);

#[pymethods]
impl Benchmark {
    #[new]
    fn new(
        program: Vec<OsString>,
        task: &Task,
        memory: Option<u64>,
        repeats: NonZeroU32,
        sample: Option<NonZeroUsize>,
        shuffle: bool,
    ) -> Self {
        let mut benchmark = sudoku_arena::Benchmark::new(program);
        benchmark.set_timeout(task.timeout);
        benchmark.set_seed(task.seed);
        benchmark.set_repeats(repeats);
        if let Some(limit) = task.limit {
            benchmark.set_limit(limit);
        }
        if let Some(bytes) = memory {
            benchmark.set_memory(bytes);
        }
        if let Some(puzzles) = sample {
            benchmark.set_sample(puzzles);
        }
        if shuffle {
            benchmark.set_isomorphs(NonZeroUsize::MIN);
        }
        Self(benchmark)
    }

    fn set_seeds(&mut self, seeds: u64) -> PyResult<()> {
        self.0.set_seeds(seeds).map_err(value_error)
    }

    fn add_solvers(&mut self, python: Python<'_>, names: &str) -> PyResult<()> {
        python.detach(|| self.0.add_solvers(names)).map_err(exception)
    }

    fn add_program(&mut self, name: &str, command: Vec<String>) -> PyResult<()> {
        self.0.add_program(name, &command).map_err(exception)
    }

    fn add_library(&mut self, name: &str, function: &str) -> PyResult<()> {
        self.0.add_library(name, function).map_err(exception)
    }

    fn count_instructions(&mut self) {
        self.0.count_instructions();
    }

    fn set_gate(
        &mut self,
        max_slowdown: f64,
        measure: &str,
        baseline: Option<&str>,
        against: Option<PyRef<'_, Comparison>>,
        budget: f64,
    ) -> PyResult<()> {
        let budget = Duration::try_from_secs_f64(budget).map_err(value_error)?;
        let mut gate = Gate::new(max_slowdown).with_measure(measure).with_budget(budget);
        if let Some(name) = baseline {
            gate = gate.with_baseline(name);
        }
        if let Some(stored) = against {
            gate = gate.against(&stored.0);
        }
        self.0.set_gate(gate);
        Ok(())
    }

    fn add_answers(
        &mut self,
        name: &str,
        path: PathBuf,
        shown_name: &str,
        column: Option<&str>,
        field: Option<&str>,
    ) -> PyResult<()> {
        let file = AnswerFile::new(path).shown_as(shown_name).with_column(column).matched_by(field);
        self.0.add_answers(name, file).map_err(exception)
    }

    fn add_encoder(&mut self, python: Python<'_>, name: &str, command: Vec<String>) -> PyResult<()> {
        python.detach(|| self.0.add_encoder(name, &command)).map_err(exception)
    }

    fn add_model(&mut self, python: Python<'_>, name: &str, source: &str) -> PyResult<()> {
        python.detach(|| self.0.add_model(name, source)).map_err(exception)
    }

    fn add_puzzles(&mut self, name: &str, puzzles: Vec<Py<Puzzle>>) {
        self.0.add_puzzles(name, puzzles.iter().map(|puzzle| puzzle.get().0.clone()).collect());
    }

    fn run(&self, python: Python<'_>, cancel: &Cancel) -> PyResult<Comparison> {
        cancel.run(python, || self.0.run()).map(Comparison).map_err(exception)
    }
}

#[pyclass(frozen)]
pub(crate) struct Comparison(sudoku_arena::Comparison);

#[pymethods]
impl Comparison {
    /// Opens stored results.
    #[new]
    fn new(python: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Self> {
        python.detach(|| sudoku_arena::Comparison::open(&paths)).map(Self).map_err(exception)
    }

    fn finding_sentences(&self) -> Vec<String> {
        self.0.findings().iter().map(ToString::to_string).collect()
    }

    /// Every measurement, as a list in JSON.
    fn measurements(&self, python: Python<'_>) -> PyResult<String> {
        python.detach(|| serde_json::to_string(&self.0.measurements().collect::<Vec<_>>())).map_err(value_error)
    }

    fn report(&self, python: Python<'_>, format: &str) -> PyResult<String> {
        let format = match format {
            "table" => ReportFormat::Table,
            "json" => ReportFormat::Json,
            "csv" => ReportFormat::Csv,
            "markdown" => ReportFormat::Markdown,
            "latex" => ReportFormat::Latex,
            "html" => ReportFormat::Html,
            _ => {
                return Err(value_error(format!(
                    "a report is table, json, csv, markdown, latex or html, not `{format}`"
                )));
            }
        };
        Ok(python.detach(|| self.0.report(format)))
    }
}
