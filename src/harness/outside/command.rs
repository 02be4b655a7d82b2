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
///
/// A name is also looked up in the folders that the command has named before it, and as a Java class or a Python
/// module. That finds the files of `java -cp out Solver` and `cd src && python3 -m solver`.
pub(in crate::harness) fn digest_of(program: &Path, arguments: &[String], folder: &Path) -> String {
    let mut digest = Digest::default();
    digest.add_file(program);
    let mut folders = vec![folder.to_owned()];
    for word in arguments.iter().flat_map(|argument| inputs_in(argument)) {
        let module = word.replace('.', "/");
        for name in [word.to_owned(), format!("{module}.class"), format!("{module}.py")] {
            folders.iter().for_each(|folder| digest.add_file(&folder.join(&name)));
        }
        let named = folder.join(word);
        if named.is_dir() && !folders.contains(&named) {
            folders.push(named);
        }
    }
    digest.finish()
}

/// The argument, and those of its words that may name an input. A file after `>` is the program's output, and a file in
/// /dev is a device.
fn inputs_in(argument: &str) -> impl Iterator<Item = &str> {
    let is_separator = |symbol: char| symbol.is_whitespace() || "=:;|&<'\"".contains(symbol);
    // Every part but the first follows a `>`, so its first word is skipped.
    let words = argument.split('>').enumerate().flat_map(move |(index, part)| {
        part.split(is_separator).filter(|word| !word.is_empty()).skip(usize::from(index > 0))
    });
    words.filter(move |&word| word != argument).chain([argument]).filter(|word| !word.starts_with("/dev/"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_digest_follows_what_a_command_runs_and_not_what_it_writes() {
        let cases = [
            ("java -cp lib:out hw.Solver", "out/hw/Solver.class", true),
            ("sh -c 'echo start >&2; exec out/mine'", "out/mine", true),
            ("sh -c 'cd out && ./mine'", "out/mine", true),
            ("env PYTHONPATH=out python3 -m mine", "out/mine.py", true),
            ("sh -c 'mine 2> out/log'", "out/log", false),
            ("sh -c 'mine >>out/log'", "out/log", false),
        ];
        for (command, file, is_followed) in cases {
            let folder = tempfile::tempdir().unwrap();
            fs::create_dir_all(folder.path().join("out/hw")).unwrap();
            let [before, after] = ["old", "new"].map(|text| {
                fs::write(folder.path().join(file), text).unwrap();
                digest_of(Path::new(""), &split_command(command).unwrap()[1..], folder.path())
            });
            assert_eq!(before != after, is_followed, "{command}");
        }
    }
}
