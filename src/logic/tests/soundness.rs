//! Tests that no step ever places a false digit or strikes a true one, on thousands of generated puzzles.

use super::{generated, solutions};
use crate::board::{Board, DEFINITIONS, Definition, Digits, Rule, Rules, Shape, random_clue};
use crate::logic::finder::StepCollector;
use crate::logic::geometry::Geometry;
use crate::logic::solving_path::{PathEnd, Repertoire, SolvingPath};
use crate::logic::step::Step;
use crate::logic::techniques::LADDER;
use crate::logic::{Difficulty, explain, rate};
use crate::solver::{Limit, Status, Stop, Task};
use crate::support::deadline::Deadline;
use crate::support::random::Random;

/// Box shapes and rules, with how many puzzles of each to make.
const VARIANTS: &[(&str, &str, u64)] = &[
    ("2x2", "", 100),
    ("2x3", "", 200),
    ("2x4", "", 30),
    ("2x3", "diagonal", 60),
    ("2x3", "disjoint-groups", 60),
    ("2x3", "anti-knight", 60),
    ("2x3", "anti-king", 60),
    ("2x3", "jigsaw", 60),
    ("1x5", "jigsaw", 60),
    ("2x3", "killer", 60),
    ("3x3", "diagonal", 5),
    ("3x3", "windoku", 5),
];

fn assert_true(step: &Step, solution: &[u8], board: &Board) {
    let holds = |&(cell, digit): &(usize, u8)| solution[cell] == digit;
    assert!(
        step.placement.iter().all(holds) && !step.eliminations.iter().any(holds),
        "{} is wrong on {board:?}: {}",
        step.technique,
        step.text(&Geometry::of(board.rules()))
    );
    assert!(step.placement.is_some() || !step.eliminations.is_empty(), "{} does nothing", step.technique);
}

/// Holds each step of a puzzle's path to all its solutions, and says how the path ends.
fn walk(board: &Board, hardest: Difficulty) -> PathEnd {
    let (geometry, solutions) = (Geometry::of(board.rules()), solutions(board));
    let mut path = SolvingPath::new(&geometry, board, Repertoire { hardest, is_unique: solutions.len() == 1 });
    loop {
        match path.find(Deadline::NONE) {
            Ok(step) => {
                solutions.iter().for_each(|solution| assert_true(&step, solution, board));
                path.take(&step);
            }
            Err(end) => return end,
        }
    }
}

#[test]
fn every_step_is_true_on_two_thousand_classic_puzzles() {
    for board in generated("3x3", "", 2000) {
        assert_eq!(walk(&board, Difficulty::MAX), PathEnd::Full);
    }
}

#[test]
fn every_step_is_true_on_variants_and_other_sizes() {
    for &(shape, rules, count) in VARIANTS {
        for board in generated(shape, rules, count) {
            assert_eq!(walk(&board, Difficulty::MAX), PathEnd::Full, "{shape} {rules}");
        }
    }
    assert_eq!(walk(&crate::read_boards("@16x16").unwrap()[0], Difficulty::MAX), PathEnd::Full);
}

/// On a path, a hard technique only meets the positions that all easier ones leave. Here it meets far more.
#[test]
fn every_step_that_any_technique_could_take_is_true() {
    let variants = VARIANTS.iter().flat_map(|&(shape, rules, count)| generated(shape, rules, count / 6));
    let mut steps = 0;
    for board in generated("3x3", "", 30).into_iter().chain(variants) {
        let (geometry, solution) = (Geometry::of(board.rules()), solutions(&board).remove(0));
        let mut path = SolvingPath::new(&geometry, &board, Repertoire { hardest: Difficulty::MAX, is_unique: true });
        while let Ok(step) = path.find(Deadline::NONE) {
            for finder in LADDER.iter().filter(|finder| step.difficulty.0 > 24 && finder.base().0 <= 85) {
                let mut collector = StepCollector::new(Difficulty::MAX, Difficulty::MAX, Deadline::NONE).inner();
                (finder.find)(&path.position, &mut collector).unwrap();
                collector.steps.iter().for_each(|step| assert_true(step, &solution, &board));
                steps += collector.steps.len();
            }
            path.take(&step);
        }
    }
    assert!(steps > 10_000, "{steps}");
}

/// Puzzles with a given taken away, changed, or both: most then have several solutions or none.
fn faulty_puzzles() -> Vec<Board> {
    let mut random = Random::stream(16, 0);
    let boards =
        VARIANTS.iter().filter(|variant| variant.2 >= 60).flat_map(|&(shape, rules, _)| generated(shape, rules, 12));
    let spoil = |board: Board| {
        let mut givens = board.givens().to_vec();
        if let Some(given) = givens.iter_mut().filter(|given| **given != 0).nth(random.below(3)) {
            *given = 0;
        }
        if random.below(2) == 0 {
            let cell = random.below(givens.len());
            givens[cell] = random.below(board.size()) as u8 + 1;
        }
        board.with_givens(&givens).unwrap()
    };
    boards.map(spoil).collect()
}

