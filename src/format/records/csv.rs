//! Cuts a record of comma-, semicolon-, tab- or bar-separated values into its fields.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use smallvec::SmallVec;

pub(crate) type FieldTexts<'a> = SmallVec<[Cow<'a, str>; 12]>;

const DELIMITERS: [u8; 4] = *b",;\t|";

thread_local! {
    /// A parser for each delimiter. Building one takes far longer than reading a record with it.
    static PARSERS: RefCell<[Reader; 4]> = RefCell::new(DELIMITERS.map(|delimiter| ReaderBuilder::new().delimiter(delimiter).build()));
}

/// The commonest of comma, semicolon and tab outside quotes.
pub(crate) fn delimiter(line: &str) -> Option<u8> {
    let present = DELIMITERS[..3].iter().copied().filter(|delimiter| line.as_bytes().contains(delimiter));
    let counted = present.filter_map(|delimiter| Some((fields(line, delimiter)?.len(), delimiter)));
    counted.filter(|&(count, _)| count > 1).max_by_key(|&(count, _)| count).map(|(_, delimiter)| delimiter)
}

/// The fields of a record, or `None` if it ends inside quotes and so goes on in the next line.
pub(crate) fn fields(record: &str, delimiter: u8) -> Option<FieldTexts<'_>> {
    if !record.contains('"') {
        return Some(record.split(char::from(delimiter)).map(Cow::from).collect());
    }
    // People put a space before an opening quote, and spreadsheet users an equals sign. Either would keep the parser
    // from seeing that the field is quoted.
    let (mut text, separator) = (record.trim_start_matches([' ', '=']).to_owned() + "\n", char::from(delimiter));
    if !record.contains("\"\"") {
        for padding in [" ", "  ", "="] {
            text = text.replace(&format!("{separator}{padding}\""), &format!("{separator}\""));
        }
    }
    PARSERS.with_borrow_mut(|parsers| {
        let parser = &mut parsers[DELIMITERS.iter().position(|&known| known == delimiter)?];
        parser.reset();
        let (mut fields, mut rest, mut field) = (FieldTexts::new(), text.as_bytes(), vec![0; text.len()]);
        loop {
            let (ReadFieldResult::Field { record_end }, read, written) = parser.read_field(rest, &mut field) else {
                return None;
            };
            fields.push(String::from_utf8_lossy(&field[..written]).into_owned().into());
            rest = &rest[read..];
            if record_end {
                return Some(fields);
            }
        }
    })
}

/// A field without the signs by which spreadsheet users keep digits as text: `="0043"` or `'0043`.
pub(crate) fn unquoted(field: &str) -> &str {
    field.trim_start_matches([' ', '\t', '"', '\'', '=']).trim_end_matches([' ', '\t', '"', '\''])
}
