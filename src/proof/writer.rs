//! Writes a DRAT proof, which is a list of the clauses that the clause learner learns and forgets.

use std::fmt::Write;

use super::limits::ProofError;
use crate::backends::lit::Lit;
use crate::backends::sat::textbook::{ClauseStore, Listener, Moment, Trail};
use crate::support::deadline::Deadline;

pub(super) struct ProofWriter {
    text: String,
    deadline: Deadline,
    most_bytes: usize,
}

impl ProofWriter {
    pub(super) fn new(deadline: Deadline, most_bytes: usize) -> Self {
        Self { text: String::new(), deadline, most_bytes }
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }

    fn write_line(&mut self, start: &str, clause: &[Lit]) -> Result<(), ProofError> {
        self.text.push_str(start);
        for literal in clause {
            write!(self.text, "{} ", literal.to_dimacs()).expect("a string takes any text");
        }
        self.text.push_str("0\n");
        if self.text.len() > self.most_bytes { Err(ProofError::TooLarge) } else { Ok(()) }
    }
}

impl Listener for ProofWriter {
    type Interruption = ProofError;

    fn hear(&mut self, moment: Moment<'_>, _: &Trail, _: &ClauseStore) -> Result<(), ProofError> {
        match moment {
            Moment::Learnt { clause, .. } => self.write_line("", clause),
            Moment::Forgot(clause) => self.write_line("d ", clause),
            Moment::Propagated => Ok(self.deadline.check()?),
            Moment::Decided(_) | Moment::Backjumped | Moment::Restarted => Ok(()),
        }
    }
}
