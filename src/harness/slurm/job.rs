//! Submits, waits for and cancels one Slurm job.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};
use std::{env, fmt, thread};

use crate::harness::error::Error;
use crate::harness::progress::ProgressListener;

const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
/// Slurm's controller serves a whole cluster, so the pauses between polls grow to this.
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// The controller may be restarting. The job runs on, so we retry this many times before giving up.
const MOST_FAILED_POLLS: usize = 20;
/// How long a cancelled job gets to leave the queue.
const TIME_TO_CANCEL: Duration = Duration::from_secs(5);

/// A submitted job. Its text form is what `sbatch --parsable` prints: `41`, or `41;cluster`.
#[derive(Debug, PartialEq)]
pub(super) struct SlurmJob {
    number: u64,
    cluster: Option<String>,
}

impl SlurmJob {
    pub(super) fn submit(options: &[OsString], script: &Path) -> Result<Self, Error> {
        let said = call(Command::new("sbatch").args(options).arg("--parsable").arg(script))?;
        let job = said.lines().last().and_then(|line| line.parse().ok());
        Ok(job.ok_or_else(|| format!("sbatch printed `{}`, which is no job number", said.trim()))?)
    }

    pub(super) fn is_queued(&self) -> Result<bool, Error> {
        let jobs = format!("--jobs={}", self.number);
        match call(self.command("squeue").args(["--noheader", "--format=%i", &jobs])) {
            // If a cluster is named, `squeue` first prints a line with that name. Only a task's line starts with a
            // digit.
            Ok(tasks) => {
                Ok(tasks.lines().any(|line| line.trim_start().starts_with(|first: char| first.is_ascii_digit())))
            }
            // The controller forgets a job some minutes after its end.
            Err(error) if error.to_string().contains("Invalid job id") => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Waits until the job has left the queue, or the user interrupts.
    pub(super) fn wait(&self, progress: &dyn ProgressListener) -> Result<(), Error> {
        let start = Instant::now();
        let mut failures = 0;
        while !progress.is_interrupted() {
            match self.is_queued() {
                Ok(false) => break,
                Ok(true) => failures = 0,
                Err(error) if failures == MOST_FAILED_POLLS => {
                    return Err(format!("{error}; job {self} may still run, and the same command waits for it").into());
                }
                Err(_) => failures += 1,
            }
            let next = Instant::now() + (start.elapsed() / 8).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            while Instant::now() < next && !progress.is_interrupted() {
                thread::sleep(Duration::from_millis(50));
            }
        }
        Ok(())
    }

    /// Cancels the job, and says whether it then left the queue. `scancel` succeeds even if it matches nothing.
    pub(super) fn cancel(&self) -> Result<bool, Error> {
        call(self.command("scancel").arg(self.number.to_string()))?;
        let start = Instant::now();
        while self.is_queued().unwrap_or(true) {
            if start.elapsed() > TIME_TO_CANCEL {
                return Ok(false);
            }
            thread::sleep(SHORTEST_PAUSE);
        }
        Ok(true)
    }

    /// A command for this job's cluster. It drops variables such as `SQUEUE_STATES`, which could hide the job.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let prefix = format!("{}_", program.to_uppercase());
        for (name, _) in env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(prefix.as_bytes())) {
            command.env_remove(name);
        }
        command.args(self.cluster.iter().map(|cluster| format!("--clusters={cluster}")));
        command
    }
}

impl FromStr for SlurmJob {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, cluster) = text.trim().split_once(';').unwrap_or((text.trim(), ""));
        Ok(Self { number: number.parse()?, cluster: Some(cluster.to_owned()).filter(|name| !name.is_empty()) })
    }
}

impl fmt::Display for SlurmJob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cluster {
            Some(cluster) => write!(f, "{};{cluster}", self.number),
            None => write!(f, "{}", self.number),
        }
    }
}

/// Runs one of Slurm's commands, and gives what it prints.
fn call(command: &mut Command) -> Result<String, Error> {
    let program = command.get_program().to_string_lossy().into_owned();
    match command.stdin(Stdio::null()).output() {
        Ok(Output { status, stdout, .. }) if status.success() => Ok(String::from_utf8_lossy(&stdout).into()),
        Ok(Output { status, stderr, .. }) => {
            Err(format!("{program} failed ({status}): {}", String::from_utf8_lossy(&stderr).trim()).into())
        }
        Err(error) => {
            Err(format!("`{program}` cannot be run: {error}; a job array needs Slurm's commands on the PATH").into())
        }
    }
}
