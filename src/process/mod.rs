//! The one runner of other processes: builds, engines, outside programs, workers and the server's jobs.
//!
//! A [`Process`] leads a group of its own, and the whole group is killed when the value is dropped or when we die. So
//! no caller has any clean-up to do. A [`Job`] is a process that is run to its end, within limits.

mod job;
mod output;

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::ChildWrapper;

use crate::os::{self, GuardedGroup};
pub(crate) use job::{Cutoff, Job};
pub(crate) use output::CollectedOutput;

/// The longest sleep between two looks at whether a process has ended.
const LONGEST_POLL: Duration = Duration::from_millis(20);

/// A running process. Dropping this kills it, with all that it started.
pub(crate) struct Process {
    group: Box<dyn ChildWrapper>,
    /// It is `None` for a process that ends by itself when we die.
    guard: Option<GuardedGroup>,
    status: Option<ExitStatus>,
    is_killed: bool,
}

impl Process {
    /// Starts a command. Its group is killed even if we get SIGKILL, and the terminal's Ctrl-C does not reach it.
    pub(crate) fn start(command: Command) -> io::Result<Self> {
        let mut process = Self::start_unguarded(command)?;
        process.guard = Some(GuardedGroup::new(process.id()));
        Ok(process)
    }

    /// Starts a command that notices our death by itself, and must then live long enough to kill its own programs.
    pub(crate) fn start_unguarded(command: Command) -> io::Result<Self> {
        Ok(Self { group: os::in_own_group(command).spawn()?, guard: None, status: None, is_killed: false })
    }

    pub(crate) fn id(&self) -> u32 {
        self.group.id()
    }

    /// Panics unless the command's standard input was piped, as do the next two for their streams.
    pub(crate) fn take_stdin(&mut self) -> ChildStdin {
        self.group.stdin().take().expect("it is piped")
    }

    pub(crate) fn take_stdout(&mut self) -> ChildStdout {
        self.group.stdout().take().expect("it is piped")
    }

    pub(crate) fn take_stderr(&mut self) -> ChildStderr {
        self.group.stderr().take().expect("it is piped")
    }

    /// How it ended, if it has. Processes that it started may still be running.
    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        if self.status.is_none() {
            self.status = self.group.inner_mut().try_wait().ok().flatten();
        }
        self.status
    }

    /// Waits until `deadline` for it to end.
    pub(crate) fn wait_until(&mut self, deadline: Instant) -> Option<ExitStatus> {
        let start = Instant::now();
        while self.status().is_none() && Instant::now() < deadline {
            thread::sleep((start.elapsed() / 8).min(LONGEST_POLL));
        }
        self.status
    }

    /// Kills it with all that it started, and says how it ended.
    pub(crate) fn kill(&mut self) -> Option<ExitStatus> {
        if !self.is_killed {
            // Descendants may have left the group. They can be found only while the process's number is still its own.
            if self.status.is_none() {
                os::kill_descendants(self.id());
            }
            let _ = self.group.start_kill();
            // The process itself may have moved to another group.
            let _ = self.group.inner_mut().start_kill();
            self.guard = None;
            self.status = self.group.wait().ok();
            self.is_killed = true;
        }
        self.status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The command that these words spell, of which the first is the program. No shell sees it.
pub(crate) fn command_of(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}
