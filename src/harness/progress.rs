//! The trait through which the caller of a run shows its progress and stops it.

/// Follows a run, and can stop it.
pub(crate) trait ProgressListener {
    /// Whether to stop now, keeping what is measured.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// Called when a solver's turn begins.
    fn turn(&self, _solver: &str) {}

    /// Called with the number of measurements that have just been made.
    fn measured(&self, _count: usize) {}

    /// Called with the number of measurements that a gate adds to those that were planned.
    fn extend(&self, _count: usize) {}

    /// Called with a message that the user should see at once. It may quote an outside program.
    fn note(&self, _message: &str) {}
}
