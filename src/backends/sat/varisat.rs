//! Connects the SAT library varisat. It keeps no counters, and can be interrupted only by failing to write its proof.

use std::io::{self, Write};

use varisat::{ExtendFormula, Lit, ProofFormat};

use super::SatEngine;
use crate::encode::Cnf;
use crate::solver::{Halt, Run};
use crate::support::cancel;
use crate::support::deadline::Deadline;

pub(super) struct Varisat {
    solver: varisat::Solver<'static>,
    clause: Vec<Lit>,
}

/// A place to write the proof that throws it away, and fails once time is up.
struct Alarm(Deadline);

impl Write for Alarm {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.has_passed() { Err(io::ErrorKind::TimedOut.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Varisat {
    pub(super) fn new(_: &Cnf, run: &Run) -> Self {
        let mut solver = varisat::Solver::new();
        // Writing a proof slows the search, so a worker process writes none, and its parent kills it when time is up.
        // The DRAT formats panic on a clause added after the first answer.
        if run.time_left().is_some() && !run.task().supervised || cancel::is_possible() {
            solver.write_proof(Alarm(run.deadline()), ProofFormat::Varisat);
        }
        Self { solver, clause: Vec::new() }
    }
}

impl SatEngine for Varisat {
    fn add(&mut self, clause: &[i32]) {
        self.clause.clear();
        self.clause.extend(clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)));
        self.solver.add_clause(&self.clause);
    }

    fn solve(&mut self, run: &mut Run) -> Result<Option<Vec<i32>>, Halt> {
        run.check_time()?;
        match self.solver.solve() {
            Ok(_) => Ok(self.solver.model().map(|model| model.iter().map(|l| l.to_dimacs() as i32).collect())),
            Err(error) => run.check_time().and(Err(Halt::failed(format!("varisat: {error}")))),
        }
    }
}
