//! The tables of stored answers: their accuracy, what their samples gain, and how they differ puzzle by puzzle.

use crate::report::palette;
use crate::report::text::{Tone, percent};
use crate::report::text_table::{ColumnContent, TextTable, cell};
use crate::results::{Accuracy, Ranking};
use crate::support::words::{count, figure, grouped};

/// With more files than this, only the best is compared with the others.
const MOST_COMPARED_IN_PAIRS: usize = 4;

/// The values of k that the table shows, besides the largest.
const SHOWN_K: [u64; 5] = [1, 2, 5, 10, 100];

/// One file of answers.
struct Scored<'a> {
    name: &'a str,
    colour: &'static str,
    accuracy: &'a Accuracy,
}

pub(super) fn tables(ranking: &Ranking) -> Vec<TextTable> {
    let files = ranking.solvers.iter().zip(palette::line_styles(ranking)).filter_map(|(standing, style)| {
        Some(Scored { name: &standing.name, colour: style.colour, accuracy: standing.accuracy.as_ref()? })
    });
    let files: Vec<Scored> = files.collect();
    let tables = [overall(ranking, &files), of_samples(ranking, &files), in_pairs(&files)];
    tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
}

fn overall(ranking: &Ranking, files: &[Scored]) -> TextTable {
    let mut table = TextTable::new(&format!("Stored answers: {}", count(ranking.puzzles, "puzzle")))
        .columns(ColumnContent::Name, ["answers"])
        .columns(ColumnContent::Number, ["right", "wrong", "unreadable", "accuracy", "95% interval", "on blank cells"]);
    for &Scored { name, colour, accuracy } in files {
        let cells = [
            name.to_owned(),
            grouped(accuracy.right_samples),
            grouped(accuracy.samples.saturating_sub(accuracy.right_samples + accuracy.unreadable)),
            grouped(accuracy.unreadable),
            cell(accuracy.by_puzzle, percent),
            cell(accuracy.interval, |ends| ends.map(percent).join(" to ")),
            cell(accuracy.by_cell, percent),
        ];
        table.push(Some(colour), Tone::Plain, cells);
        table.add_notes(accuracy.scored.iter().map(|source| format!("{name} is {source}.")));
    }
    let bases = files.first().map(|file| file.accuracy.base_puzzles).filter(|&bases| bases < ranking.puzzles);
    table.add_notes(
        bases.map(|bases| format!("Isomorphs count as one, so the intervals rest on {}.", count(bases, "base puzzle"))),
    );
    table
}

fn of_samples(ranking: &Ranking, files: &[Scored]) -> TextTable {
    let sampled = || files.iter().filter(|file| file.accuracy.samples > ranking.puzzles as u64);
    let largest = sampled().map(|file| file.accuracy.pass_at_k.len() as u64).max().unwrap_or(1);
    let shown: Vec<u64> = SHOWN_K.into_iter().filter(|&k| k < largest).chain([largest]).collect();
    let headings: Vec<String> = shown.iter().map(|k| format!("pass@{k}")).collect();
    let mut table = TextTable::new("With several samples for a puzzle")
        .columns(ColumnContent::Name, ["answers"])
        .columns(ColumnContent::Number, headings.iter().map(String::as_str).chain(["majority vote"]));
    for &Scored { name, colour, accuracy } in sampled() {
        let shares = shown.iter().map(|k| accuracy.pass_at_k.get(k).copied()).chain([accuracy.by_majority]);
        table.push(
            Some(colour),
            Tone::Plain,
            [name.to_owned()].into_iter().chain(shares.map(|share| cell(share, percent))),
        );
    }
    table
}

fn in_pairs(files: &[Scored]) -> TextTable {
    let mut table = TextTable::new("Accuracy on the same puzzles, in percentage points")
        .columns(ColumnContent::Name, ["answers", "against"])
        .columns(ColumnContent::Number, ["difference", "95% interval", "better on", "worse on", "p"]);
    let mut best_first: Vec<&Scored> = files.iter().collect();
    best_first.sort_by(|a, b| b.accuracy.by_puzzle.unwrap_or(0.0).total_cmp(&a.accuracy.by_puzzle.unwrap_or(0.0)));
    let compared = if files.len() > MOST_COMPARED_IN_PAIRS { 1 } else { files.len() };
    let points = |share: f64| format!("{:+.1}", 100.0 * share);
    for (place, file) in best_first.iter().enumerate().take(compared) {
        for other in &best_first[place + 1..] {
            let Some(paired) = file.accuracy.against.get(other.name) else { continue };
            let cells = [
                file.name.to_owned(),
                other.name.to_owned(),
                points(paired.difference),
                paired.interval.map(points).join(" to "),
                grouped(paired.better),
                grouped(paired.worse),
                if paired.p_value < 0.001 { "<0.001".into() } else { figure(paired.p_value) },
            ];
            table.push(Some(file.colour), Tone::Plain, cells);
        }
    }
    table.add_notes(["p is the chance that two equal models would differ by this much.".to_owned()]);
    table
}
