//! The report as one HTML page that needs no other file and no network.

mod provenance;
mod worst_puzzles;

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, HtmlEscape, Value, context};

use super::plot::{self, Plot, Scatter};
use super::prose;
use super::tables::Tables;
use crate::results::{FieldBreakdown, Scores, Summary};

pub(super) fn render(scores: &Scores, summary: &Summary, breakdowns: &[FieldBreakdown]) -> Result<String, Error> {
    let page = context! {
        title => prose::title(summary),
        verdicts => Serde(prose::verdicts(summary)),
        conditions => Serde(prose::conditions(summary)),
        tables => Serde(Tables::new(summary, breakdowns)),
        key => prose::key(summary).join(" "),
        highlights => Serde(prose::highlights(summary)),
        remarks => Serde(prose::evidence(summary)),
        plots => Serde(plot::all(scores, summary, breakdowns)),
        scatter => Serde(Scatter::new(scores, &summary.all).map(|(places, _)| places)),
        worst => Serde(worst_puzzles::worst_puzzles(scores, &summary.all)),
        provenance => Serde(provenance::entries(summary)),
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
    templates.add_filter("with_code", with_code);
    templates.add_template("page", include_str!("page.html"))?;
    templates.add_template("plot", include_str!("../plot/plot.svg"))?;
    Ok(templates)
}

/// A sentence as HTML, with each part between backticks as code. Every part is escaped, since it may be a user's text.
fn with_code(sentence: &str) -> Value {
    let parts: Vec<&str> = sentence.split('`').collect();
    // A name or a compiler's message may hold backticks that make no pairs.
    let mut quoted = parts.iter().skip(1).step_by(2);
    if parts.len().is_multiple_of(2) || quoted.any(|code| code.is_empty() || code.trim() != *code) {
        return sentence.into();
    }
    let html = parts.iter().enumerate().map(|(index, part)| match index % 2 {
        0 => HtmlEscape(part).to_string(),
        _ => format!("<code>{}</code>", HtmlEscape(part)),
    });
    Value::from_safe_string(html.collect())
}
