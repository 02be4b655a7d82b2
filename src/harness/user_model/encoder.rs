//! Runs a user's encoder, once for each board.

use std::io;
use std::path::{self, Path, PathBuf};
use std::process::ExitStatus;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::store::Store;
use super::written::WrittenModel;
use crate::board::{Board, Shape};
use crate::encode::ModelLanguage;
use crate::harness::error::Error;
use crate::harness::outside::{digest_of, excerpt, find_program, json_protocol, split_command};
use crate::harness::timed_call::unanswered;
use crate::harness::worker_protocol::Conditions;
use crate::harness::{memory_limit, practice_puzzle};
use crate::process::{CollectedOutput, Cutoff, Job, command_of};
use crate::results::Record;
use crate::solver::Stop;
use crate::support::duration;

/// The least time that an encoder gets for a board, however tight the engines' limit is.
const LEAST_TIME: Duration = Duration::from_secs(5);
/// The size of the largest model. The pairwise clauses of an empty 49x49 board fit.
const MOST_MODEL_BYTES: usize = 256 << 20;
/// How much of the end of an encoder's standard error is kept.
const STDERR_BYTES: usize = 600;

pub(super) struct Encoder {
    words: Vec<String>,
    /// Where it runs.
    folder: PathBuf,
    pub(super) digest: String,
    store: Mutex<Store>,
}

/// What came of one run of the encoder.
enum Encoded {
    Model { text: String, time: Duration },
    Missing(Box<Record>),
    Interrupted,
}

impl Encoder {
    /// The encoder with this command, whose program must exist.
    pub(super) fn find(command: &str, folder: &Path) -> Result<Self, Error> {
        let mut words = split_command(command)?;
        let program = find_program(&words[0], folder)?;
        let digest = digest_of(&program, &words[1..], folder);
        // Systems differ on where a relative path starts, once a command has a folder of its own.
        words[0] = path::absolute(program)?.to_string_lossy().into();
        Ok(Self { words, folder: Path::new(".").join(folder), digest, store: Mutex::new(Store::new()?) })
    }

    /// The language in which it writes the practice puzzle, if it does.
    pub(super) fn language(&self) -> Result<Option<ModelLanguage>, Error> {
        let board = practice_puzzle::board(Shape::CLASSIC);
        let written = self.write(&[board], &Conditions::within(LEAST_TIME), &|| false)?;
        Ok(match written.as_deref() {
            Some([WrittenModel::File(file)]) => file.read(|text| Ok(ModelLanguage::of_text(text)))?,
            _ => None,
        })
    }

    /// The model of each board, which is written unless it is kept already. It is `None` if the run is interrupted.
    pub(super) fn write(
        &self,
        boards: &[Board],
        conditions: &Conditions,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<Option<Vec<WrittenModel>>, Error> {
        let mut store = self.store.lock().unwrap_or_else(PoisonError::into_inner);
        store.make_room();
        let mut models = Vec::with_capacity(boards.len());
        for board in boards {
            let model = match store.get(board) {
                Some(model) => model,
                None => match self.encode(board, conditions, is_interrupted) {
                    Encoded::Model { text, time } => store.add_file(board, &text, time)?,
                    Encoded::Missing(record) => store.add_missing(board, record),
                    Encoded::Interrupted => return Ok(None),
                },
            };
            models.push(model);
        }
        Ok(Some(models))
    }

    fn encode(&self, board: &Board, conditions: &Conditions, is_interrupted: &dyn Fn() -> bool) -> Encoded {
        let missing = |stop, reason: String| unanswered(stop, Duration::ZERO, reason);
        if let Some(reason) = json_protocol::refusal(board) {
            return Encoded::Missing(Box::new(missing(Stop::Unsupported, reason)));
        }
        let time_limit = conditions.timeout.max(LEAST_TIME);
        let run = match self.run(json_protocol::question(board, conditions), time_limit, conditions, is_interrupted) {
            Ok(run) => run,
            Err(error) => {
                return Encoded::Missing(Box::new(missing(
                    Stop::Failed,
                    format!("its encoder cannot be run: {error}"),
                )));
            }
        };
        let text = run.output.trim_start_matches('\u{feff}');
        let last_words = text.lines().rfind(|line| !line.trim().is_empty()).map_or("nothing".into(), excerpt);
        let record = match run.ending {
            Err(Cutoff::Cancelled) => return Encoded::Interrupted,
            Err(Cutoff::Memory) => memory_limit::out_of_memory(Record::new(Stop::Failed, 0.0)),
            Err(Cutoff::Output) => {
                missing(Stop::Failed, format!("its encoder printed over {} MiB", MOST_MODEL_BYTES >> 20))
            }
            Err(Cutoff::Time) => {
                let limit = duration::show(time_limit.as_secs_f64());
                let reason = format!("its encoder did not end within {limit}, and last printed {last_words}");
                unanswered(Stop::Time, conditions.timeout, reason)
            }
            Ok(status) if !status.success() => missing(Stop::Failed, format!("its encoder crashed ({status})")),
            Ok(_) => match no_model_in(text) {
                Some((stop, reason)) => missing(stop, reason),
                None => return Encoded::Model { text: text.into(), time: run.time },
            },
        };
        let stderr = Some(run.stderr.trim()).filter(|text| !text.is_empty() && record.stop != Stop::Unsupported);
        Encoded::Missing(Box::new(Record { stderr: stderr.map(Box::from), ..record }))
    }

    fn run(
        &self,
        question: String,
        time_limit: Duration,
        conditions: &Conditions,
        is_interrupted: &dyn Fn() -> bool,
    ) -> io::Result<EncoderRun> {
        let (our_end, its_end) = io::pipe()?;
        let stderr = CollectedOutput::of(our_end, STDERR_BYTES)?;
        let mut command = command_of(&self.words);
        command.current_dir(&self.folder).stderr(its_end);
        let mut job = Job::new(command, time_limit, MOST_MODEL_BYTES).with_input(question);
        if let Some(bytes) = conditions.memory_bytes {
            job = job.with_memory_limit(bytes);
        }
        let start = Instant::now();
        let ended = job.run(is_interrupted)?;
        let time = start.elapsed();
        Ok(EncoderRun { ending: ended.ending, output: ended.output, stderr: stderr.into_text(), time })
    }
}

struct EncoderRun {
    ending: Result<ExitStatus, Cutoff>,
    output: String,
    stderr: String,
    time: Duration,
}

/// The result, if an encoder printed no model: nothing, or the word `unsupported` with a reason after it.
fn no_model_in(text: &str) -> Option<(Stop, String)> {
    let Some(first_line) = text.trim_start().lines().next() else {
        return Some((Stop::Failed, "its encoder printed nothing".into()));
    };
    let why = first_line.strip_prefix("unsupported")?.trim_start_matches(':').trim();
    let why = if why.is_empty() { String::new() } else { format!(": {}", excerpt(why)) };
    Some((Stop::Unsupported, format!("its encoder does not take this board{why}")))
}
