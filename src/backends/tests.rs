//! Tests of what single backends promise, beyond the conformance suite that all of them pass.

use std::time::Duration;

use crate::generate::{self, Recipe, Solutions};
use crate::support::random::Random;
use crate::{Board, Cage, Digits, Limit, Outcome, Rule, Rules, Shape, Status, Task, read_boards, solver};

/// Two puzzles from Peter Norvig's essay that stall backtracking: the first has no solution, the second many.
const NORVIG: [&str; 2] = [
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    ".....6....59.....82....8....45........3........6..3.54...325..6..................",
];

fn solve(spec: &str, board: &Board, task: &Task) -> Outcome {
    solver(spec).unwrap().solve(board, task)
}

/// Classic 9x9 boards with none, one and up to thousands of solutions, a third of them with pencil marks.
fn mixed_boards() -> Vec<Board> {
    let mut random = Random::new(1);
    let sparse = Recipe { solutions: Solutions::Any, givens: Some(29), ..Recipe::new(Shape::CLASSIC) };
    let mut boards: Vec<Board> = (0..40).map(|index| generate::puzzle(&sparse, 1, index).unwrap()).collect();
    boards.extend(["@hard", "@multiple", "@unsolvable", "@famous"].iter().flat_map(|set| read_boards(set).unwrap()));
    for board in boards.iter_mut().step_by(3) {
        let marks = (0..81).map(|_| Digits::up_to(9) - Digits::only(random.below(200) as u8)).collect();
        *board = board.clone().with_marks(marks).unwrap();
    }
    random.shuffle(&mut boards);
    boards
}

#[test]
fn every_vector_path_lists_what_candidates_does() {
    let (boards, task) = (mixed_boards(), Task::new().with_limit(Limit::ALL).with_kept(usize::MAX));
    let sorted = |outcome: &Outcome| {
        let mut grids: Vec<Vec<u8>> = outcome.solutions().map(<[u8]>::to_vec).collect();
        grids.sort();
        (outcome.stop(), outcome.count(), grids)
    };
    let expected: Vec<_> = boards.iter().map(|board| sorted(&solve("candidates", board, &task))).collect();
    for spec in ["simd", "simd:path=avx2", "simd:path=portable", "auto"] {
        assert!(solver(spec).unwrap().solve_batch(&boards, &task).iter().map(sorted).eq(expected.clone()), "{spec}");
    }
}

#[test]
fn the_kernels_answer_the_same_alone_in_any_batch_and_on_any_path() {
    let task = Task::new().with_limit(Limit::at_most(5)).with_kept(5);
    let grids = |outcome: &Outcome| (outcome.stop(), outcome.solutions().map(<[u8]>::to_vec).collect::<Vec<_>>());
    let essence = |outcome: &Outcome| (grids(outcome), outcome.counter("guesses"));
    for (name, boards) in [("simd", mixed_boards()), ("lanes", everyday_boards())] {
        let in_batches = |spec: &str, size| -> Vec<Outcome> {
            boards.chunks(size).flat_map(|batch| solver(spec).unwrap().solve_batch(batch, &task)).collect()
        };
        let expected = in_batches(name, 1000);
        assert!(boards.iter().map(|board| grids(&solve(name, board, &task))).eq(expected.iter().map(grids)), "{name}");
        for (path, size) in [("fastest", 3), ("avx2", 1000), ("portable", 11)] {
            let outcomes = in_batches(&format!("{name}:path={path}"), size);
            assert!(outcomes.iter().map(essence).eq(expected.iter().map(essence)), "{name} on {path} by {size}");
        }
    }
}

/// Boards of each size and rule that `lanes` takes, with a few solutions each.
fn everyday_boards() -> Vec<Board> {
    let recipes = [("2x3", None, 12), ("1x7", None, 22), ("3x3", Some("anti-knight"), 22), ("3x3", Some("jigsaw"), 28)];
    let recipes =
        recipes.into_iter().chain([("3x3", Some("windoku"), 24), ("2x5", Some("diagonal"), 42), ("4x4", None, 140)]);
    let boards = recipes.flat_map(|(shape, rule, givens): (&str, Option<&str>, usize)| {
        let rules = rule.iter().map(|rule| rule.parse().unwrap()).collect();
        let recipe =
            Recipe { solutions: Solutions::Any, givens: Some(givens), rules, ..Recipe::new(shape.parse().unwrap()) };
        (0..3).map(move |index| generate::puzzle(&recipe, 1, index).unwrap())
    });
    boards.collect()
}

