//! The server of the live page: who may ask, how much, and how many at once.
//!
//! It listens on the loopback address alone. Any site open in the user's browser can still send
//! requests there, so each must name this server as its host and come from this server's page.

mod api;

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, TryLockError};
use std::time::Duration;

use oxhttp::model::{Body, Method, Request, Response, StatusCode, header};

const LARGEST_REQUEST: u64 = 1 << 20;
const MOST_CONNECTIONS: usize = 32;
/// Longer than a browser keeps a spare connection, which would otherwise hold an error as its first reply.
const IDLE_TIME: Duration = Duration::from_secs(120);

/// A server that is listening.
pub(crate) struct Server {
    listening: oxhttp::ListeningServer,
    port: u16,
}

impl Server {
    /// Listens on `port` of 127.0.0.1, or on a free one for 0. A solver or the generator gets `timeout` for its work.
    pub(crate) fn start(port: u16, timeout: Duration) -> io::Result<Self> {
        // The server crate does not tell which port it was given, so a free one is found first.
        let port = if port == 0 { TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port() } else { port };
        let site = Site { port, timeout, page: api::page(), seats: Default::default() };
        let listening = oxhttp::Server::new(move |request| site.respond(request))
            .bind((Ipv4Addr::LOCALHOST, port))
            .with_global_timeout(IDLE_TIME)
            .with_max_concurrent_connections(MOST_CONNECTIONS)
            .spawn()?;
        Ok(Self { listening, port })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends.
    pub(crate) fn wait(self) -> io::Result<()> {
        self.listening.join()
    }
}

struct Site {
    port: u16,
    timeout: Duration,
    page: String,
    /// A request holds one of these while it is worked on.
    seats: [Mutex<()>; 2],
}

type Refusal = (StatusCode, String);

impl Site {
    fn respond(&self, request: &mut Request<Body>) -> Response<Body> {
        let (status, kind, body) = match self.answer(request) {
            Ok((kind, body)) => (StatusCode::OK, kind, body),
            Err((status, message)) => (status, "text/plain", message),
        };
        Response::builder()
            .status(status)
            .header(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(header::X_FRAME_OPTIONS, "DENY")
            .header(header::CACHE_CONTROL, "no-store")
            .body(body.into())
            .expect("the headers are fixed and valid")
    }

    fn answer(&self, request: &mut Request<Body>) -> Result<(&'static str, String), Refusal> {
        if !self.is_from_own_page(request) {
            return Err((
                StatusCode::FORBIDDEN,
                format!("this server answers only its own page, at 127.0.0.1:{}", self.port),
            ));
        }
        match (request.method(), request.uri().path(), api::action(request.uri().path())) {
            (&Method::GET, "/", _) => Ok(("text/html", self.page.clone())),
            (&Method::POST, _, Some(action)) => Ok(("application/json", self.work(action, &read_body(request)?)?)),
            _ => Err((StatusCode::NOT_FOUND, "there is no such page".into())),
        }
    }

    fn is_from_own_page(&self, request: &Request<Body>) -> bool {
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let is_own = |authority: &str| {
            let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
            ["127.0.0.1", "localhost"].contains(&host) && port.parse() == Ok(self.port)
        };
        text(header::HOST).is_some_and(is_own)
            && text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_own))
    }

    fn work(&self, action: api::Action, body: &[u8]) -> Result<String, Refusal> {
        let free = self.seats.iter().map(Mutex::try_lock).find(|seat| !matches!(seat, Err(TryLockError::WouldBlock)));
        let Some(_seat) = free else {
            return Err((StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again in a moment".into()));
        };
        // The server crate would never give back the connection of a request that panics.
        catch_unwind(AssertUnwindSafe(|| action(body, self.timeout)))
            .map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, "the server broke down on this request".into()))?
            .map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
    }
}

fn read_body(request: &mut Request<Body>) -> Result<Vec<u8>, Refusal> {
    let mut body = Vec::new();
    match request.body_mut().take(LARGEST_REQUEST + 1).read_to_end(&mut body) {
        Ok(length) if length as u64 <= LARGEST_REQUEST => Ok(body),
        Ok(_) => {
            Err((StatusCode::PAYLOAD_TOO_LARGE, format!("a request may hold at most {} MiB", LARGEST_REQUEST >> 20)))
        }
        Err(error) => Err((StatusCode::BAD_REQUEST, format!("the request broke off: {error}"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_refused_while_every_seat_is_taken() {
        let site = Site { port: 1, timeout: Duration::from_secs(1), page: String::new(), seats: Default::default() };
        let work = || site.work(|_, _| Ok("done".into()), b"");
        let [first, _second] = site.seats.each_ref().map(|seat| seat.lock().unwrap());
        assert_eq!(work().unwrap_err().0, StatusCode::SERVICE_UNAVAILABLE);
        drop(first);
        assert_eq!(work().unwrap(), "done");
    }
}
