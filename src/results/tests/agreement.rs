//! Who is wrong on a puzzle, given the claims and the grids.

use super::*;
use crate::board::Board;

/// Solvers `a`, `b` and `c` on one puzzle.
fn judged(limit: Limit, puzzle: &StoredPuzzle, records: impl IntoIterator<Item = Record>) -> Summary {
    let mut results = Results::new(Header { limit, ..header(&["a", "b", "c"], 1) });
    for record in records {
        results.add(puzzle, record);
    }
    summary(&results)
}

fn sentences(summary: &Summary) -> Vec<String> {
    summary.findings.iter().map(Finding::to_string).collect()
}

fn stating(count: Option<u64>, grid: Option<u8>) -> StoredPuzzle {
    StoredPuzzle {
        stated: Some(StatedAnswer { count, grid: grid.map(|grid| Fingerprint::of(&[grid])), fault: None }),
        ..puzzle(0)
    }
}

#[test]
fn different_valid_grids_agree() {
    let records = [claim(0, Stop::Limit, 2, &[1, 2]), claim(1, Stop::Limit, 2, &[3, 4]), claim(2, Stop::Time, 0, &[])];
    assert_eq!(judged(Limit::UNIQUE, &puzzle(0), records).verdict, RunVerdict::Pass);
}

#[test]
fn one_grid_refutes_a_majority_that_says_unsolvable() {
    let records =
        [claim(0, Stop::Exhausted, 0, &[]), claim(1, Stop::Exhausted, 0, &[]), claim(2, Stop::Exhausted, 1, &[1])];
    let summary = judged(Limit::UNIQUE, &puzzle(0), records);
    let reason = "is wrong on set.txt:1: it claims no solution, but c gave a grid that passes the checker";
    assert_eq!(sentences(&summary), [format!("a {reason}"), format!("b {reason}")]);
    assert_eq!(summary.all.solvers.iter().map(Standing::rank).collect::<Vec<_>>(), [None, None, Some(1)]);
    let command = "sudoku-arena compare 1.3434.221.34321 --solvers a,c --limit 2 --timeout 1s --seed 1";
    assert_eq!(summary.findings[0].command.as_deref(), Some(command));
}

#[test]
fn two_claims_of_unique_with_different_grids_refute_each_other() {
    let summary =
        judged(Limit::UNIQUE, &puzzle(0), [claim(0, Stop::Exhausted, 1, &[1]), claim(1, Stop::Exhausted, 1, &[2])]);
    assert_eq!(summary.all.solvers.iter().map(Standing::wrong).collect::<Vec<_>>(), [1, 1, 0]);
}

#[test]
fn a_grid_found_before_a_time_out_is_still_a_witness() {
    let summary = judged(Limit::UNIQUE, &puzzle(0), [claim(0, Stop::Exhausted, 0, &[]), claim(1, Stop::Time, 1, &[1])]);
    assert_eq!((summary.all.solvers[0].wrong(), summary.all.solvers[1].timeouts()), (1, 1));
}

#[test]
fn a_count_with_no_witness_is_a_dispute_and_not_a_vote() {
    let records =
        [claim(0, Stop::Exhausted, 1, &[1]), claim(1, Stop::Exhausted, 1, &[1]), claim(2, Stop::Limit, 2, &[1])];
    let summary = judged(Limit::UNIQUE, &puzzle(0), records);
    let sides = "a and b claim exactly 1 solution, while c claims at least 2 solutions";
    assert_eq!(sentences(&summary), [format!("set.txt:1 is in dispute: {sides}; no grid settles it")]);
    assert_eq!(summary.verdict, RunVerdict::Fail);
    assert!(summary.all.solvers.iter().all(|standing| standing.wrong() == 0 && standing.rank().is_some()));
}

