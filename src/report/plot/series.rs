//! Chooses the solvers that a plot draws, each with the same label and line style in every plot.

use super::labels::{LONG, shortened};
use super::scope;
use super::svg::Pen;
use crate::report::palette;
use crate::results::{Ranking, Standing};

/// More lines than this cannot be told apart. The scatter still offers every solver.
pub(super) const MOST_SOLVERS: usize = 30;

pub(super) struct Series {
    /// Its position in the run.
    pub solver: usize,
    pub label: String,
    pub pen: Pen,
}

impl Series {
    /// A series for each solver that `is_drawn`, in the order of the ranking.
    pub(super) fn all(ranking: &Ranking, is_drawn: fn(&Standing) -> bool) -> Vec<Self> {
        let labels = shortened(ranking.solvers.iter().map(|standing| standing.name.as_str()), LONG);
        let line_styles = palette::line_styles(ranking);
        let drawn = ranking.listed().into_iter().filter(|(_, standing)| is_drawn(standing));
        drawn
            .map(|(solver, _)| Self { solver, label: labels[solver].clone(), pen: Pen::of(line_styles[solver]) })
            .collect()
    }

    /// Like `all`, but only the first `MOST_SOLVERS`, which is as many as one plot can hold.
    pub(super) fn first(ranking: &Ranking, is_drawn: fn(&Standing) -> bool) -> Vec<Self> {
        Self::all(ranking, is_drawn).into_iter().take(MOST_SOLVERS).collect()
    }

    /// A sentence on the solvers that are not among these series, if there are any.
    pub(super) fn left_out(ranking: &Ranking, drawn: &[Self]) -> Option<String> {
        scope::solvers_left_out(ranking, &drawn.iter().map(|series| series.solver).collect::<Vec<_>>())
    }
}
