//! Shares the parts of one piece of work among the cores that no other such work is using.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;

/// The threads of this process that are now inside [`for_each`].
static BUSY_THREADS: AtomicUsize = AtomicUsize::new(0);

/// The number of cores that this process may use.
pub(crate) fn cores() -> NonZeroUsize {
    static CORES: LazyLock<NonZeroUsize> =
        LazyLock::new(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    *CORES
}

/// Does `work` on each part, on this thread and on helpers. If several threads call this at once, as when each has a
/// hard puzzle, they start no more helpers than bring them all to `most_threads`.
pub(crate) fn for_each<T: Send>(parts: &mut [T], most_threads: NonZeroUsize, work: impl Fn(&mut T) + Sync) {
    let wanted_helpers = parts.len().saturating_sub(1);
    let mut helpers = 0;
    let _ = BUSY_THREADS.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |busy| {
        helpers = most_threads.get().saturating_sub(busy + 1).min(wanted_helpers);
        Some(busy + 1 + helpers)
    });
    let queue = Mutex::new(parts.iter_mut());
    let next_part = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through_queue = || std::iter::from_fn(next_part).for_each(&work);
    thread::scope(|scope| {
        for _ in 0..helpers {
            // If no thread can be started, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work_through_queue);
        }
        work_through_queue();
    });
    BUSY_THREADS.fetch_sub(1 + helpers, Ordering::Relaxed);
}
