//! Chooses the solvers that a ranking compares, and their common ground: the puzzles that all of them take.

use std::cmp::Reverse;

use super::scores::Scores;

pub(super) struct CommonGround {
    /// In the run's order.
    pub solvers: Vec<usize>,
    pub rows: Vec<usize>,
}

impl CommonGround {
    /// Finds the common ground among `rows`. A solver takes part if it answered one of them and was never wrong.
    ///
    /// A specialist, which covers under half as many puzzles as the widest solver, would leave the others little to be
    /// compared on. So specialists are left out while they are a minority, unless one is the baseline.
    pub(super) fn new(scores: &Scores, rows: &[usize], baseline: Option<usize>) -> Self {
        let is_eligible = |&solver: &usize| {
            scores.is_timed(solver)
                && !scores.disqualified[solver]
                && scores.of(solver, rows).any(|score| score.answer().is_some())
        };
        let mut solvers: Vec<usize> = (0..scores.columns.len()).filter(is_eligible).collect();
        let coverage = |solver: usize| rows.iter().filter(|&&row| scores.covers(solver, row)).count();
        let widest = solvers.iter().map(|&solver| coverage(solver)).max().unwrap_or(0);
        let is_specialist = |solver: usize| 2 * coverage(solver) < widest && Some(solver) != baseline;
        if 2 * solvers.iter().filter(|&&solver| is_specialist(solver)).count() < solvers.len() {
            solvers.retain(|&solver| !is_specialist(solver));
        }

        // Solvers may have no puzzle in common. So they are added in order of coverage, the baseline first, and one
        // that would leave no common puzzle is left out.
        solvers.sort_by_cached_key(|&solver| (Some(solver) != baseline, Reverse(coverage(solver))));
        let mut ground = Self { solvers: Vec::new(), rows: rows.to_vec() };
        for solver in solvers {
            if ground.rows.iter().any(|&row| scores.covers(solver, row)) {
                ground.rows.retain(|&row| scores.covers(solver, row));
                ground.solvers.push(solver);
            }
        }
        ground.solvers.sort_unstable();
        ground
    }
}
