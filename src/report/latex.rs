//! The report's tables as LaTeX, to `\input` into a paper that uses `booktabs` and `graphicx`.

use super::prose;
use super::tables::Tables;
use super::text::ISOLATES;
use super::text_table::{ColumnContent, TextTable};
use crate::results::Summary;

/// A column with a longer name than this wraps, or the table would shrink until nobody could read it.
const LONGEST_NAME: usize = 40;

pub(super) fn render(summary: &Summary) -> String {
    let opening = prose::opening(summary).into_iter().map(|remark| remark.sentence);
    let conditions: Vec<String> = opening.chain(prose::conditions(summary)).collect();
    let mut lines = vec![format!("% {}", prose::title(summary)), r"% Needs \usepackage{booktabs,graphicx}.".into()];
    lines.extend(prose::remarks(summary).iter().map(|remark| format!("% {}", remark.sentence)));
    lines.extend(Tables::in_order(summary).iter().flat_map(|text_table| table(text_table, &conditions.join(" "))));
    lines.join("\n") + "\n"
}

fn table(table: &TextTable, conditions: &str) -> Vec<String> {
    let row = |cells: Vec<String>| format!(r"    {} \\", cells.join(" & "));
    let is_long = |text: &str| text.chars().count() > LONGEST_NAME;
    let alignment = table.columns.iter().enumerate().map(|(index, column)| match column.content {
        ColumnContent::Number => "r",
        ColumnContent::List => r"p{0.35\linewidth}",
        ColumnContent::Name if table.rows.iter().any(|row| is_long(&row.cells[index])) => r"p{0.35\linewidth}",
        ColumnContent::Name | ColumnContent::Words => "l",
    });
    let cell = |text: &String| {
        if text.split(' ').any(is_long) { breakable(text) } else { escape(text) }
    };
    let caption = format!("{}. {conditions} {}", table.title, table.notes.join(" "));
    let mut lines = vec![
        String::new(),
        r"\begin{table}[htbp]".into(),
        r"  \centering\footnotesize\setlength{\tabcolsep}{4pt}".into(),
        format!(r"  \caption{{{}}}", escape(caption.trim_end())),
        // A table that is wider than the text shrinks to fit.
        r"  \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%".into(),
        format!(r"  \begin{{tabular}}{{{}}}", alignment.collect::<String>()),
        r"    \toprule".into(),
        row(table.columns.iter().map(|column| escape(&column.heading)).collect()),
        r"    \midrule".into(),
    ];
    lines.extend(table.rows.iter().map(|table_row| row(table_row.cells.iter().map(cell).collect())));
    lines.extend([r"    \bottomrule", r"  \end{tabular}}", r"\end{table}"].map(String::from));
    lines
}

/// Text that may break after any character.
fn breakable(text: &str) -> String {
    text.chars().map(|symbol| escape(&symbol.to_string()) + r"\hspace{0pt}").collect()
}

fn escape(text: &str) -> String {
    let escaped = |symbol| match symbol {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{symbol}"),
        // After the `\\` that ends a row, these would be read as its options.
        '[' | '*' => format!("{{{symbol}}}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        'µ' => r"$\mu$".into(),
        '×' => r"$\times$".into(),
        '–' => "--".into(),
        '\u{a0}' => "~".into(),
        _ if ISOLATES.contains(&symbol) => String::new(),
        _ => symbol.into(),
    };
    text.chars().map(escaped).collect()
}
