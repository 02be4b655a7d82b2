//! The calls of Linux, macOS and other Unix systems: process groups, signals, clocks and pipes.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{self, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::time::TimeValLike;
use nix::time::ClockId;
use nix::unistd::Pid;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::process_table::{descendants, peak_bytes_of};

/// The script of a guard: a process that waits for its input to end, and then kills its own group. It runs in the
/// background of a shell that exits at once, so that it is neither measured nor killed along with the parent's
/// descendants.
const GUARD: &str = "trap '' HUP INT QUIT TERM; exec 3<&0; (read -r line <&3; kill -s KILL 0) &";
/// Processes that fork as fast as they are killed are left to their guard after this many sweeps.
const MOST_SWEEPS: usize = 20;
/// The kernel's counts of resident memory lag by up to about this much.
const MEMORY_SLACK_BYTES: u64 = 1 << 20;

/// A process group that is killed when this value is dropped, or when this process dies, even by SIGKILL.
///
/// This process is not in the group, so a member that signals its whole group cannot hit us. The value holds the
/// group's id and the pipe to the guard's input.
pub(crate) struct GuardedGroup(Option<(i32, ChildStdin)>);

impl GuardedGroup {
    pub(crate) fn new() -> Self {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", GUARD]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        Self(shell.spawn().ok().and_then(|mut shell| {
            let lifeline = shell.stdin.take()?;
            shell.wait().ok()?;
            Some((shell.id() as i32, lifeline))
        }))
    }

    /// Has the command start in this group. If a member has killed the guard, it gets a group of its own.
    pub(crate) fn admit(&self, command: &mut Command) {
        let has_reader = |pipe: &ChildStdin| {
            let mut polled = [PollFd::new(pipe.as_fd(), PollFlags::POLLOUT)];
            poll(&mut polled, PollTimeout::ZERO).is_ok() && polled[0].revents() == Some(PollFlags::POLLOUT)
        };
        let guarded = self.0.as_ref().filter(|(_, lifeline)| has_reader(lifeline));
        command.process_group(guarded.map_or(0, |&(group, _)| group));
    }
}

/// Makes the process lead a group of its own, which one signal ends and the terminal's Ctrl-C misses.
pub(crate) fn lead_group(command: &mut Command) {
    command.process_group(0);
}

/// Adopts this process's orphaned descendants, so that they can still be found, and kills them all if a signal asks
/// this process to end.
pub(crate) fn hold_descendants() {
    // A descendant whose parent ends becomes our child.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    if let Ok(mut signals) = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM]) {
        thread::spawn(move || {
            signals.forever().next();
            kill_process_tree(process::id());
            process::abort();
        });
    }
}

/// Kills a process, the group that it leads, and every descendant outside that group.
///
/// It must be this process or a child not yet waited for, so that its number is still its own.
pub(crate) fn kill_process_tree(leader: u32) {
    kill_descendants(leader);
    let _ = killpg(Pid::from_raw(leader as i32), Signal::SIGKILL);
}

/// Kills what a process has started, and leaves the process itself running.
pub(crate) fn kill_descendants(ancestor: u32) {
    let mut killed = HashSet::new();
    for _ in 0..MOST_SWEEPS {
        let new: Vec<u32> = descendants(ancestor).into_iter().filter(|&member| killed.insert(member)).collect();
        if new.is_empty() {
            break;
        }
        for member in new {
            let _ = kill(Pid::from_raw(member as i32), Signal::SIGKILL);
        }
    }
}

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
