//! Tells from its name what a column of a table or a field of an object holds.
//!
//! These lists say what is understood. A name that is in none of them is never dropped: see `forms::extra_fields`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::rule_names::{bare, stem, switch, switches};
use crate::board::{DEFINITIONS, Definition, Form, Key, Rule};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The puzzle, with the rank of the field's name in `PUZZLE`. Among several such fields, the lowest rank
    /// wins.
    Puzzle(usize),
    Solution,
    /// The number of solutions.
    Count,
    Name,
    /// An object of notes, such as `meta`.
    Notes,
    Box,
    BoxRows,
    BoxColumns,
    /// Names of rules, or whole rules.
    RuleList,
    /// A variant's name, or else a word such as `easy`.
    Kind,
    /// A flag that switches these rules on or off.
    Switch(&'static [Rule]),
    /// A jigsaw's regions.
    Regions,
    /// A jigsaw's regions, or something else: `boxes` may as well be the puzzle, box by box.
    PerhapsRegions,
    Cages,
    /// The clues of one rule, as f-puzzles lists them.
    Clues(&'static Definition),
    /// The list `negative` of f-puzzles. It names the rules under which the absence of a clue is itself a constraint.
    Negative,
    /// A rule in a layout that we do not read.
    UnreadRule,
    /// The field's name is one typing mistake away from this name, which belongs to a field that changes the puzzle.
    Misspelling(&'static str),
    Other,
}

/// The names of a field that holds the puzzle, with the most certain first.
const PUZZLE: &str = "puzzle puzzles givens given quiz quizzes question problem mission initial original masked start \
    starting unsolved sudoku board grid clues cells matrix input data value values";

const OTHER_ROLES: [(Role, &str); 13] = [
    (Role::Solution, "solution solutions answer answers solved output target ideal"),
    (Role::Count, "solutioncount solutionscount numsolutions nsolutions numberofsolutions"),
    (Role::Name, "name title label id"),
    (Role::Notes, "meta metadata info config settings options"),
    (Role::Box, "box"),
    (Role::BoxRows, "boxrows boxheight blockrows blockheight"),
    (Role::BoxColumns, "boxcolumns boxcols boxwidth blockcolumns blockcols blockwidth"),
    (Role::RuleList, "rules variant variants constraints extrarules extraconstraints additionalrules"),
    (
        Role::Kind,
        "type kind mode gametype gamemode puzzletype sudokutype varianttype variantname variation constraint ruleset",
    ),
    (Role::Regions, "regions regionmap jigsaw irregular"),
    (Role::PerhapsRegions, "layout boxes blocks groups areas zones region"),
    (Role::Cages, "cage cages killer killercage killercages"),
    (Role::Negative, "negative"),
];

/// The words that mark a name as a rule's, since they have no other use beside a puzzle.
const RULE_WORDS: &str = "thermo thermos thermometer thermometers arrow arrows inequality inequalities kropki sandwich \
    sandwiches whisper whispers renban palindrome palindromes littlekiller xv consecutive antidiagonal cage cages killer \
    extraregion extraregions skyscraper skyscrapers quadruple quadruples lockout samurai oddeven evenodd greaterthan \
    futoshiki asterisk girandola argyle";

/// The words that are common in the names of rules, but have other uses too.
const HINTS_OF_A_RULE: &str = "adj adjacent anti constraint diagonal king knight non queen rule toroidal";

/// The names that change a puzzle and are long enough for a misspelling to be recognised. Each pair has the [`bare`]
/// spelling and the spelling for messages.
const CHECKED_FOR_MISSPELLING: [(&str, &str); 7] = [
    ("rules", "rules"),
    ("variant", "variant"),
    ("diagonal", "diagonal"),
    ("windoku", "windoku"),
    ("disjointgroups", "disjoint-groups"),
    ("antiknight", "anti-knight"),
    ("antiking", "anti-king"),
];

/// Each bare name with its role. Where a name comes twice, the later role wins.
static ROLES: LazyLock<HashMap<String, Role>> = LazyLock::new(|| {
    let named = |role: Role, names: &'static str| names.split(' ').map(move |name| (name.to_owned(), role));
    let mut roles: HashMap<String, Role> = named(Role::UnreadRule, RULE_WORDS).collect();
    for &definition in DEFINITIONS.iter().filter(|definition| definition.form != Form::Switch) {
        if let Key::Field(key) = definition.key {
            let names = [key.to_owned(), bare(definition.name), bare(definition.name) + "s"];
            roles.extend(names.map(|name| (name, Role::Clues(definition))));
        }
    }
    // A column `x` is an input or a coordinate far more often than the diagonals.
    let switches = switches().iter().filter(|(name, rules)| name.len() > 1 && !rules.is_empty());
    roles.extend(switches.map(|(name, rules)| (name.clone(), Role::Switch(rules))));
    roles.extend(OTHER_ROLES.into_iter().flat_map(|(role, names)| named(role, names)));
    roles.extend(PUZZLE.split(' ').enumerate().map(|(rank, name)| (name.to_owned(), Role::Puzzle(rank))));
    roles
});

impl Role {
    pub(super) fn of(name: &str) -> Self {
        if name.ends_with(['+', '-'])
            && let Some(rules) = switch(name)
        {
            return Self::Switch(rules);
        }
        let own = bare(name);
        let known = |name: &str| ROLES.get(name).copied();
        let without_suffix =
            || ["string", "str", "board", "grid"].iter().find_map(|word| known(own.strip_suffix(word)?));
        let among_words = || {
            let stem = Some(stem(&own)).filter(|stem| stem.len() < own.len())?;
            let switch = || switch(name).filter(|rules| !rules.is_empty()).map(Self::Switch);
            known(stem).filter(|role| role.is_one_rule(stem)).or_else(switch)
        };
        let misspelling = || {
            CHECKED_FOR_MISSPELLING
                .iter()
                .find(|(known, _)| is_misspelling(&own, known))
                .map(|&(_, meant)| Self::Misspelling(meant))
        };
        known(&own).or_else(without_suffix).or_else(among_words).or_else(misspelling).unwrap_or(Self::Other)
    }

    /// Whether a field with this role and name can only state a rule. `ratio` and `maximum` have other uses.
    pub(super) fn is_one_rule(self, name: &str) -> bool {
        match self {
            Self::Switch(_) | Self::Regions | Self::Cages | Self::UnreadRule => true,
            Self::Clues(_) => has_rule_word(name),
            _ => false,
        }
    }

    /// Whether a field of this role may change the puzzle beside it.
    pub(super) fn may_change_the_puzzle(self) -> bool {
        !matches!(self, Self::Puzzle(_) | Self::Solution | Self::Count | Self::Name | Self::Notes | Self::Other)
    }

    /// The rank of a name for the puzzle itself.
    pub(super) fn rank(self) -> Option<usize> {
        if let Self::Puzzle(rank) = self { Some(rank) } else { None }
    }
}

/// Whether a name is a rule's, or has such a word in it, as `arrow_sums` and `thermoLines` do.
pub(super) fn has_rule_word(name: &str) -> bool {
    has_word(name, RULE_WORDS)
}

/// Whether a name has a word that is common in the names of rules, though it has other uses too.
pub(super) fn hints_at_a_rule(name: &str) -> bool {
    has_word(name, RULE_WORDS) || has_word(name, HINTS_OF_A_RULE)
}

fn has_word(name: &str, words: &str) -> bool {
    let is_listed = |word: &str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let spaced = name.chars().flat_map(|letter| letter.is_ascii_uppercase().then_some(' ').into_iter().chain([letter]));
    is_listed(&bare(name)) || spaced.collect::<String>().split([' ', '_', '-']).any(is_listed)
}

/// Whether a title announces a solution, as `Solution 3:` and `The solved grid` do.
pub(super) fn is_solution_title(title: &str) -> bool {
    let says_so = |word: &str| {
        ["solution", "solutions", "solved", "answer", "answers", "output", "target"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
    };
    title.split(|letter: char| !letter.is_ascii_alphabetic()).any(says_so)
}

/// Whether a label is just `solution` or `answer`, perhaps with a number. A longer label such as `already solved` is
/// only a puzzle's name.
pub(super) fn is_solution_label(label: &str) -> bool {
    let word = label.trim_end_matches(|letter: char| !letter.is_alphabetic());
    ["solution", "answer"].iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a bare name is one letter or one swap away from another.
pub(super) fn is_misspelling(name: &str, known: &str) -> bool {
    let start = name.bytes().zip(known.bytes()).take_while(|(a, b)| a == b).count();
    let (name, known) = (&name.as_bytes()[start..], &known.as_bytes()[start..]);
    let end = name.iter().rev().zip(known.iter().rev()).take_while(|(a, b)| a == b).count();
    match (&name[..name.len() - end], &known[..known.len() - end]) {
        ([_], [] | [_]) | ([], [_]) => true,
        ([a, b], [c, d]) => (a, b) == (d, c),
        _ => false,
    }
}

/// Reads a word such as `yes`, `off` or `1` as a boolean. An empty word is `false`.
pub(super) fn truth(word: &str) -> Option<bool> {
    let is_any = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is_any(&["true", "1", "1.0", "yes", "y", "on", "enabled", "active"]) {
        Some(true)
    } else {
        is_any(&["", "false", "0", "0.0", "no", "n", "off", "disabled", "none", "null", "nan", "na", "-"])
            .then_some(false)
    }
}

/// Whether a field of a cell holds its digit.
pub(super) fn is_digit_field(name: &str) -> bool {
    ["value", "digit", "number", "num", "val"].contains(&&*bare(name))
}

/// Whether a field of a cell says if its digit is a given.
pub(super) fn is_given_flag(name: &str) -> bool {
    let flags = ["given", "fixed", "readonly", "locked", "initial", "original", "prefilled", "clue", "editable"];
    flags.contains(&bare(name).trim_start_matches("is"))
}

/// Whether a field's name suggests somebody's answer to the puzzle, as opposed to its true solution.
pub(crate) fn names_a_prediction(name: &str) -> bool {
    let name = name.to_lowercase();
    ["pred", "response", "completion", "model"].iter().any(|word| name.contains(word))
}
