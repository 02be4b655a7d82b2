//! What a runner and its worker say to each other. Between processes, each message is a line of JSON.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::results::{Record, Timing};
use crate::solver::Limit;

/// Far above a block of the largest boards, with their cages and marks.
const LONGEST_MESSAGE: u64 = 1 << 30;

/// What every solver in a run is asked, and held to.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    #[serde(with = "crate::results::limit")]
    pub limit: Limit,
    /// For one call: one puzzle for latency, one batch for throughput.
    pub timeout: Duration,
    pub memory_bytes: Option<u64>,
    pub timing: Timing,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// The reply is `Started`, then `Measured` for each board in order, unless `Lost` cuts that short.
    Solve(Terms, #[serde(with = "boards")] Vec<Board>),
    /// Lets an outside program end by itself. The reply is `Finished`.
    Finish,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    /// The boards are unpacked, so the wait for the first answer begins.
    Started,
    Measured(Record),
    /// The call in hand broke down as this record says, and the worker must be replaced.
    Lost(Record),
    /// How many processes the program left behind.
    Finished(usize),
}

/// Writes a message in one call, so that it survives a crash in the very next instruction.
pub(super) fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = Vec::with_capacity(512);
    serde_json::to_writer(&mut line, message)?;
    line.push(b'\n');
    pipe.write_all(&line)?;
    pipe.flush()
}

/// The next message, or `None` if the other side is gone or makes no sense.
pub(super) fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> Option<T> {
    let mut line = String::with_capacity(512);
    pipe.take(LONGEST_MESSAGE).read_line(&mut line).ok()?;
    serde_json::from_str(&line).ok()
}

mod boards {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::board::Board;
    use crate::format::{BoardJson, ReadOptions};

    pub(super) fn serialize<S: Serializer>(boards: &[Board], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(boards.iter().map(BoardJson::from))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Board>, D::Error> {
        let boards = Vec::<BoardJson>::deserialize(deserializer)?;
        boards.iter().map(|board| board.to_board(&ReadOptions::default()).map_err(de::Error::custom)).collect()
    }
}
