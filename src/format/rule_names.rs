//! The names by which flags and files call the rules.

use std::str::FromStr;
use std::sync::LazyLock;

use super::cells::regions::jigsaw;
use crate::board::{Clue, DEFINITIONS, Form, Rule};
use crate::support::suggest;
use crate::support::words::quoted;

/// The switches by name. A switch is a rule that applies to the whole board, and so needs no cells or numbers.
static SWITCHES: LazyLock<Vec<(&str, Vec<Rule>)>> = LazyLock::new(|| {
    let switches = DEFINITIONS.iter().filter(|definition| definition.form == Form::Switch);
    let single = switches.map(|definition| (definition.name, vec![Clue::new(definition, []).into()]));
    let diagonals = ("diagonal", vec![Rule::FallingDiagonal, Rule::RisingDiagonal]);
    [diagonals].into_iter().chain(single).chain([("classic", Vec::new())]).collect()
});

/// Other names for those rules, in their [`bare`] spelling.
const OTHER_NAMES: [(&str, &str); 9] = [
    ("diagonal", "x diagonals"),
    ("falling-diagonal", "maindiagonal negativediagonal"),
    ("rising-diagonal", "positivediagonal"),
    ("classic", "standard normal"),
    ("windoku", "hyper"),
    ("disjoint-groups", "disjoint disjointgroup disjointsets"),
    ("anti-knight", "knight knights antiknights"),
    ("anti-king", "king kings antikings"),
    ("nonconsecutive", "noconsecutive"),
];

/// The words that may stand before and after a rule's name, as in `is_diagonal` and `Diagonal sudoku rules apply.`
const PREFIXES: [&str; 8] = ["sudoku", "is", "has", "uses", "use", "with", "enable", "chess"];
const SUFFIXES: [&str; 13] = [
    ".",
    "apply",
    "rules",
    "rule",
    "constraints",
    "constraint",
    "sudoku",
    "enabled",
    "active",
    "flag",
    "mode",
    "moves",
    "move",
];

/// The words that a statement of the classic rules may use. Any other word may be part of a further rule.
const CLASSIC_WORDS: &str = "a all and appear appears apply block blocks box boxes cell cells classic column columns \
    contain contains digit digits each empty every exactly fill from grid in must no normal number numbers of once \
    only or place repeat repeating repeats row rows rules so standard subgrid subgrids sudoku that the through to with \
    without regular variant plain vanilla none type";

/// A name without the case, spaces, hyphens and underscores in which its spellings differ.
pub(super) fn bare(name: &str) -> String {
    let mut bare = name.to_ascii_lowercase();
    bare.retain(|letter| !matches!(letter, '-' | '_' | ' ' | '\''));
    bare
}

/// A bare name without any of the `PREFIXES` and `SUFFIXES`, so that `isdiagonalsudoku` becomes `diagonal`.
pub(super) fn stem(mut name: &str) -> &str {
    loop {
        let before = PREFIXES.iter().filter_map(|word| name.strip_prefix(word));
        match before.chain(SUFFIXES.iter().filter_map(|word| name.strip_suffix(word))).find(|rest| !rest.is_empty()) {
            Some(rest) => name = rest,
            None => return name,
        }
    }
}

/// Every bare name of a rule that needs no data, with the rules that it stands for.
fn switches() -> &'static [(String, &'static [Rule])] {
    static SPELLINGS: LazyLock<Vec<(String, &[Rule])>> = LazyLock::new(|| {
        let spellings = |(name, rules): &'static (&str, Vec<Rule>)| {
            let others =
                OTHER_NAMES.iter().filter(move |(own, _)| own == name).flat_map(|(_, others)| others.split(' '));
            others.chain([*name]).map(|spelling| (bare(spelling), &rules[..]))
        };
        SWITCHES.iter().flat_map(spellings).collect()
    });
    &SPELLINGS
}

/// The rules that need no data and go by this name, in any ordinary spelling.
pub(super) fn switch(name: &str) -> Option<&'static [Rule]> {
    let name = match name {
        "diagonal+" => "risingdiagonal".into(),
        "diagonal-" => "fallingdiagonal".into(),
        _ => bare(name),
    };
    let stem = stem(&name);
    switches().iter().find(|(spelling, _)| spelling == stem).map(|&(_, rules)| rules)
}

/// The rules in a phrase of nothing but their names, such as `Anti-knight` or `diagonal anti-king`. A lone `X` has too
/// many other meanings to count.
pub(super) fn switches_in(phrase: &str) -> Option<Vec<Rule>> {
    const LONGEST_PHRASE: usize = 60;
    let whole = (2..=LONGEST_PHRASE).contains(&phrase.len()).then(|| switch(phrase))?;
    let by_words = || Some(phrase.split(' ').map(switch).collect::<Option<Vec<_>>>()?.concat());
    whole.map(Vec::from).or_else(by_words).filter(|rules| !rules.is_empty())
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
        switch(text).map(|rules| Self(rules.to_vec())).ok_or_else(|| match stem(&bare(text)) {
            "antidiagonal" => "`anti-diagonal` is the name of two rules; the one read here is `rising-diagonal`".into(),
            "jigsaw" | "irregular" => "write `jigsaw=` and then a symbol for each cell's region".into(),
            "killer" => "killer cages come from a `3x3::k:` string, or from JSON with a list of `cages`, \
                each with its `cells` and `sum`"
                .into(),
            name if DEFINITIONS.iter().any(|definition| bare(definition.name) == name) => format!(
                "the rule {} is not supported by name alone; its cells come from f-puzzles JSON or from ours",
                quoted(text)
            ),
            _ => {
                let typed: String = text.chars().take(40).collect();
                let hint = suggest::hint(&typed, SWITCHES.iter().map(|named| named.0).chain(["jigsaw", "killer"]));
                format!("the rule {} is not supported; {hint}", quoted(text))
            }
        })
    }
}

/// Whether text says no more than the classic rules do, as `Fill each row, column and 3x3 box with 1-9.` or `9x9`.
pub(super) fn is_classic_prose(text: &str) -> bool {
    let text = text.to_lowercase();
    let words = || text.split(|c: char| c.is_whitespace() || ",.-():=\"".contains(c)).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.parse::<u8>().is_ok();
    let is_size = |word: &str| word.split_once('x').is_some_and(|(a, b)| is_number(a) && is_number(b));
    let is_classic = |word: &str| is_size(word) || CLASSIC_WORDS.split(' ').any(|known| known == word);
    let drops_boxes = text.contains("no boxes") || text.contains("without boxes");
    words().any(is_classic) && words().all(|word| is_classic(word) || is_number(word)) && !drops_boxes
}
