//! The XML of the app OpenSudoku: collections of puzzles, and exported games.

use roxmltree::Node as Element;

use crate::format::cells::cell_name;
use crate::format::error::quoted;

const LATEST_FILE_VERSION: u32 = 3;
/// The attributes that may hold a game's cells.
pub(crate) const DATA: [&str; 2] = ["data", "cells_data"];

/// Refuses a file from a later release of the app, whose elements may mean something else.
pub(crate) fn check_version(root: Element) -> Result<(), String> {
    match root.attribute("version") {
        Some(version) if !version.parse().is_ok_and(|version: u32| version <= LATEST_FILE_VERSION) => Err(format!(
            "this OpenSudoku file has version {}, and versions up to {LATEST_FILE_VERSION} are read",
            quoted(version)
        )),
        _ => Ok(()),
    }
}

/// The givens as a line, if the element is a game.
pub(crate) fn givens(element: Element) -> Option<Result<String, String>> {
    let is_game = ["game", "puzzle"].contains(&element.tag_name().name());
    let data = DATA.iter().find_map(|&name| element.attribute(name)).filter(|_| is_game)?;
    Some(data.strip_prefix("version:").map_or_else(|| Ok(data.into()), saved_game))
}

/// After its version, a saved game has some fields for each cell: the digit, the player's notes, and last whether
/// the player may edit it. The cells that the player may not edit are the givens.
fn saved_game(data: &str) -> Result<String, String> {
    let data = data.trim().replace("\\n", " ");
    let (version, cells) = data.split_once(char::is_whitespace).unwrap_or((&data, ""));
    let fields_per_cell = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => return Err(format!("this game has version {}, and versions 1 to 5 are read", quoted(version))),
    };
    // Version 2 may double the bar after the notes.
    let fields = cells.trim().split_terminator('|').filter(|field| version != "2" || !field.is_empty());
    let fields: Vec<&str> = fields.collect();
    if fields.len() < 81 * fields_per_cell {
        return Err(format!(
            "this game of version {version} has {} fields, and needs {fields_per_cell} for each of 81 cells",
            fields.len()
        ));
    }
    let given = |(cell, fields): (usize, &[&str])| match (fields[0].as_bytes(), fields[fields_per_cell - 1]) {
        (&[digit @ b'0'..=b'9'], "0") => Ok(char::from(digit)),
        (&[b'0'..=b'9'], "1") => Ok('0'),
        _ => Err(format!("{} of this game is {}, not a cell", cell_name(cell, 9), quoted(&fields.join("|")))),
    };
    fields.chunks(fields_per_cell).take(81).enumerate().map(given).collect()
}
