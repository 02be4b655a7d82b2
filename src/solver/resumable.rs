//! A trait for searches that can pause and resume, so that several strategies can take turns on one board.

use super::{Halt, Run};

/// A search that can pause, and go on later from where it was.
pub(crate) trait Resumable {
    /// Looks for another solution, and subtracts the cost from `work`. `None` says that there is no other.
    ///
    /// It halts by [giving up](Halt::giving_up) when the work is spent. Work is a count and never a time, so that
    /// the answer is the same on any machine.
    fn next_solution(&mut self, work: &mut u64, run: &mut Run) -> Result<Option<Vec<u8>>, Halt>;

    /// Reports every solution that the run asks for, without a pause.
    fn search_to_the_end(&mut self, run: &mut Run) -> Result<(), Halt> {
        let mut endless = u64::MAX;
        while let Some(grid) = self.next_solution(&mut endless, run)? {
            run.found(&grid)?;
        }
        Ok(())
    }
}
