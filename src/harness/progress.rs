//! The trait through which the caller of a run shows its progress and stops it.

/// Follows a run, and can stop it.
pub(crate) trait ProgressListener {
    /// Whether to stop now, keeping what is measured.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// This solver's turn begins.
    fn turn(&self, _solver: &str) {}

    /// So many more measurements are made.
    fn measured(&self, _count: usize) {}

    /// Something that the user should hear at once. It may quote an outside program.
    fn note(&self, _message: &str) {}
}
