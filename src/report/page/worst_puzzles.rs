//! The page's gallery of each solver's worst puzzles: wrong answers, then crashes, time-outs and the slowest answers.

use serde::Serialize;

use crate::board::{Board, Form};
use crate::drawing;
use crate::report::palette;
use crate::report::text::{shown, spelled_out};
use crate::results::{JudgedResult, Ranking, Score, Scores};
use crate::support::duration::show;
use crate::support::words::list;

const WORST_SHOWN: usize = 3;
/// No more cells than this are drawn, so that many solvers on large boards still make a small page.
const MOST_CELLS: usize = 50_000;

#[derive(Serialize)]
pub(super) struct Gallery {
    solver: String,
    colour: &'static str,
    puzzles: Vec<WorstPuzzle>,
}

#[derive(Serialize)]
struct WorstPuzzle {
    place: String,
    outcome: String,
    size: usize,
    text: String,
    /// The board as SVG. It holds no text that a user wrote, so the page need not escape it.
    drawing: Option<String>,
    /// The rules that hold everywhere, which a drawing may not show.
    general_rules: String,
}

pub(super) fn worst_puzzles(scores: &Scores, ranking: &Ranking) -> Vec<Gallery> {
    let line_styles = palette::line_styles(ranking);
    let mut cells_left = MOST_CELLS;
    let mut galleries = Vec::new();
    for (solver, standing) in ranking.listed() {
        // A solver that only ever failed has no puzzle that is worse than another.
        if standing.failed == standing.puzzles {
            continue;
        }
        let mut puzzles = Vec::new();
        for (row, score) in worst_rows(scores, solver) {
            let measured = scores.puzzles[row];
            let text = match cells_left.checked_sub(measured.size * measured.size) {
                Some(left) => {
                    cells_left = left;
                    &*measured.text
                }
                None => "",
            };
            let board: Option<Board> = text.parse().ok();
            puzzles.push(WorstPuzzle {
                place: shown(&measured.place),
                outcome: outcome(score),
                size: measured.size,
                text: spelled_out(text),
                drawing: board.as_ref().map(|board| drawing::svg_with_digits(board, None)),
                general_rules: board.as_ref().map(general_rules).unwrap_or_default(),
            });
        }
        if !puzzles.is_empty() {
            galleries.push(Gallery { solver: shown(&standing.name), colour: line_styles[solver].colour, puzzles });
        }
    }
    galleries
}

fn worst_rows(scores: &Scores, solver: usize) -> Vec<(usize, Score)> {
    let is_shown = |score: &Score| match score.result {
        JudgedResult::Unsupported => false,
        JudgedResult::Answered => scores.is_timed(solver),
        _ => true,
    };
    let column = scores.columns[solver].iter().enumerate();
    let mut rows: Vec<_> = column.filter_map(|(row, score)| Some((row, score.filter(is_shown)?))).collect();
    rows.sort_by(|(_, a), (_, b)| b.order(a));
    rows.truncate(WORST_SHOWN);
    rows
}

fn general_rules(board: &Board) -> String {
    let definitions = board.rules().clues().iter().map(|clue| clue.definition);
    list(definitions.filter(|definition| definition.form == Form::Switch).map(|definition| definition.label()))
}

fn outcome(score: Score) -> String {
    match score.result {
        JudgedResult::Answered => return show(score.seconds),
        JudgedResult::Timeout => "time-out",
        JudgedResult::OutOfMemory => "over the memory limit",
        JudgedResult::Unconfirmed => "unconfirmed",
        JudgedResult::Unsupported => "unsupported",
        JudgedResult::Failed => "failed",
        JudgedResult::Disputed => "disputed",
        JudgedResult::Wrong => "wrong",
    }
    .into()
}
