//! The report as Markdown, with GitHub's tables.

use super::prose::{self, Remark};
use super::sheet::{self, Sheet};
use crate::results::Summary;

pub(super) fn render(summary: &Summary) -> String {
    let mut blocks =
        vec![format!("## {}", escape(&prose::title(summary))), escape(&prose::conditions(summary).join(" "))];
    blocks.extend(sheet::all(summary).iter().flat_map(table));
    blocks.push(escape(&prose::KEY.join(" ")));
    blocks.extend(prose::remarks(summary).iter().flat_map(remark));
    blocks.join("\n\n") + "\n"
}

fn table(sheet: &Sheet) -> Vec<String> {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let mut lines = vec![
        line(sheet.columns.iter().map(|column| column.name.into()).collect()),
        line(sheet.columns.iter().map(|column| if column.numeric { "--:" } else { ":--" }.into()).collect()),
    ];
    lines.extend(sheet.rows.iter().map(|row| line(row.cells.iter().map(|cell| escape(cell)).collect())));
    let mut blocks = vec![format!("### {}", escape(&sheet.title)), lines.join("\n")];
    blocks.extend(sheet.notes.iter().map(|note| paragraph(note)));
    blocks
}

fn remark(remark: &Remark) -> Vec<String> {
    // Indented code, unlike a fence, has no closing mark that a solver's output could forge.
    let stderr = remark.stderr.iter().map(|line| format!("    | {line}"));
    let code: Vec<String> = stderr.chain(remark.command.iter().map(|command| format!("    {command}"))).collect();
    [paragraph(&remark.sentence), code.join("\n")].into_iter().filter(|block| !block.is_empty()).collect()
}

/// A sentence may start with a name, which must not open a list.
fn paragraph(sentence: &str) -> String {
    let mut text = escape(sentence.trim_start());
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if text[digits..].starts_with(['-', '+', '.', ')']) {
        text.insert(digits, '\\');
    }
    text
}

fn escape(text: &str) -> String {
    let escaped = |symbol| "\\`*_[]<>|&~#$".contains(symbol).then_some('\\').into_iter().chain([symbol]);
    text.chars().flat_map(escaped).collect()
}
