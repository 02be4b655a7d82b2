//! The hardware and software that made the timings, as the results store them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Machine {
    /// This program's version.
    pub tool: String,
    /// Versions by engine, such as `varisat`.
    pub engines: BTreeMap<String, String>,
    /// Whether the program was built without full optimisation, which spoils its timings.
    pub debug_build: bool,
    /// The path that `simd` takes here, such as `avx2`.
    pub vector_path: String,
    /// The processor's model name.
    pub cpu: String,
    pub cores: usize,
    pub host: String,
    /// Such as `linux x86_64`.
    pub system: String,
}

impl Machine {
    /// Such as `AMD EPYC 7B13, avx2`.
    pub(crate) fn hardware(&self) -> String {
        format!("{}, {}", self.cpu, self.vector_path)
    }

    /// Such as `sudoku-arena 0.1.0, varisat 0.2.2, linux x86_64`.
    pub(crate) fn software(&self) -> String {
        let engines: String = self.engines.iter().map(|(name, version)| format!(", {name} {version}")).collect();
        let build = if self.debug_build { " (debug build)" } else { "" };
        format!("sudoku-arena {}{build}{engines}, {}", self.tool, self.system)
    }
}
