//! The types of field that a stored step can have, and the check that a JSON value is of such a type.

use serde_json::Value;

use crate::board::Board;

/// What may stand at one place in a step.
#[derive(Clone, Copy)]
pub(super) enum StepField {
    Cell,
    Digit,
    House,
    Count,
    Integer,
    Number,
    Flag,
    Text,
    Literal,
    Graph,
    Grid,
    Solution,
    Optional(&'static StepField),
    ListOf(&'static StepField),
    Tuple(&'static [StepField]),
    OneOf(Kinds),
}

/// The kinds of a step, a reason or a cause: the name of each, and its fields.
pub(super) type Kinds = &'static [(&'static str, &'static [StepField])];

pub(super) const CANDIDATE: StepField = StepField::Tuple(&[StepField::Cell, StepField::Digit]);
pub(super) const BROKEN_CELLS: StepField = StepField::Optional(&StepField::ListOf(&StepField::Cell));
/// A node of an implication graph: its literal, its level, its causes, and the learnt clause that forces it.
const NODE: StepField = StepField::Tuple(&[
    StepField::Literal,
    StepField::Count,
    StepField::ListOf(&StepField::Count),
    StepField::Optional(&StepField::Count),
]);

/// Whether `value` is a valid `field` in a trace of this board.
pub(super) fn fits(value: &Value, field: StepField, board: &Board) -> bool {
    let is_below = |value: &Value, end: usize| value.as_u64().is_some_and(|number| number < end as u64);
    let is_digit = |number: u64| (1..=board.size() as u64).contains(&number);
    let items = value.as_array().map(Vec::as_slice);
    // Later releases may add fields at the end, and an optional field at the end may be left out.
    let each_fits = |items: &[Value], fields: &[StepField]| {
        fields.iter().enumerate().all(|(index, &field)| fits(items.get(index).unwrap_or(&Value::Null), field, board))
    };
    match field {
        StepField::Cell => is_below(value, board.shape().cells()),
        StepField::Digit => value.as_u64().is_some_and(is_digit),
        StepField::House => is_below(value, board.rules().houses().len()),
        StepField::Count => value.is_u64(),
        StepField::Integer => value.is_i64(),
        StepField::Number => value.as_f64().is_some_and(|number| number >= 0.0),
        StepField::Flag => value.is_boolean(),
        StepField::Text => value.is_string(),
        StepField::Literal => match items {
            Some([cell, digit]) => {
                fits(cell, StepField::Cell, board) && digit.as_i64().is_some_and(|digit| is_digit(digit.unsigned_abs()))
            }
            _ => value.as_i64().is_some_and(|helper| helper != 0),
        },
        StepField::Graph => items.is_some_and(|nodes| {
            nodes.iter().enumerate().all(|(index, node)| {
                // A node's causes must be earlier nodes, so the graph has no cycle.
                let mut causes = node[2].as_array().into_iter().flatten();
                fits(node, NODE, board) && causes.all(|cause| is_below(cause, index))
            })
        }),
        StepField::Grid => {
            items.is_some_and(|items| items.len() == board.shape().cells())
                && fits(value, StepField::ListOf(&StepField::Digit), board)
        }
        StepField::Solution => {
            serde_json::from_value(value.clone()).is_ok_and(|grid: Vec<u8>| board.check(&grid).is_ok())
        }
        StepField::Optional(&field) => value.is_null() || fits(value, field, board),
        StepField::ListOf(&field) => items.is_some_and(|items| items.iter().all(|item| fits(item, field, board))),
        StepField::Tuple(fields) => items.is_some_and(|items| each_fits(items, fields)),
        StepField::OneOf(kinds) => items
            .and_then(<[Value]>::split_first)
            .is_some_and(|(kind, rest)| kinds.iter().any(|&(name, fields)| kind == name && each_fits(rest, fields))),
    }
}
