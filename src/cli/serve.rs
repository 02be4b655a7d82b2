//! `serve`: the live page.

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;

use super::exit::{Exit, Failure, say};
use crate::duration;
use crate::replay::Server;

const USUAL_PORT: u16 = 8181;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena serve
  sudoku-arena serve --port 9000 --timeout 20s";

/// Serves a page on 127.0.0.1 on which you enter a puzzle and watch solvers race
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The port to listen on; 0 takes any free one [default: 8181, or a free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// The time limit of each solver in a race, and of the generator
    #[arg(long, value_name = "TIME", value_parser = duration::parse, default_value = "5s")]
    timeout: Duration,
}

pub(super) fn run(Arguments { port, timeout }: Arguments) -> Result<Exit, Failure> {
    let server = match port {
        Some(port) => Server::start(port, timeout)
            .map_err(|error| format!("port {port} cannot be used: {error}; choose another, or 0 for any free one"))?,
        None => Server::start(USUAL_PORT, timeout).or_else(|_| Server::start(0, timeout))?,
    };
    writeln!(io::stdout(), "{}", server.address())?;
    say("Open this address in a browser. Ctrl-C stops the server.");
    server.wait()?;
    Ok(Exit::Done)
}
