//! Joins a user's MiniZinc model to the data of one board.

use std::io::{self, Write};
use std::path::Path;

use crate::encode::{MiniZinc, MiniZincData};

/// What starts the line on which the grid is printed, among whatever the user's model prints.
const GRID_MARK: &str = "the digits of x:";

pub(super) struct UserMiniZinc<'a> {
    pub(super) path: &'a Path,
    pub(super) data: MiniZincData<'a>,
    /// Our own model, of which only the excluded solutions are written.
    pub(super) exclusions: MiniZinc<'a>,
}

impl UserMiniZinc<'_> {
    /// Writes a model that includes the user's file, so that its own includes and the lines in its errors stay right.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let path = self.path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
        writeln!(out, "include \"{path}\";")?;
        self.data.write(out)?;
        self.exclusions.write_exclusions(out)?;
        writeln!(out, r#"output ["\n{GRID_MARK} ", join(" ", [show(digit) | digit in array1d(x)]), "\n"];"#)
    }
}

/// The digits of the first solution in what MiniZinc printed.
pub(super) fn digits_in(values: &str) -> &str {
    values.lines().find_map(|line| line.strip_prefix(GRID_MARK)).unwrap_or_default()
}
