//! Finds the doubts in text that is no puzzle: a title, a comment, a remark, or the name or value of a spare field.
//!
//! Nothing here changes a puzzle. A false alarm costs one solve, so these tests can be broad.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::doubt::{About, Doubts, LATIN};
use super::rule_names::{bare, is_classic_prose, stem};
use crate::board::{DEFINITIONS, Shape, row_and_column};

/// What people call the rules. Each row has a name for messages, the rules of ours that it may mean, and spellings
/// without their spaces and hyphens. A spelling that ends in `*` may have any ending.
const RULES: [(&str, &[&str], &str); 23] = [
    ("diagonal", &["falling-diagonal", "rising-diagonal", "little-killer"], "diag diagon* antidiagon* sudokux xsudoku"),
    ("anti-knight", &[], "knight* antiknight*"),
    ("anti-king", &[], "antiking* kingsmove* kingmove* touchless notouch* untouch* miracle*"),
    ("windoku", &["region"], "windoku* hyper hypersudoku* window windowsudoku* nrc"),
    ("disjoint-groups", &["region"], "disjoint* offsetsudoku* colorsudoku* coloursudoku*"),
    ("region", &[], "regionsudoku* extraregion* extragroup* asterisk* girandola* centerdot* centredot* argyle*"),
    ("nonconsecutive", &["difference", "renban", "nabner"], "consec* nonconsec*"),
    ("jigsaw", &[], "jigsaw* irregul* squiggl* nonomino* chaos geometrysudoku*"),
    ("killer", &["cage", "little-killer"], "killer* sumdoku* samunamupure* sumsudoku*"),
    ("cage", KENKEN, "cage cages"),
    ("parity", &["odd", "even", "parity-line"], "parity oddeven* evenodd* oddandeven* evenandodd* oddoreven*"),
    ("kropki", &["difference", "ratio"], "kropki* blackdot* whitedot*"),
    ("xv", &["negative-xv"], "xv"),
    ("arrow", &["double-arrow", "little-killer"], "arrow*"),
    ("thermometer", &["slow-thermometer"], "thermo*"),
    ("whispers", &[], "whisper*"),
    ("zipper-line", &[], "zipper*"),
    ("entropic-line", &[], "entropic*"),
    ("x-sum", &[], "xsum xsums"),
    ("maximum", &[], "maximumsudoku* fortress*"),
    ("inequality", &[], "inequalit* futoshiki* greaterthan* comparisonsudoku*"),
    ("kenken", KENKEN, "kenken* calcudoku* mathdoku*"),
    (LATIN, &[], "latin latinsquare* quasigroup* noboxes withoutboxes"),
];
const KENKEN: &[&str] = &["kenken-difference", "kenken-product", "kenken-quotient", "kenken-sum"];
const RULES_WE_LACK: &str =
    "samurai kakuro toroidal anti-queen lockout magic-square cross-sudoku frame-sudoku outside-sudoku percent-sudoku";
/// The names of rules of ours that are also common words, and so count only alone or before `sudoku`. Any other name
/// of ours counts wherever it stands.
const COMMON_WORDS: [&str; 9] =
    ["odd", "even", "maximum", "minimum", "difference", "ratio", "region", "differ", "clone"];
/// Parts of some of those names in other scripts, with their rows in `RULES`.
const OTHER_SCRIPTS: [(&str, usize); 7] =
    [("иагонал", 0), ("对角", 0), ("対角", 0), ("對角", 0), ("锯齿", 7), ("杀手", 8), ("キラー", 8)];

/// Prose is about rules if it has a word for a part of the board and a word for a demand.
const PARTS: &str = "digit digits cell cells number numbers value values square squares line lines region regions dot \
    dots circle circles clue clues neighbors neighbours corner corners row rows column columns box boxes";
const DEMANDS: &str = "must cannot may forbidden allowed repeat repeats twice differ* distinct adjacent orthogonal* apart \
    away along around outside between sum sums add product multiply divide* increas* decreas* alternat* contain \
    contains hold holds separated joined connected touch* odd even equal* same larger smaller greater higher shaded \
    marked highlighted coloured colored grey gray green red blue orange pink purple";
