//! The header, which is the first line of a results file. It says what a run set out to measure, and where.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::machine::Machine;
use super::seeds::Seeds;
use super::shard::Shard;
use crate::solver::Limit;

/// The most passes that a gate adds to the planned repeats.
pub(crate) const MOST_EXTRA_PASSES: u32 = 10_000;

/// The plan of a run and its provenance. It names every measurement, so that a missing one shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    /// A hash of all that decides what is measured. Shards of one run share it; files that differ in it never mix.
    pub plan: String,
    /// The suite's name, for a title.
    #[serde(default)]
    pub title: Option<String>,
    pub machine: Machine,
    /// Seeds the samples, the isomorphs, the solvers and the bootstrap.
    pub seed: u64,
    #[serde(with = "limit")]
    pub limit: Limit,
    pub timeout_seconds: Option<f64>,
    #[serde(default)]
    pub memory_limit_bytes: Option<u64>,
    pub timing: Timing,
    /// How often each solver meets each puzzle. Each seed counts, so this is a multiple of `seeds`.
    pub repeats: u32,
    #[serde(default, skip_serializing_if = "Seeds::is_one")]
    pub seeds: Seeds,
    /// Whether the puzzles are seeded isomorphs of those in the files.
    #[serde(default)]
    pub shuffled: bool,
    /// Whether each repeat has isomorphs of its own, so that a solver gains nothing by remembering answers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reshuffled: bool,
    #[serde(default)]
    pub shard: Option<Shard>,
    /// The suite's folder, as it was named, if outside programs run there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// The teacher's file of build and run commands, as it was named.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub languages: Option<String>,
    /// Their names are distinct.
    pub solvers: Vec<Entrant>,
    /// The whole plan's sets, also in a shard. Puzzles are numbered from 0 through them, in this order.
    pub sets: Vec<PuzzleSet>,
}

impl Header {
    /// How many puzzles the whole plan has.
    pub(crate) fn puzzles(&self) -> usize {
        self.sets.iter().fold(0, |sum, set| sum.saturating_add(set.puzzles))
    }

    /// Each set with the numbers of its puzzles.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = (&PuzzleSet, Range<usize>)> {
        self.sets.iter().scan(0usize, |end, set| {
            let start = *end;
            *end = start.saturating_add(set.puzzles);
            Some((set, start..*end))
        })
    }

    /// The first repeat in which the solvers see the same boards as in `repeat`. Boards are stored under this number,
    /// so that repeats which share a board store it once.
    pub(crate) fn first_with_boards_of(&self, repeat: u32) -> u32 {
        if self.reshuffled { repeat - self.seeds.index(repeat) } else { 0 }
    }

    /// The seed that the solvers get in a repeat.
    pub(crate) fn seed_of(&self, repeat: u32) -> u64 {
        self.seeds.of_pass(repeat, self.seed, self.is_class())
    }

    /// Whether the run marks a class's homework.
    pub(crate) fn is_class(&self) -> bool {
        self.solvers.iter().any(|entrant| entrant.is_homework)
    }

    pub(crate) fn solver_named(&self, name: &str) -> Option<usize> {
        self.solvers.iter().position(|solver| solver.name == name)
    }

    /// How the plan of `other` differs from this one, if it does. Records of different plans must not be mixed.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let names = |header: &Self| header.solvers.iter().map(|solver| solver.name.clone()).collect::<Vec<_>>();
        let in_solvers = (names(self) != names(other)).then_some("other solvers");
        let in_settings = first_difference([
            (self.timeout_seconds != other.timeout_seconds, "another time limit"),
            (self.seeds != other.seeds, "another number of seeds"),
            (self.repeats != other.repeats, "another number of repeats"),
        ]);
        let in_the_rest = (self.plan != other.plan).then_some("other settings");
        in_solvers.or(in_settings).or(self.difference_in_task(other)).or(in_the_rest)
    }

    /// How the work that `other` gives each solver differs from this run's, if it does.
    pub(crate) fn difference_in_task(&self, other: &Self) -> Option<&'static str> {
        // Where each repeat has its own isomorphs, the number of repeats decides which boards there are.
        let has_other_isomorphs =
            self.reshuffled != other.reshuffled || self.reshuffled && self.repeats != other.repeats;
        first_difference([
            (self.seed != other.seed, "another seed"),
            (self.limit != other.limit, "another solution limit"),
            (self.puzzles() != other.puzzles(), "other puzzles"),
            (self.sets.iter().zip(&other.sets).any(|(ours, theirs)| ours.hash != theirs.hash), "other puzzles"),
            (has_other_isomorphs, "other isomorphs in its later repeats"),
        ])
    }
}

fn first_difference(differences: impl IntoIterator<Item = (bool, &'static str)>) -> Option<&'static str> {
    differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
}

/// What a record's time means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Timing {
    /// The time of one puzzle, solved alone.
    Latency,
    /// A puzzle's share of the time of its batch.
    Throughput,
}

impl Timing {
    /// The word for what one reading of the clock measures.
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Latency => "puzzle",
            Self::Throughput => "batch",
        }
    }
}

/// A named group of puzzles.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PuzzleSet {
    pub name: String,
    /// A hash of its puzzles.
    pub hash: String,
    /// How many puzzles are measured, after sampling, each isomorph counting as one.
    pub puzzles: usize,
}

/// A limit is stored as text, since it may be the word `all`.
pub(crate) mod limit {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::Limit;

    pub(crate) fn serialize<S: Serializer>(limit: &Limit, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(limit)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Limit, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
