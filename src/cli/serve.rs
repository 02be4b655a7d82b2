//! `serve`: starts the local web server for the page on which solvers race.

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;

use clap::Args;

use super::exit::{Exit, Failure, say};
use crate::os;
use crate::replay::server::{self, Server};
use crate::support::duration;

const USUAL_PORT: u16 = 8181;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena serve
  sudoku-arena serve --port 9000 --timeout 20s";

/// Serve a page on 127.0.0.1 on which you enter a puzzle and watch solvers race
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The port to listen on; 0 takes any free one [default: 8181, or a free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// The time limit of each solver in a race, and of the generator
    #[arg(long, value_name = "TIME", value_parser = duration::parse, default_value = "5s")]
    timeout: Duration,
    /// Do one job for a running server
    #[arg(long, hide = true)]
    job: bool,
}

pub(super) fn run(Arguments { port, timeout, job }: Arguments) -> Result<Exit, Failure> {
    if job {
        server::work()?;
        return Ok(Exit::Done);
    }
    let listen = |port| Server::listen(port, timeout, job_command);
    let server = match port {
        Some(port) => listen(port)
            .map_err(|error| format!("port {port} cannot be used: {error}; choose another, or 0 for any free one"))?,
        None => listen(USUAL_PORT).or_else(|_| listen(0))?,
    };
    writeln!(io::stdout(), "{}", server.address())?;
    say("Open this address in a browser. Ctrl-C stops the server.");
    server.serve()
}

fn job_command() -> io::Result<Command> {
    let mut command = os::this_program()?;
    command.args(["serve", "--job"]);
    Ok(command)
}
