//! Solves boards with an engine that is started for each model.
//!
//! To count, each solution is excluded and the engine is started again, so a proof of uniqueness takes two runs.
//! The time includes writing the model and starting the engine, and the record's phases show those apart.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use super::engine::Dialect;
use super::model::{Language, Model};
use super::output::{Output, Verdict};
use super::progress::Progress;
use crate::board::Board;
use crate::encode::EncodeError;
use crate::harness::outside::excerpt::excerpt;
use crate::harness::outside::program::{Program, Silence};
use crate::harness::protocol::{Breakdown, Terms};
use crate::harness::timed_call::{self, Answers};
use crate::results::Record;
use crate::solver::Stop;

/// What an engine may write for one model: several times a solution of an empty 64x64 board.
const MOST_OUTPUT: usize = 32 << 20;
const SOLUTION_FILE: &str = "solution.sol";

pub(in crate::harness) struct EngineSolver {
    words: Vec<String>,
    dialect: Dialect,
}

/// Why a search ended before the solution limit, and without a proof that there is no further solution.
enum Trouble {
    Late,
    TooLarge,
    GaveUp(String),
    Failed(String),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::Failed(format!("its files cannot be kept in {}: {error}", std::env::temp_dir().display()))
    }
}

impl From<EncodeError> for Trouble {
    fn from(error: EncodeError) -> Self {
        match error {
            EncodeError::OutOfTime => Self::Late,
            EncodeError::TooLarge => Self::TooLarge,
        }
    }
}

impl EngineSolver {
    /// In the command, `{}` or `{model}` stands for the model's file, which is otherwise the last argument.
    pub(super) fn new(mut words: Vec<String>, dialect: Dialect) -> Self {
        // A formula is named as the standard input, so that a solver in a container can read it too.
        let is_piped = dialect.language == Language::Dimacs && cfg!(unix);
        let model = if is_piped { "/dev/stdin" } else { "{model}" };
        if let Some(word) = words.iter_mut().find(|word| *word == "{}") {
            *word = model.into();
        } else if !words.iter().any(|word| word.contains("{model}")) {
            words.push(model.into());
        }
        Self { words, dialect }
    }

    pub(in crate::harness) fn measure(&self, boards: &[Board], terms: &Terms) -> Answers {
        let deadline = Instant::now() + terms.timeout;
        let mut answered = Vec::with_capacity(boards.len());
        for board in boards {
            match self.measure_one(board, terms, deadline) {
                Ok(record) => answered.push(record),
                Err(record) => return Err(Box::new(Breakdown { answered, record: *record })),
            }
        }
        Ok(answered)
    }

    fn measure_one(&self, board: &Board, terms: &Terms, deadline: Instant) -> Result<Record, Box<Record>> {
        let (mut progress, start) = (Progress::default(), Instant::now());
        let ended = self.search(board, terms.limit.get(), deadline, &mut progress);
        let mut record = progress.into_record(board, start.elapsed());
        timed_call::hold_to(terms, &mut record);
        // An error has the worker replaced, which also kills whatever the engine started.
        match ended {
            Ok(()) => Ok(record),
            Err(Trouble::TooLarge) => {
                Ok(Record { stop: Stop::Unsupported, reason: Some(EncodeError::TooLarge.to_string().into()), ..record })
            }
            Err(Trouble::GaveUp(reason)) => Ok(Record { stop: Stop::Time, reason: Some(reason.into()), ..record }),
            Err(Trouble::Late) => Err(Box::new(Record { stop: Stop::Time, ..record })),
            Err(Trouble::Failed(reason)) => {
                Err(Box::new(Record { stop: Stop::Failed, reason: Some(reason.into()), ..record }))
            }
        }
    }

    /// Collects solutions until there are `limit` of them or the engine proves that there is no other.
    fn search(&self, board: &Board, limit: u64, deadline: Instant, progress: &mut Progress) -> Result<(), Trouble> {
        let mut model = progress.writing(|| Model::new(self.dialect.language, board, Some(deadline)))?;
        while (progress.grids.len() as u64) < limit {
            // A new folder for each run, so that an earlier solution file is never read as this run's.
            let folder = tempfile::Builder::new().prefix("sudoku-arena-").tempdir()?;
            let input = progress.writing(|| self.write(&model, folder.path()))?;
            let start = Instant::now();
            let output = self.run(input, folder.path(), deadline)?;
            let time = start.elapsed();
            let answer = (self.dialect.read)(&output);
            progress.book(&answer, time);
            let grid = match answer.verdict {
                Verdict::Solved => model.decode(output.values()).map_err(Trouble::Failed)?,
                Verdict::NoSolution => return Ok(()),
                Verdict::GaveUp(status) => {
                    return Err(Trouble::GaveUp(format!("it gave up, with {}", excerpt(&status))));
                }
                Verdict::Failed(reason) => return Err(Trouble::Failed(reason)),
            };
            let is_wrong = board.check(&grid).is_err() || progress.grids.contains(&grid);
            progress.grids.push(grid.clone());
            // The checker names the fault later. Asking again would only get the same answer until time runs out.
            if is_wrong {
                return Err(Trouble::Failed("its solution does not satisfy the model".into()));
            }
            model.exclude(&grid);
        }
        Ok(())
    }

    /// Writes the engine's files, and opens the model as its standard input.
    fn write(&self, model: &Model, folder: &Path) -> io::Result<Stdio> {
        for (name, text) in self.dialect.files {
            fs::write(folder.join(name), text)?;
        }
        let path = folder.join(self.dialect.language.file_name());
        let mut out = BufWriter::with_capacity(1 << 16, File::create(&path)?);
        model.write(&mut out)?;
        out.flush()?;
        // The other engines have interactive shells, which would take a model on their input for commands.
        Ok(if self.dialect.language == Language::Dimacs { File::open(path)?.into() } else { Stdio::null() })
    }

    fn run(&self, input: Stdio, folder: &Path, deadline: Instant) -> Result<Output, Trouble> {
        let (model, solution) = (folder.join(self.dialect.language.file_name()), folder.join(SOLUTION_FILE));
        let fill = |word: &String| {
            word.replace("{model}", &model.to_string_lossy())
                .replace("{solution}", &solution.to_string_lossy())
                .replace("{folder}", &folder.to_string_lossy())
        };
        let words: Vec<String> = self.words.iter().map(fill).collect();
        let mut program = Program::start(&words, input, &[]).map_err(Trouble::Failed)?;
        program.allow(MOST_OUTPUT);
        let mut log = String::new();
        loop {
            match program.line(deadline) {
                Ok(line) => log.extend([line.as_str(), "\n"]),
                Err(Silence::Ended) => break,
                Err(Silence::Late) => return Err(Trouble::Late),
                Err(Silence::Flood(start)) => {
                    return Err(Trouble::Failed(format!("it flooded its output, with {start}")));
                }
            }
        }
        let exit = program.end(deadline).ok_or(Trouble::Late)?;
        let output = Output { log, solution: read_solution(&solution)?, exit };
        if exit.code().is_none() {
            return Err(Trouble::Failed(format!("it crashed ({exit}), {}", output.last_words())));
        }
        Ok(output)
    }
}

/// The text of a solution file, which is empty if there is no such file.
fn read_solution(path: &Path) -> Result<String, Trouble> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(MOST_OUTPUT as u64 + 1).read_to_end(&mut bytes)?;
    }
    if bytes.len() > MOST_OUTPUT {
        return Err(Trouble::Failed(format!("it flooded its solution file, with over {} MiB", MOST_OUTPUT >> 20)));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
