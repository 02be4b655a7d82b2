//! The tables of sweeps: a grid of the settings where two options or more vary, and the best setting of each sweep.

use crate::report::text::Tone;
use crate::report::text_table::{ColumnContent, TextTable, cell};
use crate::results::{Setting, Sweep};
use crate::support::duration::show;
use crate::support::words::grouped;

/// More values than this go into further tables, so that each fits a page.
const VALUES_ACROSS: usize = 8;

pub(super) fn tables(sweeps: &[Sweep]) -> Vec<TextTable> {
    sweeps.iter().filter(|sweep| sweep.options.len() > 1).flat_map(grids).chain(best_settings(sweeps)).collect()
}

/// PAR-2, with a column for each value of the last option, and a row for each combination of the others.
fn grids(sweep: &Sweep) -> Vec<TextTable> {
    let last = sweep.options.len() - 1;
    let option = &sweep.options[last];
    let lines = sweep.lines_along(last);
    let par2 = |setting: &Option<&Setting>| cell(setting.and_then(|setting| setting.par2_seconds), show);
    let mut tables = Vec::new();
    for (part, values) in option.values.chunks(VALUES_ACROSS).enumerate() {
        let mut table = TextTable::new(&format!("{}: PAR-2, with {} across", sweep.name, option.name))
            .columns(ColumnContent::Name, [sweep.options_across(last).as_str()])
            .columns(ColumnContent::Number, values.iter().map(String::as_str));
        for line in &lines {
            let figures = line.settings.iter().skip(part * VALUES_ACROSS).take(VALUES_ACROSS).map(par2);
            table.push(None, Tone::Plain, [line.name.clone()].into_iter().chain(figures));
        }
        tables.push(table);
    }
    tables
}

fn best_settings(sweeps: &[Sweep]) -> Option<TextTable> {
    let mut table = TextTable::new("The best setting of each sweep")
        .columns(ColumnContent::Name, ["solver"])
        .columns(ColumnContent::Number, ["settings", "puzzles", "PAR-2", "held out"]);
    for sweep in sweeps {
        let cells = [
            cell(sweep.best.clone(), String::from),
            grouped(sweep.settings.len()),
            grouped(sweep.puzzles),
            cell(sweep.par2_seconds, show),
            cell(sweep.held_out_par2_seconds, show),
        ];
        table.push(None, Tone::Plain, cells);
    }
    table.add_notes([
        "Held out is the PAR-2 to expect: half of the puzzles choose the setting, and the rest time it.".to_owned()
    ]);
    (!sweeps.is_empty()).then_some(table)
}
