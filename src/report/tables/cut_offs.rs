//! The table of the fixed restart cut-off that would have been best for each solver.

use crate::report::palette;
use crate::report::text::{Tone, mean, times};
use crate::report::text_table::{ColumnContent, TextTable, cell};
use crate::results::Summary;
use crate::support::duration::show;

pub(super) fn table(summary: &Summary) -> Option<TextTable> {
    let ranking = &summary.all;
    let mut table = TextTable::new("The fixed restart cut-off that would have been best")
        .columns(ColumnContent::Name, ["solver"])
        .columns(ColumnContent::Number, ["PAR-2", "cut-off", "in guesses", "with it", "gain"]);
    let line_styles = palette::line_styles(ranking);
    for (&solver, best) in ranking.order.iter().zip(&summary.cut_offs) {
        let without = ranking.solvers[solver].par2_seconds;
        let cells = [
            best.solver.clone(),
            cell(without, show),
            best.seconds.map_or("none".into(), show),
            cell(best.guesses, mean),
            cell(best.par2_seconds, show),
            cell(without.zip(best.par2_seconds), |(without, with)| times(without / with)),
        ];
        table.push(Some(line_styles[solver].colour), Tone::Plain, cells);
    }
    table.add_notes([
        "At the cut-off, a run starts again with a new seed. The gain is in hindsight, so expect less.".to_owned()
    ]);
    (!table.rows.is_empty()).then(|| table.without_empty_columns())
}
