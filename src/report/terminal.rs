//! The report as a terminal shows it.

use std::ops::Range;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width, presets};

use super::prose::{self, Remark};
use super::tables::Tables;
use super::text::Tone;
use super::text_table::{ColumnContent, TextTable};
use crate::results::Summary;

/// Lists wrap to stay within this, or within a narrower terminal.
const WIDTH: u16 = 100;
/// A list is never wrapped more tightly than this.
const NARROWEST_LIST: u16 = 30;

/// `columns` is the width of the terminal, if the text goes to one.
pub(super) fn render(summary: &Summary, colour: bool, columns: Option<u16>) -> String {
    let mut screen = Screen { text: String::new(), colour };
    screen.line(Style::new().bold(), &prose::title(summary));
    for remark in prose::opening(summary) {
        screen.remark(&remark);
    }
    for line in prose::conditions(summary) {
        screen.line(Style::new(), &line);
    }
    for table in Tables::in_order(summary) {
        screen.table(&table, columns);
    }
    screen.text.push('\n');
    for line in prose::key(summary) {
        screen.line(style(Tone::Quiet), line);
    }
    let text = format!("{}\n\n{}", screen.text.trim_end(), remarks(&prose::remarks(summary), colour));
    text.trim_end().to_owned() + "\n"
}

pub(super) fn remarks(remarks: &[Remark], colour: bool) -> String {
    let mut screen = Screen { text: String::new(), colour };
    for remark in remarks {
        screen.remark(remark);
    }
    screen.text
}

/// Text being written, line by line.
struct Screen {
    text: String,
    colour: bool,
}

impl Screen {
    fn line(&mut self, style: Style, line: &str) {
        let style = if self.colour { style } else { Style::new() };
        self.text += &format!("{style}{}{style:#}\n", line.trim_end().replace('\u{a0}', " "));
    }

    fn remark(&mut self, remark: &Remark) {
        self.line(style(remark.tone), &remark.sentence);
        for line in &remark.stderr {
            self.line(style(Tone::Quiet), &format!("  | {line}"));
        }
        if let Some(command) = &remark.command {
            self.line(Style::new(), &format!("  {command}"));
        }
    }

    /// A table that is too wide for the terminal goes in parts, each of which repeats the column of names.
    fn table(&mut self, table: &TextTable, columns: Option<u16>) {
        self.text.push('\n');
        self.line(Style::new().bold(), &table.title);
        // The columns up to and including the names are repeated. Each part adds as many more as fit, and at least one.
        let repeated = table.name_column.map_or(0, |index| index + 1);
        let width = columns.map_or(WIDTH, |most| most.min(WIDTH));
        let part = |range: Range<usize>| lay_out(table, &(0..repeated).chain(range).collect::<Vec<_>>(), width);
        let fits = |lines: Vec<String>| {
            columns.is_none_or(|most| lines.iter().all(|line| line.chars().count() <= most.into()))
        };
        let mut start = repeated;
        while start < table.columns.len() {
            let end = (start + 2..=table.columns.len()).rfind(|&end| fits(part(start..end))).unwrap_or(start + 1);
            if start > repeated {
                self.text.push('\n');
            }
            self.part(&part(start..end), table);
            start = end;
        }
        for note in &table.notes {
            self.line(Style::new(), note);
        }
    }

    fn part(&mut self, lines: &[String], table: &TextTable) {
        let Some((head, body)) = lines.split_first() else { return };
        self.line(Style::new(), head);
        self.line(style(Tone::Quiet), &"─".repeat(head.chars().count()));
        // A wrapped cell gives its row several lines, so tones and lines fall out of step. That is harmless, since a
        // table whose cells wrap has only plain rows.
        let tones = table.rows.iter().map(|row| row.tone).chain(std::iter::repeat(Tone::Plain));
        for (line, tone) in body.iter().zip(tones) {
            self.line(style(tone), line);
        }
    }
}

/// The lines of the table's `shown` columns.
fn lay_out(table: &TextTable, shown: &[usize], width: u16) -> Vec<String> {
    let mut laid_out = comfy_table::Table::new();
    laid_out.load_style(presets::NOTHING).force_no_tty().set_width(width);
    laid_out.set_content_arrangement(ContentArrangement::Dynamic);
    laid_out.set_header(shown.iter().map(|&index| &table.columns[index].heading));
    laid_out.add_rows(table.rows.iter().map(|row| shown.iter().map(|&index| &row.cells[index])));
    for (column, &index) in laid_out.column_iter_mut().zip(shown) {
        let content = table.columns[index].content;
        let is_long = table.rows.iter().any(|row| row.cells[index].len() > NARROWEST_LIST.into());
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if content == ColumnContent::Number {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
        column.set_constraint(match content {
            ColumnContent::List if is_long => ColumnConstraint::LowerBoundary(Width::Fixed(NARROWEST_LIST)),
            _ => ColumnConstraint::ContentWidth,
        });
    }
    laid_out.lines().collect()
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Quiet => Style::new().dimmed(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Doubtful => AnsiColor::Yellow.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_too_wide_for_the_terminal_comes_in_parts_and_loses_nothing() {
        let mut table = TextTable::new("set")
            .columns(ColumnContent::Name, ["solver"])
            .columns(ColumnContent::Number, ["median", "worst"]);
        table.push(None, Tone::Plain, ["naive", "1.00 s", "2.00 s"].map(String::from));
        let rows = |columns| {
            let mut screen = Screen { text: String::new(), colour: false };
            screen.table(&table, columns);
            screen.text.lines().filter(|line| line.starts_with("naive")).map(String::from).collect::<Vec<_>>()
        };
        assert_eq!(rows(None), ["naive   1.00 s  2.00 s"]);
        assert_eq!(rows(Some(20)), ["naive   1.00 s", "naive   2.00 s"]);
    }
}
