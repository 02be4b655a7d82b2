//! Fits text to a plot: it wraps sentences, and shortens names so that no two become alike.

use std::collections::HashSet;

use crate::report::text::spelled_out;

/// A generous width for a small letter, in the plot's units, since the reader's font is not known.
const LETTER_WIDTH: f64 = 8.2;
/// The same in a sentence of small print. A sentence averages out its wide and narrow letters, so it needs less to spare.
const SMALL_LETTER_WIDTH: f64 = 7.0;
/// Room for a name that stands on a line of its own, in small letters.
pub(super) const LONG: usize = 40;

/// How wide a text is drawn.
pub(super) fn width(text: &str) -> f64 {
    LETTER_WIDTH * text.chars().map(relative_width).sum::<f64>()
}

/// A paragraph of small print, in lines of at most this width.
pub(super) fn wrapped_small(paragraph: &str, width: f64) -> Vec<String> {
    let room = width / SMALL_LETTER_WIDTH;
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        let fits =
            |line: &String| line.chars().chain([' ']).chain(word.chars()).map(relative_width).sum::<f64>() <= room;
        match lines.last_mut() {
            Some(line) if fits(line) => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A character's width in small letters. Capitals need more room, and East Asian characters still more.
fn relative_width(symbol: char) -> f64 {
    match symbol {
        '\u{2e80}'.. | 'W' | 'M' | 'm' | 'w' | '@' | '…' => 1.6,
        'i' | 'l' | 't' | 'f' | 'j' | 'r' | ':' | '.' | '-' | ' ' => 0.65,
        _ if symbol.is_uppercase() => 1.25,
        _ => 1.0,
    }
}

/// A label for each name, in the room of `most` small letters. Names that differ get labels that differ.
pub(super) fn shortened<'a>(names: impl IntoIterator<Item = &'a str>, most: usize) -> Vec<String> {
    let names: Vec<Vec<char>> = names.into_iter().map(|name| spelled_out(name).chars().collect()).collect();
    let room = most as f64;
    let elided: Vec<String> = names.iter().map(|name| elide_middle(name, room)).collect();
    let mut labels = Vec::new();
    let mut used = HashSet::new();
    for (index, name) in names.iter().enumerate() {
        let lookalikes = (0..names.len()).filter(|&other| other != index && elided[other] == elided[index]);
        let shared = |other: usize| name.iter().zip(&names[other]).take_while(|(a, b)| a == b).count();
        let mut label = match lookalikes.map(shared).max() {
            Some(difference) => elide_around(name, difference, room),
            None => elided[index].clone(),
        };
        if !used.insert(label.clone()) {
            label += &format!(" #{}", index + 1);
        }
        labels.push(label);
    }
    labels
}

/// How many of the characters fit in the room.
fn count_fitting<'a>(symbols: impl Iterator<Item = &'a char>, mut room: f64) -> usize {
    let fits = |&&symbol: &&char| {
        room -= relative_width(symbol);
        room >= 0.0
    };
    symbols.take_while(fits).count()
}

/// The name if it fits, and else its start and its end.
fn elide_middle(name: &[char], room: f64) -> String {
    if count_fitting(name.iter(), room) == name.len() {
        return name.iter().collect();
    }
    let head = count_fitting(name.iter(), room / 2.0 - 1.0);
    let tail = count_fitting(name.iter().rev(), room / 2.0 - 1.0);
    name[..head].iter().chain(&['…']).chain(&name[name.len() - tail..]).collect()
}

/// The start of the name, and the part around the position at which it differs from another.
fn elide_around(name: &[char], difference: usize, room: f64) -> String {
    let head = count_fitting(name.iter(), room / 4.0);
    let start = (difference - count_fitting(name[..difference].iter().rev(), room / 4.0)).max(head);
    let end = start + count_fitting(name[start..].iter(), room * 0.75 - 4.0);
    let mut label: String = name[..head].iter().collect();
    if start > head {
        label.push('…');
    }
    label.extend(&name[start..end]);
    if end < name.len() {
        label.push('…');
    }
    label
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_get_short_labels_that_show_where_they_differ() {
        let padding = "x".repeat(44);
        let names = ["sat".into(), format!("{padding}A{padding}"), format!("{padding}B{padding}"), padding + "end"];
        let labels = shortened(names.iter().map(String::as_str), 20);
        assert_eq!(labels, ["sat", "xxxxx…xxxxxAxxxx…", "xxxxx…xxxxxBxxxx…", "xxxxxxxxx…xxxxxxend"]);
    }

    #[test]
    fn labels_differ_even_where_no_one_part_tells_the_names_apart() {
        let padding = "x".repeat(30);
        let names =
            ["AA", "AB", "BA", "BB"].map(|pair| format!("{padding}{}{padding}{}{padding}", &pair[..1], &pair[1..]));
        let labels = shortened(names.iter().map(String::as_str), 20);
        assert_eq!(labels.iter().collect::<HashSet<_>>().len(), 4, "{labels:?}");
    }
}
