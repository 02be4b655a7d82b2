//! The table of build and run commands: ours from `languages.toml`, and the teacher's changes to it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use crate::harness::error::Error;
use crate::harness::outside::split_command;
use crate::harness::toml_file::TomlFile;
use crate::os;
use crate::support::suggest;

const PLACEHOLDERS: [&str; 5] = ["{main}", "{sources}", "{folder}", "{program}", "{class}"];

/// How the sources of one language are built and run.
#[derive(Debug, Clone, Default)]
pub(super) struct Toolchain {
    /// In lower case, without the dot.
    pub extensions: Vec<String>,
    /// The words of each command. With no words there is nothing to build.
    pub build: Vec<String>,
    pub run: Vec<String>,
    /// The command that builds a shared library in place of a program, if the language has one.
    pub library: Vec<String>,
    /// Whether the teacher's file set these commands. They then apply even to a file that could run by itself.
    pub is_overridden: bool,
}

impl Toolchain {
    /// The toolchain for a file that runs by itself: a binary, or a script with a `#!` line.
    pub(super) fn self_running() -> Self {
        Self { run: vec!["{main}".into()], ..Self::default() }
    }

    /// Whether the file has one of this language's extensions.
    pub(super) fn has(&self, file: &Path) -> bool {
        file.extension().is_some_and(|its| self.extensions.iter().any(|ours| its.eq_ignore_ascii_case(ours)))
    }

    /// Whether its commands must know which source is the main one.
    pub(super) fn needs_main(&self) -> bool {
        self.build.iter().chain(&self.run).any(|word| word.contains("{main}") || word.contains("{class}"))
    }
}

#[derive(Clone)]
pub(in crate::harness) struct Languages(Vec<Toolchain>);

/// One language's table in a TOML file. A key that is left out keeps its earlier value.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, such as [py]")]
struct LanguageKeys {
    /// Further extensions of the same language.
    #[serde(default)]
    also: Vec<String>,
    build: Option<Spanned<String>>,
    run: Option<Spanned<String>>,
    library: Option<Spanned<String>>,
}

impl Default for Languages {
    fn default() -> Self {
        Self::ours(os::PYTHON)
    }
}

impl Languages {
    /// Our table, on a system where Python has this name.
    fn ours(python: &str) -> Self {
        let text = include_str!("languages.toml").replace("python3", python);
        let mut languages = Self(Vec::new());
        languages.merge(&TomlFile::of(Path::new("languages.toml"), &text), false).expect("our own table is valid");
        languages
    }

    /// Our table, with the changes in a teacher's file.
    pub(in crate::harness) fn read(path: &Path) -> Result<Self, Error> {
        let mut languages = Self::default();
        languages.merge(&TomlFile::read(path)?, true)?;
        Ok(languages)
    }

    /// The toolchain for a file's extension. If two languages claim it, the one that was defined last wins.
    pub(super) fn of(&self, file: &Path) -> Option<&Toolchain> {
        self.0.iter().rfind(|language| language.has(file))
    }

    /// Whether a file's extension is that of a source.
    pub(in crate::harness) fn is_source(&self, file: &Path) -> bool {
        self.of(file).is_some()
    }

    /// Every build and run command.
    pub(super) fn commands(&self) -> impl Iterator<Item = &[String]> {
        self.0.iter().flat_map(|language| [&language.build[..], &language.run[..]]).filter(|words| !words.is_empty())
    }

    /// The main extension of each language, such as `.py`.
    pub(super) fn extensions(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|language| format!(".{}", language.extensions[0]))
    }

    fn merge(&mut self, file: &TomlFile, is_overridden: bool) -> Result<(), Error> {
        for (name, keys) in file.parse::<BTreeMap<Spanned<String>, LanguageKeys>>()? {
            let bare = |extension: &str| extension.trim_start_matches('.').to_ascii_lowercase();
            let extension = bare(name.get_ref());
            let mut language = match self.0.iter().position(|old| old.extensions.contains(&extension)) {
                Some(index) => self.0.remove(index),
                None => Toolchain { extensions: vec![extension], ..Toolchain::default() },
            };
            language.is_overridden = is_overridden;
            language.extensions.extend(keys.also.iter().map(|other| bare(other)));
            let Toolchain { build, run, library, .. } = &mut language;
            for (words, text) in [(build, &keys.build), (run, &keys.run), (library, &keys.library)] {
                if let Some(text) = text {
                    *words = command(text.get_ref()).map_err(|cause| file.fault(text, cause))?;
                }
            }
            if language.run.is_empty() {
                let advice = "a table is named for an extension, as in [py]";
                return Err(file.fault(&name, format!("`{}` needs a command to `run`; {advice}", name.get_ref())));
            }
            self.0.push(language);
        }
        Ok(())
    }
}

/// The words of a command, which may be empty. A mistyped placeholder is an error.
fn command(text: &str) -> Result<Vec<String>, Error> {
    for (start, _) in text.match_indices('{').filter(|&(start, _)| !text[..start].ends_with('$')) {
        let Some(length) = text[start..].find('}') else { break };
        let word = &text[start..=start + length];
        let is_name = length > 1 && word[1..length].bytes().all(|byte| byte.is_ascii_alphabetic());
        if is_name && !PLACEHOLDERS.contains(&word) {
            return Err(format!("`{word}` stands for nothing; {}", suggest::hint(word, PLACEHOLDERS)).into());
        }
    }
    let words = if text.trim().is_empty() { Vec::new() } else { split_command(text)? };
    if words.iter().any(|word| word.contains("{sources}") && word != "{sources}") {
        return Err("`{sources}` becomes a word for each file, so it must stand alone".into());
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_homework_is_built_and_run_by_the_name_that_python_has_here() {
        let languages = Languages::ours("python");
        let toolchain = languages.of(Path::new("alice.py")).unwrap();
        assert_eq!([&toolchain.build[0], &toolchain.run[0]], ["python", "python"]);
    }
}
