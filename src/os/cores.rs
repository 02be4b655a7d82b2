//! Linux's calls that choose the core on which a solver runs.
//!
//! Cores differ in speed, by design or through what runs beside them, so two solvers are compared on the same one.

use std::thread;
use std::time::Duration;

use nix::libc;
use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_getcpu, sched_setaffinity};

use super::process_table::{lone_child, threads_below};

/// A core that is idle if any is: the one on which the system wakes this thread from a short sleep.
pub(crate) fn idle_core() -> Option<usize> {
    thread::sleep(Duration::from_micros(1));
    Some(sched_getcpu()).filter(|&core| core < CpuSet::MAX_CPU)
}

/// Moves this thread to a core. It is not held there, so threads that it starts may use every core.
pub(crate) fn move_to_core(core: usize) {
    if let Ok(usual) = sched_getaffinity(None)
        && sched_setaffinity(None, &only(core)).is_ok()
    {
        let _ = sched_setaffinity(None, &usual);
    }
}

fn only(core: usize) -> CpuSet {
    let mut cores = CpuSet::new();
    cores.set(core);
    cores
}

/// For as long as this value lives, this thread and the program that it talks to are held on one core.
///
/// Otherwise the system puts the two on one core or on two as it likes, and a round trip between two costs far more.
pub(crate) struct SharedCore {
    usual: CpuSet,
    program: u32,
}

impl SharedCore {
    /// It holds nothing if the program could use a second core, or has chosen its own cores.
    pub(crate) fn with_child(core: usize) -> Option<Self> {
        Self::with(lone_child(std::process::id())?, core)
    }

    pub(crate) fn with(program: u32, core: usize) -> Option<Self> {
        let usual = sched_getaffinity(None).ok()?;
        if sched_getaffinity(pid(program)).ok()? != usual {
            return None;
        }
        let shared = Self { usual, program };
        sched_setaffinity(pid(program), &only(core)).ok()?;
        sched_setaffinity(None, &only(core)).ok()?;
        Some(shared)
    }
}

impl Drop for SharedCore {
    fn drop(&mut self) {
        let _ = sched_setaffinity(None, &self.usual);
        // Threads and processes that the program has started meanwhile have inherited the one core.
        for thread in threads_below(self.program) {
            let _ = sched_setaffinity(pid(thread), &self.usual);
        }
    }
}

fn pid(number: u32) -> Option<Pid> {
    Pid::from_raw(number.cast_signed())
}

/// For as long as this value lives, this thread does not take its core from a running program when it is woken.
///
/// A program can then answer a whole block of puzzles, where we would otherwise interrupt it after each line.
pub(crate) struct PatientReader(());

impl PatientReader {
    pub(crate) fn new() -> Option<Self> {
        change_policy(libc::SCHED_OTHER, libc::SCHED_BATCH).then(|| Self(()))
    }
}

impl Drop for PatientReader {
    fn drop(&mut self) {
        change_policy(libc::SCHED_BATCH, libc::SCHED_OTHER);
    }
}

/// Changes this thread's scheduling policy if it is `from`, and says whether it did.
#[allow(unsafe_code)]
fn change_policy(from: libc::c_int, to: libc::c_int) -> bool {
    // SAFETY: `sched_param` is plain data, for which zero is the only priority of both policies. It outlives the call.
    unsafe { libc::sched_getscheduler(0) == from && libc::sched_setscheduler(0, to, &std::mem::zeroed()) == 0 }
}
