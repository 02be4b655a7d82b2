//! Certificates that a board has no solutions but those listed. `docs/proofs.md` is the manual.
//!
//! That a grid is a solution is easy to check. That there is no other is the hard half, and usually the search
//! must be trusted for it. A certificate proves it with two texts: a formula that says "the rules hold, and the grid is
//! none of these", and a proof that this formula has no model. The proof is the list of clauses that the clause learner
//! learnt.
//!
//! `checker` verifies the proof, so the learner need not be trusted. The encoding is still trusted: it must lose no
//! solution.

mod checker;
mod claim;
mod limits;
mod writer;

use std::time::Duration;

pub(crate) use claim::SolutionClaim;
pub(crate) use limits::{ProofError, ProofLimits};
use writer::ProofWriter;

use crate::backends::sat::textbook::{Switches, TextbookLearner};
use crate::board::Board;
use crate::encode::{Cnf, Encoding};
use crate::support::deadline::Deadline;

/// How many clauses are loaded between two readings of the clock.
const CLAUSES_PER_CLOCK_CHECK: usize = 4096;

/// A claim with its formula, as DIMACS, and a checked proof, as DRAT.
#[derive(Debug)]
pub(crate) struct Certificate {
    pub(crate) claim: SolutionClaim,
    pub(crate) formula: String,
    pub(crate) proof: String,
    pub(crate) lemmas: usize,
}

/// Finds every solution of the board, and proves that there is no other.
pub(crate) fn prove(board: &Board, encoding: Encoding, limits: ProofLimits) -> Result<Certificate, ProofError> {
    let deadline = Deadline::after(limits.time);
    let cnf = Cnf::new(board.model_within(deadline)?, encoding, deadline)?;
    let mut learner = TextbookLearner::new(cnf.clauses.variables(), cnf.choices.list().len(), Switches::ALL_ON);
    for (index, clause) in cnf.clauses.iter().enumerate() {
        if index % CLAUSES_PER_CLOCK_CHECK == 0 {
            deadline.check()?;
        }
        learner.add(clause);
    }
    // What was learnt before a solution was forbidden follows from the whole formula too, so one proof serves.
    let mut writer = ProofWriter::new(deadline, limits.proof_bytes);
    let mut claim = SolutionClaim { encoding, solutions: Vec::new() };
    while let Some(model) = learner.solve(&mut writer)? {
        let grid = cnf.decode(model);
        board.check(&grid).map_err(|fault| ProofError::Rejected(format!("a model is no solution: {fault}")))?;
        if claim.solutions.len() as u64 >= limits.solutions {
            return Err(ProofError::TooManySolutions);
        }
        learner.add(&cnf.blocking_clause(&grid));
        claim.solutions.push(grid);
    }
    let formula = claim.formula(cnf);
    let proof = writer.into_text();
    let lemmas = check_in_time(&formula, &proof, deadline)?;
    Ok(Certificate { claim, formula, proof, lemmas })
}

/// Checks a stored certificate: its solutions solve this board, its formula is this board's, and its proof holds.
pub(crate) fn verify(board: &Board, formula: String, proof: String, time: Duration) -> Result<Certificate, ProofError> {
    let deadline = Deadline::after(time);
    let claim = SolutionClaim::stated_in(&formula, board).map_err(ProofError::Rejected)?;
    let expected = claim.formula(Cnf::new(board.model_within(deadline)?, claim.encoding, deadline)?);
    let is_clause = |line: &&str| !line.starts_with('c');
    if !formula.lines().filter(is_clause).eq(expected.lines().filter(is_clause)) {
        return Err(ProofError::Rejected("the formula is not the one that this release makes of this puzzle".into()));
    }
    let lemmas = check_in_time(&formula, &proof, deadline)?;
    Ok(Certificate { claim, formula, proof, lemmas })
}

/// Checks a proof, and returns its number of lemmas.
fn check_in_time(formula: &str, proof: &str, deadline: Deadline) -> Result<usize, ProofError> {
    checker::check(formula, proof, || deadline.check().map_err(ProofError::from))
}

/// The exact number of the board's solutions, if that is at most `most` and a checked proof of it comes in time.
pub(crate) fn proved_count(board: &Board, most: u64, time: Duration) -> Option<u64> {
    const PROOF_BYTES: usize = 64_000_000;
    let certificate = prove(board, Encoding::Reduced, ProofLimits { solutions: most, time, proof_bytes: PROOF_BYTES });
    certificate.ok().map(|certificate| certificate.claim.solutions.len() as u64)
}

#[cfg(test)]
mod tests;
