//! Tells from its name what a column of a table or a field of an object holds.
//!
//! These lists say what is understood. A field with any other name is kept or doubted: see `records::fields`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::mentions;
use super::rule_names::{bare, switch};
use crate::board::{DEFINITIONS, Definition, Form, Key, Rule};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The puzzle, with the rank of the field's name in `PUZZLE`. Among several such fields, the lowest rank wins.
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
    /// A jigsaw's regions, or something else: `boxes` may as well be the puzzle, box by box.
    Regions,
    Cages,
    /// The clues of one rule, as f-puzzles lists them.
    Clues(&'static Definition),
    /// The list `negative` of f-puzzles. It names the rules under which the absence of a clue is itself a constraint.
    Negative,
    /// No field that we read, but its name is like a rule's.
    LikeARule,
    Other,
}

/// The names of a field that holds the puzzle, with the most certain first.
const PUZZLE: &str = "puzzle puzzles givens given quiz quizzes question problem mission initial original masked start \
    starting unsolved sudoku board grid clues cells matrix input data value values prompt iss";

const OTHER_ROLES: [(Role, &str); 12] = [
    (Role::Solution, "solution solutions answer answers solved output target ideal groundtruth"),
    (Role::Count, "solutioncount solutionscount numsolutions nsolutions numberofsolutions"),
    (Role::Name, "name title label id"),
    (Role::Notes, "meta metadata info config settings options"),
    (Role::Box, "box"),
    (Role::BoxRows, "boxrows boxheight blockrows blockheight"),
    (Role::BoxColumns, "boxcolumns boxcols boxwidth blockcolumns blockcols blockwidth"),
    (
        Role::RuleList,
        "rule rules ruleset variant variants variantname varianttype variation constraint constraints extrarules \
         extraconstraints",
    ),
    (Role::Kind, "type kind mode gametype gamemode puzzletype sudokutype"),
    (Role::Regions, "regions regionmap jigsaw irregular layout boxes blocks groups areas zones region"),
    (Role::Cages, "cage cages killer killercages"),
    (Role::Negative, "negative"),
];

/// The names of switches that are long enough for a slip of one letter to be recognised.
const LONG_SWITCHES: [&str; 5] = ["diagonal", "windoku", "disjointgroups", "antiknight", "antiking"];

/// Each bare name with its role. Where a name comes twice, the later role wins.
static ROLES: LazyLock<HashMap<String, Role>> = LazyLock::new(|| {
    let mut roles = HashMap::new();
    for &definition in DEFINITIONS.iter().filter(|definition| definition.form != Form::Switch) {
        if let Key::Field(key) = definition.key {
            let names = [key.to_owned(), bare(definition.name), bare(definition.name) + "s"];
            roles.extend(names.map(|name| (name, Role::Clues(definition))));
        }
    }
    for (role, names) in OTHER_ROLES {
        roles.extend(names.split(' ').map(|name| (name.to_owned(), role)));
    }
    roles.extend(PUZZLE.split(' ').enumerate().map(|(rank, name)| (name.to_owned(), Role::Puzzle(rank))));
    roles
});

impl Role {
    pub(super) fn of(name: &str) -> Self {
        const LONGEST_NAME: usize = 60;
        if let Some(&role) = ROLES.get(name) {
            return role;
        } else if name.len() > LONGEST_NAME {
            return if mentions::names_a_rule(name) { Self::LikeARule } else { Self::Other };
        }
        let own = bare(name);
        let without_suffix = ["string", "str", "board", "grid"].into_iter().find_map(|word| own.strip_suffix(word));
        if let Some(&role) = ROLES.get(&own).or_else(|| ROLES.get(without_suffix?)) {
            return role;
        }
        let is_slip = |known: &&str| {
            known.len().abs_diff(own.len()) <= 1
                && own.get(..2) == known.get(..2)
                && strsim::osa_distance(&own, known) == 1
        };
        // A column `x` is an input or a coordinate far more often than the diagonals.
        match switch(name).filter(|rules| !rules.is_empty() && name.len() > 1) {
            Some(rules) => Self::Switch(rules),
            None if mentions::names_a_rule(name) || LONG_SWITCHES.iter().any(is_slip) => Self::LikeARule,
            None => Self::Other,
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
