//! The calls of Linux, macOS and other Unix systems: exit statuses, memory, clocks and pipes.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{self, ChildStdout, Command, ExitStatus};
use std::time::Duration;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use nix::time::ClockId;
use nix::unistd::{dup2_stdin, dup2_stdout};
use signal_hook::consts::SIGTERM;

use super::process_table::peak_bytes_of;

/// The kernel's counts of resident memory lag by up to about this much.
const MEMORY_SLACK_BYTES: u64 = 1 << 20;

/// Whether a signal ended the process. SIGTERM does not count: a script sends that to its own group to tidy up.
pub(crate) fn is_crash(status: ExitStatus) -> bool {
    status.signal().is_some_and(|signal| signal != SIGTERM)
}

/// The most resident memory that this process has had.
pub(crate) fn own_peak_bytes() -> Option<u64> {
    // On Linux the figure from `getrusage` starts from the parent's size, so it is only the fallback.
    peak_bytes_of(process::id()).or_else(|| max_resident_bytes(UsageWho::RUSAGE_SELF))
}

/// The most resident memory of any child that has ended, if that can be told from our own.
///
/// A child's figure starts from the size of its parent, so only one above our own peak is surely the child's.
pub(crate) fn ended_children_peak_bytes() -> Option<u64> {
    let children_peak = max_resident_bytes(UsageWho::RUSAGE_CHILDREN)?;
    let own_peak = own_peak_bytes()?;
    (children_peak > own_peak + MEMORY_SLACK_BYTES).then_some(children_peak)
}

fn max_resident_bytes(who: UsageWho) -> Option<u64> {
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    u64::try_from(getrusage(who).ok()?.max_rss()).ok().filter(|&size| size > 0).map(|size| size * unit)
}

/// The processor time of this process, over all its threads.
pub(crate) fn own_cpu_time() -> Option<Duration> {
    ClockId::CLOCK_PROCESS_CPUTIME_ID.now().ok().map(Duration::from)
}

/// The processor time of the children that this process has waited for, and of theirs.
pub(crate) fn ended_children_cpu_time() -> Option<Duration> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    u64::try_from((usage.user_time() + usage.system_time()).num_microseconds()).ok().map(Duration::from_micros)
}

/// Waits up to `timeout` for a pipe to have bytes or reach its end, and says whether it did.
pub(crate) fn wait_readable(pipe: &ChildStdout, timeout: Duration) -> bool {
    let timeout = PollTimeout::try_from(timeout).unwrap_or(PollTimeout::MAX);
    poll(&mut [PollFd::new(pipe.as_fd(), PollFlags::POLLIN)], timeout).is_ok_and(|ready| ready > 0)
}

/// Takes standard input and output for our own use. Other code in this process then reads nothing, and what it prints goes
/// to standard error.
pub(crate) fn take_standard_streams() -> io::Result<(File, File)> {
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    dup2_stdin(File::open("/dev/null")?)?;
    dup2_stdout(io::stderr())?;
    Ok((input.into(), output.into()))
}

pub(crate) fn cpu_name() -> Option<String> {
    let Ok(cpus) = fs::read_to_string("/proc/cpuinfo") else {
        return output_of("sysctl", "-n machdep.cpu.brand_string");
    };
    let line = cpus.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().into())
}

pub(crate) fn host_name() -> Option<String> {
    let name = fs::read_to_string("/proc/sys/kernel/hostname").ok().map(|name| name.trim().into());
    name.or_else(|| output_of("uname", "-n"))
}

fn output_of(program: &str, arguments: &str) -> Option<String> {
    let output = Command::new(program).args(arguments.split(' ')).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

pub(crate) fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, fs::Permissions::from_mode(0o700))
}

pub(crate) fn is_executable(file: &Metadata) -> bool {
    file.is_file() && file.permissions().mode() & 0o111 != 0
}
