//! The parts of an outside engine's time: start-up, writing the model, flattening and search.

use serde::{Deserialize, Serialize};

/// Parts of a record's `seconds`. One that is not known is absent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Phases {
    /// Starting and ending the program: whatever its own clocks do not cover.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup: Option<f32>,
    /// Building the model, and writing its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub writing: Option<f32>,
    /// MiniZinc's translation of the model into the solver's own constraints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flattening: Option<f32>,
    /// The engine's own time, by its own clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<f32>,
}

impl Phases {
    /// The seconds of each phase that is known, by name.
    pub(crate) fn iter(self) -> impl Iterator<Item = (&'static str, f64)> {
        let Self { startup, writing, flattening, search } = self;
        let phases = [("startup", startup), ("writing", writing), ("flattening", flattening), ("search", search)];
        phases.into_iter().filter_map(|(name, seconds)| Some((name, seconds?.into())))
    }
}
