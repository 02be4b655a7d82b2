//! Writing a file that the user names, without losing what it held before.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use same_file::Handle;

use crate::support::words::why_unopened;

/// The first bytes of a file, as text. Anything but a readable regular file has none.
pub(super) fn first_bytes(path: &Path) -> String {
    const LENGTH: u64 = 256;
    let mut bytes = Vec::new();
    // Opening a pipe would wait for its other end.
    if path.is_file() && File::open(path).and_then(|file| file.take(LENGTH).read_to_end(&mut bytes)).is_ok() {
        return String::from_utf8_lossy(&bytes).into();
    }
    String::new()
}

/// Whether `path` is the regular file behind `handle`, under whatever name or link.
pub(super) fn is_same_file(path: &Path, handle: io::Result<Handle>) -> bool {
    path.is_file() && handle.is_ok_and(|handle| Handle::from_path(path).is_ok_and(|own| own == handle))
}

/// Gives the file new contents, or on an error leaves the old ones. A device, a pipe, a dangling link or a file in a
/// read-only folder is written in place, without that guarantee.
pub(super) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    if is_same_file(path, Handle::stdout()) {
        // Opening it again would empty a file that the shell has opened for appending.
        return io::stdout().write_all(contents).and_then(|()| io::stdout().flush());
    } else if path.exists() && !path.is_file() {
        return fs::write(path, contents);
    }
    let (target, permissions) = match OpenOptions::new().append(true).open(path) {
        Ok(old) => (path.canonicalize()?, Some(old.metadata()?.permissions())),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        Err(_) if path.is_symlink() => return fs::write(path, contents),
        Err(_) => (std::path::absolute(path)?, None),
    };
    let folder = target.parent().unwrap_or(&target);
    let mut draft = match tempfile::Builder::new().make_in(folder, |name| File::create_new(name)) {
        Ok(draft) => draft,
        // A file may be writable in a folder that is not.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return fs::write(path, contents),
        Err(error) => return Err(io::Error::new(error.kind(), why_unopened(&error, "folder to write it in"))),
    };
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}