#[test]
fn lanes_count_what_candidates_does_on_everyday_boards() {
    let (boards, task) = (everyday_boards(), Task::new().with_limit(Limit::at_most(200)));
    for (board, outcome) in boards.iter().zip(solver("lanes").unwrap().solve_batch(&boards, &task)) {
        assert_eq!(outcome.count(), solve("candidates", board, &task).count(), "{board}");
        assert_eq!(board.check(outcome.solution().unwrap()), Ok(()));
    }
}

#[test]
fn a_puzzle_in_a_batch_is_not_charged_for_the_other_lanes() {
    let (boards, limit) = (vec![Board::empty(Rules::classic(Shape::CLASSIC)); 8], Duration::from_millis(5));
    let outcomes =
        solver("simd").unwrap().solve_batch(&boards, &Task::new().with_limit(Limit::ALL).with_timeout(limit));
    assert!(outcomes.iter().all(|outcome| outcome.status() == Status::Timeout));
    assert!(outcomes.iter().map(Outcome::time).sum::<Duration>() > 7 * limit);
}

#[test]
fn norvigs_puzzles_take_the_kernel_few_guesses() {
    for (puzzle, status) in NORVIG.into_iter().zip([Status::Unsolvable, Status::Multiple]) {
        let outcome = solve("simd", &puzzle.parse().unwrap(), &Task::new());
        assert_eq!(outcome.status(), status);
        assert!(outcome.counter("guesses").unwrap() < 1000);
    }
}

#[test]
fn auto_hands_a_stalled_search_to_clause_learning() {
    // A rule that changes nothing keeps the kernels out, and singles take millions of guesses on this puzzle.
    let rules = Rules::new(Shape::CLASSIC, [Rule::Cage(Cage::new(vec![0, 1], None))]).unwrap();
    let board = Board::new(rules, NORVIG[0].parse::<Board>().unwrap().givens()).unwrap();
    let outcome = solve("auto", &board, &Task::new());
    assert_eq!(outcome.status(), Status::Unsolvable);
    assert!(outcome.counter("guesses").unwrap() < 10_000 && outcome.counter("conflicts").is_some());
}

#[test]
fn a_hard_16x16_goes_from_the_kernel_to_clause_learning_alone_and_in_a_batch() {
    let hard: Board = concat!(
        "..E....1..FA4DG....DB8.....3.....C8.FE...........26..3......A...",
        "..2.5.A6F...1EB.GFB.81....4.C.9....6...GC5.7.8.F...54.....8...6.",
        "C.4...8.3B5...29.....46...9.83..8.5...E...21..C7F..12.........5B",
        "E...A...D.7...1.A.....194.E....8..G..B.....CE.3.7.D..F.C89..G.4.",
    )
    .parse()
    .unwrap();
    let in_a_batch = solver("auto").unwrap().solve_batch(std::slice::from_ref(&hard), &Task::new()).remove(0);
    for outcome in [in_a_batch, solve("auto", &hard, &Task::new())] {
        assert_eq!((outcome.status(), outcome.counter("conflicts").is_some()), (Status::Unique, true));
    }
}

#[test]
fn auto_fills_sparse_large_boards_without_building_a_model() {
    let classic = Rules::classic(Shape::new(6, 6).unwrap());
    let full = Board::new(classic.clone(), &classic.shape().pattern()).unwrap().isomorph(1);
    let mut random = Random::new(1);
    let tenth: Vec<u8> = full.givens().iter().map(|&digit| if random.below(10) == 0 { digit } else { 0 }).collect();
    let variant = Rules::new(Shape::new(5, 5).unwrap(), [Rule::FallingDiagonal, Rule::AntiKing]).unwrap();
    for board in [Board::empty(classic), full.with_givens(&tenth).unwrap(), Board::empty(variant)] {
        let outcome = solve("auto", &board, &Task::new().with_kept(2));
        let grids: Vec<&[u8]> = outcome.solutions().collect();
        assert!(grids.len() == 2 && grids[0] != grids[1] && grids.iter().all(|grid| board.check(grid).is_ok()));
        assert_eq!(outcome.build_time(), None);
    }
}

