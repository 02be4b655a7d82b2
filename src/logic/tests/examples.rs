//! Tests that each technique finds a step in an example, and that the ratings are those of Sukaku Explainer.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::board::rules::arrow;
use crate::board::{Board, Cage, Clue, Digits, Rule, Rules, Shape};
use crate::logic::finder::StepCollector;
use crate::logic::geometry::{Candidate, Geometry};
use crate::logic::position::Position;
use crate::logic::techniques::LADDER;
use crate::logic::{Difficulty, explain, hint, rate, techniques};
use crate::solver::Status;
use crate::support::deadline::Deadline;

/// A technique, a puzzle whose path has it, and the rating that Sukaku Explainer gives that puzzle.
const ON_A_PATH: &[(&str, &str, f64)] = &[
    ("full-house", "3.....4.11....5.8....3........2...749.2...3.6....349..2....1..9.9..7.8..53..4....", 1.2),
    ("hidden-single", "3.....4.11....5.8....3........2...749.2...3.6....349..2....1..9.9..7.8..53..4....", 1.2),
    ("direct-pointing", ".21.8.79.......2...7...............569..4...171...2..6269..41...4...73.....6.....", 1.7),
    ("direct-hidden-pair", "5..3.9.....2.......7..........5.2..96....1.87..5.....6.4.7...58..3..6.9...1...32.", 2.0),
    ("naked-single", "..3.....21...57...9.2..3.5...5.....9.3..2.7........31.5.91..6.841.6...........9..", 2.3),
    ("direct-hidden-triple", "....2...6.....5...4...6.5.2....4..9...8......1....36548.9...1.57....9...2.1...84.", 2.5),
    ("pointing", "...4.....2.7.3.64.3...........36.....3....4.65..24...81.......9......57...682....", 2.6),
    ("claiming", "..71......2..5...831..2........84.5.5...6..1..49...3..258...6.4..4.............9.", 2.8),
    ("naked-pair", "..6.1.....413......2......7954....18........5.7..2..4....1.49....5......4.75...3.", 3.0),
    ("x-wing", ".874.........21..5.9..6..4...3..64......4.5.....15.6.98..3......25....36....1...7", 3.2),
    ("hidden-pair", "..48.1.62...7.....5.2.6...9.1............79..9..1..28.3....8..664....7.......35..", 3.4),
    ("naked-triple", "..53.6.9.....2...47........89.........1.....8.5....3.......56..9...4..72.27.91...", 3.6),
    ("swordfish", "6..5..92......8.......2...3.83.......1.439..8.........45......1.92.8.5.......5.6.", 3.8),
    ("skyscraper", "....4.6.2...3.8..1..7.5.....5.........3..1..8...89..2..28..3.1...14.....9.....3.4", 4.0),
    ("hidden-triple", "2..3.18.5..18...9....2...7.3.....5.94...87..1....3..86.....4...8.2.5....6..1.....", 4.0),
    ("two-string-kite", "...3.79.8.8..5...3...16.5..438.........6...5..9..........52.6..5...7...1..3..1.7.", 4.1),
    ("turbot-fish", "...8....41....4..6....1..3...1....69..8..3...3.69...275..69..1..2....9......7....", 4.1),
    ("xy-wing", "........783.7.9........8.1....2.4.....9.....5.6.8...7.1...2......36..8..4....5.32", 4.2),
    ("empty-rectangle", "...37.8....6...1..7..9....3..1.........6...4.4.8...52.2......6....46.7......37.89", 4.3),
    ("grouped-turbot-fish", "61.......2.....9.85..1...737.2.....9.....9......4.7.2..6..7.3..9..23...7.....6.4.", 4.3),
    ("xyz-wing", "...7..82...62..3..54........1..........6..2.4....4..71374.6.....68..7........9...", 4.4),
    ("unique-rectangle", "5.....87...41.......89...5..7..1....6......3..13.4.2.81.....32.........6...3..5.4", 4.5),
    ("unique-loop", "...1...3.7.....5.2.428...9...9......5......46.67.4.....2.3......5..162....8.....9", 4.6),
    ("naked-quad", "2........3...7..5.....42........7..5.21.3....89.4.6.....8..9...15......3.4...586.", 5.0),
    ("jellyfish", "4.2.9........1..6....83....6....28.........14..8...7..1.....39...79...8.2....8.5.", 7.1),
    ("three-strong-links", ".3...2..4..5..9..8.69....5....6589...4......76...4..81....8621........7....4.5..9", 5.4),
    ("wxyz-wing", "......6.1......97.........88.9..1.....3..7..45.....3..15.37..9..8..124..2..6.9..5", 5.5),
    ("bug", "6....85..3.2....71.7...28..........5.5.8.7......92..87..1......4..5.3...7......98", 5.6),
    ("four-strong-links", "7...1..96...2.4.....3.6.2.8.......6...74..1..56.17..4.1.4..9....32..............9", 6.1),
    ("vwxyz-wing", ".....5..1.6.74....4.5.....29.7........3.184..6.....3.......76..1...9.....7..3..2.", 6.2),
    ("y-cycle", "..38.....1...62....76.4...........1.2.8.735.4.5......7.9.........7...39......4.76", 6.6),
    ("cycle", "4.......91..5....8.....4.6381..9.....4...2...57..36.......5..1.....8.235...6.....", 7.0),
    ("forcing-chain", ".4..3...2..2.7.64....4.........6..1..93...2.......78.698..2.5...64........16....9", 7.1),
    (
        "aligned-triple-exclusion",
        ".2.8...6.....49.12..3.......79....41.1.......5.2.1..9...749.5..2....3......5.14.6",
        7.5,
    ),
    ("nishio", ".......79..1.82......9..8...69.....54...79.8.7..8....31...4.2...47.65.....5......", 7.7),
    ("cell-forcing-chain", "....3.1..7.1.869...93..5.7....56........1.4....28.9.3.94.....5.5.7.....2..6......", 8.3),
    ("house-forcing-chain", "..764.9.3....9..8......2.6....9.7.56..3......1...28..7..98...4..5...6...2........", 8.2),
    ("dynamic-forcing-chain", "7...4.2..2...6.5.4.483.......28.79.....5.1..........321.....72......6.....42....6", 8.8),
];

