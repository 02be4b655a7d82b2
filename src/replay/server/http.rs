//! Reads one HTTP request and writes its response, with a deadline for the whole of each.
//!
//! A time limit on each read would not do: a client that sends a byte now and then would never reach it.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const REQUEST_TIME: Duration = Duration::from_secs(5);
const RESPONSE_TIME: Duration = Duration::from_secs(30);
/// The most bytes of a request's headers. It is generous, since browsers send every cookie that any program on this
/// machine has set.
const LARGEST_HEAD: u64 = 64 << 10;
const LARGEST_BODY: u64 = 1 << 20;
const MOST_HEADERS: usize = 128;
/// How every response starts, whatever its status.
const PROTOCOL: &str = "HTTP/1.1 ";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum HttpStatus {
    Ok,
    BadRequest,
    Forbidden,
    NotFound,
    RequestTimeout,
    ContentTooLarge,
    InternalServerError,
    ServiceUnavailable,
}

impl HttpStatus {
    fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::BadRequest => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::RequestTimeout => "408 Request Timeout",
            Self::ContentTooLarge => "413 Content Too Large",
            Self::InternalServerError => "500 Internal Server Error",
            Self::ServiceUnavailable => "503 Service Unavailable",
        }
    }
}

#[derive(Debug)]
pub(super) struct Request {
    pub(super) method: String,
    /// The path of the URL, without the query string.
    pub(super) path: String,
    headers: Vec<(String, String)>,
    pub(super) body: Vec<u8>,
}

impl Request {
    pub(super) fn header(&self, wanted: &str) -> Option<&str> {
        self.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_str())
    }
}

#[derive(Debug)]
pub(super) struct Response {
    pub(super) status: HttpStatus,
    pub(super) media_type: &'static str,
    pub(super) body: String,
}

impl Response {
    pub(super) fn refusal(status: HttpStatus, message: impl Into<String>) -> Self {
        Self { status, media_type: "text/plain", body: message.into() }
    }
}

impl From<io::Error> for Response {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => {
                Self::refusal(HttpStatus::RequestTimeout, format!("a request must arrive within {REQUEST_TIME:?}"))
            }
            _ => Self::refusal(HttpStatus::BadRequest, format!("the request broke off: {error}")),
        }
    }
}

/// A socket on which reading and writing fail after a deadline.
struct TimedSocket {
    socket: TcpStream,
    deadline: Instant,
}

impl TimedSocket {
    fn time_left(&self) -> io::Result<Duration> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
    }
}

impl Read for TimedSocket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.socket.set_read_timeout(Some(self.time_left()?))?;
        self.socket.read(buffer)
    }
}

impl Write for TimedSocket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.set_write_timeout(Some(self.time_left()?))?;
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct Connection {
    stream: BufReader<TimedSocket>,
    /// Whether [`PROTOCOL`] has gone out ahead of the response.
    has_begun_response: bool,
}

impl Connection {
    /// Waits for a request to begin. A connection that stays silent gets no response. A browser may have
    /// opened it as a spare, and would mistake a response for the answer to its next request.
    pub(super) fn accept(socket: TcpStream) -> Option<Self> {
        let mut stream = BufReader::new(TimedSocket { socket, deadline: Instant::now() + REQUEST_TIME });
        let has_spoken = stream.fill_buf().is_ok_and(|bytes| !bytes.is_empty());
        has_spoken.then_some(Self { stream, has_begun_response: false })
    }

    pub(super) fn read_request(&mut self) -> Result<Request, Response> {
        let mut request = self.read_head()?;
        if request.header("expect").is_some_and(|value| value.eq_ignore_ascii_case("100-continue")) {
            self.stream.get_mut().write_all(format!("{PROTOCOL}100 Continue\r\n\r\n").as_bytes())?;
        }
        if request.header("transfer-encoding").is_some() {
            self.read_chunks(&mut request.body)?;
        } else if let Some(length) = request.header("content-length") {
            let length = length.parse().map_err(|_| malformed("its length is not a number"))?;
            self.read_into(&mut request.body, length)?;
        }
        Ok(request)
    }

    fn read_head(&mut self) -> Result<Request, Response> {
        let mut head = Vec::new();
        let mut limited = self.stream.by_ref().take(LARGEST_HEAD);
        while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
            if limited.read_until(b'\n', &mut head)? == 0 {
                return Err(malformed("its headers are cut short or too long"));
            }
        }
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head).map_err(malformed)?;
        let pair = |header: &httparse::Header| (header.name.into(), String::from_utf8_lossy(header.value).into());
        Ok(Request {
            method: parsed.method.unwrap_or_default().into(),
            path: parsed.path.and_then(|target| target.split('?').next()).unwrap_or_default().into(),
            headers: parsed.headers.iter().map(pair).collect(),
            body: Vec::new(),
        })
    }

    fn read_chunks(&mut self, body: &mut Vec<u8>) -> Result<(), Response> {
        loop {
            match httparse::parse_chunk_size(&self.read_line()?) {
                Ok(httparse::Status::Complete((_, 0))) => return Ok(()),
                Ok(httparse::Status::Complete((_, length))) => self.read_into(body, length)?,
                _ => return Err(malformed("a chunk has no length")),
            }
            self.read_line()?;
        }
    }

    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        self.stream.by_ref().take(LARGEST_HEAD).read_until(b'\n', &mut line)?;
        Ok(line)
    }

    fn read_into(&mut self, body: &mut Vec<u8>, length: u64) -> Result<(), Response> {
        let start = body.len();
        if length > LARGEST_BODY - start as u64 {
            let message = format!("a request may hold at most {} MiB", LARGEST_BODY >> 20);
            return Err(Response::refusal(HttpStatus::ContentTooLarge, message));
        }
        body.resize(start + length as usize, 0);
        Ok(self.stream.read_exact(&mut body[start..])?)
    }

    /// Whether the client has stopped waiting for the response.
    pub(super) fn is_abandoned(&mut self) -> bool {
        let mut socket = &self.stream.get_ref().socket;
        if self.has_begun_response {
            return !matches!(socket.take_error(), Ok(None));
        }
        match socket.set_read_timeout(Some(Duration::from_millis(1))).and_then(|()| socket.peek(&mut [0])) {
            // The client has either left, or closed only its sending half. To tell which, we send the first bytes of
            // the response: a client that has left answers with a reset.
            Ok(0) => {
                self.has_begun_response = true;
                socket.write_all(PROTOCOL.as_bytes()).is_err()
            }
            Ok(_) => false,
            Err(error) => !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted),
        }
    }

    pub(super) fn respond(self, Response { status, media_type, body }: Response) -> io::Result<()> {
        let head = format!(
            "{}{}\r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {}\r\nConnection: close\r\n\
             X-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\nCache-Control: no-store\r\n\r\n",
            if self.has_begun_response { "" } else { PROTOCOL },
            status.line(),
            body.len(),
        );
        let mut stream = self.stream.into_inner();
        let request_deadline = std::mem::replace(&mut stream.deadline, Instant::now() + RESPONSE_TIME);
        stream.write_all((head + &body).as_bytes())?;
        stream.socket.shutdown(Shutdown::Write)?;
        // Closing with part of a request unread would reset the connection, and the client could lose the response.
        stream.deadline = request_deadline;
        io::copy(&mut stream, &mut io::sink()).map(drop)
    }
}

fn malformed(cause: impl std::fmt::Display) -> Response {
    Response::refusal(HttpStatus::BadRequest, format!("this is not an HTTP request: {cause}"))
}
