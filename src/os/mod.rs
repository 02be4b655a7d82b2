//! Every call that depends on the operating system, such as killing a tree of processes and measuring one.
//!
//! Time limits hold everywhere. Where a system cannot tell a figure, the function that asks for it gives `None`.

#[cfg_attr(all(target_os = "linux", target_pointer_width = "64"), path = "confinement/mod.rs")]
#[cfg_attr(not(all(target_os = "linux", target_pointer_width = "64")), path = "no_confinement.rs")]
mod confinement;
#[cfg_attr(not(target_os = "linux"), path = "no_cores.rs")]
mod cores;
#[cfg(target_os = "linux")]
mod instruction_counter;
#[cfg(not(unix))]
mod non_unix;
#[cfg(unix)]
mod process_groups;
#[cfg(unix)]
mod process_table;
#[cfg(unix)]
mod unix;

use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

pub(crate) use confinement::{check_confinement, confine};
pub(crate) use cores::{PatientReader, SharedCore, idle_core, move_to_core};
#[cfg(target_os = "linux")]
pub(crate) use instruction_counter::count_instructions_of_children;
#[cfg(not(unix))]
pub(crate) use non_unix::*;
#[cfg(unix)]
pub(crate) use {process_groups::*, process_table::*, unix::*};

/// The usual name of Python 3. The installer from python.org gives Windows no `python3`.
pub(crate) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The words that start `sudoku-arena`, if it is not this process's own program.
static PROGRAM: Mutex<Vec<OsString>> = Mutex::new(Vec::new());

/// Says how `sudoku-arena` is started, in a process that is something else, such as Python.
pub(crate) fn set_program(words: Vec<OsString>) {
    *PROGRAM.lock().unwrap_or_else(PoisonError::into_inner) = words;
}

/// A command that starts `sudoku-arena` again, also on Linux after a rebuild has replaced its file.
pub(crate) fn this_program() -> io::Result<Command> {
    if let Some((program, arguments)) = PROGRAM.lock().unwrap_or_else(PoisonError::into_inner).split_first() {
        let mut command = Command::new(program);
        command.args(arguments);
        return Ok(command);
    }
    std::env::current_exe().map(|path| Command::new(if path.exists() { path } else { "/proc/self/exe".into() }))
}

/// Only Linux lets us use the hardware's counter.
#[cfg(not(target_os = "linux"))]
pub(crate) fn count_instructions_of_children<T>(work: impl FnOnce() -> T) -> (T, Option<u64>) {
    (work(), None)
}
