//! The forms that have a definition. Each has a reader of its own, which refuses what the form does not allow.
//!
//! `extra_fields` reads what any of them, or a table's row, states beside its puzzle.

pub(super) mod asp_facts;
pub(super) mod board_json;
pub(super) mod cages;
pub(super) mod extra_fields;
pub(super) mod f_puzzles;
pub(super) mod f_puzzles_clues;
pub(super) mod hodoku;
pub(super) mod killer_string;
mod lz_string;
pub(super) mod npy;
pub(super) mod open_sudoku;
pub(super) mod own_comments;
pub(super) mod puzzle_url;
mod rule_lists;
pub(super) mod sdk;