/// The techniques of AI Escargot that easier puzzles lack, and those that only still harder ones need.
const IN_ESCARGOT: [&str; 2] = ["dynamic-forcing-chain-plus", "nested-forcing-chain"];
const DEEPEST: [&str; 3] = ["nested-multiple-chain", "nested-dynamic-chain", "deeply-nested-chain"];

/// Techniques that simpler ones nearly always forestall, in positions made for them. Each has the marks, as cells with
/// their digits or as a digit with a house and its places there, and one candidate that must go or be placed.
const IN_A_POSITION: [(&str, &str, &str); 5] = [
    ("direct-claiming", "4:row1:12 4:row2:14", "4r2c4"),
    ("hidden-quad", "1:row1:12 2:row1:24 3:row1:47 4:row1:17", "9r1c7"),
    ("aligned-pair-exclusion", "r1c1:125 r1c2:34 r1c4:13 r1c7:14", "1r1c1"),
    ("x-cycle", "6:row1:15 6:row4:58 6:row7:18", "6r9c1"),
    ("x-chain", "3:row1:15 3:row4:16", "3r2c6"),
];

fn uses(board: &Board, technique: &str) -> bool {
    rate(board, None).techniques().any(|(name, _)| name == technique)
}

#[test]
fn each_common_technique_is_used_and_rated_as_sukaku_explainer_does() {
    for &(technique, puzzle, expected) in ON_A_PATH {
        let board: Board = puzzle.parse().unwrap();
        assert!(uses(&board, technique), "{technique}");
        assert_eq!(rate(&board, None).value(), Some(expected), "{technique}");
    }
}

#[test]
fn ai_escargot_needs_nested_chains_and_comes_near_its_published_rating() {
    let rating = rate(&crate::read_boards("@famous").unwrap()[2], None);
    assert!(IN_ESCARGOT.iter().all(|needed| rating.techniques().any(|(name, _)| name == *needed)), "{rating:?}");
    assert!((rating.value().unwrap() - 10.5).abs() < 0.15, "{rating:?}");
}

/// An empty 9x9 board with marks in the notation of [`IN_A_POSITION`].
fn marked(notation: &str) -> Board {
    let number = |text: &str, index: usize| usize::from(text.as_bytes()[index] - b'1');
    let mut marks = vec![Digits::up_to(9); 81];
    for part in notation.split_whitespace() {
        match part.split(':').collect::<Vec<_>>()[..] {
            [cell, digits] => marks[9 * number(cell, 1) + number(cell, 3)] = digits.bytes().map(|d| d - b'0').collect(),
            [digit, row, places] => {
                for column in (0..9).filter(|column| !places.contains(&(column + 1).to_string())) {
                    marks[9 * number(row, 3) + column] -= Digits::only(digit.parse().unwrap());
                }
            }
            _ => panic!("{part}"),
        }
    }
    Board::empty(Rules::classic(Shape::CLASSIC)).with_marks(marks).unwrap()
}

/// What one technique places or strikes at the start of a puzzle, whatever easier steps there are.
fn conclusions(board: &Board, technique: &str) -> Vec<Candidate> {
    let geometry = Geometry::of(board.rules());
    let finder = LADDER.iter().find(|finder| finder.techniques.iter().any(|it| it.name == technique)).unwrap();
    let mut collector = StepCollector::new(Difficulty::MAX, Difficulty::MAX, Deadline::NONE).inner();
    (finder.find)(&Position::new(&geometry, board), &mut collector).unwrap();
    let steps = collector.steps.iter().filter(|step| step.technique.name == technique);
    steps.flat_map(|step| step.eliminations.iter().copied().chain(step.placement)).collect()
}

