//! Tables with a line for each set, or for each value of a field: who wins there, median times, and accuracy.

use crate::report::text::{NOTHING, Tone, percent, quantile, times};
use crate::report::text_table::{ColumnContent, TextTable, cell};
use crate::results::{Difference, FieldBreakdown, PuzzleGroup, Ratio, Standing};
use crate::support::duration::show;
use crate::support::words::grouped;

/// More solvers than this go into further tables, so that each fits a page.
const SOLVERS_ACROSS: usize = 6;

pub(super) fn of_sets(sets: &[PuzzleGroup]) -> Vec<TextTable> {
    let sets: Vec<&PuzzleGroup> = sets.iter().filter(|set| set.ranking.puzzles > 0).collect();
    winners("Who wins on which set", "set", &sets).into_iter().chain(accuracies("set", &sets)).collect()
}

pub(super) fn of_breakdown(FieldBreakdown { field, parts }: &FieldBreakdown) -> Vec<TextTable> {
    let parts: Vec<&PuzzleGroup> = parts.iter().collect();
    let winners = winners(&format!("Who wins, by {field}"), field, &parts);
    winners.into_iter().chain(medians(field, &parts)).chain(accuracies(field, &parts)).collect()
}

fn winners(title: &str, heading: &str, groups: &[&PuzzleGroup]) -> Option<TextTable> {
    if groups.iter().all(|group| group.ranking.order.len() < 2) {
        return None;
    }
    let mut table = TextTable::new(title)
        .columns(ColumnContent::Name, [heading])
        .columns(ColumnContent::Number, ["puzzles"])
        .columns(ColumnContent::Name, ["first"])
        .columns(ColumnContent::Number, ["PAR-2"])
        .columns(ColumnContent::Name, ["second"])
        .columns(ColumnContent::Number, ["relative"])
        .columns(ColumnContent::Words, ["lead"]);
    let name = |standing: &Standing| standing.name.clone();
    for PuzzleGroup { name: group, ranking, .. } in groups {
        let cells = [
            group.clone(),
            grouped(ranking.common_puzzles),
            cell(ranking.place(0), name),
            cell(ranking.place(0).and_then(|first| first.par2_seconds), show),
            cell(ranking.place(1), name),
            cell(ranking.lead, |lead| times(lead.ratio)),
            cell(ranking.lead, clarity),
        ];
        table.push(None, Tone::Plain, cells);
    }
    Some(table)
}

fn clarity(lead: Ratio) -> String {
    match lead.difference {
        Difference::Slower => "clear",
        Difference::TooFew => lead.difference.words(),
        Difference::Faster | Difference::Unclear => "not clear",
    }
    .into()
}

fn medians(field: &str, groups: &[&PuzzleGroup]) -> Vec<TextTable> {
    let median = |group: &PuzzleGroup, standing: &Standing| {
        if standing.compared.puzzles == group.ranking.common_puzzles {
            quantile(standing.median_seconds)
        } else {
            NOTHING.into()
        }
    };
    let puzzles = |group: &PuzzleGroup| group.ranking.common_puzzles;
    by_solver(&format!("Median time by {field}"), field, groups, Standing::has_sound_times, puzzles, median)
}

fn accuracies(heading: &str, groups: &[&PuzzleGroup]) -> Vec<TextTable> {
    let shares = |_: &PuzzleGroup, standing: &Standing| {
        cell(standing.accuracy.as_ref(), |accuracy| {
            format!("{} ({})", cell(accuracy.by_puzzle, percent), cell(accuracy.by_cell, percent))
        })
    };
    let title = format!("Accuracy by {heading} (and on blank cells)");
    by_solver(&title, heading, groups, |standing| standing.accuracy.is_some(), |group| group.ranking.puzzles, shares)
}

/// Tables of one figure, with a line for each group and a column for each solver that `is_shown` on any of them.
fn by_solver(
    title: &str,
    heading: &str,
    groups: &[&PuzzleGroup],
    is_shown: fn(&Standing) -> bool,
    puzzles: fn(&PuzzleGroup) -> usize,
    figure: fn(&PuzzleGroup, &Standing) -> String,
) -> Vec<TextTable> {
    let Some(first) = groups.first() else { return Vec::new() };
    let all = &first.ranking.solvers;
    let solvers: Vec<usize> =
        (0..all.len()).filter(|&solver| groups.iter().any(|group| is_shown(&group.ranking.solvers[solver]))).collect();
    let table = |solvers: &[usize]| {
        let mut table = TextTable::new(title)
            .columns(ColumnContent::Name, [heading])
            .columns(ColumnContent::Number, ["puzzles"])
            .columns(ColumnContent::Number, solvers.iter().map(|&solver| all[solver].name.as_str()));
        for group in groups {
            let figures = solvers.iter().map(|&solver| figure(group, &group.ranking.solvers[solver]));
            table.push(None, Tone::Plain, [group.name.clone(), grouped(puzzles(group))].into_iter().chain(figures));
        }
        table
    };
    solvers.chunks(SOLVERS_ACROSS).map(table).collect()
}
