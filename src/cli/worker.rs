//! `worker`, the hidden subcommand by which the program starts itself to time one solver.

use super::exit::{Exit, Failure};
use crate::harness;

pub(super) fn run() -> Result<Exit, Failure> {
    harness::serve().map(|()| Exit::Done)
}
