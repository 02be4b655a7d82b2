//! Cancellation: one thread asks the work on another to stop.
//!
//! A search, the generator and the rater all watch a deadline already. So a cancellation counts as the time running
//! out, and makes every `Deadline` pass. The switch is kept in a thread-local variable, so that it
//! need not be passed down through every function.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    /// The switches whose scopes this thread is in, from the outermost.
    static SCOPES: RefCell<Vec<Cancel>> = const { RefCell::new(Vec::new()) };
}

/// A switch by which one thread stops the work of others. Its clones are the same switch.
///
/// Cancelled work ends as it would at its time limit, and a comparison keeps what it has measured.
///
/// ```
/// use sudoku_arena::{Board, Cancel, Limit, Rules, Shape, Status, Task, solver};
///
/// let (empty, count_all) = (Board::empty(Rules::classic(Shape::new(4, 4)?)), Task::new().with_limit(Limit::ALL));
/// let (auto, cancel) = (solver("auto")?, Cancel::new());
/// let outcome = std::thread::scope(|threads| {
///     threads.spawn(|| cancel.cancel());
///     cancel.scope(|| auto.solve(&empty, &count_all))
/// });
/// assert_eq!(outcome.status(), Status::Timeout);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops all work in this switch's scopes, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Does `work` on this thread, and lets the switch stop whatever it asks of this library.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        /// Leaves the scope, also when the work panics.
        struct ScopeGuard;

        impl Drop for ScopeGuard {
            fn drop(&mut self) {
                SCOPES.with_borrow_mut(Vec::pop);
            }
        }

        SCOPES.with_borrow_mut(|scopes| scopes.push(self.clone()));
        let _exit = ScopeGuard;
        work()
    }
}

/// Whether the work on this thread is to stop.
pub(crate) fn is_requested() -> bool {
    SCOPES.with_borrow(|scopes| scopes.iter().any(Cancel::is_cancelled))
}

/// Whether the work on this thread could be told to stop. An engine that is slowed by watching the clock asks this
/// first.
#[cfg(any(feature = "lp", feature = "varisat"))]
pub(crate) fn is_possible() -> bool {
    SCOPES.with_borrow(|scopes| !scopes.is_empty())
}
