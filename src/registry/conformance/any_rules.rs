//! Tests every solver against brute force over the rules' own checks, on boards with random mixes of all rules.

use super::common::{able, assert_lists, by_brute_force, list_all};
use crate::board::{Board, DATA_DEFINITIONS, DEFINITIONS, Definition, Digits, Form, Rule, Rules, Shape, random_clue};
use crate::support::random::Random;
use crate::{Limit, Status, Task, solver};

/// A board with a clue of `first` and up to three others, some marks, and a few dozen grids at most.
///
/// Most clues are picked for a hidden grid to keep them, since otherwise nearly every mix would have no solution.
fn random_board(first: &'static Definition, shape: Shape, random: &mut Random) -> Board {
    let fits = |definition: &Definition| definition.name != "entropic-line" || shape.size().is_multiple_of(3);
    let classic = Rules::classic(shape);
    let hidden = Board::new(classic.clone(), &shape.pattern()).unwrap().isomorph(random.next_u64()).givens().to_vec();
    let others: Vec<_> = (0..random.below(4)).map(|_| DEFINITIONS[random.below(DEFINITIONS.len())]).collect();
    let others = others.into_iter().filter(|other| !matches!(other.form, Form::Switch | Form::Regions));
    let mut rules = Vec::new();
    for definition in others.chain([first]).filter(|definition| fits(definition)) {
        let tries = if random.below(8) == 0 { 1 } else { 50 };
        let mut clues = (0..tries).map(|_| random_clue(definition, shape, random)).collect::<Vec<_>>();
        let kept = clues.iter().position(|clue| classic.is_kept(clue, &hidden));
        rules.push(Rule::from(clues.swap_remove(kept.unwrap_or(0))));
    }
    // A rule for the whole board rules out most grids by itself, so on the smaller board it gets no givens.
    let given_in_10 = if shape.size() > 4 { 3 } else { usize::from(first.form != Form::Switch) };
    let givens: Vec<u8> = hidden.iter().map(|&digit| if random.below(10) < given_in_10 { digit } else { 0 }).collect();
    let all = Digits::up_to(shape.size());
    let mut mark =
        |&digit: &u8| if random.below(8) == 0 { Digits(random.next_u64()) & all | Digits::only(digit) } else { all };
    let marks = hidden.iter().map(&mut mark).collect();
    Board::new(Rules::new(shape, rules).unwrap(), &givens).unwrap().with_marks(marks).unwrap()
}

fn hold_all_to_brute_force(definitions: &[&'static Definition], shape: Shape, rounds: usize) {
    let (mut random, mut solvable, mut unsolvable) = (Random::new(1), 0, 0);
    for first in definitions.iter().cycle().take(rounds * definitions.len()) {
        let board = random_board(first, shape, &mut random);
        let expected = by_brute_force(&board);
        // Listing hundreds of solutions is slow for `lp`, and shows nothing more.
        let few = expected.len() <= 12;
        for solver in able(&board, &list_all()).filter(|solver| few || !solver.name().starts_with("lp")) {
            assert_lists(&solver.solve(&board, &list_all()), &expected, &format!("{} on {board:?}", solver.name()));
        }
        let deduced = solver("logic:hardest=x-wing").unwrap().solve(&board, &list_all());
        if deduced.status() != Status::Unsupported {
            assert_lists(&deduced, &expected, &format!("logic on {board:?}"));
        }
        let image = board.isomorph(random.next_u64());
        assert_eq!(solver("naive").unwrap().solve(&image, &list_all()).count(), expected.len() as u64);
        if expected.is_empty() {
            unsolvable += 1;
        } else {
            solvable += 1;
            let found = solver("anneal").unwrap().solve(&board, &Task::new().with_limit(Limit::FIRST));
            assert!(expected.contains(found.solution().unwrap()));
        }
    }
    assert!(solvable > unsolvable && unsolvable > 0, "{solvable} solvable and {unsolvable} not");
}

#[test]
fn each_lists_what_brute_force_does_under_any_rules_on_4x4() {
    hold_all_to_brute_force(DEFINITIONS, Shape::new(2, 2).unwrap(), 3);
}

#[test]
fn each_lists_what_brute_force_does_under_any_rules_on_6x6() {
    hold_all_to_brute_force(DEFINITIONS, Shape::new(2, 3).unwrap(), 2);
}

#[test]
fn each_lists_what_brute_force_does_under_rules_as_data() {
    hold_all_to_brute_force(DATA_DEFINITIONS, Shape::new(2, 2).unwrap(), 10);
    hold_all_to_brute_force(DATA_DEFINITIONS, Shape::new(2, 3).unwrap(), 4);
}

#[test]
fn a_solver_that_does_not_declare_every_rule_is_not_handed_an_arrow() {
    let arrow = random_clue(&crate::board::rules::arrow::RULE, Shape::CLASSIC, &mut Random::new(3));
    let board = Board::empty(Rules::new(Shape::CLASSIC, [arrow.into()]).unwrap());
    let released = crate::Abilities::classic().with_marks().with_houses().with_pairs().with_cages();
    assert_eq!(released.refusal(&board, &Task::new()).unwrap(), "it does not handle arrows");
}
