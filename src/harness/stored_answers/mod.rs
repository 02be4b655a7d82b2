//! Reads and scores files of stored answers, such as a learned solver's predictions. Nothing is run or timed.
//!
//! | Part | Its job |
//! |---|---|
//! | `questions` | holds the puzzles that the answers are for |
//! | `rows`, `plain_text` | make a row of each record of the file |
//! | `column_names`, `columns` | choose the column to score |
//! | `ties` | finds each row's puzzle |
//! | `values`, `free_text` | find the grids in a value |
//! | `sheet` | collects the samples for each puzzle |
//! | `grade` | checks the grids, and takes the majority vote |

mod column_names;
mod columns;
mod free_text;
mod grade;
mod plain_text;
mod questions;
mod rows;
mod sheet;
mod ties;
mod values;

use std::cell::LazyCell;
use std::path::Path;

use super::error::Error;
use crate::format::{Input, ReadOptions, Spelling};
use crate::registry;
use crate::results::{AnswerSource, Entrant, EntrantKind, Note, NoteKind, Record};
use crate::support::words::{count, grouped};
use columns::Columns;
use grade::{Grade, solution_of};
use questions::Question;
pub(super) use questions::Questions;
use rows::{Row, Rows};
use sheet::AnswerSheet;
use ties::Ties;
use values::Sample;

/// A file of stored answers, such as a model's predictions, for [`Benchmark::add_answers`](crate::Benchmark::add_answers).
#[derive(Debug, Clone)]
pub struct AnswerFile {
    input: Input,
    /// What reports call it, if not its path.
    shown_name: Option<String>,
    column: Option<String>,
    field: Option<String>,
}

impl AnswerFile {
    /// A table, JSON, an array or lines of text. Its column of answers is told by its name.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self::of(Input::File(path.as_ref().into()))
    }

    pub(crate) fn of(input: Input) -> Self {
        Self { input, shown_name: None, column: None, field: None }
    }

    /// Scores this column or field, or else the one whose name says that it holds predictions.
    pub fn with_column(self, column: Option<&str>) -> Self {
        Self { column: column.map(String::from), ..self }
    }

    /// Ties each row to the puzzle that has the same value in this field. Otherwise a row is tied by its own puzzle, or
    /// failing that by its order.
    pub fn matched_by(self, field: Option<&str>) -> Self {
        Self { field: field.map(String::from), ..self }
    }

    /// Sets what messages and reports call the file, as for a temporary one.
    pub fn shown_as(self, name: &str) -> Self {
        Self { shown_name: Some(name.into()), ..self }
    }

    fn name(&self) -> String {
        self.shown_name.clone().unwrap_or_else(|| self.input.name())
    }
}

/// One file of answers in a run. It has no grades until it is [scored](Self::score).
#[derive(Clone)]
pub(super) struct StoredAnswers {
    pub entrant: Entrant,
    file: AnswerFile,
    options: ReadOptions,
    /// A grade for each puzzle of the plan.
    grades: Vec<Grade>,
    /// Where the first unreadable answer stands.
    first_unreadable: Option<String>,
}

impl StoredAnswers {
    pub(super) fn new(name: &str, file: AnswerFile, options: &ReadOptions) -> Self {
        let entrant = Entrant::new(name, EntrantKind::Answers, None);
        Self { entrant, file, options: options.clone(), grades: Vec::new(), first_unreadable: None }
    }

    /// Reads the file, and grades its answers to the questions that the run asks.
    pub(super) fn score(&mut self, questions: &Questions) -> Result<(), Error> {
        let Rows { head, rest } = Rows::open(&self.file, &self.options, questions)?;
        let name = self.file.name();
        let in_file = |cause| format!("{name}: {cause}");
        let mut sheet = self.blank_sheet(&head, questions).map_err(in_file)?;
        for row in head.into_iter().map(Ok).chain(rest) {
            let row = row?;
            sheet.add(&row).map_err(|cause| format!("{name}:{}: {cause}", row.line))?;
        }
        sheet.finish(&self.option("match", "FIELD")).map_err(in_file)?;

        let AnswerSheet { column, ties, samples, digest, first_unreadable, .. } = sheet;
        let solver = registry::solver("auto")?;
        let grade = |(question, samples): (&Question, Vec<Sample>)| {
            let solution = LazyCell::new(|| solution_of(&question.puzzle, &*solver));
            Grade::new(&question.puzzle.board, samples, || solution.clone())
        };
        let grades: Vec<Grade> = questions.all.iter().zip(samples).map(grade).collect();
        self.grades = questions.of_planned.iter().map(|&index| grades[index].clone()).collect();
        self.first_unreadable = first_unreadable.map(|line| format!("{name}:{line}"));
        self.entrant.digest = Some(digest.finish());
        self.entrant.answers = Some(AnswerSource { file: name, column, matched_by: ties.column().map(String::from) });
        Ok(())
    }

    /// Settles from the first rows which column is scored, and how rows are tied to puzzles.
    fn blank_sheet<'a>(&self, head: &[Row], questions: &'a Questions) -> Result<AnswerSheet<'a>, String> {
        let columns = Columns::new(head, questions);
        let column = match &self.file.column {
            Some(column) => Some(columns.find(column)?),
            None if columns.names.is_empty() => None,
            None => Some(columns.choose(&self.option("answer-column", "NAME"))?),
        };
        let ties = match &self.file.field {
            Some(field) => Ties::by_field(field, &columns, questions)?,
            None => Ties::found(column.as_deref(), &columns, questions),
        };
        if ties.column().is_none() {
            ties::check_order(&columns, questions, &self.option("match", "FIELD"))?;
        }
        Ok(AnswerSheet::new(questions, column, ties))
    }

    /// An option with a value, as the user would write it.
    fn option(&self, name: &str, value: &str) -> String {
        let Spelling { before_name, before_value, after_value } = self.options.spelling;
        let name = if self.options.spelling == Spelling::default() { name.replace('-', "_") } else { name.into() };
        format!("`{before_name}{name}{before_value}{value}{after_value}`")
    }

    /// The record of the answers to puzzle `number`.
    pub(super) fn record(&self, number: usize, solver: usize, repeat: u32) -> Record {
        self.grades[number].record(solver, repeat)
    }

    /// Notes on what may distort the accuracy: unreadable answers, a wrong order, or puzzles with no known solution.
    pub(super) fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut note = |kind, text: String| notes.push(Note::new(&self.entrant.name, kind, text));
        let total = |part: fn(&Grade) -> u64| self.grades.iter().map(part).sum::<u64>();
        if let Some(first) = &self.first_unreadable {
            let answers = count(total(|grade| grade.counts.unreadable), "answer");
            let cause = "no full grid of the puzzle's size";
            note(
                NoteKind::UnreadableAnswers,
                format!("is scored as wrong on {answers} with {cause}, first at {first}"),
            );
        }
        let changed = total(|grade| grade.changing_givens);
        let answers = total(|grade| grade.counts.samples);
        if 2 * changed > answers {
            let share = format!("{} of {}", grouped(changed), count(answers, "answer"));
            note(NoteKind::MisplacedAnswers, format!("changes givens in {share}, so they may be for other puzzles"));
        }
        let unsolved = total(|grade| grade.counts.blanks.is_none().into());
        if unsolved > 0 {
            let puzzles = count(unsolved, "puzzle");
            note(NoteKind::UnscoredCells, format!("has no score by cell on {puzzles} with no known solution"));
        }
        notes
    }
}
