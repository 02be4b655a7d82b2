//! The ranking table. Every column of it is taken over the same puzzles: the common ground.

use std::cmp::Reverse;

use crate::report::palette;
use crate::report::text::{NOTHING, Tone, mean, quantile, span, times};
use crate::report::text_table::{ColumnContent, TextTable, cell};
use crate::results::{Difference, NoteKind, Ranking, Standing, Summary};
use crate::support::duration::show;
use crate::support::words::{count, grouped, list, list_some};

const REASONS_SHOWN: usize = 6;
const FIGURES: [&str; 7] = ["answered", "time-outs", "median", "95%", "worst", "PAR-2", "guesses"];

pub(super) fn table(summary: &Summary, name: &str, ranking: &Ranking) -> Option<TextTable> {
    let timed: Vec<_> = ranking.listed().into_iter().filter(|(_, standing)| standing.accuracy.is_none()).collect();
    if timed.is_empty() || ranking.puzzles == 0 {
        return None;
    }
    let puzzles = count(ranking.puzzles, "puzzle");
    let title = if ranking.common_puzzles < ranking.puzzles {
        format!("{name}: the {} of {puzzles} that every ranked solver takes", grouped(ranking.common_puzzles))
    } else {
        format!("{name}: {puzzles}")
    };
    let mut table = TextTable::new(&title)
        .columns(ColumnContent::Number, ["#"])
        .columns(ColumnContent::Name, ["solver"])
        .columns(ColumnContent::Number, FIGURES.into_iter().chain(["relative"]));

    let line_styles = palette::line_styles(ranking);
    for &(solver, standing) in &timed {
        let (tone, relative) = match standing.rank {
            None if standing.disqualified => (Tone::Bad, "wrong".into()),
            None => (Tone::Quiet, why_unranked(summary, standing).into()),
            Some(1) => (Tone::Good, cell(ranking.relative(standing), times)),
            Some(_) => (Tone::Plain, cell(ranking.relative(standing), times)),
        };
        let never_ran = summary.notes.iter().find(|note| note.solver == standing.name && note.kind.is_never_ran());
        let has_figures = never_ran.is_none() && standing.compared.puzzles == ranking.common_puzzles;
        table.push(Some(line_styles[solver].colour), tone, cells(standing, has_figures, relative));
        match never_ran {
            Some(note) => table.add_notes([format!("{} {}.", note.solver, note.text)]),
            None => table.add_notes(unanswered(summary, standing)),
        }
        table.add_notes(specialist(standing, ranking));
    }
    if ranking.solvers.iter().filter(|standing| standing.wins > 0).count() > 1 {
        let reference = ranking.solvers.iter().find(|standing| ranking.is_reference(standing));
        let ratio = reference.and_then(|reference| Some(ranking.virtual_best.par2_seconds? / reference.par2_seconds?));
        table.push(None, Tone::Quiet, cells(&ranking.virtual_best, true, cell(ratio, times)));
    }
    if !summary.header.seeds.is_one() {
        table.add_notes(["Answers and time-outs count each seed's run. The times are of puzzles' means.".to_owned()]);
    }
    table.add_notes(unclear(ranking));
    table.add_notes(ranking.hidden_failures.clone().filter(|caveat| !summary.caveats.contains(caveat)));
    if let (Some(baseline), Some(reference)) = (&summary.baseline, &ranking.reference)
        && baseline != reference
    {
        table.add_notes([format!("The baseline {baseline} is not ranked here, so relative is to {reference}.")]);
    }
    Some(table)
}

fn cells(standing: &Standing, has_figures: bool, relative: String) -> Vec<String> {
    let figures = if has_figures {
        [
            grouped(standing.compared.answered_runs),
            grouped(standing.compared.timed_out_runs),
            quantile(standing.median_seconds),
            quantile(standing.p95_seconds),
            quantile(standing.worst_seconds),
            cell(standing.par2_seconds, show),
            cell(standing.work.stats.get("guesses").copied(), mean),
        ]
    } else {
        FIGURES.map(|_| NOTHING.into())
    };
    let rank = standing.rank.map(|rank| rank.to_string()).unwrap_or_default();
    [rank, standing.name.clone()].into_iter().chain(figures).chain([relative]).collect()
}

