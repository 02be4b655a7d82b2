//! Decides what confined homework can see: the system, the compilers and interpreters, and its own folder.
//!
//! Everything else is out of sight, the user's home and `/proc` among it. `/proc` would show our command line, and so
//! the seed.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::languages::Languages;
use crate::harness::outside::find_program;
use crate::os;

/// Where systems keep their programs, and what runtimes read to learn the machine's size.
const SYSTEM_PATHS: &str = "/bin /sbin /lib /lib32 /lib64 /usr /etc /opt /nix/store /snap \
    /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat \
    /sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm";
/// The variables that lead to tools and libraries. They are passed on, and the paths in them can be read.
const TOOL_VARIABLES: &str = "PATH LD_LIBRARY_PATH LIBRARY_PATH CPATH CLASSPATH JAVA_HOME NODE_PATH PERL5LIB \
    PYTHONPATH PYTHONHOME PYENV_ROOT RUSTUP_HOME VIRTUAL_ENV CONDA_PREFIX";
/// The other variables that are passed on. Any further one could hold the seed or a password.
const OTHER_VARIABLES: &str = "LANG LC_ALL LC_CTYPE TZ PYENV_VERSION RUSTUP_TOOLCHAIN";

/// What the homework of a class may read outside its own folder, and the environment that it gets.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::harness) struct Confinement {
    /// Real paths, with no link in them. A path need not be UTF-8, so it travels to a worker as an `OsString`.
    readable: Vec<OsString>,
    variables: Vec<(String, OsString)>,
}

impl Confinement {
    /// The confinement for homework in these languages, or why this system has none.
    pub(in crate::harness) fn new(languages: &Languages) -> Result<Self, String> {
        os::check_confinement()?;
        let mut variables = values_of(TOOL_VARIABLES);
        let mut paths: Vec<PathBuf> = SYSTEM_PATHS.split_whitespace().map(PathBuf::from).collect();
        paths.extend(variables.iter().flat_map(|(_, value)| env::split_paths(value)));
        paths.extend(languages.commands().flat_map(paths_needed_by));
        paths.extend(env::current_exe());
        variables.extend(values_of(OTHER_VARIABLES));
        // `HOME` will be the student's folder, so these tools must be told where the user's installations are.
        for (name, place, needed) in [("RUSTUP_HOME", ".rustup", ".rustup"), ("PYTHONUSERBASE", ".local", ".local/lib")]
        {
            if let Some(home) = env::home_dir().filter(|_| variables.iter().all(|(set, _)| set != name)) {
                variables.push((name.into(), home.join(place).into()));
                paths.push(home.join(needed));
            }
        }

        let real_paths = paths.iter().filter(|path| path.is_absolute()).filter_map(|path| path.canonicalize().ok());
        let mut confinement = Self { readable: real_paths.map(OsString::from).collect(), variables };
        confinement.readable.sort();
        confinement.readable.dedup();
        // These hold the other students' copies, and the user's own files.
        for folder in [Some(env::temp_dir()), env::current_dir().ok(), env::home_dir()].into_iter().flatten() {
            confinement.hide(&folder);
        }
        Ok(confinement)
    }

    /// Puts a file or folder out of sight, even if it lies in a folder that can be read. A tool that is installed
    /// inside it stays in sight. The file need not exist yet.
    pub(in crate::harness) fn hide(&mut self, path: &Path) {
        if let Some(hidden) = real_path(path) {
            let visible_parts = |readable: &OsString| parts_without(Path::new(readable), &hidden);
            self.readable = self.readable.iter().flat_map(visible_parts).map(OsString::from).collect();
        }
    }

    /// Has the command run confined to `folder`.
    pub(super) fn apply(&self, command: &mut Command, folder: &Path) -> io::Result<()> {
        command.env_clear().envs(self.variables.iter().cloned()).env("HOME", folder).env("TMPDIR", folder);
        os::confine(command, folder, &self.readable.iter().map(PathBuf::from).collect::<Vec<_>>())
    }
}

fn values_of(names: &str) -> Vec<(String, OsString)> {
    names.split_whitespace().filter_map(|name| Some((name.into(), env::var_os(name)?))).collect()
}

/// The installation of a command's program, and the paths that its arguments name, as in `-I/course/include`.
fn paths_needed_by(words: &[String]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    if let Ok(program) = find_program(&words[0], Path::new("")) {
        // The program is often a link into another installation, as in a Python virtual environment.
        paths.extend(program.canonicalize().ok().as_deref().and_then(installation_of));
        paths.extend(installation_of(&program));
    }
    for part in words.iter().flat_map(|word| word.split([' ', ':', '=', ',', '*'])) {
        let path = part.strip_prefix('-').map_or(part, |option| option.trim_start_matches(char::is_alphabetic));
        paths.push(path.into());
    }
    paths
}

/// The folder above a program's own, if that has the libraries of an installation, as `~/miniconda3` has.
fn installation_of(program: &Path) -> Option<PathBuf> {
    let folder = program.parent()?.parent()?;
    let has_libraries = ["lib", "libexec"].iter().any(|libraries| folder.join(libraries).is_dir());
    // The root has libraries too, but `SYSTEM_PATHS` says which of its folders are the system's.
    (has_libraries && folder.parent().is_some()).then(|| folder.into())
}

/// The path with no link in it, for a file that exists or that can be made.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}

/// The paths that hold all that `path` does, except for `hidden`. Landlock can only grant, so a folder that holds the
/// hidden path is replaced by its other entries.
fn parts_without(path: &Path, hidden: &Path) -> Vec<PathBuf> {
    if path == hidden {
        return Vec::new();
    } else if !hidden.starts_with(path) {
        return vec![path.into()];
    }
    let entries = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    // A link is judged by where it leads, and could lead to a folder that holds the hidden path.
    entries.filter(|entry| !entry.is_symlink()).flat_map(|entry| parts_without(&entry, hidden)).collect()
}
