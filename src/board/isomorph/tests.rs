//! Canonical forms, against brute force over every symmetry.

use crate::board::{Board, Cage, DEFINITIONS, Digits, Rule, Rules, Shape, random_clue};
use crate::format::read_boards;
use crate::support::random::Random;

fn permutations(items: &[usize]) -> Vec<Vec<usize>> {
    let Some((&last, rest)) = items.split_last() else { return vec![Vec::new()] };
    let with_last_at = |shorter: &[usize], place: usize| [&shorter[..place], &[last], &shorter[place..]].concat();
    permutations(rest).iter().flat_map(|shorter| (0..items.len()).map(|place| with_last_at(shorter, place))).collect()
}

/// Every order of the lines that keeps each band of `height` lines together.
fn line_orders(size: usize, height: usize) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    for bands in permutations(&Vec::from_iter(0..size / height)) {
        let mut orders = vec![Vec::new()];
        for band in bands {
            let ends = permutations(&Vec::from_iter(band * height..(band + 1) * height));
            orders = orders.iter().flat_map(|start| ends.iter().map(|end| [&start[..], end].concat())).collect();
        }
        all.extend(orders);
    }
    all
}

/// The least isomorph, and how many symmetries were tried.
fn brute_force(board: &Board) -> (Vec<u8>, usize) {
    let (shape, size, givens) = (board.shape(), board.size(), board.givens());
    let transposed: Vec<u8> = (0..size * size).map(|cell| givens[cell % size * size + cell / size]).collect();
    let may_transpose = shape.box_rows() == shape.box_columns() || !board.rules().has_boxes();
    let row_orders = line_orders(size, shape.box_rows());
    let column_orders = line_orders(size, shape.box_columns());
    let mut least = vec![u8::MAX; size * size];
    let mut tried = 0;
    for grid in [givens, &transposed].into_iter().take(1 + usize::from(may_transpose)) {
        for rows in &row_orders {
            for columns in &column_orders {
                tried += 1;
                lower_to_image(&mut least, grid, rows, columns);
            }
        }
    }
    (least, tried)
}

/// Replaces `least` by the grid in this order, with its digits named as they come, if that is less.
fn lower_to_image(least: &mut [u8], grid: &[u8], rows: &[usize], columns: &[usize]) {
    let mut names = [0; 10];
    let mut last_name = 0;
    let mut is_less = false;
    let mut cell = 0;
    for &row in rows {
        for &column in columns {
            let digit = usize::from(grid[row * rows.len() + column]);
            if digit != 0 && names[digit] == 0 {
                last_name += 1;
                names[digit] = last_name;
            }
            if !is_less && names[digit] > least[cell] {
                return;
            }
            is_less |= names[digit] < least[cell];
            least[cell] = names[digit];
            cell += 1;
        }
    }
}

/// A board of one of eight kinds, by its number, in a random orientation.
fn test_board(shape: Shape, number: usize, grids: &[Vec<u8>]) -> Board {
    let random = &mut Random::new(number as u64);
    let (size, cells) = (shape.size(), shape.cells());
    let mut givens = if number % 8 >= 6 { shape.pattern().to_vec() } else { grids[number % grids.len()].clone() };
    let blanks = &random.permutation(cells)[..random.below(cells + 1)];
    match number % 8 {
        _ if number == 0 => givens.fill(0),
        // A full grid, and the patterned one, which has many symmetries of its own.
        1 | 7 if number % 16 < 8 => {}
        1 => blanks.iter().take(2).for_each(|&cell| givens[cell] = 0),
        // The same givens half a turn away.
        2 => blanks.iter().for_each(|&cell| (givens[cell], givens[cells - 1 - cell]) = (0, 0)),
        // Givens that clash.
        3 => givens = (0..cells).map(|_| random.below(2 + number % size) as u8 * random.below(2) as u8).collect(),
        4 => random.permutation(cells)[number % 7..].iter().for_each(|&cell| givens[cell] = 0),
        // Only some of the digits of the patterned grid.
        6 => givens.iter_mut().filter(|digit| usize::from(**digit) > 1 + number % size).for_each(|digit| *digit = 0),
        _ => blanks.iter().for_each(|&cell| givens[cell] = 0),
    }
    Board::new(Rules::classic(shape), &givens).unwrap().isomorph(number as u64)
}

/// Compares some boards with brute force, and gives the number of symmetries that this tried on each.
fn hold_to_brute_force(shape: Shape, boards: usize) -> usize {
    let solver = crate::solver("candidates").unwrap();
    let solution_from = |seed: u64| {
        let mut givens = vec![0; shape.cells()];
        givens[0] = 1;
        givens[shape.cells() - 1] = 2;
        let board = Board::new(Rules::classic(shape), &givens).unwrap().isomorph(seed);
        solver.solve(&board, &crate::Task::new()).solution().map(<[u8]>::to_vec)
    };
    let grids: Vec<Vec<u8>> = (0..25).filter_map(solution_from).collect();
    let mut symmetries = 0;
    for number in 0..boards {
        let board = test_board(shape, number, &grids);
        let (least, tried) = brute_force(&board);
        assert_eq!(board.canonical().unwrap().givens(), least, "{board}");
        assert_eq!(board.canonical_with_symmetry().unwrap().1.grid(board.givens())[..], least, "{board}");
        symmetries = tried;
    }
    symmetries
}

