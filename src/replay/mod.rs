//! Searches recorded step by step, and the pages that replay them side by side.
//!
//! `recorder` watches a real backend and `trace` stores what it saw. The scripts in `web/` do all the
//! drawing, for the self-contained page and for the live one alike.

mod diagnosis;
mod html;
mod live_api;
mod live_page;
mod recorder;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod server;
mod shown_puzzle;
mod step_fields;
mod step_json;
mod trace;

pub use live_api::answer;
pub use live_page::static_page;
pub(crate) use trace::DEFAULT_STEPS;
pub use trace::Trace;

#[cfg(test)]
mod tests;
