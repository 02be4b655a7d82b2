//! Looks for an engine on this machine, and asks it for its version.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io};

use sha2::{Digest, Sha256};

use super::definition::{InstalledEngine, VersionQuery};
use crate::harness::outside::command::find_program;
use crate::process::Job;
use crate::support::words::plain;

/// How long a program may take to print its version, on a busy machine.
const VERSION_TIMEOUT: Duration = Duration::from_secs(10);
const MOST_BYTES: usize = 1 << 16;
const LONGEST_VERSION: usize = 40;

/// The result of looking for each engine, by its name, so that no engine is asked twice.
static VERSION_CACHE: Mutex<BTreeMap<&str, Result<String, String>>> = Mutex::new(BTreeMap::new());

impl InstalledEngine {
    /// Its version, or else why it is not available.
    pub(crate) fn find(&self) -> Result<String, String> {
        let mut found = VERSION_CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        found.entry(self.name).or_insert_with(|| self.ask_version()).clone()
    }

    fn ask_version(&self) -> Result<String, String> {
        let program = self.program();
        let Ok(path) = find_program(&program, Path::new("")) else {
            return Err(if program == self.program {
                format!("no program `{program}` is on the PATH")
            } else {
                format!("{} names `{}`, which is no program", self.variable, plain(&program))
            });
        };
        let failure = |error: io::Error| format!("`{}` cannot be run: {error}", plain(&program));
        let version = match self.version {
            VersionQuery::Printed(arguments, label) => version_in(&ask(&program, arguments).map_err(failure)?, label),
            VersionQuery::Hosted { arguments, label, oldest } => {
                let version = version_in(&ask(&program, arguments).map_err(failure)?, label);
                let version = version.ok_or_else(|| format!("`{}` does not have it", plain(&program)))?;
                check_age(&version, oldest)?;
                Some(version)
            }
            VersionQuery::Unavailable => None,
        };
        // A hash of the program at least tells one build from another.
        Ok(version.unwrap_or_else(|| {
            let hash = fs::read(path).map(Sha256::digest);
            let start = hash.iter().flatten().take(4).map(|byte| format!("{byte:02x}")).collect::<String>();
            if start.is_empty() { "unknown".into() } else { format!("sha256:{start}") }
        }))
    }
}

/// Whether a version, such as `9.8.3296`, comes before another, such as `[9, 9]`.
pub(super) fn is_older(version: &str, other: &[u32]) -> bool {
    let numbers: Vec<u32> = version.split('.').map_while(|part| part.parse().ok()).collect();
    numbers.as_slice() < other
}

fn check_age(version: &str, oldest: &[u32]) -> Result<(), String> {
    if !is_older(version, oldest) {
        return Ok(());
    }
    let oldest: Vec<String> = oldest.iter().map(u32::to_string).collect();
    Err(format!("version {version} is here, and {} or later is needed", oldest.join(".")))
}

/// What a program prints until it ends, or is killed for taking too long or printing too much.
fn ask(program: &str, arguments: &[&str]) -> io::Result<String> {
    let mut command = Command::new(program);
    command.args(arguments).stderr(Stdio::null());
    Ok(Job::new(command, VERSION_TIMEOUT, MOST_BYTES).run(|| false)?.output)
}

/// The first word with a digit that follows `label` on a line.
fn version_in(text: &str, label: &str) -> Option<String> {
    let mut words = text.lines().filter_map(|line| line.split_once(label)?.1.split_whitespace().next());
    let is_version =
        |word: &&str| word.len() <= LONGEST_VERSION && word.contains(|symbol: char| symbol.is_ascii_digit());
    words.find(is_version).map(plain)
}
