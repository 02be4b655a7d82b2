//! The system calls that a confined process may not make, because Landlock does not cover them.

use std::collections::BTreeMap;

use nix::libc::{self, c_long};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// Each call is caught if any of its rules matches, and always if it has none.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;

const ALWAYS_REFUSED: &[c_long] = &[
    // The network, and the queue through which a process can ask for a socket without a system call.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // Leaving the process group, by which a program is paused and killed, and a timer that would end the pause.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_timer_create,
    // Stores that all processes share, and that outlast their maker.
    libc::SYS_shmget,
    libc::SYS_semget,
    libc::SYS_msgget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    // Changes to a file by its path.
    libc::SYS_truncate,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    // Slowing other processes down.
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
];

/// These are refused if their first argument names a process, and allowed if it is 0, which stands for the caller.
const ONLY_ON_ITSELF: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// Before Linux 6.12, Landlock cannot tell a process's own children from strangers, so it may signal neither.
const SIGNALS: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_pidfd_send_signal,
];

/// The `libc` crate lacks this call on some processors. Calls as new as it have one number on all of them.
const SYS_FCHMODAT2: c_long = 452;
/// The calls that change a file's mode, each with the position of the mode among its arguments.
const MODE_CHANGES: &[(c_long, u8)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    (SYS_FCHMODAT2, 2),
];

/// The filters to install. `has_signal_scope` says whether Landlock already keeps signals inside the confinement.
pub(super) fn filters(has_signal_scope: bool) -> Result<Vec<BpfProgram>, BackendError> {
    let refuse = SeccompAction::Errno(libc::EPERM.cast_unsigned());
    let pretend_to_succeed = SeccompAction::Errno(0);
    Ok(vec![compile(refused_calls(has_signal_scope)?, refuse)?, compile(harmful_mode_changes()?, pretend_to_succeed)?])
}

fn refused_calls(has_signal_scope: bool) -> Result<Calls, BackendError> {
    let mut calls: Calls = ALWAYS_REFUSED.iter().map(|&call| (call, Vec::new())).collect();
    for &call in ONLY_ON_ITSELF {
        calls.insert(call, vec![rule(0, SeccompCmpOp::Ne, 0)?]);
    }
    if !has_signal_scope {
        calls.extend(SIGNALS.iter().map(|&call| (call, Vec::new())));
        // The owner of a file descriptor gets a signal when it is ready.
        calls.insert(libc::SYS_fcntl, vec![rule(1, SeccompCmpOp::Eq, libc::F_SETOWN.cast_unsigned().into())?]);
    }
    Ok(calls)
}

/// A linker must make its output executable, and a filter cannot tell whose file that is. So a change of mode goes
/// through only if it leaves the owner every right and lends the owner's rights to nobody. Any other does nothing.
fn harmful_mode_changes() -> Result<Calls, BackendError> {
    let rules = |mode: u8| {
        let has_bit =
            |bit: u32, is_set| rule(mode, SeccompCmpOp::MaskedEq(bit.into()), if is_set { bit.into() } else { 0 });
        let takes_a_right = [libc::S_IRUSR, libc::S_IWUSR, libc::S_IXUSR].map(|bit| has_bit(bit, false));
        let lends_rights = [libc::S_ISUID, libc::S_ISGID].map(|bit| has_bit(bit, true));
        takes_a_right.into_iter().chain(lends_rights).collect::<Result<Vec<_>, _>>()
    };
    MODE_CHANGES.iter().map(|&(call, mode)| Ok((call, rules(mode)?))).collect()
}

fn rule(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])
}

fn compile(calls: Calls, action: SeccompAction) -> Result<BpfProgram, BackendError> {
    SeccompFilter::new(calls, SeccompAction::Allow, action, std::env::consts::ARCH.try_into()?)?.try_into()
}

#[cfg(test)]
mod tests {
    use std::thread;

    use nix::errno::Errno;
    use nix::sys::signal::kill;
    use nix::unistd::Pid;

    use super::*;

    #[test]
    fn signals_are_refused_where_landlock_cannot_scope_them() {
        // A filter holds only the thread that installs it. With no signal, `kill` asks whether it could send one.
        let signal_under_filters = |has_signal_scope| {
            thread::spawn(move || {
                filters(has_signal_scope).unwrap().iter().for_each(|filter| seccompiler::apply_filter(filter).unwrap());
                kill(Pid::this(), None)
            })
        };
        assert_eq!(signal_under_filters(false).join().unwrap(), Err(Errno::EPERM));
        assert_eq!(signal_under_filters(true).join().unwrap(), Ok(()));
    }
}