#[test]
fn each_rare_technique_fires_in_a_position_made_for_it() {
    for (technique, marks, target) in IN_A_POSITION {
        let found = conclusions(&marked(marks), technique);
        let names: Vec<_> =
            found.iter().map(|&(cell, digit)| format!("{digit}{}", Shape::CLASSIC.cell_name(cell))).collect();
        assert!(names.iter().any(|name| name == target), "{technique}: {names:?}");
    }
}

#[test]
fn a_cage_of_two_cells_and_sum_four_keeps_only_one_and_three() {
    let rules = Rules::new(Shape::new(2, 2).unwrap(), [Rule::Cage(Cage::new(vec![0, 1], Some(4)))]).unwrap();
    assert_eq!(conclusions(&Board::empty(rules), "rule"), [(0, 2), (0, 4), (1, 2), (1, 4)]);
}

#[test]
fn an_arrow_of_three_peers_adds_up_to_at_least_six() {
    let arrow = Clue::new(&arrow::RULE, [1, 2, 3]).with_second_cells([0]);
    let struck = conclusions(&Board::empty(Rules::new(Shape::CLASSIC, [arrow.into()]).unwrap()), "rule");
    assert_eq!((1..=9).filter(|&digit| !struck.contains(&(0, digit))).collect::<Vec<u8>>(), [6, 7, 8, 9]);
}

#[test]
fn a_cage_of_three_cells_and_sum_eight_takes_the_one_of_its_row_and_box() {
    let rules = Rules::new(Shape::CLASSIC, [Rule::Cage(Cage::new(vec![0, 1, 2], Some(8)))]).unwrap();
    let expected = [3, 4, 5, 6, 7, 8, 9, 10, 11, 18, 19, 20].map(|cell| (cell, 1));
    assert_eq!(conclusions(&Board::empty(rules), "needed-digit"), expected);
}

#[test]
fn the_cell_that_the_cages_of_a_row_leave_takes_the_rest_of_45() {
    let cages = [(vec![0, 1, 2], 6), (vec![3, 4], 9), (vec![5, 6, 7], 22)];
    let rules = Rules::new(Shape::CLASSIC, cages.map(|(cells, sum)| Rule::Cage(Cage::new(cells, Some(sum))))).unwrap();
    let struck = conclusions(&Board::empty(rules), "innies-and-outies");
    assert_eq!((1..=9).filter(|&digit| !struck.contains(&(8, digit))).collect::<Vec<u8>>(), [8]);
}

#[test]
fn every_technique_has_a_test_that_it_fires() {
    let listed = ON_A_PATH.iter().map(|case| case.0).chain(IN_A_POSITION.map(|case| case.0));
    let tested: BTreeSet<&str> =
        listed.chain(IN_ESCARGOT).chain(DEEPEST).chain(["rule", "needed-digit", "innies-and-outies"]).collect();
    assert_eq!(tested, techniques().map(|technique| technique.name).collect());
}

#[test]
fn the_deepest_chains_find_steps_where_singles_have_run_out() {
    let board: Board = ON_A_PATH.iter().find(|case| case.0 == "xy-wing").unwrap().1.parse().unwrap();
    let mut givens = board.givens().to_vec();
    for step in explain(&board, None).steps().iter().take_while(|step| step.rating() < 2.6) {
        step.placements().iter().for_each(|&(cell, digit)| givens[cell] = digit);
    }
    let board = board.with_givens(&givens).unwrap();
    for technique in DEEPEST {
        assert!(!conclusions(&board, technique).is_empty(), "{technique}");
    }
}

#[test]
fn the_manual_lists_every_technique_in_order() {
    let table = include_str!("../../../docs/logic.md").split("| Rating | Techniques").nth(1).unwrap();
    let listed: Vec<&str> = table.split("\n\n").next().unwrap().split('`').skip(1).step_by(2).collect();
    assert_eq!(listed, techniques().map(|technique| technique.name).collect::<Vec<_>>());
}

#[test]
fn a_hint_is_the_first_step_and_the_steps_add_up_to_the_rating() {
    let board: Board = ON_A_PATH[ON_A_PATH.len() - 1].1.parse().unwrap();
    let (explanation, rating) = (explain(&board, None), rate(&board, None));
    assert_eq!(hint(&board, None).steps(), &explanation.steps()[..1]);
    assert_eq!(explanation.steps().iter().map(|step| step.rating()).reduce(f64::max), rating.value());
    assert_eq!(explanation.steps().len(), rating.techniques().map(|(_, count)| count as usize).sum::<usize>());
}

#[test]
fn a_rating_that_is_cut_short_is_a_lower_bound() {
    let rating = rate(&crate::read_boards("@famous").unwrap()[5], Some(Duration::from_millis(40)));
    assert_eq!((rating.status(), rating.band()), (Status::Timeout, None));
    assert!(rating.value().is_none_or(|value| rating.is_lower_bound() && value < 12.0));
}
