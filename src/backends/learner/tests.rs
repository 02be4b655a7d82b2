//! What the conformance suite's small boards do not reach: long searches, pauses and Hall sets.

use super::equations::Equations;
use super::matching::Matchings;
use super::search::{Satisfiability, Search};
use super::{Learner, Learning};
use crate::backends::lit::Lit;
use crate::solver::Resumable;
use crate::support::random::Random;
use crate::{Board, Digits, Limit, Outcome, Rules, Run, Shape, Solver, Status, Task, read_boards, solver};

#[test]
fn forgetting_clauses_loses_none_of_the_724_ways_to_place_ten_queens() {
    const SIZE: usize = 10;
    let mut search = Search::new(SIZE * SIZE, &[], Matchings::new(&[], std::iter::empty()), Equations::default());
    for row in 0..SIZE {
        search.add(&mut (row * SIZE..(row + 1) * SIZE).map(Lit::positive).collect());
    }
    for (a, b) in (0..SIZE * SIZE).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let (down, across) = (a / SIZE - b / SIZE, (a % SIZE).abs_diff(b % SIZE));
        if down == 0 || across == 0 || down == across {
            search.add(&mut vec![!Lit::positive(a), !Lit::positive(b)]);
        }
    }
    let mut count = 0;
    while search.run_until(u64::MAX) == Satisfiability::Satisfied {
        count += 1;
        search.add(&mut search.guesses().map(|guess| !guess).collect());
    }
    assert_eq!(count, 724);
    assert!(search.conflicts > 5_000, "{} conflicts are too few to fill the store", search.conflicts);
}

/// Hard 16x16 boards less a given, which leaves most with several solutions.
fn loosened_boards() -> Vec<Board> {
    let mut random = Random::new(1);
    let mut loosen = |board: Board| {
        let mut givens = board.givens().to_vec();
        let cell = random.permutation(givens.len()).into_iter().find(|&cell| givens[cell] != 0).unwrap();
        givens[cell] = 0;
        board.with_givens(&givens).unwrap()
    };
    read_boards("@16x16").unwrap().into_iter().take(6).map(&mut loosen).collect()
}

#[test]
fn it_lists_what_another_engine_does_on_large_boards() {
    let task = Task::new().with_limit(Limit::at_most(60)).with_kept(60);
    let sorted = |outcome: &Outcome| {
        let mut grids: Vec<Vec<u8>> = outcome.solutions().map(<[u8]>::to_vec).collect();
        grids.sort();
        grids
    };
    let mut complete = 0;
    for board in loosened_boards() {
        let (ours, theirs) = (Learner.solve(&board, &task), solver("sat:engine=batsat").unwrap().solve(&board, &task));
        assert_eq!(ours.count(), theirs.count());
        assert!(ours.solutions().all(|grid| board.check(grid).is_ok()));
        if ours.count() < 60 {
            assert_eq!(sorted(&ours), sorted(&theirs));
            complete += 1;
        }
    }
    assert!(complete > 0);
}

#[test]
fn pauses_do_not_change_the_search() {
    let board = &loosened_boards()[0];
    let search_in_turns_of = |turn: u64| {
        let mut run = Run::new(&Task::new());
        let (mut learning, mut pauses) = (Learning::new(board.model().unwrap(), &mut run).unwrap(), 0);
        loop {
            match learning.next_solution(&mut { turn }, &mut run) {
                Ok(grid) => return ((grid, learning.search.work()), pauses),
                Err(halt) => assert!(halt.is_giving_up()),
            }
            pauses += 1;
        }
    };
    let (at_once, in_turns) = (search_in_turns_of(u64::MAX), search_in_turns_of(50));
    assert_eq!(at_once.0, in_turns.0);
    assert!(at_once.1 == 0 && in_turns.1 > 10);
}

#[test]
fn twelve_cells_that_share_eleven_digits_are_refuted_without_a_decision() {
    // This is the pigeonhole problem, for which clauses alone need millions of conflicts.
    let mut marks = vec![Digits::up_to(16); 256];
    marks[..12].fill(Digits::up_to(11));
    let board = Board::empty(Rules::classic(Shape::new(4, 4).unwrap())).with_marks(marks).unwrap();
    let outcome = Learner.solve(&board, &Task::new());
    assert_eq!((outcome.status(), outcome.counter("decisions")), (Status::Unsolvable, Some(0)));
}
