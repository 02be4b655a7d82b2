//! The exit codes, and the printing of errors and messages on standard error.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::solver::Status;

/// The exit codes, which are part of the contract with scripts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Done = 0,
    /// An unsolvable puzzle, or a solver that was wrong, crashed, disagreed or was slower than allowed.
    Finding = 1,
    BadInput = 2,
    /// A puzzle left unanswered, incomplete results, or a gate that cannot tell.
    NoVerdict = 3,
}

impl Exit {
    /// The exit code that a puzzle's status calls for.
    #[inline]
    pub(super) fn for_status(status: Status) -> Self {
        match status {
            Status::Unique | Status::Multiple | Status::Solved => Self::Done,
            Status::Unsolvable | Status::Failed => Self::Finding,
            Status::Timeout | Status::Unsupported => Self::NoVerdict,
        }
    }

    /// The one to report when both apply: bad input, then a finding, then the lack of a verdict.
    pub(super) fn worse(self, other: Self) -> Self {
        let rank = |exit: &Self| match exit {
            Self::Done => 0,
            Self::NoVerdict => 1,
            Self::Finding => 2,
            Self::BadInput => 3,
        };
        std::cmp::max_by_key(self, other, rank)
    }
}

/// What ends a subcommand early. `?` makes one from any error, and `.into()` from a message.
pub(super) type Failure = Box<dyn Error + Send + Sync>;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub(super) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Whether standard output is a terminal whose user has not set `NO_COLOR`.
pub(super) fn wants_colour() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Reports a failure, and gives the exit code.
pub(super) fn finish(result: Result<Exit, Failure>) -> u8 {
    let exit = match result {
        Ok(exit) => exit,
        Err(failure) if is_closed_pipe(&*failure) => Exit::Done,
        Err(failure) => {
            say(format_args!("error: {failure}"));
            Exit::BadInput
        }
    };
    exit as u8
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    let kind = match error.downcast_ref::<io::Error>() {
        Some(error) => Some(error.kind()),
        None => error.downcast_ref::<serde_json::Error>().and_then(serde_json::Error::io_error_kind),
    };
    kind == Some(io::ErrorKind::BrokenPipe) || error.source().is_some_and(is_closed_pipe)
}
