//! The facts of answer set programming and Prolog: `initial(1,2,7).` gives row 1, column 2 the digit 7.
//!
//! The predicate may have any name. All the facts that stand together make one puzzle.

use crate::board::{Rule, Shape};
use crate::format::block::{Ahead, Block, Found, Text};
use crate::format::doubt::{About, Doubts};
use crate::format::draft::Draft;
use crate::format::fault::Fault;
use crate::format::field_names::Role;
use crate::format::rule_names::bare;
use crate::format::{ReadOptions, mentions, typed};

/// The facts of a puzzle are no further apart than so many lines.
const LONGEST_BREAK: u64 = 200;
/// A board gets the smallest of these sizes that fits its facts, since its last rows may have no given.
const USUAL_SIZES: [usize; 9] = [4, 6, 9, 12, 16, 25, 36, 49, 64];

/// A fact's predicate, and the text between its brackets.
struct Fact<'a> {
    predicate: &'a str,
    arguments: &'a str,
}

impl<'a> Fact<'a> {
    /// Parses a statement with its full stop. It is no fact if it has a variable, a list or a condition.
    fn parse(statement: &'a str) -> Option<Self> {
        let atom = statement.strip_suffix('.')?.trim_end();
        let (predicate, rest) = atom.split_once('(').unwrap_or((atom, ")"));
        let arguments = rest.strip_suffix(')')?;
        let is_name = predicate.starts_with(|first: char| first.is_ascii_lowercase())
            && predicate.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_constant = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_,;.() ".contains(&byte);
        (is_name && arguments.bytes().all(is_constant)).then_some(Self { predicate, arguments })
    }

    /// The numbers of each fact that it stands for, if all are numbers. `given(1,2,7;1,5,3)` stands for two, and
    /// `given((1,2),7)` means `given(1,2,7)`. In the place of the digit, `_` is a blank.
    fn numbers(&self) -> Option<Vec<Vec<usize>>> {
        let number = |(place, text): (usize, &str)| match text.trim_matches([' ', '(', ')']) {
            "_" if place == 2 => Some(0),
            text => text.parse().ok(),
        };
        self.arguments.split(';').map(|arguments| arguments.split(',').enumerate().map(number).collect()).collect()
    }
}

/// Cuts a line into statements, each with its full stop. The two dots of a range such as `1..9` end none.
fn statements(line: &str) -> Vec<&str> {
    let code = line.split('%').next().unwrap_or(line);
    let code = code.split_once("/*").filter(|(_, rest)| rest.trim_end().ends_with("*/")).map_or(code, |(code, _)| code);
    let is_end = |&at: &usize| !code[..at].ends_with('.') && !code[at + 1..].starts_with('.');
    let ends = memchr::memchr_iter(b'.', code.as_bytes()).filter(is_end).map(|at| at + 1).chain([code.len()]);
    let mut start = 0;
    ends.map(|end| code[std::mem::replace(&mut start, end)..end].trim()).filter(|text| !text.is_empty()).collect()
}

/// Whether a line starts with a fact. A lone word is a fact only if it names a rule.
fn starts_with_a_fact(line: &str) -> bool {
    let is_sure = |fact: Fact| !fact.arguments.is_empty() || matches!(Role::of(fact.predicate), Role::Switch(_));
    line.starts_with(|first: char| first.is_ascii_lowercase())
        && line.contains('.')
        && statements(line).first().and_then(|first| Fact::parse(first)).is_some_and(is_sure)
}

pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    if !starts_with_a_fact(ahead.trimmed()) {
        return None;
    }
    let (mut facts, mut text, mut end) = (Facts::default(), ahead.text, ahead.text);
    let mut is_in_comment = false;
    while text.line - end.line <= LONGEST_BREAK {
        let above = text;
        let Some((number, line)) = text.next().map(|(number, line)| (number, line.trim())) else {
            if text.is_whole {
                break;
            }
            return Some(Block::Unfinished);
        };
        is_in_comment |= line.starts_with("%*") || line.starts_with("/*");
        if is_in_comment {
            is_in_comment = !line.contains("*%") && !line.contains("*/");
        } else if starts_with_a_fact(line) || facts.starts_like_a_given(line) {
            let between = Text { rest: &end.rest[..end.rest.len() - above.rest.len()], ..end };
            facts.doubts.extend(typed::doubts_in(between));
            facts.doubts.extend(mentions::in_words(line.split_once('%').map_or("", |(_, comment)| comment), number));
            if let Err(fault) = statements(line).iter().try_for_each(|statement| facts.add(number, statement)) {
                return Some(ahead.line_of(vec![Found::Fatal(Some(number), fault)]));
            }
            end = text;
        } else if facts.givens.is_empty() && !line.is_empty() && !line.starts_with(['%', '#']) && !line.contains(":-") {
            break;
        }
    }
    Some(ahead.block_before(end.rest, facts.finish(ahead.options)))
}

