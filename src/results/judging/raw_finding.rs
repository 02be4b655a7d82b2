//! A finding as judging first makes it, before it has the solvers' names, the puzzle's place and a command.

use super::claimant::Claimant;
use super::finding::FindingKind;
use crate::results::storage::Header;

#[derive(Debug)]
pub(super) struct RawFinding {
    pub kind: FindingKind,
    pub at_fault: Vec<Claimant>,
    /// Those whose grids refute those at fault.
    pub witnesses: Vec<Claimant>,
    /// In a dispute, those whose count cannot be true if the referee's is.
    pub doubted: Vec<Claimant>,
    /// The repeat in which it happened.
    pub repeat: u32,
    /// Whether it happened only in a batch that broke down, so that the puzzle alone does not show it.
    pub is_only_in_batch: bool,
    pub reason: String,
    pub stderr: Option<String>,
}

impl RawFinding {
    pub(super) fn new(kind: FindingKind, at_fault: Claimant, reason: String) -> Self {
        Self {
            kind,
            at_fault: vec![at_fault],
            witnesses: Vec::new(),
            doubted: Vec::new(),
            repeat: 0,
            is_only_in_batch: false,
            reason,
            stderr: None,
        }
    }

    /// The names of those at fault, separated by commas.
    pub(super) fn names(&self, header: &Header) -> String {
        self.at_fault.iter().map(|claimant| claimant.name(header)).collect::<Vec<_>>().join(", ")
    }
}
