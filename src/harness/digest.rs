//! Computes the short hashes by which a results file recognises its plan, its puzzles and its programs.

use std::fs;
use std::path::Path;

use sha2::{Digest as _, Sha256};

/// A larger file, such as a neural network's weights, is not read. Its size and date are hashed instead.
const LARGEST_READ_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub(super) struct Digest(Sha256);

impl Digest {
    pub(super) fn add(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// Adds what a file holds. A path that names no readable file adds nothing.
    pub(super) fn add_file(&mut self, path: &Path) {
        match path.metadata() {
            Ok(file) if file.is_file() && file.len() > LARGEST_READ_BYTES => {
                self.add(format!("{} {:?}", file.len(), file.modified().ok()).as_bytes());
            }
            Ok(file) if file.is_file() => self.add(&fs::read(path).unwrap_or_default()),
            _ => {}
        }
    }

    /// The first 128 bits of SHA-256, in hexadecimal.
    pub(super) fn finish(self) -> String {
        self.0.finalize().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
    }
}
