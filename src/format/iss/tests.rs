//! Tests of the translation of ISS's strings. The counts are those that ISS itself gives.

use super::{board, is_string, types};
use crate::{Limit, Task, solver};

fn count(text: &str) -> u64 {
    let board = board(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let outcome = solver("candidates").unwrap().solve(&board, &Task::new().with_limit(Limit::ALL).with_kept(1000));
    assert!(outcome.solutions().all(|grid| board.check(grid).is_ok()), "{text}");
    assert_eq!(board.to_string().parse::<crate::Board>().unwrap(), board);
    outcome.count()
}

/// Each line is a count of solutions and a string.
const COUNTED: &str = include_str!("counted.txt");

#[test]
fn each_type_leaves_as_many_solutions_as_it_does_in_iss() {
    for line in COUNTED.lines() {
        let (expected, text) = line.split_once(' ').unwrap();
        assert_eq!(count(text).to_string(), expected, "{text}");
    }
    for (name, _) in types() {
        let has_type = |line: &str| line.split('.').skip(1).any(|item| item.split('~').next() == Some(name));
        assert!(COUNTED.lines().any(has_type), "{name}");
    }
}

#[test]
fn a_type_that_is_not_ours_keeps_its_name() {
    let board = board(".Lunchbox~5~R1C1~R1C2~R1C3.Pair~BA~_my%20rule~R2C1~R2C2").unwrap();
    let titles: Vec<String> = board.rules().clues().iter().map(|clue| clue.title(board.shape())).collect();
    assert_eq!(titles[1..], ["the rule \"Lunchbox 5\" at r1c1", "the rule \"my rule\" at r2c1"]);
}

#[test]
fn what_cannot_be_translated_is_refused_with_its_cause() {
    let everywhere = "_".repeat(13);
    let nested = format!("{}.SearchPriority{}", format!(".Replicate~{everywhere}").repeat(8), ".End".repeat(8));
    for (text, message) in [
        (".Or.Thermo~R1C1~R1C2.End", "the ISS type `Or` is not supported"),
        (".Thermo~VA~R1C1.Var~A", "the ISS type `Var` is not supported"),
        (".Termo~R1C1~R1C2", "did you mean `Thermo`?"),
        (".Shape~6x8", "a `Shape` that is not square"),
        (".Shape~9x9~0-8", "other digits than 1 to 9"),
        (".Shape~9x9~~Raw", "may repeat digits"),
        (".Shape~4x4.Thermo~R1C1~R1C5", "in `.Thermo~R1C1~R1C5`: `R1C5` is not a cell of a 4x4 board"),
        (".Cage~x~R1C1", "`x` is not a number"),
        (".~R1C1_0", "it gives the digit 0"),
        (".WhiteDot~R1C1~R3C3", "none of its cells are neighbours"),
        (".Replicate~B.Thermo~R1C1~R1C2", "has no `End`"),
        (".NFA~_w~R1C1", "its automaton is damaged"),
        (&nested, "too many or too large"),
    ] {
        let error = board(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_line_of_dots_and_letters_is_no_string() {
    assert!(
        [".~R1C1_5", ".Or.X~R1C1~R1C2.End", ".AntiKnight", "..Cage~3~R1C1~R1C2", ".New~R1C1"]
            .into_iter()
            .all(is_string)
    );
    assert!(!["..NFA.B..C", "...X....", ".", "Cage~3~R1C1", ".1~2"].into_iter().any(is_string));
}

#[test]
fn a_string_is_read_from_a_line_from_several_from_an_address_and_from_a_record() {
    let string = ".Shape~4x4.Pair~_w~_a%20b~R1C1~R1C2.~R4C4_1";
    let read = |text: &str| -> Vec<crate::Board> {
        let reading = crate::ReadOptions::new().strict().read_text(text).unwrap();
        reading.puzzles.iter().map(|puzzle| puzzle.board().clone()).collect()
    };
    for text in [
        string,
        ".Shape~4x4\r\n.Pair~_w~_a%20b~R1C1~R1C2\r\n.~R4C4_1\r\n",
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E4x4.Pair%7E_w%7E_a%2520b%7ER1C1%7ER1C2.%7ER4C4_1&x=1",
        &format!(r#"{{"title": "Nabner", "iss": "{string}"}}"#),
    ] {
        assert_eq!(read(text), [board(string).unwrap()], "{text}");
    }
    assert_eq!(read(".~R1C1_1\n.~R1C1_2\n.AntiKnight\n.AntiKing\n").len(), 4);
    assert_eq!(read(".AntiKing\n.Windoku\n.AntiKing.~R1C1_2\n.AntiKnight\n.AntiKing\n\n.AntiKing\n.Windoku").len(), 6);
}