#[test]
fn the_minlex_of_each_kind_of_board_is_the_least_of_all_its_isomorphs() {
    assert_eq!(hold_to_brute_force(Shape::CLASSIC, 8), 3_359_232);
}

#[test]
#[ignore = "it reads 670 million isomorphs; .ci/run asks for it"]
fn the_minlex_of_200_boards_is_the_least_of_all_their_isomorphs() {
    assert_eq!(hold_to_brute_force(Shape::CLASSIC, 200), 3_359_232);
}

#[test]
fn smaller_boards_and_latin_squares_get_their_least_isomorph_too() {
    for (rows, columns, boards) in [(2, 2, 400), (2, 3, 200), (3, 2, 100), (2, 4, 8), (1, 5, 100), (4, 1, 100)] {
        hold_to_brute_force(Shape::new(rows, columns).unwrap(), boards);
    }
}

#[test]
fn isomorphs_share_a_hash_and_other_puzzles_do_not() {
    let boards = read_boards("@minimal").unwrap();
    let hashes: Vec<u128> = boards.iter().map(|board| board.canonical_hash().unwrap()).collect();
    assert_eq!(hashes.iter().collect::<std::collections::HashSet<_>>().len(), boards.len());
    for (seed, (board, &hash)) in (0..).zip(boards.iter().zip(&hashes)) {
        assert_eq!(board.isomorph(seed).canonical_hash(), Ok(hash));
    }
}

#[test]
fn the_isomorphs_of_any_variant_share_a_form_that_has_as_many_solutions() {
    let shape = Shape::new(2, 3).unwrap();
    let solver = crate::solver("candidates").unwrap();
    let count = |board: &Board| solver.solve(board, &crate::Task::new().with_limit(crate::Limit::ALL)).count();
    let random = &mut Random::new(1);
    for definition in DEFINITIONS.iter().flat_map(|definition| [definition; 4]) {
        let rules = Rules::of_clues(shape, [random_clue(definition, shape, random)]).unwrap();
        let mut givens = shape.pattern();
        random.permutation(shape.cells())[9..].iter().for_each(|&cell| givens[cell] = 0);
        let board = Board::new(rules.clone(), &givens).unwrap();
        assert_eq!(count(&board.canonical().unwrap()), count(&board), "{board}");
        let marks = (0..shape.cells()).map(|_| Digits::up_to(6) - Digits::only(random.below(7) as u8)).collect();
        let marked = Board::empty(rules.clone()).with_marks(marks).unwrap();
        assert_ne!(marked.canonical_hash(), Board::empty(rules.clone()).canonical_hash());
        for board in [board, marked, Board::empty(rules)] {
            assert_eq!(board.isomorph(random.next_u64()).canonical().unwrap(), board.canonical().unwrap(), "{board}");
        }
    }
}

#[test]
fn the_order_in_which_a_file_lists_clues_and_cells_is_no_difference() {
    let hash = |rules: Vec<Rule>| Board::empty(Rules::new(Shape::CLASSIC, rules).unwrap()).canonical_hash().unwrap();
    let cage = |cells: [usize; 2], sum| Rule::Cage(Cage::new(cells.to_vec(), Some(sum)));
    let killer = hash(vec![cage([0, 1], 5), cage([20, 29], 7)]);
    assert_eq!(hash(vec![cage([29, 20], 7), cage([1, 0], 5)]), killer);
    assert_ne!(hash(vec![cage([0, 1], 7), cage([20, 29], 5)]), killer);

    let line = |rule: &str, cells: &str| {
        let text = format!(r#"{{"board_version": 1, "givens": {:?}, "rules": [{{"{rule}": {cells}}}]}}"#, [0; 16]);
        text.parse::<Board>().unwrap().canonical().unwrap()
    };
    let (forwards, backwards) = (r#"["r1c1", "r1c2", "r2c2"]"#, r#"["r2c2", "r1c2", "r1c1"]"#);
    assert_eq!(line("renban", forwards), line("renban", backwards));
    assert_ne!(line("thermometer", forwards), line("thermometer", backwards));
}

#[test]
fn large_classic_boards_and_pencil_marks_are_refused() {
    let large = Board::empty(Rules::classic(Shape::new(4, 4).unwrap()));
    assert!(large.canonical().unwrap_err().to_string().contains("16x16"));
    let marked = Board::empty(Rules::classic(Shape::CLASSIC)).with_marks(vec![Digits::up_to(8); 81]).unwrap();
    assert!(marked.canonical_hash().unwrap_err().to_string().contains("pencil marks"));
}
