//! The parts that all chain techniques share.
//!
//! A chain assumes that a candidate is true or false, and follows two kinds of link.
//!
//! | Link | Joins | Is used as |
//! |---|---|---|
//! | weak | candidates that exclude each other | if this is true, that is false |
//! | strong | the last two of a *group*: a cell's candidates, or a digit's places in a house | if this is false, that is true |
//!
//! A *static* chain uses the links as they stand, and [`StaticChains`] follows all such chains at once. A *dynamic*
//! chain remembers what it has struck, which makes new strong links as it goes; an [`ImplicationTrail`] records one.

mod dynamic_chain;
mod graph;
mod proof;
mod shortlist;
mod static_chains;

pub(super) use dynamic_chain::{ChainFollower, ImplicationTrail, InnerSteps};
pub(super) use graph::{CandidateGroup, Graph, LinkKinds, NodeId, Statement, StatementSet};
pub(super) use proof::{Argument, Branch, Proof};
pub(super) use shortlist::{Shortlist, ShortlistEntry};
pub(super) use static_chains::StaticChains;
