//! Building a submission, in a temporary copy, so that what was handed in is never changed.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs, io};

use tempfile::TempDir;

use super::confinement::Confinement;
use super::java::Outline;
use super::submission::{Submission, first_line};
use super::workplace::Workplace;
use crate::harness::progress::ProgressListener;
use crate::os;
use crate::process::Job;
use crate::results::{Note, NoteKind};

const LONGEST_BUILD: Duration = Duration::from_secs(120);
const MOST_LOG_BYTES: usize = 16 << 20;
/// How much of the end of a failed build's messages is kept, in characters.
const LOG_TAIL_CHARS: usize = 600;

/// A submission that is built when it is first needed, and only once.
pub(in crate::harness) struct Source {
    submission: Submission,
    build: OnceLock<Result<Build, Note>>,
}

/// A program that is ready to run. Its folder is deleted when this is dropped.
pub(in crate::harness) struct Build {
    _folder: TempDir,
    pub workplace: Workplace,
    pub command: String,
    /// The file that `{program}` stands for.
    pub program: PathBuf,
}

impl Source {
    pub(in crate::harness) fn new(submission: Submission) -> Self {
        Self { submission, build: OnceLock::new() }
    }

    /// The build, or the note that says why there is none.
    pub(in crate::harness) fn build(
        &self,
        confinement: Option<&Confinement>,
        progress: &dyn ProgressListener,
    ) -> Result<&Build, &Note> {
        self.build.get_or_init(|| build(&self.submission, confinement, progress)).as_ref()
    }
}

fn build(
    submission: &Submission,
    confinement: Option<&Confinement>,
    progress: &dyn ProgressListener,
) -> Result<Build, Note> {
    let main = submission.main.as_ref().map_err(failure)?;
    let copy_failure = |error: io::Error| failure(format!("its files cannot be copied: {error}"));
    let folder = tempfile::Builder::new().prefix("sudoku-arena-").tempdir().map_err(copy_failure)?;
    let copy = WorkingCopy::make(submission, main, folder.path()).map_err(copy_failure)?;
    let workplace = match confinement {
        Some(confinement) => Workplace::ConfinedTo(folder.path().into(), confinement.clone()),
        None => Workplace::Folder(folder.path().into()),
    };
    if !submission.toolchain.build.is_empty() {
        run(&copy.fill(&submission.toolchain.build), &workplace, folder.path(), progress)?;
    }
    let words = copy.fill(&submission.toolchain.run);
    let command = shlex::try_join(words.iter().map(String::as_str)).map_err(failure)?;
    Ok(Build { _folder: folder, workplace, command, program: copy.program() })
}

fn failure(cause: impl std::fmt::Display) -> Note {
    Note::unnamed(NoteKind::BuildFailed, format!("could not be built: {cause}"))
}

/// What the placeholders of a command stand for.
#[derive(Default)]
struct WorkingCopy {
    folder: PathBuf,
    main: PathBuf,
    sources: Vec<PathBuf>,
    class: String,
}

impl WorkingCopy {
    /// Copies the files into `folder`. Sources and scripts become UTF-8 with Unix line ends, unless they run as they are.
    fn make(submission: &Submission, main: &Path, folder: &Path) -> io::Result<Self> {
        let mut copy = Self { folder: folder.into(), ..Self::default() };
        for file in &submission.files {
            let original = submission.root.join(file);
            let mut path = folder.join(file);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let is_source = submission.toolchain.has(file);
            let mut class = None;
            if is_source || !submission.is_executable && first_line(&original).starts_with(b"#!") {
                let text = plain_text(&fs::read(&original)?);
                if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("java")) {
                    // Java wants the file to be named for its public class, with the extension in lower case.
                    let outline = Outline::of(&text);
                    let name = outline.public_class.filter(|name| !name.contains(std::path::is_separator));
                    let renamed = name.map_or(path.with_extension("java"), |name| path.with_file_name(name + ".java"));
                    let is_free = |new: &PathBuf| {
                        !new.exists() && !submission.files.iter().any(|other| folder.join(other) == *new)
                    };
                    path = Some(renamed).filter(is_free).unwrap_or(path);
                    class = outline.main_class;
                }
                fs::write(&path, text)?;
                os::make_executable(&path)?;
            } else {
                fs::copy(&original, &path)?;
            }
            if file == main {
                os::make_executable(&path)?;
                copy.class = class.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into());
                copy.main = path.clone();
            }
            if is_source {
                copy.sources.push(path);
            }
        }
        Ok(copy)
    }

    fn program(&self) -> PathBuf {
        self.folder.join(format!("sudoku-arena-entry{}", env::consts::EXE_SUFFIX))
    }

    /// A command's words with their placeholders filled in. A file's name is never read as a placeholder.
    fn fill(&self, words: &[String]) -> Vec<String> {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        // Each word is split at `{` below, so a placeholder is matched by the rest of its name.
        let values = [
            ("main}", text(&self.main)),
            ("folder}", text(&self.folder)),
            ("program}", text(&self.program())),
            ("class}", self.class.clone()),
        ];
        let after_brace = |part: &str| {
            let filled = values.iter().find_map(|(name, value)| Some(format!("{value}{}", part.strip_prefix(name)?)));
            filled.unwrap_or_else(|| format!("{{{part}"))
        };
        let fill = |word: &String| -> Vec<String> {
            if word == "{sources}" {
                return self.sources.iter().map(|path| text(path)).collect();
            }
            let mut parts = word.split('{');
            let mut filled = parts.next().unwrap_or_default().to_owned();
            filled.extend(parts.map(after_brace));
            vec![filled]
        };
        words.iter().flat_map(fill).collect()
    }
}

/// Decodes text and gives it Unix line ends. An editor on Windows may have saved it with a byte-order mark, in UTF-16
/// or in a Western code page.
fn plain_text(bytes: &[u8]) -> String {
    let default_encoding = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    default_encoding.decode(bytes).0.replace("\r\n", "\n")
}

/// Runs a build command. Its messages are quoted without the name of the `folder` that it runs in.
fn run(words: &[String], workplace: &Workplace, folder: &Path, progress: &dyn ProgressListener) -> Result<(), Note> {
    let run_job =
        |command| Job::new(command, LONGEST_BUILD, MOST_LOG_BYTES).with_stderr().run(|| progress.is_interrupted());
    let ended = workplace.command(words).and_then(run_job);
    let ended = ended.map_err(|error| failure(format!("`{}` cannot be started: {error}", words[0])))?;
    let Ok(status) = ended.ending else {
        let limits = format!("{} s and {} MiB of messages", LONGEST_BUILD.as_secs(), MOST_LOG_BYTES >> 20);
        return Err(failure(format!("`{}` did not end within {limits}", words[0])));
    };
    if status.success() {
        return Ok(());
    }

    let log = ended.output.replace(&*folder.join("").to_string_lossy(), "");
    // A linker's own line says what is wrong, and the `error` after it only that the linker failed.
    let signs = ["error", "undefined reference", "multiple definition"];
    let cause = log.lines().find(|line| signs.iter().any(|sign| line.to_ascii_lowercase().contains(sign)));
    let cause =
        cause.map_or(format!("`{}` failed ({status})", words[0]), |line| line.trim().chars().take(200).collect());
    let end: String = log.chars().skip(log.chars().count().saturating_sub(LOG_TAIL_CHARS)).collect();
    Err(Note { stderr: Some(end.trim().to_owned()).filter(|end| !end.is_empty()), ..failure(cause) })
}
