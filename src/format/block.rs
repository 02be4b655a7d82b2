//! Cuts text into blocks, by offering what lies ahead to each reader of one list in turn.
//!
//! A reader is a pure function. It declines, or asks for more text, or gives the length of its block and what it found
//! there. It knows nothing of the blocks around it: `sequence` works out what they mean for each other.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

use super::ReadOptions;
use super::cells::puzzle_word::SHORTEST_PUZZLE;
use super::doubt::{About, Doubt, Doubts};
use super::draft::{Cells, Draft};
use super::fault::Fault;
use super::forms::{asp_facts, hodoku, killer_string, link, refusals, sdk};
use super::iss;
use super::normalise::normalised;
use super::records::{document, table, xml};
use super::typed::{self, comments, grid, plain_grid, puzzle_line};
use crate::board::Shape;

/// Every reader of text. The quick and the certain come first, and guesses last.
const READERS: &[fn(&Ahead) -> Option<Block>] = &[
    document::read_more_items,
    typed::read_empty_lines,
    table::read_row,
    puzzle_line::read_plain,
    plain_grid::read,
    typed::read_numbered_title,
    sdk::read,
    comments::read,
    xml::read,
    document::read,
    refusals::read,
    iss::read,
    killer_string::read,
    hodoku::read,
    asp_facts::read,
    link::read,
    typed::read_statistics,
    typed::read_size,
    puzzle_line::read,
    table::read_header,
    grid::read,
];

/// The block at the start of the text. What no reader takes is loose text.
pub(super) fn cut(ahead: &Ahead) -> Block {
    READERS.iter().find_map(|read| read(ahead)).unwrap_or_else(|| typed::read_loose_text(ahead))
}

/// Whole lines of an input.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Text<'a> {
    pub(super) rest: &'a str,
    /// The number of the first line, from 1.
    pub(super) line: u64,
    /// Whether the input ends with this text.
    pub(super) is_whole: bool,
}

/// Gives each line with its number, and without its line end.
impl<'a> Iterator for Text<'a> {
    type Item = (u64, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr(b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let line = &self.rest[..end];
        (self.rest, self.line) = (self.rest.get(end + 1..).unwrap_or_default(), self.line + 1);
        Some((self.line - 1, line.strip_suffix('\r').unwrap_or(line)))
    }
}

/// A structure that is too long to be one block, so that its parts are read one by one.
#[derive(Default)]
pub(crate) enum Within {
    #[default]
    Nothing,
    Table(Arc<table::Header>),
    /// An outermost list, which opens on this line.
    List(u64),
    /// A `.sdk` file, after its heading `[Puzzle]`.
    Sections,
}

/// What a reader is given.
pub(crate) struct Ahead<'a> {
    pub(super) text: Text<'a>,
    /// The first line, as it is written.
    pub(super) written: &'a str,
    /// The text after the first line.
    pub(super) below: Text<'a>,
    pub(super) within: &'a Within,
    /// The number of cells of the puzzle on the line just above, if there is one.
    pub(super) cells_above: Option<usize>,
    pub(super) options: &'a ReadOptions,
    normal: OnceCell<Cow<'a, str>>,
}

impl<'a> Ahead<'a> {
    pub(super) fn new(
        text: Text<'a>,
        within: &'a Within,
        cells_above: Option<usize>,
        options: &'a ReadOptions,
    ) -> Self {
        let mut below = text;
        let written = below.next().map_or("", |(_, line)| line);
        Self { text, written, below, within, cells_above, options, normal: OnceCell::new() }
    }

    /// The first line in plain characters.
    pub(super) fn normal(&self) -> &str {
        self.normal.get_or_init(|| normalised(self.written))
    }

    /// The same without the spaces around it.
    pub(super) fn trimmed(&self) -> &str {
        self.normal().trim_ascii()
    }

    /// The same without a comment after a puzzle, which is its name whatever it looks like.
    pub(super) fn before_comment(&self) -> &str {
        let line = self.trimmed();
        let mut signs = memchr::memchr_iter(b'#', line.as_bytes());
        &line[..signs.find(|&at| at > SHORTEST_PUZZLE && line[..at].ends_with(' ')).map_or(line.len(), |at| at - 1)]
    }

    /// Whether the first line ends the input, and has no line end.
    pub(super) fn is_cut(&self) -> bool {
        self.written.len() == self.text.rest.len()
    }

    /// The block that ends where `rest` starts.
    pub(super) fn block_before(&self, rest: &str, found: Vec<Found>) -> Block {
        Block::Whole { length: self.text.rest.len() - rest.len(), found, opens: None }
    }

    /// The block that is the first line.
    pub(super) fn line_of(&self, found: Vec<Found>) -> Block {
        self.block_before(self.below.rest, found)
    }

    /// The block that is the first line, and holds one entry.
    pub(super) fn line_with(&self, entry: Result<Draft, Fault>) -> Block {
        self.line_of(vec![Found::entry(self.text.line, entry)])
    }
}

/// What a reader gives.
pub(crate) enum Block {
    /// A block of so many bytes, with what is in it, and any structure that the text after it is within.
    Whole { length: usize, found: Vec<Found>, opens: Option<Within> },
    /// The end of the block is not in the text so far. No reader gives this for the whole text.
    Unfinished,
}

impl Block {
    pub(super) fn opening(mut self, within: Within) -> Self {
        if let Self::Whole { opens, .. } = &mut self {
            *opens = Some(within);
        }
        self
    }
}

/// One thing that a reader found.
pub(crate) enum Found {
    Puzzle(Box<Draft>),
    /// A damaged puzzle on this line. Reading goes on after it.
    Damaged(u64, Fault),
    /// A fault after which nothing more can be read.
    Fatal(Option<u64>, Fault),
    /// A link that holds no puzzle. It is a fault, unless the input has puzzles that it may be the source of.
    Link(u64, Fault),
    /// The address of any other site. It is a fault only if the input has nothing else.
    Address(u64),
    /// A doubt that stands outside the puzzles, and so may bear on any of them.
    Doubt(Doubt),
    /// A line of a few cells or digits: a number, or what is left of a puzzle.
    Stub(Stub),
    /// A title, which names the grid just below it. Unless it is a comment, it may also call a line a solution.
    Title {
        text: String,
        is_comment: bool,
    },
    /// An empty line, which parts a title from what follows.
    Gap,
    /// Statistics, which show that a full grid above them was a solution.
    Statistics,
    /// A header that states the box shape of the puzzles below it.
    Shape(Shape),
    /// What one of our own comments states about the next puzzle.
    Solution(Box<Cells>),
    Count(u64),
    StandsAlone,
}

pub(crate) struct Stub {
    pub(super) line: u64,
    pub(super) cells: usize,
    pub(super) number: Option<u64>,
    pub(super) has_digits: bool,
    /// Whether it ends the input, and has no line end.
    pub(super) is_cut: bool,
}

impl Found {
    pub(super) fn entry(line: u64, entry: Result<Draft, Fault>) -> Self {
        entry.map_or_else(|fault| Self::Damaged(line, fault), |draft| Self::Puzzle(Box::new(draft)))
    }

    /// Damaged text that may be a part of a neighbouring puzzle, or may have shifted one.
    pub(super) fn stray(line: u64, fault: Fault) -> Vec<Self> {
        vec![Self::Doubt(About::DamagedNeighbour.on(line)), Self::Damaged(line, fault)]
    }

    pub(super) fn doubts(doubts: Doubts) -> Vec<Self> {
        doubts.into_iter().map(Self::Doubt).collect()
    }
}
