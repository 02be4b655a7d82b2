//! `generate`. What it makes is judged by `dlx` and by looking at the givens, never by the generator's own word.

use std::collections::BTreeSet;

use sudoku_arena::{Board, Rule, Status, Task, solver};

use crate::common::{Ran, arena};

fn run(flags: &str) -> Ran {
    arena(&["generate"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
}

fn generate(flags: &str) -> Vec<Board> {
    let ran = run(flags);
    assert!(ran.code == 0 && !ran.stdout.is_empty(), "{flags}: {ran:?}");
    ran.stdout.lines().map(|line| line.parse().unwrap()).collect()
}

fn status(board: &Board) -> Status {
    solver("dlx").unwrap().solve(board, &Task::new()).status()
}

fn givens(board: &Board) -> Vec<usize> {
    (0..board.givens().len()).filter(|&cell| board.givens()[cell] != 0).collect()
}

fn is_minimal(board: &Board) -> bool {
    givens(board).into_iter().all(|cell| {
        let mut fewer = board.givens().to_vec();
        fewer[cell] = 0;
        status(&Board::new(board.rules().clone(), &fewer).unwrap()) == Status::Multiple
    })
}

fn is_in_one_piece(cells: &[usize], size: usize) -> bool {
    let touch = |a: usize, b: usize| (a / size).abs_diff(b / size) + (a % size).abs_diff(b % size) <= 1;
    let grow = |piece: Vec<usize>, _| cells.iter().copied().filter(|&a| piece.iter().any(|&b| touch(a, b))).collect();
    (0..cells.len()).fold(vec![cells[0]], grow).len() == cells.len()
}

#[test]
fn puzzles_are_unique_and_minimal_under_every_rule() {
    for (flags, rule) in [
        ("--box 3x3", None),
        ("--box 3x2", None),
        ("--box 2x3 --rules diagonal", Some(Rule::RisingDiagonal)),
        ("--box 2x2 --rules windoku", Some(Rule::Windoku)),
        ("--box 2x3 --rules disjoint-groups", Some(Rule::DisjointGroups)),
        ("--box 2x3 --rules anti-knight,killer", Some(Rule::AntiKnight)),
        ("--box 2x3 --rules anti-king,jigsaw", Some(Rule::AntiKing)),
    ] {
        for board in generate(&format!("--count 3 {flags}")) {
            assert!(status(&board) == Status::Unique && is_minimal(&board), "{flags}: {board}");
            assert!(rule.iter().all(|rule| board.rules().extra().contains(rule)), "{flags}: {board}");
        }
    }
}

#[test]
fn jigsaw_regions_are_in_one_piece_and_are_not_the_boxes() {
    for (shape, size) in [("3x3", 9), ("1x7", 7)] {
        let board = generate(&format!("--box {shape} --rules jigsaw --givens 40%")).remove(0);
        let regions = &board.rules().houses()[2 * size..];
        assert!(regions.iter().all(|region| is_in_one_piece(region.cells(), size)), "{board}");
        let boxes_met = |cells: &[usize]| cells.iter().map(|&cell| board.shape().box_of(cell)).collect::<BTreeSet<_>>();
        assert!(regions.iter().filter(|region| boxes_met(region.cells()).len() > 1).count() > size / 2, "{board}");
    }
}

#[test]
fn a_killer_needs_no_givens_and_its_cages_cover_the_grid() {
    for board in generate("--box 2x3 --rules killer --givens 0 --count 3") {
        let cages = board.rules().cages();
        let mut covered: Vec<usize> = cages.iter().flat_map(|cage| cage.cells()).copied().collect();
        covered.sort_unstable();
        assert_eq!((covered, givens(&board), status(&board)), ((0..36).collect(), vec![], Status::Unique));
        assert!(cages.iter().all(|cage| is_in_one_piece(cage.cells(), 6)));
    }
}

#[test]
fn the_pattern_of_givens_has_the_symmetry() {
    type Image = fn(usize, usize) -> (usize, usize);
    let symmetries: [(&str, Image); 7] = [
        ("rotate-180", |row, column| (8 - row, 8 - column)),
        ("rotate-90", |row, column| (column, 8 - row)),
        ("mirror", |row, column| (row, 8 - column)),
        ("flip", |row, column| (8 - row, column)),
        ("diagonal", |row, column| (column, row)),
        ("full", |row, column| (column, 8 - row)),
        ("full", |row, column| (column, row)),
    ];
    for (name, image) in symmetries {
        for board in generate(&format!("--count 3 --symmetry {name}")) {
            let mut images = givens(&board).into_iter().map(|cell| image(cell / 9, cell % 9));
            assert!(images.all(|(row, column)| board.givens()[row * 9 + column] != 0), "{name}: {board}");
            assert_eq!(status(&board), Status::Unique);
        }
    }
}

#[test]
fn a_target_is_met_exactly_with_none_one_or_many_solutions() {
    for (solutions, expected) in [("none", Status::Unsolvable), ("one", Status::Unique), ("many", Status::Multiple)] {
        for (target, count) in
            [("24", 24), ("50%", 41), ("31 --symmetry rotate-180", 31), ("43% --symmetry rotate-90", 36)]
        {
            for board in generate(&format!("--count 3 --solutions {solutions} --givens {target}")) {
                assert_eq!((givens(&board).len(), status(&board), board.clash()), (count, expected, None), "{board}");
            }
        }
    }
}

#[test]
fn minimal_holds_with_a_target_or_a_symmetry_only_when_asked() {
    assert!(
        generate("--count 3 --givens 26 --minimal").iter().all(|board| givens(board).len() == 26 && is_minimal(board))
    );
    assert!(generate("--count 3 --box 2x3 --symmetry rotate-180 --minimal").iter().all(is_minimal));
    assert!(!generate("--givens 40").iter().any(is_minimal));
}

#[test]
fn a_puzzle_that_takes_many_attempts_depends_only_on_its_seed_and_number() {
    let five = generate("--givens 23 --count 5 --threads 2");
    assert_eq!(generate("--givens 23 --count 1 --threads 1 --timeout 1h"), five[..1]);
    assert_ne!(generate("--givens 23 --seed 1"), five[..1]);
}

#[test]
fn a_target_out_of_reach_ends_at_the_time_limit() {
    for flags in ["--givens 17", "--box 6x6", "--box 5x5 --rules anti-knight,killer", "--box 8x8 --rules jigsaw,xv"] {
        let ran = run(&format!("{flags} --timeout 200ms"));
        assert!(ran.code == 3 && ran.stdout.is_empty() && ran.stderr.contains("in 200 ms"), "{ran:?}");
    }
}

#[test]
fn an_impossible_demand_is_refused_with_its_cause() {
    for (flags, message) in [
        ("--givens 16", "fewer than 17 givens"),
        ("--givens 82", "has 81 cells"),
        ("--givens 101%", "a share of the cells"),
        ("--givens 30 --symmetry rotate-90", "no pattern of 30 givens has this symmetry; 29 can"),
        ("--box 2x2 --givens 2", "two digits are missing"),
        ("--box 2x2 --rules anti-king", "no grid with 2x2 boxes keeps these rules"),
        ("--box 4x4 --rules entropic-line", "each entropic line needs digits that split into thirds"),
        ("--box 2x2 --rules nabner", "the digits 1 to 4 fill no nabner line"),
        ("--solutions many --givens 78", "at most 77 givens"),
        ("--solutions many --minimal", "only a puzzle with one solution"),
        ("--rules killer --format grid", "cannot show regions, cages"),
        ("--box 1x4 --format grid", "a board without boxes"),
        ("--solutions none --givens 0", "needs at least one"),
        ("--hard-for simd --box 2x2", "`simd` cannot be judged"),
        ("--hard-for anneal --by guesses --box 2x2", "it counts no guesses"),
    ] {
        let ran = run(flags);
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(message), "{flags}: {ran:?}");
    }
}

#[test]
fn each_of_two_solvers_has_a_puzzle_on_which_it_guesses_more() {
    let guesses = |name, board: &Board| solver(name).unwrap().solve(board, &Task::new()).counter("guesses").unwrap();
    let (first, fewest) = ("candidates:order=first", "candidates");
    for (hard, easy) in [(first, fewest), (fewest, first)] {
        let board = generate(&format!("--hard-for {hard} --easy-for {easy} --by guesses")).remove(0);
        assert!(guesses(hard, &board) > guesses(easy, &board), "{board}");
    }
}

#[test]
fn a_contest_that_the_easy_solver_never_wins_says_so() {
    let ran = run("--hard-for candidates --easy-for naive --by guesses --hardest-of 3");
    assert!(ran.stderr.contains("none was harder for candidates than for naive"), "{ran:?}");
}

#[test]
fn the_command_in_a_built_in_sets_header_makes_that_set() {
    // @hard takes too long to make whole, and @tour has its first three puzzles.
    for set in
        ["tour", "easy", "minimal", "multiple", "unsolvable", "4x4", "6x6", "16x16", "thermometer", "xv", "futoshiki"]
    {
        let text = std::fs::read_to_string(format!("{}/puzzles/{set}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let parts: Vec<&str> = text.split("# sudoku-arena ").skip(1).collect();
        assert!(!parts.is_empty(), "{set}");
        for part in parts {
            let (command, rest) = part.split_once('\n').unwrap();
            let stored =
                rest.lines().take_while(|line| !line.starts_with('#')).filter_map(|line| line.split(' ').next());
            assert!(arena(&command.split(' ').collect::<Vec<_>>()).stdout.lines().eq(stored), "{set}: {command}");
        }
    }
}
