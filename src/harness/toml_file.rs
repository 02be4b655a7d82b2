//! Reads a TOML file that a person wrote, such as a suite. Its errors give the line, and use no Rust terms.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::error::Error;
use crate::support::suggest;
use crate::support::words::{plain, why_unopened};

/// Far above any file that a person or a script writes.
const MOST_BYTES: u64 = 1 << 20;

/// Phrases in the TOML parser's errors, each with the plainer phrase that replaces it.
const PLAIN_WORDS: [(&str, &str); 7] = [
    (
        "invalid type: map, expected a sequence",
        "this takes a list; each set starts with `[[sets]]`, in double brackets",
    ),
    ("a sequence", "a list in brackets"),
    ("a map", "a table"),
    ("path string", "a path in quotes"),
    ("nonzero usize", "number from 1"),
    ("nonzero u32", "number from 1"),
    ("u64", "a number from 0"),
];

pub(super) struct TomlFile {
    pub path: PathBuf,
    text: String,
}

impl TomlFile {
    /// Text that the binary embeds.
    pub(super) fn of(name: &Path, text: &str) -> Self {
        Self { path: name.into(), text: text.into() }
    }

    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let unopened = |error| format!("{}: {}", path.display(), why_unopened(&error, "TOML file"));
        Ok(Self { path: path.into(), text: read_text(path).map_err(unopened)? })
    }

    /// What the paths and commands in it are relative to.
    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Reads the whole file. The error for a mistyped key suggests the nearest valid one.
    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        toml::from_str(&self.text).map_err(|error| {
            let message = error.message().trim();
            let offset = error.span().map_or(0, |span| span.start);
            // The message has the unknown key in backticks, and then each valid key.
            let mut quoted = message.split('`').skip(1).step_by(2);
            let cause = match quoted.next().filter(|_| message.starts_with("unknown field")) {
                Some(key) => format!("there is no key `{key}` here; {}", suggest::hint(key, quoted)),
                None => in_plain_words(message),
            };
            self.fault_at(offset, cause)
        })
    }

    /// An error at the line of `value`.
    pub(super) fn fault<T>(&self, value: &Spanned<T>, cause: impl Display) -> Error {
        self.fault_at(value.span().start, cause)
    }

    fn fault_at(&self, offset: usize, cause: impl Display) -> Error {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        plain(&format!("{}:{line}: {cause}", self.path.display())).into()
    }
}

fn in_plain_words(message: &str) -> String {
    let mut text = message.to_owned();
    for (theirs, ours) in PLAIN_WORDS {
        text = text.replace(theirs, ours);
    }
    text
}

/// A file's text, in UTF-8 or, with a byte-order mark, in UTF-16.
fn read_text(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    decoder.strip_bom(true).build(File::open(path)?).take(MOST_BYTES).read_to_string(&mut text)?;
    if text.len() as u64 == MOST_BYTES {
        return Err(io::Error::other("this is too large for a TOML file; `compare` takes files of puzzles"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
