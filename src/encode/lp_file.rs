//! A user's program in the CPLEX LP format, in which the variable `r1c2_3` is 1 when r1c2 holds 3.
//!
//! The engine gets the text as it is. We look only for the names of its variables, and for the place where a row that
//! excludes a solution can go.

use std::collections::HashSet;
use std::io::{self, Write};

use super::choice_variables::Choices;
use super::language::MalformedModel;
use crate::model::{Cell, Model, cell_name};

/// The words that open each section, in lower case.
const OBJECTIVE: &[&str] = &["minimize", "minimise", "minimum", "min", "maximize", "maximise", "maximum", "max"];
const ROWS: &[&str] = &["subject to", "such that", "s.t.", "st.", "st"];
const DECLARATIONS: &[&str] =
    &["bounds", "bound", "binaries", "binary", "bin", "generals", "general", "gen", "integers", "integer", "sos"];
const END: &[&str] = &["end"];
/// The words among the bounds that are no variables.
const WORDS_OF_BOUNDS: &[&str] = &["free", "inf", "infinity"];

pub(crate) struct LpFile<'a> {
    pub(crate) choices: Choices<'a>,
    pub(crate) variables: usize,
    pub(crate) rows: usize,
    text: String,
    /// The place in the text just after `Subject To`.
    start_of_rows: usize,
    /// The choices that each excluded solution makes.
    excluded: Vec<Vec<usize>>,
}

/// What one pass over the text finds.
#[derive(Default)]
struct Outline<'t> {
    names: HashSet<&'t str>,
    rows: usize,
    start_of_rows: Option<usize>,
    has_end: bool,
}

impl<'a> LpFile<'a> {
    pub(crate) fn read(model: Model<'a>, text: &str) -> Result<Self, MalformedModel> {
        let first_line = numbered_lines(text).next().map(|(number, _)| number);
        if !starts_with_objective(text) {
            return Err(MalformedModel { line: first_line, cause: "an LP file starts with `Minimize`".into() });
        }
        let Outline { names, rows, start_of_rows, has_end } = Outline::of(text);
        let start_of_rows = start_of_rows.ok_or_else(|| MalformedModel::as_a_whole("it has no line `Subject To`"))?;
        if !has_end {
            return Err(MalformedModel::as_a_whole("it has no line `End`"));
        }
        let choices = Choices::mentioned(model, names.iter().filter_map(|name| choice_named(name, model.size())));
        Ok(Self { choices, variables: names.len(), rows, text: text.into(), start_of_rows, excluded: Vec::new() })
    }

    /// Forbids a solution, so that a solver must find another.
    pub(crate) fn exclude(&mut self, grid: &[u8]) {
        self.excluded.push(self.choices.made_in(grid).collect());
    }

    /// Writes the user's text, with a first row for each excluded solution: its choices cannot all be made again.
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (head, rest) = self.text.split_at(self.start_of_rows);
        writeln!(out, "{head}")?;
        for (number, made) in (1..).zip(&self.excluded) {
            writeln!(out, " not_solution{number}:")?;
            for &choice in made {
                writeln!(out, "  + {}", self.choices.name(choice))?;
            }
            // The format allows no empty row. A new variable is at least 0, so it fills one without satisfying it.
            let filler = if made.is_empty() { "no_other_solution" } else { "" };
            writeln!(out, "  {filler} <= {}", made.len() as i64 - 1)?;
        }
        writeln!(out, "{rest}")
    }
}

impl<'t> Outline<'t> {
    fn of(text: &'t str) -> Self {
        let mut outline = Self::default();
        let mut is_in_rows = false;
        let mut start_of_line = 0;
        for line in text.split_inclusive('\n') {
            let mut content = without_comment(line);
            if let Some(rest) = after_keyword(content, OBJECTIVE).filter(|_| outline.start_of_rows.is_none()) {
                content = rest;
            } else if let Some(rest) = after_keyword(content, ROWS) {
                outline.start_of_rows = Some(start_of_line + content.len() - rest.len());
                (content, is_in_rows) = (rest, true);
            } else if let Some(rest) = after_keyword(content, DECLARATIONS) {
                (content, is_in_rows) = (rest, false);
            } else if after_keyword(content, END).is_some() {
                outline.has_end = true;
                break;
            }
            // What precedes a colon is the name of a row.
            let terms = content.rsplit(':').next().unwrap_or(content);
            outline.names.extend(variables_in(terms));
            outline.rows += usize::from(is_in_rows && terms.contains(['<', '=', '>']));
            start_of_line += line.len();
        }
        outline
    }
}