#[test]
fn a_referees_grids_settle_a_dispute_over_counts() {
    let referee =
        RefereeReport { stop: Stop::Exhausted, count: 6, witnesses: witnesses(&[1, 2, 3, 4, 5, 6]), proved: false };
    let records = [claim(0, Stop::Exhausted, 5, &[1]), claim(1, Stop::Exhausted, 6, &[2])];
    let summary = judged(Limit::ALL, &StoredPuzzle { referee: Some(referee), ..puzzle(0) }, records);
    let reason = "it claims exactly 5 solutions, but the referee gave 6 different grids that pass the checker";
    assert_eq!(sentences(&summary), [format!("a is wrong on set.txt:1: {reason}")]);
}

#[test]
fn a_count_that_the_referees_contradicts_is_not_credited() {
    let referee = RefereeReport { stop: Stop::Exhausted, count: 1, witnesses: witnesses(&[1]), proved: false };
    let records = [claim(0, Stop::Exhausted, 1, &[1]), claim(1, Stop::Limit, 2, &[1])];
    let summary = judged(Limit::UNIQUE, &StoredPuzzle { referee: Some(referee), ..puzzle(0) }, records);
    let tallies: Vec<_> =
        summary.all.solvers.iter().map(|solver| (solver.answered(), solver.disputed(), solver.wrong())).collect();
    assert_eq!((&tallies[..2], summary.findings[0].kind), (&[(1, 0, 0), (0, 1, 0)][..], FindingKind::Dispute));
}

#[test]
fn what_was_counted_before_a_time_out_disputes_a_smaller_total() {
    let findings = |total| {
        let records = [claim(0, Stop::Exhausted, total, &[1]), claim(1, Stop::Time, 5000, &[1, 2])];
        judged(Limit::ALL, &puzzle(0), records).findings.len()
    };
    assert_eq!([4999, 5000].map(findings), [1, 0]);
}

/// Solvers of these kinds on a puzzle that the referee could not finish.
fn unrefereed(kinds: &[EntrantKind], records: impl IntoIterator<Item = Record>) -> Results {
    let mut header = header(&["a", "b", "c"][..kinds.len()], 1);
    for (entrant, &kind) in header.solvers.iter_mut().zip(kinds) {
        entrant.kind = kind;
    }
    let referee = RefereeReport { stop: Stop::Time, count: 0, witnesses: witnesses(&[]), proved: false };
    let puzzle = StoredPuzzle { referee: Some(referee), ..puzzle(0) };
    let mut results = Results::new(header);
    for record in records {
        results.add(&puzzle, record);
    }
    results
}

fn says_none(solver: usize) -> Record {
    claim(solver, Stop::Exhausted, 0, &[])
}

#[test]
fn a_claim_beyond_the_grids_shown_earns_nothing_until_it_is_confirmed() {
    let false_unique = claim(0, Stop::Exhausted, 1, &[1]);
    let unshown_second = claim(0, Stop::Limit, 2, &[1]);
    for record in [says_none(0), false_unique, unshown_second] {
        let summary = summary(&unrefereed(&[EntrantKind::External], [record]));
        let standing = &summary.all.solvers[0];
        assert_eq!((standing.rank(), standing.answered(), standing.unconfirmed()), (None, 0, 1));
        assert_eq!((summary.verdict, summary.agree, summary.untested), (RunVerdict::Undecided, true, 1));
    }
    let shown = summary(&unrefereed(&[EntrantKind::External], [claim(0, Stop::Limit, 2, &[1, 2])]));
    assert_eq!(shown.verdict, RunVerdict::Pass);
}

#[test]
fn a_named_engine_or_a_second_solver_confirms_a_claim() {
    use EntrantKind::{Builtin, External, Installed};
    for kinds in [&[Installed][..], &[External, Builtin], &[External, Installed], &[External, External]] {
        let results = unrefereed(kinds, (0..kinds.len()).map(says_none));
        assert_eq!(summary(&results).verdict, RunVerdict::Pass, "{kinds:?}");
    }
}

