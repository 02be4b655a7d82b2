//! Runs each call of the live page in a process of its own, and supervises that process.
//!
//! Whatever a call does, it then cannot crash the server, and it can be ended at any moment: when its
//! client leaves, or when it takes too much time or memory.

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::http::{HttpStatus, Response};
use crate::process::{Cutoff, Job};
use crate::replay::live_api;
use crate::replay::trace::MOST_SOLVERS;

const MOST_MEMORY: u64 = 2 << 30;
const MOST_REPLY_BYTES: usize = 1 << 30;
/// The time that a job gets beyond its solvers' limits, to start and to write its trace.
const SPARE_TIME: Duration = Duration::from_secs(30);

/// What the server writes to the process, as JSON. It answers with the result of the call.
#[derive(Serialize, Deserialize)]
pub(super) struct CallJob {
    pub(super) call: String,
    pub(super) request: String,
    pub(super) timeout: Duration,
}

/// Does the job on standard input. This is all that a job's process runs.
pub(crate) fn work() -> io::Result<()> {
    let CallJob { call, request, timeout } = serde_json::from_reader(io::stdin().lock())?;
    let mut out = io::stdout().lock();
    out.write_all(&serde_json::to_vec(&live_api::answer(&call, &request, timeout))?)?;
    out.flush()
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

    fn supervise(&self, command: Command, is_abandoned: impl FnMut() -> bool) -> io::Result<Result<String, String>> {
        // Each solver of a race runs twice: once watched, and once for its time.
        let allowed = self.timeout.saturating_mul(2 * MOST_SOLVERS as u32).saturating_add(SPARE_TIME);
        let job = Job::new(command, allowed, MOST_REPLY_BYTES).with_memory_limit(MOST_MEMORY);
        let ended = job.with_input(serde_json::to_string(self)?).run(is_abandoned)?;
        let reply = match ended.ending {
            Ok(_) => serde_json::from_str(&ended.output).map_err(|_| "its process broke down".into()),
            Err(Cutoff::Cancelled) => Err("it was cancelled".into()),
            Err(Cutoff::Time) => Err(format!("it took more than {allowed:?}")),
            Err(Cutoff::Output) => Err(format!("its reply had more than {} GiB", MOST_REPLY_BYTES >> 30)),
            Err(Cutoff::Memory) => Err(format!("it needed more than {} GiB of memory", MOST_MEMORY >> 30)),
        };
        reply.map_err(io::Error::other)
    }
}
