//! Links to f-puzzles and SudokuPad, which hold a puzzle's f-puzzles JSON in packed form. Nothing is ever fetched.

use super::{f_puzzles, lz_string};
use crate::format::collector::Collector;
use crate::format::{Puzzle, tree};

pub(crate) const PREFIX: &str = "https://www.f-puzzles.com/?load=";
const HOSTS: [&str; 6] = [
    "f-puzzles.com",
    "sudokupad.app",
    "sudokupad.svencodes.com",
    "crackingthecryptic.com",
    "sudokumaker.app",
    "tinyurl.com",
];
/// The start of every packed JSON object. It encodes the characters `{"`.
const PACKED_OBJECT: &str = "N4Ig";
/// No packed puzzle is shorter.
const SHORTEST_PACKED: usize = 40;
/// The most links without a puzzle that are remembered for reporting.
const MOST_UNREAD: usize = 1000;

/// The error message for a short link.
const SHORT: &str = "this short link names a puzzle on a server, and nothing is fetched; open it in a browser, and \
    give the long link that holds the puzzle, with `?load=` or `fpuzzles` in it";
const OTHER_FORM: &str = "this link is in a form of SudokuPad or Sudoku Maker that is not read; give the puzzle's \
    f-puzzles link, with `?load=` or `fpuzzles` in it, or its f-puzzles JSON";

/// A link to one of the sites on which puzzles are set and played.
pub(crate) enum PuzzleUrl<'a> {
    /// The compressed f-puzzles JSON that the link holds.
    Packed(&'a str),
    /// A link that holds no f-puzzles JSON, with what to do instead.
    Unread(&'static str),
}

/// The links on the lines of one input.
///
/// Among typed puzzles, a link that holds no puzzle is taken to name their source, and earns a warning. If the input
/// has nothing else, or has links that do hold puzzles, it is an error.
#[derive(Default)]
pub(crate) struct UrlReader {
    /// The links that hold no puzzle and have not been reported, each with its line and remedy.
    unread: Vec<(u64, &'static str)>,
    has_packed: bool,
}

impl UrlReader {
    /// Reads the link on a line, and returns whether that uses up the line. Until a link with a puzzle has been seen, one
    /// without is only remembered, and its line may still be read as a title.
    pub(crate) fn read(&mut self, line: u64, link: PuzzleUrl, collector: &mut Collector) -> bool {
        self.has_packed |= matches!(link, PuzzleUrl::Packed(_));
        match link {
            _ if self.has_packed => {
                self.finish(collector);
                let result = link.read(line, collector);
                collector.push(line, result);
            }
            PuzzleUrl::Unread(remedy) if self.unread.len() < MOST_UNREAD => self.unread.push((line, remedy)),
            _ => {}
        }
        self.has_packed
    }

    pub(crate) fn finish(&mut self, collector: &mut Collector) {
        let are_errors = self.has_packed || collector.total == 0;
        for (line, remedy) in self.unread.drain(..) {
            if are_errors {
                collector.push(line, Err(remedy.into()));
            } else {
                collector.pass_over(line, "a link that holds no puzzle");
            }
        }
    }
}

impl<'a> PuzzleUrl<'a> {
    /// The first link in a line that holds a puzzle, or else its first link. It may stand among words, in quotes
    /// or in Markdown.
    pub(crate) fn find(line: &'a str) -> Option<Self> {
        if !line.contains('/') && !line.contains(PACKED_OBJECT) {
            return None;
        }
        let links: Vec<Self> =
            line.split(|c: char| c.is_whitespace() || "\"'<>()[],;|`".contains(c)).filter_map(Self::of_word).collect();
        links.into_iter().min_by_key(|link| matches!(link, Self::Unread(_)))
    }

    pub(crate) fn of_word(word: &'a str) -> Option<Self> {
        let is_link = HOSTS.iter().any(|host| word.split_once(host).is_some_and(|(_, path)| path.len() > 1));
        let after = |marker: &str| word.split_once(marker).map(|(_, packed)| packed);
        let marked = ["load=", "fpuzzles", "fpuz"].into_iter().find_map(after).unwrap_or(word);
        let packed = marked.split(['?', '&', '#']).next().unwrap_or_default();
        let is_long = packed.len() >= SHORTEST_PACKED;
        if packed.starts_with(PACKED_OBJECT) && is_long || is_link && marked.len() < word.len() {
            Some(Self::Packed(packed))
        } else if is_link {
            let is_other_form =
                ["/scl", "=scl", "/ctc", "=ctc", "/scf", "=scf", "?puzzle="].iter().any(|form| word.contains(form));
            Some(Self::Unread(if is_other_form { OTHER_FORM } else { SHORT }))
        } else {
            ["sclN4Ig", "ctcN4Ig"].iter().any(|start| word.starts_with(start)).then_some(Self::Unread(OTHER_FORM))
        }
    }

    pub(crate) fn read(self, line: u64, collector: &mut Collector) -> Result<Puzzle, String> {
        let packed = match self {
            Self::Packed(packed) => packed,
            Self::Unread(remedy) => return Err(remedy.into()),
        };
        // A link that has been passed on may be percent-encoded more than once.
        let escapes = [("%25", "%"), ("%2B", "+"), ("%2b", "+"), ("%20", "+"), ("%2F", "/"), ("%2f", "/")];
        let packed = escapes.iter().fold(packed.to_owned(), |text, (escape, symbol)| text.replace(escape, symbol));
        match tree::json_record(&lz_string::unpack(&packed)?.replace('\n', " "), line) {
            Some(object) if object.get("grid").is_some() => f_puzzles::read(&object, &[], collector),
            Some(_) => Err(OTHER_FORM.into()),
            None => Err(lz_string::DAMAGED.into()),
        }
    }
}
