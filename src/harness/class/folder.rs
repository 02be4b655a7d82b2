//! Lists a class's folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::languages::Languages;
use super::submission::{Submission, is_clutter};
use crate::harness::option_names::OptionNames;

/// The files and folders in `folder`, in the order of their names. Each has its submission, or the reason why it is
/// none.
pub(in crate::harness) fn class_entries(
    folder: &Path,
    languages: &Languages,
    option_names: OptionNames,
) -> io::Result<Vec<(PathBuf, Result<Submission, String>)>> {
    let mut names: Vec<_> = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
    names.retain(|name| !is_clutter(name));
    names.sort();
    let real_folder = folder.canonicalize()?;
    let open = |path: &Path| {
        // We copy a submission with the user's rights, so a link would hand a student the work of another.
        let overlaps_the_class = |target: PathBuf| target.starts_with(&real_folder) || real_folder.starts_with(target);
        if path.is_symlink() && path.canonicalize().is_ok_and(overlaps_the_class) {
            return Err("it is a link to other submissions".into());
        }
        Submission::open(path, languages, option_names)
    };
    Ok(names.into_iter().map(|name| (PathBuf::from(&name), open(&folder.join(name)))).collect())
}
