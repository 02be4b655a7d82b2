//! Translates the strings of sigh's Interactive Sudoku Solver (ISS), such as `.Thermo~R1C1~R1C2.~R5C5_7`.
//!
//! A string is a list of items, each a type and its arguments. A type becomes one of our rules where we have it, and
//! otherwise a rule as data that keeps the type's name. Each file has a list of the types that it translates.

mod cages;
mod custom;
mod items;
mod lines;
mod neighbours;
mod outside;
mod reader;
mod regions;
#[cfg(test)]
mod tests;
mod translator;

use items::Item;
pub(super) use reader::{is_typed, read};
use translator::Translator;

use crate::board::Board;
use crate::support::suggest;

/// Adds the clues of one item, or says what is wrong with it.
type Translation = fn(&mut Translator, &Item) -> Result<(), String>;

/// The types that need more than our primitives can say: alternatives, further variables or connected regions.
const REFUSED: &[&str] = &[
    "Or",
    "And",
    "FullRank",
    "FullRankTies",
    "ConnectedValues",
    "ChaosConstruction",
    "ChaosArrow",
    "ChaosCount",
    "Var",
    "Doppelganger",
    "RegionSameValues",
];

/// Every type that is translated, by its name.
fn types() -> impl Iterator<Item = &'static (&'static str, Translation)> + Clone {
    let lists = [
        translator::TYPES,
        regions::TYPES,
        lines::TYPES,
        cages::TYPES,
        neighbours::TYPES,
        outside::TYPES,
        custom::TYPES,
    ];
    lists.into_iter().flatten()
}

/// Whether a text begins as one of ISS's strings does. A puzzle's line of dots and letters does not.
fn is_string(text: &str) -> bool {
    let items = text.trim_start_matches('.');
    let kind = items.split(['.', '~']).next().unwrap_or_default().trim_end();
    let has_arguments = items[kind.len()..].starts_with('~') && kind.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_known = || kind == "End" || REFUSED.contains(&kind) || types().any(|&(name, _)| name == kind);
    items.len() < text.len() && (has_arguments || kind.contains(char::is_lowercase) && is_known())
}

/// The board that a string stands for.
fn board(text: &str) -> Result<Board, String> {
    let text: String = text.split_whitespace().collect();
    let items = items::parse(&text)?;
    let mut translator = Translator::new(regions::Frame::of(&items)?);
    translator.add_all(&items)?;
    translator.finish()
}

/// A part of a web address, with each escape such as `%7E` replaced by its character.
fn percent_decoded(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn translation_of(kind: &str) -> Result<Translation, String> {
    let shown = crate::support::words::start_of(kind, 40);
    match types().find(|&&(name, _)| name == kind) {
        Some(&(_, translation)) => Ok(translation),
        None if REFUSED.contains(&kind) => Err(format!("the ISS type `{shown}` is not supported")),
        None => {
            let near = suggest::nearest(kind, types().map(|&(name, _)| name));
            let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            Err(format!("the ISS type `{shown}` is unknown{hint}"))
        }
    }
}
