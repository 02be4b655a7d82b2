//! An `.xlsx` workbook, as the CSV that a spreadsheet would save. Its grids and tables are then read as text.

use std::fs::File;
use std::io::BufReader;

use calamine::{Data, DataRef, Reader, Xlsx, XlsxError};
use zip::ZipArchive;

use super::guarded;
use crate::board::Shape;
use crate::format::doubt::{About, Doubts};
use crate::format::fault::Fault;
use crate::format::mentions;

const KIND: &str = "workbook";
const SHARED_STRINGS: &str = "xl/sharedStrings.xml";
/// The most cells of all sheets, counting the empty ones above and to the left of the others.
const MOST_CELLS: usize = 20_000_000;
const MOST_BYTES: usize = 512 << 20;
/// From here on a number has more digits than a spreadsheet keeps.
const SMALLEST_ROUNDED: f64 = 1e15;

/// The rows of all sheets, with an empty line between two sheets, and the doubts that the text does not show.
pub(super) fn as_csv(file: File) -> Result<(String, Doubts), Fault> {
    guarded(KIND, || {
        let remedy = "unpack it, or save the sheet as .xlsx or CSV";
        let not_xlsx = || Fault::OtherFile { what: "a zip archive or a damaged workbook", remedy };
        // The table of shared strings is unpacked whole as the workbook opens.
        let mut archive = ZipArchive::new(&file).map_err(|_| not_xlsx())?;
        check_size(0, archive.by_name(SHARED_STRINGS).map_or(0, |part| part.size() as usize))?;
        let mut workbook = Xlsx::new(BufReader::new(file)).map_err(|_| not_xlsx())?;
        let (names, mut text, mut doubts) = (workbook.sheet_names(), String::new(), Doubts::default());
        for name in &names {
            let mut sheet = Sheet::read(&mut workbook, name)?;
            doubts.extend(mentions::in_words(name, 1));
            doubts.extend(sheet.make_square().then(|| About::Other("a grid's empty last row or column").on(1)));
            sheet.write(&mut text)?;
        }
        if names.is_empty() { Err(not_xlsx()) } else { Ok((text, doubts)) }
    })
}

#[derive(Default)]
struct Sheet {
    /// The row, the column and the text of each cell that has any.
    cells: Vec<(usize, usize, String)>,
    rows: usize,
    columns: usize,
}

impl Sheet {
    fn read(workbook: &mut Xlsx<BufReader<File>>, name: &str) -> Result<Self, Fault> {
        let mut reader = match workbook.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(Self::default()),
            reader => reader.map_err(|error| Fault::damaged(KIND, error))?,
        };
        let (mut sheet, mut bytes) = (Self::default(), 0);
        while let Some(cell) = reader.next_cell().map_err(|error| Fault::damaged(KIND, error))? {
            let ((row, column), text) = (cell.get_position(), text_of(cell.get_value()));
            let (row, column) = (row as usize, column as usize);
            if !text.is_empty() {
                (sheet.rows, sheet.columns) = (sheet.rows.max(row + 1), sheet.columns.max(column + 1));
                bytes += text.len();
                sheet.cells.push((row, column, text));
            }
            check_size(sheet.cells.len().max(sheet.rows.saturating_mul(sheet.columns)), bytes)?;
        }
        Ok(sheet)
    }

    /// Adds the last row or column of blanks that a grid lacks, since a sheet ends with its last digit. Says if it did.
    fn make_square(&mut self) -> bool {
        let side = self.rows.max(self.columns);
        let is_short = self.rows.abs_diff(self.columns) == 1
            && side <= Shape::MAX_SIZE
            && self.cells.iter().all(|cell| cell.2.len() <= 2)
            && self.cells.iter().any(|cell| cell.2 == side.to_string());
        if is_short {
            (self.rows, self.columns) = (side, side);
        }
        is_short
    }

    fn write(mut self, text: &mut String) -> Result<(), Fault> {
        self.cells.sort_by_key(|&(row, column, _)| (row, column));
        self.cells.dedup_by_key(|&mut (row, column, _)| (row, column));
        let mut cells = self.cells.into_iter().peekable();
        let mut csv = csv::Writer::from_writer(Vec::new());
        for row in 0..self.rows {
            let field = |column| cells.next_if(|cell| (cell.0, cell.1) == (row, column)).map(|cell| cell.2);
            let fields = (0..self.columns).map(field).map(Option::unwrap_or_default);
            csv.write_record(fields).map_err(|error| Fault::damaged(KIND, error))?;
        }
        csv.flush()?;
        text.extend([&*String::from_utf8_lossy(csv.get_ref()), "\n"]);
        check_size(0, text.len())
    }
}

fn check_size(cells: usize, bytes: usize) -> Result<(), Fault> {
    if cells > MOST_CELLS || bytes > MOST_BYTES {
        return Err(Fault::OverLimit { what: "this workbook is larger", limit: "20 million cells or 512 MiB" });
    }
    Ok(())
}

/// A cell as a spreadsheet shows it.
fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::Float(number) if number.abs() >= SMALLEST_ROUNDED => format!("{number:E}").replace('E', "E+"),
        other => Data::from(other.clone()).to_string(),
    }
}
