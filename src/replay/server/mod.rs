//! The HTTP server behind `serve`. It decides who may send requests, and how many are answered at once.
//!
//! It listens on the loopback address alone. Any site open in the user's browser can still send
//! requests there, so each must name this server as its host and come from this server's page.

mod http;
mod job;
mod semaphore;

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;
use std::thread;
use std::time::Duration;

use super::{live_api, live_page};
use http::{Connection, HttpStatus, Request, Response};
use job::CallJob;
pub(crate) use job::work;
use semaphore::Semaphore;

/// Further connections wait until one of these has ended, which its deadline ensures.
const MOST_CONNECTIONS: usize = 200;
const MOST_JOBS: usize = 2;
/// How long a request waits for another's job to end before it is refused.
const WAIT_FOR_JOB: Duration = Duration::from_secs(3);
/// Accepting fails while the process is out of file descriptors, and succeeds again once connections have ended.
const WAIT_AFTER_ERROR: Duration = Duration::from_millis(50);

/// Makes the command that starts a process which calls [`work`].
pub(crate) type JobCommand = fn() -> io::Result<Command>;

/// A server that is listening.
pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
    timeout: Duration,
    job_command: JobCommand,
    job_slots: Semaphore,
    page: String,
}

impl Server {
    /// Listens on `port` of 127.0.0.1, or on a free one for 0. A solver or the generator gets `timeout` for its work.
    pub(crate) fn listen(port: u16, timeout: Duration, job_command: JobCommand) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = listener.local_addr()?.port();
        Ok(Self {
            listener,
            port,
            timeout,
            job_command,
            job_slots: Semaphore::new(MOST_JOBS),
            page: live_page::served_page(),
        })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends.
    pub(crate) fn serve(&self) -> ! {
        let connection_slots = Semaphore::new(MOST_CONNECTIONS);
        thread::scope(|scope| {
            loop {
                let Some(slot) = connection_slots.take(WAIT_AFTER_ERROR) else { continue };
                let started = self.listener.accept().and_then(|(socket, _)| {
                    thread::Builder::new().spawn_scoped(scope, move || {
                        self.serve_connection(socket);
                        drop(slot);
                    })
                });
                if started.is_err() {
                    thread::sleep(WAIT_AFTER_ERROR);
                }
            }
        })
    }

    fn serve_connection(&self, socket: TcpStream) {
        let Some(mut connection) = Connection::accept(socket) else { return };
        let response = match connection.read_request() {
            Ok(request) => self.answer(request, &mut connection),
            Err(refusal) => refusal,
        };
        // A client that has left cannot be told anything more.
        let _ = connection.respond(response);
    }

    fn answer(&self, request: Request, connection: &mut Connection) -> Response {
        if !self.is_from_own_page(&request) {
            let message = format!("this server answers only its own page, at 127.0.0.1:{}", self.port);
            return Response::refusal(HttpStatus::Forbidden, message);
        }
        let call = request.path.strip_prefix("/api/").filter(|call| live_api::exists(call));
        match (request.method.as_str(), request.path.as_str(), call) {
            ("GET", "/", _) => Response { status: HttpStatus::Ok, media_type: "text/html", body: self.page.clone() },
            ("POST", _, Some(call)) => {
                let Ok(text) = String::from_utf8(request.body) else {
                    return Response::refusal(HttpStatus::BadRequest, "the request is not in UTF-8");
                };
                let Some(_slot) = self.job_slots.take(WAIT_FOR_JOB) else {
                    return Response::refusal(
                        HttpStatus::ServiceUnavailable,
                        "the server is busy; try again in a moment",
                    );
                };
                let job = CallJob { call: call.into(), request: text, timeout: self.timeout };
                job.run((self.job_command)(), || connection.is_abandoned())
            }
            _ => Response::refusal(HttpStatus::NotFound, "there is no such page"),
        }
    }

    fn is_from_own_page(&self, request: &Request) -> bool {
        let is_own = |authority: &str| {
            let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
            ["127.0.0.1", "localhost"].contains(&host) && port.parse() == Ok(self.port)
        };
        request.header("host").is_some_and(is_own)
            && request.header("origin").is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_own))
    }
}
