//! Describes the hardware and software of this machine, for the header of a results file.

use std::sync::LazyLock;
use std::{env, thread};

use crate::backends::simd;
use crate::os;
use crate::results::Machine;

/// The engines behind the backends, whether this build has each, and its version in `Cargo.lock`.
const LINKED_ENGINES: [(&str, bool, &str); 5] = [
    ("batsat", true, "0.6.0"),
    ("good_lp", cfg!(feature = "lp"), "1.16.0"),
    ("microlp", cfg!(feature = "lp"), "0.9.0"),
    ("pumpkin-core", cfg!(feature = "cp"), "0.5.0"),
    ("varisat", cfg!(feature = "varisat"), "0.2.2"),
];

pub(super) static THIS: LazyLock<Machine> = LazyLock::new(|| Machine {
    tool: env!("CARGO_PKG_VERSION").into(),
    engines: LINKED_ENGINES
        .iter()
        .filter(|&&(_, is_built_in, _)| is_built_in)
        .map(|&(name, _, version)| (name.into(), version.into()))
        .collect(),
    debug_build: cfg!(debug_assertions),
    vector_path: simd::path().into(),
    cpu: os::cpu_name().unwrap_or_else(|| "unknown processor".into()),
    cores: thread::available_parallelism().map_or(1, usize::from),
    host: os::host_name().unwrap_or_default(),
    system: format!("{} {}", env::consts::OS, env::consts::ARCH),
});

#[cfg(test)]
mod tests {
    #[test]
    fn the_engines_versions_are_those_of_the_lock_file() {
        let lock = include_str!("../../Cargo.lock").replace('\r', "");
        for (name, _, version) in super::LINKED_ENGINES {
            assert!(
                lock.contains(&format!("name = \"{name}\"\nversion = \"{version}\"")),
                "{name} is not at {version}"
            );
        }
    }
}
