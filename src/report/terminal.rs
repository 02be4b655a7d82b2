//! The report as a terminal shows it.

use std::ops::Range;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, Width, presets};

use super::prose;
use super::sheet::{self, Sheet, Tone};
use crate::results::Summary;

/// The counters wrap to stay within this, or within a narrower terminal.
const WIDTH: u16 = 100;

/// `columns` is the width of the terminal, if the text goes to one.
pub(super) fn render(summary: &Summary, colour: bool, columns: Option<u16>) -> String {
    let mut page = Page { text: String::new(), colour };
    page.line(Style::new().bold(), &prose::title(summary));
    prose::conditions(summary).iter().for_each(|line| page.line(Style::new(), line));
    sheet::all(summary).iter().for_each(|sheet| page.sheet(sheet, columns));
    page.text.push('\n');
    prose::KEY.iter().for_each(|line| page.line(style(Tone::Quiet), line));
    page.text + "\n" + &remarks(summary, colour)
}

pub(super) fn remarks(summary: &Summary, colour: bool) -> String {
    let mut page = Page { text: String::new(), colour };
    for remark in prose::remarks(summary) {
        page.line(style(remark.tone), &remark.sentence);
        remark.stderr.iter().for_each(|line| page.line(style(Tone::Quiet), &format!("  | {line}")));
        remark.command.iter().for_each(|command| page.line(Style::new(), &format!("  {command}")));
    }
    page.text
}

struct Page {
    text: String,
    colour: bool,
}

impl Page {
    fn line(&mut self, style: Style, line: &str) {
        let style = if self.colour { style } else { Style::new() };
        self.text += &format!("{style}{}{style:#}\n", line.trim_end().replace('\u{a0}', " "));
    }

    /// A table that is too wide for the terminal goes in parts, each of which repeats the solvers' names.
    fn sheet(&mut self, sheet: &Sheet, columns: Option<u16>) {
        self.text.push('\n');
        self.line(Style::new().bold(), &sheet.title);
        let names = sheet.columns.iter().position(|column| column.name == "solver").map_or(0, |index| index + 1);
        let part = |range: Range<usize>| {
            lay_out(sheet, &(0..names).chain(range).collect::<Vec<_>>(), columns.map_or(WIDTH, |most| most.min(WIDTH)))
        };
        let fits =
            |table: Table| columns.is_none_or(|most| table.lines().all(|line| line.chars().count() <= most.into()));
        let mut start = names;
        while start < sheet.columns.len() {
            let end = (start + 2..=sheet.columns.len()).rfind(|&end| fits(part(start..end))).unwrap_or(start + 1);
            if start > names {
                self.text.push('\n');
            }
            self.table(&part(start..end), sheet);
            start = end;
        }
        sheet.notes.iter().for_each(|note| self.line(Style::new(), note));
    }

    fn table(&mut self, table: &Table, sheet: &Sheet) {
        let mut lines = table.lines();
        if let Some(head) = lines.next() {
            self.line(Style::new(), &head);
            self.line(style(Tone::Quiet), &"─".repeat(head.chars().count()));
        }
        // A table whose cells wrap has only plain rows, so tones and lines may fall out of step there.
        let tones = sheet.rows.iter().map(|row| row.tone).chain(std::iter::repeat(Tone::Plain));
        lines.zip(tones).for_each(|(line, tone)| self.line(style(tone), &line));
    }
}

/// The sheet's `shown` columns.
fn lay_out(sheet: &Sheet, shown: &[usize], width: u16) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).force_no_tty().set_width(width);
    table.set_content_arrangement(ContentArrangement::Dynamic);
    table.set_header(shown.iter().map(|&index| sheet.columns[index].name));
    table.add_rows(sheet.rows.iter().map(|row| shown.iter().map(|&index| &row.cells[index])));
    for (laid, &index) in table.column_iter_mut().zip(shown) {
        let column = &sheet.columns[index];
        laid.set_padding((if index == 0 { 0 } else { 2 }, 0));
        laid.set_cell_alignment(if column.numeric { CellAlignment::Right } else { CellAlignment::Left });
        laid.set_constraint(match column.name {
            "counters" if sheet.rows.iter().any(|row| row.cells[index].len() > 30) => {
                ColumnConstraint::LowerBoundary(Width::Fixed(30))
            }
            _ => ColumnConstraint::ContentWidth,
        });
    }
    table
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
    use super::sheet::{Column, Row};
    use super::*;

    #[test]
    fn a_table_too_wide_for_the_terminal_comes_in_parts_and_loses_nothing() {
        let columns = ["solver", "median", "worst"].map(|name| Column { name, numeric: name != "solver" }).into();
        let row =
            Row { cells: ["naive", "1.00 s", "2.00 s"].map(String::from).into(), tone: Tone::Plain, colour: None };
        let sheet = Sheet { title: "set".into(), columns, rows: vec![row], notes: Vec::new() };
        let rows = |columns| {
            let mut page = Page { text: String::new(), colour: false };
            page.sheet(&sheet, columns);
            page.text.lines().filter(|line| line.starts_with("naive")).map(String::from).collect::<Vec<_>>()
        };
        assert_eq!(rows(None), ["naive   1.00 s  2.00 s"]);
        assert_eq!(rows(Some(20)), ["naive   1.00 s", "naive   2.00 s"]);
    }
}
