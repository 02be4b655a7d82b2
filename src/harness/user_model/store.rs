//! Keeps the models that an encoder has written, so that every engine and every repeat solves the same file.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;
use std::{env, fs, io};

use tempfile::TempDir;

use super::written::{ModelFile, WrittenModel};
use crate::board::Board;
use crate::harness::digest::Digest;
use crate::harness::error::Error;
use crate::results::Record;

/// The room for models that later repeats may need again. Beyond it, the oldest are deleted.
const MOST_KEPT_BYTES: usize = 512 << 20;
/// What a model takes of that room at least, as a file does on a disk.
const LEAST_KEPT_BYTES: usize = 4096;

/// The models that have been written, by the hash of their board.
pub(super) struct Store {
    folder: TempDir,
    models: HashMap<String, WrittenModel>,
    /// Each hash with the room that its model takes, oldest first.
    ages: VecDeque<(String, usize)>,
    bytes: usize,
}

impl Store {
    pub(super) fn new() -> Result<Self, Error> {
        let folder = tempfile::Builder::new().prefix("sudoku-arena-").tempdir().map_err(no_room)?;
        Ok(Self { folder, models: HashMap::new(), ages: VecDeque::new(), bytes: 0 })
    }

    pub(super) fn get(&self, board: &Board) -> Option<WrittenModel> {
        self.models.get(&hash_of(board)).cloned()
    }

    pub(super) fn add_file(&mut self, board: &Board, text: &str, time: Duration) -> Result<WrittenModel, Error> {
        let hash = hash_of(board);
        let path = self.folder.path().join(&hash);
        fs::write(&path, text).map_err(no_room)?;
        Ok(self.add(hash, WrittenModel::File(ModelFile { path, seconds: time.as_secs_f64() }), text.len()))
    }

    pub(super) fn add_missing(&mut self, board: &Board, record: Box<Record>) -> WrittenModel {
        self.add(hash_of(board), WrittenModel::Missing(record), 0)
    }

    fn add(&mut self, hash: String, model: WrittenModel, bytes: usize) -> WrittenModel {
        let bytes = bytes.max(LEAST_KEPT_BYTES);
        self.models.insert(hash.clone(), model.clone());
        self.ages.push_back((hash, bytes));
        self.bytes += bytes;
        model
    }

    /// Deletes the oldest models until the rest fit. No worker may be waiting to read one.
    pub(super) fn make_room(&mut self) {
        while self.bytes > MOST_KEPT_BYTES
            && let Some((hash, bytes)) = self.ages.pop_front()
        {
            if let Some(WrittenModel::File(file)) = self.models.remove(&hash) {
                // A file that cannot be deleted now goes with its folder.
                let _ = fs::remove_file(file.path);
            }
            self.bytes -= bytes;
        }
    }
}

fn hash_of(board: &Board) -> String {
    let mut digest = Digest::default();
    digest.add(board.to_string().as_bytes());
    digest.finish()
}

fn no_room(error: io::Error) -> String {
    format!("a model cannot be kept in {}: {error}", env::temp_dir().display())
}
