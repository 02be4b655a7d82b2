//! A running outside program, read a line at a time within bounds on time and memory.

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::excerpt;
use crate::os;

/// How often a silent program is checked for having ended. Its children may hold its output open.
const TICK: Duration = Duration::from_millis(20);

/// Dropping it kills the program. What that started goes with the worker.
pub(super) struct Program {
    child: Child,
    output: BufReader<ChildStdout>,
    /// How many more bytes it may write.
    allowance: usize,
}

/// Why there is no line.
pub(super) enum Silence {
    Late,
    /// Its output has ended.
    Ended,
    /// It used up its allowance. This holds the start of the line that it was on.
    Flood(String),
}

impl Program {
    /// Starts a command that is already split into words. No shell sees it.
    pub(super) fn start(words: &[String], input: Stdio, variables: &[(&str, String)]) -> Result<Self, String> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(variables.iter().cloned()).stdin(input).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(|error| format!("`{}` cannot be started: {error}", words[0]))?;
        let output = BufReader::with_capacity(1 << 16, child.stdout.take().expect("it is piped"));
        Ok(Self { child, output, allowance: 0 })
    }

    pub(super) fn input(&mut self) -> &mut Option<ChildStdin> {
        &mut self.child.stdin
    }

    /// Sets how much it may write from now on.
    pub(super) fn allow(&mut self, bytes: usize) {
        self.allowance = bytes;
    }

    /// The next line that is not blank, trimmed. The last line needs no line end.
    pub(super) fn line(&mut self, deadline: Instant) -> Result<String, Silence> {
        let mut line = Vec::new();
        let text = |line: &[u8]| String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim().to_owned();
        while self.has_output(deadline)? {
            let bytes = self.output.buffer();
            let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
            line.extend(&bytes[..length]);
            self.output.consume(length);
            self.allowance = self.allowance.checked_sub(length).ok_or_else(|| Silence::Flood(excerpt(&text(&line))))?;
            if line.ends_with(b"\n") {
                if !line.trim_ascii().is_empty() {
                    break;
                }
                line.clear();
            }
        }
        if line.trim_ascii().is_empty() { Err(Silence::Ended) } else { Ok(text(&line)) }
    }

    /// Fills the buffer, and says whether there is anything in it.
    fn has_output(&mut self, deadline: Instant) -> Result<bool, Silence> {
        while self.output.buffer().is_empty() {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::Late)?;
            let is_ready = |program: &Self, patience| os::wait_readable(program.output.get_ref(), patience);
            if is_ready(self, TICK.min(left + Duration::from_millis(1))) {
                return Ok(self.output.fill_buf().is_ok_and(|bytes| !bytes.is_empty()));
            }
            if matches!(self.child.try_wait(), Ok(Some(_))) && !is_ready(self, Duration::ZERO) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Closes its input, and waits until `deadline` for it to end.
    pub(super) fn end(&mut self, deadline: Instant) -> Option<ExitStatus> {
        self.child.stdin = None;
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep((start.elapsed() / 8).min(TICK)),
                ended => return ended.ok().flatten(),
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
