//! The coverage table: how many of all the puzzles each solver takes and answers, where the ranking leaves some out.

use crate::report::palette;
use crate::report::text::{Tone, percent};
use crate::report::text_table::{ColumnContent, TextTable};
use crate::results::Ranking;
use crate::words::{count, grouped};

pub(super) fn table(ranking: &Ranking) -> Option<TextTable> {
    if ranking.solvers.iter().all(|standing| standing.covered == standing.puzzles) {
        return None;
    }
    let mut table = TextTable::new(&format!("Coverage: all {}", count(ranking.puzzles, "puzzle")))
        .columns(ColumnContent::Name, ["solver"])
        .columns(ColumnContent::Number, ["unsupported", "time-outs", "answered", "share answered"]);
    let line_styles = palette::line_styles(ranking);
    for (solver, standing) in
        ranking.listed().into_iter().filter(|(_, standing)| standing.puzzles > 0 && standing.accuracy.is_none())
    {
        let cells = [
            standing.name.clone(),
            grouped(standing.unsupported),
            grouped(standing.timeouts),
            grouped(standing.answered),
            percent(standing.answered as f64 / standing.puzzles as f64),
        ];
        table.push(
            Some(line_styles[solver].colour),
            if standing.disqualified { Tone::Bad } else { Tone::Plain },
            cells,
        );
    }
    Some(table)
}
