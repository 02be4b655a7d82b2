//! What people call the columns of a table and the fields of an object.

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

impl Key {
    pub(super) fn of(name: &str) -> Self {
        let name = bare(name);
        let stem = |suffix: &&str| name.strip_suffix(suffix).filter(|stem| !stem.is_empty());
        let name = ["string", "str", "board", "grid"].iter().find_map(stem).unwrap_or(&name);
        let rank = |list: &str| list.split_whitespace().position(|known| known == name);
        let others = [(SOLUTION, Self::Solution), (COUNT, Self::Count), (NAME, Self::Name), (RULE, Self::Rule)];
        let other = || others.into_iter().find(|(list, _)| rank(list).is_some()).map(|(_, key)| key);
        rank(PUZZLE).map(Self::Puzzle).or_else(other).unwrap_or(Self::Other)
    }
}

/// A name without the case, spaces, hyphens and underscores in which its spellings differ.
pub(super) fn bare(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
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
    let meant = WATCHED.split(' ').find(|known| strsim::damerau_levenshtein(&own, &bare(known)) == 1);
    meant.map_or(Ok(()), |meant| Err(misspelt(name, meant)))
}

pub(super) fn misspelt(name: &str, meant: &str) -> String {
    format!("{} is not read, and may be meant to change the puzzle; write `{meant}`, or remove it", quoted(name))
}