#[test]
fn the_solver_is_right_or_stuck_and_never_calls_being_stuck_unsolvable() {
    let mut seen = std::collections::HashSet::new();
    for board in faulty_puzzles() {
        let solutions = solutions(&board);
        let outcome = crate::solver("logic").unwrap().solve(&board, &Task::new());
        let expected =
            [Status::Unsolvable, Status::Unique].get(solutions.len()).copied().unwrap_or(Status::Unsupported);
        assert_eq!(outcome.status(), expected, "{board:?}");
        assert_eq!(outcome.solution(), solutions.first().filter(|_| solutions.len() == 1).map(Vec::as_slice));
        let weak = crate::solver("logic:hardest=hidden-single").unwrap().solve(&board, &Task::new());
        assert!([expected, Status::Unsupported].contains(&weak.status()), "{board:?}");
        if solutions.len() > 1 {
            assert_eq!(walk(&board, Difficulty(85)), PathEnd::Stuck);
        }
        seen.insert(expected);
    }
    assert_eq!(seen.len(), 3);
}

/// A board with up to three random clues of one rule, and as many givens as it takes to leave few solutions.
fn with_random_clues(definition: &'static Definition, shape: Shape, random: &mut Random) -> Board {
    let clues: Vec<Rule> = (0..=random.below(3)).map(|_| random_clue(definition, shape, random).into()).collect();
    let empty =
        Board::empty(Rules::new(shape, clues.clone()).or_else(|_| Rules::new(shape, [clues[0].clone()])).unwrap());
    let (auto, task) =
        (crate::solver("auto").unwrap(), Task::new().with_limit(Limit::at_most(2 + random.below(2) as u64)));
    let mut givens = vec![0; shape.cells()];
    for cell in random.permutation(shape.cells()) {
        let outcome = auto.solve(&empty.with_givens(&givens).unwrap(), &task);
        match outcome.solution() {
            Some(solution) if outcome.stop() == Stop::Limit => givens[cell] = solution[cell],
            _ => break,
        }
    }
    empty.with_givens(&givens).unwrap()
}

#[test]
fn every_step_is_true_under_every_rule() {
    let mut random = Random::stream(16, 1);
    for definition in DEFINITIONS {
        for shape in [Shape::new(2, 3).unwrap(); 4] {
            let board = with_random_clues(definition, shape, &mut random);
            let count = solutions(&board).len();
            if count > 0 {
                assert_eq!(
                    walk(&board, Difficulty(if count == 1 { 105 } else { 90 })),
                    if count == 1 { PathEnd::Full } else { PathEnd::Stuck },
                    "{board:?}"
                );
            } else {
                let status =
                    crate::solver("logic:hardest=dynamic-forcing-chain").unwrap().solve(&board, &Task::new()).status();
                assert!([Status::Unsolvable, Status::Unsupported].contains(&status), "{board:?}");
            }
        }
    }
}

#[test]
fn the_solver_does_not_assume_uniqueness() {
    let board =
        generated("3x3", "", 200).into_iter().find(|board| rate(board, None).hardest() == Some("unique-rectangle"));
    let up_to_that = crate::solver("logic:hardest=naked-quad").unwrap();
    assert_eq!(up_to_that.solve(&board.unwrap(), &Task::new()).status(), Status::Unsupported);
    assert!(crate::solver("logic:hardest=unique-rectangle").is_err());
}

#[test]
fn pencil_marks_alone_make_a_puzzle() {
    for board in generated("3x3", "", 20) {
        let marks: Vec<Digits> = board.candidates();
        let marked = Board::empty(board.rules().clone()).with_marks(marks).unwrap();
        assert_eq!(walk(&marked, Difficulty::MAX), PathEnd::Full);
    }
}

#[test]
fn the_shipped_ratings_are_current_and_survive_a_disguise() {
    let lines = include_str!("../../../puzzles/rated.txt").lines().filter_map(|line| line.split_once(','));
    let rated = lines.filter_map(|(puzzle, rating)| Some((puzzle.parse::<Board>().ok()?, rating.parse::<f64>().ok()?)));
    let (mut all, mut kept) = (0, 0);
    for (board, rating) in rated.filter(|&(_, rating)| rating < 10.0) {
        assert_eq!(rate(&board, None).value(), Some(rating));
        all += 1;
        kept += usize::from(rate(&board.isomorph(1), None).value() == Some(rating));
    }
    assert!(all > 100 && 100 * kept >= 95 * all, "{kept} of {all}");
}

#[test]
fn an_explanation_only_names_candidates_that_are_still_there() {
    let board = &crate::read_boards("@famous").unwrap()[2];
    let mut candidates = board.candidates();
    for step in explain(board, None).steps() {
        for &(cell, digit) in step.eliminations() {
            assert!(candidates[cell].contains(digit), "{}", step.text());
            candidates[cell] -= Digits::only(digit);
        }
        for &(cell, digit) in step.placements() {
            assert!(candidates[cell].contains(digit), "{}", step.text());
            candidates[cell] = Digits::only(digit);
            board.rules().peers(cell).iter().for_each(|&peer| candidates[peer] -= Digits::only(digit));
        }
    }
    let grid: Vec<u8> = candidates.iter().map(|digits| digits.single().unwrap()).collect();
    assert_eq!(board.check(&grid), Ok(()));
}
