//! Solves boards with an engine that is started for each model.
//!
//! To count, each solution is excluded and the engine is started again, so a proof of uniqueness takes two runs.
//! The time includes writing the model and starting the engine, and the record's phases show those apart.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use super::chuffed;
use super::command::{EngineCommand, SOLUTION_FILE};
use super::engine_runs::EngineRuns;
use super::model::{EngineModel, board_for};
use super::output::{EngineOutput, EngineStatus};
use super::search_error::SearchError;
use crate::board::Board;
use crate::encode::ModelLanguage;
use crate::harness::outside::excerpt::excerpt;
use crate::harness::outside::program::{NoLine, Program};
use crate::harness::timed_call::{self, Answers};
use crate::harness::user_model::{ModelFile, WrittenModel};
use crate::harness::worker_protocol::{Conditions, FailedCall};
use crate::model::ModelError;
use crate::process::command_of;
use crate::registry::ModelOptions;
use crate::results::Record;
use crate::solver::Stop;

/// What an engine may write for one model: several times a solution of an empty 64x64 board.
const MOST_OUTPUT_BYTES: usize = 32 << 20;

pub(in crate::harness) struct EngineSolver {
    command: EngineCommand,
    options: ModelOptions,
}

impl EngineSolver {
    pub(super) fn new(command: EngineCommand, options: ModelOptions) -> Self {
        Self { command, options }
    }

    /// `models` holds a user's model of each board, and is empty if the engine solves ours.
    pub(in crate::harness) fn measure(
        &self,
        boards: &[Board],
        models: &[WrittenModel],
        conditions: &Conditions,
    ) -> Answers {
        let mut deadline = Instant::now() + conditions.timeout;
        let mut answered = Vec::with_capacity(boards.len());
        for (index, board) in boards.iter().enumerate() {
            let measured = match models.get(index) {
                Some(WrittenModel::Missing(record)) => Ok((**record).clone()),
                Some(WrittenModel::File(file)) => self.measure_one(board, Some(file), conditions, &mut deadline),
                None => self.measure_one(board, None, conditions, &mut deadline),
            };
            match measured {
                Ok(record) => answered.push(record),
                Err(record) => return Err(Box::new(FailedCall { answered, record: *record })),
            }
        }
        Ok(answered)
    }

    fn measure_one(
        &self,
        board: &Board,
        user_model: Option<&ModelFile>,
        conditions: &Conditions,
        deadline: &mut Instant,
    ) -> Result<Record, Box<Record>> {
        let mut runs = EngineRuns::new(*deadline, conditions.excludes_encoding);
        let start = Instant::now();
        let ended = self.search(board, user_model, conditions, &mut runs);
        *deadline = runs.deadline;
        let mut record = runs.into_record(board, start.elapsed());
        timed_call::set_writing_apart(conditions, &mut record);
        if let Some(file) = user_model {
            file.add_time_to(&mut record);
        }
        timed_call::apply_limits(conditions, &mut record);
        // Returning `Err` makes the supervisor replace the worker, which also kills whatever the engine started.
        match ended {
            Ok(()) => Ok(record),
            Err(SearchError::Unsupported(reason)) => {
                Ok(Record { stop: Stop::Unsupported, reason: Some(reason.into()), ..record })
            }
            Err(SearchError::GaveUp(reason)) => Ok(Record { stop: Stop::Time, reason: Some(reason.into()), ..record }),
            Err(SearchError::OutOfTime) => Err(Box::new(Record { stop: Stop::Time, ..record })),
            Err(SearchError::Failed(reason)) => {
                Err(Box::new(Record { stop: Stop::Failed, reason: Some(reason.into()), ..record }))
            }
        }
    }

