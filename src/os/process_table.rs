//! Reads other processes' children, memory and processor time from Linux's `/proc`. Other systems give nothing.

use std::fmt::Display;
use std::fs;
use std::time::Duration;

/// The unit of the times in `/proc/N/stat`.
const CLOCK_TICK: Duration = Duration::from_millis(10);
/// The kernel's flag `PF_FORKNOEXEC`: the process is still a copy of its parent.
const IS_A_COPY: u64 = 0x40;

/// The living processes below `ancestor`.
pub(crate) fn descendants(ancestor: u32) -> Vec<u32> {
    // A process that has ended stays listed until it is waited for, but it has no memory.
    process_tree(ancestor).into_iter().filter(|&member| peak_bytes_of(member).is_some()).collect()
}

/// The most resident memory that a living process has had.
pub(crate) fn peak_bytes_of(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}

/// The peak memory of the living processes below `ancestor`, added up.
pub(crate) fn peak_bytes_below(ancestor: u32) -> Option<u64> {
    // A child that is just being started shows its parent's memory until it has loaded its own program.
    let is_being_started = |member| {
        Stat::of(member)
            .is_none_or(|stat| stat.is_a_copy && Stat::of(ancestor).is_some_and(|parent| parent.name == stat.name))
    };
    let started = process_tree(ancestor).into_iter().filter(|&member| !is_being_started(member));
    started.filter_map(peak_bytes_of).reduce(u64::saturating_add)
}

/// The processor time of the processes below `ancestor`, and of all that they have waited for.
pub(crate) fn cpu_time_below(ancestor: u32) -> Option<Duration> {
    let of_member = |member| {
        let stat = Stat::of(member)?;
        Some(exact_cpu_time(member).unwrap_or(stat.own_time) + stat.ended_children_time)
    };
    cfg!(target_os = "linux").then(|| process_tree(ancestor).into_iter().filter_map(of_member).sum())
}

#[cfg(target_os = "linux")]
fn exact_cpu_time(process: u32) -> Option<Duration> {
    let clock = nix::time::clock_getcpuclockid(nix::unistd::Pid::from_raw(process as i32)).ok()?;
    clock.now().ok().map(Duration::from)
}

#[cfg(not(target_os = "linux"))]
fn exact_cpu_time(_: u32) -> Option<Duration> {
    None
}

/// The only process below `parent`, if it has never had a second thread or a child of its own.
#[cfg(target_os = "linux")]
pub(super) fn lone_child(parent: u32) -> Option<u32> {
    let [child] = process_tree(parent)[..] else { return None };
    let (whole, main_thread) = (Stat::of(child)?, Stat::of(format_args!("{child}/task/{child}"))?);
    // Threads and children that have ended leave their page faults behind in the process's figures.
    let is_lone = whole.threads == 1 && whole.page_faults == main_thread.page_faults && whole.children_page_faults == 0;
    is_lone.then_some(child)
}

/// The threads of a process and of those below it.
#[cfg(target_os = "linux")]
pub(super) fn threads_below(ancestor: u32) -> Vec<u32> {
    let members = process_tree(ancestor).into_iter().chain([ancestor]);
    let threads = members.flat_map(|member| fs::read_dir(format!("/proc/{member}/task"))).flatten().flatten();
    threads.filter_map(|thread| thread.file_name().to_str()?.parse().ok()).collect()
}

/// Every process below `ancestor` that has not been waited for, each after its parent.
fn process_tree(ancestor: u32) -> Vec<u32> {
    let mut process_tree = children(ancestor);
    let mut next = 0;
    while let Some(&member) = process_tree.get(next) {
        process_tree.extend(children(member));
        next += 1;
    }
    process_tree
}

fn children(parent: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|number| number.parse().ok()).collect()
}

/// A few fields of `/proc/N/stat`.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
struct Stat {
    name: String,
    is_a_copy: bool,
    own_time: Duration,
    ended_children_time: Duration,
    threads: u64,
    page_faults: u64,
    children_page_faults: u64,
}

impl Stat {
    fn of(process: impl Display) -> Option<Self> {
        let bytes = fs::read(format!("/proc/{process}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The name may itself hold spaces and brackets.
        let (name, rest) = text.split_once('(')?.1.rsplit_once(')')?;
        // The fields are numbered as in the manual page proc(5), where the name is the second.
        let field = |number: usize| rest.split_whitespace().nth(number - 3)?.parse::<u64>().ok();
        let time = |user, system| Some(CLOCK_TICK * u32::try_from(field(user)? + field(system)?).ok()?);
        Some(Self {
            name: name.into(),
            is_a_copy: field(9)? & IS_A_COPY != 0,
            own_time: time(14, 15)?,
            ended_children_time: time(16, 17)?,
            threads: field(20)?,
            page_faults: field(10)?,
            children_page_faults: field(11)?,
        })
    }
}