/// What the facts have stated so far.
#[derive(Default)]
struct Facts {
    /// The line and the predicate of the first given.
    first: Option<(u64, String)>,
    givens: Vec<[usize; 3]>,
    size: Option<usize>,
    rules: Vec<Rule>,
    doubts: Doubts,
}

impl Facts {
    /// Whether a statement is part of a given, or starts with one. A rule of the program starts with variables.
    fn starts_like_a_given(&self, statement: &str) -> bool {
        let Some((_, predicate)) = self.first.as_ref().filter(|_| !statement.is_empty()) else { return false };
        match statement.strip_prefix(predicate).and_then(|rest| rest.strip_prefix('(')) {
            Some(rest) => rest.is_empty() || rest.starts_with(|first: char| first.is_ascii_digit()),
            None => predicate.starts_with(statement),
        }
    }

    fn add(&mut self, line: u64, statement: &str) -> Result<(), Fault> {
        let fact = Fact::parse(statement);
        let numbers = fact.as_ref().and_then(Fact::numbers).unwrap_or_default();
        let (predicate, arguments) = fact.map_or((statement, ""), |fact| (fact.predicate, fact.arguments));
        let are_triples = !numbers.is_empty() && numbers.iter().all(|numbers| numbers.len() == 3);
        match (Role::of(predicate), arguments) {
            (Role::Switch(_), "0" | "false") => {}
            (Role::Switch(rules), "" | "1" | "true") => {
                self.rules.extend_from_slice(rules);
                // The doubt holds for any puzzle that these facts are not part of.
                self.doubts.extend(mentions::in_words(predicate, line));
            }
            _ if are_triples && !mentions::names_a_rule(predicate) => {
                numbers.iter().try_for_each(|given| self.add_given(line, predicate, [given[0], given[1], given[2]]))?;
            }
            _ if self.starts_like_a_given(statement) => {
                return Err(Fault::expected(statement, "a whole fact of a row, a column and a digit"));
            }
            _ if ["size", "n", "gridsize", "boardsize"].contains(&&*bare(predicate)) => {
                self.size = arguments.parse().ok().filter(|size| USUAL_SIZES.contains(size));
            }
            // A fact such as `digit(1..9).` says only which numbers there are.
            _ if arguments.contains(',') || arguments.is_empty() => {
                self.doubts.add(About::Field(predicate.into()).on(line))
            }
            _ => self.doubts.extend(mentions::in_words(statement, line)),
        }
        Ok(())
    }

    fn add_given(&mut self, line: u64, predicate: &str, given: [usize; 3]) -> Result<(), Fault> {
        let (_, first) = self.first.get_or_insert_with(|| (line, predicate.into()));
        if predicate != first {
            return Err(Fault::TwoPredicates([first.clone(), predicate.into()]));
        } else if given.iter().any(|&number| number > Shape::MAX_SIZE) || self.givens.len() == Shape::MAX_SIZE.pow(2) {
            return Err(Fault::OverLimit { what: "these facts make a board that is larger", limit: "64x64" });
        }
        self.givens.push(given);
        Ok(())
    }

    fn finish(self, options: &ReadOptions) -> Vec<Found> {
        let draft = self.first.as_ref().map(|&(line, _)| Found::entry(line, self.draft(line, options)));
        Found::doubts(self.doubts).into_iter().chain(draft).collect()
    }

    fn draft(&self, line: u64, options: &ReadOptions) -> Result<Draft, Fault> {
        // Rows and columns count from 1, unless one of them is 0.
        let first = usize::from(self.givens.iter().all(|&[row, column, _]| row > 0 && column > 0));
        let needed = |&[row, column, digit]: &[usize; 3]| (row.max(column) + 1 - first).max(digit);
        let needed = self.givens.iter().map(needed).max().unwrap_or(0);
        let usual = USUAL_SIZES.into_iter().find(|&size| size >= needed).unwrap_or(needed);
        let stated = options.shape.map(Shape::size).or(self.size).filter(|&size| size >= needed);
        let size = stated.unwrap_or(usual);
        let mut grid = vec![0; size * size];
        for &[row, column, digit] in &self.givens {
            let cell = (row - first) * size + column - first;
            if ![0, digit as u8].contains(&grid[cell]) {
                return Err(Fault::bad_cell(cell, size, format!("both {} and {digit}", grid[cell])));
            }
            grid[cell] = digit as u8;
        }
        let mut draft = Draft { rules: self.rules.clone(), ..Draft::of_digits(line, &grid) };
        if stated.is_none() && self.givens.len() < size {
            draft.doubt(About::Other("the lack of a size beside so few facts"));
        }
        Ok(draft)
    }
}
