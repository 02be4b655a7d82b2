//! The plot of who wins where: a row for each set, or each value of a field, and a column for each solver.

use super::grid::{Grid, GridCell};
use super::scope;
use super::svg::Plot;
use crate::results::{Difference, PuzzleGroup, Ranking};
use crate::support::words::{count, grouped};

const MOST_ROWS: usize = 60;

const CAPTION: &str = "Each solver's PAR-2 as a multiple of the winner's, which is green. Darker is slower. A question \
    mark means that the lead over the second is not clear, “none” that the solver answered nothing, and a dash \
    that it takes too few of these puzzles.";

pub(super) fn plot(name: &str, title: &str, groups: &[PuzzleGroup], overall: &Ranking) -> Option<Plot> {
    let rows: Vec<&PuzzleGroup> =
        groups.iter().filter(|group| !group.ranking.order.is_empty()).take(MOST_ROWS).collect();
    let listed = overall.listed().into_iter().map(|(solver, _)| solver);
    let columns: Vec<usize> =
        listed.filter(|solver| rows.iter().any(|row| row.ranking.order.contains(solver))).collect();
    if rows.len() < 2 || columns.len() < 2 {
        return None;
    }
    let column_names = columns.iter().map(|&solver| overall.solvers[solver].name.as_str());
    let grid = Grid::new(rows.iter().map(|group| group.name.as_str()), column_names);
    let (plot, height) = grid.draw(|row, column| cell(&rows[row].ranking, columns[column]));

    let shown = rows.iter().map(|group| group.ranking.common_puzzles).sum();
    let puzzles = scope::puzzles(shown, overall.puzzles, "every solver that is ranked in their row takes");
    let rows_left_out = (rows.len() < groups.len()).then(|| {
        let which = if rows.len() == MOST_ROWS { "the first" } else { "those with an answer" };
        format!("Only {} of {} are drawn: {which}.", grouped(rows.len()), count(groups.len(), "row"))
    });
    let plot = plot.finish(name, title, CAPTION, height);
    Some(plot.scoped([puzzles]).scoped(rows_left_out).scoped(scope::solvers_left_out(overall, &columns)))
}

fn cell(ranking: &Ranking, solver: usize) -> GridCell {
    let standing = &ranking.solvers[solver];
    let ratio = || Some(standing.par2_seconds? / ranking.place(0)?.par2_seconds?);
    match (standing.rank, ratio()) {
        (Some(1), _) => {
            let is_clear = ranking.lead.is_none_or(|lead| lead.difference == Difference::Slower);
            GridCell::Best(if is_clear { "1st" } else { "1st?" })
        }
        (Some(_), Some(ratio)) => GridCell::Slower(ratio),
        _ if standing.answered == 0 && standing.covered > 0 => GridCell::NoAnswer,
        _ => GridCell::Absent,
    }
}
