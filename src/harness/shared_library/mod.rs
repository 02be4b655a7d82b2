//! A solver that is a C function in a shared library. It is loaded in a worker, and so is timed with no pipe.
//!
//! The signature and its contract are those of the benchmark harness of Tom Dillon's tdoku, for which the field's fastest
//! solvers already have wrappers. The function gets the 81 cells of a classic board, and returns how many solutions it
//! found. It need write a solution only when the limit is 1.

mod address;
mod exports;

use std::ffi::c_char;
use std::time::{Duration, Instant};

use libloading::Library;

use super::error::Error;
use super::processor_time;
use super::stopwatch;
use super::timed_call::{apply_limits, unanswered};
use super::worker_protocol::{Conditions, Pace};
use crate::board::{Board, Shape};
use crate::results::{Record, Timing, Witnesses};
use crate::solver::{Abilities, Stop, Task};
pub(super) use address::FunctionAddress;
pub(super) use exports::exported_function;

type SolverFunction = unsafe extern "C" fn(
    puzzle: *const c_char,
    limit: usize,
    configuration: u32,
    solution: *mut c_char,
    guesses: *mut usize,
) -> usize;

const CELLS: usize = 81;
/// The cells, and then zeros. The first ends the text, and the others allow for solvers that move whole vectors.
const BUFFER_BYTES: usize = 128;
/// What the count of guesses holds before a call. It shows whether the function sets the count, adds to it, or neither.
const UNTOUCHED: usize = 1 << (usize::BITS - 2);

pub(super) struct SharedLibrary {
    function: SolverFunction,
    configuration: u32,
    /// Whether any call has changed the count of guesses.
    counts_guesses: bool,
    /// How long it took to load, until that time is moved into the next record.
    loading: Option<Duration>,
    /// `function` is valid for as long as this lives.
    _library: Library,
}

/// The arguments and the result of one call.
pub(super) struct Call {
    puzzle: [u8; BUFFER_BYTES],
    solution: [u8; BUFFER_BYTES],
    guesses: usize,
    count: usize,
}

impl Call {
    pub(super) fn new(board: &Board) -> Self {
        let mut puzzle = [0; BUFFER_BYTES];
        for (symbol, &digit) in puzzle.iter_mut().zip(board.givens()) {
            *symbol = if digit == 0 { b'.' } else { b'0' + digit };
        }
        Self { puzzle, solution: [0; BUFFER_BYTES], guesses: UNTOUCHED, count: 0 }
    }

    /// The solution that was written, with a blank for each symbol that is no digit.
    fn grid(&self) -> Vec<u8> {
        let digit = |&symbol: &u8| if symbol.is_ascii_digit() { symbol - b'0' } else { 0 };
        self.solution[..CELLS].iter().map(digit).collect()
    }
}

impl SharedLibrary {
    /// Loads the library, which runs its code. Only a worker process may call this.
    #[allow(unsafe_code)]
    pub(super) fn load(address: &FunctionAddress) -> Result<Self, Error> {
        let FunctionAddress { path, symbol, configuration } = address;
        let start = Instant::now();
        // A bare file name would be looked for among the system's libraries.
        let file = std::path::absolute(path)?;
        // SAFETY: the user asked for this code to be run. All that it can corrupt is this worker, which holds no result
        // and is replaced if it breaks down.
        let library = unsafe { Library::new(&file) }
            .map_err(|error| format!("this is no shared library that can be loaded here ({})", cause_of(&error)))?;
        // SAFETY: as above. A symbol of another type crashes the worker or gives answers that fail the checker.
        let function = *unsafe { library.get::<SolverFunction>(symbol.as_str()) }.map_err(|_| {
            format!("it exports no symbol `{symbol}`; C++ needs `extern \"C\"` for that, and Rust `#[no_mangle]`")
        })?;
        let loading = Some(start.elapsed());
        Ok(Self { function, configuration: *configuration, counts_guesses: false, loading, _library: library })
    }

