//! The facts of answer set programming and Prolog: `initial(1,2,7).` gives row 1, column 2 the digit 7.
//!
//! The predicate may have any name. All the facts of an input make one puzzle.

use crate::board::{Board, Rule, Shape};
use crate::format::collector::Collector;
use crate::format::error::quoted;
use crate::format::field_names::{Role, has_rule_word};
use crate::format::forms::extra_fields::unsupported_layout;
use crate::format::rule_names::bare;
use crate::format::{Puzzle, ReadOptions};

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

/// What the facts of an input have stated so far.
#[derive(Default)]
pub(crate) struct Facts {
    /// The line and the predicate of the first given.
    first: Option<(u64, String)>,
    givens: Vec<[usize; 3]>,
    size: Option<usize>,
    rules: Vec<Rule>,
    /// The line of the first fact that names a rule.
    rule_line: Option<u64>,
    /// The first predicate that names a rule which cannot be read from facts.
    unread_rule: Option<String>,
}

impl Facts {
    /// The statements on a line, if it starts with a fact or with a damaged given. A lone word is a fact only if it
    /// names a rule.
    pub(crate) fn statements_on<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        let statements = line.starts_with(|first: char| first.is_ascii_lowercase()).then(|| statements(line))?;
        let is_sure = |fact: Fact| !fact.arguments.is_empty() || Role::of(fact.predicate).is_one_rule(fact.predicate);
        let first = statements.first()?;
        (Fact::parse(first).is_some_and(is_sure) || self.starts_like_a_given(first)).then_some(statements)
    }

    /// Whether a statement is part of a given, or starts with one. A rule of the program starts with variables.
    fn starts_like_a_given(&self, statement: &str) -> bool {
        let Some((_, predicate)) = &self.first else { return false };
        match statement.strip_prefix(predicate).and_then(|rest| rest.strip_prefix('(')) {
            Some(rest) => rest.is_empty() || rest.starts_with(|first: char| first.is_ascii_digit()),
            None => predicate.starts_with(statement),
        }
    }

    pub(crate) fn read(&mut self, line: u64, statements: &[&str], collector: &mut Collector) {
        if let Err(cause) = statements.iter().try_for_each(|statement| self.read_statement(line, statement, collector))
        {
            collector.give_up(Some(line), cause);
        }
    }

    fn read_statement(&mut self, line: u64, statement: &str, collector: &mut Collector) -> Result<(), String> {
        let fact = Fact::parse(statement);
        let numbers = fact.as_ref().and_then(Fact::numbers).unwrap_or_default();
        let (predicate, arguments) = fact.map_or(("", ""), |fact| (fact.predicate, fact.arguments));
        let role = Role::of(predicate);
        if role.is_one_rule(predicate) || has_rule_word(predicate) {
            self.rule_line.get_or_insert(line);
            match (role, arguments) {
                (Role::Switch(rules), "" | "1" | "true") => self.rules.extend_from_slice(rules),
                (Role::Switch(_), "0" | "false") => {}
                _ => self.unread_rule = self.unread_rule.take().or(Some(predicate.into())),
            }
        } else if !numbers.is_empty() && numbers.iter().all(|numbers| numbers.len() == 3) {
            for given in numbers {
                self.add(line, predicate, [given[0], given[1], given[2]])?;
            }
        } else if self.starts_like_a_given(statement) {
            return Err(format!("{} is not a whole fact of a row, a column and a digit", quoted(statement)));
        } else if ["size", "n", "gridsize", "boardsize"].contains(&&*bare(predicate)) {
            self.size = arguments.parse().ok().filter(|size| USUAL_SIZES.contains(size));
        } else if arguments.is_empty() || arguments.contains(',') {
            // A fact with one argument, such as `digit(1..9).`, says only which numbers there are.
            collector.pass_over(line, &quoted(if predicate.is_empty() { statement } else { predicate }));
        }
        Ok(())
    }

    fn add(&mut self, line: u64, predicate: &str, given: [usize; 3]) -> Result<(), String> {
        let (_, first) = self.first.get_or_insert_with(|| (line, predicate.into()));
        if predicate != first {
            let (first, second) = (quoted(first), quoted(predicate));
            return Err(format!("{first} and {second} both have three numbers; keep only the facts of the givens"));
        } else if given.iter().any(|&number| number > Shape::MAX_SIZE) {
            return Err(format!("this fact has a number above {}, which fits no board", Shape::MAX_SIZE));
        } else if self.givens.len() == Shape::MAX_SIZE.pow(2) {
            return Err("there are more facts than any board has cells".into());
        }
        self.givens.push(given);
        Ok(())
    }

    /// Queues the puzzle. If there are only a few facts and the input has other puzzles, the facts are taken for
    /// program text and passed over.
    pub(crate) fn finish(&self, collector: &mut Collector) {
        match &self.first {
            Some((line, predicate)) if collector.total > 0 && self.givens.len() < Shape::MIN_SIZE => {
                collector.pass_over(*line, &format!("the facts {}", quoted(predicate)));
            }
            &Some((line, _)) => {
                collector.push(line, self.board(&collector.options).map(|board| Puzzle::bare(board, line)))
            }
            None => self.rule_line.into_iter().for_each(|line| collector.pass_over(line, "a fact that states a rule")),
        }
    }

    fn board(&self, options: &ReadOptions) -> Result<Board, String> {
        if let Some(predicate) = &self.unread_rule {
            return Err(unsupported_layout(predicate));
        }
        // Rows and columns count from 1, unless one of them is 0.
        let first = usize::from(self.givens.iter().all(|&[row, column, _]| row > 0 && column > 0));
        let needed = |&[row, column, digit]: &[usize; 3]| (row.max(column) + 1 - first).max(digit);
        let needed = self.givens.iter().map(needed).max().unwrap_or(0);
        let usual = USUAL_SIZES.into_iter().find(|&size| size >= needed).unwrap_or(needed);
        let size = options.shape.map(Shape::size).or(self.size).filter(|&size| size >= needed).unwrap_or(usual);
        let rules = options.rules_for(size, None, self.rules.clone())?;
        let mut grid = vec![0; size * size];
        for &[row, column, digit] in &self.givens {
            let cell = (row - first) * size + column - first;
            if ![0, digit as u8].contains(&grid[cell]) {
                return Err(format!(
                    "the facts give {} both {} and {digit}",
                    rules.shape().cell_name(cell),
                    grid[cell]
                ));
            }
            grid[cell] = digit as u8;
        }
        Board::new(rules, &grid).map_err(|error| error.to_string())
    }
}
