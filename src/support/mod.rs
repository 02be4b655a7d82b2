//! Small tools that know nothing of Sudoku.

pub(crate) mod bits;
pub(crate) mod cancel;
pub(crate) mod deadline;
pub(crate) mod duration;
pub(crate) mod parallel;
pub(crate) mod random;
pub(crate) mod suggest;
pub(crate) mod words;
