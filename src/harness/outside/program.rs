//! Runs an outside program, and reads its output a line at a time, within limits on time and size.

use std::io::{BufRead, BufReader, ErrorKind};
use std::path::Path;
use std::process::{self, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::excerpt::excerpt;
use crate::os;
use crate::process::Process;

/// How often a silent program is checked for having ended. Its children may hold its output open.
const LONGEST_POLL: Duration = Duration::from_millis(20);
/// A program that has just started is checked this often, so that even a short-lived one has its memory measured.
const SHORTEST_POLL: Duration = Duration::from_millis(1);

/// The most memory that this worker's programs were seen to hold.
static PEAK_BYTES: AtomicU64 = AtomicU64::new(0);

/// Looks at the memory of this worker's programs, and gives the most that they have held so far.
pub(in crate::harness) fn peak_bytes() -> Option<u64> {
    let now = os::peak_bytes_below(process::id()).max(os::ended_children_peak_bytes()).unwrap_or(0);
    Some(PEAK_BYTES.fetch_max(now, Ordering::Relaxed).max(now)).filter(|&bytes| bytes > 0)
}

/// A running program. Dropping this kills it, with all that it started.
pub(super) struct Program {
    process: Process,
    output: BufReader<ChildStdout>,
    /// How many more bytes it may write.
    allowance: usize,
    started: Instant,
}

/// Why there is no line.
pub(super) enum NoLine {
    OutOfTime,
    /// Its output has ended.
    Ended,
    /// It wrote more bytes than it was allowed. This holds the start of the line that it was writing.
    Flood(String),
}

impl Program {
    /// Starts a command, and takes over its standard output.
    pub(super) fn start(mut command: Command) -> Result<Self, String> {
        let name = command.get_program().to_string_lossy().into_owned();
        command.stdout(Stdio::piped());
        let mut process = Process::start(command).map_err(|error| {
            let lacks_interpreter = error.kind() == ErrorKind::NotFound && Path::new(&name).is_file();
            let hint =
                if lacks_interpreter { "; see that its `#!` line names a program, with a Unix line end" } else { "" };
            format!("`{name}` cannot be started: {error}{hint}")
        })?;
        let output = BufReader::with_capacity(1 << 16, process.take_stdout());
        Ok(Self { process, output, allowance: 0, started: Instant::now() })
    }

    /// Sets how much it may write from now on.
    pub(super) fn allow(&mut self, bytes: usize) {
        self.allowance = bytes;
    }

    /// The next line that is not blank, trimmed. The last line needs no line end.
    pub(super) fn line(&mut self, deadline: Instant) -> Result<String, NoLine> {
        let mut line = Vec::new();
        let text = |line: &[u8]| String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim().to_owned();
        while self.has_output(deadline)? {
            let bytes = self.output.buffer();
            let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
            line.extend(&bytes[..length]);
            self.output.consume(length);
            self.allowance = self.allowance.checked_sub(length).ok_or_else(|| NoLine::Flood(excerpt(&text(&line))))?;
            if line.ends_with(b"\n") {
                if !line.trim_ascii().is_empty() {
                    break;
                }
                line.clear();
            }
        }
        if line.trim_ascii().is_empty() { Err(NoLine::Ended) } else { Ok(text(&line)) }
    }

    /// Waits until `instant` for more output, unless a whole line is at hand, and says whether none came.
    pub(super) fn is_silent_until(&self, instant: Instant) -> bool {
        let left = instant.saturating_duration_since(Instant::now());
        !self.output.buffer().contains(&b'\n') && (left.is_zero() || !os::wait_readable(self.output.get_ref(), left))
    }

    /// Fills the buffer, and says whether there is anything in it.
    fn has_output(&mut self, deadline: Instant) -> Result<bool, NoLine> {
        while self.output.buffer().is_empty() {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(NoLine::OutOfTime)?;
            let is_ready = |program: &Self, timeout| os::wait_readable(program.output.get_ref(), timeout);
            let poll_interval = self.started.elapsed().clamp(SHORTEST_POLL, LONGEST_POLL);
            if is_ready(self, poll_interval.min(left + SHORTEST_POLL)) {
                return Ok(self.output.fill_buf().is_ok_and(|bytes| !bytes.is_empty()));
            }
            if self.process.status().is_some() && !is_ready(self, Duration::ZERO) {
                return Ok(false);
            }
            peak_bytes();
        }
        Ok(true)
    }

    /// Waits until `deadline` for it to end.
    pub(super) fn end(&mut self, deadline: Instant) -> Option<ExitStatus> {
        self.process.wait_until(deadline)
    }
}
