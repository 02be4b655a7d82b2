//! The messages between a supervisor and its worker. Between processes, each is a line of JSON.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::class::Workplace;
use super::instructions::CountedTask;
use super::user_model::WrittenModel;
use crate::board::Board;
use crate::results::{Entrant, Note, Record, Timing};
use crate::solver::Limit;

/// In bytes. It is far more than a block of the largest boards needs, with their cages and pencil marks.
const LONGEST_MESSAGE: u64 = 1 << 30;

/// The task and the limits, which are the same for every solver in a run.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Conditions {
    #[serde(with = "crate::results::limit")]
    pub limit: Limit,
    /// For one call: one puzzle for latency, one batch for throughput.
    pub timeout: Duration,
    pub memory_bytes: Option<u64>,
    pub timing: Timing,
    pub seed: u64,
    /// Whether the time that a solver spends on encoding a board is kept out of its own. It is so beside a user's model.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excludes_encoding: bool,
}

impl Conditions {
    /// Ten years stand in for no time limit.
    pub(super) const NO_TIME_LIMIT: Duration = Duration::from_secs(10 * 365 * 24 * 3600);

    /// The default task, with this time limit.
    pub(super) fn within(timeout: Duration) -> Self {
        Self {
            limit: Limit::UNIQUE,
            timeout,
            memory_bytes: None,
            timing: Timing::Latency,
            seed: 0,
            excludes_encoding: false,
        }
    }

    /// The environment variables that tell them to a program.
    pub(super) fn variables(&self) -> [(&'static str, String); 2] {
        [("SUDOKU_ARENA_LIMIT", self.limit.to_string()), ("SUDOKU_ARENA_SEED", self.seed.to_string())]
    }
}

/// How one solver is timed on one block.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Turn {
    pub pace: Pace,
    /// The core on which every solver starts this block.
    pub core: Option<usize>,
    /// Whether an outside program is held on that core, with its worker.
    pub shares_core: bool,
}

/// How the puzzles of a turn follow each other, when latency is measured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Pace {
    /// Each answer is checked and sent before the next call, so the supervisor knows which puzzle a crash is on.
    #[default]
    OneByOne,
    /// Only a reading of the clock lies between two calls.
    BackToBack,
    /// Several puzzles share one reading of the clock, and one round trip of the pipe.
    InBlocks,
}

/// The first message to a worker process.
#[derive(Serialize, Deserialize)]
pub(super) enum WorkerStart {
    /// It answers requests until it is killed.
    Serve(WorkerSetup),
    /// It solves these boards and ends, while its instructions are counted.
    Count(WorkerSetup, CountedTask),
}

/// The solver that a worker holds.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct WorkerSetup {
    pub entrant: Entrant,
    /// Where it runs a program that answers line by line.
    pub workplace: Workplace,
}

