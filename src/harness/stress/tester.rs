//! Puts one puzzle at a time to the solvers under test, and judges their answers.

use crate::board::Board;
use crate::harness::entrants::Entrants;
use crate::harness::error::Error;
use crate::harness::plan::{Plan, RunSettings, Sampling};
use crate::harness::progress::ProgressListener;
use crate::harness::scheduler::Scheduler;
use crate::report::Comparison;
use crate::results::{Finding, PRACTICE_PLACE, Results};
use crate::solver::Limit;

pub(super) struct Tester<'a> {
    pub entrants: Entrants,
    pub settings: RunSettings,
    pub progress: &'a dyn ProgressListener,
    /// Whether the solvers are asked for a count, and not only for one solution.
    pub asks_for_counts: bool,
    scheduler: Scheduler<'a>,
}

impl<'a> Tester<'a> {
    /// Outside programs are probed on `first`, to find out whether they count.
    pub(super) fn new(
        entrants: Entrants,
        settings: RunSettings,
        first: &Board,
        progress: &'a dyn ProgressListener,
    ) -> Result<Self, Error> {
        let plan = plan(&entrants, settings, first)?;
        let mut scheduler = Scheduler::new(&plan, progress)?;
        scheduler.set_up_for_stress();
        let asks_for_counts = scheduler.header(&plan, None).limit != Limit::FIRST;
        Ok(Self { entrants, settings, progress, asks_for_counts, scheduler })
    }

    pub(super) fn compare(&mut self, board: &Board) -> Result<Comparison, Error> {
        let plan = plan(&self.entrants, self.settings, board)?;
        let mut results = Results::new(self.scheduler.header(&plan, None));
        self.scheduler.run(&plan, &mut results, None)?;
        Ok(Comparison::new(results))
    }

    /// Restarts the outside programs and tries `board`. Returns a finding of the same solver and kind as `finding`, if
    /// there is one.
    pub(super) fn reproduce(&mut self, board: &Board, finding: &Finding) -> Result<Option<Finding>, Error> {
        self.scheduler.restart_programs();
        let is_same = |other: &&Finding| {
            other.solver == finding.solver && other.kind == finding.kind && other.puzzle != PRACTICE_PLACE
        };
        Ok(self.compare(board)?.findings().iter().find(is_same).cloned())
    }

    /// Lets outside programs end by themselves.
    pub(super) fn finish(mut self) {
        self.scheduler.finish_programs();
    }
}

fn plan(entrants: &Entrants, settings: RunSettings, board: &Board) -> Result<Plan, Error> {
    let mut plan = Plan::new(entrants.clone(), settings)?;
    plan.add_boards("stress", [board.clone()], Sampling::default())?;
    Ok(plan)
}
