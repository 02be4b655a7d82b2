//! The ranking of the solvers on some puzzles, by PAR-2 on their common ground.

use serde::Serialize;

use super::caveats::hidden_failures;
use super::common_ground::CommonGround;
use super::pipe_share::PipeShare;
use super::ratio::{Ratio, SolverPair};
use super::scores::Scores;
use super::solver_figures::Standing;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Ranking {
    /// How many puzzles every solver has met.
    pub puzzles: usize,
    /// How many of them every ranked solver covers.
    pub common_puzzles: usize,
    /// The solver that ratios are taken against: the baseline if it is ranked, or else the first in rank whose
    /// times are not much lengthened by a pipe.
    pub reference: Option<String>,
    /// In the run's order.
    pub solvers: Vec<Standing>,
    pub virtual_best: Standing,
    /// The PAR-2 of the second in rank over that of the first.
    pub lead: Option<Ratio>,
    /// The ranked solvers' positions in the run, from the first in rank.
    #[serde(skip)]
    pub order: Vec<usize>,
    /// The common ground, as rows of the scores.
    #[serde(skip)]
    pub common_rows: Vec<usize>,
    /// A sentence on the crashes and time-outs that lie outside the common ground, if there are any.
    #[serde(skip)]
    pub hidden_failures: Option<String>,
}

impl Ranking {
    pub(super) fn new(scores: &Scores, rows: &[usize], baseline: Option<usize>) -> Self {
        let CommonGround { solvers: mut order, rows: common } = CommonGround::new(scores, rows, baseline);
        // A float cannot be a sort key, but the bits of non-negative floats sort in the same order as their values.
        order.sort_by_cached_key(|&solver| {
            let (infinite, total) = total_cost(scores, solver, &common);
            (infinite, total.to_bits())
        });
        let mut solvers: Vec<Standing> =
            (0..scores.columns.len()).map(|solver| Standing::new(scores, solver, rows, &common)).collect();
        for (place, &solver) in order.iter().enumerate() {
            solvers[solver].rank = Some(place + 1);
        }
        for &row in &common {
            let best = scores.best(&order, row).filter(|best| best.answer().is_some());
            for &solver in order.iter().filter(|&&solver| scores.columns[solver][row] == best) {
                solvers[solver].wins += 1;
            }
        }

        let shares: Vec<PipeShare> = (0..solvers.len()).map(|solver| PipeShare::of(scores, solver, &common)).collect();
        let first_with_ratios = order.iter().find(|&&solver| shares[solver].of_typical.is_none());
        let reference =
            baseline.filter(|baseline| order.contains(baseline)).or(first_with_ratios.or(order.first()).copied());
        let pair = |solver, reference| SolverPair { scores, solver, reference, rows: &common };
        for (solver, standing) in solvers.iter_mut().enumerate().filter(|(_, standing)| standing.has_sound_times()) {
            if let Some(reference) = reference.filter(|&reference| reference != solver) {
                let (ours, theirs) = (shares[solver], shares[reference]);
                standing.relative =
                    pair(solver, reference).par2().filter(|_| ours.of_total.or(theirs.of_total).is_none());
                standing.paired =
                    pair(solver, reference).typical().filter(|_| ours.of_typical.or(theirs.of_typical).is_none());
            }
        }
        let lead = match order[..] {
            [first, second, ..] => {
                solvers[second].relative.filter(|_| reference == Some(first)).or_else(|| pair(second, first).par2())
            }
            _ => None,
        };
        let ranking = Self {
            puzzles: rows.len(),
            common_puzzles: common.len(),
            reference: reference.map(|solver| solvers[solver].name.clone()),
            virtual_best: Standing::virtual_best(scores, &order, rows, &common),
            solvers,
            lead,
            order,
            common_rows: common,
            hidden_failures: None,
        };
        Self { hidden_failures: hidden_failures(scores, &ranking, rows), ..ranking }
    }

    pub(crate) fn is_reference(&self, standing: &Standing) -> bool {
        self.reference.as_ref() == Some(&standing.name)
    }

    /// A solver's PAR-2 over that of the reference.
    pub(crate) fn relative(&self, standing: &Standing) -> Option<f64> {
        if self.is_reference(standing) { Some(1.0) } else { standing.relative.map(|relative| relative.ratio) }
    }

    /// The solver in this place, from 0.
    pub(crate) fn place(&self, place: usize) -> Option<&Standing> {
        Some(&self.solvers[*self.order.get(place)?])
    }

    /// All the solvers with their positions in the run: by rank, then the unranked, and last the disqualified.
    pub(crate) fn listed(&self) -> Vec<(usize, &Standing)> {
        let mut listed: Vec<_> = self.solvers.iter().enumerate().collect();
        listed.sort_by_key(|(_, standing)| {
            (standing.rank.is_none(), standing.rank, standing.disqualified, !standing.has_sound_times())
        });
        listed
    }
}

/// The number of puzzles on which a solver's PAR-2 cost is infinite, and its total cost on the others.
///
/// With no time limit, an unanswered puzzle has an infinite cost, and outweighs any amount of time.
fn total_cost(scores: &Scores, solver: usize, rows: &[usize]) -> (usize, f64) {
    let costs = scores.of(solver, rows).map(|score| score.cost(scores.header().timeout_seconds));
    (costs.clone().filter(|cost| cost.is_infinite()).count(), costs.filter(|cost| cost.is_finite()).sum())
}