const WORDS_FOR_A_RULE: &str = "rule rules ruleset variant* constraint constraints regel regeln regla reglas regole";
const WORDS_FOR_A_BOX: &str = "box boxes block blocks subgrid subgrids region regions";
/// A sentence that has none of these is in another language, so the words above cannot tell what it is about.
const ENGLISH: [&str; 12] = ["the", "of", "and", "is", "are", "to", "for", "by", "with", "from", "this", "on"];
const WORDS_IN_A_SENTENCE: usize = 9;
/// The flags that describe a puzzle, and cannot change it.
const DESCRIPTIVE_FLAGS: [&str; 7] =
    ["unique", "uniquesolution", "solvable", "solved", "valid", "minimal", "symmetric"];

/// So many small numbers in a remark are data, and no rating, date or time.
const NUMBERS_IN_A_LIST: usize = 6;

#[derive(Clone, Copy)]
enum Meaning {
    Rule(&'static str, &'static [&'static str]),
    Part,
    Demand,
    AnyRule,
    Boxes,
}

/// A spelling, whether it may have any ending, and what it means.
type Spelling = (Vec<u8>, bool, Meaning);

/// The spellings, grouped by their first letter.
static SPELLINGS: LazyLock<[Vec<Spelling>; 26]> = LazyLock::new(|| {
    let rules = RULES.iter().map(|&(name, meant, words)| (words.to_owned(), Meaning::Rule(name, meant)));
    let foreign = RULES_WE_LACK.split_whitespace().map(|name| (bare(name) + "*", Meaning::Rule(name, &[])));
    let ours = DEFINITIONS.iter().filter(|rule| RULES.iter().all(|row| row.0 != rule.name)).map(|rule| {
        let ending = if COMMON_WORDS.contains(&rule.name) { "sudoku*" } else { "*" };
        (bare(rule.name) + ending, Meaning::Rule(rule.name, &[]))
    });
    let others = [
        (PARTS, Meaning::Part),
        (DEMANDS, Meaning::Demand),
        (WORDS_FOR_A_RULE, Meaning::AnyRule),
        (WORDS_FOR_A_BOX, Meaning::Boxes),
    ];
    let mut groups: [Vec<Spelling>; 26] = Default::default();
    for (words, meaning) in
        rules.chain(foreign).chain(ours).chain(others.map(|(words, meaning)| (words.into(), meaning)))
    {
        for word in words.split_whitespace() {
            let letters = word.trim_end_matches('*').as_bytes();
            groups[usize::from(letters[0] - b'a')].push((letters.into(), word.ends_with('*'), meaning));
        }
    }
    groups
});

/// The meanings of the words in a text. Words are run together, so that `anti-knight`, `Anti Knight` and `antiKnight`
/// are all one spelling.
fn meanings(text: &str) -> SmallVec<[Meaning; 8]> {
    let mut letters = SmallVec::<[u8; 128]>::new();
    let mut starts = SmallVec::<[usize; 32]>::new();
    let mut before = b' ';
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() {
            if !before.is_ascii_alphanumeric() || before.is_ascii_lowercase() && byte.is_ascii_uppercase() {
                starts.push(letters.len());
            }
            letters.push(byte.to_ascii_lowercase());
        }
        before = byte;
    }
    let ends_word = |at: usize| letters.get(at).is_none_or(u8::is_ascii_digit) || starts.binary_search(&at).is_ok();
    let mut found = SmallVec::new();
    for &start in starts.iter().filter(|&&start| letters[start].is_ascii_lowercase()) {
        for (word, has_any_ending, meaning) in &SPELLINGS[usize::from(letters[start] - b'a')] {
            let is_there = letters.get(start + 1) == Some(&word[1]) && letters[start..].starts_with(word);
            if is_there && (*has_any_ending || ends_word(start + word.len())) {
                found.push(*meaning);
            }
        }
    }
    if !text.is_ascii() {
        let rows = OTHER_SCRIPTS.iter().filter(|(word, _)| text.contains(word)).map(|&(_, row)| RULES[row]);
        found.extend(rows.map(|(name, meant, _)| Meaning::Rule(name, meant)));
    }
    found
}

/// Whether the name of a field has the name of a rule in it, or a word such as `constraint`.
pub(super) fn names_a_rule(name: &str) -> bool {
    meanings(name).iter().any(|meaning| matches!(meaning, Meaning::Rule(..) | Meaning::AnyRule))
}

/// The rule that a text is the name of, if that is one of the common words: `Odd`, or `about: maximum rule`.
fn rule_by_name(text: &str) -> Option<&'static str> {
    let name = &text[memchr::memrchr2(b':', b'=', text.as_bytes()).map_or(0, |at| at + 1)..];
    let may_be_one = (3..=24).contains(&name.len()) && !name.bytes().any(|byte| byte.is_ascii_digit());
    let name = may_be_one.then(|| bare(name))?;
    let stem = stem(&name);
    COMMON_WORDS.into_iter().find(|&word| word == stem)
}

