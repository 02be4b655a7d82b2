//! The pipe to an outside program's standard input. We keep both its ends, to see what the program left unread.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::thread;

/// This many bytes can be written to an empty pipe without blocking, on every system.
const LEAST_CAPACITY: usize = 4096;

pub(super) struct InputPipe {
    reader: PipeReader,
    /// A thread that is still writing shares it, so the pipe closes only after that thread's last byte.
    writer: Option<Arc<PipeWriter>>,
}

impl InputPipe {
    /// The pipe, and the end for the program.
    pub(super) fn new() -> io::Result<(Self, Stdio)> {
        let (reader, writer) = io::pipe()?;
        let its_end = reader.try_clone()?.into();
        Ok((Self { reader, writer: Some(Arc::new(writer)) }, its_end))
    }

    /// Writes `text` without waiting for the program, which may itself be waiting for us to read its answers.
    pub(super) fn write(&self, text: String) {
        let Some(writer) = self.writer.clone() else { return };
        let is_short = text.len() <= LEAST_CAPACITY;
        // A write fails only once the program is gone, which the read of its answer then explains.
        let write = move || _ = (&*writer).write_all(text.as_bytes());
        if is_short {
            write();
        } else {
            thread::spawn(write);
        }
    }

    pub(super) fn close(&mut self) {
        self.writer = None;
    }

    /// Closes the pipe, and counts the bytes that nobody has read.
    pub(super) fn unread_bytes(&mut self) -> u64 {
        self.close();
        io::copy(&mut self.reader, &mut io::sink()).unwrap_or(0)
    }
}
