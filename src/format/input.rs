//! What an INPUT argument names: a file, standard input, a built-in set or a typed puzzle.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::builtin::SETS;
use super::forms::{link, refusals};
use super::iss;
use super::source::Source;
use super::{PuzzleStream, ReadError, ReadOptions};
use crate::support::suggest;

/// A source of puzzles.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Input {
    File(PathBuf),
    Stdin,
    /// A built-in set, by its name without the `@`.
    Builtin(String),
    /// Puzzle text that was typed as the argument.
    Typed(String),
}

impl Input {
    /// What a command-line argument names. A file that exists wins over a puzzle of the same spelling.
    pub(crate) fn new(argument: impl AsRef<OsStr>) -> Self {
        let path = Path::new(argument.as_ref());
        match path.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if looks_typed(text) && !path.exists() => Self::Typed(text.into()),
            _ => Self::set_or_file(path),
        }
    }

    pub(crate) fn set_or_file(path: &Path) -> Self {
        match path.to_str().and_then(|text| text.strip_prefix('@')) {
            Some(name) if builtin_text(name).is_some() || !path.exists() => Self::Builtin(name.into()),
            _ => Self::File(path.into()),
        }
    }

    /// What messages call it: the path, `@name`, `stdin` or `argument`.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".into(),
            Self::Builtin(name) => format!("@{name}"),
            Self::Typed(_) => "argument".into(),
        }
    }

    /// Starts reading. Nothing is taken from the source until the first puzzle is asked for.
    pub(crate) fn open(&self, options: &ReadOptions) -> Result<PuzzleStream, ReadError> {
        Ok(PuzzleStream::new(Some(self.name()), self.source()?, options))
    }

    pub(super) fn source(&self) -> Result<Source, ReadError> {
        self.find().map_err(|cause| ReadError::fatal(None, cause).in_input(Some(&self.name())))
    }

    fn find(&self) -> Result<Source, String> {
        match self {
            Self::File(path) if path.is_dir() => Err("this is a folder; name the files in it".into()),
            Self::File(path) => match File::open(path) {
                Ok(file) => Ok(Source::of_file(file)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => Err("there is no such file".into()),
                Err(error) => Err(format!("it cannot be opened: {error}")),
            },
            Self::Stdin => Ok(Source::of_bytes(io::stdin(), true)),
            Self::Builtin(name) => builtin_text(name).map(Source::of_text).ok_or_else(|| {
                let names: Vec<String> = SETS.iter().map(|(name, _)| format!("@{name}")).collect();
                format!("no built-in set has this name; {}", suggest::hint(&self.name(), names.iter().map(|n| &**n)))
            }),
            Self::Typed(text) => Ok(Source::of_text(text)),
        }
    }
}

fn builtin_text(name: &str) -> Option<&'static str> {
    SETS.iter().find(|set| set.0 == name).map(|set| set.1)
}

/// Whether an argument that names no file is a puzzle, perhaps a damaged one, rather than a mistyped path.
fn looks_typed(text: &str) -> bool {
    let has_extension = Path::new(text).extension().and_then(OsStr::to_str).is_some_and(|extension| {
        (2..=10).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let cells = text.bytes().filter(|byte| byte.is_ascii_digit() || b".-_*Xx, |".contains(byte)).count();
    let is_path = text.starts_with('@') || has_extension || text.contains('/') && cells < 81;
    text.trim_start().starts_with(['{', '[', '<']) && !has_extension
        || text.starts_with("https://")
        || text.starts_with("http://")
        || !has_extension && link::is_link(text)
        || iss::is_typed(text)
        || refusals::is_game_of_solo(text)
        || text.contains('\n')
        || cells >= 81
        || text.len() >= 256
        || !is_path && cells >= 4 && cells * 2 > text.len()
}