fn why_unranked(summary: &Summary, standing: &Standing) -> &'static str {
    let is_noted = |kind| summary.notes.iter().any(|note| note.solver == standing.name && note.kind == kind);
    if is_noted(NoteKind::BuildFailed) {
        "not built"
    } else if is_noted(NoteKind::NotStarted) {
        "not started"
    } else if standing.puzzles == 0 {
        "not run"
    } else {
        NOTHING
    }
}

/// A sentence that counts the puzzles which are neither answered nor time-outs.
fn unanswered(summary: &Summary, standing: &Standing) -> Option<String> {
    let why = reasons_for_refusals(standing).map(|reasons| format!(" ({reasons})")).unwrap_or_default();
    let kinds = [
        (standing.wrong, "wrong".to_owned()),
        (standing.failed, "failed".to_owned()),
        (standing.disputed, "disputed".to_owned()),
        (standing.unconfirmed, "unconfirmed".to_owned()),
        (standing.out_of_memory, "over the memory limit".to_owned()),
        (standing.unsupported, format!("unsupported{why}")),
    ];
    let kinds = kinds.iter().filter(|(number, _)| *number > 0);
    let kinds = list(kinds.map(|(number, kind)| format!("{} {kind}", grouped(*number))));
    // A refusal is charged as a time-out if the solver takes other boards of the same kind.
    let charged = standing.unsupported - (standing.puzzles - standing.covered).min(standing.unsupported);
    let charge = match charged {
        0 => String::new(),
        _ if summary.header.is_class() => " In a class, a refusal counts as a time-out in PAR-2.".to_owned(),
        _ => format!(" It takes other boards like {} of those, which count as time-outs in PAR-2.", grouped(charged)),
    };
    (!kinds.is_empty()).then(|| format!("{}: {kinds}.{charge}", standing.name))
}

/// The one reason for all of a solver's refusals, or else the commonest reasons, each with its number of puzzles.
fn reasons_for_refusals(standing: &Standing) -> Option<String> {
    let mut reasons: Vec<(&String, usize)> = standing.refusals.iter().map(|(why, &puzzles)| (why, puzzles)).collect();
    reasons.sort_by_key(|&(_, puzzles)| Reverse(puzzles));
    reasons.truncate(REASONS_SHOWN);
    let unexplained = standing.unsupported - reasons.iter().map(|&(_, puzzles)| puzzles).sum::<usize>();
    match reasons[..] {
        [] => None,
        [(only, _)] if unexplained == 0 => Some(only.clone()),
        _ => {
            let named = reasons.iter().map(|&(why, puzzles)| format!("{}: {why}", grouped(puzzles)));
            let others = (unexplained > 0).then(|| format!("{}: other reasons", grouped(unexplained)));
            Some(named.chain(others).collect::<Vec<_>>().join("; "))
        }
    }
}

/// A sentence on a solver that takes too few of the puzzles to be ranked, with its speed on those that it takes.
fn specialist(standing: &Standing, ranking: &Ranking) -> Option<String> {
    if standing.rank.is_some() || !standing.has_sound_times() {
        return None;
    }
    let speed = standing.relative.zip(ranking.reference.as_ref()).map(|(relative, reference)| {
        let puzzles = count(standing.compared.puzzles, "puzzle");
        format!(" On {puzzles} that it takes, its PAR-2 is {} that of {reference}.", times(relative.ratio))
    });
    Some(format!("{} takes too few of these puzzles to be ranked.{}", standing.name, speed.unwrap_or_default()))
}

/// A warning against reading much into the ranks of the solvers that may be tied with the reference.
fn unclear(ranking: &Ranking) -> Option<String> {
    let tied = ranking.order.iter().map(|&solver| &ranking.solvers[solver]).filter_map(|standing| {
        let interval = standing.relative.filter(|ratio| ratio.difference == Difference::Unclear)?.interval?;
        Some(format!("{} ({})", standing.name, span(interval)))
    });
    let tied = list_some(tied);
    let reference = ranking.reference.as_ref()?;
    (!tied.is_empty()).then(|| format!("No clear difference from {reference}, by PAR-2's 95% interval: {tied}."))
}
