//! Runs a command to its end, within limits on time, output and memory.

use std::io::{self, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::{CollectedOutput, LONGEST_POLL, Process};
use crate::os;

/// A command with its input and its limits.
pub(crate) struct Job {
    command: Command,
    input: String,
    includes_stderr: bool,
    time_limit: Duration,
    most_output_bytes: usize,
    most_memory_bytes: Option<u64>,
}

/// What became of a job. Nothing that it started is still running.
pub(crate) struct EndedJob {
    pub ending: Result<ExitStatus, Cutoff>,
    pub output: String,
}

/// Why a job was killed before its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cutoff {
    Time,
    Output,
    Memory,
    Cancelled,
}

impl Job {
    /// A job with no input. Its output is its standard output, and its standard error goes where the command says.
    pub(crate) fn new(command: Command, time_limit: Duration, most_output_bytes: usize) -> Self {
        Self {
            command,
            input: String::new(),
            includes_stderr: false,
            time_limit,
            most_output_bytes,
            most_memory_bytes: None,
        }
    }

    pub(crate) fn with_input(self, input: String) -> Self {
        Self { input, ..self }
    }

    /// Makes its standard error a part of its output.
    pub(crate) fn with_stderr(self) -> Self {
        Self { includes_stderr: true, ..self }
    }

    /// Limits the resident memory of its first process, where the system tells that.
    pub(crate) fn with_memory_limit(self, bytes: u64) -> Self {
        Self { most_memory_bytes: Some(bytes), ..self }
    }

    /// Runs it, and asks `is_cancelled` now and then. The error is that of a command that cannot be started.
    pub(crate) fn run(self, mut is_cancelled: impl FnMut() -> bool) -> io::Result<EndedJob> {
        let Self { mut command, input, includes_stderr, time_limit, most_output_bytes, most_memory_bytes } = self;
        let (our_end, its_end) = io::pipe()?;
        if includes_stderr {
            command.stderr(its_end.try_clone()?);
        }
        command.stdin(Stdio::piped()).stdout(its_end);
        let mut process = Process::start(command)?;
        let output = CollectedOutput::of(our_end, most_output_bytes)?;
        let mut stdin = process.take_stdin();
        // A write fails only if the process does not read its input, which its ending then explains.
        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;

        let start = Instant::now();
        let ending = loop {
            // A process usually ends just after its output does, but its children may hold the output open.
            let patience = if output.closes_within(LONGEST_POLL) { LONGEST_POLL } else { Duration::ZERO };
            let status = process.wait_until(Instant::now() + patience);
            if output.has_overflowed() {
                break Err(Cutoff::Output);
            } else if let Some(status) = status {
                break Ok(status);
            } else if is_cancelled() {
                break Err(Cutoff::Cancelled);
            } else if start.elapsed() > time_limit {
                break Err(Cutoff::Time);
            } else if most_memory_bytes.is_some_and(|most| os::peak_bytes_of(process.id()) > Some(most)) {
                break Err(Cutoff::Memory);
            }
        };
        process.kill();
        Ok(EndedJob { ending, output: output.into_text() })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const PATIENT: Duration = Duration::from_secs(60);

    fn script(text: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", text]);
        shell
    }

    #[test]
    fn a_job_gets_its_input_and_gives_its_output() {
        let job = Job::new(script("cat; echo two >&2; exit 3"), PATIENT, 100).with_input("one\n".into()).with_stderr();
        let ended = job.run(|| false).unwrap();
        assert_eq!((ended.ending.unwrap().code(), ended.output.as_str()), (Some(3), "one\ntwo\n"));
    }

    #[test]
    fn each_limit_cuts_a_job_off() {
        let ending = |text, time_limit, is_cancelled| {
            Job::new(script(text), time_limit, 100).run(|| is_cancelled).unwrap().ending
        };
        assert_eq!(ending("sleep 600", Duration::ZERO, false), Err(Cutoff::Time));
        assert_eq!(ending("while :; do echo more; done", PATIENT, false), Err(Cutoff::Output));
        assert_eq!(ending("sleep 600", PATIENT, true), Err(Cutoff::Cancelled));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_child_that_holds_the_output_open_is_killed_with_the_job() {
        let ended = Job::new(script("sleep 600 & echo $!"), PATIENT, 100).run(|| false).unwrap();
        let child = ended.output.trim().parse().unwrap();
        let start = Instant::now();
        while os::peak_bytes_of(child).is_some() {
            assert!(start.elapsed() < PATIENT, "the child lives on");
            thread::sleep(LONGEST_POLL);
        }
    }
}
