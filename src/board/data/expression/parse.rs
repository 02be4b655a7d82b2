//! Parses an expression by precedence climbing, and refuses one that is no condition or whose values could overflow.

use std::collections::HashMap;

use super::{Binary, Expression, Token, Unary};
use crate::board::data::json::at_place;
use crate::board::{Cell, named_cell};
use crate::support::words;

/// The most characters in an expression.
const LONGEST: usize = 100_000;

/// The deepest nesting of brackets, signs and functions.
const DEEPEST: usize = 100;

/// How tightly the comparisons bind.
const COMPARISON: u8 = 3;

/// Each operator's text, and how tightly it binds. A text comes before any that it begins with.
const OPERATORS: [(&str, Binary, u8); 13] = [
    ("||", Binary::Or, 1),
    ("&&", Binary::And, 2),
    ("==", Binary::Equal, COMPARISON),
    ("!=", Binary::Unequal, COMPARISON),
    ("<=", Binary::AtMost, COMPARISON),
    (">=", Binary::AtLeast, COMPARISON),
    ("<", Binary::Less, COMPARISON),
    (">", Binary::Greater, COMPARISON),
    ("+", Binary::Add, 4),
    ("-", Binary::Subtract, 4),
    ("*", Binary::Multiply, 5),
    ("/", Binary::Divide, 5),
    ("%", Binary::Remainder, 5),
];

impl Expression {
    /// An expression over cells such as `r1c2`, and those cells in the order in which it first names them.
    pub(in crate::board::data) fn over_cells(text: &str, size: usize) -> Result<(Self, Vec<Cell>), String> {
        let mut cells = Vec::new();
        let mut indexes = HashMap::new();
        let mut variable_named = |name: &str| {
            let cell = named_cell(name, size).ok_or_else(|| format!("a cell from r1c1 to r{size}c{size}"))?;
            Ok(*indexes.entry(cell).or_insert_with(|| {
                cells.push(cell);
                cells.len() - 1
            }))
        };
        let expression = parse(text, size, &mut variable_named)?;
        if cells.is_empty() { Err("it names no cell".into()) } else { Ok((expression, cells)) }
    }

    /// An expression over the variables `a` and `b`.
    pub(in crate::board::data) fn over_a_and_b(text: &str, size: usize) -> Result<Self, String> {
        parse(text, size, &mut |name| ["a", "b"].iter().position(|&known| known == name).ok_or("`a` or `b`".into()))
    }
}

/// Gives the index of the variable with a name, or else says what a variable must be.
type Variables<'a> = &'a mut dyn FnMut(&str) -> Result<usize, String>;

fn parse(text: &str, size: usize, variable_named: Variables) -> Result<Expression, String> {
    if text.len() > LONGEST {
        return Err(format!("it has more than {} characters, which is the limit", words::grouped(LONGEST)));
    }
    let expression = Expression { tokens: Vec::new(), text_between: Vec::new() };
    let mut parser = Parser { text, place: 0, after_variable: 0, depth: 0, size, variable_named, expression };
    let value = parser.operation(0)?;
    if !parser.rest().is_empty() {
        return Err(parser.unexpected("an operator"));
    } else if value != Value::Truth {
        return Err("it is a number, and must be a condition; compare it with something, as in `... == 10`".into());
    }
    parser.expression.text_between.push(text[parser.after_variable..].into());
    Ok(parser.expression)
}

/// What a part of an expression gives.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Value {
    /// True or false. In arithmetic, that is 1 or 0.
    Truth,
    /// A number that is at most this far from 0.
    Number(i64),
}

impl Value {
    fn magnitude(self) -> i64 {
        if let Self::Number(magnitude) = self { magnitude } else { 1 }
    }
}

struct Parser<'a> {
    text: &'a str,
    /// The byte that is read next.
    place: usize,
    /// The byte after the latest variable.
    after_variable: usize,
    depth: usize,
    size: usize,
    variable_named: Variables<'a>,
    expression: Expression,
}

impl<'a> Parser<'a> {
    /// Reads operands that are joined by operators which bind more tightly than `floor`.
    fn operation(&mut self, floor: u8) -> Result<Value, String> {
        let mut left = self.operand()?;
        let mut has_compared = false;
        loop {
            let rest = self.rest();
            let next = OPERATORS.into_iter().find(|(text, ..)| rest.starts_with(text));
            let Some((text, operator, binding)) = next.filter(|&(.., binding)| binding > floor) else {
                return Ok(left);
            };
            let place = self.place;
            if binding == COMPARISON && has_compared {
                return Err(self.error(place, "comparisons cannot be chained; write `a < b && b < c`, or use brackets"));
            }
            has_compared = binding == COMPARISON;
            self.place += text.len();
            let right = self.operation(binding)?;
            left = self.add_binary(operator, left, right, place)?;
        }
    }

