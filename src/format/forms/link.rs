//! Links to f-puzzles and SudokuPad, which hold a puzzle's f-puzzles JSON in packed form. Nothing is ever fetched.

use super::{f_puzzles, lz_string};
use crate::format::block::{Ahead, Block, Found};
use crate::format::cells::is_square;
use crate::format::cells::puzzle_word::looks_like_puzzle;
use crate::format::doubt::About;
use crate::format::draft::{Draft, Place};
use crate::format::fault::Fault;
use crate::format::{mentions, tree};

pub(crate) const PREFIX: &str = "https://www.f-puzzles.com/?load=";
/// The sites on which variant puzzles are set and played.
const HOSTS: [&str; 6] = [
    "f-puzzles.com",
    "sudokupad.",
    "crackingthecryptic.com",
    "cracking-the-cryptic.",
    "sudokumaker.app",
    "tinyurl.com",
];
/// The start of every packed JSON object. It encodes the characters `{"`.
const PACKED_OBJECT: &str = "N4Ig";
/// No packed puzzle is shorter.
const SHORTEST_PACKED: usize = 40;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Link<'a> {
    /// The compressed f-puzzles JSON that the link holds.
    Packed(&'a str),
    /// It is packed in a form of SudokuPad or Sudoku Maker.
    OtherForm,
    /// It names a puzzle on one of `HOSTS`.
    Short,
    /// Any other address.
    Elsewhere,
}

/// Reads the first link in a line that holds a puzzle, or else its first link. It may stand among words, in quotes or
/// in Markdown.
pub(crate) fn read(ahead: &Ahead) -> Option<Block> {
    let (line, number) = (ahead.before_comment(), ahead.text.line);
    memchr::memchr2(b'/', b'N', line.as_bytes())?;
    let words = line.split(|c: char| c.is_whitespace() || "\"'<>()[],;|`".contains(c));
    let (link, word) = words.filter_map(|word| Some((Link::of(word)?, word))).min()?;
    let doubts = mentions::in_remark(&ahead.normal().replacen(word, "", 1), number);
    let has_cells = || {
        line.split(|c: char| " \t,;=&/?#\"".contains(c)).any(|word| is_square(word.len()) && looks_like_puzzle(word))
    };
    let mut found = Found::doubts(doubts);
    match link {
        Link::Packed(packed) => found.push(Found::entry(number, unpack(packed, number))),
        _ if has_cells() => return None,
        Link::Elsewhere => {
            found.extend(Found::doubts(mentions::in_words(word, number)).into_iter().chain([Found::Address(number)]))
        }
        unread => {
            found.push(Found::Doubt(About::Other("a link that holds no puzzle").on(number)));
            found.push(Found::Link(number, if unread == Link::Short { Fault::ShortLink } else { Fault::OtherLink }));
        }
    }
    Some(ahead.line_of(found))
}

pub(crate) fn is_link(word: &str) -> bool {
    Link::of(word).is_some()
}

pub(crate) fn is_packed(word: &str) -> bool {
    word.contains(PACKED_OBJECT) && matches!(Link::of(word), Some(Link::Packed(_)))
}

impl<'a> Link<'a> {
    fn of(word: &'a str) -> Option<Self> {
        let has_host = HOSTS
            .iter()
            .any(|host| word.split_once(host).is_some_and(|(_, path)| path.trim_start_matches("app").len() > 1));
        let after = |marker: &str| word.split_once(marker).map(|(_, packed)| packed);
        let marked = ["load=", "fpuzzles", "fpuz"].into_iter().find_map(after).unwrap_or(word);
        let packed = marked.split(['?', '&', '#']).next().unwrap_or_default();
        let is_other_form =
            || ["/scl", "=scl", "/ctc", "=ctc", "/scf", "=scf", "?puzzle="].iter().any(|form| word.contains(form));
        if packed.starts_with(PACKED_OBJECT) && packed.len() >= SHORTEST_PACKED || has_host && marked.len() < word.len()
        {
            Some(Self::Packed(packed))
        } else if has_host && is_other_form() || word.starts_with("sclN4Ig") || word.starts_with("ctcN4Ig") {
            Some(Self::OtherForm)
        } else if has_host {
            Some(Self::Short)
        } else {
            (word.starts_with("https://") || word.starts_with("http://")).then_some(Self::Elsewhere)
        }
    }
}

fn unpack(packed: &str, line: u64) -> Result<Draft, Fault> {
    // A link that has been passed on may be percent-encoded more than once.
    let escapes = [
        ("%25", "%"),
        ("%2B", "+"),
        ("%2b", "+"),
        ("%20", "+"),
        ("%2F", "/"),
        ("%2f", "/"),
        ("%3D", "="),
        ("%3d", "="),
    ];
    let packed = escapes.iter().fold(packed.to_owned(), |text, (escape, symbol)| text.replace(escape, symbol));
    // The end of a sentence may follow a link.
    let json = lz_string::unpack(packed.trim_end_matches(['.', '!', ':']))?.replace('\n', " ");
    match tree::parse(&json, line) {
        Some(object) if object.get("grid").is_some() => {
            f_puzzles::read(&object, &[]).map(|draft| Draft { place: Place::Link, ..draft })
        }
        Some(_) => Err(Fault::OtherLink),
        None => Err(Fault::DamagedLink),
    }
}
