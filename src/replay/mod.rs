//! Searches recorded step by step, and the pages that replay them side by side.
//!
//! `record` watches a real backend and `trace` stores what it saw. The scripts in `web/` do all the
//! drawing, for the self-contained page and for the live one alike.

mod page;
mod record;
mod server;
mod sheet;
mod step;
mod trace;

pub(crate) use server::Server;
pub(crate) use trace::{DEFAULT_STEPS, Trace};

#[cfg(test)]
mod tests;
