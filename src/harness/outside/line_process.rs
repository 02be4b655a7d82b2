//! Starts one process of a program that answers line by line, reads its answers, and interprets its exit.

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::input_pipe::InputPipe;
use super::program::{NoLine, Program};
use crate::harness::class::Workplace;
use crate::harness::worker_protocol::Conditions;

/// How long a program gets to exit once its input or its output is closed.
pub(super) const TIME_TO_EXIT: Duration = Duration::from_millis(500);

pub(super) struct LineProcess {
    pub program: Program,
    pub input: InputPipe,
    /// How many answers it has given.
    answers: usize,
}

/// Why a question got no answer.
pub(super) enum NoAnswer {
    OutOfTime,
    /// It ended without answering.
    Ended(ExitStatus),
    /// It misbehaved in the way that this says.
    Failed(String),
}

impl LineProcess {
    pub(super) fn start(words: &[String], workplace: &Workplace, conditions: &Conditions) -> Result<Self, String> {
        let (input, its_end) = InputPipe::new().map_err(|error| format!("no pipe can be made for it: {error}"))?;
        let mut command = workplace.command(words).map_err(|error| format!("it cannot be confined: {error}"))?;
        command.stdin(its_end).envs(conditions.variables());
        Ok(Self { program: Program::start(command)?, input, answers: 0 })
    }

    /// The next line that is not a comment.
    pub(super) fn read_answer(&mut self, most_bytes: usize, deadline: Instant) -> Result<String, NoAnswer> {
        self.program.allow(most_bytes);
        loop {
            return match self.program.line(deadline) {
                Ok(line) if line.starts_with('#') => continue,
                Ok(line) => {
                    self.answers += 1;
                    Ok(line)
                }
                Err(NoLine::OutOfTime) => Err(NoAnswer::OutOfTime),
                Err(NoLine::Flood(start)) => Err(NoAnswer::Failed(format!("it flooded its output, with {start}"))),
                Err(NoLine::Ended) => Err(match self.end(deadline.min(Instant::now() + TIME_TO_EXIT)) {
                    Some(status) => NoAnswer::Ended(status),
                    None => NoAnswer::Failed("it closed its output without answering".into()),
                }),
            };
        }
    }

    /// Closes its input, and waits until `deadline` for it to end.
    pub(super) fn end(&mut self, deadline: Instant) -> Option<ExitStatus> {
        self.input.close();
        self.program.end(deadline)
    }

    /// Whether a process exited because it was done after its last answer, rather than crashing on the next question.
    ///
    /// A failing exit code does not settle that, since some programs use it to say `unsolvable`. But a question that
    /// is still unread in the pipe cannot have caused a crash. In a batch, a buffered reader takes many questions at
    /// once, so there a program that gave exactly one answer counts as done.
    pub(super) fn was_done(&mut self, status: ExitStatus, unanswered: &[String], batch: usize) -> bool {
        let unanswered_bytes: usize = unanswered.iter().map(String::len).sum();
        self.answers > 0
            && (status.success()
                || batch > 1 && self.answers == 1
                || self.input.unread_bytes() >= unanswered_bytes as u64)
    }
}