fn describes_a_rule(words: &[Meaning]) -> bool {
    words.iter().any(|word| matches!(word, Meaning::Part)) && words.iter().any(|word| matches!(word, Meaning::Demand))
}

/// A web address may name a rule, but its words are no prose.
fn without_addresses(text: &str) -> String {
    text.split_whitespace().filter(|word| !word.contains("://")).collect::<Vec<_>>().join(" ")
}

/// The doubts in a comment or a name: rules that it names or describes, and box shapes.
pub(super) fn in_words(text: &str, line: u64) -> Doubts {
    let mut doubts = Doubts::default();
    if !text.bytes().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) {
        return doubts;
    }
    let found = meanings(text);
    let has = |wanted: fn(&Meaning) -> bool| found.iter().any(wanted);
    for meaning in &found {
        // A generator's symmetry is often `diagonal`.
        if let Meaning::Rule(name, meant) = *meaning
            && !(name == "diagonal" && text.to_ascii_lowercase().contains("symm"))
        {
            doubts.add(About::Rule(name, meant).on(line));
        }
    }
    doubts.extend(rule_by_name(text).filter(|_| doubts.is_empty()).map(|name| About::Rule(name, &[]).on(line)));
    let describes = describes_a_rule(&found) && describes_a_rule(&meanings(&without_addresses(text)));
    if (describes || doubts.is_empty() && has(|word| matches!(word, Meaning::AnyRule))) && !is_classic_prose(text) {
        doubts.add(About::Prose.on(line));
    }
    if is_foreign_sentence(text) {
        doubts.add(About::Other("a sentence that may state a rule").on(line));
    }
    doubts.extend(flag_in(text).filter(|_| doubts.is_empty()).map(|name| About::Field(name.into()).on(line)));
    if text.bytes().any(|byte| byte.is_ascii_digit()) {
        doubts.extend(among_numbers(text, has(|word| matches!(word, Meaning::Boxes))).map(|about| about.on(line)));
    }
    doubts
}

fn is_foreign_sentence(text: &str) -> bool {
    let words =
        || text.split([' ', ',', '.', ':']).filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic));
    let is_english = |word: &str| ENGLISH.iter().any(|known| known.eq_ignore_ascii_case(word));
    text.len() >= 4 * WORDS_IN_A_SENTENCE && words().count() >= WORDS_IN_A_SENTENCE && !words().any(is_english)
}

/// The name in a text such as `wrap: true` or `use_x = true;`.
fn flag_in(text: &str) -> Option<&str> {
    let (name, value) = text.split_once([':', '='])?;
    (is_yes(value.trim_matches([' ', ';', ',', '"'])) && !is_descriptive(name)).then(|| name.trim())
}

pub(super) fn is_yes(word: &str) -> bool {
    word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("yes")
}

pub(super) fn is_descriptive(flag: &str) -> bool {
    DESCRIPTIVE_FLAGS.contains(&bare(flag).trim_start_matches("is"))
}

/// How many cells a word names as a chess player would, as `A1` and `b2b3` do.
fn cells_named(word: &str) -> usize {
    let is_cell = |pair: &[u8]| matches!(pair, [b'a'..=b'j' | b'A'..=b'J', b'1'..=b'9']);
    if word.as_bytes().chunks(2).all(is_cell) { word.len() / 2 } else { 0 }
}

