//! Lowers an expression to primitives.
//!
//! Each side of an outermost `&&` is a constraint of its own. One over a cell or two is tabulated. A wider one becomes an
//! automaton that reads its cells in turn, and whose state is what is left of the expression. After the digits 2 and 3,
//! `a + b + c == 9` is `5 + c == 9`, just as after 1 and 4. So a long sum has few states, where its table would be huge.

use std::collections::HashSet;

use super::{Binary, Expression, Token, evaluate, variables};
use crate::board::Cell;
use crate::model::Lowering;

const TRUE: Token = Token::Number(1);
const FALSE: Token = Token::Number(0);

impl Expression {
    pub(in crate::board::data) fn lower(&self, cells: &[Cell], out: &mut Lowering) {
        for conjunct in conjuncts(&self.tokens) {
            let mut seen = HashSet::new();
            let used: Vec<usize> = variables(conjunct).filter(|&variable| seen.insert(variable)).collect();
            match used[..] {
                [] | [_] => {
                    let cell = cells[used.first().copied().unwrap_or(0)];
                    out.domain(cell, |digit| evaluate(conjunct, |_| digit) == Some(1));
                }
                [first, second] => tabulate(conjunct, first, [(cells[first], cells[second])], out),
                _ => unroll(conjunct, &used, cells, out),
            }
        }
    }

    /// Lowers an expression over `a` and `b`, for each of these pairs.
    pub(in crate::board::data) fn lower_on_pairs(&self, pairs: impl Iterator<Item = (Cell, Cell)>, out: &mut Lowering) {
        tabulate(&self.tokens, 0, pairs, out);
    }
}

/// Adds a table for each pair, whose first cell is the variable `first`.
fn tabulate(tokens: &[Token], first: usize, pairs: impl IntoIterator<Item = (Cell, Cell)>, out: &mut Lowering) {
    if out.spend(tokens.len() * out.size().pow(2) / 4) {
        out.tables(pairs, |a, b| evaluate(tokens, |variable| if variable == first { a } else { b }) == Some(1));
    }
}

/// Adds the automaton that reads the `used` variables in turn.
fn unroll(tokens: &[Token], used: &[usize], cells: &[Cell], out: &mut Lowering) {
    let next = |(read, rest): &(usize, Vec<Token>), digit: u32, work: &mut usize| {
        *work += rest.len();
        let rest = substitute(rest, used[*read], digit).filter(|rest| rest[..] != [FALSE])?;
        Some((read + 1, rest))
    };
    let line: Vec<Cell> = used.iter().map(|&variable| cells[variable]).collect();
    out.costly_regular(&line, (0, tokens.to_vec()), next, |(_, rest)| rest[..] == [TRUE]);
}

/// The parts that the outermost `&&`s join, in order.
fn conjuncts(tokens: &[Token]) -> Vec<&[Token]> {
    let mut parts = Vec::new();
    // Reading from the end, `missing` counts the operands that the part which ends at `end` still lacks.
    let (mut end, mut missing) = (tokens.len(), 1);
    for (index, token) in tokens.iter().enumerate().rev() {
        match token {
            Token::Binary(Binary::And) if index + 1 == end => end = index,
            Token::Binary(_) => missing += 1,
            Token::Unary(_) => {}
            Token::Number(_) | Token::Variable(_) if missing > 1 => missing -= 1,
            Token::Number(_) | Token::Variable(_) => {
                parts.push(&tokens[index..end]);
                end = index;
            }
        }
    }
    parts.reverse();
    parts
}

/// An operand of a partly evaluated expression.
#[derive(Clone, Copy)]
struct Operand {
    /// Where its tokens begin.
    start: usize,
    /// Its value, if that is known. It is then one token.
    value: Option<i64>,
    /// Whether it may yet divide by zero.
    may_fail: bool,
}

/// What is left of an expression once a variable has a digit, and all that can be worked out is. It is `None` after a
/// division by zero.
fn substitute(tokens: &[Token], variable: usize, digit: u32) -> Option<Vec<Token>> {
    let mut rest = Vec::with_capacity(tokens.len());
    let mut operands: Vec<Operand> = Vec::new();
    for &token in tokens {
        let leaf = |value| Operand { start: rest.len(), value, may_fail: false };
        let operand = match token {
            Token::Number(number) => leaf(Some(number)),
            Token::Variable(other) => leaf((other == variable).then_some(digit.into())),
            Token::Unary(operator) => {
                let operand = operands.pop()?;
                Operand { value: operand.value.map(|value| operator.apply(value)), ..operand }
            }
            Token::Binary(operator) => {
                let right = operands.pop()?;
                combine(operator, operands.pop()?, right)?
            }
        };
        if operand.value.is_some() {
            rest.truncate(operand.start);
        }
        rest.push(operand.value.map_or(token, Token::Number));
        operands.push(operand);
    }
    Some(rest)
}

/// What is known of the result of an operator. It is `None` after a division by zero.
fn combine(operator: Binary, left: Operand, right: Operand) -> Option<Operand> {
    let divides = matches!(operator, Binary::Divide | Binary::Remainder);
    let may_fail = left.may_fail || right.may_fail || divides && right.value.is_none_or(|divisor| divisor == 0);
    let value = match (operator, left.value, right.value) {
        (_, Some(left), Some(right)) => Some(operator.apply(left, right)?),
        _ if may_fail => None,
        (Binary::Or, Some(1), _) | (Binary::Or, _, Some(1)) => Some(1),
        (Binary::And, Some(0), _) | (Binary::And, _, Some(0)) => Some(0),
        _ => None,
    };
    Some(Operand { start: left.start, value, may_fail })
}
