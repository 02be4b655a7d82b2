//! Homework: a class's sources, built and run as they are handed in.
//!
//! ```text
//! a class's folder ──▶ a Submission for each student ──▶ a Build in a temporary folder ──▶ a command
//!                      its files, and its Toolchain       a clean copy, compiled
//! ```
//!
//! The command then runs like any other program that speaks the line protocol.

mod build;
mod folder;
mod java;
mod languages;
mod submission;

pub(super) use build::Source;
pub(super) use folder::{ClassEntry, class_entries};
pub(super) use languages::Languages;
pub(super) use submission::Submission;
