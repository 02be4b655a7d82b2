//! The rules `holds` and `pairs`: an arithmetic condition on digits, such as `abs(a - b) != 2`.
//!
//! An expression is kept in postfix order, so `abs(a - b) != 2` is `a b - abs 2 !=`, and nothing that walks it needs
//! recursion. Truth is 1 and falsehood 0. Every part is evaluated, so a division by zero anywhere makes the whole false.
//! The parser has shown that no value overflows.

mod lower;
mod parse;

use smallvec::SmallVec;

/// One step of an expression in postfix order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Token {
    Number(i64),
    /// The digit of the clue's cell with this index.
    Variable(usize),
    Unary(Unary),
    Binary(Binary),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Unary {
    Negate,
    Not,
    Abs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Binary {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Expression {
    tokens: Vec<Token>,
    /// The text before each variable, and after the last. The names of cells change when a board is mirrored.
    text_between: Vec<String>,
}

impl Expression {
    /// Whether it is true when the variables have these digits.
    pub(super) fn is_true_of(&self, digits: &[u32]) -> bool {
        evaluate(&self.tokens, |variable| digits[variable]) == Some(1)
    }

    /// The expression as it was written, given the name of each variable.
    pub(super) fn text(&self, name_of: impl Fn(usize) -> String) -> String {
        let names = variables(&self.tokens).map(name_of).chain([String::new()]);
        self.text_between.iter().zip(names).map(|(text, name)| format!("{text}{name}")).collect()
    }
}

/// Each use of a variable, in the order of the text.
fn variables(tokens: &[Token]) -> impl Iterator<Item = usize> {
    tokens.iter().filter_map(|token| if let Token::Variable(variable) = *token { Some(variable) } else { None })
}

/// The value of an expression, unless it divides by zero.
fn evaluate(tokens: &[Token], digit_of: impl Fn(usize) -> u32) -> Option<i64> {
    let mut stack = SmallVec::<[i64; 8]>::new();
    for &token in tokens {
        let value = match token {
            Token::Number(number) => number,
            Token::Variable(variable) => digit_of(variable).into(),
            Token::Unary(operator) => operator.apply(stack.pop()?),
            Token::Binary(operator) => {
                let right = stack.pop()?;
                operator.apply(stack.pop()?, right)?
            }
        };
        stack.push(value);
    }
    stack.pop()
}

impl Unary {
    fn apply(self, value: i64) -> i64 {
        match self {
            Self::Negate => -value,
            Self::Not => 1 - value,
            Self::Abs => value.abs(),
        }
    }
}

impl Binary {
    /// The result, unless it is a division by zero. Division rounds towards zero.
    fn apply(self, left: i64, right: i64) -> Option<i64> {
        Some(match self {
            Self::Or => left | right,
            Self::And => left & right,
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left.checked_div(right)?,
            Self::Remainder => left.checked_rem(right)?,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        })
    }
}
