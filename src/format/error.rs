//! Why puzzle text could not be read.

use std::fmt;

/// Why puzzle text could not be read. It prints as `puzzles.txt:14: this line has 80 cells, and ...`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReadError(Box<ErrorDetails>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct ErrorDetails {
    input: Option<String>,
    line: Option<u64>,
    cause: String,
    fatal: bool,
}

impl ReadError {
    /// One damaged puzzle. Reading goes on after it.
    pub(super) fn entry(line: u64, cause: impl fmt::Display) -> Self {
        Self::new(Some(line), cause, false)
    }

    /// An error after which nothing more can be read.
    pub(crate) fn fatal(line: Option<u64>, cause: impl fmt::Display) -> Self {
        Self::new(line, cause, true)
    }

    fn new(line: Option<u64>, cause: impl fmt::Display, fatal: bool) -> Self {
        Self(Box::new(ErrorDetails { input: None, line, cause: printable(&cause.to_string()), fatal }))
    }

    pub(super) fn in_input(mut self, name: Option<&str>) -> Self {
        self.0.input = name.map(printable);
        self
    }

    /// The line of the error, counted from 1, or `None` if the error concerns the input as a whole.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The message without its place.
    pub(super) fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Whether this ended the reading. Otherwise it stands for one damaged puzzle.
    pub(crate) fn is_fatal(&self) -> bool {
        self.0.fatal
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.input, self.0.line) {
            (Some(input), Some(line)) => write!(f, "{input}:{line}: ")?,
            (Some(input), None) => write!(f, "{input}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for ReadError {}

/// Replaces the control characters in text from a file with spaces, so that printing it sends no commands to a
/// terminal.
pub(super) fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        text.into()
    } else {
        text.replace(crate::support::words::is_unprintable, " ")
    }
}
