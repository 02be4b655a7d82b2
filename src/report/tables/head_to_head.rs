//! The table of paired ratios: each ranked solver against the reference, with confidence intervals.

use crate::report::palette;
use crate::report::text::{Tone, span, times};
use crate::report::text_table::{ColumnContent, TextTable, cell};
use crate::results::{Difference, FEWEST_FOR_PAR2, FEWEST_FOR_TYPICAL, Ratio, Standing, Summary, Timing};
use crate::support::words::{grouped, list_some};

pub(super) fn table(summary: &Summary) -> Option<TextTable> {
    let ranking = &summary.all;
    let timing = summary.header.timing;
    let how = match timing {
        Timing::Latency => "Puzzle by puzzle",
        Timing::Throughput => "Batch by batch",
    };
    let mut table = TextTable::new(&format!("{how}, against {}", ranking.reference.as_ref()?))
        .columns(ColumnContent::Name, ["solver"])
        .columns(ColumnContent::Number, ["wins", "typical time", "95% interval"])
        .columns(ColumnContent::Words, ["verdict"])
        .columns(ColumnContent::Number, ["PAR-2 interval"]);
    let line_styles = palette::line_styles(ranking);
    for &solver in &ranking.order {
        let standing = &ranking.solvers[solver];
        let typical = if ranking.is_reference(standing) { Some(1.0) } else { standing.paired.map(|ratio| ratio.ratio) };
        let cells = [
            standing.name.clone(),
            grouped(standing.wins),
            cell(typical, times),
            cell(standing.paired.and_then(|ratio| ratio.interval), span),
            cell(standing.paired, verdict),
            cell(standing.relative.and_then(|ratio| ratio.interval), span),
        ];
        table.push(Some(line_styles[solver].colour), Tone::Plain, cells);
    }

    let ranked: Vec<&Standing> = ranking.order.iter().map(|&solver| &ranking.solvers[solver]).collect();
    let timed_out =
        list_some(ranked.iter().filter(|standing| standing.compared.timed_out_runs > 0).map(|standing| &standing.name));
    if !timed_out.is_empty() {
        table.add_notes([format!("A typical time counts time-outs at the limit, which may flatter {timed_out}.")]);
    }
    if ranked
        .iter()
        .flat_map(|standing| [standing.paired, standing.relative])
        .flatten()
        .any(|ratio| ratio.interval.is_none())
    {
        let typical = FEWEST_FOR_TYPICAL;
        let par2 = FEWEST_FOR_PAR2;
        table.add_notes([match timing {
            Timing::Latency => format!("An interval needs times on {typical} base puzzles, and PAR-2's on {par2}."),
            Timing::Throughput => {
                format!(
                    "An interval needs {typical} batches, which {typical} repeats give; PAR-2's needs {par2} in one."
                )
            }
        }]);
    }
    (table.rows.len() > 1).then(|| table.without_empty_columns())
}

fn verdict(paired: Ratio) -> String {
    match paired.difference {
        Difference::Faster => format!("faster, by {}", times(1.0 / paired.ratio)),
        difference => difference.words().to_owned(),
    }
}
