//! Reads the clock around the calls of a solver that runs in this process.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::worker_protocol::Pace;

/// Calls that are made back to back stop after this long, so that their answers are sent well within the time limit.
const LONGEST_STREAK: Duration = Duration::from_millis(10);
/// A time is never less than this, although the cost of the clock is taken from it.
const SHORTEST: Duration = Duration::from_nanos(1);

/// What one reading of the clock adds to a time.
pub(super) static COST_OF_READING: LazyLock<Duration> = LazyLock::new(|| {
    // A clock may tick more slowly than it can be read, so several readings are timed together.
    const READINGS: u32 = 16;
    let mean_of_readings = |_| {
        let start = Instant::now();
        let end = (0..READINGS).fold(start, |_, _| std::hint::black_box(Instant::now()));
        (end - start) / READINGS
    };
    (0..16).map(mean_of_readings).min().unwrap_or_default()
});

/// Calls `call` with each index below `calls`, with nothing between, and gives the seconds of each call that was made.
///
/// In blocks, all calls are made and get an equal share of their time. Otherwise it may stop early, after one at least.
pub(super) fn time_calls(calls: usize, pace: Pace, mut call: impl FnMut(usize)) -> Vec<f64> {
    let cost = *COST_OF_READING;
    let seconds_between = |start: Instant, end: Instant| (end - start).saturating_sub(cost).max(SHORTEST).as_secs_f64();
    if pace == Pace::InBlocks {
        let start = Instant::now();
        (0..calls).for_each(call);
        return vec![seconds_between(start, Instant::now()) / calls as f64; calls];
    }
    // The readings are written once beforehand, so that no call is charged for a fresh page of memory.
    let mut readings = vec![Instant::now(); calls + 1];
    let deadline = readings[0] + LONGEST_STREAK;
    let mut made = 0;
    readings[0] = Instant::now();
    while made < calls && (made == 0 || readings[made] < deadline) {
        call(made);
        made += 1;
        readings[made] = Instant::now();
    }
    readings[..=made].windows(2).map(|pair| seconds_between(pair[0], pair[1])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_call_ends_a_streak_and_keeps_its_own_time() {
        let slow = |_| std::thread::sleep(LONGEST_STREAK);
        let times = time_calls(5, Pace::BackToBack, slow);
        assert!(matches!(times[..], [seconds] if seconds > 0.009), "{times:?}");
        let shares = time_calls(2, Pace::InBlocks, slow);
        assert!(matches!(shares[..], [first, second] if first == second && first > 0.009), "{shares:?}");
    }
}
