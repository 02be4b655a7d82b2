//! Counts the instructions of other programs with the processor's own counter, through Linux's `perf_event_open`.

use perf_event::Builder;
use perf_event::events::{Event, Hardware, Software};

/// Does `work`, and counts the instructions, outside the kernel, of the programs that it starts and waits for.
///
/// It gives no count where there is no such counter, as in most virtual machines, or where the counter was not running
/// all the time, as on a processor with two kinds of core.
pub(crate) fn count_instructions_of_children<T>(work: impl FnOnce() -> T) -> (T, Option<u64>) {
    count_in_children(Hardware::INSTRUCTIONS.into(), work)
}

fn count_in_children<T>(event: Event, work: impl FnOnce() -> T) -> (T, Option<u64>) {
    // The counter is this thread's, and stays off. Each child inherits a copy, which comes on when the child loads its
    // program, and is added to ours when it ends.
    let mut builder = Builder::new().kind(event);
    builder.inherit(true).enable_on_exec(true);
    let counter = builder.build();
    // If a child inherits all of this thread's counters, the kernel may swap its set with ours when it switches between
    // us. Ours would then come on and end with that child. One counter that is not inherited prevents the swap.
    let _not_inherited = Builder::new().kind(Software::DUMMY).build();
    let done = work();
    let reading = counter.and_then(|mut counter| counter.read_count_and_time()).ok();
    let whole = reading.filter(|reading| reading.count > 0 && reading.time_running == reading.time_enabled);
    (done, whole.map(|reading| reading.count))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Few test machines have the hardware's counter, so the kernel's count of page faults stands in for it.
    #[test]
    fn only_the_programs_that_are_started_are_counted() {
        if Builder::new().kind(Software::PAGE_FAULTS).build().is_err() {
            return;
        }
        let faults = |programs: usize| {
            let work = || {
                std::hint::black_box(vec![1_u8; 8 << 20]);
                (0..programs).for_each(|_| assert!(Command::new("true").status().unwrap().success()));
            };
            count_in_children(Software::PAGE_FAULTS.into(), work).1
        };
        assert_eq!(faults(0), None);
        assert!(faults(10).unwrap() > 5 * faults(1).unwrap());
    }
}
