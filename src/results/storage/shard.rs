//! A shard: one of the parts into which a run is split, so that several machines can share it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Part `index` of `count`, from 1. It reads and prints as `2/3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub(crate) fn new(index: usize, count: usize) -> Option<Self> {
        (1..=count).contains(&index).then_some(Self { index, count })
    }

    /// Whether a puzzle falls to this shard. They are dealt out in turn, so that every shard gets some of each set.
    pub(crate) fn holds(self, puzzle: usize) -> bool {
        self.sibling_with(puzzle) == self
    }

    pub(crate) fn count(self) -> usize {
        self.count
    }

    /// The shard of the same split that holds a puzzle.
    pub(crate) fn sibling_with(self, puzzle: usize) -> Self {
        Self { index: puzzle % self.count + 1, ..self }
    }

    /// How many of the puzzles `0..end` it holds.
    pub(crate) fn share_of(self, end: usize) -> usize {
        end / self.count + usize::from(end % self.count >= self.index)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shard = text.split_once('/').and_then(|(index, count)| Self::new(index.parse().ok()?, count.parse().ok()?));
        shard.ok_or_else(|| format!("`{text}` is not a shard; write I/N with I from 1 to N, such as 2/3"))
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
