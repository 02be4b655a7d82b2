//! Unpacks the base-64 form of lz-string, in which links carry a puzzle.
//!
//! The crate `lz-str` does the packing. It can unpack too, but it has no size limit, and a short link can unpack to
//! gigabytes.
//!
//! The method is LZW. Each code stands for a phrase that has been written before, and after each phrase the
//! dictionary gains the phrase before it with one more character. Codes 0 and 1 bring in a new character, and 2 ends
//! the text.

use std::ops::Range;

/// The most UTF-16 units that a link may unpack to. A 64x64 puzzle with marks in every cell takes a quarter of it.
const LONGEST: usize = 4 << 20;
const FIRST_PHRASE_CODE: usize = 3;
pub(super) const DAMAGED: &str = "this link is damaged or cut short; copy all of it again";

pub(super) fn unpack(packed: &str) -> Result<String, String> {
    let mut text = Vec::new();
    match unpack_into(packed, &mut text) {
        Some(()) => Ok(String::from_utf16_lossy(&text)),
        None if text.len() > LONGEST => {
            Err(format!("this link unpacks to more than the limit of {} MiB", LONGEST >> 20))
        }
        None => Err(DAMAGED.into()),
    }
}

fn unpack_into(packed: &str, text: &mut Vec<u16>) -> Option<()> {
    let sextets = packed.bytes().map_while(sextet);
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let mut take = |width: u32| (0..width).try_fold(0, |number, bit| Some(number | bits.next()? << bit));
    // Every phrase is a stretch of the text so far, so the dictionary stores only its range in that text.
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<Range<usize>> = None;
    while text.len() <= LONGEST {
        let (start, next_code) = (text.len(), FIRST_PHRASE_CODE + phrases.len());
        // A code has as many bits as the highest code that is possible at this point.
        match take(next_code.ilog2() + 1)? {
            2 => return Some(()),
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
