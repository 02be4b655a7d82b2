//! The coverage table: what became of all the puzzles for each solver, where the ranking leaves some out.

use crate::report::palette;
use crate::report::text::{Tone, percent};
use crate::report::text_table::{ColumnContent, TextTable};
use crate::results::{Ranking, Standing};
use crate::support::words::{count, grouped};

/// A column's heading, and the number of a solver's puzzles that it counts.
type Column = (&'static str, fn(&Standing) -> usize);

const USUAL_COLUMNS: [Column; 4] = [
    ("unsupported", Standing::unsupported),
    ("time-outs", Standing::timeouts),
    ("crashes", Standing::failed),
    ("wrong", Standing::wrong),
];
/// These are shown only where they count something, so that a row always adds up to all the puzzles.
const RARE_COLUMNS: [Column; 3] = [
    ("out of memory", |standing| standing.out_of_memory),
    ("disputed", Standing::disputed),
    ("unconfirmed", Standing::unconfirmed),
];

pub(super) fn table(ranking: &Ranking) -> Option<TextTable> {
    if ranking.solvers.iter().all(|standing| standing.covered == standing.puzzles) {
        return None;
    }
    let mut solvers = ranking.listed();
    solvers.retain(|(_, standing)| standing.puzzles > 0 && standing.accuracy.is_none());
    let is_needed = |(_, puzzles): &Column| solvers.iter().any(|(_, standing)| puzzles(standing) > 0);
    let columns: Vec<Column> = USUAL_COLUMNS.into_iter().chain(RARE_COLUMNS.into_iter().filter(is_needed)).collect();

    let mut table = TextTable::new(&format!("Coverage: all {}", count(ranking.puzzles, "puzzle")))
        .columns(ColumnContent::Name, ["solver"])
        .columns(ColumnContent::Number, columns.iter().map(|&(heading, _)| heading))
        .columns(ColumnContent::Number, ["answered", "share answered"]);
    let line_styles = palette::line_styles(ranking);
    for (solver, standing) in solvers {
        let mut cells = vec![standing.name.clone()];
        cells.extend(columns.iter().map(|(_, puzzles)| grouped(puzzles(standing))));
        cells.extend([grouped(standing.answered), percent(standing.answered as f64 / standing.puzzles as f64)]);
        let tone = if standing.disqualified { Tone::Bad } else { Tone::Plain };
        table.push(Some(line_styles[solver].colour), tone, cells);
    }
    Some(table)
}
