//! Parquet files. Start it from `tests/fixtures/table.parquet`, since few bytes pass for one by chance.

#![no_main]

use sudoku_arena::fuzzing::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read([b"PAR1", bytes.get(4..).unwrap_or_default()].concat()));
