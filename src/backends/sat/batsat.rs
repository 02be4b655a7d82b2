//! Connects the SAT library batsat, a port of MiniSat. It can be paused, and it keeps counters.

use std::cell::Cell;

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::SatEngine;
use crate::encode::Cnf;
use crate::solver::{Halt, Run};
use crate::support::deadline::Deadline;

const DECISIONS_PER_CLOCK_CHECK: u64 = 16;

pub(crate) struct Batsat {
    solver: batsat::Solver<StopCondition>,
    variables: Vec<Var>,
    clause: Vec<Lit>,
}

/// batsat asks this before each decision whether to stop.
struct StopCondition {
    deadline: Deadline,
    decisions_left: Cell<u64>,
}

impl Callbacks for StopCondition {
    fn stop(&self) -> bool {
        let left = self.decisions_left.get().saturating_sub(1);
        let late = left.is_multiple_of(DECISIONS_PER_CLOCK_CHECK) && self.deadline.has_passed();
        self.decisions_left.set(if late { 0 } else { left });
        self.decisions_left.get() == 0
    }
}

impl SatEngine for Batsat {
    fn add(&mut self, clause: &[i32]) {
        self.clause.clear();
        let from_dimacs = |&literal: &i32| Lit::new(self.variables[literal.unsigned_abs() as usize - 1], literal > 0);
        self.clause.extend(clause.iter().map(from_dimacs));
        self.solver.add_clause_reuse(&mut self.clause);
    }

    fn solve(&mut self, run: &mut Run) -> Result<Option<Vec<i32>>, Halt> {
        let answer = self.solver.solve_limited(&[]);
        run.set("conflicts", self.solver.num_conflicts());
        run.set("decisions", self.solver.num_decisions());
        run.set("propagations", self.solver.num_propagations());
        if answer == lbool::TRUE {
            let values = (1..).zip(self.solver.get_model());
            Ok(Some(values.filter(|&(_, &value)| value == lbool::TRUE).map(|(variable, _)| variable).collect()))
        } else if answer == lbool::FALSE {
            Ok(None)
        } else {
            run.check_time()?;
            Err(Halt::giving_up())
        }
    }
}

impl Batsat {
    /// The engine with its default settings.
    pub(super) fn new(cnf: &Cnf, run: &Run) -> Self {
        Self::with(SolverOpts::default(), lbool::UNDEF, cnf, run)
    }

    /// The engine set for long searches. Seeded puzzles depend on these settings, so they must not change.
    ///
    /// It guesses that a cell holds a digit, which decides far more than guessing that it does not. It
    /// restarts seldom, remembers old conflicts longer, and keeps fewer learned clauses to propagate.
    pub(crate) fn for_long_searches(cnf: &Cnf, run: &Run) -> Self {
        let options = SolverOpts {
            var_decay: 0.99,
            phase_saving: 0,
            restart_first: 1000,
            learntsize_factor: 0.1,
            learntsize_inc: 1.05,
            ..SolverOpts::default()
        };
        Self::with(options, lbool::TRUE, cnf, run)
    }

    fn with(options: SolverOpts, guess_for_choices: lbool, cnf: &Cnf, run: &Run) -> Self {
        let stop_condition = StopCondition { deadline: run.deadline(), decisions_left: Cell::new(u64::MAX) };
        let mut solver = batsat::Solver::new(options, stop_condition);
        let guess = |index| if index < cnf.choices.list().len() { guess_for_choices } else { lbool::UNDEF };
        let variables = (0..cnf.clauses.variables()).map(|index| solver.new_var(guess(index), true)).collect();
        Self { solver, variables, clause: Vec::new() }
    }

    /// Makes `solve` give up after this many more decisions. It can then be allowed more, and keeps what it learned.
    pub(crate) fn allow(&mut self, decisions: u64) {
        self.solver.cb().decisions_left.set(decisions);
    }

    /// The literals that unit propagation alone makes true, in order, and whether it ends without a conflict.
    pub(super) fn propagate(mut self) -> (Vec<i32>, bool) {
        let consistent = self.solver.simplify();
        let dimacs = |literal: &Lit| (literal.var().idx() as i32 + 1) * if literal.sign() { 1 } else { -1 };
        (self.solver.proved_at_lvl_0().iter().map(dimacs).collect(), consistent)
    }
}
