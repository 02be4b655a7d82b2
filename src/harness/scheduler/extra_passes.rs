//! The sequential part of the gate on time: further passes, until the gate can tell or its budget is spent.

use std::time::{Duration, Instant};

use crate::harness::error::Error;
use crate::harness::progress::ProgressListener;
use crate::results::{Gate, MOST_EXTRA_PASSES, Results};

/// A look goes through all the results, so the gate looks again only when they have grown by this factor.
const GROWTH_BETWEEN_LOOKS: f64 = 1.25;

/// Calls `make_pass` with further repeats while the gate wants them. The budget runs from `start`.
///
/// A pass is begun only if it should end within the budget, since part of one would favour the first sets.
pub(super) fn make_extra_passes(
    gate: &Gate,
    start: Instant,
    results: &mut Results,
    progress: &dyn ProgressListener,
    mut make_pass: impl FnMut(u32, &mut Results) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut passes = results.passes();
    if passes > results.header().repeats {
        // An interruption may have cut the last one short.
        make_pass(passes - 1, results)?;
    }
    let mut pass_time = Duration::from_secs_f64(results.measured_seconds() / f64::from(passes.max(1)));
    let mut look_time = Duration::ZERO;
    let mut next_look = passes;
    let most_passes = results.header().repeats.saturating_add(MOST_EXTRA_PASSES);
    // The report that follows the last pass costs as much as a look.
    let has_time = |pass_time, look_time| start.elapsed() + pass_time + look_time < gate.budget;
    while passes < most_passes && !progress.is_interrupted() && has_time(pass_time, look_time) {
        if passes >= next_look {
            let look_start = Instant::now();
            let wants_more = gate.wants_more(results);
            look_time = look_start.elapsed();
            if !wants_more || !has_time(pass_time, look_time) {
                break;
            }
            next_look = (f64::from(passes) * GROWTH_BETWEEN_LOOKS).ceil() as u32;
        }
        progress.extend(results.header().puzzles() * results.header().solvers.len());
        let pass_start = Instant::now();
        make_pass(passes, results)?;
        pass_time = pass_start.elapsed();
        passes += 1;
    }
    Ok(())
}
