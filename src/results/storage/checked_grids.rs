//! Checks a solver's grids, and keeps fingerprints of the valid ones as witnesses that a puzzle has solutions.

use std::collections::HashSet;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smallvec::SmallVec;

use crate::board::Board;

/// Grids that passed the checker: the proof that a puzzle has at least that many solutions.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Witnesses {
    /// How many distinct valid grids were seen.
    pub valid: u64,
    /// The first [`KEPT`](Self::KEPT) of them, so that grids from different solvers can be told apart.
    #[serde(default, with = "list")]
    pub grids: SmallVec<[Fingerprint; 2]>,
}

impl Witnesses {
    pub(crate) const KEPT: usize = 4;

    /// Checks a solver's grids. The fault is that of the first grid that is invalid or given twice.
    pub(crate) fn check<'a>(board: &Board, grids: impl IntoIterator<Item = &'a [u8]>) -> (Self, Option<Box<str>>) {
        let mut witnesses = Self::default();
        let mut grids_without_fingerprint = HashSet::new();
        let mut fault = None;
        for grid in grids {
            let fingerprint = Fingerprint::of(grid);
            let is_kept = witnesses.grids.len() < Self::KEPT;
            if let Err(found) = board.check(grid) {
                fault.get_or_insert_with(|| found.to_string().into());
            } else if witnesses.grids.contains(&fingerprint) || !is_kept && !grids_without_fingerprint.insert(grid) {
                fault.get_or_insert_with(|| "it counted the same solution twice".into());
            } else {
                witnesses.valid += 1;
                if is_kept {
                    witnesses.grids.push(fingerprint);
                }
            }
        }
        (witnesses, fault)
    }
}

/// A grid's 64-bit FNV-1a hash, stored as 16 hexadecimal digits. Different fingerprints prove different grids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn of(grid: &[u8]) -> Self {
        const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
        const PRIME: u64 = 0x100_0000_01b3;
        Self(grid.iter().fold(OFFSET_BASIS, |hash, &digit| (hash ^ u64::from(digit)).wrapping_mul(PRIME)))
    }
}

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:016x}", self.0))
    }
}

impl<'de> Deserialize<'de> for Fingerprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map(Self).map_err(de::Error::custom)
    }
}

/// A small vector is stored as a plain list.
mod list {
    use super::*;

    pub(super) fn serialize<S: Serializer>(grids: &[Fingerprint], serializer: S) -> Result<S::Ok, S::Error> {
        grids.serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<SmallVec<[Fingerprint; 2]>, D::Error> {
        Vec::deserialize(from).map(|grids| SmallVec::from_slice(&grids))
    }
}
