//! The generator's entry points: make seeded attempts at each puzzle until one meets the recipe or time runs out.

use std::ops::Range;

use super::difficulty::DifficultyMiss;
use super::errors::{FailedAttempt, GenerateError};
use super::recipe::{Recipe, Solutions};
use super::remove_givens::attempt;
use crate::board::Board;
use crate::support::deadline::Deadline;
use crate::support::duration;
use crate::support::random::Random;

/// Puzzle number `index` under a seed.
pub(crate) fn puzzle(recipe: &Recipe, seed: u64, index: u64) -> Result<Board, GenerateError> {
    recipe.check()?;
    let deadline = Deadline::after(recipe.timeout);
    let first = attempt(recipe, [Random::stream(seed, index)], deadline).remove(0);
    first.or_else(|failure| try_again(recipe, Random::stream(seed, index), failure, deadline))
}

/// The same puzzles as [`puzzle`] makes, but faster, since the kernel tests many at once.
pub(crate) fn puzzles(
    recipe: &Recipe,
    seed: u64,
    indexes: Range<u64>,
) -> impl Iterator<Item = Result<Board, GenerateError>> {
    recipe.batches(indexes).flat_map(move |batch| {
        // Only the first attempts are made together. A puzzle whose first attempt fails starts again by itself.
        let is_worth_batching = batch.end - batch.start > 1 && recipe.check().is_ok();
        let randoms = batch.clone().filter(|_| is_worth_batching).map(|index| Random::stream(seed, index));
        let mut first_attempts = attempt(recipe, randoms, Deadline::after(recipe.timeout)).into_iter();
        batch.map(move |index| match first_attempts.next() {
            Some(Ok(board)) => Ok(board),
            _ => puzzle(recipe, seed, index),
        })
    })
}

/// Makes attempt after attempt, a few more at once each time, and takes the first in order that meets the recipe.
fn try_again(
    recipe: &Recipe,
    mut random: Random,
    first: FailedAttempt,
    deadline: Deadline,
) -> Result<Board, GenerateError> {
    let seed = random.next_u64();
    let mut results = vec![Err(first)];
    let mut started = 0;
    let mut finished = 0;
    let mut fewest_givens = usize::MAX;
    let mut nearest = None;
    loop {
        for result in results {
            match result {
                Ok(board) => return Ok(board),
                Err(FailedAttempt::Unfit { givens }) => fewest_givens = fewest_givens.min(givens),
                Err(FailedAttempt::WrongDifficulty(miss)) => nearest = nearest.max(Some(miss)),
                Err(FailedAttempt::Impossible(why)) => return Err(GenerateError::Impossible(why)),
                Err(FailedAttempt::OutOfTime) => return Err(out_of_time(recipe, finished, fewest_givens, nearest)),
            }
            finished += 1;
        }
        let next = recipe.batches(started..2 * started + 1).next().unwrap_or_default();
        started = next.end;
        results = attempt(recipe, next.map(|number| Random::stream(seed, number)), deadline);
    }
}

/// The error for a recipe that ran out of time, with advice drawn from how near its attempts came.
fn out_of_time(recipe: &Recipe, attempts: u64, fewest_givens: usize, nearest: Option<DifficultyMiss>) -> GenerateError {
    let time = duration::show(recipe.timeout.as_secs_f64());
    if let Some(miss) = nearest {
        return GenerateError::OutOfTime(recipe.difficulty.out_of_reach(miss, attempts, &time));
    }
    // More givens shorten the digging, but do nothing for a grid that is hard to fill.
    let less = match (recipe.solutions, recipe.rules.is_empty()) {
        (Solutions::Any, _) => "a smaller board or fewer rules",
        (_, false) => "more givens, a smaller board or fewer rules",
        (_, true) => "more givens",
    };
    GenerateError::OutOfTime(match recipe.givens {
        _ if attempts == 0 => format!("no puzzle was finished in {time}; ask for {less}, or allow more time"),
        Some(target) if fewest_givens > target => format!(
            "{target} givens are out of reach in {time}: the fewest in {attempts} attempts were {fewest_givens}; \
             ask for more givens, or allow more time"
        ),
        _ => format!("none of {attempts} attempts in {time} met every demand; ask for less, or allow more time"),
    })
}
