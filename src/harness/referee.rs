//! The referee: an untimed search that tests the solvers' claims of how many solutions a puzzle has.
//!
//! Its grids refute a count that is too low, and a checked proof refutes one that is too high. It only gathers
//! evidence. Who is wrong is decided in `results::judging`, from what is stored.

use std::rc::Rc;
use std::time::Duration;

use super::error::Error;
use super::launcher::Launcher;
use super::plan::Plan;
use super::progress::ProgressListener;
use super::puzzle_block::BlockPuzzle;
use super::supervisor::Supervisor;
use super::worker_protocol::Conditions;
use crate::results::{EntrantKind, Record, RefereeReport, Results, Timing};
use crate::solver::Stop;

/// The least time that the referee gets for a puzzle, so that a tight limit lets no false claim through.
const LEAST_TIME: Duration = Duration::from_secs(1);
/// The least time for a proof. Few puzzles need one, and the prover is far slower than the search.
const LEAST_TIME_FOR_PROOF: Duration = Duration::from_secs(5);

pub(super) struct Referee<'a> {
    supervisor: Supervisor<'a>,
    conditions: Conditions,
    progress: &'a dyn ProgressListener,
    /// For each solver, whether our conformance tests cover it. Such a solver's count is checked only if another count
    /// differs from it.
    trusted: Vec<bool>,
}

impl<'a> Referee<'a> {
    /// The referee for a run of these solvers under these conditions.
    pub(super) fn new(
        launchers: &[Launcher],
        conditions: &Conditions,
        progress: &'a dyn ProgressListener,
    ) -> Result<Self, Error> {
        let timeout = conditions.timeout.max(LEAST_TIME);
        Ok(Self {
            supervisor: Supervisor::new(Launcher::referee_for(launchers)?, Rc::default(), progress),
            conditions: Conditions { timeout, timing: Timing::Latency, memory_bytes: None, ..*conditions },
            progress,
            trusted: launchers
                .iter()
                .map(|launcher| launcher.entrant.kind == EntrantKind::Builtin && launcher.model.is_none())
                .collect(),
        })
    }

    /// Makes the referee check the built-in solvers like any others.
    pub(super) fn trust_nobody(&mut self) {
        self.trusted.fill(false);
    }

    /// Adds its report to each puzzle that needs one, unless `results` has it already.
    pub(super) fn examine(&mut self, plan: &Plan, block: &mut [BlockPuzzle], results: &Results) -> Result<(), Error> {
        self.search(plan, block, results)?;
        for entry in block {
            self.prove_if_disputed(plan, entry, results)?;
        }
        Ok(())
    }

    fn search(&mut self, plan: &Plan, block: &mut [BlockPuzzle], results: &Results) -> Result<(), Error> {
        let needs_report =
            |entry: &&mut BlockPuzzle| results.referee_report(entry.puzzle.number).is_none() && self.is_needed(entry);
        let entries: Vec<&mut BlockPuzzle> = block.iter_mut().filter(needs_report).collect();
        let boards: Vec<_> = entries.iter().map(|entry| plan.board(entry.puzzle.number, 0)).collect();
        let mut found = self.supervisor.take_turn(&boards, &self.conditions)?.into_iter();
        for entry in entries {
            match found.next() {
                Some(Record { stop, count, witnesses, .. }) => {
                    entry.puzzle.referee = Some(RefereeReport { stop, count, witnesses, proved: false });
                }
                // The run is interrupted. A claim that nothing has tested is dropped, so that a resumed run tests it.
                None => entry.records.retain(|record| !self.is_unproven(record)),
            }
        }
        Ok(())
    }

    /// Tries to prove the count that the search found, if anyone claims a higher one.
    fn prove_if_disputed(&mut self, plan: &Plan, entry: &mut BlockPuzzle, results: &Results) -> Result<(), Error> {
        let number = entry.puzzle.number;
        let report = entry.puzzle.referee.as_ref().or(results.referee_report(number));
        let Some(report) = report.filter(|report| report.stop == Stop::Exhausted && !report.proved) else {
            return Ok(());
        };
        let overclaims = |record: &Record| {
            let is_claim =
                |answer: &&Record| answer.fault.is_none() && !matches!(answer.stop, Stop::Failed | Stop::Unsupported);
            record.with_attempts().filter(is_claim).any(|answer| answer.count > report.count)
        };
        let stated = entry.puzzle.stated.as_ref().and_then(|stated| stated.count);
        if !entry.records.iter().any(overclaims) && stated.is_none_or(|count| count <= report.count) {
            return Ok(());
        }
        let conditions = Conditions { timeout: self.conditions.timeout.max(LEAST_TIME_FOR_PROOF), ..self.conditions };
        if self.supervisor.proves(&plan.board(number, 0), report.count, &conditions)? {
            entry.puzzle.referee = Some(RefereeReport { proved: true, ..report.clone() });
        } else if self.progress.is_interrupted() {
            entry.records.retain(|record| !overclaims(record));
        }
        Ok(())
    }

    /// Whether a claim lacks proof, or claims differ so that one more grid might settle which is wrong.
    fn is_needed(&self, entry: &BlockPuzzle) -> bool {
        let answers = entry.records.iter().flat_map(Record::with_attempts).filter(|answer| answer.status().is_answer());
        let stated = entry.puzzle.stated.as_ref().and_then(|stated| stated.count);
        let mut counts =
            answers.map(|answer| answer.count).chain(stated).map(|count| count.min(self.conditions.limit.get()));
        let differ = counts.next().is_some_and(|first| counts.any(|count| count != first));
        differ || entry.records.iter().any(|record| self.is_unproven(record))
    }

    /// Whether a solver that we do not trust claims more than its grids show.
    fn is_unproven(&self, record: &Record) -> bool {
        let claims_more_than_shown = |answer: &Record| {
            let has_unseen_solutions = answer.count > answer.witnesses.valid;
            answer.fault.is_none()
                && (answer.stop == Stop::Exhausted
                    || matches!(answer.stop, Stop::Limit | Stop::Time) && has_unseen_solutions)
        };
        !self.trusted[record.solver] && record.with_attempts().any(claims_more_than_shown)
    }
}
