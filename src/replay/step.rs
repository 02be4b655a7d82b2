//! A step of a stored search: a short JSON array that starts with its kind, such as `["guess", 40, 7, 1]`.
//!
//! Arrays take half the room of objects, which is what keeps a long trace small.

use serde_json::{Value, json};

use crate::board::Board;
use crate::solver::{Cause, Event, Reason};

/// The stored form of an event.
pub(super) fn write(event: Event<'_>) -> Value {
    match event {
        Event::Guess { cell, digit, untried } => json!(["guess", cell, digit, untried]),
        Event::Deduce { cell, digit, reason } => json!(["deduce", cell, digit, write_reason(reason)]),
        Event::Eliminate { cell, digits, reason } => {
            json!(["eliminate", cell, digits.iter().collect::<Vec<_>>(), write_reason(reason)])
        }
        Event::Fail(cause) => json!(["fail", write_cause(cause)]),
        Event::Backtrack => json!(["backtrack"]),
        Event::Solution(grid) => json!(["solution", grid]),
        Event::Relaxation(shares) => {
            // Rounding also removes an engine's noise, so that a share of 1 reads as 1.
            let rounded = shares.iter().map(|&(cell, digit, share)| (cell, digit, round(share).min(1.0)));
            json!(["relaxation", rounded.filter(|&(.., share)| share > 0.0).collect::<Vec<_>>()])
        }
        Event::Wander { grid, cost, temperature } => json!(["wander", cost, round(temperature), grid]),
    }
}

fn write_reason(reason: Reason) -> Value {
    match reason {
        Reason::NakedSingle => json!(["naked-single"]),
        Reason::HiddenSingle(house) => json!(["hidden-single", house]),
        Reason::Locked(house, other) => json!(["locked", house, other]),
        Reason::Matching(house) => json!(["matching", house]),
        Reason::CageSum(cage) => json!(["cage-sum", cage]),
        Reason::UnitClause => json!(["unit-clause"]),
    }
}

fn write_cause(cause: Cause) -> Value {
    match cause {
        Cause::NoDigit(cell) => json!(["no-digit", cell]),
        Cause::NoPlace(house, digit) => json!(["no-place", house, digit]),
        Cause::NoMatching(house) => json!(["no-matching", house]),
        Cause::CageSum(cage) => json!(["cage-sum", cage]),
        Cause::EmptyClause => json!(["empty-clause"]),
    }
}

fn round(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

/// What may stand at one place in a step.
#[derive(Clone, Copy)]
enum Field {
    Cell,
    Digit,
    House,
    Cage,
    Number,
    Grid,
    Solution,
    ListOf(&'static Field),
    Tuple(&'static [Field]),
    OneOf(Kinds),
}

type Kinds = &'static [(&'static str, &'static [Field])];

const STEPS: Kinds = {
    use Field::*;
    const REASONS: Kinds = &[
        ("naked-single", &[]),
        ("hidden-single", &[House]),
        ("locked", &[House, House]),
        ("matching", &[House]),
        ("cage-sum", &[Cage]),
        ("unit-clause", &[]),
    ];
    const CAUSES: Kinds = &[
        ("no-digit", &[Cell]),
        ("no-place", &[House, Digit]),
        ("no-matching", &[House]),
        ("cage-sum", &[Cage]),
        ("empty-clause", &[]),
    ];
    &[
        ("guess", &[Cell, Digit, Number]),
        ("deduce", &[Cell, Digit, OneOf(REASONS)]),
        ("eliminate", &[Cell, ListOf(&Digit), OneOf(REASONS)]),
        ("fail", &[OneOf(CAUSES)]),
        ("backtrack", &[]),
        ("solution", &[Solution]),
        ("relaxation", &[ListOf(&Tuple(&[Cell, Digit, Number]))]),
        ("wander", &[Number, Number, Grid]),
    ]
};

/// Whether a search on `board` could have made these steps; if not, what is wrong with the first that it could not.
pub(super) fn check(steps: &[Value], board: &Board) -> Result<(), String> {
    let mut open_guesses = 0usize;
    for (number, step) in (1..).zip(steps) {
        if !fits(step, Field::OneOf(STEPS), board) {
            let fault = if step[0] == "solution" { "does not solve" } else { "is no step that can be made on" };
            return Err(format!("step {number} {fault} this puzzle"));
        }
        open_guesses = (open_guesses + usize::from(step[0] == "guess"))
            .checked_sub(usize::from(step[0] == "backtrack"))
            .ok_or_else(|| format!("step {number} backtracks with no guess to undo"))?;
    }
    Ok(())
}

fn fits(value: &Value, field: Field, board: &Board) -> bool {
    let within =
        |range: std::ops::Range<usize>| value.as_u64().is_some_and(|number| range.contains(&(number as usize)));
    let items = value.as_array().map(Vec::as_slice);
    // Later releases may add fields at the end.
    let each_fits = |items: &[Value], fields: &[Field]| {
        items.len() >= fields.len() && items.iter().zip(fields).all(|(item, &field)| fits(item, field, board))
    };
    match field {
        Field::Cell => within(0..board.shape().cells()),
        Field::Digit => within(1..board.size() + 1),
        Field::House => within(0..board.rules().houses().len()),
        Field::Cage => within(0..board.rules().cages().len()),
        Field::Number => value.as_f64().is_some_and(|number| number >= 0.0),
        Field::Grid => {
            items.is_some_and(|items| items.len() == board.shape().cells())
                && fits(value, Field::ListOf(&Field::Digit), board)
        }
        Field::Solution => serde_json::from_value(value.clone()).is_ok_and(|grid: Vec<u8>| board.check(&grid).is_ok()),
        Field::ListOf(&field) => items.is_some_and(|items| items.iter().all(|item| fits(item, field, board))),
        Field::Tuple(fields) => items.is_some_and(|items| each_fits(items, fields)),
        Field::OneOf(kinds) => items
            .and_then(<[Value]>::split_first)
            .is_some_and(|(kind, rest)| kinds.iter().any(|&(name, fields)| kind == name && each_fits(rest, fields))),
    }
}
