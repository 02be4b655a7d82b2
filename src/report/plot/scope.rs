//! The sentences that say which puzzles and which solvers a plot shows, and so what it leaves out.

use super::labels::{LONG, shortened};
use crate::results::{Ranking, Standing};
use crate::support::words::{count, grouped, list_some};

/// `All 36 puzzles.`, or `Only 24 of the 36 puzzles: those that {condition}.`
pub(super) fn puzzles(shown: usize, total: usize, condition: &str) -> String {
    match total {
        _ if shown < total => {
            format!("Only {} of the {}: those that {condition}.", grouped(shown), count(total, "puzzle"))
        }
        1 => "One puzzle.".to_owned(),
        _ => format!("All {}.", count(total, "puzzle")),
    }
}

pub(super) fn common_ground(ranking: &Ranking) -> String {
    puzzles(ranking.common_puzzles, ranking.puzzles, "every ranked solver takes")
}

/// Names the solvers that have times and are not `drawn`, each with the reason.
pub(super) fn solvers_left_out(ranking: &Ranking, drawn: &[usize]) -> Option<String> {
    let labels = shortened(ranking.solvers.iter().map(|standing| standing.name.as_str()), LONG);
    let mut left_out = ranking.listed();
    left_out.retain(|(solver, standing)| standing.accuracy.is_none() && !drawn.contains(solver));
    let alike = left_out.chunk_by(|(_, a), (_, b)| why_left_out(a) == why_left_out(b));
    let describe = |solvers: &[(usize, &Standing)]| {
        format!("{} ({})", list_some(solvers.iter().map(|&(solver, _)| &labels[solver])), why_left_out(solvers[0].1))
    };
    let groups: Vec<String> = alike.map(describe).collect();
    (!groups.is_empty()).then(|| format!("Not drawn: {}.", groups.join("; ")))
}

fn why_left_out(standing: &Standing) -> &'static str {
    if standing.disqualified {
        "wrong"
    } else if standing.answered == 0 {
        "no answer"
    } else if standing.rank.is_none() {
        "not ranked"
    } else {
        "lower in rank"
    }
}
