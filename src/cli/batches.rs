//! Reads the inputs of `solve` and `rate` in batches that each take a few milliseconds to work through.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::format::{BareBatch, Batch, Input, PuzzleStream, ReadOptions};
use crate::support::words::plain;

/// The most puzzles in a batch: enough to keep the SIMD kernel's lanes full, and few enough to stay in a core's cache.
const LARGEST_BATCH: usize = 1024;

/// How long a batch should take. Longer ones share out badly among threads, and delay the output.
const TARGET_TIME: Duration = Duration::from_millis(10);

/// Chooses the size of the next batch from the time that the last one took.
#[derive(Default)]
pub(super) struct BatchSizer(AtomicUsize);

impl BatchSizer {
    /// Scales the size so that the next batch takes about `TARGET_TIME`. It grows at most fourfold at a time.
    pub(super) fn adjust(&self, puzzles: usize, took: Duration) {
        let fitting = TARGET_TIME.as_nanos() * puzzles as u128 / took.as_nanos().max(1);
        self.0.store(fitting.min(4 * puzzles as u128) as usize, Ordering::Relaxed);
    }

    fn size(&self) -> usize {
        self.0.load(Ordering::Relaxed).clamp(1, LARGEST_BATCH)
    }
}

/// A batch, and where it comes from.
pub(super) struct InputBatch {
    /// Classic puzzles as bare givens, which come before `batch`. There are none unless they were asked for.
    pub(super) bare: BareBatch,
    pub(super) batch: Batch,
    pub(super) source: Arc<str>,
    /// How much of its input has been read, if that has a known length.
    pub(super) share_read: Option<f64>,
}

pub(super) struct Batches<'a> {
    inputs: std::vec::IntoIter<Input>,
    options: ReadOptions,
    sizer: &'a BatchSizer,
    open: Option<(PuzzleStream, Arc<str>)>,
    wants_bare: bool,
}

impl<'a> Batches<'a> {
    pub(super) fn new(inputs: Vec<Input>, options: ReadOptions, sizer: &'a BatchSizer) -> Self {
        Self { inputs: inputs.into_iter(), options, sizer, open: None, wants_bare: false }
    }

    /// If `wants_bare` is set, the classic puzzles at the start of each batch come as givens alone, in
    /// `InputBatch::bare`.
    pub(super) fn with_bare_puzzles(self, wants_bare: bool) -> Self {
        Self { wants_bare, ..self }
    }
}

impl Iterator for Batches<'_> {
    type Item = InputBatch;

    fn next(&mut self) -> Option<InputBatch> {
        loop {
            if let Some((reader, source)) = &mut self.open {
                let size = self.sizer.size();
                let (bare, batch) = if self.wants_bare {
                    reader.read_bare_first(size)
                } else {
                    (BareBatch::default(), reader.read_batch(size))
                };
                if !bare.givens.is_empty() || !batch.entries.is_empty() {
                    return Some(InputBatch { bare, batch, source: source.clone(), share_read: reader.share_read() });
                }
            }
            let input = self.inputs.next()?;
            let source = plain(&input.name()).into();
            self.open = None;
            match input.open(&self.options) {
                Ok(reader) => self.open = Some((reader, source)),
                Err(error) => {
                    let batch = Batch { boards: Vec::new(), entries: vec![Err(error)] };
                    return Some(InputBatch { bare: BareBatch::default(), batch, source, share_read: None });
                }
            }
        }
    }
}
