//! Sums the ranking up in a few sentences, for a reader who will not read a table.

use crate::report::text::{shown, times};
use crate::results::{Difference, Ranking, Ratio, Standing, Summary, Sweep};
use crate::support::duration::show;
use crate::support::words::{count, grouped, list_some};

/// How many solvers are compared with the reference in words.
const MOST_COMPARED: usize = 5;
/// A smaller gain from picking a solver for each puzzle is not worth a sentence.
const NOTABLE_GAIN: f64 = 1.2;

pub(in crate::report) fn highlights(summary: &Summary) -> Vec<String> {
    let ranking = &summary.all;
    let Some(first) = ranking.place(0) else { return Vec::new() };
    let ranked = || ranking.order.iter().map(|&solver| &ranking.solvers[solver]);
    let others = ranking.solvers.iter().filter(|standing| standing.rank != Some(1));

    let mut sentences = vec![winner(first, ranking)];
    sentences.extend(summary.sweeps.iter().filter_map(best_of_sweep));
    sentences.extend(ranked().filter_map(|standing| against_reference(standing, summary)).take(MOST_COMPARED));
    let tied = list_some(ranked().filter(|standing| is_unclear(standing.paired)).map(|standing| &standing.name));
    if let Some(reference) = ranking.reference.as_ref().filter(|_| !tied.is_empty()) {
        let unit = summary.header.timing.unit();
        sentences.push(format!("On a typical {unit}, there is no clear difference from {reference} for {tied}."));
    }
    sentences.extend(others.filter_map(|standing| sets_won(standing, summary)));
    if let (Some(winner_par2), Some(virtual_best_par2)) = (first.par2_seconds, ranking.virtual_best.par2_seconds)
        && winner_par2 / virtual_best_par2 >= NOTABLE_GAIN
    {
        let gain = times(winner_par2 / virtual_best_par2);
        let name = &first.name;
        sentences.push(format!("Picking the best solver for each puzzle would be {gain} as fast as {name}, by PAR-2."));
    }
    sentences.iter().map(|sentence| shown(sentence)).collect()
}

fn is_unclear(ratio: Option<Ratio>) -> bool {
    ratio.is_some_and(|ratio| ratio.difference == Difference::Unclear)
}

fn winner(first: &Standing, ranking: &Ranking) -> String {
    let place = if ranking.order.len() > 1 { "ranks first by PAR-2: it " } else { "" };
    let mut answered =
        format!("answered {} of {}", grouped(first.compared.answered), count(first.compared.puzzles, "puzzle"));
    if ranking.common_puzzles < ranking.puzzles {
        answered += " that every ranked solver takes";
    }
    let median = first.median_seconds.seconds().map(|seconds| format!(", in a median of {}", show(seconds)));
    let doubt = match (ranking.lead.map(|lead| lead.difference), ranking.place(1)) {
        (Some(Difference::Unclear), Some(second)) => format!(" Its lead over {} is not clear.", second.name),
        (Some(Difference::TooFew), _) => " There are too few timings to be sure of its lead.".into(),
        _ => String::new(),
    };
    format!("{} {place}{answered}{}.{doubt}", first.name, median.unwrap_or_default())
}

fn best_of_sweep(sweep: &Sweep) -> Option<String> {
    Some(format!(
        "{} is the best of {}, with a PAR-2 of {}. On puzzles that did not choose it, the best setting's is {}.",
        sweep.best.as_ref()?,
        count(sweep.settings.len(), "setting"),
        show(sweep.par2_seconds?),
        show(sweep.held_out_par2_seconds?)
    ))
}

fn against_reference(standing: &Standing, summary: &Summary) -> Option<String> {
    let name = &standing.name;
    let paired = standing.paired?;
    let reference = summary.all.reference.as_ref()?;
    let typical = format!("on a typical {}", summary.header.timing.unit());
    let ratio = times(paired.ratio);
    let speed = match paired.difference {
        Difference::Slower => format!("{name} takes {ratio} as long as {reference} {typical}"),
        Difference::Faster => format!("{name} is {} as fast as {reference} {typical}", times(1.0 / paired.ratio)),
        Difference::Unclear => return None,
        Difference::TooFew => format!("{name} took {ratio} as long as {reference}, in too few timings to be sure of"),
    };
    Some(match standing.compared.puzzles - standing.compared.answered {
        0 => format!("{speed}."),
        left => format!("{speed}; it left {} unanswered.", count(left, "puzzle")),
    })
}

fn sets_won(standing: &Standing, summary: &Summary) -> Option<String> {
    let won = summary.sets.iter().filter(|set| set.ranking.place(0).is_some_and(|first| first.name == standing.name));
    let won = list_some(won.map(|set| &set.name));
    (!won.is_empty()).then(|| format!("{} ranks first on {won}.", standing.name))
}
