//! Records: these bytes as the inside of a JSON object, of a link, of a table and of an XML file.

#![no_main]

use sudoku_arena::fuzzing::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let object = [b"{\"", bytes].concat();
    let packed = lz_str::compress_to_base64(&*String::from_utf8_lossy(&object));
    read(object);
    read(format!("https://sudokupad.app/fpuzzles{packed}").into_bytes());
    read([b"puzzle,", bytes].concat());
    read([b"<?xml version=\"1.0\"?>", bytes].concat());
});
