//! Tries solvers on generated puzzles until one errs, and then shrinks that puzzle.

mod puzzles;
mod shrink;
mod tester;

use super::entrants::Entrants;
use super::error::Error;
use super::plan::RunSettings;
use super::practice_puzzle;
use super::progress::ProgressListener;
use crate::board::{Board, Shape};
use crate::results::{Finding, PRACTICE_PLACE, Standing};
use puzzles::puzzle;
use shrink::shrink;
use tester::Tester;

/// What a stress test found.
pub(crate) struct StressResult {
    /// Whether the solvers were asked for a count, and not only for one solution.
    pub counted: bool,
    /// How many puzzles were tried, and each solver's figures on them.
    pub tried: usize,
    pub standings: Vec<Standing>,
    /// The first puzzle on which time ran out. That is no error, but it may show an endless loop.
    pub first_timeout: Option<Board>,
    pub counterexample: Option<Counterexample>,
}

/// A puzzle on which a solver errs.
pub(crate) struct Counterexample {
    /// As it was generated.
    pub original: Board,
    /// Whether that is the practice puzzle, and none of the generated ones.
    pub is_practice: bool,
    /// `None` if a fresh process does not repeat the error, so that an earlier puzzle or chance has a part in it.
    pub shrunk: Option<Board>,
    /// The error, on the shrunk puzzle if there is one.
    pub finding: Finding,
}

/// Tries up to `count` puzzles, of each kind in turn, and stops at the first error.
pub(crate) fn run(
    entrants: Entrants,
    settings: RunSettings,
    shape: Shape,
    count: usize,
    progress: &dyn ProgressListener,
) -> Result<StressResult, Error> {
    let puzzle = |index| puzzle(shape, settings.seed, index);
    let mut tester = Tester::new(entrants, settings, &puzzle(0)?, progress)?;
    let counted = tester.asks_for_counts;
    let mut result =
        StressResult { counted, tried: 0, standings: Vec::new(), first_timeout: None, counterexample: None };
    while result.tried < count && result.counterexample.is_none() {
        let board = puzzle(result.tried)?;
        let comparison = tester.compare(&board)?;
        if progress.is_interrupted() {
            return Ok(result);
        }
        result.tally(&board, comparison.solvers());
        if let Some(finding) = comparison.findings().first() {
            result.counterexample = Some(Counterexample::new(&mut tester, board, finding)?);
        }
    }
    tester.finish();
    Ok(result)
}

impl Counterexample {
    /// Tries a finding again in a fresh process, and shrinks its puzzle if it comes back.
    fn new(tester: &mut Tester, board: Board, finding: &Finding) -> Result<Self, Error> {
        let is_practice = finding.puzzle == PRACTICE_PLACE;
        let original = match tester.entrants.all().find(|entrant| entrant.name == finding.solver) {
            Some(entrant) if is_practice => practice_puzzle::board_for(entrant.kind, board.shape()),
            _ => board,
        };
        let Some(reproduced) = tester.reproduce(&original, finding)? else {
            return Ok(Self { original, is_practice, shrunk: None, finding: finding.clone() });
        };
        let (shrunk, finding) = shrink(tester, &original, &reproduced)?;
        Ok(Self { original, is_practice, shrunk: Some(shrunk), finding })
    }
}

impl StressResult {
    fn tally(&mut self, board: &Board, standings: &[Standing]) {
        self.tried += 1;
        if standings.iter().any(|standing| standing.timeouts > 0) {
            self.first_timeout.get_or_insert_with(|| board.clone());
        }
        for (total, standing) in self.standings.iter_mut().zip(standings) {
            total.answered += standing.answered;
            total.timeouts += standing.timeouts;
            total.unsupported += standing.unsupported;
        }
        if self.standings.is_empty() {
            self.standings = standings.to_vec();
        }
    }
}
