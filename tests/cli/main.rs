//! Tests of the program, which run it as its users do.

mod answer_files;
mod answers;
#[cfg(unix)]
mod class;
mod common;
mod compare;
#[cfg(target_os = "linux")]
mod confinement;
mod convert;
mod count;
mod docs;
#[cfg(unix)]
mod engines;
mod generate;
#[cfg(target_os = "linux")]
mod library;
mod logic;
mod made_up_run;
#[cfg(unix)]
mod models;
#[cfg(unix)]
mod observations;
#[cfg(unix)]
mod outside;
mod own_rules;
mod prove;
mod report;
mod report_contents;
mod report_scope;
#[cfg(unix)]
mod resuming;
#[cfg(unix)]
mod scripts;
#[cfg(unix)]
mod seeds;
mod serve;
mod sets;
#[cfg(unix)]
mod shared_libraries;
#[cfg(target_os = "linux")]
mod signals;
#[cfg(unix)]
mod slurm;
mod solve;
mod suites;
mod sweeps;
mod trace;
