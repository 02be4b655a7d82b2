//! Text as a report shows it: users' names made safe to stand beside figures, and numbers with their units.

use serde::Serialize;

use crate::results::Quantile;
use crate::support::duration::show;
use crate::support::words::{figure, grouped, plain};

/// Stands in for a value that is not known.
pub(super) const NOTHING: &str = "–";
/// These two marks enclose text whose direction must not affect its neighbours.
pub(super) const ISOLATES: [char; 2] = ['\u{2068}', '\u{2069}'];

/// How a row or a sentence stands out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Tone {
    Plain,
    Quiet,
    Good,
    Doubtful,
    Bad,
}

/// Text for people to read. Control characters are spelled out, and right-to-left names are isolated.
///
/// Without that, `a: 3 wrong` would show its number on the far side of an Arabic or Hebrew name.
pub(super) fn shown(text: &str) -> String {
    let text = spelled_out(text);
    let mut shown = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some(start) = rest.find(is_right_to_left) {
        let end = start + right_to_left_length(&rest[start..]);
        shown += &format!("{}{}{}{}", &rest[..start], ISOLATES[0], &rest[start..end], ISOLATES[1]);
        rest = &rest[end..];
    }
    shown + rest
}

/// Text with escapes for control characters, and for the two code points that XML forbids.
pub(super) fn spelled_out(text: &str) -> String {
    plain(text).replace('\u{fffe}', r"\u{fffe}").replace('\u{ffff}', r"\u{ffff}")
}

/// The length of the right-to-left name that starts the text, with any number that is joined to its end.
fn right_to_left_length(text: &str) -> usize {
    let mut length = 0;
    let mut after_a_space = false;
    for (index, symbol) in text.char_indices() {
        if is_right_to_left(symbol) || symbol.is_ascii_digit() && !after_a_space {
            length = index + symbol.len_utf8();
            after_a_space = false;
        } else if matches!(symbol, ' ' | '-' | '_' | '\'' | '\u{200c}' | '\u{200d}') {
            after_a_space |= symbol == ' ';
        } else {
            break;
        }
    }
    length
}

/// Whether a character is in one of Unicode's blocks for right-to-left scripts, or is the right-to-left mark.
fn is_right_to_left(symbol: char) -> bool {
    matches!(symbol, '\u{590}'..='\u{8ff}' | '\u{200f}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        || matches!(symbol, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

/// A ratio: `12.3×`.
pub(super) fn times(ratio: f64) -> String {
    format!("{}×", figure(ratio))
}

/// An interval: `1.20 to 1.50`, or near 1 with the digit that shows which side an end is on: `1.002 to 1.007`.
pub(super) fn span([low, high]: [f64; 2]) -> String {
    if low > 0.9 && high < 1.1 {
        return format!("{low:.3} to {high:.3}");
    }
    format!("{} to {}", figure(low), figure(high))
}

/// A share from 0 to 1: `75.0%`. It shows as 0 or 100 only if it is exactly that.
pub(super) fn percent(share: f64) -> String {
    let share = if 0.0 < share && share < 1.0 { share.clamp(0.001, 0.999) } else { share };
    format!("{:.1}%", 100.0 * share)
}

/// A mean of whole numbers, which needs no decimals if it is whole too.
pub(super) fn mean(value: f64) -> String {
    if value.fract() == 0.0 { grouped(value as u64) } else { figure(value) }
}

pub(super) fn quantile(quantile: Quantile) -> String {
    match quantile {
        Quantile::Exactly(seconds) => show(seconds),
        Quantile::Above(seconds) => format!(">{}", show(seconds)),
        Quantile::Unknown => NOTHING.into(),
    }
}

pub(super) fn megabytes(bytes: u64) -> String {
    format!("{} MB", figure(bytes as f64 / 1e6))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_right_to_left_name_is_isolated_from_its_neighbours() {
        let marked = |text| shown(text).replace(ISOLATES[0], "[").replace(ISOLATES[1], "]");
        assert_eq!(marked("שרה כהן: 3 wrong."), "[שרה כהן]: 3 wrong.");
        assert_eq!(marked("علي-2, שרה and bob"), "[علي-2], [שרה] and bob");
        assert_eq!(marked("class/שרה.py took שרה 3 ms"), "class/[שרה].py took [שרה] 3 ms");
        assert_eq!(marked("plain: 3"), "plain: 3");
    }

    #[test]
    fn a_share_is_never_rounded_to_all_or_nothing() {
        assert_eq!([0.0, 0.0001, 0.75, 0.9999, 1.0].map(percent), ["0.0%", "0.1%", "75.0%", "99.9%", "100.0%"]);
    }
}
