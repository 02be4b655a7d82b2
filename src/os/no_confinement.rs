//! Systems other than 64-bit Linux, on which we cannot confine a process.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) fn check_confinement() -> Result<(), String> {
    Err("that needs Landlock, on 64-bit Linux".into())
}

pub(crate) fn confine(_: &mut Command, _: &Path, _: &[PathBuf]) -> io::Result<()> {
    check_confinement().map_err(io::Error::other)
}