#[test]
fn a_time_out_a_copy_and_a_wrong_solver_confirm_nothing() {
    let kinds = [EntrantKind::External; 2];
    let beside_a_time_out = unrefereed(&kinds, [says_none(0), bare_record(1, Stop::Time, 1.0)]);
    let mut beside_a_copy = unrefereed(&kinds, [says_none(0), says_none(1)]);
    for entrant in &mut beside_a_copy.header.solvers {
        entrant.command = Some("./guess".into());
    }
    let mut beside_a_wrong_one = unrefereed(&kinds, [says_none(0), says_none(1)]);
    beside_a_wrong_one.note(Note::new("b", NoteKind::WrongInPractice, "it claims no solution"));
    for results in [beside_a_time_out, beside_a_copy, beside_a_wrong_one] {
        assert_eq!(summary(&results).all.solvers[0].unconfirmed(), 1);
    }
}

#[test]
fn counts_matter_only_up_to_the_limit() {
    let records =
        [claim(0, Stop::Exhausted, 7, &[1]), claim(1, Stop::Limit, 2, &[2, 3]), claim(2, Stop::Exhausted, 2, &[4])];
    assert!(judged(Limit::UNIQUE, &stating(Some(872), None), records).agree);
}

#[test]
fn a_file_that_witnesses_refute_is_named_and_no_solver_is() {
    let summary = judged(Limit::UNIQUE, &stating(Some(1), Some(1)), [claim(0, Stop::Limit, 2, &[1, 2])]);
    let reason = "it claims exactly 1 solution, but a gave 2 different grids that pass the checker";
    assert_eq!(sentences(&summary), [format!("the file is wrong at set.txt:1: {reason}")]);
    assert_eq!(summary.all.solvers[0].rank(), Some(1));
}

#[test]
fn a_files_solution_refutes_a_lone_solver_and_its_bare_count_only_disputes() {
    let kind = |puzzle| judged(Limit::UNIQUE, &puzzle, [claim(0, Stop::Exhausted, 0, &[])]).findings[0].kind;
    assert_eq!(kind(stating(None, Some(1))), FindingKind::Wrong);
    assert_eq!(kind(stating(Some(1), None)), FindingKind::Dispute);
}

#[test]
fn a_crash_is_a_finding_and_a_passed_memory_limit_is_data() {
    let crash = Record { reason: Some("it panicked".into()), ..bare_record(0, Stop::Failed, 0.1) };
    let summary =
        judged(Limit::UNIQUE, &puzzle(0), [crash, Record { out_of_memory: true, ..bare_record(1, Stop::Failed, 0.1) }]);
    assert_eq!(sentences(&summary), ["a failed on set.txt:1: it panicked"]);
    assert_eq!((summary.all.solvers[1].out_of_memory, summary.all.solvers[1].par2_seconds()), (1, Some(2.0)));
}

#[test]
fn a_wrong_answer_counts_also_in_a_doubled_measurement() {
    let summary = judged(Limit::UNIQUE, &puzzle(0), [timed(0, 0.1), claim(0, Stop::Exhausted, 0, &[])]);
    assert_eq!((summary.completeness.doubled, summary.all.solvers[0].wrong()), (1, 1));
}

#[test]
fn a_grid_given_twice_is_one_witness_and_a_fault() {
    let board: Board = "1.3434.221.34321".parse().unwrap();
    let grid: &[u8] = &[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
    let (witnesses, fault) = Witnesses::check(&board, [grid, grid]);
    assert_eq!((witnesses.valid, fault.as_deref()), (1, Some("it counted the same solution twice")));
}

#[test]
fn a_reproducing_command_survives_a_shell() {
    let (mut header, command) = (header(&["-it's $(x)"], 1), r#"python3 "my solver.py" `y`; z"#);
    (header.solvers[0].kind, header.solvers[0].command) = (EntrantKind::External, Some(command.into()));
    let mut results = Results::new(header);
    results.add(&puzzle(0), Record { fault: Some("it left r1c1 blank".into()), ..timed(0, 0.1) });
    let words = shlex::split(summary(&results).findings[0].command.as_ref().unwrap()).unwrap();
    assert!(words.contains(&format!("--external=-it's $(x)={command}")), "{words:?}");
}
