//! The seeds that solvers get. A run with several makes a pass over the puzzles with each, and then repeats them all.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::support::random::Random;
use crate::support::words::grouped;

/// How many seeds each solver gets on each board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub(crate) struct Seeds(u16);

impl Seeds {
    pub(crate) const ONE: Self = Self(1);
    const MOST: u16 = 10_000;
    /// Every engine takes a seed from 1 up to this. It is prime.
    const LARGEST: u64 = 999_999_937;
    /// The step from one seed to the next. Neighbouring seeds would start a simple generator off alike.
    const STRIDE: u64 = 618_033_949;
    /// Isomorphs take their random streams from 0 up, and generated sets from the top down.
    const STREAM: u64 = 1 << 63;

    pub(crate) fn count(self) -> u32 {
        self.0.into()
    }

    pub(crate) fn is_one(&self) -> bool {
        *self == Self::ONE
    }

    /// Which of the seeds a pass has, from 0.
    pub(crate) fn index(self, pass: u32) -> u32 {
        pass % self.count()
    }

    /// The seed that solvers get in a pass. In a class it tells nothing of the run's seed, from which homework could
    /// rebuild the isomorphs before it is timed.
    pub(crate) fn of_pass(self, pass: u32, seed_of_run: u64, is_class: bool) -> u64 {
        let index = u64::from(self.index(pass));
        match (self.is_one(), is_class) {
            (true, true) => 0,
            (true, false) => seed_of_run,
            (false, true) => index + 1,
            (false, false) => {
                let first = Random::stream(seed_of_run, Self::STREAM).next_u64() % Self::LARGEST;
                (first + index * Self::STRIDE) % Self::LARGEST + 1
            }
        }
    }

    fn advice() -> String {
        format!("give a number of seeds from 1 to {}", grouped(u64::from(Self::MOST)))
    }
}

impl Default for Seeds {
    fn default() -> Self {
        Self::ONE
    }
}

impl TryFrom<u64> for Seeds {
    type Error = String;

    fn try_from(count: u64) -> Result<Self, String> {
        u16::try_from(count).ok().filter(|count| (1..=Self::MOST).contains(count)).map(Self).ok_or_else(Self::advice)
    }
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<u64>().map_err(|_| Self::advice())?.try_into()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_pass_of_a_repeat_has_its_own_seed_and_a_class_learns_nothing_from_it() {
        let seeds = Seeds(Seeds::MOST);
        let all = |run, is_class| (0..20_000).map(|pass| seeds.of_pass(pass, run, is_class)).collect::<Vec<_>>();
        assert_eq!(all(7, false).into_iter().collect::<HashSet<_>>().len(), 10_000);
        assert_ne!(all(7, false), all(8, false));
        assert_eq!(all(7, true), all(8, true));
    }
}