#[derive(Serialize, Deserialize)]
pub(super) enum WorkerRequest {
    /// The reply is `Started`, then `Measured` for each board in order, unless `Failed` cuts that short.
    Solve(Conditions, Turn, #[serde(with = "boards")] Vec<Board>),
    /// A user's model of each board in the next `Solve`. There is no reply.
    Models(Vec<WrittenModel>),
    /// Asks for a checked proof that the board has at most the given number of solutions. The reply is `Started`, then
    /// `Measured`: `Exhausted` with the exact count if that is proved.
    Prove(Conditions, u64, #[serde(with = "boards")] Vec<Board>),
    /// Lets an outside program end by itself. The reply is `Finished`.
    Finish,
}

impl WorkerRequest {
    /// How many boards it holds.
    pub(super) fn boards(&self) -> usize {
        match self {
            Self::Solve(_, _, boards) | Self::Prove(_, _, boards) => boards.len(),
            Self::Models(_) | Self::Finish => 0,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum WorkerReply {
    /// The boards are unpacked, or a timed call is over and untimed ones follow. The wait for an answer begins anew.
    Started,
    Measured(Record),
    /// An answer in a long batch that is still running, with its position there. It has no time yet.
    Seen(usize, Record),
    /// A note on how the outside program behaved. The supervisor adds the entrant's name.
    Noted(Note),
    /// The current call failed or overran, and the worker must be replaced.
    Failed(Box<FailedCall>),
    /// How many processes the program left behind.
    Finished(usize),
}

/// A call that crashed, overran or passed the memory limit.
#[derive(Serialize, Deserialize)]
pub(super) struct FailedCall {
    /// The answers that it had given by then, to its first boards. They share the time up to the last of them.
    pub answered: Vec<Record>,
    /// The time-out or the failure, with the time of the whole call.
    pub record: Record,
}

impl FailedCall {
    /// A call that failed before any answer.
    pub(super) fn of(record: Record) -> Box<Self> {
        Box::new(Self { answered: Vec::new(), record })
    }

    /// The record of a call on one board, which carries the answer if there was one.
    pub(super) fn into_record(self) -> Record {
        let Self { answered, mut record } = self;
        for answer in answered {
            record.add_attempt(answer);
        }
        record
    }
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

pub(super) mod boards {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::board::{Board, Grid, Rules, Shape};
    use crate::format::{BoardJson, ReadOptions};
    use crate::harness::error::Error;

    /// Sending a list of 81 numbers takes longer than solving an easy puzzle, so a classic board goes as text.
    #[derive(Serialize, Deserialize)]
    enum Packed {
        /// The rows and columns of a box, and for each cell the character `b'0' + digit`.
        Classic(usize, usize, String),
        Other(Box<BoardJson>),
    }

    fn pack(board: &Board) -> Packed {
        if !board.rules().is_classic() || board.marks().is_some() {
            return Packed::Other(Box::new(board.into()));
        }
        let cells = String::from_utf8(board.givens().iter().map(|digit| b'0' + digit).collect());
        Packed::Classic(board.shape().box_rows(), board.shape().box_columns(), cells.expect("64 past `0` is ASCII"))
    }

    fn unpack(packed: Packed) -> Result<Board, Error> {
        Ok(match packed {
            Packed::Classic(rows, columns, cells) => {
                let givens: Grid = cells.bytes().map(|symbol| symbol.wrapping_sub(b'0')).collect();
                Board::new(Rules::classic(Shape::new(rows, columns)?), &givens)?
            }
            Packed::Other(json) => json.to_board(&ReadOptions::default())?,
        })
    }

    pub(in crate::harness) fn serialize<S: Serializer>(boards: &[Board], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(boards.iter().map(pack))
    }

    pub(in crate::harness) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Board>, D::Error> {
        Vec::deserialize(deserializer)?.into_iter().map(|packed| unpack(packed).map_err(de::Error::custom)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cage, Digits, Rule, Rules, Shape};

    #[test]
    fn a_worker_gets_exactly_the_board_that_was_sent() {
        let every_digit: Vec<u8> = (0..=64).cycle().take(64 * 64).collect();
        let caged = Rules::new(Shape::CLASSIC, [Rule::AntiKing, Rule::Cage(Cage::new(vec![1, 0], Some(7)))]).unwrap();
        let boards = vec![
            Board::new(Rules::classic(Shape::new(8, 8).unwrap()), &every_digit).unwrap(),
            Board::empty(Rules::classic(Shape::new(3, 2).unwrap())),
            Board::empty(caged),
            Board::empty(Rules::classic(Shape::CLASSIC)).with_marks(vec![Digits::up_to(8); 81]).unwrap(),
        ];
        let conditions = Conditions { limit: Limit::ALL, seed: u64::MAX, ..Conditions::within(Duration::MAX) };
        let mut pipe = Vec::new();
        send(&mut pipe, &WorkerRequest::Solve(conditions, Turn::default(), boards.clone())).unwrap();
        assert!(
            matches!(receive(&mut &pipe[..]), Some(WorkerRequest::Solve(got, _, sent)) if got == conditions && sent == boards)
        );
    }
}
