//! The variant rules, one to a file, and the list of them all. `thermometer.rs` is a short one to start with.
//!
//! A file fills in a [`Definition`]: the rule's names, the form of its data, its check of a finished grid, its
//! lowering to primitives, its symmetries and its drawing. The readers, writers, solvers and pages need nothing more.

pub(crate) mod anti_king;
pub(crate) mod anti_knight;
pub(crate) mod arrow;
pub(crate) mod between_line;
pub(crate) mod cage;
pub(crate) mod clone;
pub(crate) mod diagonal;
pub(crate) mod differ;
pub(crate) mod disjoint_groups;
pub(crate) mod double_arrow;
pub(crate) mod entropic_and_modular;
pub(crate) mod extra_region;
pub(crate) mod indexer;
pub(crate) mod inequality;
pub(crate) mod jigsaw;
pub(crate) mod kenken;
pub(crate) mod kropki;
pub(crate) mod little_killer;
pub(crate) mod maximum_and_minimum;
pub(crate) mod nabner;
pub(crate) mod palindrome;
pub(crate) mod parity;
pub(crate) mod parity_line;
pub(crate) mod quadruple;
pub(crate) mod region_sum_line;
pub(crate) mod renban;
pub(crate) mod sandwich;
pub(crate) mod skyscraper;
pub(crate) mod thermometer;
pub(crate) mod whispers;
pub(crate) mod windoku;
pub(crate) mod x_sum;
pub(crate) mod xv;
pub(crate) mod zipper_line;

use super::Definition;

/// Every rule, in the order in which manuals list them.
pub(crate) static DEFINITIONS: &[&Definition] = &[
    &anti_king::RULE,
    &anti_knight::RULE,
    &diagonal::FALLING,
    &diagonal::RISING,
    &windoku::RULE,
    &disjoint_groups::RULE,
    &jigsaw::RULE,
    &extra_region::RULE,
    &differ::RULE,
    &cage::RULE,
    &parity::ODD,
    &parity::EVEN,
    &maximum_and_minimum::MAXIMUM,
    &maximum_and_minimum::MINIMUM,
    &kropki::DIFFERENCE,
    &kropki::RATIO,
    &kropki::NONCONSECUTIVE,
    &kropki::NEGATIVE_RATIO,
    &kropki::NEGATIVE_DOT_RATIOS,
    &xv::RULE,
    &xv::NEGATIVE,
    &clone::RULE,
    &quadruple::RULE,
    &little_killer::RULE,
    &arrow::RULE,
    &thermometer::RULE,
    &thermometer::SLOW,
    &palindrome::RULE,
    &whispers::RULE,
    &renban::RULE,
    &nabner::RULE,
    &between_line::RULE,
    &double_arrow::RULE,
    &zipper_line::RULE,
    &region_sum_line::RULE,
    &entropic_and_modular::ENTROPIC,
    &entropic_and_modular::MODULAR,
    &parity_line::RULE,
    &sandwich::RULE,
    &x_sum::RULE,
    &skyscraper::RULE,
    &indexer::COLUMN,
    &indexer::ROW,
    &inequality::RULE,
    &kenken::SUM,
    &kenken::PRODUCT,
    &kenken::DIFFERENCE,
    &kenken::QUOTIENT,
];

#[cfg(test)]
mod tests;
