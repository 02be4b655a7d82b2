//! What people call the columns of a table and the fields of an object.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::error::quoted;

/// What a column or a field holds, going by its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    /// The puzzle. Where several are named, the lowest rank wins.
    Puzzle(usize),
    Solution,
    /// The number of solutions.
    Count,
    Name,
    /// A rule, which must be read or refused and never passed over.
    Rule,
    Other,
}

const PUZZLE: &str = "puzzle puzzles givens given quiz quizzes question problem mission initial original masked start \
    starting unsolved sudoku board grid clues cells matrix input data value values";
const SOLUTION: &str = "solution solutions answer answers solved output target";
const COUNT: &str = "solutioncount solutionscount numsolutions nsolutions numberofsolutions";
const NAME: &str = "name title label id";
const RULE: &str = "cages killercages regions constraints thermometer thermometers thermos arrows inequalities \
    killercage extraregion extraregions killer jigsaw irregular regionmap thermo arrow kropki sandwich whispers renban \
    palindromes littlekiller xv nonconsecutive antidiagonal";
/// The names that change a puzzle and are long enough for a slip in them to be recognised.
const WATCHED: &str = "rules variant diagonal windoku disjoint-groups anti-knight anti-king";

static KEYS: LazyLock<HashMap<&str, Key>> = LazyLock::new(|| {
    let others = [(SOLUTION, Key::Solution), (COUNT, Key::Count), (NAME, Key::Name), (RULE, Key::Rule)];
    let others = others.into_iter().flat_map(|(names, key)| names.split(' ').map(move |name| (name, key)));
    PUZZLE.split(' ').zip((0..).map(Key::Puzzle)).chain(others).collect()
});

impl Key {
    pub(super) fn of(name: &str) -> Self {
        let name = bare(name);
        let stem = |suffix: &&str| name.strip_suffix(suffix).filter(|stem| !stem.is_empty());
        let name = ["string", "str", "board", "grid"].iter().find_map(stem).unwrap_or(&name);
        KEYS.get(name).copied().unwrap_or(Self::Other)
    }

    /// The same for a title, which may be numbered: `Solution 3:`.
    pub(super) fn of_title(title: &str) -> Self {
        Self::of(title.trim_end_matches(|c: char| !c.is_alphabetic()))
    }
}

fn bare_letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '-' | '_' | ' ')).map(|c| c.to_ascii_lowercase())
}

/// A name without the case, spaces, hyphens and underscores in which its spellings differ.
pub(super) fn bare(name: &str) -> String {
    bare_letters(name).collect()
}

/// Whether two names are spellings of one.
pub(super) fn are_alike(a: &str, b: &str) -> bool {
    bare_letters(a).eq(bare_letters(b))
}

/// Whether a bare name is one letter or one swap away from another.
pub(super) fn is_slip(name: &str, known: &str) -> bool {
    name.len().abs_diff(known.len()) <= 1 && strsim::osa_distance(name, known) == 1
}

/// Whether a column or field of this name lists rules.
pub(super) fn lists_rules(name: &str) -> bool {
    matches!(&*bare(name), "rules" | "variant" | "variants" | "constraints")
}

/// Whether a column or field of this name may hold a variant's name, or else something such as `easy`.
pub(super) fn tells_kind(name: &str) -> bool {
    matches!(&*bare(name), "type" | "kind" | "mode" | "gametype" | "puzzletype" | "sudokutype")
}

/// Whether a value says nothing, or no.
pub(super) fn is_off(value: &str) -> bool {
    ["", "0", "false", "no", "n", "none", "null", "nan", "na", "-"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// Refuses a name that is one slip away from a name that changes the puzzle.
pub(super) fn check_spelling(name: &str) -> Result<(), String> {
    let own = bare(name);
    let meant = WATCHED.split(' ').find(|known| is_slip(&own, &bare(known)));
    meant.map_or(Ok(()), |meant| Err(misspelt(name, meant)))
}

pub(super) fn misspelt(name: &str, meant: &str) -> String {
    format!("{} is not read, and may be meant to change the puzzle; write `{meant}`, or remove it", quoted(name))
}
