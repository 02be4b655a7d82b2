//! Shows a run's progress and notes on the terminal, and stops the run on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::exit::{Exit, say};
use crate::harness::ProgressListener;
use crate::results::{NoteKind, Results};
use crate::support::words::plain;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The progress bar shows only if standard error is a terminal, and is cleared when this is dropped.
pub(super) struct Console {
    bar: ProgressBar,
}

impl Console {
    /// From now on, Ctrl-C asks the run to stop, and a second one ends the program.
    pub(super) fn new() -> Self {
        // Without the handler Ctrl-C still ends the program, and the workers with it.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(Exit::NoVerdict as i32);
            }
        });
        let style = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len}, {elapsed} so far  {wide_msg}");
        Self { bar: ProgressBar::no_length().with_style(style.expect("the template is valid")) }
    }

    /// Sets how many measurements the progress bar stands for, and starts to redraw it.
    pub(super) fn expect(&self, measurements: usize) {
        self.bar.set_length(measurements as u64);
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(200));
        }
    }

    /// Names the programs that have changed since the stored part of a run, before more time is spent on it.
    pub(super) fn warn_of_changes(&self, stored: &Results) {
        for note in stored.notes().iter().filter(|note| note.kind == NoteKind::ProgramChanged) {
            self.note(&note.to_string());
        }
    }
}

impl ProgressListener for Console {
    fn is_interrupted(&self) -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }

    fn turn(&self, solver: &str) {
        self.bar.set_message(plain(solver));
    }

    fn measured(&self, count: usize) {
        self.bar.inc(count as u64);
    }

    fn extend(&self, count: usize) {
        self.bar.inc_length(count as u64);
    }

    fn note(&self, message: &str) {
        self.bar.suspend(|| say(format_args!("note: {}", plain(message))));
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
