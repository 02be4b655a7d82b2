//! Prints the output of `solve`, and keeps its progress bar and its exit code.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output::BatchOutput;
use crate::cli::exit::{Exit, say};
use crate::support::words;

/// The length of the progress bar, which stands for the whole of one input.
const BAR_STEPS: u64 = 1000;
/// A shorter run shows no progress.
const SECONDS_BEFORE_PROGRESS: f64 = 0.5;

pub(super) struct Printer {
    pub(super) exit: Exit,
    puzzles: usize,
    started: Instant,
    /// The bar is shown only if standard error is a terminal and the answers go elsewhere.
    progress: Option<ProgressBar>,
}

impl Printer {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {msg}").expect("the template is valid");
        let wanted = io::stderr().is_terminal() && !io::stdout().is_terminal();
        let progress = wanted
            .then(|| ProgressBar::with_draw_target(Some(BAR_STEPS), ProgressDrawTarget::stderr()).with_style(style));
        Self { exit: Exit::Done, puzzles: 0, started: Instant::now(), progress }
    }

    pub(super) fn print(&mut self, output: BatchOutput) -> io::Result<()> {
        self.exit = self.exit.worse(output.exit);
        self.puzzles += output.puzzles;
        io::stdout().write_all(&output.text)?;
        for message in &output.messages {
            match &self.progress {
                Some(bar) => bar.suspend(|| say(message)),
                None => say(message),
            }
        }
        let seconds = self.started.elapsed().as_secs_f64();
        if let Some(bar) = self.progress.as_ref().filter(|_| seconds > SECONDS_BEFORE_PROGRESS) {
            match output.share_read {
                Some(share) => bar.set_position((share * BAR_STEPS as f64) as u64),
                None => bar.set_style(ProgressStyle::default_spinner()),
            }
            bar.set_message(format!(
                "{}, {} a second",
                words::count(self.puzzles, "puzzle"),
                words::figure(self.puzzles as f64 / seconds)
            ));
        }
        Ok(())
    }
}
