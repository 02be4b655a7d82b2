//! Splits an outside program's command into words, finds its executable, and hashes the files that it names.

use std::env;
use std::path::{Path, PathBuf};

use crate::harness::digest::Digest;
use crate::harness::error::Error;
use crate::os;

/// Splits a command into words by the shell's quoting rules. Nothing is expanded.
pub(in crate::harness) fn split_command(command: &str) -> Result<Vec<String>, Error> {
    match shlex::split(command) {
        Some(words) if words.is_empty() => Err("the command is empty".into()),
        Some(words) => Ok(words),
        None => Err(format!("the command `{command}` has a quote that is never closed").into()),
    }
}

/// Finds the executable that the name `program` would start from `folder`. The error says what is wrong and what to do.
pub(in crate::harness) fn find_program(program: &str, folder: &Path) -> Result<PathBuf, Error> {
    let is_path = program.contains(std::path::is_separator);
    let places: Vec<PathBuf> = if is_path {
        vec![PathBuf::new()]
    } else {
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
    };
    let names = [program.to_owned(), format!("{program}{}", env::consts::EXE_SUFFIX)];
    let mut paths = places.iter().flat_map(|place| names.iter().map(move |name| folder.join(place).join(name)));
    let found = paths.find(|path| path.metadata().is_ok_and(|file| os::is_executable(&file)));
    found.ok_or_else(|| {
        match (folder.join(program).is_file(), is_path) {
            (true, true) => format!("`{program}` is not executable; `chmod +x` it, or put its interpreter before it"),
            (true, false) => format!("no program `{program}` is on the PATH; write `./{program}` for the file here"),
            (false, true) => format!("there is no program `{program}`"),
            (false, false) => format!("no program `{program}` is on the PATH"),
        }
        .into()
    })
}

/// A hash of the program, and of every file that an argument names, also inside the script of `sh -c`.
pub(in crate::harness) fn digest_of(program: &Path, arguments: &[String], folder: &Path) -> String {
    let mut digest = Digest::default();
    digest.add_file(program);
    for argument in arguments {
        let parts = argument.split(|symbol: char| symbol.is_whitespace() || "=;|&<'\"".contains(symbol));
        // A file after `>` is the program's output, and a file in /dev is a device, so neither is hashed.
        let parts = parts.take_while(|part| !part.contains('>')).filter(|part| part != argument);
        for word in parts.chain([argument.as_str()]).filter(|word| !word.starts_with("/dev/")) {
            digest.add_file(&folder.join(word));
        }
    }
    digest.finish()
}
