//! Puzzles as CSV: a row for each, with a column for all that any of them states.

use std::collections::HashMap;
use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use super::{ListWriter, MOST_BYTES_IN_MEMORY, WriteError};
use crate::board::Shape;
use crate::format::Puzzle;
use crate::format::write::{alphabet_for, text};
use crate::support::words::spreadsheet_text;

/// The columns before those of the extra fields. One that no puzzle fills is left out.
const OWN_COLUMNS: [&str; 4] = ["id", "puzzle", "solution", "solution_count"];

/// The header is known only after the last puzzle, so the rows wait until then, each with the columns met so far.
pub(crate) struct CsvTable {
    rows: csv::Writer<SpooledTempFile>,
    /// The position of each extra field, after our own columns.
    positions: HashMap<String, usize>,
    is_filled: [bool; OWN_COLUMNS.len()],
}

impl CsvTable {
    pub(crate) fn new() -> Self {
        let rows = csv::WriterBuilder::new().flexible(true).from_writer(SpooledTempFile::new(MOST_BYTES_IN_MEMORY));
        Self { rows, positions: HashMap::new(), is_filled: OWN_COLUMNS.map(|column| column == "puzzle") }
    }

    /// The columns to write, each with its name and its position in a waiting row.
    fn columns(&self) -> Vec<(String, usize)> {
        let own = OWN_COLUMNS.iter().zip(0..).filter(|&(_, position)| self.is_filled[position]);
        let mut columns: Vec<_> = own.map(|(&name, position)| (name.to_owned(), position)).collect();
        let is_own = |name: &str| OWN_COLUMNS.iter().zip(self.is_filled).any(|(&own, filled)| filled && own == name);
        let mut fields = Vec::from_iter(&self.positions);
        fields.sort_unstable_by_key(|&(_, &position)| position);
        for (name, &position) in fields {
            let name = if is_own(name) { format!("{name}_field") } else { spreadsheet_text(name) };
            columns.push((name, position));
        }
        columns
    }
}

impl ListWriter for CsvTable {
    fn add(&mut self, puzzle: &Puzzle, _: &mut impl Write) -> Result<(), WriteError> {
        let Puzzle { board, notes } = puzzle;
        let has_usual_boxes = Shape::for_size(board.size()) == Ok(board.shape());
        let alphabet = alphabet_for(puzzle, "table", has_usual_boxes, false).map_err(WriteError::needs_json)?;
        let mut row = vec![
            notes.name().map(spreadsheet_text).unwrap_or_default(),
            text::line(board.givens(), alphabet),
            notes.solution().map(|solution| text::line(solution, alphabet)).unwrap_or_default(),
            notes.count().map(|count| count.to_string()).unwrap_or_default(),
        ];
        for (is_filled, cell) in self.is_filled.iter_mut().zip(&row) {
            *is_filled |= !cell.is_empty();
        }
        for (name, text) in notes.fields() {
            if !self.positions.contains_key(name) {
                self.positions.insert(name.clone(), OWN_COLUMNS.len() + self.positions.len());
            }
            let position = self.positions[name];
            row.resize(row.len().max(position + 1), String::new());
            row[position] = spreadsheet_text(text);
        }
        Ok(self.rows.write_record(&row).map_err(into_io)?)
    }

    fn finish(self, out: &mut impl Write) -> io::Result<()> {
        let columns = self.columns();
        let mut waiting = self.rows.into_inner().map_err(|error| error.into_error())?;
        waiting.rewind()?;
        let mut rows = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(waiting);
        let mut table = csv::Writer::from_writer(out);
        table.write_record(columns.iter().map(|(name, _)| name)).map_err(into_io)?;
        let mut row = csv::ByteRecord::new();
        while rows.read_byte_record(&mut row).map_err(into_io)? {
            let cells = columns.iter().map(|&(_, position)| row.get(position).unwrap_or_default());
            table.write_record(cells).map_err(into_io)?;
        }
        table.flush()
    }
}

/// Keeps the kind of the error, by which a closed pipe is recognised.
fn into_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}
