//! Any bytes: their encoding, and every reader of text.

#![no_main]

use sudoku_arena::fuzzing::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read(bytes.to_vec()));
