//! Who makes a claim about a puzzle: a solver, the referee, or the puzzle's file.

use crate::results::storage::Header;

const REFEREE: &str = "the referee";
const FILE: &str = "the file";
pub(in crate::results) const VIRTUAL_BEST: &str = "virtual best";
/// Reports show these beside the solvers' names, so no solver may have one.
pub(crate) const RESERVED_NAMES: [&str; 3] = [REFEREE, FILE, VIRTUAL_BEST];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claimant {
    Solver(usize),
    Referee,
    File,
}

impl Claimant {
    pub(super) fn name(self, header: &Header) -> &str {
        match self {
            Self::Solver(index) => &header.solvers[index].name,
            Self::Referee => REFEREE,
            Self::File => FILE,
        }
    }
}
