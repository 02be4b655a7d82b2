//! The report as Markdown, with GitHub's tables.

use super::prose::{self, Remark};
use super::tables::{self, Tables};
use super::text_table::{ColumnContent, TextTable};
use crate::results::Summary;

pub(super) fn render(summary: &Summary) -> String {
    let title = format!("## {}", escape(&prose::title(summary)));
    let opening: Vec<String> = prose::opening(summary).iter().flat_map(remark).collect();
    let mut figures = vec![escape(&prose::conditions(summary).join(" "))];
    figures.extend(Tables::in_order(summary).iter().flat_map(table));
    figures.push(escape(&prose::key(summary).join(" ")));
    let remarks: Vec<String> = prose::remarks(summary).iter().flat_map(remark).collect();
    let mut blocks = match tables::gate::table(summary) {
        // The reader of a pull request wants the verdict and its reasons, so the figures are folded away.
        Some(gate) => {
            let [fold, end] = ["<details><summary>All the figures</summary>", "</details>"].map(String::from);
            [table(&gate), opening, remarks, vec![fold, title], figures, vec![end]].concat()
        }
        None => [vec![title], opening, figures, remarks].concat(),
    };
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn table(table: &TextTable) -> Vec<String> {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let alignment = |content| if content == ColumnContent::Number { "--:" } else { ":--" };
    let mut lines = vec![
        line(table.columns.iter().map(|column| escape(&column.heading)).collect()),
        line(table.columns.iter().map(|column| alignment(column.content).into()).collect()),
    ];
    lines.extend(table.rows.iter().map(|row| line(row.cells.iter().map(|cell| escape(cell)).collect())));
    let mut blocks = vec![format!("### {}", escape(&table.title)), lines.join("\n")];
    blocks.extend(table.notes.iter().map(|note| paragraph(note)));
    blocks
}

fn remark(remark: &Remark) -> Vec<String> {
    // Indented code, unlike a fence, has no closing mark that a solver's output could forge.
    let stderr = remark.stderr.iter().map(|line| format!("    | {line}"));
    let code: Vec<String> = stderr.chain(remark.command.iter().map(|command| format!("    {command}"))).collect();
    vec![paragraph(&remark.sentence), code.join("\n")]
}

/// Escapes a sentence. It may start with a name such as `1.` or `-x`, which Markdown would read as a list item.
fn paragraph(sentence: &str) -> String {
    let mut text = escape(sentence.trim_start());
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if text[digits..].starts_with(['-', '+', '.', ')']) {
        text.insert(digits, '\\');
    }
    text
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        if "\\`*_[]<>|&~#$".contains(symbol) {
            escaped.push('\\');
        }
        escaped.push(symbol);
    }
    escaped
}
