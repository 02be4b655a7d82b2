//! Finds the files and the language of one student's submission, and the file in which its program starts.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::executable::runs_as_it_is;
use super::languages::{Languages, Toolchain};
use crate::harness::digest::Digest;
use crate::harness::option_names::OptionNames;
use crate::harness::shared_library::exported_function;
use crate::support::words::{list, why_unopened};

/// A larger folder is not copied. It most likely holds more than a solver.
const MOST_FILES: usize = 10_000;
const MOST_BYTES: u64 = 256 << 20;
/// What editors, archivers and build tools leave in a folder, apart from hidden files.
const CLUTTER: [&str; 4] = ["__MACOSX", "__pycache__", "target", "venv"];

pub(in crate::harness) struct Submission {
    /// The folder that the paths below start from.
    pub(super) root: PathBuf,
    pub(super) files: Vec<PathBuf>,
    pub(super) toolchain: Toolchain,
    /// The file in which the program starts, or why that is unclear.
    pub(super) main: Result<PathBuf, String>,
    /// Whether it is one file that runs as it is.
    pub is_executable: bool,
}

impl Submission {
    /// Inspects an executable, a source file or a folder. The error completes the sentence "It is not entered, since".
    pub(in crate::harness) fn open(
        path: &Path,
        languages: &Languages,
        option_names: OptionNames,
    ) -> Result<Self, String> {
        let unreadable = |error: io::Error| format!("it cannot be read: {error}");
        let is_folder = path.metadata().map_err(|error| why_unopened(&error, "source file or folder"))?.is_dir();
        let (root, mut files) = match (path.parent(), path.file_name()) {
            (Some(parent), Some(name)) if !is_folder => (parent, vec![name.into()]),
            _ => (path, files_in(path).map_err(unreadable)?),
        };
        if runs_as_it_is(path, languages) {
            let main = Ok(files[0].clone());
            return Ok(Self {
                root: root.into(),
                files,
                toolchain: Toolchain::self_running(),
                main,
                is_executable: true,
            });
        }

        // In a folder, a script in no known language counts only if it is named `run`.
        let runs_itself = |file: &Path| {
            let line = first_line(&root.join(file));
            (!is_folder || has_stem(file, "run")) && (line.starts_with(b"#!") || line.starts_with(b"\x7fELF"))
        };
        let is_source =
            |file: &&PathBuf| root.join(file).is_file() && (languages.of(file).is_some() || runs_itself(file));
        let mains = likeliest_mains(files.iter().filter(is_source).collect(), root);
        let Some(&first) = mains.first() else {
            let what = if is_folder { "it holds no source" } else { "it is no executable file, and no source" };
            let known = list(languages.extensions());
            return Err(format!("{what} of a known kind ({known}); {} adds others", option_names.languages));
        };

        let toolchain = languages.of(first).cloned().unwrap_or_else(Toolchain::self_running);
        let main = if mains.len() == 1 || !toolchain.needs_main() && mains.iter().all(|file| toolchain.has(file)) {
            Ok(first.clone())
        } else {
            let names = list(mains.iter().take(5).map(|file| file.to_string_lossy()));
            Err(format!("it could start in {names}; name the right file `main`, with its extension"))
        };
        if let [main] = mains[..]
            && !toolchain.needs_main()
        {
            // All the sources are linked together, so a second program among them, such as a test, must stay out. A
            // `main` that `#ifdef` may switch off makes no program.
            let is_program = |text: String| text.contains("int main(") && !text.contains("#if");
            let main = main.clone();
            files.retain(|file| *file == main || !toolchain.has(file) || !is_program(text_of(&root.join(file))));
        }
        Ok(Self { root: root.into(), files, toolchain, main, is_executable: false })
    }

    /// The solver's function that its sources export, if they are those of a library and not of a program.
    pub(in crate::harness) fn exported_function(&self) -> Option<String> {
        let sources = self.files.iter().filter(|file| self.toolchain.has(file)).map(|file| self.root.join(file));
        if self.toolchain.library.is_empty() || sources.clone().any(|file| defines_main(&file)) {
            return None;
        }
        exported_function(&sources.map(|file| text_of(&file)).collect::<Vec<_>>().join("\n")).map(String::from)
    }

    /// The same sources, to be built as a shared library.
    pub(in crate::harness) fn into_library(mut self) -> Result<Self, String> {
        if self.toolchain.library.is_empty() {
            return Err("its language has no command that builds a shared library; C, C++ and Rust have".into());
        }
        self.toolchain.build = self.toolchain.library.clone();
        Ok(self)
    }

    /// A hash of its files and its commands, which tells when either has changed.
    pub(in crate::harness) fn digest(&self) -> String {
        let mut digest = Digest::default();
        if self.is_executable {
            digest.add_file(&self.root.join(&self.files[0]));
            return digest.finish();
        }
        digest.add(format!("{:?} {:?}", self.toolchain.build, self.toolchain.run).as_bytes());
        for file in &self.files {
            digest.add(file.as_os_str().as_encoded_bytes());
            digest.add_file(&self.root.join(file));
        }
        digest.finish()
    }
}

/// Narrows the sources down by each sign of a main file in turn, passing over a sign that none of them has.
fn likeliest_mains<'a>(mut sources: Vec<&'a PathBuf>, root: &Path) -> Vec<&'a PathBuf> {
    let student = root.file_name().unwrap_or_default().to_string_lossy();
    let signs: [&dyn Fn(&Path) -> bool; 5] = [
        &|file| has_stem(file, "run"),
        &|file| has_stem(file, "main") || has_stem(file, "__main__"),
        &|file| defines_main(&root.join(file)),
        &|file| has_stem(file, "solver") || has_stem(file, &student),
        &|file| file.components().count() == 1,
    ];
    for has_sign in signs {
        if sources.iter().any(|file| has_sign(file)) {
            sources.retain(|file| has_sign(file));
        }
    }
    sources
}

fn has_stem(file: &Path, stem: &str) -> bool {
    file.file_stem().is_some_and(|its| its.eq_ignore_ascii_case(stem))
}

fn defines_main(file: &Path) -> bool {
    let text = text_of(file);
    [" main(", " main (", "\nmain(", "__main__"].iter().any(|sign| text.contains(sign))
}

fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&start_of(file, 1 << 20)).into_owned()
}

/// The ordinary files below a folder, in order, by their paths from it. Links are not followed.
fn files_in(root: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut bytes = 0;
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            let name = entry.file_name();
            let metadata = entry.metadata()?;
            if metadata.is_dir() && !is_clutter(&name) {
                folders.push(folder.join(name));
            } else if metadata.is_file() && !is_clutter(&name) {
                files.push(folder.join(name));
                bytes += metadata.len();
            }
            if files.len() > MOST_FILES || bytes > MOST_BYTES {
                return Err(io::Error::other(format!("it has over {MOST_FILES} files or {} MiB", MOST_BYTES >> 20)));
            }
        }
    }
    files.sort();
    Ok(files)
}

pub(super) fn is_clutter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || CLUTTER.iter().any(|clutter| name == *clutter)
}

/// The start of a file's first line, without the line feed.
pub(super) fn first_line(file: &Path) -> Vec<u8> {
    start_of(file, 256).into_iter().take_while(|&byte| byte != b'\n').collect()
}

/// The first `bytes` bytes of a file, or nothing unless it is a readable, ordinary file. Opening a named pipe would
/// block.
fn start_of(file: &Path, bytes: u64) -> Vec<u8> {
    let mut start = Vec::new();
    if file.is_file() {
        let _ = File::open(file).and_then(|file| file.take(bytes).read_to_end(&mut start));
    }
    start
}
