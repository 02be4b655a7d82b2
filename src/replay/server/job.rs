//! Runs each call of the live page in a process of its own, and supervises that process.
//!
//! Whatever a call does, it then cannot crash the server, and it can be ended at any moment: when its
//! client leaves, or when it takes too much time or memory.

use std::io::{self, BufRead, Read, Write};
use std::process::{self, Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::http::{HttpStatus, Response};
use crate::os;
use crate::replay::live_api;
use crate::replay::trace::MOST_SOLVERS;

const MOST_MEMORY: u64 = 2 << 30;
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// The time that a job gets beyond its solvers' limits, to start and to write its trace.
const SPARE_TIME: Duration = Duration::from_secs(30);

/// What the server writes to the process, as one line of JSON. It answers with the result of the call.
#[derive(Serialize, Deserialize)]
pub(super) struct CallJob {
    pub(super) call: String,
    pub(super) request: String,
    pub(super) timeout: Duration,
}

/// Does the job on standard input. This is all that a job's process runs.
pub(crate) fn work() -> io::Result<()> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line)?;
    let CallJob { call, request, timeout } = serde_json::from_str(&line)?;
    // The server holds standard input open, so its end means that the server is gone.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(0);
    });
    let mut out = io::stdout().lock();
    out.write_all(&serde_json::to_vec(&live_api::answer(&call, &request, timeout))?)?;
    out.flush()
}

/// A job's process, which is killed when this is dropped.
struct Process {
    child: Child,
    input: ChildStdin,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl CallJob {
    /// Runs the job in the process that `command` starts, which must call [`work`].
    pub(super) fn run(&self, command: io::Result<Command>, is_abandoned: impl FnMut() -> bool) -> Response {
        match command.and_then(|command| self.supervise(command, is_abandoned)) {
            Ok(Ok(body)) => Response { status: HttpStatus::Ok, media_type: "application/json", body },
            Ok(Err(message)) => Response::refusal(HttpStatus::BadRequest, message),
            Err(error) => Response::refusal(HttpStatus::InternalServerError, format!("the work was not done: {error}")),
        }
    }

    fn supervise(
        &self,
        mut command: Command,
        mut is_abandoned: impl FnMut() -> bool,
    ) -> io::Result<Result<String, String>> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, mut output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let mut process = Process { child, input };
        writeln!(process.input, "{}", serde_json::to_string(self)?)?;

        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut reply = Vec::new();
            sender.send(output.read_to_end(&mut reply).map(|_| reply))
        })?;
        // Each solver of a race runs twice: once watched, and once for its time.
        let allowed = self.timeout.saturating_mul(2 * MOST_SOLVERS as u32).saturating_add(SPARE_TIME);
        let start = Instant::now();
        loop {
            let broke_down = || io::Error::other("its process broke down");
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(reply) => return serde_json::from_slice(&reply?).map_err(|_| broke_down()),
                Err(RecvTimeoutError::Disconnected) => return Err(broke_down()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if is_abandoned() {
                return Err(io::Error::other("it was cancelled"));
            } else if start.elapsed() > allowed {
                return Err(io::Error::other(format!("it took more than {allowed:?}")));
            } else if os::peak_bytes_of(process.child.id()).is_some_and(|bytes| bytes > MOST_MEMORY) {
                return Err(io::Error::other(format!("it needed more than {} GiB of memory", MOST_MEMORY >> 30)));
            }
        }
    }
}
