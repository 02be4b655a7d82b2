//! Reading a class's folder: who handed in what.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::languages::Languages;
use super::submission::{Submission, first_line, is_clutter};
use crate::harness::option_names::OptionNames;
use crate::os;

/// One file or folder in a class's folder.
pub(in crate::harness) enum HandIn {
    /// An executable, which runs where it is.
    Program,
    Source(Submission),
    /// It is neither, for this reason.
    Unknown(String),
}

/// What lies in `folder`, in the order of the names.
pub(in crate::harness) fn hand_ins(
    folder: &Path,
    languages: &Languages,
    option_names: OptionNames,
) -> io::Result<Vec<(PathBuf, HandIn)>> {
    let mut names: Vec<_> = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
    names.retain(|name| !is_clutter(name));
    names.sort();
    let hand_in = |path: &Path| {
        if runs_as_it_is(path, languages) {
            return HandIn::Program;
        }
        Submission::open(path, languages, option_names).map_or_else(HandIn::Unknown, HandIn::Source)
    };
    Ok(names.into_iter().map(|name| (PathBuf::from(&name), hand_in(&folder.join(name)))).collect())
}

/// Files that come from Windows are often all marked executable, so the mark alone says little.
fn runs_as_it_is(path: &Path, languages: &Languages) -> bool {
    if cfg!(windows) {
        return path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(env::consts::EXE_EXTENSION));
    }
    let language = languages.of(path);
    if !path.metadata().is_ok_and(|file| os::is_executable(&file)) || language.is_some_and(|it| it.is_overridden) {
        return false;
    }
    let line = first_line(path);
    if line.starts_with(b"#!") { !line.ends_with(b"\r") } else { language.is_none() }
}
