//! The solving strategies, each in a file or a folder. They share no search framework, so each can be read by itself.

pub(crate) mod anneal;
pub(crate) mod auto;
pub(crate) mod bands;
pub(crate) mod candidates;
#[cfg(feature = "cp")]
pub(crate) mod cp;
pub(crate) mod dlx;
pub(crate) mod learner;
pub(crate) mod lit;
#[cfg(feature = "lp")]
pub(crate) mod lp;
pub(crate) mod min_conflicts;
pub(crate) mod naive;
pub(crate) mod restarts;
pub(crate) mod sat;
pub(crate) mod simd;
pub(crate) mod tuned;
pub(crate) mod with_implied_sums;

#[cfg(test)]
mod tests;
