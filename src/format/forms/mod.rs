//! The forms that have a definition. Each has a reader of its own, which refuses what the form does not allow.

pub(super) mod asp_facts;
pub(super) mod board_json;
pub(super) mod f_puzzles;
pub(super) mod f_puzzles_clues;
pub(super) mod hodoku;
pub(super) mod killer_string;
pub(super) mod link;
mod lz_string;
pub(super) mod open_sudoku;
pub(super) mod refusals;
pub(super) mod sdk;
