//! The report as one HTML page that needs no other file and no network.

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, context};
use serde::Serialize;

use super::drawing::Drawing;
use super::plot::{self, Plot, Scatter};
use super::{palette, prose, sheet};
use crate::duration::show;
use crate::results::{Mark, Score, Scores, Standing, Summary};
use crate::words::{count, list, plain};

const WORST_SHOWN: usize = 3;
/// No more cells than this are drawn, so that many solvers on large boards still make a small page.
const MOST_CELLS: usize = 50_000;

pub(super) fn render(scores: &Scores, summary: &Summary) -> Result<String, Error> {
    let mut remarks = prose::remarks(summary);
    // The terminal ends with the verdict, where the eye rests; a page starts with it.
    let verdict = remarks.pop();
    let is_crowded = summary.all.solvers.iter().any(|standing| standing.rank > Some(plot::MOST_SOLVERS));
    let page = context! {
        title => prose::title(summary),
        conditions => Serde(prose::conditions(summary)),
        verdict => Serde(verdict),
        remarks => Serde(remarks),
        highlights => Serde(prose::highlights(summary)),
        ranking => Serde(sheet::overall(summary)),
        details => Serde(sheet::details(summary)),
        sets => Serde(sheet::by_set(summary)),
        key => prose::KEY.join(" "),
        plots => Serde(plot::all(scores, summary)),
        plotted => is_crowded.then_some(plot::MOST_SOLVERS),
        scatter => Serde(Scatter::new(scores, summary).map(|(places, _)| places)),
        worst => Serde(worst(scores, summary)),
        provenance => Serde(provenance(summary)),
        style => include_str!("page.css"),
        script => include_str!("page.js"),
    };
    templates()?.get_template("page")?.render(page)
}

/// A plot as a file of its own.
pub(super) fn svg(plot: &Plot) -> Result<String, Error> {
    Ok(templates()?.get_template("plot")?.render(context! { plot => Serde(plot) })? + "\n")
}

fn templates() -> Result<Environment<'static>, Error> {
    let mut templates = Environment::new();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    templates.add_template("page", include_str!("page.html"))?;
    templates.add_template("plot", include_str!("plot/plot.svg"))?;
    Ok(templates)
}

#[derive(Serialize)]
struct Gallery {
    solver: String,
    colour: &'static str,
    puzzles: Vec<Exhibit>,
}

#[derive(Serialize)]
struct Exhibit {
    place: String,
    outcome: String,
    text: String,
    drawing: Option<Drawing>,
}

/// Each solver's worst puzzles: those it was wrong on, then crashes, time-outs and its slowest answers.
fn worst(scores: &Scores, summary: &Summary) -> Vec<Gallery> {
    let (looks, mut cells_left) = (palette::looks(&summary.all), MOST_CELLS);
    let mut exhibit = |(row, score): (usize, Score)| {
        let trial = scores.trials[row];
        let fits = cells_left.checked_sub(trial.size * trial.size).inspect(|&left| cells_left = left).is_some();
        let text = if fits { &*trial.text } else { "" };
        let outcome = match score.mark {
            Mark::Wrong => "wrong".into(),
            Mark::Disputed => "disputed".into(),
            Mark::Failed => "failed".into(),
            Mark::OutOfMemory => "over the memory limit".into(),
            Mark::Timeout => "time-out".into(),
            _ => show(score.seconds),
        };
        let drawing = text.parse().ok().map(|board| Drawing::new(&board));
        Exhibit { place: plain(&trial.place), outcome, text: plain(text), drawing }
    };
    let gallery = |(solver, standing): (usize, &Standing)| {
        let met = scores.rows().filter_map(|row| Some((row, scores.columns[solver][row]?)));
        let mut tried: Vec<_> = met.filter(|(_, score)| score.mark != Mark::Unsupported).collect();
        tried.sort_by(|(_, a), (_, b)| b.order(a));
        let puzzles: Vec<_> = tried.into_iter().take(WORST_SHOWN).map(&mut exhibit).collect();
        (!puzzles.is_empty()).then(|| Gallery { solver: plain(&standing.name), colour: looks[solver].colour, puzzles })
    };
    summary.all.ranked().into_iter().filter_map(gallery).collect()
}

/// What someone needs to repeat the run, as headings with their lines.
fn provenance(summary: &Summary) -> Vec<(&'static str, Vec<String>)> {
    let (header, machines) = (&summary.header, &summary.machines);
    let solvers = header.solvers.iter().map(|solver| match &solver.command {
        Some(command) => format!("{}: {command}", solver.name),
        None => solver.name.clone(),
    });
    let sets =
        header.sets.iter().map(|set| format!("{}: {}, hash {}", set.name, count(set.puzzles, "puzzle"), set.hash));
    let hosts = machines.iter().map(|it| format!("{}: {}, {}", it.host, it.hardware(), count(it.cores, "core")));
    let mut software: Vec<String> = machines.iter().map(|machine| machine.software()).collect();
    software.sort_unstable();
    software.dedup();
    let entries = [
        ("Conditions", prose::conditions(summary).to_vec()),
        ("Solvers", vec![list(solvers)]),
        ("Sets", sets.collect()),
        ("Hosts", hosts.collect()),
        ("Software", software),
        ("Plan", vec![header.plan.clone()]),
    ];
    entries.into_iter().map(|(heading, lines)| (heading, lines.iter().map(|line| plain(line)).collect())).collect()
}
