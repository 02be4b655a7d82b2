//! First version of the judged results.

use serde::Serialize;

use super::Results;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Summary {
    pub agree: bool,
    pub puzzles: usize,
    pub missing: usize,
    pub findings: Vec<crate::report::Finding>,
    pub solvers: Vec<crate::report::Standing>,
}

impl Results {
    pub(crate) fn summary(&self) -> Summary {
        let mut findings = Vec::new();
        let mut solvers: Vec<_> = (self.header.solvers.iter())
            .map(|solver| crate::report::Standing { name: solver.name.clone(), ..Default::default() })
            .collect();
        for trial in self.trials.values() {
            for made in &trial.measurements {
                let standing = &mut solvers[made.solver as usize];
                standing.total_seconds += made.seconds;
                let refuted = made.stop == crate::Stop::Exhausted && made.count < trial.grids.len() as u64;
                let fault = made.trouble.as_ref().and_then(|trouble| trouble.fault.clone());
                let (tally, reason) = match (fault.or(refuted.then(|| "it missed a solution".into())), made.status) {
                    (Some(fault), _) => (&mut standing.wrong, Some(fault)),
                    (_, crate::Status::Timeout) => (&mut standing.timeouts, None),
                    (_, crate::Status::Unsupported) => (&mut standing.unsupported, None),
                    (_, crate::Status::Failed) => {
                        (&mut standing.failed, made.trouble.as_ref().and_then(|t| t.reason.clone()))
                    }
                    _ => (&mut standing.answered, None),
                };
                *tally += 1;
                let (solver, puzzle) = (standing.name.clone(), trial.puzzle.place.clone());
                findings.extend(reason.map(|reason| crate::report::Finding { solver, puzzle, reason }));
            }
        }
        let missing = self.missing_in(self.header.shard);
        Summary { agree: findings.is_empty(), puzzles: self.trials.len(), missing, findings, solvers }
    }
}
