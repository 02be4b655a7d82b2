//! The calls of Windows, and of any other system that is not Unix. Memory and processor time are not measured.
//!
//! On Windows a worker puts itself in a job object, which every process that it starts inherits. The system kills
//! the whole job when its last handle closes, and the worker holds the only one.

use std::fs::Metadata;
use std::io;
use std::path::Path;
use std::process::{ChildStdout, Command, ExitStatus};
use std::time::Duration;

/// There are no process groups here. A worker's job object does their work, and the processes of a build are not
/// contained at all.
pub(crate) struct GuardedGroup;

impl GuardedGroup {
    pub(crate) fn new() -> Self {
        Self
    }

    pub(crate) fn admit(&self, _: &mut Command) {}
}

/// Keeps the console's Ctrl-C from the process, which would otherwise seem to have crashed.
#[cfg(windows)]
pub(crate) fn lead_group(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
}

#[cfg(not(windows))]
pub(crate) fn lead_group(_: &mut Command) {}

/// Has every descendant of this process killed when it ends, however it ends.
pub(crate) fn hold_descendants() {
    #[cfg(windows)]
    if let Ok(job) = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())
        && job.assign_current_process().is_ok()
    {
        // The handle must stay open for as long as this process lives.
        std::mem::forget(job);
    }
}

/// Does nothing. The caller kills the root, and the job object then kills its descendants: see [`hold_descendants`].
pub(crate) fn kill_process_tree(_: u32) {}

/// Does nothing, since [`descendants`] finds none.
pub(crate) fn kill_descendants(_: u32) {}

/// Whether an exception ended the process. Windows then gives it an error status, such as 0xC0000005.
pub(crate) fn is_crash(status: ExitStatus) -> bool {
    status.code().is_none_or(|code| code.cast_unsigned() >> 28 == 0xC)
}

pub(crate) fn descendants(_: u32) -> Vec<u32> {
    Vec::new()
}

pub(crate) fn peak_bytes_of(_: u32) -> Option<u64> {
    None
}

pub(crate) fn peak_bytes_below(_: u32) -> Option<u64> {
    None
}

pub(crate) fn own_peak_bytes() -> Option<u64> {
    None
}

pub(crate) fn ended_children_peak_bytes() -> Option<u64> {
    None
}

pub(crate) fn own_cpu_time() -> Option<Duration> {
    None
}

pub(crate) fn cpu_time_below(_: u32) -> Option<Duration> {
    None
}

pub(crate) fn ended_children_cpu_time() -> Option<Duration> {
    None
}

/// Does not wait. The caller's read blocks instead, until the worker is killed at the time limit.
pub(crate) fn wait_readable(_: &ChildStdout, _: Duration) -> bool {
    true
}

pub(crate) fn cpu_name() -> Option<String> {
    std::env::var("PROCESSOR_IDENTIFIER").ok()
}

pub(crate) fn host_name() -> Option<String> {
    std::env::var("COMPUTERNAME").ok()
}

pub(crate) fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn is_executable(file: &Metadata) -> bool {
    file.is_file()
}
