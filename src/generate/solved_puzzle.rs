//! The start of every attempt: a full grid, with the random regions, cages and clues that the recipe asks for.

use super::errors::FailedAttempt;
use super::recipe::Recipe;
use super::recipe_rule::RecipeRule;
use super::variant_clues::ClueSetter;
use super::{cages, full_grid, jigsaw_regions, latin_square};
use crate::board::rules::inequality;
use crate::board::{Board, Clue, Definition, Form, Grid, Rule, Rules};
use crate::support::deadline::Deadline;
use crate::support::random::Random;

/// One puzzle's rules, and a full grid that keeps them.
pub(super) fn solved_puzzle(
    recipe: &Recipe,
    fixed: &Rules,
    random: &mut Random,
    deadline: Deadline,
) -> Result<(Rules, Grid), FailedAttempt> {
    let (mut rules, solution) = if recipe.rules.contains(&RecipeRule::Jigsaw) {
        jigsaw_regions::add(fixed, random, deadline)?
    } else if recipe.is_latin() && fixed.is_classic() {
        (fixed.clone(), latin_square::random(fixed.shape(), random, deadline)?)
    } else {
        (fixed.clone(), full_grid::full(fixed, random, deadline)?)
    };
    if recipe.rules.contains(&RecipeRule::Killer) {
        rules = cages::add_killer(&rules, &solution, random)?;
    }
    if recipe.rules.contains(&RecipeRule::KenKen) {
        rules = cages::add_kenken(&rules, &solution, random)?;
    }
    if recipe.rules.contains(&RecipeRule::Futoshiki) {
        rules = rules.extended(futoshiki_signs(&rules, &solution, random))?;
    }
    if recipe.rules.iter().any(|rule| matches!(rule, RecipeRule::Clues(..))) {
        rules = with_clues(recipe, &rules, &solution, random, deadline)?;
    }
    Ok((rules, solution))
}

/// Signs between a random third of the pairs of neighbours.
fn futoshiki_signs(rules: &Rules, solution: &[u8], random: &mut Random) -> Vec<Clue> {
    let shape = rules.shape();
    let pairs = (0..shape.cells()).flat_map(|cell| shape.neighbours(cell).map(move |neighbour| [cell, neighbour]));
    let mut rising: Vec<_> = pairs.filter(|&[first, second]| solution[first] < solution[second]).collect();
    random.shuffle(&mut rising);
    rising.truncate(rising.len() / 3);
    rising.sort_unstable();
    rising.into_iter().map(|cells| Clue::new(&inequality::RULE, cells)).collect()
}

/// The rules with random clues that `solution` satisfies, such as thermometers.
fn with_clues(
    recipe: &Recipe,
    rules: &Rules,
    solution: &[u8],
    random: &mut Random,
    deadline: Deadline,
) -> Result<Rules, FailedAttempt> {
    let mut setter = ClueSetter::new(rules, solution, random, deadline);
    let mut switches = Vec::new();
    let is_line = |definition: &&Definition| matches!(definition.form, Form::Line | Form::Arrow);
    let has_lines =
        |rule: &&RecipeRule| matches!(rule, RecipeRule::Clues(definitions, _) if definitions.iter().any(is_line));
    let line_rules = recipe.rules.iter().filter(has_lines).count();
    for rule in &recipe.rules {
        let RecipeRule::Clues(definitions, negative_rules) = rule else { continue };
        for definition in definitions {
            let before = setter.clues.len();
            setter.draw(definition, line_rules)?;
            if setter.clues.len() == before {
                return Err(FailedAttempt::Unfit { givens: solution.len() });
            }
        }
        switches.extend(negative_rules.iter().cloned());
    }
    let rules = rules.extended(setter.clues.into_iter().map(Rule::from).chain(switches))?;
    // The clues were drawn one rule at a time, and one rule's mark may have taken a place that another rule needed. So
    // the solution is checked against all the rules together.
    let is_kept = Board::empty(rules.clone()).check(solution).is_ok();
    if is_kept { Ok(rules) } else { Err(FailedAttempt::Unfit { givens: solution.len() }) }
}
