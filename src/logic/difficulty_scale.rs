//! The scale of difficulty, from Nicolas Juillerat's Sudoku Explainer, and its bands from easy to diabolical.

use std::fmt;
use std::str::FromStr;

/// A rating in tenths: 32 stands for 3.2.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Difficulty(pub(crate) u8);

impl Difficulty {
    pub(crate) const MAX: Self = Self(u8::MAX);

    pub(crate) fn number(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    pub(super) fn plus(self, tenths: usize) -> Self {
        Self(self.0.saturating_add(tenths as u8))
    }

    /// The rating of a chain of this base whose proof has `length` statements.
    pub(super) fn for_length(self, length: u32) -> Self {
        self.plus((0..).take_while(|&tenths| length > longest(tenths)).count())
    }

    /// The most statements that a chain of this base can have without being rated above `limit`.
    pub(super) fn longest_within(self, limit: Self) -> u32 {
        limit.0.checked_sub(self.0).map_or(0, longest)
    }

    /// The word for it, from `easy` to `diabolical`.
    pub(crate) fn band(self) -> &'static str {
        BANDS.iter().rfind(|(_, range)| range.lowest <= self).unwrap_or(&BANDS[0]).0
    }
}

/// The longest chain that adds at most `tenths` to its base.
///
/// A chain costs a tenth more each time that its length, less two, passes 4, 6, 8, 12, 16, 24, 32 and so on.
fn longest(tenths: u8) -> u32 {
    let start: u32 = if tenths.is_multiple_of(2) { 4 } else { 6 };
    start.saturating_mul(2u32.saturating_pow(u32::from(tenths / 2))).saturating_add(2)
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// The ratings from one to another, both included. It parses from `4.0-5.0`, `4.2`, `7-`, `hard` or `easy-medium`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RatingRange {
    pub(crate) lowest: Difficulty,
    pub(crate) highest: Difficulty,
}

/// The words, with the limits that the Sudoku Exchange puzzle bank gives them.
pub(crate) const BANDS: [(&str, RatingRange); 4] = [
    ("easy", RatingRange::tenths(0, 14)),
    ("medium", RatingRange::tenths(15, 24)),
    ("hard", RatingRange::tenths(25, 49)),
    ("diabolical", RatingRange::tenths(50, u8::MAX)),
];

impl RatingRange {
    pub(crate) const ANY: Self = Self::tenths(0, u8::MAX);

    const fn tenths(lowest: u8, highest: u8) -> Self {
        Self { lowest: Difficulty(lowest), highest: Difficulty(highest) }
    }

    pub(crate) fn contains(self, difficulty: Difficulty) -> bool {
        (self.lowest..=self.highest).contains(&difficulty)
    }

    /// The range of one number or word.
    fn of_end(text: &str) -> Result<Self, String> {
        if let Some((_, range)) = BANDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
            return Ok(*range);
        }
        match text.parse::<f64>().map(|number| number * 10.0) {
            Ok(tenths) if (0.0..=200.0).contains(&tenths) => {
                // The margin absorbs the error in a product such as 4.1 * 10.
                Ok(Self::tenths((tenths - 1e-6).ceil() as u8, (tenths + 1e-6).floor() as u8))
            }
            _ => Err(format!(
                "`{text}` is not a rating; write a number from 0 to 20, a range such as 4.0-5.0, or easy, medium, hard \
                 or diabolical"
            )),
        }
    }
}

impl FromStr for RatingRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (from, to) = text.split_once(['-', '–']).unwrap_or((text, text));
        let lowest = Self::of_end(from.trim())?.lowest;
        let highest = if to.is_empty() { Difficulty::MAX } else { Self::of_end(to.trim())?.highest };
        if lowest > highest {
            return Err(format!("no rating lies in `{text}`; ratings go in tenths, and the lower end comes first"));
        }
        Ok(Self { lowest, highest })
    }
}

impl fmt::Display for RatingRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.highest {
            Difficulty::MAX => write!(f, "{}-", self.lowest),
            highest if highest == self.lowest => write!(f, "{highest}"),
            highest => write!(f, "{}-{highest}", self.lowest),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_costs_a_tenth_more_at_each_threshold() {
        let ratings = [6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 98, 99].map(|length| Difficulty(70).for_length(length).0);
        assert_eq!(ratings, [70, 71, 71, 72, 72, 73, 73, 74, 74, 75, 79, 80]);
    }

    #[test]
    fn ranges_include_both_ends_and_take_words() {
        let read = |text: &str| text.parse::<RatingRange>().map(|range| range.to_string()).ok();
        let good = ["4.0-5.0", "4.2", "7-", "hard", "Easy-medium", "4.15-4.35"].map(|text| read(text).unwrap());
        assert_eq!(good, ["4.0-5.0", "4.2", "7.0-", "2.5-4.9", "0.0-2.4", "4.2-4.3"]);
        for bad in ["", "-", "5-4", "4.25", "nan", "inf", "-3", "1e9", "tough", "1-2-3"] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }
}
