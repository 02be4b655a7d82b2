//! The calls of Windows. Memory and processor time are not measured, and programs are not paused.
//!
//! A job object takes the place of a process group. Every process that a member starts joins it, and the system kills
//! them all when its last handle closes. We hold the only one, so our death closes it.

use std::ffi::c_int;
use std::fs::{File, Metadata};
use std::io;
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::process::{self, ChildStdout, Command, ExitStatus};
use std::time::Duration;

use process_wrap::std::{CommandWrap, CreationFlags, JobObject, KillOnDrop};

/// Keeps the console's Ctrl-C from a process, which would otherwise seem to have crashed.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// A job object needs no guard.
pub(crate) struct GuardedGroup;

impl GuardedGroup {
    pub(crate) fn new(_: u32) -> Self {
        Self
    }
}

pub(crate) struct PausedDescendants;

impl PausedDescendants {
    pub(crate) fn new() -> Self {
        Self
    }
}

/// Has the command start in a job object of its own.
pub(crate) fn in_own_group(command: Command) -> CommandWrap {
    let mut wrapped = CommandWrap::from(command);
    wrapped.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
    wrapped
}

/// Does nothing, since no descendant can leave its job object.
pub(crate) fn hold_descendants() {}

pub(crate) fn die_with_descendants() -> ! {
    process::abort()
}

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

/// Takes standard input and output for our own use. What other code in this process prints then goes to standard error.
#[allow(unsafe_code)]
pub(crate) fn take_standard_streams() -> io::Result<(File, File)> {
    // SAFETY: this is the C runtime's function, which takes any two numbers.
    unsafe extern "C" {
        safe fn _dup2(from: c_int, to: c_int) -> c_int;
    }
    let input = io::stdin().as_handle().try_clone_to_owned()?;
    let output = io::stdout().as_handle().try_clone_to_owned()?;
    if _dup2(2, 1) != 0 {
        return Err(io::Error::last_os_error());
    }
    Ok((input.into(), output.into()))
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
