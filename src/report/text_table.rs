//! A table of plain text, which every format can lay out.

use serde::Serialize;

use super::text::{NOTHING, Tone, shown};

#[derive(Debug, Serialize)]
pub(super) struct TextTable {
    pub title: String,
    pub columns: Vec<TableColumn>,
    /// The first column of names, which says what each row is about.
    pub name_column: Option<usize>,
    pub rows: Vec<TableRow>,
    /// Sentences for below the table.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(super) struct TableColumn {
    pub heading: String,
    pub content: ColumnContent,
}

/// What a column holds, which decides how it is aligned and whether it may wrap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ColumnContent {
    /// A user's name for a solver or a set, which may be of any length.
    Name,
    Number,
    /// A few words of our own.
    Words,
    /// A list that may run over several lines.
    List,
}

#[derive(Debug, Serialize)]
pub(super) struct TableRow {
    pub cells: Vec<String>,
    pub tone: Tone,
    /// The colour of the row's solver.
    pub colour: Option<&'static str>,
}

impl TextTable {
    pub(super) fn new(title: &str) -> Self {
        Self { title: shown(title), columns: Vec::new(), name_column: None, rows: Vec::new(), notes: Vec::new() }
    }

    /// Adds columns that hold the same sort of content.
    pub(super) fn columns<'a>(mut self, content: ColumnContent, headings: impl IntoIterator<Item = &'a str>) -> Self {
        if content == ColumnContent::Name {
            self.name_column.get_or_insert(self.columns.len());
        }
        self.columns.extend(headings.into_iter().map(|heading| TableColumn { heading: shown(heading), content }));
        self
    }

    pub(super) fn push(&mut self, colour: Option<&'static str>, tone: Tone, cells: impl IntoIterator<Item = String>) {
        self.rows.push(TableRow { cells: cells.into_iter().map(|cell| shown(&cell)).collect(), tone, colour });
    }

    pub(super) fn add_notes(&mut self, sentences: impl IntoIterator<Item = String>) {
        self.notes.extend(sentences.into_iter().map(|sentence| shown(&sentence)));
    }

    pub(super) fn without_empty_columns(mut self) -> Self {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row.cells[column] == NOTHING) {
                self.columns.remove(column);
                for row in &mut self.rows {
                    row.cells.remove(column);
                }
            }
        }
        self
    }
}

/// The cell for a value that may be unknown.
pub(super) fn cell<T>(value: Option<T>, show: impl Fn(T) -> String) -> String {
    value.map_or_else(|| NOTHING.into(), show)
}
