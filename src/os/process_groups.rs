//! Unix's process groups: starting one, pausing all of ours, and killing them however we end.

use std::collections::{BTreeSet, HashSet};
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStdin, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;
use process_wrap::std::{CommandWrap, ProcessGroup};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::process_table::descendants;

/// The script of the guard. Each line of its input lists our groups, and when the input ends it kills those of the last
/// line. It runs in the background of a shell that exits at once, so that it is none of our descendants.
const GUARD_SCRIPT: &str = "trap '' HUP INT QUIT TERM; exec 3<&0
    (groups=; while read -r line <&3; do groups=$line; done; for group in $groups; do kill -s KILL -- -$group; done) &";
/// Processes that fork as fast as they are signalled are left to the signal for their group after this many sweeps.
const MOST_SWEEPS: usize = 20;

static GUARD: LazyLock<Mutex<Guard>> = LazyLock::new(|| Mutex::new(Guard::start()));

/// A process that outlives us, even if we get SIGKILL, and then kills the groups that we started.
struct Guard {
    input: Option<ChildStdin>,
    groups: BTreeSet<u32>,
}

impl Guard {
    fn start() -> Self {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", GUARD_SCRIPT]).current_dir("/").process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let input = shell.spawn().ok().and_then(|mut shell| {
            let input = shell.stdin.take();
            shell.wait().ok().and(input)
        });
        Self { input, groups: BTreeSet::new() }
    }

    fn get() -> MutexGuard<'static, Self> {
        GUARD.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send_groups(&mut self) {
        let groups: Vec<String> = self.groups.iter().map(u32::to_string).collect();
        if let Some(input) = &mut self.input {
            let _ = input.write_all((groups.join(" ") + "\n").as_bytes());
        }
    }
}

/// For as long as this value lives, our death kills a process group.
pub(crate) struct GuardedGroup(u32);

impl GuardedGroup {
    pub(crate) fn new(leader: u32) -> Self {
        let mut guard = Guard::get();
        guard.groups.insert(leader);
        guard.send_groups();
        Self(leader)
    }
}

impl Drop for GuardedGroup {
    fn drop(&mut self) {
        let mut guard = Guard::get();
        guard.groups.remove(&self.0);
        guard.send_groups();
    }
}

/// Has the command lead a group of its own, which one signal ends and the terminal's Ctrl-C misses.
pub(crate) fn in_own_group(command: Command) -> CommandWrap {
    let mut wrapped = CommandWrap::from(command);
    wrapped.wrap(ProcessGroup::leader());
    wrapped
}

/// Adopts this process's orphaned descendants, so that they can still be found, and kills them all if a signal asks
/// this process to end.
pub(crate) fn hold_descendants() {
    // The guard is started first. Otherwise we would adopt it too, and measure it.
    LazyLock::force(&GUARD);
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    if let Ok(mut signals) = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM]) {
        thread::spawn(move || {
            signals.forever().next();
            die_with_descendants();
        });
    }
}

/// Kills all that this process has started, and then the group that it leads.
pub(crate) fn die_with_descendants() -> ! {
    kill_descendants(process::id());
    let _ = killpg(pid(process::id()), Signal::SIGKILL);
    process::abort()
}

/// Kills what a process has started, and leaves the process itself running.
pub(crate) fn kill_descendants(ancestor: u32) {
    signal_descendants(ancestor, Signal::SIGKILL);
}

/// For as long as this value lives, nothing that this process has started gets any processor time.
pub(crate) struct PausedDescendants(HashSet<u32>);

impl PausedDescendants {
    pub(crate) fn new() -> Self {
        signal_groups(Signal::SIGSTOP);
        Self(signal_descendants(process::id(), Signal::SIGSTOP))
    }
}

impl Drop for PausedDescendants {
    fn drop(&mut self) {
        signal_groups(Signal::SIGCONT);
        for &member in &self.0 {
            let _ = kill(pid(member), Signal::SIGCONT);
        }
    }
}

fn signal_groups(signal: Signal) {
    for &leader in &Guard::get().groups {
        let _ = killpg(pid(leader), signal);
    }
}

/// Signals each process below `ancestor`, also one that is started meanwhile, and gives them all.
fn signal_descendants(ancestor: u32, signal: Signal) -> HashSet<u32> {
    let mut signalled = HashSet::new();
    for _ in 0..MOST_SWEEPS {
        let new: Vec<u32> = descendants(ancestor).into_iter().filter(|&member| signalled.insert(member)).collect();
        if new.is_empty() {
            break;
        }
        for member in new {
            let _ = kill(pid(member), signal);
        }
    }
    signalled
}

fn pid(process: u32) -> Pid {
    Pid::from_raw(process.cast_signed())
}
