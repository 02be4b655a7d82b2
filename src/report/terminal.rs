//! The report as a terminal shows it.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, Width, presets};

use super::prose;
use super::sheet::{self, Sheet, Tone};
use crate::results::Summary;

/// Only the counters wrap to stay within this; a long name widens its table.
const WIDTH: u16 = 100;

pub(super) fn render(summary: &Summary, colour: bool) -> String {
    let mut page = Page { text: String::new(), colour };
    page.line(Style::new().bold(), &prose::title(summary));
    prose::conditions(summary).iter().for_each(|line| page.line(Style::new(), line));
    sheet::all(summary).iter().for_each(|sheet| page.sheet(sheet));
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

    fn sheet(&mut self, sheet: &Sheet) {
        let table = lay_out(sheet);
        let mut lines = table.lines();
        self.text.push('\n');
        self.line(Style::new().bold(), &sheet.title);
        if let Some(head) = lines.next() {
            self.line(Style::new(), &head);
            self.line(style(Tone::Quiet), &"─".repeat(head.chars().count()));
        }
        // A table whose cells wrap has only plain rows, so tones and lines may fall out of step there.
        let tones = sheet.rows.iter().map(|row| row.tone).chain(std::iter::repeat(Tone::Plain));
        lines.zip(tones).for_each(|(line, tone)| self.line(style(tone), &line));
        sheet.notes.iter().for_each(|note| self.line(Style::new(), note));
    }
}

fn lay_out(sheet: &Sheet) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).force_no_tty().set_width(WIDTH);
    table.set_content_arrangement(ContentArrangement::Dynamic);
    table.set_header(sheet.columns.iter().map(|column| column.name));
    table.add_rows(sheet.rows.iter().map(|row| &row.cells));
    for (index, (laid, column)) in table.column_iter_mut().zip(&sheet.columns).enumerate() {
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
