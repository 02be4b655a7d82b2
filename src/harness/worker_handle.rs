//! The supervisor's end of a worker: a process that it can kill, or a thread that it cannot.

use std::collections::VecDeque;
use std::io::{self, BufReader};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::worker::{Worker, WorkerSolver};
use super::worker_protocol::{self, WorkerReply, WorkerRequest, WorkerSetup, WorkerStart};
use crate::os;
use crate::process::{CollectedOutput, Process};
use crate::solver::Solver;

/// How often one who waits for a worker checks for Ctrl-C and reads the worker's memory.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How much of the end of a worker's standard error is kept.
const STDERR_BYTES: usize = 600;
/// Waking a reader that waits on the pipe costs the worker more than an easy puzzle does. So the reader sleeps this
/// long between reads, and takes several replies at once.
const PAUSE_BETWEEN_READS: Duration = Duration::from_micros(300);
/// The stack of a worker thread. It is as large as that of a main thread, since a deep search needs it.
const STACK_BYTES: usize = 8 << 20;

/// A running worker. Dropping it kills a process with all that it started.
pub(super) struct WorkerHandle {
    replies: Receiver<Vec<WorkerReply>>,
    unread: VecDeque<WorkerReply>,
    host: Host,
}

/// What a worker runs in.
enum Host {
    Process(WorkerProcess),
    Thread(Sender<WorkerRequest>, JoinHandle<()>),
}

struct WorkerProcess {
    process: Process,
    stdin: ChildStdin,
    stderr: CollectedOutput,
}

/// What is known of a worker after it has been ended.
#[derive(Default)]
pub(super) struct EndedWorker {
    pub status: Option<ExitStatus>,
    /// The end of its standard error, which an outside program shares.
    pub stderr: Option<String>,
    /// A thread ends only when its solver returns.
    pub thread: Option<JoinHandle<()>>,
}

impl WorkerHandle {
    /// Starts this program again as a worker, in `folder`.
    pub(super) fn process(setup: WorkerSetup, folder: Option<&Path>) -> io::Result<Self> {
        let mut command = os::this_program()?;
        command.arg("worker").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let mut process = Process::start_unguarded(command)?;
        let (mut stdin, stdout) = (process.take_stdin(), process.take_stdout());
        let stderr = CollectedOutput::of(process.take_stderr(), STDERR_BYTES)?;
        let (sender, replies) = mpsc::channel();
        thread::Builder::new().spawn(move || read_replies(stdout, &sender))?;
        let _ = worker_protocol::send(&mut stdin, &WorkerStart::Serve(setup));
        Ok(Self { replies, unread: VecDeque::new(), host: Host::Process(WorkerProcess { process, stdin, stderr }) })
    }

    pub(super) fn thread(solver: Arc<dyn Solver>) -> io::Result<Self> {
        let (request_sender, requests) = mpsc::channel();
        let (sender, replies) = mpsc::channel();
        let worker = Worker::new(WorkerSolver::Unsupervised(solver));
        let serve = move || worker.serve(requests, |reply| _ = sender.send(vec![reply]));
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(serve)?;
        Ok(Self { replies, unread: VecDeque::new(), host: Host::Thread(request_sender, thread) })
    }

    /// If the worker is gone, the next [`receive`](Self::receive) says so.
    pub(super) fn send(&mut self, request: WorkerRequest) {
        match &mut self.host {
            Host::Process(worker) => _ = worker_protocol::send(&mut worker.stdin, &request),
            Host::Thread(request_sender, _) => _ = request_sender.send(request),
        }
    }

    pub(super) fn receive(&mut self, timeout: Duration) -> Result<WorkerReply, RecvTimeoutError> {
        if self.unread.is_empty() {
            self.unread = self.replies.recv_timeout(timeout)?.into();
        }
        self.unread.pop_front().ok_or(RecvTimeoutError::Timeout)
    }

    pub(super) fn process_id(&self) -> Option<u32> {
        match &self.host {
            Host::Process(worker) => Some(worker.process.id()),
            Host::Thread(..) => None,
        }
    }

    pub(super) fn end(self) -> EndedWorker {
        match self.host {
            Host::Process(mut worker) => {
                let status = worker.process.kill();
                let stderr = worker.stderr.into_text().trim().to_owned();
                EndedWorker { status, stderr: Some(stderr).filter(|text| !text.is_empty()), thread: None }
            }
            Host::Thread(_, thread) => EndedWorker { thread: Some(thread), ..EndedWorker::default() },
        }
    }
}

fn read_replies(pipe: ChildStdout, sender: &Sender<Vec<WorkerReply>>) {
    let mut pipe = BufReader::with_capacity(1 << 16, pipe);
    let mut unsent = Vec::new();
    while let Some(reply) = worker_protocol::receive(&mut pipe) {
        unsent.push(reply);
        if !pipe.buffer().contains(&b'\n') {
            // A handle that is dropped kills its worker, which ends this loop.
            let _ = sender.send(std::mem::take(&mut unsent));
            thread::sleep(PAUSE_BETWEEN_READS);
        }
    }
    let _ = sender.send(unsent);
}
