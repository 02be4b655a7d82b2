//! Collects what a process writes to a pipe, so that the process never waits for us and cannot fill our memory.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// How long the pipe gets to close once its process is killed. One that escaped the kill can hold it open for ever.
const TIME_TO_CLOSE: Duration = Duration::from_millis(200);

/// The last bytes that came through a pipe, which a thread is reading.
pub(crate) struct CollectedOutput {
    tail: Arc<Mutex<Tail>>,
    /// Nothing is sent on this channel. It disconnects when the thread reaches the end of the pipe.
    closed: Receiver<()>,
}

#[derive(Default)]
struct Tail {
    bytes: VecDeque<u8>,
    has_overflowed: bool,
}

impl CollectedOutput {
    /// Starts to read `pipe`, and keeps its last `most_bytes`.
    pub(crate) fn of(mut pipe: impl Read + Send + 'static, most_bytes: usize) -> io::Result<Self> {
        let (open, closed) = mpsc::channel();
        let tail = Arc::<Mutex<Tail>>::default();
        let shared_tail = Arc::clone(&tail);
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                let mut tail = lock(&shared_tail);
                tail.bytes.extend(&chunk[..length]);
                let excess = tail.bytes.len().saturating_sub(most_bytes);
                tail.bytes.drain(..excess);
                tail.has_overflowed |= excess > 0;
            }
            drop(open);
        })?;
        Ok(Self { tail, closed })
    }

    /// Whether more has come than is kept.
    pub(super) fn has_overflowed(&self) -> bool {
        lock(&self.tail).has_overflowed
    }

    /// Waits up to `timeout` for the pipe to close, and says whether it did.
    pub(super) fn closes_within(&self, timeout: Duration) -> bool {
        self.closed.recv_timeout(timeout) == Err(RecvTimeoutError::Disconnected)
    }

    /// The text that is kept. Call it once the process is killed.
    pub(crate) fn into_text(self) -> String {
        self.closes_within(TIME_TO_CLOSE);
        String::from_utf8_lossy(lock(&self.tail).bytes.make_contiguous()).into_owned()
    }
}

fn lock(tail: &Mutex<Tail>) -> MutexGuard<'_, Tail> {
    tail.lock().unwrap_or_else(PoisonError::into_inner)
}
