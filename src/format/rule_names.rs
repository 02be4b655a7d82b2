//! The names by which flags and files call the rules.

use std::str::FromStr;

use super::error::quoted;
use super::keys::{Key, are_alike, bare};
use super::regions::jigsaw;
use crate::board::Rule;
use crate::suggest;

/// The rules that need no data, by name. Each name that stands for one rule is the name that is written.
const NAMED: &[(&str, &[Rule])] = &[
    ("diagonal", &[Rule::FallingDiagonal, Rule::RisingDiagonal]),
    ("falling-diagonal", &[Rule::FallingDiagonal]),
    ("rising-diagonal", &[Rule::RisingDiagonal]),
    ("windoku", &[Rule::Windoku]),
    ("disjoint-groups", &[Rule::DisjointGroups]),
    ("anti-knight", &[Rule::AntiKnight]),
    ("anti-king", &[Rule::AntiKing]),
    ("classic", &[]),
];

/// The name of a rule that needs no data.
pub(super) fn rule_name(rule: &Rule) -> Option<&'static str> {
    NAMED.iter().find(|(_, rules)| *rules == std::slice::from_ref(rule)).map(|named| named.0)
}

/// The rules that one name stands for: `diagonal`, `anti-knight`, or `jigsaw=` and a symbol for each cell's region.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct NamedRules(pub(crate) Vec<Rule>);

impl FromStr for NamedRules {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(layout) = text.strip_prefix("jigsaw=") {
            return Ok(Self(vec![jigsaw(layout.chars().filter(|symbol| !symbol.is_whitespace()))]));
        }
        known(text).map(|rules| Self(rules.to_vec())).ok_or_else(|| match stem(text).as_str() {
            "antidiagonal" => "`anti-diagonal` is the name of two rules; the one read here is `rising-diagonal`".into(),
            "jigsaw" | "irregular" => "write `jigsaw=` and then a symbol for each cell's region".into(),
            "killer" => "killer cages come from a JSON file or a `3x3::k:` string".into(),
            _ => {
                let hint = suggest::hint(text, NAMED.iter().map(|named| named.0).chain(["jigsaw", "killer"]));
                format!("the rule {} is not supported; {hint}", quoted(text))
            }
        })
    }
}

/// The rules that need no data and go by this name, or by another name for the same.
fn known(text: &str) -> Option<&'static [Rule]> {
    let stem = stem(text);
    let name = match stem.as_str() {
        "x" | "diagonals" => "diagonal",
        "standard" | "normal" => "classic",
        "hyper" => "windoku",
        "disjoint" => "disjoint-groups",
        name => name,
    };
    NAMED.iter().find(|named| are_alike(named.0, name)).map(|named| named.1)
}

/// A variant's name without the words around it, as in `Sudoku X` and `Diagonal sudoku rules apply.`
fn stem(text: &str) -> String {
    let without = |name: String, word: &&str| if name.contains(word) { name.replace(word, "") } else { name };
    ["sudoku", "rules", "apply", "."].iter().fold(bare(text), without)
}

/// The words in which the classic rules are told. Any other word may be part of a further rule.
const CLASSIC_WORDS: &str = "a all and appear appears apply block blocks box boxes cell cells classic column columns \
    contain contains digit digits each empty every exactly fill from grid in must no normal number numbers of once \
    only or place repeat repeating repeats row rows rules so standard subgrid subgrids sudoku that the through to with \
    without";

/// Whether text says no more than the classic rules do, as `Fill each row, column and 3x3 box with 1-9.` or `9x9`.
pub(super) fn is_classic_prose(text: &str) -> bool {
    let text = text.to_lowercase();
    let words = || text.split([' ', ',', '.', '-', '(', ')']).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.parse::<u8>().is_ok();
    let is_size = |word: &str| word.split_once('x').is_some_and(|(a, b)| is_number(a) && is_number(b));
    let is_classic = |word: &str| is_size(word) || CLASSIC_WORDS.split(' ').any(|known| known == word);
    words().any(is_classic) && words().all(|word| is_classic(word) || is_number(word))
}

/// The rules that a file adds by naming a variant. It may name cages or regions that it has `supplied` elsewhere.
pub(super) fn rules_named(text: &str, supplied: &[Rule]) -> Result<Vec<Rule>, String> {
    let name = stem(text);
    let is_meant = |rule: &Rule| match rule {
        Rule::Jigsaw(_) => name == "jigsaw" || name == "irregular",
        Rule::Cage(_) => name == "killer",
        _ => false,
    };
    if supplied.iter().any(is_meant) || is_classic_prose(text) {
        Ok(Vec::new())
    } else {
        Ok(text.parse::<NamedRules>()?.0)
    }
}

/// The same for a word such as a puzzle's `type`, which need not be a variant at all.
pub(super) fn rules_of_kind(text: &str, supplied: &[Rule]) -> Result<Vec<Rule>, String> {
    let read = |word: &str| {
        let is_variant = Key::of(&stem(word)) == Key::Rule;
        rules_named(word, supplied).or_else(|cause| if is_variant { Err(cause) } else { Ok(Vec::new()) })
    };
    Ok(text.split([',', ';', '+']).map(str::trim).map(read).collect::<Result<Vec<_>, _>>()?.concat())
}

/// The rules that a column or field switches on, if its name is a rule's. One that we lack is refused.
pub(super) fn switch(name: &str) -> Option<Result<Vec<Rule>, String>> {
    match (name, &*bare(name)) {
        ("diagonal+", _) => Some(Ok(vec![Rule::RisingDiagonal])),
        ("diagonal-", _) => Some(Ok(vec![Rule::FallingDiagonal])),
        (_, "nonconsecutive") => Some(Err(format!("the rule {} is not supported", quoted(name)))),
        _ => known(name).map(|rules| Ok(rules.to_vec())),
    }
}
