//! The ways in which people write the digits of a board.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::support::words::quoted;

/// The symbols that stand for the digits 1, 2, 3 and so on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub(crate) enum Alphabet {
    /// 1 to 9, then A, B, C: the usual 9x9 digits, and 1-G on a 16x16 board.
    FromOne,
    /// 0 to 9, then A, B, C: hexadecimal on a 16x16 board.
    FromZero,
    /// A, B, C.
    Letters,
    /// Decimal numbers from 1, with something between them.
    Numbers,
    /// Decimal numbers from 0, with something between them.
    NumbersFromZero,
}

const NAMES: [(&str, Alphabet); 5] = [
    ("1-G", Alphabet::FromOne),
    ("0-F", Alphabet::FromZero),
    ("A-P", Alphabet::Letters),
    ("numbers", Alphabet::Numbers),
    ("numbers-from-0", Alphabet::NumbersFromZero),
];

impl Alphabet {
    /// The alphabet for a board that was not read from text: one symbol a digit up to 25x25, and numbers above that.
    pub(crate) const fn usual(size: usize) -> Self {
        if size <= 25 { Self::FromOne } else { Self::Numbers }
    }

    /// The symbols of the digits in order, or none for numbers.
    pub(crate) const fn symbols(self) -> &'static [u8] {
        match self {
            Self::FromOne => b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::FromZero => b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::Letters => b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::Numbers | Self::NumbersFromZero => b"",
        }
    }

    /// How a digit is written. A blank is a dot.
    pub(crate) fn spell(self, digit: u8) -> String {
        let Some(index) = digit.checked_sub(1) else { return ".".into() };
        match self.symbols().get(usize::from(index)) {
            Some(&symbol) => char::from(symbol).into(),
            None if self == Self::NumbersFromZero => index.to_string(),
            None => digit.to_string(),
        }
    }
}

impl FromStr for Alphabet {
    type Err = String;

    /// Reads a name, or any range such as `0-8` or `A-Y`, whose first symbol settles the alphabet.
    fn from_str(text: &str) -> Result<Self, String> {
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|named| named.1);
        let range = match text.as_bytes() {
            [b'1', b'-', _] => Some(Self::FromOne),
            [b'0', b'-', _] => Some(Self::FromZero),
            [b'A' | b'a', b'-', _] => Some(Self::Letters),
            _ => None,
        };
        named.or(range).ok_or_else(|| {
            format!("{} is not an alphabet; the choices are {}", quoted(text), NAMES.map(|named| named.0).join(", "))
        })
    }
}

impl TryFrom<String> for Alphabet {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Alphabet> for &str {
    fn from(alphabet: Alphabet) -> Self {
        NAMES.iter().find(|named| named.1 == alphabet).map_or("", |named| named.0)
    }
}
