//! The entry point of the fuzz targets in `fuzz/`. It is built only by `cargo fuzz`.

use std::io::Cursor;

use super::source::Source;
use super::{OutputForm, Puzzle, PuzzleStream, PuzzleWriter, ReadOptions};

/// Reads bytes as an input. Whatever they hold must then survive every form that does not refuse it.
pub fn read(bytes: Vec<u8>) {
    // The gate would spend the time in a solver, and hide the doubted puzzles from the writers.
    let options = ReadOptions::new().lenient();
    let reader = PuzzleStream::new(None, Source::of_bytes(Cursor::new(bytes), false), &options);
    let puzzles: Vec<Puzzle> = reader.flatten().collect();
    for form in [OutputForm::Line, OutputForm::Grid, OutputForm::Json, OutputForm::FPuzzles] {
        let (mut writer, mut text) = (PuzzleWriter::new(form), Vec::new());
        let small = puzzles.iter().filter(|puzzle| puzzle.board.size() <= 16).take(3);
        let written: Vec<&[u8]> = small
            .filter(|puzzle| writer.write(&mut text, puzzle).is_ok())
            .map(|puzzle| puzzle.board.givens())
            .collect();
        let text = String::from_utf8(text).expect("every form is UTF-8");
        let read: Vec<Puzzle> = PuzzleStream::of_text(&text, &options).flatten().collect();
        assert!(read.iter().map(|puzzle| puzzle.board.givens()).eq(written), "{form:?} does not read back:\n{text}");
    }
}
