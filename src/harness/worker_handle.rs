//! The supervisor's end of a worker: a process that it can kill, or a thread that it cannot.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::worker::{Worker, WorkerSolver};
use super::worker_protocol::{self, WorkerReply, WorkerRequest};
use crate::os;
use crate::results::Entrant;
use crate::solver::Solver;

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
    child: Child,
    stderr: Arc<Mutex<Vec<u8>>>,
    /// Nothing is sent on this channel. It disconnects when the thread that reads standard error reaches its end.
    stderr_closed: Receiver<()>,
    exit_status: Option<ExitStatus>,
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
    pub(super) fn process(entrant: &Entrant, folder: Option<&Path>) -> io::Result<Self> {
        let mut command = os::this_program()?;
        command.arg("worker").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        os::lead_group(&mut command);
        let mut child = command.spawn()?;
        let stdout = child.stdout.take().expect("it is piped");
        let stderr = child.stderr.take().expect("it is piped");

        let (sender, replies) = mpsc::channel();
        let (stderr_open, stderr_closed) = mpsc::channel();
        let mut process = WorkerProcess { child, stderr: Arc::default(), stderr_closed, exit_status: None };
        let tail = Arc::clone(&process.stderr);
        thread::Builder::new().spawn(move || read_replies(stdout, &sender))?;
        thread::Builder::new().spawn(move || {
            keep_tail(stderr, &tail);
            drop(stderr_open);
        })?;
        process.send(entrant);
        Ok(Self { replies, unread: VecDeque::new(), host: Host::Process(process) })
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
            Host::Process(process) => process.send(&request),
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
            Host::Process(process) => Some(process.child.id()),
            Host::Thread(..) => None,
        }
    }

    pub(super) fn end(self) -> EndedWorker {
        match self.host {
            Host::Process(mut process) => {
                process.kill();
                // A process that escaped the kill can hold the pipe open for ever.
                let _ = process.stderr_closed.recv_timeout(Duration::from_millis(200));
                let tail = process.stderr.lock().map(|tail| String::from_utf8_lossy(&tail).trim().to_owned());
                EndedWorker {
                    status: process.exit_status,
                    stderr: tail.ok().filter(|text| !text.is_empty()),
                    thread: None,
                }
            }
            Host::Thread(_, thread) => EndedWorker { thread: Some(thread), ..EndedWorker::default() },
        }
    }
}

impl WorkerProcess {
    fn send(&mut self, message: &impl serde::Serialize) {
        if let Some(stdin) = &mut self.child.stdin {
            let _ = worker_protocol::send(stdin, message);
        }
    }

    fn kill(&mut self) {
        if self.exit_status.is_none() {
            os::kill_process_tree(self.child.id());
            let _ = self.child.kill();
            self.exit_status = self.child.wait().ok();
        }
    }
}

impl Drop for WorkerProcess {
    fn drop(&mut self) {
        self.kill();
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

/// Reads a pipe to its end, however much comes, and keeps only the last of it.
fn keep_tail(mut pipe: ChildStderr, tail: &Mutex<Vec<u8>>) {
    let mut chunk = [0; 1 << 14];
    while let Ok(length @ 1..) = pipe.read(&mut chunk)
        && let Ok(mut tail) = tail.lock()
    {
        tail.extend(&chunk[..length]);
        let excess = tail.len().saturating_sub(STDERR_BYTES);
        tail.drain(..excess);
    }
}
