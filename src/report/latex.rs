//! The report's tables as LaTeX, to `\input` into a paper that uses `booktabs` and `graphicx`.

use super::prose;
use super::sheet::{self, Sheet};
use crate::results::Summary;

pub(super) fn render(summary: &Summary) -> String {
    let conditions = prose::conditions(summary).join(" ");
    let mut lines = vec![format!("% {}", prose::title(summary)), r"% Needs \usepackage{booktabs,graphicx}.".into()];
    lines.extend(prose::remarks(summary).iter().map(|remark| format!("% {}", remark.sentence)));
    lines.extend(sheet::all(summary).iter().flat_map(|sheet| table(sheet, &conditions)));
    lines.join("\n") + "\n"
}

fn table(sheet: &Sheet, conditions: &str) -> Vec<String> {
    let row = |cells: Vec<String>| format!(r"    {} \\", cells.join(" & "));
    let alignment = sheet.columns.iter().map(|column| match column.name {
        "counters" => r"p{0.35\linewidth}",
        _ if column.numeric => "r",
        _ => "l",
    });
    let caption = format!("{}. {conditions} {}", sheet.title, sheet.notes.join(" "));
    let mut lines = vec![
        String::new(),
        r"\begin{table}[htbp]".into(),
        r"  \centering\footnotesize\setlength{\tabcolsep}{4pt}".into(),
        format!(r"  \caption{{{}}}", escape(caption.trim_end())),
        // A table that is wider than the text shrinks to fit.
        r"  \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%".into(),
        format!(r"  \begin{{tabular}}{{{}}}", alignment.collect::<String>()),
        r"    \toprule".into(),
        row(sheet.columns.iter().map(|column| escape(column.name)).collect()),
        r"    \midrule".into(),
    ];
    lines.extend(sheet.rows.iter().map(|cells| row(cells.cells.iter().map(|cell| escape(cell)).collect())));
    lines.extend([r"    \bottomrule", r"  \end{tabular}}", r"\end{table}"].map(String::from));
    lines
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
        _ => symbol.into(),
    };
    text.chars().map(escaped).collect()
}