    fn operand(&mut self) -> Result<Value, String> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.error(self.place, &format!("it is nested more than {DEEPEST} deep, which is the limit")));
        }
        let value = if self.take("(") {
            let value = self.operation(0)?;
            self.expect(")")?;
            value
        } else if self.take("-") {
            let value = self.operand()?;
            self.add_unary(Unary::Negate, value)
        } else if self.take("!") {
            let place = self.place - 1;
            match self.operand()? {
                Value::Truth => self.add_unary(Unary::Not, Value::Truth),
                Value::Number(_) => {
                    return Err(self.error(place, "`!` needs a condition in brackets, as in `!(a < b)`"));
                }
            }
        } else {
            self.word()?
        };
        self.depth -= 1;
        Ok(value)
    }

    /// Reads a number, a variable or a call of a function.
    fn word(&mut self) -> Result<Value, String> {
        let rest = self.rest();
        let start = self.place;
        let word = &rest[..rest.find(|symbol: char| !symbol.is_ascii_alphanumeric()).unwrap_or(rest.len())];
        if word.is_empty() {
            return Err(self.unexpected("a number, a variable or `(`"));
        }
        self.place += word.len();
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            let number = word.parse().map_err(|_| self.error(start, "this number overflows 64 bits"))?;
            self.expression.tokens.push(Token::Number(number));
            return Ok(Value::Number(number));
        }
        match word {
            "abs" => self.absolute_value(),
            "min" => self.extreme(Binary::Min),
            "max" => self.extreme(Binary::Max),
            _ => self.variable(word, start),
        }
    }

    fn absolute_value(&mut self) -> Result<Value, String> {
        self.expect("(")?;
        let value = self.operation(0)?;
        self.expect(")")?;
        Ok(self.add_unary(Unary::Abs, value))
    }

    /// Reads the arguments of `min` or `max`, of which there may be any number.
    fn extreme(&mut self, operator: Binary) -> Result<Value, String> {
        self.expect("(")?;
        let mut value = Value::Number(self.operation(0)?.magnitude());
        while self.take(",") {
            let next = self.operation(0)?;
            value = self.add_binary(operator, value, next, self.place)?;
        }
        self.expect(")")?;
        Ok(value)
    }

    fn variable(&mut self, name: &str, start: usize) -> Result<Value, String> {
        let variable = (self.variable_named)(name);
        let variable =
            variable.map_err(|kind| self.error(start, &format!("a name must be abs, min, max or {kind}")))?;
        self.expression.tokens.push(Token::Variable(variable));
        self.expression.text_between.push(self.text[self.after_variable..start].into());
        self.after_variable = self.place;
        Ok(Value::Number(self.size as i64))
    }

    fn add_unary(&mut self, operator: Unary, operand: Value) -> Value {
        self.expression.tokens.push(Token::Unary(operator));
        if operator == Unary::Not { Value::Truth } else { Value::Number(operand.magnitude()) }
    }

    fn add_binary(&mut self, operator: Binary, left: Value, right: Value, place: usize) -> Result<Value, String> {
        use Binary::*;
        self.expression.tokens.push(Token::Binary(operator));
        let magnitude = match operator {
            Or | And if left != Value::Truth || right != Value::Truth => {
                return Err(self.error(place, "each side of this operator must be a condition, and not a number"));
            }
            Or | And | Equal | Unequal | Less | AtMost | Greater | AtLeast => return Ok(Value::Truth),
            Add | Subtract => left.magnitude().checked_add(right.magnitude()),
            Multiply => left.magnitude().checked_mul(right.magnitude()),
            Divide => Some(left.magnitude()),
            Remainder => Some(left.magnitude().min(right.magnitude())),
            Min | Max => Some(left.magnitude().max(right.magnitude())),
        };
        magnitude.map(Value::Number).ok_or_else(|| self.error(place, "the result of this could overflow 64 bits"))
    }

    /// The text that is left, after any spaces.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.place..].trim_start();
        self.place = self.text.len() - rest.len();
        rest
    }

    /// Passes over `symbol`, if that comes next.
    fn take(&mut self, symbol: &str) -> bool {
        let is_next = self.rest().starts_with(symbol);
        self.place += if is_next { symbol.len() } else { 0 };
        is_next
    }

    fn expect(&mut self, symbol: &str) -> Result<(), String> {
        if self.take(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    fn unexpected(&mut self, wanted: &str) -> String {
        let meant = [("=", "=="), ("&", "&&"), ("and", "&&"), ("|", "||"), ("or", "||"), ("≠", "!="), ("×", "*")];
        let rest = self.rest();
        let cause = match meant.into_iter().find(|(typed, _)| rest.starts_with(typed)) {
            Some((typed, meant)) => format!("write `{meant}` for `{typed}`"),
            None => format!("{wanted} must come here"),
        };
        self.error(self.place, &cause)
    }

    fn error(&self, place: usize, cause: &str) -> String {
        at_place(self.text, place, cause)
    }
}
