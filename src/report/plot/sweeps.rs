//! The plots of a sweep: PAR-2 against each numeric option, and a grid of the settings where two options or more vary.

use super::axis::Axis;
use super::canvas::{Canvas, USUAL_HEIGHT};
use super::grid::{Grid, GridCell};
use super::labels::{LONG, shortened};
use super::scope;
use super::series::MOST_SOLVERS;
use super::svg::{Pen, Plot};
use crate::report::palette;
use crate::results::{Setting, Sweep};
use crate::support::duration::show;
use crate::support::words::{count, grouped};

/// An option whose largest value is this many times its smallest gets a logarithmic axis.
const LOGARITHMIC_RANGE: f64 = 10.0;

/// The plots of one sweep, in a run with so many puzzles. Their files' names start with `name`.
pub(super) fn plots(sweep: &Sweep, name: &str, puzzles: usize) -> Vec<Plot> {
    let against_options = (0..sweep.options.len()).filter_map(|option| against_option(sweep, option, name));
    let sentences = [
        Some(format!("The solver is {}.", shortened([sweep.name.as_str()], LONG + 20)[0])),
        Some(scope::puzzles(sweep.puzzles, puzzles, "it and every ranked solver take")),
        held_out(sweep),
    ];
    against_options.chain(grid(sweep, name)).map(|plot| plot.scoped(sentences.iter().flatten().cloned())).collect()
}

fn held_out(sweep: &Sweep) -> Option<String> {
    let (chosen, held_out) = (show(sweep.par2_seconds?), show(sweep.held_out_par2_seconds?));
    Some(format!("The best setting's PAR-2 is {chosen}, and {held_out} on puzzles that did not choose it."))
}

fn against_option(sweep: &Sweep, along: usize, name: &str) -> Option<Plot> {
    let option = &sweep.options[along];
    let numbers = option.numbers()?;
    let lines = sweep.lines_along(along);
    let times = sweep.settings.iter().filter_map(|setting| setting.par2_seconds);
    let label = &shortened([option.name.as_str()], LONG / 2)[0];
    let x = Axis::of_numbers(label, &numbers, LOGARITHMIC_RANGE)?;
    let mut canvas = Canvas::new(x, Axis::time("PAR-2", times), USUAL_HEIGHT);

    let names: Vec<String> =
        lines.iter().map(|line| format!("{}: {}", sweep.options_across(along), line.name)).collect();
    let labels = shortened(names.iter().map(String::as_str), LONG);
    for (index, line) in lines.iter().enumerate().take(MOST_SOLVERS) {
        let point = |(&number, setting): (&f64, &Option<&Setting>)| Some((number, (*setting)?.par2_seconds?));
        let points: Vec<(f64, f64)> = numbers.iter().zip(&line.settings).filter_map(point).collect();
        let pen = Pen::of(palette::line_style(index));
        canvas.line_with_dots(&points, pen);
        if sweep.options.len() > 1 {
            canvas.explain(&labels[index], pen);
        }
    }
    let caption =
        "A dot for each setting: its mean time, with each unanswered puzzle at twice the limit. Lower is faster.";
    let left_out = (lines.len() > MOST_SOLVERS)
        .then(|| format!("Only the first {} of {} are drawn.", grouped(MOST_SOLVERS), count(lines.len(), "line")));
    let file = format!("{name}-{}", super::file_name(&option.name));
    Some(canvas.finish(&file, &format!("Time against {label}"), caption).scoped(left_out))
}

/// A column for each value of the last option, and a row for each combination of the others.
fn grid(sweep: &Sweep, name: &str) -> Option<Plot> {
    let last = sweep.options.len().checked_sub(1).filter(|&last| last > 0)?;
    let option = &sweep.options[last];
    let lines = sweep.lines_along(last);
    let best = sweep.par2_seconds?;
    let cell = |row: usize, column: usize| match lines[row].settings[column].and_then(|setting| setting.par2_seconds) {
        Some(seconds) if seconds == best => GridCell::Best("best"),
        Some(seconds) => GridCell::Slower(seconds / best),
        None => GridCell::Absent,
    };
    let grid = Grid::new(lines.iter().map(|line| line.name.as_str()), option.values.iter().map(String::as_str));
    let (plot, height) = grid.draw(cell);
    let axes = format!("{} (down) and {} (across)", sweep.options_across(last), option.name);
    let caption = "Each setting's PAR-2 as a multiple of the best, which is green. Darker is slower. A dash means \
        that the setting was not run, or was wrong.";
    Some(plot.finish(&format!("{name}-grid"), &shortened([axes.as_str()], LONG + 6)[0], caption, height))
}
