//! A Parquet file, as a record for each row.

use std::fs::File;

use parquet::basic::Compression::{BROTLI, LZ4, LZ4_RAW, LZO};
use parquet::column::page::Page;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field as Value, Row};

use super::guarded;
use crate::format::fault::Fault;
use crate::format::tree::{Content, Field, Node};

const KIND: &str = "Parquet file";

pub(crate) struct Rows {
    rows: RowIter<'static>,
    taken: u64,
}

impl Rows {
    pub(super) fn open(file: File) -> Result<Self, Fault> {
        guarded(KIND, || {
            let reader = SerializedFileReader::new(file).map_err(|error| Fault::damaged(KIND, error))?;
            let mut columns = reader.metadata().row_groups().iter().flat_map(|group| group.columns());
            if columns.any(|column| matches!(column.compression(), BROTLI(_) | LZ4 | LZ4_RAW | LZO)) {
                let remedy = "save it with Snappy, gzip or Zstandard";
                return Err(Fault::OtherFile { what: "a Parquet file packed with Brotli, LZ4 or LZO", remedy });
            }
            if !has_sound_dictionaries(&reader).map_err(|error| Fault::damaged(KIND, error))? {
                return Err(Fault::damaged(KIND, "a dictionary has fewer bytes than values"));
            }
            Ok(Self { rows: reader.into_iter(), taken: 0 })
        })
    }

    pub(super) fn next_row(&mut self) -> Result<Option<Node<'static>>, Fault> {
        let row = guarded(KIND, || self.rows.next().transpose().map_err(|error| Fault::damaged(KIND, error)))?;
        self.taken += 1;
        Ok(row.map(|row| record(row, self.taken)))
    }
}

/// The library makes room for as many values as a dictionary claims to have, which a damaged file can make billions.
fn has_sound_dictionaries(reader: &impl FileReader) -> parquet::errors::Result<bool> {
    for index in 0..reader.num_row_groups() {
        let group = reader.get_row_group(index)?;
        for column in 0..group.num_columns() {
            let first = group.get_column_page_reader(column)?.get_next_page()?;
            if matches!(first, Some(Page::DictionaryPage { buf, num_values, .. }) if num_values as usize > 8 * buf.len())
            {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn record(row: Row, line: u64) -> Node<'static> {
    let fields = row.into_columns().into_iter().map(|(name, value)| Field::new(name, node(value, line)));
    Node { line, content: Content::Object(fields.collect()) }
}

fn node(value: Value, line: u64) -> Node<'static> {
    let content = match value {
        Value::Group(row) => return record(row, line),
        Value::Str(text) => Content::Text(text.into()),
        Value::Bytes(bytes) => Content::Text(String::from_utf8_lossy(bytes.data()).into_owned().into()),
        Value::ListInternal(list) => {
            Content::List(list.elements().iter().map(|item| node(item.clone(), line)).collect())
        }
        Value::MapInternal(map) => {
            let field = |(name, value): &(Value, Value)| {
                Field::new(name.to_string().trim_matches('"').to_owned(), node(value.clone(), line))
            };
            Content::Object(map.entries().iter().map(field).collect())
        }
        Value::Byte(digit @ 0..10) => Content::digit(digit as u8),
        Value::Int(digit @ 0..10) => Content::digit(digit as u8),
        Value::Long(digit @ 0..10) => Content::digit(digit as u8),
        other => Content::Word(other.to_string().into()),
    };
    Node { line, content }
}