pub(super) fn starts_with_objective(text: &str) -> bool {
    numbered_lines(text).next().is_some_and(|(_, line)| after_keyword(line, OBJECTIVE).is_some())
}

/// The lines that hold more than a comment.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(without_comment)).filter(|(_, line)| !line.trim().is_empty())
}

fn without_comment(line: &str) -> &str {
    line.split('\\').next().unwrap_or(line)
}

/// The rest of a line that starts with one of the keywords, in any case.
fn after_keyword<'t>(line: &'t str, keywords: &[&str]) -> Option<&'t str> {
    keywords.iter().find_map(|keyword| {
        let (start, rest) = line.trim_start().split_at_checked(keyword.len())?;
        let is_whole_word = rest.chars().next().is_none_or(char::is_whitespace) && !rest.trim_start().starts_with(':');
        (start.eq_ignore_ascii_case(keyword) && is_whole_word).then_some(rest)
    })
}

/// The names in a sum, a bound or a list. A coefficient may stand against its name, as in `3x`.
fn variables_in(terms: &str) -> impl Iterator<Item = &str> {
    let words = terms.split(|symbol: char| symbol.is_whitespace() || "+-<=>".contains(symbol));
    let is_number = |word: &str| word.trim_end_matches(['e', 'E']).parse::<f64>().is_ok();
    let is_keyword = |word: &str| WORDS_OF_BOUNDS.iter().any(|keyword| word.eq_ignore_ascii_case(keyword));
    words
        .filter(move |word| !word.is_empty() && !is_number(word) && !is_keyword(word))
        .map(|word| word.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.'))
}

/// The cell and the digit of a name such as `r1c2_3`. Any other variable is a helper.
fn choice_named(name: &str, size: usize) -> Option<(Cell, u8)> {
    let (row, rest) = name.strip_prefix('r')?.split_once('c')?;
    let (column, digit) = rest.split_once('_')?;
    let number = |text: &str| text.parse::<usize>().ok().filter(|number| (1..=size).contains(number));
    let (cell, digit) = ((number(row)? - 1) * size + number(column)? - 1, number(digit)?);
    (name == format!("{}_{digit}", cell_name(cell, size))).then_some((cell, digit as u8))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    const PROGRAM: &str = "\\ r4c4_1 is only in a comment\nMINIMIZE\n cost: 0 r1c2_2\nSubject To\n \
        st : r1c2_2 + 2r1c2_3\n  - 1e-3 slack = 1\n r1c3_3 + r1c3_0 + r01c1_1 >= 1\nBounds\n slack free\n \
        r1c3_0 <= +inf\nBinaries r1c2_2\n r1c2_3 r1c3_3\nEnd";

    fn board() -> Board {
        "1..4341221434321".parse().unwrap()
    }

    #[test]
    fn choices_are_told_from_helpers_and_a_solution_is_excluded_by_a_first_row() {
        let board = board();
        let mut file = LpFile::read(board.model().unwrap(), PROGRAM).unwrap();
        assert_eq!((file.choices.list(), file.variables, file.rows), (&[(1, 2), (1, 3), (2, 3)][..], 6, 2));
        file.exclude(&file.choices.grid([0, 2]));
        let mut text = Vec::new();
        file.write(&mut text).unwrap();
        let words = String::from_utf8(text).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains("Subject To not_solution1: + r1c2_2 + r1c3_3 <= 1 st : r1c2_2"), "{words}");
    }

    #[test]
    fn a_text_that_lacks_a_section_is_refused() {
        let board = board();
        for missing in ["MINIMIZE", "Subject To", "End"] {
            assert!(LpFile::read(board.model().unwrap(), &PROGRAM.replace(missing, "")).is_err(), "{missing}");
        }
    }
}
