//! Stands in for `cores` on systems where we do not choose a solver's core.

pub(crate) fn idle_core() -> Option<usize> {
    None
}

pub(crate) fn move_to_core(_: usize) {}

pub(crate) enum SharedCore {}

impl SharedCore {
    pub(crate) fn with_child(_: usize) -> Option<Self> {
        None
    }

    pub(crate) fn with(_: u32, _: usize) -> Option<Self> {
        None
    }
}

pub(crate) enum PatientReader {}

impl PatientReader {
    pub(crate) fn new() -> Option<Self> {
        None
    }
}
