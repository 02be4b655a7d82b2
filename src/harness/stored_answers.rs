//! Reads and scores files of stored answers, such as a learned solver's predictions. Nothing is run or timed.
//!
//! A file has one answer for each puzzle of the inputs, in the same order. An answer is right if it passes the checker.
//! A wrong one still gets credit for each blank cell that holds the digit of the puzzle's solution.

use std::cell::LazyCell;
use std::time::Duration;

use super::digest::Digest;
use super::error::Error;
use crate::board::{Board, Grid};
use crate::format::{Input, Puzzle, ReadOptions, Reader, names_a_prediction};
use crate::registry;
use crate::results::{BLANKS, Entrant, EntrantKind, Note, NoteKind, RIGHT_BLANKS, Record, Witnesses};
use crate::solver::{Limit, Stop, Task};
use crate::words::{count, grouped};

/// How long the search for a solution may take, where a puzzle's file states none.
const TIME_TO_SOLVE: Duration = Duration::from_secs(10);

/// One file of answers.
#[derive(Clone)]
pub(super) struct StoredAnswers {
    pub entrant: Entrant,
    file: String,
    /// Each answer, or why it cannot be read.
    answers: Vec<Result<Grid, String>>,
    /// The grade of each answer, indexed by the puzzle's number in the plan.
    grades: Vec<Grade>,
}

#[derive(Clone)]
struct Grade {
    /// Why the answer is wrong, if it is.
    fault: Option<Box<str>>,
    /// Whether it is a grid for some other puzzle, to judge by the givens.
    changes_givens: bool,
    /// How many blank cells it has right, and of how many. That needs a solution to compare with.
    blanks: Option<(u64, u64)>,
}

impl StoredAnswers {
    pub(super) fn read(name: &str, input: &Input, options: &ReadOptions) -> Result<Self, Error> {
        let answers = read_answers(input, options)?;
        let mut digest = Digest::default();
        for answer in &answers {
            digest.add(answer.as_deref().unwrap_or_default());
            // No digit has this value, so it separates one answer from the next.
            digest.add(&[u8::MAX]);
        }
        let entrant = Entrant { digest: Some(digest.finish()), ..Entrant::new(name, EntrantKind::Answers, None) };
        Ok(Self { entrant, file: input.name(), answers, grades: Vec::new() })
    }

    /// Refuses a file that does not have exactly one answer for each puzzle.
    pub(super) fn check_length(&self, puzzles: usize) -> Result<(), Error> {
        if self.answers.len() == puzzles {
            return Ok(());
        }
        let excess = if self.answers.len() < puzzles { "too few" } else { "too many" };
        let answers = count(self.answers.len(), "answer");
        let puzzles = count(puzzles, "puzzle");
        let advice = "it needs one for each puzzle, in the same order";
        Err(format!("{}: this file has {excess} answers: {answers} for {puzzles}; {advice}", self.file).into())
    }

    /// The record of the answer to puzzle `number`.
    pub(super) fn record(&self, number: usize, solver: usize, repeat: u32) -> Record {
        let Grade { fault, blanks, .. } = &self.grades[number];
        let counters = blanks.iter().flat_map(|&(right, all)| [(RIGHT_BLANKS, right), (BLANKS, all)]);
        Record {
            solver,
            repeat,
            count: 1,
            // The grid gets no fingerprint, since the solvers may see an isomorph of the board that it solves.
            witnesses: Witnesses { valid: fault.is_none().into(), ..Witnesses::default() },
            fault: fault.clone(),
            counters: counters.collect(),
            ..Record::new(Stop::Limit, 0.0)
        }
    }

