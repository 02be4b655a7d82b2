//! Unpacks the base-64 form of lz-string, in which links carry a puzzle.
//!
//! The crate `lz-str` does the packing. It can unpack too, but it has no size limit, and a short link can unpack to
//! gigabytes.
//!
//! The method is LZW. Each code stands for a phrase that has been written before, and after each phrase the
//! dictionary gains the phrase before it with one more character. Codes 0 and 1 bring in a new character, and 2 ends
//! the text.

use std::ops::Range;

use crate::format::fault::Fault;

/// The most UTF-16 units that a link may unpack to. A 64x64 puzzle with marks in every cell takes a quarter of it.
const LONGEST: usize = 4 << 20;
const FIRST_PHRASE_CODE: usize = 3;

pub(super) fn unpack(packed: &str) -> Result<String, Fault> {
    let mut text = Vec::new();
    match unpack_into(packed, &mut text) {
        Some(used) if is_padding(&packed[used..]) => Ok(String::from_utf16_lossy(&text)),
        Some(_) => Err(Fault::TextAfterLink),
        None if text.len() > LONGEST => Err(Fault::OverLimit { what: "this link unpacks to more", limit: "4 MiB" }),
        None => Err(Fault::DamagedLink),
    }
}

/// Whether text is what a packer puts after the last code: up to two characters of zero bits, and equals signs.
fn is_padding(text: &str) -> bool {
    ["", "A", "AA"].contains(&text.trim_end_matches(['=', '$']))
}

/// Gives the number of characters up to the end of the last code.
fn unpack_into(packed: &str, text: &mut Vec<u16>) -> Option<usize> {
    let used = std::cell::Cell::new(0);
    let sextets = packed.bytes().map_while(sextet).inspect(|_| used.set(used.get() + 1));
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let mut take = |width: u32| (0..width).try_fold(0, |number, bit| Some(number | bits.next()? << bit));
    // Every phrase is a stretch of the text so far, so the dictionary stores only its range in that text.
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<Range<usize>> = None;
    while text.len() <= LONGEST {
        let (start, next_code) = (text.len(), FIRST_PHRASE_CODE + phrases.len());
        // A code has as many bits as the highest code that is possible at this point.
        match take(next_code.ilog2() + 1)? {
            2 => return Some(used.get()),
            code @ (0 | 1) => {
                text.push(take(if code == 0 { 8 } else { 16 })? as u16);
                phrases.push(start..start + 1);
            }
            // This code refers to the phrase that is about to be added: the previous phrase followed by its own first
            // character.
            code if code == next_code => {
                let previous = previous.clone()?;
                text.extend_from_within(previous.clone());
                text.push(text[previous.start]);
            }
            code => text.extend_from_within(phrases.get(code - FIRST_PHRASE_CODE)?.clone()),
        }
        if let Some(previous) = previous.replace(start..text.len()) {
            phrases.push(previous.start..previous.end + 1);
        }
    }
    None
}

/// The six bits that a character stands for. The variant for URLs writes `-` for `/`.
fn sextet(symbol: u8) -> Option<u8> {
    match symbol {
        b'A'..=b'Z' => Some(symbol - b'A'),
        b'a'..=b'z' => Some(symbol - b'a' + 26),
        b'0'..=b'9' => Some(symbol - b'0' + 52),
        b'+' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}
