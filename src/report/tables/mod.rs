//! The tables of a report: what each one says, whatever the format.

mod accuracy;
mod by_group;
mod coverage;
mod cut_offs;
pub(super) mod gate;
mod head_to_head;
mod models;
mod ranking;
mod sweeps;
mod work_done;

use serde::Serialize;

use super::text_table::TextTable;
use crate::results::{FieldBreakdown, Summary};

/// A report's tables, by section. A table that would say nothing is left out.
#[derive(Debug, Serialize)]
pub(super) struct Tables {
    /// The ranking on all the puzzles, each solver's coverage, and the accuracy of stored answers.
    overall: Vec<TextTable>,
    /// The grids of swept options, the best setting of each sweep, and the best restart cut-offs.
    experiments: Vec<TextTable>,
    /// Who wins on which set.
    winners: Vec<TextTable>,
    /// The paired ratios, and the work done.
    details: Vec<TextTable>,
    /// The ranking on each set, if there are several.
    sets: Vec<TextTable>,
    breakdowns: Vec<TextTable>,
}

impl Tables {
    pub(super) fn new(summary: &Summary, breakdowns: &[FieldBreakdown]) -> Self {
        let name = if let [only] = summary.sets.as_slice() { &only.name } else { "All sets" };
        let overall = &summary.all;
        let sets = if summary.sets.len() > 1 { summary.sets.as_slice() } else { &[] };
        let overall = [ranking::table(summary, name, overall), coverage::table(overall)];
        let of_models = models::tables(summary).chain(accuracy::tables(&summary.all));
        let details = [head_to_head::table(summary), work_done::table(summary), work_done::phases(summary)];
        Self {
            overall: overall.into_iter().flatten().chain(of_models).collect(),
            experiments: sweeps::tables(&summary.sweeps).into_iter().chain(cut_offs::table(summary)).collect(),
            winners: by_group::of_sets(sets),
            details: details.into_iter().flatten().collect(),
            sets: sets.iter().filter_map(|set| ranking::table(summary, &set.name, &set.ranking)).collect(),
            breakdowns: breakdowns.iter().flat_map(by_group::of_breakdown).collect(),
        }
    }

    /// Every table, in the order of a text that builds up to its verdict.
    pub(super) fn in_order(summary: &Summary) -> Vec<TextTable> {
        let Self { overall, experiments, winners, details, sets, breakdowns } = Self::new(summary, &summary.breakdowns);
        [sets, winners, breakdowns, overall, experiments, details].into_iter().flatten().collect()
    }
}
