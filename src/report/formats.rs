//! Writes a report in the format that is asked for.

use std::io::{self, Write};

use super::{csv, latex, markdown, page, plot, prose, terminal};
use crate::results::{FieldBreakdown, RunVerdict, Scores, Summary, SummaryOptions};

/// How many fields get a breakdown in a page or in plots, when none is asked for.
const DEFAULT_BREAKDOWNS: usize = 3;

/// The forms that a report takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReportFormat {
    /// Tables for a terminal
    Table,
    /// All that the report says, as data
    Json,
    /// A row for each solver
    Csv,
    /// Tables for a README or an issue
    Markdown,
    /// Tables for a paper
    Latex,
    /// One page with plots, which works offline
    Html,
}

/// How a format lays a report out.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct LayoutOptions {
    /// Colour the table for a terminal.
    pub colour: bool,
    /// The width of the terminal that shows the table.
    pub columns: Option<u16>,
    /// Give the CSV a row for each set and solver, in place of one for each solver.
    pub per_set: bool,
}

/// Results that are judged and summed up, ready to be written in any format.
pub(crate) struct Report<'a> {
    pub(super) scores: Scores<'a>,
    pub(super) summary: Summary,
}

impl<'a> Report<'a> {
    pub(crate) fn new(scores: Scores<'a>, options: SummaryOptions) -> Self {
        Self { summary: Summary::new(&scores, options), scores }
    }

    pub(crate) fn verdict(&self) -> RunVerdict {
        self.summary.verdict
    }

    pub(crate) fn write(&self, format: ReportFormat, options: LayoutOptions, out: &mut dyn Write) -> io::Result<()> {
        let summary = &self.summary;
        let text = match format {
            ReportFormat::Table => terminal::render(summary, options.colour, options.columns),
            ReportFormat::Json => serde_json::to_string_pretty(summary)? + "\n",
            ReportFormat::Csv => csv::render(summary, options.per_set)?,
            ReportFormat::Markdown => markdown::render(summary),
            ReportFormat::Latex => latex::render(summary),
            ReportFormat::Html => page::render(&self.scores, summary, &self.breakdowns()).map_err(io::Error::other)?,
        };
        out.write_all(text.as_bytes())
    }

    /// The warnings, findings and verdicts, for standard error beside a format that a person may never read.
    pub(crate) fn remarks(&self) -> String {
        let remarks: Vec<_> = prose::opening(&self.summary).into_iter().chain(prose::remarks(&self.summary)).collect();
        terminal::remarks(&remarks, false)
    }

    /// Each plot's file name and its SVG.
    pub(crate) fn plots(&self) -> io::Result<Vec<(String, String)>> {
        let file = |plot: &plot::Plot| Ok((format!("{}.svg", plot.name), page::svg(plot).map_err(io::Error::other)?));
        plot::all(&self.scores, &self.summary, &self.breakdowns()).iter().map(file).collect()
    }

    /// The breakdowns that were asked for. If there are none, a page or plots get some of the informative fields.
    fn breakdowns(&self) -> Vec<FieldBreakdown> {
        if !self.summary.breakdowns.is_empty() {
            return self.summary.breakdowns.clone();
        }
        let fields = FieldBreakdown::informative_fields(&self.scores).take(DEFAULT_BREAKDOWNS);
        fields.map(|field| FieldBreakdown::new(&self.scores, field, None)).collect()
    }
}