#[test]
fn each_rung_of_the_ladder_needs_no_guess_where_the_rung_below_needs_none() {
    let boards = read_boards("@minimal").unwrap();
    let unguessed = |infer: &str| -> Vec<bool> {
        let guesses = |board| solve(&format!("candidates:infer={infer}"), board, &Task::new()).counter("guesses");
        boards.iter().map(|board| guesses(board) == Some(0)).collect()
    };
    for (lower, upper) in [("naked", "hidden"), ("hidden", "locked"), ("hidden", "all-different")] {
        let (lower, upper) = (unguessed(lower), unguessed(upper));
        assert!(lower != upper && lower.iter().zip(&upper).all(|(lower, upper)| upper >= lower));
    }
}

#[test]
fn matching_sees_three_cells_that_share_two_digits_without_a_guess() {
    let mut marks = vec![Digits::up_to(9); 81];
    [0, 4, 8].into_iter().for_each(|cell| marks[cell] = Digits::up_to(2));
    let board = Board::empty(Rules::classic(Shape::CLASSIC)).with_marks(marks).unwrap();
    let guesses = |spec| solve(spec, &board, &Task::new()).counter("guesses");
    assert_eq!((guesses("candidates:infer=all-different"), guesses("candidates:infer=locked")), (Some(0), Some(1)));
}

#[test]
fn a_cage_with_too_many_sets_to_list_is_still_kept_to() {
    let cage = Rule::Cage(Cage::new((0..12).collect(), Some(150)));
    let board = Board::empty(Rules::new(Shape::new(5, 5).unwrap(), [cage]).unwrap());
    let task = Task::new().with_limit(Limit::FIRST);
    assert_eq!(board.check(solve("auto", &board, &task).solution().unwrap()), Ok(()));
    assert_eq!(solve("dlx", &board, &task).status(), Status::Unsupported);
}

#[test]
fn a_counter_that_an_engine_lacks_is_absent_and_not_zero() {
    let board = &read_boards("@easy").unwrap()[0];
    let counted = solve("sat:engine=batsat", board, &Task::new());
    assert_eq!((counted.counter("conflicts").is_some(), counted.counter("guesses")), (true, None));
    assert!(counted.build_time().is_some_and(|building| building <= counted.time()));
    #[cfg(feature = "varisat")]
    assert_eq!(solve("sat", board, &Task::new()).counter("conflicts"), None);
    assert_eq!(solve("candidates", board, &Task::new()).build_time(), None);
}

#[test]
#[cfg(feature = "lp")]
fn lp_says_whether_it_had_to_branch() {
    let integral = |board| solve("lp", board, &Task::new().with_limit(Limit::FIRST)).counter("integral");
    let famous = read_boards("@famous").unwrap();
    assert_eq!((integral(&famous[1]), integral(&famous[3])), (Some(1), Some(0)));
}

#[test]
#[cfg(feature = "cp")]
fn cp_counts_its_search_whichever_way_that_ends() {
    let counters = |board: &Board, limit| {
        let outcome = solve("cp", board, &Task::new().with_limit(limit));
        ["decisions", "conflicts"].map(|name| outcome.counter(name).unwrap())
    };
    // Propagation alone fills one blank, and it alone cannot finish a hard puzzle.
    assert_eq!(counters(&"1.34341221434321".parse().unwrap(), Limit::UNIQUE), [0, 0]);
    let hard = &crate::read_boards("@hard").unwrap()[0];
    assert!(counters(hard, Limit::FIRST)[0] > 0 && counters(hard, Limit::UNIQUE)[1] > 0);
}
