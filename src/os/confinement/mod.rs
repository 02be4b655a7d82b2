//! Confines a process on Linux, with no privilege. Whatever the process starts is confined too.
//!
//! Landlock keeps it to the paths that it is given. A seccomp filter, in `system_calls`, refuses the calls that reach
//! outside without opening a file.

mod system_calls;

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::BpfProgram;

/// The newest rights that we ask Landlock to withhold. An older kernel withholds those that it knows.
const NEWEST_ABI: ABI = ABI::V9;

/// Says why processes cannot be confined here, if they cannot.
pub(crate) fn check_confinement() -> Result<(), String> {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if required.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_err() {
        return Err("this kernel does not offer Landlock, which needs Linux 5.13 or later".into());
    }
    system_calls::filters(true).map(drop).map_err(|error| format!("system calls cannot be filtered: {error}"))
}

/// Has the command run so that it can write only below `folder`, and read only there and below the `readable` paths.
/// It has no network, and cannot signal a process that it did not start.
pub(crate) fn confine(command: &mut Command, folder: &Path, readable: &[PathBuf]) -> io::Result<()> {
    check_confinement().map_err(io::Error::other)?;
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let has_signal_scope = required.scope(Scope::Signal).is_ok();
    let filters = system_calls::filters(has_signal_scope).map_err(io::Error::other)?;
    let ruleset = ruleset(folder, readable).map_err(io::Error::other)?;
    // SAFETY: between `fork` and `exec`, a process must not allocate or take a lock. The rules and the filters are
    // built above, and `restrict_this_process` only hands them to the kernel.
    #[allow(unsafe_code)]
    unsafe {
        command.pre_exec(move || restrict_this_process(&ruleset, &filters));
    }
    Ok(())
}

fn ruleset(folder: &Path, readable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
    let everything = AccessFs::from_all(NEWEST_ABI);
    Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(NEWEST_ABI))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST_ABI)))?
        .add_rules(path_beneath_rules([folder, Path::new("/dev/null")], everything))
}

fn restrict_this_process(ruleset: &RulesetCreated, filters: &[BpfProgram]) -> io::Result<()> {
    // Root gives up its powers, such as to load a kernel module. Landlock sees to it that `exec` brings none back.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    ruleset.try_clone()?.restrict_self().map_err(|_| io::Error::last_os_error())?;
    filters.iter().try_for_each(|filter| seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error()))
}
