//! Homework: a class's sources, built and run as they are handed in.
//!
//! ```text
//! a class's folder ──▶ a Submission for each student ──▶ a Build in a temporary folder ──▶ a command
//!                      its files, and its Toolchain       a clean copy, compiled
//! ```
//!
//! The command then runs like any other program that speaks the line protocol. In a class, a `Confinement` keeps the
//! build and the program to that folder.

mod build;
mod confinement;
mod executable;
mod folder;
mod java;
mod languages;
mod submission;
mod workplace;

pub(super) use build::Source;
pub(super) use confinement::Confinement;
pub(super) use folder::class_entries;
pub(super) use languages::Languages;
pub(super) use submission::Submission;
pub(super) use workplace::Workplace;
