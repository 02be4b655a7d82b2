//! Hands a linear program to the library microlp, in such a way that a time limit or a cancellation stops it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use good_lp::solvers::microlp::MicroLpProblem;
use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use microlp::{Problem, SolveOptions, SolveOutcome, TerminationReason};

use crate::encode::Linear;
use crate::solver::{Halt, Run};
use crate::support::cancel::{self, Cancel};
use crate::support::deadline::Deadline;

type EngineResult = Result<SolveOutcome, microlp::Error>;

/// A value for each variable, and the branch-and-bound nodes that it took to find them.
#[derive(Default)]
pub(super) struct FeasiblePoint {
    pub values: Vec<f64>,
    pub nodes: u64,
}

/// A feasible point of the program if `whole` is set, and otherwise of its relaxation. `None` if there is none.
pub(super) fn solve(program: &Linear, whole: bool, run: &mut Run) -> Result<Option<FeasiblePoint>, Halt> {
    if program.rows.iter().any(|row| row.is_infeasible()) {
        return Ok(None);
    } else if program.choices.list().is_empty() {
        return Ok(Some(FeasiblePoint::default()));
    }
    let model = run.building(|_| build(program, whole));
    run.check_time()?;
    match solve_in_time(model, run)? {
        Ok(SolveOutcome::Solution(solution)) if solution.termination_reason() != TerminationReason::TimeLimit => {
            let values = solution.iter().map(|(_, value)| value).collect();
            Ok(Some(FeasiblePoint { values, nodes: solution.stats().nodes_solved }))
        }
        Ok(_) => Err(Halt::time()),
        Err(microlp::Error::Infeasible) => Ok(None),
        Err(error) => {
            run.check_time()?;
            Err(Halt::failed(format!("microlp: {error}")))
        }
    }
}

fn build(program: &Linear, whole: bool) -> MicroLpProblem {
    let mut problem = ProblemVariables::new();
    let kind = if whole { variable().binary() } else { variable().min(0).max(1) };
    let mut variables = problem.add_vector(kind, program.choices.list().len());
    variables.extend(problem.add_vector(variable().min(0).max(1), program.helpers));
    let mut model = problem.minimise(0).using(good_lp::solvers::microlp::microlp);
    for row in &program.rows {
        let mut sum = Expression::with_capacity(row.terms.len());
        for &(column, weight) in &row.terms {
            sum.add_mul(weight as f64, variables[column]);
        }
        model.add_constraint(if row.exact { sum.eq(row.bound as f64) } else { sum.leq(row.bound as f64) });
    }
    model
}

/// The engine looks at the clock so seldom that it can overrun by seconds on a large board. So it runs in a thread of
/// its own, which the caller can stop waiting for. A supervised worker process needs no such thread, since its parent
/// kills it when time is up.
fn solve_in_time(model: MicroLpProblem, run: &Run) -> Result<EngineResult, Halt> {
    let may_be_stopped = run.time_left().is_some() && !run.task().supervised || cancel::is_possible();
    // WebAssembly has no threads.
    if !may_be_stopped || cfg!(target_family = "wasm") {
        let mut options = SolveOptions::default();
        options.time_limit = run.time_left();
        return Ok(model.as_inner().solve_with(options));
    }

    let (sender, receiver) = mpsc::channel();
    let deadline = run.deadline();
    let stop = Cancel::new();
    let engines_stop = stop.clone();
    let engine = move || _ = sender.send(solve_node_by_node(model.as_inner(), deadline, &engines_stop));
    std::thread::Builder::new()
        .name("microlp".into())
        .spawn(engine)
        .map_err(|error| Halt::failed(format!("no thread for microlp: {error}")))?;
    let result = wait_for(&receiver, run);
    stop.cancel();
    result
}

/// The engine cannot be told to stop, but it can pause at a node limit and resume with the same search. So it pauses
/// after every node, and is resumed unless `stop` has been cancelled.
fn solve_node_by_node(problem: &Problem, deadline: Deadline, stop: &Cancel) -> EngineResult {
    let mut options = SolveOptions::default();
    options.time_limit = deadline.left();
    options.node_limit = Some(1);
    let mut outcome = problem.solve_with(options)?;
    while outcome.termination_reason() == TerminationReason::NodeLimit && !stop.is_cancelled() {
        let mut options = outcome.last_resume_options();
        options.time_limit = deadline.left();
        outcome = outcome.resume_with(options)?;
    }
    Ok(outcome)
}

fn wait_for(engine: &Receiver<EngineResult>, run: &Run) -> Result<EngineResult, Halt> {
    loop {
        match engine.recv_timeout(Duration::from_millis(2)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => run.check_time()?,
            Err(RecvTimeoutError::Disconnected) => return Err(Halt::failed("microlp panicked")),
        }
    }
}
