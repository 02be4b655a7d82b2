//! Every call that only Unix has: process groups, memory figures and waiting on a pipe.
//!
//! Elsewhere these do less and say so by their result. Time limits hold everywhere; memory is not
//! measured, and only a worker itself is killed, not what it started.

use std::io;
use std::path::PathBuf;

pub(crate) use platform::*;

/// A path that runs this very program, also on Linux after a rebuild has replaced its file.
pub(crate) fn this_program() -> io::Result<PathBuf> {
    std::env::current_exe().map(|path| if path.exists() { path } else { "/proc/self/exe".into() })
}

#[cfg(unix)]
mod platform {
    use std::fs::{self, Metadata};
    use std::os::fd::AsFd;
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;
    use std::process::{self, ChildStdout, Command};
    use std::time::Duration;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::signal::{Signal, kill, killpg};
    use nix::unistd::Pid;

    /// Makes the process lead a group of its own, which one signal ends and the terminal's Ctrl-C misses.
    pub(crate) fn lead_group(command: &mut Command) {
        command.process_group(0);
    }

    /// Makes this process the parent of any descendant whose own parent ends, so that none is lost from sight.
    pub(crate) fn adopt_orphans() {
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
    }

    /// Kills a group's leader, its group, and any descendant that has left the group.
    ///
    /// The leader must be this process or a child not yet waited for, so that its number is still its own.
    pub(crate) fn kill_family(leader: u32) {
        for descendant in descendants(leader) {
            let _ = kill(Pid::from_raw(descendant as i32), Signal::SIGKILL);
        }
        let _ = killpg(Pid::from_raw(leader as i32), Signal::SIGKILL);
    }

    /// The living processes below `ancestor`. Only Linux lists them.
    pub(crate) fn descendants(ancestor: u32) -> Vec<u32> {
        let mut family = children(ancestor);
        let mut next = 0;
        while let Some(&member) = family.get(next) {
            family.extend(children(member));
            next += 1;
        }
        // A process that has ended stays listed until it is waited for, but it has no memory.
        family.retain(|&member| peak_bytes_of(member).is_some());
        family
    }

    fn children(parent: u32) -> Vec<u32> {
        let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
        let lists: String =
            threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
        lists.split_whitespace().filter_map(|number| number.parse().ok()).collect()
    }

    /// The most resident memory that a living process has had. Only Linux tells.
    pub(crate) fn peak_bytes_of(process: u32) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? * 1024)
    }

    /// The most resident memory that this process has had.
    pub(crate) fn own_peak_bytes() -> Option<u64> {
        // On Linux the other figure starts from the parent's size, so it is only the fallback.
        peak_bytes_of(process::id()).or_else(|| largest(UsageWho::RUSAGE_SELF))
    }

    /// The most resident memory of any child that has ended.
    pub(crate) fn ended_children_peak_bytes() -> Option<u64> {
        largest(UsageWho::RUSAGE_CHILDREN)
    }

    fn largest(who: UsageWho) -> Option<u64> {
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        u64::try_from(getrusage(who).ok()?.max_rss()).ok().filter(|&size| size > 0).map(|size| size * unit)
    }

    /// Waits up to `patience` for a pipe to have bytes or reach its end, and says whether it did.
    pub(crate) fn wait_readable(pipe: &ChildStdout, patience: Duration) -> bool {
        let patience = PollTimeout::try_from(patience).unwrap_or(PollTimeout::MAX);
        poll(&mut [PollFd::new(pipe.as_fd(), PollFlags::POLLIN)], patience).is_ok_and(|ready| ready > 0)
    }

    pub(crate) fn cpu_name() -> Option<String> {
        let Ok(cpus) = fs::read_to_string("/proc/cpuinfo") else {
            return said_by("sysctl", "-n machdep.cpu.brand_string");
        };
        let line = cpus.lines().find(|line| line.starts_with("model name"))?;
        Some(line.split_once(':')?.1.trim().into())
    }

    pub(crate) fn host_name() -> Option<String> {
        fs::read_to_string("/proc/sys/kernel/hostname")
            .ok()
            .map(|name| name.trim().into())
            .or_else(|| said_by("uname", "-n"))
    }

    fn said_by(program: &str, arguments: &str) -> Option<String> {
        let output = Command::new(program).args(arguments.split(' ')).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    pub(crate) fn is_executable(file: &Metadata) -> bool {
        file.is_file() && file.permissions().mode() & 0o111 != 0
    }
}

#[cfg(not(unix))]
mod platform {
    use std::fs::Metadata;
    use std::process::{ChildStdout, Command};
    use std::time::Duration;

    pub(crate) fn lead_group(_: &mut Command) {}

    pub(crate) fn adopt_orphans() {}

    pub(crate) fn kill_family(_: u32) {}

    pub(crate) fn descendants(_: u32) -> Vec<u32> {
        Vec::new()
    }

    pub(crate) fn peak_bytes_of(_: u32) -> Option<u64> {
        None
    }

    pub(crate) fn own_peak_bytes() -> Option<u64> {
        None
    }

    pub(crate) fn ended_children_peak_bytes() -> Option<u64> {
        None
    }

    /// The read that follows blocks instead, until the worker is killed at the time limit.
    pub(crate) fn wait_readable(_: &ChildStdout, _: Duration) -> bool {
        true
    }

    pub(crate) fn cpu_name() -> Option<String> {
        std::env::var("PROCESSOR_IDENTIFIER").ok()
    }

    pub(crate) fn host_name() -> Option<String> {
        std::env::var("COMPUTERNAME").ok()
    }

    pub(crate) fn is_executable(file: &Metadata) -> bool {
        file.is_file()
    }
}
