//! Where a program's commands run, and under what confinement.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::confinement::Confinement;
use crate::process::command_of;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(in crate::harness) enum Workplace {
    /// The current folder, with the user's rights.
    #[default]
    Here,
    /// A submission's own folder, with the user's rights.
    Folder(OsString),
    ConfinedTo(OsString, Confinement),
}

impl Workplace {
    /// The command that runs these words here.
    pub(in crate::harness) fn command(&self, words: &[String]) -> io::Result<Command> {
        let mut command = command_of(words);
        match self {
            Self::Here => {}
            Self::Folder(folder) => _ = command.current_dir(folder),
            Self::ConfinedTo(folder, confinement) => {
                confinement.apply(command.current_dir(folder), Path::new(folder))?;
            }
        }
        Ok(command)
    }
}
