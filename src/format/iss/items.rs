//! Cuts one of ISS's strings into items, and reads their plain arguments.

use std::str::FromStr;

use crate::support::words;

/// The deepest nesting of `Replicate`.
const DEEPEST: usize = 8;

/// One `.Type~argument~argument`. The type of givens has an empty name.
#[derive(Debug)]
pub(super) struct Item<'a> {
    pub(super) text: &'a str,
    pub(super) kind: &'a str,
    pub(super) arguments: Vec<&'a str>,
    /// The items between a `Replicate` and its `End`.
    pub(super) children: Vec<Item<'a>>,
}

/// The items of a string with no white space. A type that is not translated is refused here, before any other fault.
pub(super) fn parse(text: &str) -> Result<Vec<Item<'_>>, String> {
    let text = text.strip_prefix('.').ok_or("a string of ISS begins with a dot")?;
    let mut items = Vec::new();
    // Each `Replicate` that is open, with the items before it.
    let mut open: Vec<(Item, Vec<Item>)> = Vec::new();
    for text in text.split('.') {
        let mut parts = text.split('~');
        let kind = parts.next().unwrap_or_default();
        let item = Item { text, kind, arguments: parts.collect(), children: Vec::new() };
        match kind {
            "Replicate" if open.len() == DEEPEST => return Err(format!("`Replicate` is nested over {DEEPEST} deep")),
            "Replicate" => open.push((item, std::mem::take(&mut items))),
            "End" => {
                let (parent, before) = open.pop().ok_or("an `End` closes nothing")?;
                let children = std::mem::replace(&mut items, before);
                items.push(Item { children, ..parent });
            }
            _ => {
                super::translation_of(kind)?;
                items.push(item);
            }
        }
    }
    if open.is_empty() { Ok(items) } else { Err("a `Replicate` has no `End`".into()) }
}

impl<'a> Item<'a> {
    /// The first argument, and the others.
    pub(super) fn split_first(&self) -> Result<(&'a str, &[&'a str]), String> {
        self.arguments.split_first().map(|(&first, rest)| (first, rest)).ok_or_else(|| "it has no arguments".into())
    }

    /// Says what is wrong with this item.
    pub(super) fn fault(&self, cause: &str) -> String {
        format!("in `.{}`: {cause}", words::start_of(self.text, 40))
    }
}

pub(super) fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("`{}` is not a number that can stand there", words::start_of(text, 20)))
}

/// Numbers with `_` between.
pub(super) fn numbers<T: FromStr>(text: &str) -> Result<Vec<T>, String> {
    text.split('_').map(number).collect()
}

/// The six bits that each character of a text stands for, in the Base64 of web addresses.
pub(super) fn sextets(text: &str) -> Result<Vec<u8>, String> {
    const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let value = |symbol| ALPHABET.find(symbol).map(|value| value as u8).ok_or("its data is not Base64".into());
    text.trim_end_matches('=').chars().map(value).collect()
}

/// The numbers in a set, which such a text holds as one bit each, from the lowest bit of its first character.
pub(super) fn bit_set(text: &str) -> Result<Vec<usize>, String> {
    let sextets = sextets(text)?;
    Ok((0..6 * sextets.len()).filter(|bit| sextets[bit / 6] >> (bit % 6) & 1 == 1).collect())
}
