//! Tests of the library's calls that start threads or processes. They read Linux's `/proc` and processor times.

use std::time::Duration;

use serde_json::Value;
use sudoku_arena::{Benchmark, Board, ReportFormat};

use crate::scripts::{ARENA, TRAP_SOLUTION};

#[test]
fn loading_is_no_part_of_the_first_puzzles_processor_time() {
    // Its answer to the practice puzzle is wrong, so it is started afresh for the real one.
    let script = format!(
        r#"count=0; while [ $count -lt 200000 ]; do count=$((count + 1)); done; echo '# ready'
        while read -r _; do echo '{{"solutions": [{:?}]}}'; done"#,
        TRAP_SOLUTION.bytes().map(|symbol| symbol - b'0').collect::<Vec<u8>>()
    );
    let mut benchmark = Benchmark::new([ARENA]);
    benchmark.set_limit(sudoku_arena::Limit::FIRST);
    benchmark.set_timeout(Some(Duration::from_secs(30)));
    benchmark.add_program("mine", &["sh", "-c", &script]).unwrap();
    benchmark.add_puzzles("set", vec!["1.3434.221.34321".parse::<Board>().unwrap().into()]);
    let report: Value = serde_json::from_str(&benchmark.run().unwrap().report(ReportFormat::Json)).unwrap();
    assert_eq!(report["findings"][0]["puzzle"], "the practice puzzle", "{report}");
    assert!(report["solvers"][0]["cpu_seconds"].is_f64(), "{report}");
    assert!(!report["warnings"].to_string().contains("several cores"), "{report}");
}

#[cfg(feature = "lp")]
mod lp {
    use std::{fs, thread};

    use sudoku_arena::{Board, Cancel, Status, Task, read_boards, solver};

    use crate::scripts::eventually;

    fn engine_is_running() -> bool {
        let mut threads = fs::read_dir("/proc/self/task").unwrap().flatten();
        threads.any(|thread| fs::read_to_string(thread.path().join("comm")).is_ok_and(|name| name == "microlp\n"))
    }

    #[test]
    fn a_cancelled_search_leaves_no_thread_running() {
        // No grid keeps these rules, and microlp branches for far longer than `eventually` waits.
        let rules = ["anti-knight", "nonconsecutive", "falling-diagonal", "rising-diagonal"];
        let json = serde_json::json!({ "board_version": 1, "givens": vec![0; 81], "rules": rules });
        let (board, cancel) = (json.to_string().parse::<Board>().unwrap(), Cancel::new());
        let outcome = thread::scope(|threads| {
            let search = threads.spawn(|| cancel.scope(|| solver("lp").unwrap().solve(&board, &Task::new())));
            eventually("the engine starts", engine_is_running);
            cancel.cancel();
            search.join().unwrap()
        });
        assert_eq!(outcome.status(), Status::Timeout);
        eventually("the engine ends", || !engine_is_running());
    }

    #[test]
    fn a_search_that_can_be_cancelled_takes_the_same_nodes() {
        let (board, lp) = (&read_boards("@famous").unwrap()[2], solver("lp").unwrap());
        let plain = lp.solve(board, &Task::new());
        let cancellable = Cancel::new().scope(|| lp.solve(board, &Task::new()));
        assert!(plain.counter("nodes") > Some(1));
        assert_eq!((cancellable.status(), cancellable.counter("nodes")), (Status::Unique, plain.counter("nodes")));
    }
}
