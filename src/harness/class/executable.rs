//! Tells an executable that runs as it is from a source that only looks like one.

use std::env;
use std::path::Path;

use super::languages::Languages;
use super::submission::first_line;
use crate::harness::outside::find_program;
use crate::os;

/// Whether a file can be run with no build and no interpreter of our choosing. Files that come from Windows are often
/// all marked executable, so the first line and the extension are looked at too.
pub(super) fn runs_as_it_is(path: &Path, languages: &Languages) -> bool {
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
