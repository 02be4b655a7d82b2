//! The table of the gate's verdicts, with which a report for a pull request opens.

use crate::report::text::Tone;
use crate::report::text_table::{ColumnContent, TextTable, cell};
use crate::results::{RunVerdict, Summary, change};

pub(in crate::report) fn table(summary: &Summary) -> Option<TextTable> {
    let first = summary.gate.first()?;
    let verdict = match summary.verdict {
        RunVerdict::Pass => "Passed",
        RunVerdict::Undecided => "Undecided",
        RunVerdict::Fail => "Failed",
    };
    let mut table =
        TextTable::new(&format!("{verdict}: {} within {} of the baseline", first.measure, first.allowance()))
            .columns(ColumnContent::Name, ["solver", "baseline"])
            .columns(ColumnContent::Number, ["change", "95% interval"])
            .columns(ColumnContent::Words, ["verdict"]);
    for gate_result in &summary.gate {
        let ruling = &gate_result.ruling;
        let verdict = match ruling.verdict {
            RunVerdict::Pass => "passes",
            RunVerdict::Undecided => "cannot tell",
            RunVerdict::Fail => "fails",
        };
        let cells = [
            gate_result.solver.clone(),
            gate_result.baseline_words(),
            cell(ruling.ratio, change),
            cell(ruling.interval, |[low, high]| format!("{} to {}", change(low), change(high))),
            verdict.into(),
        ];
        table.push(None, Tone::Plain, cells);
    }
    Some(table.without_empty_columns())
}
