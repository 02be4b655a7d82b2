//! Reads and writes a rule as data in our JSON, such as `{"pairs": ["r1c1", "r1c2"], "where": "a < b", "name": "up"}`.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::automaton::require_few_transitions;
use super::table::require_few_rows;
use super::{Automaton, Content};
use crate::board::rule_json::{cells, excerpt, items, number, refuse_other_fields};
use crate::board::{Clue, Definition, Shape};

pub(in crate::board) fn write_clue(clue: &Clue, shape: Shape) -> Value {
    let cells: Vec<String> = clue.cells.iter().map(|&cell| shape.cell_name(cell)).collect();
    let mut object = match clue.content() {
        Content::Table(rows) => json!({ "table": cells, "allowed": rows.0 }),
        Content::Linear { weights, total } => json!({ "linear": cells, "weights": weights, "total": total }),
        Content::Regular(Automaton { start, end, transitions }) => {
            json!({ "regular": cells, "start": start, "end": end, "transitions": transitions })
        }
        Content::Pattern(pattern) => json!({ "pattern": cells, "regex": pattern.text }),
        Content::Holds(expression) => json!({ "holds": expression.text(|variable| cells[variable].clone()) }),
        Content::Pairs(expression) => json!({ "pairs": cells, "where": expression.text(a_or_b) }),
    };
    if let Some(name) = clue.given_name() {
        object["name"] = name.into();
    }
    object
}

pub(super) fn a_or_b(variable: usize) -> String {
    ["a", "b"][variable].into()
}

pub(in crate::board) fn read_clue(
    definition: &Definition,
    fields: &Map<String, Value>,
    size: usize,
) -> Result<Clue, String> {
    let kind = definition.name;
    let only = |own: &[&str]| refuse_other_fields(fields, &[own, &[kind, "name"]].concat());
    let field = |name: &str| fields.get(name).ok_or_else(|| format!("it needs the field `{name}`"));
    let cells = || cells(field(kind)?, size);
    let clue = match kind {
        "table" => {
            only(&["allowed"])?;
            let rows = items(field("allowed")?)?;
            require_few_rows(rows.len())?;
            Clue::table(cells()?, each(rows, "a row of digits")?, size)?
        }
        "linear" => {
            only(&["weights", "total"])?;
            let weights = each(items(field("weights")?)?, "a whole number")?;
            Clue::linear(cells()?, weights, one(field("total")?, "a whole number")?, size)?
        }
        "regular" => {
            only(&["start", "end", "transitions"])?;
            let transitions = items(field("transitions")?)?;
            require_few_transitions(transitions.len())?;
            let transitions = each(transitions, "a state, a digit and the next state")?;
            Clue::regular(
                cells()?,
                Automaton::new(number(field("start")?)?, number(field("end")?)?, transitions, size)?,
            )
        }
        "pattern" => {
            only(&["regex"])?;
            Clue::pattern(cells()?, one(field("regex")?, "a text")?, size)?
        }
        "pairs" => {
            only(&["where"])?;
            Clue::pairs(cells()?, one(field("where")?, "a text")?, size)?
        }
        _ => {
            only(&[])?;
            Clue::holds(one(field("holds")?, "a text")?, size)?
        }
    };
    match fields.get("name").filter(|name| !name.is_null()) {
        Some(name) => Ok(clue.named(one(name, "a text")?)),
        None => Ok(clue),
    }
}

/// Reads a value. The error says that it is not what is `wanted`.
fn one<'a, T: Deserialize<'a>>(value: &'a Value, wanted: &str) -> Result<T, String> {
    T::deserialize(value).map_err(|_| format!("{} is not {wanted}", excerpt(&value.to_string())))
}

fn each<'a, T: Deserialize<'a>>(values: &'a [Value], wanted: &str) -> Result<Vec<T>, String> {
    values.iter().map(|value| one(value, wanted)).collect()
}

/// Says what is wrong at the byte `place` of an expression.
pub(super) fn at_place(text: &str, place: usize, cause: &str) -> String {
    let (before, rest) = text.split_at(place);
    let number = before.chars().count() + 1;
    if rest.is_empty() {
        format!("at character {number}, which is the end: {cause}")
    } else {
        format!("at character {number}, {}: {cause}", excerpt(rest))
    }
}
