//! The solver `logic`: take the easiest step that a person could, and never guess.
//!
//! Every step holds in every solution, so a grid that it fills is the only solution, and a dead end proves that there
//! is none. For that it leaves out the techniques that assume uniqueness. Its weakness is that it can be stuck, and on
//! a puzzle with several solutions it always is. That is no answer, so it is reported as `unsupported`.

use super::difficulty_scale::Difficulty;
use super::explain::ExplainedStep;
use super::geometry::Geometry;
use super::position::Position;
use super::search::search;
use super::solving_path::{PathEnd, Repertoire, SolvingPath};
use super::step::Technique;
use super::techniques::LADDER;
use super::variant_constraint::VariantConstraint;
use crate::board::Board;
use crate::solver::{Abilities, Cause, Halt, Limit, Run, Solver};
use crate::support::words;

/// The techniques above this rating take seconds to find nothing, which is all they can find where there are several
/// solutions. So they are used only after a search has ruled that out.
const QUICK_TO_EXHAUST: Difficulty = Difficulty(85);

pub(crate) struct Logic {
    /// It uses this technique, and those that are rated no higher.
    pub(crate) hardest: &'static Technique,
}

impl Logic {
    /// The values of the option `hardest`, with the default first.
    pub(crate) fn choices() -> Vec<(&'static str, &'static Technique)> {
        let usable = LADDER.iter().filter(|finder| !finder.assumes_uniqueness).flat_map(|finder| finder.techniques);
        usable.rev().map(|&technique| (technique.name, technique)).collect()
    }
}

impl Solver for Logic {
    fn name(&self) -> &str {
        "logic"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let geometry = match run.spelling() {
            Some(spell) => Geometry::spelling_digits(board.rules(), spell),
            None => Geometry::of(board.rules()),
        };
        let repertoire = Repertoire { hardest: self.hardest.base.min(QUICK_TO_EXHAUST), is_unique: false };
        let mut path = SolvingPath::new(&geometry, board, repertoire);
        run.add("guesses", 0);
        run.add("deductions", 0);
        loop {
            if let Some(cause) = path.position.dead_end() {
                run.fail(cause);
                return Ok(());
            }
            run.check_time()?;
            let next = path.find(run.deadline());
            if next.is_err()
                && let Some(cause) = broken_rule(&path.position)
            {
                run.fail(cause);
                return Ok(());
            }
            match next {
                Ok(step) => {
                    run.add("deductions", 1);
                    if run.is_observed() {
                        let explained = ExplainedStep::new(&step, &path.position);
                        run.emit(|| explained.event());
                    }
                    path.take(&step);
                }
                Err(PathEnd::Full) => return run.found(path.position.grid()),
                Err(PathEnd::OutOfTime) => return Err(Halt::time()),
                Err(PathEnd::Stuck) if path.repertoire.hardest == self.hardest.base => {
                    let why = format!("the puzzle needs more than {}, or has several solutions", self.hardest);
                    return Err(stuck(&path.position, &why));
                }
                Err(PathEnd::Stuck) if has_several_solutions(board, run) => {
                    return Err(stuck(&path.position, "no deduction can choose among several solutions"));
                }
                Err(PathEnd::Stuck) => path.repertoire.hardest = self.hardest.base,
            }
        }
    }
}

/// Finds a cage or a line that is broken. That can happen when other techniques filled its cells before its own rule
/// was applied.
fn broken_rule(position: &Position) -> Option<Cause> {
    let digits = position.possible_digits();
    position.geometry.constraints.iter().find(|constraint| constraint.is_broken(&digits)).map(VariantConstraint::cause)
}

/// Asks a guessing solver whether there are several solutions. The answer only ever makes `logic` give up sooner, and
/// no step or verdict rests on it.
fn has_several_solutions(board: &Board, run: &Run) -> bool {
    search(board, Limit::UNIQUE, run.deadline().halfway()).count() > 1
}

fn stuck(position: &Position, why: &str) -> Halt {
    Halt::unsupported(format!("it is stuck with {} open: {why}", words::count(position.blanks(), "cell")))
}
