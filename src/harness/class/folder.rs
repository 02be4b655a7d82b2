//! Lists a class's folder, and sorts its entries into executables, sources and other files.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::languages::Languages;
use super::submission::{Submission, first_line, is_clutter};
use crate::harness::option_names::OptionNames;
use crate::harness::outside::find_program;
use crate::os;

/// One file or folder in a class's folder.
pub(in crate::harness) enum ClassEntry {
    /// An executable, which runs where it is.
    Program,
    Source(Submission),
    /// Neither an executable nor a source. The text says why.
    Unknown(String),
}

/// What lies in `folder`, in the order of the names.
pub(in crate::harness) fn class_entries(
    folder: &Path,
    languages: &Languages,
    option_names: OptionNames,
) -> io::Result<Vec<(PathBuf, ClassEntry)>> {
    let mut names: Vec<_> = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
    names.retain(|name| !is_clutter(name));
    names.sort();
    let class_entry = |path: &Path| {
        if runs_as_it_is(path, languages) {
            return ClassEntry::Program;
        }
        Submission::open(path, languages, option_names).map_or_else(ClassEntry::Unknown, ClassEntry::Source)
    };
    Ok(names.into_iter().map(|name| (PathBuf::from(&name), class_entry(&folder.join(name)))).collect())
}

/// Whether a file can be run with no build and no interpreter of our choosing. Files that come from Windows are often
/// all marked executable, so the first line and the extension are looked at too.
fn runs_as_it_is(path: &Path, languages: &Languages) -> bool {
    if cfg!(windows) {
        return path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(env::consts::EXE_EXTENSION));
    }
    let language = languages.of(path);
    if !path.metadata().is_ok_and(|file| os::is_executable(&file))
        || language.is_some_and(|language| language.is_overridden)
    {
        return false;
    }
    let line = first_line(path);
    match line.strip_prefix(b"#!") {
        Some(command) => {
            !line.ends_with(b"\r") && (language.is_none() || is_installed(&String::from_utf8_lossy(command)))
        }
        None => language.is_none(),
    }
}

/// Whether this machine has the interpreter of a `#!` line. A student's line may name one on their own laptop.
fn is_installed(command: &str) -> bool {
    let is_program = |word: &&str| !word.ends_with("/env") && !word.starts_with('-') && !word.contains('=');
    command.split_whitespace().find(is_program).is_some_and(|program| find_program(program, Path::new(".")).is_ok())
}
