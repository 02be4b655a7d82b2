//! The XML of the app OpenSudoku: collections of puzzles, and exported games.

use crate::format::fault::Fault;
use crate::support::words::quoted;

const LATEST_FILE_VERSION: u64 = 3;

/// Refuses a file from a later release of the app, whose elements may mean something else.
pub(crate) fn check_version(version: &str) -> Result<(), Fault> {
    if version.parse().is_ok_and(|version: u64| version <= LATEST_FILE_VERSION) {
        return Ok(());
    }
    Err(Fault::LaterVersion { what: "this OpenSudoku file", version: version.into(), latest: LATEST_FILE_VERSION })
}

/// The givens as a line, if the text is a saved game.
pub(crate) fn givens(text: &str) -> Option<Result<String, Fault>> {
    text.strip_prefix("version:").map(saved_game)
}

/// After its version, a saved game has some fields for each cell: the digit, the player's notes, and last whether
/// the player may edit it. The cells that the player may not edit are the givens.
fn saved_game(data: &str) -> Result<String, Fault> {
    let data = data.trim().replace("\\n", " ");
    let (version, cells) = data.split_once(char::is_whitespace).unwrap_or((&data, ""));
    let fields_per_cell = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => return Err(Fault::LaterVersion { what: "this game", version: version.into(), latest: 5 }),
    };
    // Version 2 may double the bar after the notes.
    let fields = cells.trim().split_terminator('|').filter(|field| version != "2" || !field.is_empty());
    let fields: Vec<&str> = fields.collect();
    if fields.len() < 81 * fields_per_cell {
        let cause = format!("it has {} fields, and needs {fields_per_cell} for each of 81 cells", fields.len());
        return Err(Fault::damaged("game", cause));
    }
    let given = |(cell, fields): (usize, &[&str])| match (fields[0].as_bytes(), fields[fields_per_cell - 1]) {
        (&[digit @ b'0'..=b'9'], "0") => Ok(char::from(digit)),
        (&[b'0'..=b'9'], "1") => Ok('0'),
        _ => Err(Fault::bad_cell(cell, 9, format!("{}, which is no cell of a game", quoted(&fields.join("|"))))),
    };
    fields.chunks(fields_per_cell).take(81).enumerate().map(given).collect()
}
