//! Measures what the pipes add to an outside program's time.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use super::line_protocol;
use crate::board::Shape;
use crate::harness::practice_puzzle;
use crate::os::{self, SharedCore};
use crate::process::Process;
use crate::results::quantile;

/// The most puzzles that a program gets at once when it is timed in blocks. So many 9x9 boards fit any pipe.
pub(in crate::harness) const LARGEST_PIPED_BLOCK: usize = 48;
const ROUND_TRIPS: usize = 101;

#[derive(Debug, Clone, Copy)]
pub(in crate::harness) struct PipeCost {
    /// The seconds that a puzzle takes to go through `cat` and back.
    pub round_trip: f64,
    /// The seconds of one write to a pipe, which a program pays for each answer even in a block.
    write: f64,
}

impl PipeCost {
    /// It is `None` on a system without `cat`.
    pub(in crate::harness) fn measure() -> Option<Self> {
        let line = line_protocol::question(&practice_puzzle::board(Shape::CLASSIC));
        Some(Self { round_trip: round_trip(&line)?, write: write(&line)? })
    }

    /// What is left for each puzzle of a block.
    pub(in crate::harness) fn in_block_of(self, puzzles: usize) -> f64 {
        self.write + self.round_trip * puzzles.div_ceil(LARGEST_PIPED_BLOCK) as f64 / puzzles as f64
    }
}

fn round_trip(line: &str) -> Option<f64> {
    let mut command = Command::new("cat");
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    // It ends with its input, so it needs no guard.
    let mut cat = Process::start_unguarded(command).ok()?;
    let (mut input, mut output) = (cat.take_stdin(), BufReader::new(cat.take_stdout()));
    let _core = os::idle_core().and_then(|core| SharedCore::with(cat.id(), core));
    median_seconds(ROUND_TRIPS, || {
        input.write_all(line.as_bytes())?;
        output.skip_until(b'\n').map(drop)
    })
}

fn write(line: &str) -> Option<f64> {
    let (_reader, mut writer) = io::pipe().ok()?;
    median_seconds(LARGEST_PIPED_BLOCK, || writer.write_all(line.as_bytes()))
}

fn median_seconds(times: usize, mut work: impl FnMut() -> io::Result<()>) -> Option<f64> {
    let timed = |_| {
        let start = Instant::now();
        work().ok().map(|()| start.elapsed().as_secs_f64())
    };
    quantile((0..times).map(timed).collect::<Option<_>>()?, 0.5)
}
