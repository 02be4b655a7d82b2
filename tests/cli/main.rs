//! The program as its users run it.

mod common;
mod generate;
mod serve;
mod trace;
