//! `serve`, spoken to over a socket. Each test starts a server of its own on a free port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::{NEWSPAPER, arena};

struct Server {
    process: Child,
    authority: String,
}

impl Server {
    fn start(timeout: &str) -> Self {
        Self::start_as(Command::new(env!("CARGO_BIN_EXE_sudoku-arena")), timeout)
    }

    fn start_as(mut command: Command, timeout: &str) -> Self {
        command.args(["serve", "--port", "0", "--timeout", timeout]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, authority: address.strip_prefix("http://").unwrap().trim_end_matches('/').into() }
    }

    /// A connection on which `text` has been sent.
    fn open(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.authority).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    fn begin(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        self.open(&format!("{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
    }

    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        reply_on(self.begin(request, headers, body))
    }

    /// Starts a race of `naive` on an empty 25x25 board, which only the time limit ends.
    fn begin_endless_race(&self) -> TcpStream {
        let race = json!({ "puzzle": { "givens": vec![0; 625] }, "solvers": ["naive"], "unique": false });
        self.begin("POST /api/race", &format!("Host: {}", self.authority), &race.to_string())
    }

    /// Waits until the server has `count` jobs, and gives their processes.
    #[cfg(target_os = "linux")]
    fn wait_for_jobs(&self, count: usize) -> Vec<String> {
        for _ in 0..3000 {
            let threads = std::fs::read_dir(format!("/proc/{}/task", self.process.id())).unwrap().flatten();
            let children = |thread: std::fs::DirEntry| std::fs::read_to_string(thread.path().join("children")).ok();
            let jobs: String = threads.filter_map(children).collect();
            if jobs.split_whitespace().count() == count {
                return jobs.split_whitespace().map(String::from).collect();
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("the server never had {count} jobs");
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

/// The status and the body of a reply.
fn reply_on(mut stream: TcpStream) -> (u16, String) {
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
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
fn a_race_ends_at_the_time_limit_and_reaches_a_client_that_has_finished_sending() {
    let server = Server::start("200ms");
    let stream = server.begin_endless_race();
    stream.shutdown(Shutdown::Write).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&reply_on(stream).1).unwrap()["searches"][0]["status"], "timeout");
}

#[test]
fn idle_and_trickling_connections_hold_up_nobody_and_are_closed() {
    let server = Server::start("1s");
    let idle: Vec<TcpStream> = (0..40).map(|_| server.open("")).collect();
    let mut trickling = server.open("GET / HTTP/1.1\r\nCookie: ");
    assert_eq!(server.send("GET /", &format!("Host: {}", server.authority), "").0, 200);
    let was_closed = (0..600).any(|_| {
        thread::sleep(Duration::from_millis(100));
        trickling.write_all(b"a").is_err()
    });
    assert!(was_closed);
    for mut stream in idle {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_abandoned_race_is_ended_and_frees_the_server() {
    let server = Server::start("10min");
    let races = [server.begin_endless_race(), server.begin_endless_race()];
    server.wait_for_jobs(2);
    drop(races);
    server.wait_for_jobs(0);
    server.ask("read", json!({ "text": NEWSPAPER }));
}

#[cfg(target_os = "linux")]
#[test]
fn a_job_that_dies_costs_only_its_own_request() {
    let server = Server::start("10min");
    let race = server.begin_endless_race();
    let job = &server.wait_for_jobs(1)[0];
    assert!(Command::new("sh").args(["-c", "kill -KILL $0", job]).status().unwrap().success());
    assert_eq!(reply_on(race).0, 500);
    server.ask("read", json!({ "text": NEWSPAPER }));
}

#[cfg(target_os = "linux")]
#[test]
fn a_board_whose_matrix_would_not_fit_in_memory_gets_a_status_and_the_server_lives_on() {
    use crate::common::{arena_in_one_gigabyte, board_with_3000_cages};

    let server = Server::start_as(arena_in_one_gigabyte(), "100ms");
    let trace = server.ask("race", json!({ "puzzle": board_with_3000_cages(), "solvers": ["dlx"], "unique": false }));
    let status = trace["searches"][0]["status"].as_str().unwrap();
    assert!(["timeout", "unsupported"].contains(&status), "{status}");
    server.ask("read", json!({ "text": NEWSPAPER }));
}

#[test]
fn a_body_may_come_in_chunks_and_a_malformed_request_is_refused() {
    let server = Server::start("1s");
    let head = format!("POST /api/pick HTTP/1.1\r\nHost: {}\r\n", server.authority);
    let chunks = "d\r\n{\"set\":\"4x4\",\r\nb\r\n\"number\":1}\r\n0\r\n\r\n";
    for (text, status) in [
        (format!("{head}Transfer-Encoding: chunked\r\n\r\n{chunks}"), 200),
        (format!("{head}Transfer-Encoding: chunked\r\n\r\nffffffffffffffff\r\n"), 413),
        (format!("{head}Content-Length: many\r\n\r\n"), 400),
        ("hello\r\n\r\n".into(), 400),
    ] {
        assert_eq!(reply_on(server.open(&text)).0, status, "{text}");
    }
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
