//! Runs a command under a counter of instructions: the hardware's, or valgrind's tool Cachegrind.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::counted_run::CountedJob;
use crate::harness::error::Error;
use crate::harness::progress::ProgressListener;
use crate::os;
use crate::process::Job;
use crate::results::InstructionCounter;

const TIME_FOR_TRIAL: Duration = Duration::from_secs(60);
/// What a program may print for each puzzle, as in a timed run.
const BYTES_PER_ANSWER: usize = 1 << 16;

/// Tries the counter on a program that ends at once.
pub(super) fn is_available(counter: InstructionCounter) -> bool {
    let succeeds = |mut command: Command| {
        command.arg("--version");
        let ended = Job::new(command, TIME_FOR_TRIAL, BYTES_PER_ANSWER).with_stderr().run(|| false);
        ended.is_ok_and(|ended| ended.ending.is_ok_and(|status| status.success()))
    };
    match counter {
        InstructionCounter::Hardware => {
            os::count_instructions_of_children(|| os::this_program().is_ok_and(succeeds)).1.is_some()
        }
        InstructionCounter::Valgrind => succeeds(Command::new("valgrind")),
    }
}

/// The instructions of the job's process and of all that it starts.
pub(super) fn count(
    counter: InstructionCounter,
    job: &CountedJob,
    time_limit: Duration,
    progress: &dyn ProgressListener,
) -> Result<u64, Error> {
    match counter {
        InstructionCounter::Hardware => {
            let (ended, count) = os::count_instructions_of_children(|| run(&[], job, time_limit, progress));
            ended.and(count.ok_or_else(|| "the hardware's counter did not run all the time".into()))
        }
        InstructionCounter::Valgrind => {
            let folder = tempfile::tempdir()?;
            let mut out_file = OsString::from("--cachegrind-out-file=");
            out_file.push(folder.path().join("%p"));
            let flags = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--trace-children=yes", "--vgdb=no"];
            let words: Vec<OsString> = flags.into_iter().map(OsString::from).chain([out_file]).collect();
            let advice = "; valgrind lacks some instructions, such as those of AVX-512, so build without them";
            run(&words, job, time_limit, progress).map_err(|cause| {
                if cause.to_string().contains("SIGILL") { format!("{cause}{advice}").into() } else { cause }
            })?;
            sum_of_summaries(folder.path())
        }
    }
}

/// Runs the job's command after the words of a `wrapper`, and sees that it answers every puzzle.
fn run(
    wrapper: &[OsString],
    job: &CountedJob,
    time_limit: Duration,
    progress: &dyn ProgressListener,
) -> Result<(), Error> {
    let most_bytes = BYTES_PER_ANSWER.saturating_mul(job.answers + 1);
    let running = Job::new(job.command(wrapper), time_limit, most_bytes).with_input(job.input.clone());
    let ended = running.run(|| progress.is_interrupted())?;
    let status = ended.ending.map_err(|_| "it did not end after its last answer")?;
    let is_answer = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    if os::is_crash(status) {
        Err(format!("it crashed while it was counted ({status})").into())
    } else if ended.output.lines().filter(is_answer).count() < job.answers {
        Err(format!("it ended before its last answer ({status})").into())
    } else {
        Ok(())
    }
}

/// Cachegrind writes a file for each process, whose last line is `summary:` and its instructions.
fn sum_of_summaries(folder: &Path) -> Result<u64, Error> {
    let mut total = 0;
    for entry in fs::read_dir(folder)? {
        let bytes = fs::read(entry?.path())?;
        let text = String::from_utf8_lossy(&bytes);
        let summary = text.lines().rev().find_map(|line| line.strip_prefix("summary:")?.split_whitespace().next());
        total += summary.ok_or("valgrind wrote no summary")?.parse::<u64>()?;
    }
    Ok(total)
}