    /// Notes on what may distort the accuracy: unreadable answers, a wrong order, or puzzles with no known solution.
    pub(super) fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut note = |kind, text: String| notes.push(Note::new(&self.entrant.name, kind, text));
        let unreadable: Vec<&String> = self.answers.iter().filter_map(|answer| answer.as_ref().err()).collect();
        if let Some(first) = unreadable.first() {
            let answers = count(unreadable.len(), "answer");
            note(NoteKind::UnreadableAnswers, format!("is scored as wrong on {answers} that cannot be read: {first}"));
        }
        let changed = self.grades.iter().filter(|grade| grade.changes_givens).count();
        if 2 * changed > self.grades.len() {
            let share = format!("{} of {}", grouped(changed), count(self.grades.len(), "puzzle"));
            note(NoteKind::MisplacedAnswers, format!("changes givens of {share}, so its order may not be theirs"));
        }
        let unsolved = self.grades.iter().filter(|grade| grade.blanks.is_none()).count();
        if unsolved > 0 {
            let puzzles = count(unsolved, "puzzle");
            note(NoteKind::UnscoredCells, format!("has no score by cell on {puzzles} with no known solution"));
        }
        notes
    }
}

/// Reads one answer from each entry: its prediction if the file has such a column, or else its own cells or the
/// solution that it states.
fn read_answers(input: &Input, options: &ReadOptions) -> Result<Vec<Result<Grid, String>>, Error> {
    let mut entries = Vec::new();
    for entry in input.open(options)? {
        match entry {
            Err(error) if error.is_fatal() => return Err(error.into()),
            entry => entries.push(entry.map_err(|error| error.to_string())),
        }
    }
    let grid_in = |text: &str| Some(Grid::from(Reader::of_text(text, options).next()?.ok()?.board.givens()));
    let mut fields = entries.iter().flatten().flat_map(|entry| entry.notes.fields());
    let column =
        fields.find(|(name, text)| names_a_prediction(name) && grid_in(text).is_some()).map(|(name, _)| name.clone());
    // In a table of predictions and solutions alone, the reader parses the predictions as the puzzles. So if most of
    // the "puzzles" are full grids, they are the answers.
    let full = entries.iter().flatten().filter(|entry| !entry.board.givens().contains(&0)).count();
    let boards_are_answers = 2 * full > entries.len();
    let answer = |entry: Puzzle| match &column {
        Some(column) => {
            let grid = entry.notes.fields().get(column).and_then(|text| grid_in(text));
            grid.ok_or_else(|| format!("{}:{}: `{column}` holds no grid", input.name(), entry.notes.line))
        }
        None if boards_are_answers => Ok(entry.board.givens().into()),
        None => Ok(entry.notes.solution().unwrap_or(entry.board.givens()).into()),
    };
    Ok(entries.into_iter().map(|entry| entry.and_then(answer)).collect())
}

/// Grades each file's answer at `index`, for the `copies` of `board` that the plan is adding.
///
/// `stated` is the solution that the puzzle's file gives. A file that is too short gets no grade, and is refused later.
pub(super) fn grade(files: &mut [StoredAnswers], index: usize, board: &Board, stated: Option<&[u8]>, copies: usize) {
    let solution =
        LazyCell::new(|| stated.filter(|grid| board.check(grid).is_ok()).map(Grid::from).or_else(|| solve(board)));
    for file in files {
        let Some(answer) = file.answers.get(index) else { continue };
        let fault = match answer {
            Ok(grid) => board.check(grid).err().map(|fault| fault.to_string().into()),
            Err(_) => Some("it cannot be read".into()),
        };
        let givens = board.givens();
        let grid = answer.as_deref().ok().filter(|grid| grid.len() == givens.len());
        // A right answer is its own solution, which matters for a puzzle that has several.
        let truth = if fault.is_none() { grid } else { solution.as_deref() };
        let blanks = truth.map(|truth| {
            let blanks = (0..givens.len()).filter(|&cell| givens[cell] == 0);
            let right = blanks.clone().filter(|&cell| grid.is_some_and(|grid| grid[cell] == truth[cell]));
            (right.count() as u64, blanks.count() as u64)
        });
        let changes_givens =
            grid.is_some_and(|grid| givens.iter().zip(grid).any(|(&given, &digit)| given != 0 && given != digit));
        file.grades.extend(std::iter::repeat_n(Grade { fault, changes_givens, blanks }, copies));
    }
}

fn solve(board: &Board) -> Option<Grid> {
    let task = Task::new().with_limit(Limit::FIRST).with_timeout(TIME_TO_SOLVE);
    registry::solver("auto").ok()?.solve(board, &task).solution().map(Grid::from)
}
