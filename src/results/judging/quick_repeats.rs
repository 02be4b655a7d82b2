//! Noticing a solver that remembers its answers from one repeat to the next. Its first attempts alone are scored.

use crate::results::storage::{Note, NoteKind, Results};
use crate::support::duration;

/// A repeat that is this many times faster than the first attempt cannot be explained by warm caches or a busy machine.
const SUSPICIOUS_SPEED_UP: f64 = 5.0;
/// First attempts that are quicker than this are mostly the cost of the pipe, which varies widely.
const SHORTEST_FIRST_SECONDS: f64 = 2e-3;
/// A few slow puzzles count only if they took this long in all, which a busy moment does not explain.
const SHORTEST_TOTAL_SECONDS: f64 = 0.5;
/// New isomorphs and new seeds are quicker or slower by luck, so on fewer puzzles than this they show nothing.
const FEWEST_WITH_LUCK: usize = 10;

/// A note on each outside solver whose repeats are far quicker than its first attempts.
pub(super) fn notes(results: &Results) -> impl Iterator<Item = Note> {
    let entrants = results.header.solvers.iter().enumerate();
    entrants.filter(|(_, entrant)| !entrant.kind.is_in_process()).filter_map(|(solver, entrant)| {
        Some(Note::new(&entrant.name, NoteKind::QuickRepeats, suspicion(results, solver)?))
    })
}

/// The text of the note on one solver, if it gets one.
fn suspicion(results: &Results, solver: usize) -> Option<String> {
    let mut first_times = Vec::new();
    let mut later_times = Vec::new();
    let mut puzzles = 0;
    for measured in results.puzzles.values() {
        if let [first, later @ ..] = measured.repeats(solver) {
            let mut times: Vec<f64> =
                later.iter().filter(|later| later.status().is_answer()).map(|later| later.seconds).collect();
            if !results.header.seeds.is_one() {
                // The first seed may just be an unlucky one, so it must stand out from all the others.
                times = times.into_iter().reduce(f64::max).into_iter().collect();
            }
            puzzles += usize::from(!times.is_empty());
            first_times.extend(times.iter().map(|_| first.seconds));
            later_times.extend(times);
        }
    }
    let has_luck = results.header.reshuffled || !results.header.seeds.is_one();
    let fewest = if has_luck { FEWEST_WITH_LUCK } else { 1 };
    if puzzles < fewest {
        return None;
    }

    let first = median(&mut first_times);
    let later = median(&mut later_times);
    let (first_total, later_total): (f64, f64) = (first_times.iter().sum(), later_times.iter().sum());
    let (manner, first, later) = if first > SHORTEST_FIRST_SECONDS && first > SUSPICIOUS_SPEED_UP * later {
        ("typically", first, later)
    } else if !has_luck && first_total > SHORTEST_TOTAL_SECONDS && first_total > SUSPICIOUS_SPEED_UP * later_total {
        ("on average", first_total / first_times.len() as f64, later_total / later_times.len() as f64)
    } else {
        return None;
    };
    let first = duration::show(first);
    let later = duration::show(later);
    Some(format!(
        "{manner} took {first} on a puzzle at first and {later} on its repeats, so it may remember answers, and \
        only its first attempts are timed"
    ))
}

fn median(times: &mut [f64]) -> f64 {
    times.sort_unstable_by(f64::total_cmp);
    times[times.len() / 2]
}
