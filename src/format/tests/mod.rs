//! The readers and writers against text written out here, whose right reading is known.

mod bytes;
mod damage;
mod doubts;
mod extra_fields;
mod f_puzzles;
mod forms;
mod hidden_rules;
mod neighbours;
mod nested;
mod plain_grids;
mod records;
mod round_trip;
mod spreadsheets;
mod text;

use std::io::Cursor;

use super::source::Source;
use super::{Puzzle, PuzzleStream, ReadOptions};

/// The newspaper puzzle, with dots. None of its rows is empty.
const DOTS: &str = "..8..471..4.6...9.....1....251.3..698.......343..5.871....2.....1...5.3..938..1..";
/// A grid whose first, fifth and last rows are empty.
const SPARSE: &str = "...........3.2.6..9..3.5..1..18.64...........7.......8..67.82....26.95...........";
/// A finished grid, made by shifting one row.
const FULL: &str = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

/// The finished grid without its ones and fives.
fn unsolved() -> String {
    FULL.replace(['1', '5'], ".")
}

/// A 9x9 line as rows of numbers.
fn table(line: &str) -> Vec<Vec<u8>> {
    rows(line).into_iter().map(digits).collect()
}

/// The warnings of a text, which must read without an error.
#[track_caller]
fn warnings(text: &str) -> String {
    let mut reader = PuzzleStream::of_text(text, &lenient());
    assert!(reader.all(|entry| entry.is_ok()), "{text}\nreads as {:#?}", summary(&entries(text)));
    reader.warnings().join("\n")
}

fn zeros() -> String {
    DOTS.replace('.', "0")
}

fn digits(line: &str) -> Vec<u8> {
    line.chars().map(|symbol| symbol.to_digit(36).unwrap_or(0) as u8).collect()
}

/// The rows of a 9x9 line.
fn rows(line: &str) -> Vec<&str> {
    (0..9).map(|row| &line[row * 9..][..9]).collect()
}

/// A 9x9 line as nine lines, each the template with its `#`s replaced by the row's cells.
fn laid_out(line: &str, template: &str) -> Vec<String> {
    let fill = |row: &str| row.chars().fold(template.to_owned(), |text, cell| text.replacen('#', &cell.to_string(), 1));
    rows(line).into_iter().map(fill).collect()
}

/// The same with `rule` between the bands.
fn banded(line: &str, template: &str, rule: &str) -> String {
    laid_out(line, template).chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{rule}\n"))
}

/// A 9x9 line as nine lines with `between` between the cells and `blank` for a blank.
fn separated(line: &str, between: &str, blank: &str) -> String {
    laid_out(line, &["#"; 9].join(between)).join("\n").replace('.', blank)
}

/// A valid grid of a board whose boxes are `side` by `side`, with every third cell blank.
fn pattern(side: usize) -> Vec<u8> {
    let size = side * side;
    let digit = |cell: usize| (cell / size * side + cell / size / side + cell % size) % size + 1;
    (0..size * size).map(|cell| if cell % 3 == 2 { 0 } else { digit(cell) as u8 }).collect()
}

/// Most tests are about what is read, and so let every puzzle through the gate.
fn lenient() -> ReadOptions {
    ReadOptions::new().lenient()
}

fn reader_of_bytes(bytes: Vec<u8>) -> PuzzleStream {
    PuzzleStream::new(None, Source::of_bytes(Cursor::new(bytes), false), &lenient())
}

fn read_bytes(bytes: Vec<u8>) -> Vec<String> {
    summary(&reader_of_bytes(bytes).map(|entry| entry.map_err(|error| error.to_string())).collect::<Vec<_>>())
}

fn entries(text: &str) -> Vec<Result<Puzzle, String>> {
    entries_with(text, &lenient())
}

fn entries_with(text: &str, options: &ReadOptions) -> Vec<Result<Puzzle, String>> {
    PuzzleStream::of_text(text, options).map(|entry| entry.map_err(|error| error.to_string())).collect()
}

#[track_caller]
fn only(text: &str) -> Puzzle {
    match &entries(text)[..] {
        [Ok(puzzle)] => puzzle.clone(),
        other => panic!("{text}\nreads as {:#?}", summary(other)),
    }
}

fn summary(entries: &[Result<Puzzle, String>]) -> Vec<String> {
    entries.iter().map(|entry| entry.as_ref().map_or_else(Clone::clone, |puzzle| puzzle.board.to_string())).collect()
}

/// Asserts that a text gives these entries once the gate has seen them: each puzzle as a line, or a part of its error.
#[track_caller]
fn assert_settles(text: &str, wanted: &[&str]) {
    let read = summary(&entries_with(text, &ReadOptions::new()));
    assert!(
        read.len() == wanted.len() && read.iter().zip(wanted).all(|(read, part)| read.contains(part)),
        "{text}\n{read:#?}"
    );
}

/// Asserts that each text has a doubt with `named` in its description.
#[track_caller]
fn assert_doubted(texts: &[impl AsRef<str>], named: &str) {
    for text in texts.iter().map(AsRef::as_ref) {
        let mut reader = PuzzleStream::of_text(text, &lenient());
        let read = reader.by_ref().flatten().count();
        assert!(reader.warnings().concat().contains(named), "{text}\nhas {read} puzzles, and {:?}", reader.warnings());
    }
}

/// Asserts that each text reads as `wanted`: for each entry the puzzle as a line, or a part of its error.
#[track_caller]
fn assert_reads(texts: &[impl AsRef<str>], wanted: &[&str]) {
    let misread = |text: &str| {
        let read = summary(&entries(text));
        let is_right = read.len() == wanted.len() && read.iter().zip(wanted).all(|(read, part)| read.contains(part));
        (!is_right).then(|| format!("{text}\nreads as {read:#?}\n"))
    };
    let faults: Vec<String> = texts.iter().filter_map(|text| misread(text.as_ref())).collect();
    assert!(faults.is_empty(), "wanted {wanted:?}, but\n{}", faults.join("\n"));
}
