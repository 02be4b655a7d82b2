//! Encodings, line ends, limits, and reading from a source that makes the reader wait.

use std::io::{self, Read, Write};

use flate2::{Compression, write::GzEncoder};

use super::*;
use crate::format::{Input, ReadError};

fn reader(source: impl Read + Send + 'static) -> PuzzleStream {
    PuzzleStream::new(None, Source::of_bytes(source, true), &ReadOptions::default())
}

/// Gives a byte at a time, so that every line end and character is split between reads.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

/// Stands for a writer who has nothing more to say until the answer has come.
struct SilentStream;

impl Read for SilentStream {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more input");
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = format!("{DOTS}\n\n{}\n{DOTS}", separated(SPARSE, "\u{a0}", "·"));
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files = [
        text.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.chars().map(|c| c as u8).collect(),
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        gzip(&utf16(&marked, u16::to_le_bytes)),
        [gzip(&text.as_bytes()[..50]), gzip(&text.as_bytes()[50..])].concat(),
    ];
    for file in files {
        for reader in [reader(Cursor::new(file.clone())), reader(Trickle(Cursor::new(file)))] {
            let read: Vec<_> =
                reader.map(Result::unwrap).map(|puzzle| (puzzle.notes.line, puzzle.board.to_string())).collect();
            assert_eq!(read, [(1, DOTS.into()), (3, SPARSE.into()), (12, DOTS.into())]);
        }
    }
}

#[test]
fn a_complete_puzzle_is_handed_over_without_waiting() {
    let texts = [
        format!("{DOTS}\n"),
        format!("{DOTS}\r"),
        format!("{DOTS} a name\n"),
        format!("{}\n", &DOTS[1..]),
        format!("puzzle,level\n{DOTS},1\n"),
        format!("{{\"puzzle\": \"{DOTS}\"}}\n"),
        "1..2..1.3....4..\n".into(),
        rows(SPARSE).join("\n") + "\n",
        banded(DOTS, "# # # | # # # | # # #", "------+-------+------") + "\n",
    ];
    for text in texts {
        assert_eq!(reader(Cursor::new(text.clone()).chain(SilentStream)).read_batch(100).entries.len(), 1, "{text}");
    }
}

#[test]
fn a_batch_keeps_boards_and_errors_in_order() {
    let mut reader = PuzzleStream::of_text(&format!("{DOTS}\n123\n{SPARSE} a name\n{FULL}\n"), &ReadOptions::default());
    let batch = reader.read_batch(3);
    assert_eq!(batch.boards.iter().map(ToString::to_string).collect::<Vec<_>>(), [DOTS, SPARSE]);
    assert_eq!(batch.entries.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!([reader.read_batch(3).entries.len(), reader.read_batch(3).entries.len()], [1, 0]);
}

#[test]
fn what_is_not_puzzle_text_ends_the_reading() {
    let whole = gzip(format!("{DOTS}\n").repeat(50).as_bytes());
    let cases = [
        (reader(io::repeat(0)), "binary data"),
        (reader(io::repeat(b'1')), "longer than the limit of 64 MiB"),
        (
            reader(Cursor::new("{\"a\": [\n").chain(Cursor::new(format!("\"{}\",\n", "x".repeat(9 << 20))))),
            "limit of 8 MiB",
        ),
        (reader(&b"PK\x03\x04 and so on"[..]), "save the sheet as .xlsx or CSV"),
        (reader(Cursor::new(whole[..whole.len() - 4].to_vec())), "gzip"),
    ];
    for (reader, cause) in cases {
        let errors: Vec<ReadError> = reader.filter_map(Result::err).collect();
        assert!(matches!(&errors[..], [error] if error.is_fatal() && error.to_string().contains(cause)), "{errors:?}");
    }
}

#[test]
fn an_argument_is_a_puzzle_a_set_or_a_path() {
    for typed in [DOTS, &DOTS[..40], "1.3434.221.34321", "{\"puzzle\": 1}", "3x3::k:2561:5122:5122:6403"] {
        assert_eq!(Input::new(typed), Input::Typed(typed.into()));
    }
    for path in ["top1465.txt", "17.sdm", "2024/01/17", "puzzles", "[old] hard.txt", "9x9"] {
        assert_eq!(Input::new(path), Input::File(path.into()));
    }
    assert!(crate::format::read_boards("@famos").unwrap_err().to_string().contains("did you mean `@famous`?"));
}
