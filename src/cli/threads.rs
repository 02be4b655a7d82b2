//! The flag `--threads`: spreads jobs over threads, and delivers their results in order and in bounded memory.
//!
//! Each thread fetches a job, does it and delivers it, so a job's data stays in one core's cache and
//! one thread alone needs no hand-over at all.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use clap::Args;

use crate::support::parallel;

/// The threads pause once this many results for each thread are waiting for an earlier job to finish.
const BACKLOG: usize = 8;

/// Each thread gets as much stack as the main thread has on Linux, so that a deep search fits.
const STACK_BYTES: usize = 8 << 20;

#[derive(Debug, Clone, Copy, Args)]
pub(super) struct Threads {
    /// How many threads to use; the output is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// Holds the results that are finished early, until those before them have been delivered.
struct Outbox<T, D, E> {
    deliver: D,
    /// The number of the job whose result is due.
    next: u64,
    waiting: BTreeMap<u64, T>,
    result: Result<(), E>,
    stopped: bool,
}

impl Threads {
    pub(super) fn count(self) -> NonZeroUsize {
        self.threads.and_then(|threads| NonZeroUsize::new(threads.into())).unwrap_or_else(parallel::cores)
    }

    /// Does `work` on each job, and hands the results to `deliver` in the jobs' order, until that fails.
    pub(super) fn in_order<J, T: Send, E: Send>(
        self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> T + Sync,
        deliver: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let threads = self.count().get();
        let jobs = Mutex::new((0..).zip(jobs.fuse()));
        let outbox = Mutex::new(Outbox { deliver, next: 0, waiting: BTreeMap::new(), result: Ok(()), stopped: false });
        // Wakes the threads that wait for room in the outbox.
        let has_room = Condvar::new();
        let serve = || loop {
            let Some((job_number, job)) = lock(&jobs).next() else { return };
            let done = panic::catch_unwind(AssertUnwindSafe(|| work(job))).unwrap_or_else(|panic| {
                // After a panic the other threads must stop, or they would wait for this job's result for ever.
                lock(&outbox).stopped = true;
                has_room.notify_all();
                panic::resume_unwind(panic)
            });
            let mut outbox = lock(&outbox);
            outbox.accept(job_number, done);
            has_room.notify_all();
            let is_full = |outbox: &mut Outbox<_, _, _>| !outbox.stopped && outbox.waiting.len() >= BACKLOG * threads;
            if has_room.wait_while(outbox, is_full).map_or(true, |outbox| outbox.stopped) {
                return;
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // Where the system allows fewer threads, those that start do all the work.
                let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve);
            }
            serve();
        });
        outbox.into_inner().unwrap_or_else(PoisonError::into_inner).result
    }
}

impl<T, D: FnMut(T) -> Result<(), E>, E> Outbox<T, D, E> {
    fn accept(&mut self, job_number: u64, done: T) {
        self.waiting.insert(job_number, done);
        while !self.stopped
            && let Some(done) = self.waiting.remove(&self.next)
        {
            self.result = (self.deliver)(done);
            self.stopped = self.result.is_err();
            self.next += 1;
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn results_come_in_order_although_the_first_job_ends_last() {
        let mut delivered = Vec::new();
        let work = |job| {
            thread::sleep(Duration::from_millis(if job == 0 { 30 } else { 0 }));
            job
        };
        let deliver = |job| {
            delivered.push(job);
            Ok::<(), ()>(())
        };
        assert_eq!(Threads { threads: Some(3) }.in_order(0..200, work, deliver), Ok(()));
        assert_eq!(delivered, (0..200).collect::<Vec<_>>());
    }

    #[test]
    #[should_panic(expected = "panicked")]
    fn a_panic_in_one_job_does_not_leave_the_other_threads_waiting() {
        let work = |job: u64| assert_ne!(job, 3, "it panicked");
        let _ = Threads { threads: Some(3) }.in_order(0.., work, |()| Ok::<(), ()>(()));
    }

    #[test]
    fn a_failed_delivery_ends_an_endless_supply() {
        let deliver = |job: u64| if job < 5 { Ok(()) } else { Err(job) };
        assert_eq!(Threads { threads: Some(3) }.in_order(0.., |job| job, deliver), Err(5));
    }
}
