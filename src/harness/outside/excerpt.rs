//! Shortens what an outside program printed, to quote it in a message.

const LONGEST: usize = 100;

/// The start of what a program wrote, in backticks.
pub(in crate::harness) fn excerpt(text: &str) -> String {
    let more = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("`{}{more}`", text.chars().take(LONGEST).collect::<String>())
}
