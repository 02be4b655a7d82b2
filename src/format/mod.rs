//! Puzzle text in and out.

pub(crate) mod builtin;

use crate::board::{Board, Rules, Shape};

impl std::str::FromStr for Board {
    type Err = crate::BoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let givens: Vec<u8> = text.chars().map(|symbol| symbol.to_digit(36).unwrap_or(0) as u8).collect();
        Board::new(Rules::classic(Shape::for_size(givens.len().isqrt())?), &givens)
    }
}