    /// Collects solutions until the limit, or until the engine proves that there is no other.
    fn search(
        &self,
        board: &Board,
        user_model: Option<&ModelFile>,
        conditions: &Conditions,
        runs: &mut EngineRuns,
    ) -> Result<(), SearchError> {
        let board = &runs.writing(|| board_for(board, self.options));
        let deadline = runs.deadline;
        let mut model = runs.writing(|| match user_model {
            Some(file) => EngineModel::of_user(self.command.file_interface.language, board, file),
            None => Ok(self.own_model(board, deadline)?),
        })?;
        runs.note_size(&model.size());
        while (runs.grids.len() as u64) < conditions.limit.get() {
            // A new folder for each run, so that an earlier solution file is never read as this run's.
            let folder = tempfile::Builder::new().prefix("sudoku-arena-").tempdir()?;
            let input = runs.writing(|| self.write(&model, folder.path()))?;
            let output = self.run(input, folder.path(), conditions.seed, runs.deadline)?;
            let answer = (self.command.file_interface.read)(&output);
            runs.add_run(&answer, output.time);
            let grid = match answer.verdict {
                EngineStatus::Solved => model.decode(output.values()).map_err(SearchError::Failed)?,
                EngineStatus::NoSolution => return Ok(()),
                EngineStatus::GaveUp(status) => {
                    return Err(SearchError::GaveUp(format!("it gave up, with {}", excerpt(&status))));
                }
                EngineStatus::Failed(reason) => return Err(SearchError::Failed(reason)),
            };
            let is_wrong = board.check(&grid).is_err() || runs.grids.contains(&grid);
            runs.grids.push(grid.clone());
            // The checker names the fault later. Asking again would only get the same answer until time runs out.
            if is_wrong {
                return Err(SearchError::Failed("its solution does not satisfy the model".into()));
            }
            model.exclude(&grid);
        }
        Ok(())
    }

    fn own_model<'a>(&self, board: &'a Board, deadline: Instant) -> Result<EngineModel<'a>, ModelError> {
        let mut model = EngineModel::new(self.command.file_interface.language, board, self.options, deadline.into())?;
        if let EngineModel::Constraints(minizinc) = &mut model
            && chuffed::is_chosen_by(&self.command.words)
        {
            minizinc.cell_choice = "first_fail";
        }
        Ok(model)
    }

    /// Writes the engine's files, and opens the model as its standard input.
    fn write(&self, model: &EngineModel, folder: &Path) -> io::Result<Stdio> {
        for (name, text) in self.command.file_interface.files {
            fs::write(folder.join(name), text)?;
        }
        let path = folder.join(self.command.file_interface.language.file_name());
        let mut out = BufWriter::with_capacity(1 << 16, File::create(&path)?);
        model.write(&mut out)?;
        out.flush()?;
        // The other engines have interactive shells, which would read a model on standard input as commands.
        Ok(if self.command.file_interface.language == ModelLanguage::Dimacs {
            File::open(path)?.into()
        } else {
            Stdio::null()
        })
    }

    fn run(&self, input: Stdio, folder: &Path, seed: u64, deadline: Instant) -> Result<EngineOutput, SearchError> {
        let command = self.command.filled(folder, seed);
        let mut engine = command_of(&command);
        engine.stdin(input).env("SUDOKU_ARENA_SEED", seed.to_string());
        if self.command.runs_apart {
            engine.current_dir(folder);
        }
        let start = Instant::now();
        let mut program = Program::start(engine).map_err(SearchError::Failed)?;
        program.allow(MOST_OUTPUT_BYTES);
        let mut log = String::new();
        loop {
            match program.line(deadline) {
                Ok(line) => log.extend([line.as_str(), "\n"]),
                Err(NoLine::Ended) => break,
                Err(NoLine::OutOfTime) => return Err(SearchError::OutOfTime),
                Err(NoLine::Flood(start)) => {
                    return Err(SearchError::Failed(format!("it flooded its output, with {start}")));
                }
            }
        }
        let exit = program.end(deadline).ok_or(SearchError::OutOfTime)?;
        let time = start.elapsed();
        let output = EngineOutput { command, time, log, solution: read_solution(&folder.join(SOLUTION_FILE))?, exit };
        if exit.code().is_none() {
            return Err(SearchError::Failed(format!("it crashed ({exit}), {}", output.last_words())));
        }
        Ok(output)
    }
}

/// The text of a solution file, which is empty if there is no such file.
fn read_solution(path: &Path) -> Result<String, SearchError> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(MOST_OUTPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    }
    if bytes.len() > MOST_OUTPUT_BYTES {
        return Err(SearchError::Failed(format!(
            "it flooded its solution file, with over {} MiB",
            MOST_OUTPUT_BYTES >> 20
        )));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
