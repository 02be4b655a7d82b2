//! Everything that can be wrong with an input, each with its message.
//!
//! A field named `option` holds an option as the user would spell it, such as `--box 2x3`.

use std::io;

use thiserror::Error;

use crate::board::{BoardError, Shape};
use crate::support::words;
use crate::support::words::quoted;

/// What a message recommends for cages that are not read.
pub(super) const CAGE_LAYOUT: &str =
    r#"write the cages as JSON, such as {"size": 9, "cages": [{"cells": ["r1c1", "r1c2"], "sum": 7}]}"#;
const LONG_LINK: &str = "with `?load=` or `fpuzzles` in it";

#[derive(Debug, Error)]
pub(crate) enum Fault {
    // The input as a whole.
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    #[error("there is no puzzle: it is empty")]
    Empty,
    #[error(
        "there is no puzzle in it; write one as a line of 81 cells or as nine rows of nine, with `.` or `0` for a blank"
    )]
    NoPuzzle,
    #[error("this is {what}; {remedy}")]
    OtherFile { what: &'static str, remedy: &'static str },
    #[error("this {kind} is damaged: {cause}")]
    DamagedFile { kind: &'static str, cause: String },
    #[error("{what} has version {version:.20}, and versions up to {latest} are read; upgrade")]
    LaterVersion { what: &'static str, version: String, latest: u64 },
    #[error("{what} than the limit of {limit}")]
    OverLimit { what: &'static str, limit: &'static str },
    #[error("an array of shape {0:?} holds no puzzles; give one such as (n, 9, 9) or (n, 81)")]
    ArrayShape(Vec<usize>),
    #[error("{stated} is not a puzzle, nor the number of puzzles below it, which is {found}")]
    WrongCount { stated: u64, found: u64 },

    // Forms that are known and not read.
    #[error(
        "these are DIMACS clauses, which do not say what their variables mean; give the puzzle itself, from which \
         `convert --to dimacs` makes clauses"
    )]
    Dimacs,
    #[error("this is a samurai of five overlapping grids, which is not read; give each grid as a puzzle of its own")]
    Samurai,
    #[error("these lines look like the cages of a killer, in a layout that is not read; {CAGE_LAYOUT}")]
    CagesAsText,
    #[error(
        "a game ID of Solo is not read; give the grid that Solo's Copy command writes, and for a killer {CAGE_LAYOUT}"
    )]
    SoloGame,
    #[error(
        "this short link names a puzzle on a server, and nothing is fetched; open it in a browser, and give the long \
         link that holds the puzzle, {LONG_LINK}"
    )]
    ShortLink,
    #[error(
        "this link holds no puzzle in a form that is read, and nothing is fetched; give the puzzle's f-puzzles link, \
         {LONG_LINK}, or its cells"
    )]
    OtherLink,
    #[error("this link is damaged or cut short; copy all of it again")]
    DamagedLink,
    #[error("text is glued to the end of this link; put a space or a line end after the link")]
    TextAfterLink,

    // Cells.
    #[error("this puzzle has {cells} cells, and a {size}x{size} board has {}{}", size * size, zeros_hint(*may_lack_zeros))]
    CellCount { cells: usize, size: usize, may_lack_zeros: bool },
    #[error("this line has {cells} cells, and the lines before it have {before}")]
    OddLine { cells: usize, before: usize },
    #[error(
        "this line has {cells} cells, and the lines before it have {before}; if it is a puzzle of its own, put an \
         empty line before it"
    )]
    CutLine { cells: usize, before: usize },
    #[error("{cell} holds {what}")]
    BadCell { cell: String, what: String },
    #[error("this puzzle has blanks, 0 and {sign}, so 0 may be a blank or a digit; give {} or {}", options[0], options[1])]
    UnclearZero { sign: String, options: [String; 2] },
    #[error("this line holds two puzzles; give each a line, or name the columns in a header")]
    TwoPuzzles,
    #[error("this array of 0 and 1 has a cell with several digits, so it is not one-hot")]
    NotOneHot,
    #[error("{} is not {wanted}", quoted(text))]
    Expected { text: String, wanted: String },

    // What spreadsheets do.
    #[error(
        "a spreadsheet turned this puzzle into the number {}, and its digits are lost; import the original with the \
         column set to text",
        quoted(.0)
    )]
    TurnedIntoNumber(String),
    #[error(
        "a spreadsheet seems to have rounded this puzzle to {0} and zeros; import the original with the column set to \
         text, or write the blanks as `.` if the puzzle is meant"
    )]
    Rounded(String),
    #[error("a spreadsheet left {} here in the place of a value", quoted(.0))]
    LostValue(String),
    #[error("the empty rows from here on may be spacers or rows of blanks; write 0 in the blank cells")]
    UnclearRows,
    #[error(
        "the empty rows and columns at the edge of this {0}x{0} grid may be margins or blanks; write 0 in the blank cells"
    )]
    UnclearMargins(usize),

    // Grids.
    #[error("this grid has {} of {width} cells, and needs {width} rows", words::count(*rows, "row"))]
    RowCount { rows: usize, width: usize },
    #[error("this row has {cells} cells, and the others have {width}")]
    RaggedRow { cells: usize, width: usize },
    #[error("row {row} of this grid has {cells} cells, and there are {rows} rows")]
    RaggedList { row: usize, cells: usize, rows: usize },
    #[error("this line has {0} cells: too few for a puzzle, and no more rows of a grid follow it")]
    LoneRow(usize),
    #[error("the text ends inside the first row of this grid")]
    CutGrid,
    #[error("these lines may be one 16x16 puzzle or sixteen 4x4 puzzles; give {} or {}", .0[0], .0[1])]
    OneOrSixteen([String; 2]),

    // Documents and records.
    #[error("the bracket that opens here is never closed")]
    UnclosedBracket,
    #[error("{0}")]
    Syntax(&'static str),
    #[error("this object holds no puzzle; put one under `givens` or `puzzle`")]
    NoPuzzleInObject,
    #[error("this row of the table has no puzzle")]
    NoPuzzleInRow,
    #[error("this row has {} where its puzzle should be", quoted(.0))]
    NotAPuzzle(String),
    #[error("{} may each be the puzzle; name one with {option}", words::list(columns))]
    SeveralColumns { columns: Vec<String>, option: String },
    #[error("{option} names no column or field that holds a puzzle{hint}")]
    NoColumn { option: String, hint: String },
    #[error("{} must be {wanted}", quoted(field))]
    BadField { field: String, wanted: &'static str },
    #[error("in `{0}`, {1}")]
    InField(&'static str, Box<Fault>),
    #[error("`givens` has {cells} cells, and a {size}x{size} board has {}", size * size)]
    GivenCount { cells: usize, size: usize },
    #[error("{0}")]
    InString(String),

    // Boards and rules.
    #[error("{0}")]
    Board(#[from] BoardError),
    #[error("{cause}; give {option} to have rows and columns alone")]
    NoBoxes { cause: BoardError, option: String },
    #[error("this puzzle is {size}x{size}, and {option} makes {0}x{0}", shape.size())]
    WrongShape { size: usize, shape: Shape, option: String },
    /// What `board`, or the parser of a rule's name, has to say about a rule.
    #[error("{0}")]
    Rule(String),
    #[error("the rule {} is not supported", quoted(.0))]
    UnknownRule(String),
    #[error("{} is not supported; {CAGE_LAYOUT}", .0)]
    CageLayout(String),
    #[error("the cells of these cages may count from 0 or from 1; {CAGE_LAYOUT}")]
    UnclearNumbering,
    #[error("clue {number} of the rule {} is malformed: {cause}", quoted(rule))]
    BadClue { rule: String, number: usize, cause: Box<Fault> },
    #[error("it has no `{0}`")]
    Lacks(&'static str),
    #[error("its field {} is not supported", quoted(.0))]
    StrayField(String),
    #[error("{} and {} both have three numbers; keep only the facts of the givens", quoted(&.0[0]), quoted(&.0[1]))]
    TwoPredicates([String; 2]),
}

impl Fault {
    pub(super) fn expected(text: &str, wanted: impl Into<String>) -> Self {
        Self::Expected { text: text.into(), wanted: wanted.into() }
    }

    pub(super) fn bad_field(field: &str, wanted: &'static str) -> Self {
        Self::BadField { field: field.into(), wanted }
    }

    pub(super) fn damaged(kind: &'static str, cause: impl ToString) -> Self {
        Self::DamagedFile { kind, cause: cause.to_string() }
    }

    /// `cell` counts from 0, on a board with `size` rows.
    pub(super) fn bad_cell(cell: usize, size: usize, what: impl Into<String>) -> Self {
        Self::BadCell { cell: format!("r{}c{}", cell / size + 1, cell % size + 1), what: what.into() }
    }
}

fn zeros_hint(may_lack_zeros: bool) -> &'static str {
    if may_lack_zeros { "; a spreadsheet may have dropped its leading zeros" } else { "" }
}
