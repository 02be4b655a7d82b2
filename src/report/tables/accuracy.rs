//! The accuracy table, for stored answers.

use crate::report::palette;
use crate::report::text::{Tone, percent};
use crate::report::text_table::{ColumnContent, TextTable, cell};
use crate::results::Ranking;
use crate::words::{count, grouped};

pub(super) fn table(ranking: &Ranking) -> Option<TextTable> {
    let mut table = TextTable::new(&format!("Stored answers: {}", count(ranking.puzzles, "puzzle")))
        .columns(ColumnContent::Name, ["answers"])
        .columns(ColumnContent::Number, ["right", "wrong", "accuracy", "on blank cells"]);
    for (standing, line_style) in ranking.solvers.iter().zip(palette::line_styles(ranking)) {
        let Some(accuracy) = standing.accuracy else { continue };
        let cells = [
            standing.name.clone(),
            grouped(standing.answered),
            grouped(standing.puzzles - standing.answered),
            cell(accuracy.by_puzzle, percent),
            cell(accuracy.by_cell, percent),
        ];
        table.push(Some(line_style.colour), Tone::Plain, cells);
    }
    (!table.rows.is_empty()).then_some(table)
}
