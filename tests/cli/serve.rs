//! `serve`, spoken to over a socket. Each test starts a server of its own on a free port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::common::{NEWSPAPER, arena};

struct Server {
    process: Child,
    authority: String,
}

impl Server {
    fn start(timeout: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-arena"));
        command.args(["serve", "--port", "0", "--timeout", timeout]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, authority: address.strip_prefix("http://").unwrap().trim_end_matches('/').into() }
    }

    /// The status and body of the reply to a request with these headers.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.authority).unwrap();
        let head = format!("{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn post(&self, action: &str, request: Value) -> (u16, String) {
        let headers = format!("Host: {0}\r\nOrigin: http://{0}", self.authority);
        self.send(&format!("POST /api/{action}"), &headers, &request.to_string())
    }

    fn ask(&self, action: &str, request: Value) -> Value {
        let (status, body) = self.post(action, request);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn a_pasted_puzzle_can_be_raced() {
    let server = Server::start("60s");
    let puzzle = &server.ask("read", json!({ "text": NEWSPAPER }))["puzzle"];
    let trace = server.ask("race", json!({ "puzzle": puzzle, "solvers": ["naive", "dlx"], "unique": true }));
    assert_eq!(trace["searches"][1]["status"], "unique");
    assert_eq!(trace["searches"][1]["solution"].as_array().unwrap()[..9], [3, 2, 8, 5, 9, 4, 7, 1, 6]);
}

#[test]
fn a_race_ends_at_the_time_limit() {
    let server = Server::start("20ms");
    let race = json!({ "puzzle": { "givens": vec![0; 625] }, "solvers": ["naive"], "unique": false });
    assert_eq!(server.ask("race", race)["searches"][0]["status"], "timeout");
}

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let server = Server::start("1s");
    let (own, port) = (&server.authority, server.authority.strip_prefix("127.0.0.1:").unwrap());
    for (headers, status) in [
        (format!("Host: {own}"), 200),
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}"), 200),
        (format!("Host: elsewhere.invalid:{port}"), 403),
        (format!("Host: {own}\r\nOrigin: http://elsewhere.invalid"), 403),
        (format!("Host: {own}\r\nOrigin: http://127.0.0.1"), 403),
        (format!("Host: {own}\r\nOrigin: null"), 403),
    ] {
        assert_eq!(server.send("GET /", &headers, "").0, status, "{headers}");
    }
}

#[test]
fn no_request_reads_a_file() {
    let server = Server::start("1s");
    let file = "puzzles/famous.txt";
    assert_eq!(server.send(&format!("GET /{file}"), &format!("Host: {}", server.authority), "").0, 404);
    assert_eq!(server.post("read", json!({ "text": file })).0, 400);
    assert_eq!(server.post("pick", json!({ "set": file, "number": 1 })).0, 400);
}

#[test]
fn a_bad_request_gets_its_cause() {
    let server = Server::start("1s");
    let race = |cells, solver| json!({ "puzzle": { "givens": vec![0; cells] }, "solvers": [solver], "unique": false });
    for (action, request, status, message) in [
        ("read", json!({ "text": ".".repeat(1 << 20) }), 413, "at most 1 MiB"),
        ("pick", json!({ "set": "famous", "number": 0 }), 400, "@famous has puzzles 1 to"),
        ("race", race(81, "naiv"), 400, "did you mean `naive`?"),
        ("race", race(36 * 36, "naive"), 400, "up to 25x25"),
    ] {
        let reply = server.post(action, request);
        assert!(reply.0 == status && reply.1.contains(message), "{reply:?}");
    }
}

#[test]
fn a_port_in_use_is_an_error() {
    let server = Server::start("1s");
    let ran = arena(&["serve", "--port", server.authority.strip_prefix("127.0.0.1:").unwrap()]);
    assert!(ran.code == 2 && ran.stderr.contains("cannot be used"), "{ran:?}");
}
