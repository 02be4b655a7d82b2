//! The command that starts an engine for one model: its placeholders, its seed, and the folder where it runs.

use std::path::{self, Path};

use super::definition::FileInterface;
use super::list::ENGINES;
use crate::encode::ModelLanguage;
use crate::harness::outside::find_program;

pub(super) const SOLUTION_FILE: &str = "solution.sol";
/// The largest seed that every engine takes. The limit is CaDiCaL's.
const LARGEST_SEED: u64 = 2_000_000_000;

pub(super) struct EngineCommand {
    pub(super) words: Vec<String>,
    pub(super) file_interface: FileInterface,
    /// Whether it runs in the temporary folder of its model, where it can neither load a stray file of settings, as
    /// SCIP would, nor leave a log behind, as HiGHS would.
    pub(super) runs_apart: bool,
}

impl EngineCommand {
    /// In the command, `{}` or `{model}` stands for the model's file, which is otherwise the last argument.
    pub(super) fn new(mut words: Vec<String>, file_interface: FileInterface, is_known_engine: bool) -> Self {
        // A program of the user's own, or a command that names a file here, may need the current folder.
        let runs_apart = is_known_engine && !words[1..].iter().any(|word| names_a_file_here(word));
        if runs_apart && let Some(program) = absolute_program(&words[0]) {
            words[0] = program;
        }
        // A DIMACS formula is passed as `/dev/stdin`, so that a solver in a container can read it too.
        let is_piped = file_interface.language == ModelLanguage::Dimacs && cfg!(unix);
        let model = if is_piped { "/dev/stdin" } else { "{model}" };
        if let Some(word) = words.iter_mut().find(|word| *word == "{}") {
            *word = model.into();
        } else if !words.iter().any(|word| word.contains("{model}")) {
            words.push(model.into());
        }
        Self { words, file_interface, runs_apart }
    }

    /// A user's command for an engine that has no name here, or for a known one with other settings.
    pub(super) fn of_user(words: Vec<String>, file_interface: FileInterface) -> Self {
        let stem = Path::new(&words[0]).file_stem().unwrap_or_default();
        let known = ENGINES.iter().find(|engine| stem == engine.program);
        let own = known.and_then(|engine| Some((engine, engine.file_interface()?)));
        match own.filter(|(_, own)| own.language == file_interface.language) {
            // A command that is nothing but a known program, such as a second build of HiGHS, is run as that engine.
            Some((engine, own)) if words.len() == 1 => Self::new(engine.words(&words[0]), own, true),
            own => Self::new(words, file_interface, own.is_some()),
        }
    }

    /// The words for a model in `folder`. The seed 0 leaves an engine with its own default.
    pub(super) fn filled(&self, folder: &Path, seed: u64) -> Vec<String> {
        let seeding = if seed == 0 { &[] } else { self.file_interface.seeding };
        let seed = if seed <= LARGEST_SEED { seed } else { seed % LARGEST_SEED + 1 };
        let model = folder.join(self.file_interface.language.file_name());
        let fill = |word: &str| {
            word.replace("{seed}", &seed.to_string())
                .replace("{model}", &model.to_string_lossy())
                .replace("{solution}", &folder.join(SOLUTION_FILE).to_string_lossy())
                .replace("{folder}", &folder.to_string_lossy())
        };
        let mut words: Vec<String> = self.words.iter().map(|word| fill(word)).collect();
        words.splice(1..1, seeding.iter().map(|word| fill(word)));
        words
    }
}

/// Whether a word, or its value after `=`, is the relative path of something that exists.
fn names_a_file_here(word: &str) -> bool {
    word.split('=').map(Path::new).any(|path| path.is_relative() && path.exists())
}

fn absolute_program(program: &str) -> Option<String> {
    let found = find_program(program, Path::new("")).ok()?;
    path::absolute(found).ok()?.into_os_string().into_string().ok()
}
