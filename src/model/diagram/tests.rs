//! Holds diagrams to brute force.

use super::*;
use crate::board::{Board, Rules, Shape};
use crate::model::Equation;
use crate::support::random::Random;

#[test]
fn a_diagram_keeps_exactly_the_digits_of_the_fillings_that_peers_allow() {
    let board = Board::empty(Rules::classic(Shape::for_size(6).unwrap()));
    let model = board.model().unwrap();
    let builder = DiagramBuilder { model, candidates: &model.domains(), knows_peers: true, most_states: 10_000 };
    let mut random = Random::new(1);
    let mut satisfiable = 0;
    for _ in 0..200 {
        let cells = random.permutation(18)[..4].to_vec();
        let weights: Vec<i64> = cells.iter().map(|_| [1, 1, 2, -1][random.below(4)]).collect();
        let equation = Equation { cells, weights, total: random.below(20) as i64 };
        let candidates: Vec<Digits> =
            (0..36).map(|_| Digits(random.next_u64() | random.next_u64()) & model.digits()).collect();

        let mut kept = [Digits::NONE; 4];
        let mut needed = model.digits();
        for number in 0..6_u32.pow(4) {
            let digits = [0, 1, 2, 3].map(|place| (number / 6_u32.pow(place) % 6 + 1) as u8);
            let filled = || equation.cells.iter().copied().zip(digits);
            let clashes =
                |(cell, digit)| filled().any(|(other, its)| its == digit && board.rules().peers(cell).contains(&other));
            let sum: i64 = equation.weights.iter().zip(digits).map(|(weight, digit)| weight * i64::from(digit)).sum();
            if sum == equation.total
                && filled().all(|(cell, digit)| candidates[cell].contains(digit) && !clashes((cell, digit)))
            {
                kept = [0, 1, 2, 3].map(|place| kept[place] | Digits::only(digits[place]));
                needed &= digits.into_iter().collect();
            }
        }
        let is_satisfiable = !kept[0].is_empty();
        satisfiable += usize::from(is_satisfiable);
        let (found, found_needed) = builder.equation(&equation).unwrap().filter(|cell| candidates[cell]);
        assert_eq!(
            (&found[..], found_needed),
            (&kept[..], if is_satisfiable { needed } else { Digits::NONE }),
            "{equation:?}"
        );
    }
    assert!(satisfiable > 50);
}
