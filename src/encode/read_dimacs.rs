//! Reads a user's formula from DIMACS, in which variable `cell * N + digit` is true when the cell holds the digit.
//!
//! The variables that occur are numbered afresh, in the same order. The result is a [`Cnf`] like one of our own, so
//! every engine treats it alike, and a solution is excluded by its choices alone, whatever its helpers are.

use super::choice_variables::Choices;
use super::clauses::Clauses;
use super::cnf::Cnf;
use super::language::MalformedModel;
use crate::model::Model;

/// The largest number of a variable. It is over a hundred for each choice of a 64x64 board.
const MOST_VARIABLES: usize = 1 << 25;
const HEADER: &str = "`p cnf VARIABLES CLAUSES`";

impl<'a> Cnf<'a> {
    pub(crate) fn read_dimacs(model: Model<'a>, text: &str) -> Result<Self, MalformedModel> {
        let literals = read_literals(text)?;
        let largest = literals.iter().map(|literal| literal.unsigned_abs() as usize).max().unwrap_or(0);
        let mut occurs = vec![false; largest + 1];
        for literal in &literals {
            occurs[literal.unsigned_abs() as usize] = true;
        }
        let variables = || (1..=largest).filter(|&variable| occurs[variable]);
        let mut new_numbers = vec![0; largest + 1];
        for (variable, number) in variables().zip(1..) {
            new_numbers[variable] = number;
        }

        let size = model.size();
        let choice_of = |variable: usize| ((variable - 1) / size, ((variable - 1) % size + 1) as u8);
        let choice_variables = variables().take_while(|&variable| variable <= model.cells() * size);
        let choices = Choices::mentioned(model, choice_variables.map(choice_of));
        let mut clauses = Clauses::new(variables().count());
        let renumbered = |literal: &i32| new_numbers[literal.unsigned_abs() as usize] * literal.signum();
        for clause in literals.split_inclusive(|&literal| literal == 0) {
            clauses.add(clause[..clause.len() - 1].iter().map(renumbered));
        }
        Ok(Self { choices, clauses, parts: Vec::new() })
    }
}

pub(super) fn starts_with_header(text: &str) -> bool {
    numbered_lines(text).next().is_some_and(|(_, line)| line.split_whitespace().take(2).eq(["p", "cnf"]))
}

/// The lines that are neither blank nor comments.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with(['c', '#']))
}

/// The literals of all the clauses, each of which ends in 0. They must keep to the header, or the text may be cut short.
fn read_literals(text: &str) -> Result<Vec<i32>, MalformedModel> {
    let mut lines = numbered_lines(text);
    let (number, header) =
        lines.next().ok_or_else(|| MalformedModel::as_a_whole(format!("it has no line {HEADER}")))?;
    let (variables, promised) =
        read_header(header).ok_or_else(|| MalformedModel::at(number, format!("DIMACS starts with {HEADER}")))?;
    let mut literals = Vec::new();
    for (number, line) in lines {
        for word in line.split_ascii_whitespace() {
            literals.push(read_literal(word, variables).map_err(|cause| MalformedModel::at(number, cause))?);
        }
    }
    let clauses = literals.iter().filter(|&&literal| literal == 0).count();
    if literals.last().is_some_and(|&literal| literal != 0) {
        Err(MalformedModel::as_a_whole("its last clause does not end in 0"))
    } else if clauses != promised {
        Err(MalformedModel::at(number, format!("the clauses that follow number {clauses}")))
    } else {
        Ok(literals)
    }
}

/// The numbers of variables and of clauses that a header states.
fn read_header(line: &str) -> Option<(usize, usize)> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["p", "cnf", variables, clauses] => Some((variables.parse().ok()?, clauses.parse().ok()?)),
        _ => None,
    }
}

fn read_literal(word: &str, variables: usize) -> Result<i32, String> {
    let literal: i32 = word.parse().map_err(|_| "a clause is whole numbers with spaces between, and then 0")?;
    match literal.unsigned_abs() as usize {
        variable if variable > variables => Err(format!("the header has only {variables} variables")),
        variable if variable > MOST_VARIABLES => Err(format!("variables may go up to {MOST_VARIABLES}")),
        _ => Ok(literal),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    /// Its blanks are r1c2, which must be 2, and r1c3, which must be 3.
    fn board() -> Board {
        "1..4341221434321".parse().unwrap()
    }

    #[test]
    fn variables_that_occur_keep_their_meaning_and_a_given_needs_none() {
        let board = board();
        let text = "c two cells\r\np cnf 900 3\r\n6 7 900 0 -6\r\n-7 0\r\n\r\n11 0";
        let cnf = Cnf::read_dimacs(board.model().unwrap(), text).unwrap();
        assert_eq!(cnf.choices.list(), [(1, 2), (1, 3), (2, 3)]);
        assert_eq!(cnf.clauses.iter().collect::<Vec<_>>(), [&[1, 2, 4][..], &[-1, -2], &[3]]);
        let grid = cnf.decode([1, -2, 3, 4]);
        assert!(board.check(&grid).is_ok());
        assert_eq!(cnf.blocking_clause(&grid), [-1, -3], "the helper is no part of a solution");
        assert_eq!(cnf.decode([1, 2, 3])[..4], [1, 0, 3, 4], "two digits in a cell are no solution");
    }

    #[test]
    fn a_malformed_formula_is_refused_at_its_line() {
        let cases = [
            ("", None),
            ("c a comment\n1 0", Some(2)),
            ("p cnf 9\n1 0", Some(1)),
            ("p cnf 9 2\n1 0", Some(1)),
            ("p cnf 9 1\n1 0\n2 0", Some(1)),
            ("p cnf 9 1\n1 0\n2", None),
            ("p cnf 9 1\n[1, 2] 0", Some(2)),
            ("p cnf 9 1\n-10 0", Some(2)),
            ("p cnf 4000000000 1\n-2147483648 0", Some(2)),
        ];
        let board = board();
        for (text, line) in cases {
            assert_eq!(Cnf::read_dimacs(board.model().unwrap(), text).unwrap_err().line, line, "{text}");
        }
    }
}
