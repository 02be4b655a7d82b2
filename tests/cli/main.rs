//! The program as its users run it.

mod common;
mod generate;
mod report;
mod serve;
mod solve;
mod trace;