    #[allow(unsafe_code)]
    pub(super) fn make(&self, call: &mut Call, limit: u64) {
        let limit = usize::try_from(limit).unwrap_or(usize::MAX);
        let (puzzle, solution) = (call.puzzle.as_ptr().cast(), call.solution.as_mut_ptr().cast());
        // SAFETY: the library is still loaded, and both buffers are longer than the contract asks.
        call.count = unsafe { (self.function)(puzzle, limit, self.configuration, solution, &raw mut call.guesses) };
    }

    /// Times the function on the first boards, and gives a record for at least one.
    ///
    /// `before_untimed_calls` is called if the function must be asked again for its grids, so that the supervisor does
    /// not hold those calls to the time limit of the first.
    pub(super) fn measure(
        &mut self,
        boards: &[Board],
        conditions: &Conditions,
        pace: Pace,
        before_untimed_calls: impl FnOnce(),
    ) -> Vec<Record> {
        if let Some(reason) = refusal(&boards[0]) {
            return vec![unanswered(Stop::Unsupported, Duration::ZERO, reason)];
        }
        let mut calls: Vec<Call> = boards.iter().take_while(|board| refusal(board).is_none()).map(Call::new).collect();
        let pace = if conditions.timing == Timing::Throughput { Pace::InBlocks } else { pace };
        let limit = conditions.limit.get();
        let (times, cpu) = processor_time::of_this_process(|| {
            stopwatch::time_calls(calls.len(), pace, |index| self.make(&mut calls[index], limit))
        });
        calls.truncate(times.len());
        self.counts_guesses |= calls.iter().any(|call| call.guesses != UNTOUCHED);
        if limit > 1 {
            self.fetch_missing_grids(boards, &mut calls, before_untimed_calls);
        }

        let answers = boards.iter().zip(&calls).zip(times);
        let mut records: Vec<Record> =
            answers.map(|((board, call), seconds)| self.record(board, call, seconds)).collect();
        if let Some(cpu) = cpu {
            processor_time::share_out_over_calls(cpu, &mut records);
        }
        for record in &mut records {
            apply_limits(conditions, record);
        }
        if let Some(loading) = self.loading.take() {
            records[0].extras_mut().startup_seconds = Some(loading.as_secs_f64());
        }
        records
    }

    /// Asks again with a limit of 1 wherever a call counted a solution and left no valid grid.
    fn fetch_missing_grids(&self, boards: &[Board], calls: &mut [Call], before_calls: impl FnOnce()) {
        let lacks_grid = |(board, call): &(&Board, &mut Call)| call.count > 0 && board.check(&call.grid()).is_err();
        let lacking: Vec<_> = boards.iter().zip(calls).filter(lacks_grid).collect();
        if !lacking.is_empty() {
            before_calls();
        }
        for (board, call) in lacking {
            let mut second = Call::new(board);
            self.make(&mut second, 1);
            call.solution = second.solution;
        }
    }

    fn record(&self, board: &Board, call: &Call, seconds: f64) -> Record {
        let mut record = Record { count: call.count as u64, ..Record::new(Stop::Exhausted, seconds) };
        if call.count > 0 && call.solution[0] == 0 {
            return Record {
                count: 0,
                ..unanswered(Stop::Failed, Duration::ZERO, "it counted a solution and wrote none")
            };
        } else if call.count > 0 {
            (record.witnesses, record.fault) = Witnesses::check(board, [call.grid().as_slice()]);
        }
        if self.counts_guesses {
            record.counters = [("guesses", (call.guesses % UNTOUCHED) as u64)].into_iter().collect();
        }
        record
    }
}

fn refusal(board: &Board) -> Option<String> {
    if board.shape() != Shape::CLASSIC {
        return Some("a library's function takes only 9x9 boards".into());
    }
    Abilities::classic().refusal(board, &Task::new())
}

/// The system's own words, which the loader's error keeps as its source.
fn cause_of(error: &libloading::Error) -> String {
    std::error::Error::source(error).map_or_else(|| error.to_string(), ToString::to_string)
}
