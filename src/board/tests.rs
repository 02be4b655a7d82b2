//! Tests of shapes, houses and peers, clashing givens, the checker's messages, and isomorphs.

use super::*;
use crate::support::random::Random;

const SOLVED: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn digits(text: &str) -> Vec<u8> {
    text.bytes().map(|byte| byte - b'0').collect()
}

fn with(rules: impl IntoIterator<Item = Rule>) -> Board {
    Board::empty(Rules::new(Shape::CLASSIC, rules).unwrap())
}

/// The cells of each house that a rule adds.
fn extra_houses(rule: Rule) -> Vec<Vec<Cell>> {
    let board = with([rule]);
    let extra = board.rules().houses().iter().filter(|house| house.kind() == HouseKind::Extra);
    extra.map(|house| house.cells().to_vec()).collect()
}

#[test]
fn a_size_gets_the_squarest_boxes_wider_than_tall() {
    let shapes = [4, 6, 9, 10, 12, 36, 64].map(|size| Shape::for_size(size).unwrap().to_string());
    assert_eq!(shapes, ["2x2", "2x3", "3x3", "2x5", "3x4", "6x6", "8x8"]);
    assert!([0, 3, 7, 65, 81].iter().all(|&size| Shape::for_size(size).is_err()));
}

#[test]
fn rules_come_down_to_the_known_numbers_of_houses_and_peers() {
    assert_eq!(with([]).rules().peers(40).len(), 20);
    assert_eq!(with([Rule::AntiKnight]).rules().peers(40).len(), 28);
    assert_eq!(extra_houses(Rule::DisjointGroups)[0], [0, 3, 6, 27, 30, 33, 54, 57, 60]);
    let corners: Vec<Cell> = extra_houses(Rule::Windoku).iter().map(|window| window[0]).collect();
    assert_eq!(corners, [10, 14, 46, 50]);
}

#[test]
fn anti_king_pairs_the_cells_that_touch_at_a_corner_across_a_box_border() {
    let box_of = |cell: Cell| (cell / 27, cell % 9 / 3);
    let mut expected = Vec::new();
    for a in 0..81_usize {
        for b in a + 1..81 {
            if (a / 9).abs_diff(b / 9) == 1 && (a % 9).abs_diff(b % 9) == 1 && box_of(a) != box_of(b) {
                expected.push((a, b));
            }
        }
    }
    assert_eq!(expected.len(), 56);
    assert_eq!(with([Rule::AntiKing]).rules().pairs(), expected);
}

#[test]
fn rules_that_do_not_fit_the_board_are_refused() {
    let refusal = |rule| Rules::new(Shape::CLASSIC, [rule]).unwrap_err().to_string();
    assert_eq!(refusal(Rule::Differ(3, 3)), "the pair at r1c4 holds r1c4 twice");
    assert_eq!(refusal(Rule::Cage(Cage::new(vec![81], None))), "one of the cages has a cell outside the 9x9 board");
    assert_eq!(refusal(Rule::Jigsaw(vec![0; 81])), "the jigsaw region 1 has 81 cells, and needs 9");
}

#[test]
fn a_clash_names_its_two_cells() {
    let mut givens = [0; 81];
    (givens[2], givens[13]) = (7, 7);
    assert_eq!(with([]).with_givens(&givens).unwrap().clash(), None);
    let clash = with([Rule::AntiKnight]).with_givens(&givens).unwrap().clash().unwrap();
    assert_eq!(clash.to_string(), "r1c3 and r2c5 are both 7");
}

#[test]
fn the_checker_names_each_kind_of_fault() {
    let grid = digits(SOLVED);
    let fault = |board: Board, grid: &[u8]| board.check(grid).unwrap_err().to_string();
    let mut givens = [0; 81];
    givens[12] = 6;
    assert_eq!(with([]).check(&grid), Ok(()));
    assert_eq!(fault(with([]).with_givens(&givens).unwrap(), &grid), "it changed the given at r2c4 from 6 to 1");
    assert_eq!(fault(with([]), &grid[1..]), "its grid has 80 cells, and the board has 81");
    assert_eq!(fault(with([Rule::FallingDiagonal]), &grid), "it put 7 at both r2c2 and r4c4, in the falling diagonal");
    let cage = Rule::Cage(Cage::new(vec![0, 1], Some(9)));
    assert_eq!(fault(with([cage]), &grid), "its cage at r1c1 adds up to 8, not 9");
    let marked = with([]).with_marks(vec![Digits::up_to(4); 81]).unwrap();
    assert_eq!(fault(marked, &grid), "it put 5 at r1c1, where the pencil marks strike it");
}

#[test]
fn a_latin_square_with_broken_boxes_is_refused() {
    let square: Vec<u8> = (0..81).map(|cell| (cell / 9 + cell % 9) % 9 + 1).collect();
    assert!(with([]).check(&square).unwrap_err().to_string().ends_with("in box 1"));
}

#[test]
fn an_isomorph_of_a_solution_solves_the_isomorph() {
    let grid = digits(SOLVED);
    for board in [with([]), with([Rule::Cage(Cage::new(vec![0, 1], Some(8))), Rule::Differ(2, 80)])] {
        let board = board.with_givens(&grid).unwrap();
        for seed in 0..50 {
            let symmetry = Isomorphism::random(board.rules(), &mut Random::new(seed));
            assert_eq!(symmetry.board(&board).check(&symmetry.grid(&grid)), Ok(()));
        }
    }
}
