//! Times an outside program that reads a line for each puzzle and writes a line for each answer.
//!
//! One process serves puzzle after puzzle. A batch program, which answers only at the end of its input, is
//! started anew for each batch.

use std::time::{Duration, Instant};

use super::answer_lines::AnswerLines;
use super::line_process::{LineProcess, NoAnswer, TIME_TO_EXIT};
use super::{json_protocol, line_protocol};
use crate::backends::with_implied_sums::with_implied_sums;
use crate::board::Board;
use crate::harness::class::Workplace;
use crate::harness::timed_call::{self, Answers, unanswered};
use crate::harness::worker_protocol::{Conditions, FailedCall};
use crate::os;
use crate::results::{Note, NoteKind, Record};
use crate::solver::{Limit, Stop};

/// What a program may write for one puzzle, comments included: five times the longest grid.
const BYTES_PER_ANSWER: usize = 1 << 16;
/// How long a program that announces itself has to do so. Importing a large Python library can take many seconds.
const TIME_TO_LOAD: Duration = Duration::from_secs(50);

pub(in crate::harness) struct LineSolver {
    words: Vec<String>,
    workplace: Workplace,
    is_batch: bool,
    syntax: Syntax,
    /// Whether it prints a line once it is loaded, so that its start need never be timed.
    announces_itself: bool,
    /// Whether it is a script of ours, so that the time which it gives for writing its model can be trusted.
    pub(in crate::harness) is_ours: bool,
    /// How long it took to load, until that time is moved into the next record.
    loading: Option<Duration>,
    running: Option<LineProcess>,
    /// Notes on the program's behaviour, which the worker has not yet sent to the supervisor.
    notes: Vec<Note>,
}

/// How questions and answers are spelled.
#[derive(Clone, Copy)]
struct Syntax {
    refusal: fn(&Board) -> Option<String>,
    question: fn(&Board, &Conditions) -> String,
    read: fn(&Board, &str, Limit) -> Result<Record, String>,
    bytes_per_answer: usize,
}

const PLAIN: Syntax = Syntax {
    refusal: line_protocol::refusal,
    question: |board, _| line_protocol::question(board),
    read: line_protocol::read,
    bytes_per_answer: BYTES_PER_ANSWER,
};

const JSON: Syntax = Syntax {
    refusal: json_protocol::refusal,
    question: json_protocol::question,
    read: json_protocol::read,
    bytes_per_answer: json_protocol::BYTES_PER_ANSWER,
};

impl LineSolver {
    pub(in crate::harness) fn new(words: Vec<String>, is_batch: bool) -> Self {
        Self {
            words,
            workplace: Workplace::Here,
            is_batch,
            syntax: PLAIN,
            announces_itself: false,
            is_ours: false,
            loading: None,
            running: None,
            notes: Vec::new(),
        }
    }

    pub(in crate::harness) fn at(self, workplace: Workplace) -> Self {
        Self { workplace, ..self }
    }

    pub(in crate::harness) fn speaking_json(words: Vec<String>) -> Self {
        Self { syntax: JSON, ..Self::new(words, false) }
    }

    /// A program on the JSON protocol that first prints a line to say that it is ready.
    pub(in crate::harness) fn announcing(words: Vec<String>) -> Self {
        Self { announces_itself: true, ..Self::speaking_json(words) }
    }

    /// A script of ours that drives an engine. Its questions may hold the sums that the board's cages imply.
    pub(super) fn of_script(words: Vec<String>, has_implied_sums: bool) -> Self {
        let question =
            |board: &Board, conditions: &Conditions| json_protocol::question(&with_implied_sums(board), conditions);
        let syntax = if has_implied_sums { Syntax { question, ..JSON } } else { JSON };
        Self { syntax, is_ours: true, ..Self::announcing(words) }
    }

    /// Starts a program that announces itself, and waits until it is ready. A failure is ignored here, since the first
    /// question will meet it again and report it.
    pub(in crate::harness) fn load(&mut self, conditions: &Conditions) {
        let start = Instant::now();
        if self.announces_itself
            && self.running.is_none()
            && let Ok(running) = LineProcess::start(&self.words, &self.workplace, conditions)
        {
            let program = &mut self.running.insert(running).program;
            program.allow(BYTES_PER_ANSWER);
            self.loading = program.line(start + TIME_TO_LOAD).ok().map(|_| start.elapsed());
        }
    }

    /// Times the program from the first byte that we write to the last that we read, for which we wait `longest_wait`.
    /// While a long batch runs, `on_answer` gets the answers so far, each with its board's position.
    pub(in crate::harness) fn measure(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        longest_wait: Duration,
        on_answer: &mut dyn FnMut(usize, Record),
    ) -> Answers {
        let Syntax { refusal, read, .. } = self.syntax;
        let (positions, asked): (Vec<usize>, Vec<&Board>) =
            boards.iter().enumerate().filter(|(_, board)| refusal(board).is_none()).unzip();
        // After a line that is no answer, nothing says which puzzle the later ones are for.
        let mut is_in_step = true;
        let mut on_line = |index: usize, line: &str| match read(asked[index], line, conditions.limit) {
            Ok(record) if is_in_step => on_answer(positions[index], record),
            _ => is_in_step = false,
        };
        let lines = AnswerLines::new(&mut on_line);
        let (answers, failure) =
            if asked.is_empty() { (Vec::new(), None) } else { self.ask(&asked, conditions, longest_wait, lines) };
        let mut answers = answers.into_iter();
        let record = |board| match refusal(board) {
            Some(reason) => Some(unanswered(Stop::Unsupported, Duration::ZERO, reason)),
            None => answers.next(),
        };
        let answered = boards.iter().map_while(record).collect();
        match failure {
            None => Ok(answered),
            Some(record) => Err(Box::new(FailedCall { answered, record })),
        }
    }

