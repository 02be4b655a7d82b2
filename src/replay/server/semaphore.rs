//! A counting semaphore, which limits how many connections or jobs there are at once.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

pub(super) struct Semaphore {
    free: Mutex<usize>,
    freed: Condvar,
}

/// One of the slots, which is given back when this is dropped.
pub(super) struct Slot<'a>(&'a Semaphore);

impl Semaphore {
    pub(super) fn new(count: usize) -> Self {
        Self { free: Mutex::new(count), freed: Condvar::new() }
    }

    /// A slot, if one is free within `timeout`.
    pub(super) fn take(&self, timeout: Duration) -> Option<Slot<'_>> {
        let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.freed.wait_timeout_while(free, timeout, |free| *free == 0);
        let (mut free, _) = waited.unwrap_or_else(PoisonError::into_inner);
        *free = free.checked_sub(1)?;
        Some(Slot(self))
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.freed.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_slot_is_given_while_all_are_taken() {
        let slots = Semaphore::new(2);
        let [first, second, third] = [(); 3].map(|()| slots.take(Duration::ZERO));
        assert!(first.is_some() && second.is_some() && third.is_none());
        drop(first);
        assert!(slots.take(Duration::ZERO).is_some());
    }
}
