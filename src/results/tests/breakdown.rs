//! Breakdowns by a field of the puzzles.

use serde_json::{Value, json};

use super::*;

/// A puzzle for each value of the field `rating`. `a` takes 10 ms on each, and `b` 1 ms more on each than on the last.
fn rated(values: impl IntoIterator<Item = Value>) -> Results {
    let values: Vec<Value> = values.into_iter().collect();
    let mut results = Results::new(header(&["a", "b"], values.len()));
    for (number, value) in values.into_iter().enumerate() {
        let puzzle = StoredPuzzle { fields: [("rating".to_owned(), value)].into(), ..puzzle(number) };
        results.add(&puzzle, timed(0, 0.01));
        results.add(&puzzle, timed(1, 0.001 * (number + 1) as f64));
    }
    results
}

/// Each part as its name, its number of puzzles and its winner.
fn parts(results: &Results) -> Vec<String> {
    let describe =
        |part: PuzzleGroup| format!("{}: {} {}", part.name, part.ranking.puzzles, part.ranking.place(0).unwrap().name);
    FieldBreakdown::new(&Scores::new(results, ClockKind::Wall), "rating", None)
        .parts
        .into_iter()
        .map(describe)
        .collect()
}

#[test]
fn numbers_go_in_rising_order_and_each_has_its_own_winner() {
    let values = (0..20).map(|number| if number < 10 { json!("10.5") } else { json!(9) }).chain([Value::Null]);
    assert_eq!(parts(&rated(values)), ["9: 10 a", "10.5: 10 b", "(not stated): 1 a"]);
}

#[test]
fn many_numbers_are_cut_into_ranges_that_never_part_equal_values() {
    let parts = parts(&rated((0..122).map(|number| json!(number.max(99) - 99))));
    assert_eq!((parts.len(), &*parts[0], &*parts[1], &*parts[11]), (12, "0: 100 a", "1 to 2: 2 a", "21 to 22: 2 a"));
}

#[test]
fn words_go_in_the_order_of_their_first_use_and_the_rarest_share_a_part() {
    assert_eq!(parts(&rated(["web", "book", "web", "3"].map(Value::from))), ["web: 2 b", "book: 1 b", "3: 1 b"]);
    // Only words for levels of difficulty have an order of their own.
    assert_eq!(parts(&rated(["hard", "easy", "hard", "3"].map(Value::from))), ["easy: 1 b", "hard: 2 b", "3: 1 b"]);
    let parts = parts(&rated((0..30).map(|number| json!(format!("by author {number}")))));
    assert_eq!((parts.len(), &*parts[19]), (20, "(11 others): 11 a"));
}

#[test]
fn a_field_that_is_constant_or_only_numbers_the_puzzles_gets_no_breakdown_unasked() {
    let is_informative = |values: [f64; 3]| {
        FieldBreakdown::informative_fields(&Scores::new(&rated(values.map(Value::from)), ClockKind::Wall)).count() == 1
    };
    let cases = [[1.0, 1.0, 1.0], [1.0, 2.0, 3.0], [1.0, 2.0, 2.0], [1.2, 2.5, 3.0]];
    assert_eq!(cases.map(is_informative), [false, false, true, true]);
}

#[test]
fn marks_for_a_missing_number_and_a_few_words_leave_a_field_numeric() {
    let values = [json!(10), json!("NA"), json!(9), json!("nan"), json!("unrated"), json!(""), json!("8.5")];
    assert_eq!(parts(&rated(values)), ["8.5: 1 b", "9: 1 b", "10: 1 b", "unrated: 1 b", "(not stated): 3 b"]);
}

#[test]
fn a_part_is_named_in_few_digits_unless_more_tell_it_apart() {
    let sevenths = parts(&rated((1..=24).map(|number| json!(f64::from(number) / 7.0))));
    assert_eq!(sevenths[0], "0.1429 to 0.2857: 2 b");
    assert_eq!(parts(&rated([0.1 + 0.2, 0.3, 123_456.7].map(Value::from))), ["0.3: 2 b", "123457: 1 b"]);
    assert_eq!(parts(&rated([1.00001, 1.00002].map(Value::from))), ["1.00001: 1 b", "1.00002: 1 b"]);
}