/// The doubt in a text with digits in it: the names of cells, a box shape, or any number where the text speaks of boxes.
fn among_numbers(text: &str, speaks_of_boxes: bool) -> Option<About> {
    let (mut has_a_square, mut cells) = (false, 0);
    for word in text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() >= 2) {
        cells += cells_named(word);
        let is_size = word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(['x', 'X']);
        match is_size.then(|| word.parse::<Shape>().ok()).flatten() {
            Some(shape) if shape.turned().is_some() => return Some(About::Shape(shape)),
            Some(_) => has_a_square = true,
            None if cells >= 2 || row_and_column(word.get(..4).unwrap_or(word)).is_some() => {
                return Some(About::Numbers);
            }
            None => {}
        }
    }
    (speaks_of_boxes && !has_a_square).then_some(About::BoxSide)
}

/// The doubts in a remark beside a puzzle, where a few numbers are a rating or a count.
pub(super) fn in_remark(text: &str, line: u64) -> Doubts {
    let mut doubts = in_words(text, line);
    let words = || text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').filter(|word| !word.is_empty());
    let is_small_number = |word: &&str| word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_run_of_labels = |word: &str| word.len() >= 16 && doubled_symbols(word) * 4 >= word.len();
    if text.len() > 4 && (words().filter(is_small_number).count() >= NUMBERS_IN_A_LIST || words().any(is_run_of_labels))
    {
        doubts.add(About::Numbers.on(line));
    }
    doubts
}

/// The doubts in the words on a puzzle's own line, which may be the columns of a table that has no header.
pub(super) fn in_label(text: &str, line: u64) -> Doubts {
    let mut doubts = in_remark(text, line);
    if text.contains([',', ';', '\t']) {
        for column in text.split([',', ';', '\t']).map(str::trim) {
            doubts.extend(rule_by_name(column).map(|name| About::Rule(name, &[]).on(line)));
        }
    }
    if text.split([',', ';', '\t']).any(|column| column.eq_ignore_ascii_case("true") || column == "X") {
        doubts.add(About::Other("a flag with no name").on(line));
    }
    doubts
}

/// The doubts in a line of its own, which may also be a row of numbers or of labels, or the sum of a labelled cage.
pub(super) fn in_line(text: &str, line: u64) -> Doubts {
    let mut doubts = in_label(text, line);
    if is_numbered_title(text) {
        return doubts;
    }
    let count = |test: fn(&u8) -> bool| text.bytes().filter(test).count();
    let (digits, letters) = (count(u8::is_ascii_digit), count(u8::is_ascii_alphabetic));
    let words = || text.split(|c: char| " \t,;=<>|()[]{}".contains(c)).filter(|word| !word.is_empty());
    let is_number = |word: &&str| word.trim_end_matches(':').parse::<i32>().is_ok();
    let is_numbers = digits >= letters && words().filter(is_number).count() >= 2;
    let is_labels = letters + digits >= Shape::MIN_SIZE
        && (words().all(|word| word.len() <= 2) && words().count() >= Shape::MIN_SIZE
            || !text.contains(char::is_lowercase) && digits < letters && doubled_symbols(text) >= 2
            || doubled_symbols(text) * 3 >= text.len());
    // `n = 9` states a size.
    let is_a_sum = letters == 1 && words().any(|word| is_number(&word)) && !text.contains(['n', 'N']);
    if is_numbers || is_labels || is_a_sum {
        doubts.add(About::Numbers.on(line));
    }
    doubts
}

/// Whether a line is a word and a number, such as `Grid 1111`.
pub(super) fn is_numbered_title(text: &str) -> bool {
    let is_word = |word: &[u8]| matches!(word, [b'A'..=b'W', rest @ ..] if rest.len() >= 3 && rest.iter().all(u8::is_ascii_lowercase));
    let is_number = |number: &[u8]| (1..9).contains(&number.len()) && number.iter().all(u8::is_ascii_digit);
    let mut words = text.as_bytes().splitn(2, |&byte| byte == b' ');
    words.next().is_some_and(is_word) && words.next().is_some_and(is_number)
}

/// How many letters and digits, other than 0, are the same as the next.
fn doubled_symbols(text: &str) -> usize {
    text.as_bytes()
        .windows(2)
        .filter(|pair| pair[0] == pair[1] && pair[0].is_ascii_alphanumeric() && pair[0] != b'0')
        .count()
}
