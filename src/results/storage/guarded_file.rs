//! Appends to a file, and notices if anything else deletes or changes it meanwhile. A lock stops only those who ask.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use sha2::{Digest, Sha256};

/// An open file, with what it should hold. It is unlocked when this is dropped.
#[derive(Debug)]
pub(super) struct GuardedFile {
    path: PathBuf,
    handle: Handle,
    length: u64,
    hash: Sha256,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum WriteError {
    #[error("{0}; what is written is safe, and the same command resumes")]
    Unwritten(#[from] io::Error),
    #[error("it was deleted during the run, and cannot be written again: {0}")]
    Deleted(io::Error),
    #[error("something else changed or replaced it during the run, so it no longer holds what was measured")]
    Changed,
}

impl GuardedFile {
    /// Takes over a file that is open at `path` for reading and appending.
    pub(super) fn new(path: &Path, file: File) -> io::Result<Self> {
        let (length, hash) = length_and_hash(&file)?;
        Ok(Self { path: path.into(), handle: Handle::from_file(file)?, length, hash })
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        self.check_place_and_length()?;
        self.handle.as_file().write_all(bytes)?;
        self.length += bytes.len() as u64;
        self.hash.update(bytes);
        Ok(())
    }

    /// Reads all of the file back, which also shows a change that has kept its length.
    pub(super) fn verify(&mut self) -> Result<(), WriteError> {
        self.check_place_and_length()?;
        let (_, hash) = length_and_hash(self.handle.as_file())?;
        if hash.finalize() == self.hash.clone().finalize() { Ok(()) } else { Err(WriteError::Changed) }
    }

    fn check_place_and_length(&mut self) -> Result<(), WriteError> {
        match Handle::from_path(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => self.restore().map_err(WriteError::Deleted)?,
            Err(error) => return Err(error.into()),
            Ok(at_path) if at_path != self.handle => return Err(WriteError::Changed),
            Ok(_) => {}
        }
        if self.handle.as_file().metadata()?.len() == self.length { Ok(()) } else { Err(WriteError::Changed) }
    }

    /// Writes a deleted file again. Its contents last for as long as we hold it open.
    fn restore(&mut self) -> io::Result<()> {
        let mut restored = File::options().read(true).append(true).create_new(true).open(&self.path)?;
        let _ = restored.try_lock();
        let mut deleted = self.handle.as_file();
        deleted.rewind()?;
        io::copy(&mut deleted, &mut restored)?;
        self.handle = Handle::from_file(restored)?;
        Ok(())
    }
}

impl Drop for GuardedFile {
    /// Unlocks explicitly. A child process that is just being started shares the open file, and would keep the lock
    /// after we close it.
    fn drop(&mut self) {
        let _ = self.handle.as_file().unlock();
    }
}

fn length_and_hash(mut file: &File) -> io::Result<(u64, Sha256)> {
    file.rewind()?;
    let mut hash = Sha256::new();
    let mut chunk = vec![0; 1 << 16];
    while let length @ 1.. = file.read(&mut chunk)? {
        hash.update(&chunk[..length]);
    }
    Ok((file.stream_position()?, hash))
}