    /// The words of its command.
    pub(in crate::harness) fn words(&self) -> &[String] {
        &self.words
    }

    /// The input that asks for these boards.
    pub(in crate::harness) fn questions(&self, boards: &[Board], conditions: &Conditions) -> String {
        boards.iter().map(|board| (self.syntax.question)(board, conditions)).collect()
    }

    /// Closes the program's input, and says whether it then ended.
    pub(in crate::harness) fn finish(&mut self) -> bool {
        self.running.as_mut().is_none_or(|running| running.end(Instant::now() + TIME_TO_EXIT).is_some())
    }

    pub(in crate::harness) fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    /// The answers that the program gave, and the record of its crash or time-out if it had one.
    fn ask(
        &mut self,
        boards: &[&Board],
        conditions: &Conditions,
        longest_wait: Duration,
        mut lines: AnswerLines,
    ) -> (Vec<Record>, Option<Record>) {
        let questions: Vec<String> = boards.iter().map(|board| (self.syntax.question)(board, conditions)).collect();
        let start = Instant::now();
        let mut ended = self.collect(&questions, conditions, start + longest_wait, &mut lines);
        let time = start.elapsed();

        let mut records = Vec::with_capacity(boards.len());
        for (board, line) in boards.iter().zip(lines.all()) {
            match (self.syntax.read)(board, line, conditions.limit) {
                Ok(record) => records.push(record),
                Err(reason) => {
                    ended = Err(NoAnswer::Failed(reason));
                    break;
                }
            }
        }
        let failure = ended.and_then(|()| self.close_batch()).err().map(|no_answer| {
            let (stop, reason) = match no_answer {
                NoAnswer::OutOfTime => (Stop::Time, "it gave no answer in time".into()),
                NoAnswer::Ended(status) if status.success() => (Stop::Failed, "it exited without answering".into()),
                NoAnswer::Ended(status) => (Stop::Failed, format!("it crashed ({status})")),
                NoAnswer::Failed(reason) => (Stop::Failed, reason),
            };
            unanswered(stop, time.min(longest_wait), reason)
        });
        let time_of_answers =
            if failure.is_none() { time } else { lines.last_arrival().saturating_duration_since(start) };
        timed_call::share_out(time_of_answers, &mut records);
        for record in &mut records {
            timed_call::apply_limits(conditions, record);
        }
        if let Some((first, loading)) = records.first_mut().zip(self.loading.take()) {
            first.extras_mut().startup_seconds = Some(loading.as_secs_f64());
        }
        (records, failure)
    }

    /// Gets a line for each question. A program that answers and then exits is started again, and the restart counts
    /// towards its time.
    fn collect(
        &mut self,
        questions: &[String],
        conditions: &Conditions,
        deadline: Instant,
        lines: &mut AnswerLines,
    ) -> Result<(), NoAnswer> {
        loop {
            let ended = self.exchange(&questions[lines.all().len()..], conditions, deadline, lines);
            let Err(NoAnswer::Ended(status)) = ended else { return ended };
            let was_done =
                |running: &mut LineProcess| running.was_done(status, &questions[lines.all().len()..], questions.len());
            if self.is_batch || self.running.take_if(was_done).is_none() {
                return ended;
            }
            let text = format!("ended after an answer ({status}) and was started again, so its times include starts");
            let kind = if os::is_crash(status) { NoteKind::CrashedAfterAnswer } else { NoteKind::StartedForEachPuzzle };
            if self.notes.iter().all(|note| note.kind != kind) {
                self.notes.push(Note::unnamed(kind, text));
            }
        }
    }

    /// Lets a batch program end. Its exit code is ignored, since some programs use it to say `unsolvable`.
    fn close_batch(&mut self) -> Result<(), NoAnswer> {
        let Some(mut running) = self.running.take_if(|_| self.is_batch) else { return Ok(()) };
        match running.end(Instant::now() + TIME_TO_EXIT) {
            Some(status) if os::is_crash(status) => Err(NoAnswer::Ended(status)),
            _ => Ok(()),
        }
    }

    /// Writes the questions to the program, which is started if need be, and reads a line for each.
    fn exchange(
        &mut self,
        questions: &[String],
        conditions: &Conditions,
        deadline: Instant,
        lines: &mut AnswerLines,
    ) -> Result<(), NoAnswer> {
        let running = match &mut self.running {
            Some(running) => running,
            none => none.insert(LineProcess::start(&self.words, &self.workplace, conditions).map_err(|cause| {
                self.notes.push(Note::unnamed(NoteKind::NotStarted, format!("could not be run: {cause}")));
                NoAnswer::Failed(cause)
            })?),
        };
        running.input.write(questions.concat());
        if self.is_batch {
            running.input.close();
        }
        for _ in questions {
            if lines.next_report().is_some_and(|instant| running.program.is_silent_until(instant.min(deadline))) {
                lines.report();
            }
            lines.push(running.read_answer(self.syntax.bytes_per_answer, deadline)?);
        }
        Ok(())
    }
}
