//! Reads and writes a rule in our JSON: its name alone, or an object such as `{"cage": ["r1c1", "r1c2"], "sum": 7}`.
//!
//! The field with the rule's name holds the cells. A second list of cells and a number have fields of their own.

use serde_json::{Map, Value, json};

use super::rules::DEFINITIONS;
use super::{
    Cell, Clue, DATA_DEFINITIONS, Definition, Form, Number, Ray, Rule, Shape, data, named_cell, row_and_column,
};
use crate::support::{suggest, words};

impl Rule {
    /// The JSON of a rule that is valid on this shape.
    pub(crate) fn to_json(&self, shape: Shape) -> Value {
        let clue = self.to_clue();
        let Clue { definition, cells, second_cells, values, .. } = &clue;
        let names = |cells: &[Cell]| cells.iter().map(|&cell| shape.cell_name(cell)).collect::<Value>();
        let place = match (definition.form, Ray::along(cells, shape.size())) {
            (Form::Switch, _) => return json!(definition.name),
            (Form::Data, _) => return data::write_clue(&clue, shape),
            (Form::Regions, _) => return json!({ definition.name: values }),
            (Form::Cell, _) => json!(shape.cell_name(cells[0])),
            (Form::Edge, Some(ray)) => json!(format!("r{}c{}", ray.row, ray.column)),
            _ => names(cells),
        };
        let mut fields = Map::from_iter([(definition.name.into(), place)]);
        if let Some(name) = definition.form.second_name() {
            fields.insert(name.into(), names(second_cells));
        }
        if let (Some(name), Some(first)) = (definition.number.name(), values.first()) {
            let is_list = matches!(definition.number, Number::List(_));
            fields.insert(name.into(), if is_list { json!(values) } else { json!(first) });
        }
        Value::Object(fields)
    }

    /// Reads one rule of a board with `size` rows. An unknown field is refused, since it may be part of the rule.
    pub(crate) fn from_json(json: &Value, size: usize) -> Result<Self, String> {
        match json {
            Value::String(name) => match any_definition_named(name) {
                Some(definition) if definition.form == Form::Switch => Ok(Clue::new(definition, []).into()),
                Some(_) => Err(format!("the rule `{name}` needs cells; write it as {{\"{name}\": ...}}")),
                None => Err(unknown(name)),
            },
            Value::Object(fields) if !fields.is_empty() => {
                let names: Vec<&str> = fields.keys().map(String::as_str).collect();
                let definition = names.iter().find_map(|name| any_definition_named(name));
                let definition = definition.ok_or_else(|| unknown(&intended_name(&names)))?;
                let clue = read_clue(definition, fields, size);
                clue.map(Rule::from).map_err(|cause| format!("the rule `{}` is malformed: {cause}", definition.name))
            }
            other => Err(format!("{} is not a rule", excerpt(&other.to_string()))),
        }
    }
}

/// The rule that has this name in our JSON.
pub(crate) fn definition_named(name: &str) -> Option<&'static Definition> {
    DEFINITIONS.iter().copied().find(|definition| definition.name == name)
}

/// Every rule that has a name in our JSON: those of our own, and the kinds of rule as data.
fn every_definition() -> impl Iterator<Item = &'static Definition> + Clone {
    DEFINITIONS.iter().chain(DATA_DEFINITIONS).copied()
}

fn any_definition_named(name: &str) -> Option<&'static Definition> {
    every_definition().find(|definition| definition.name == name)
}

/// What to call an object in which no field names a rule: the field that nearly does, or else all of them.
fn intended_name(fields: &[&str]) -> String {
    let rules = || every_definition().map(|definition| definition.name);
    match fields.iter().find(|field| suggest::nearest(field, rules()).is_some()) {
        Some(field) => field.to_string(),
        None => fields.join(", "),
    }
}

fn unknown(name: &str) -> String {
    let hint = suggest::hint(name, every_definition().map(|definition| definition.name));
    format!("the rule {} is not supported; {hint}", excerpt(name))
}

fn read_clue(definition: &'static Definition, fields: &Map<String, Value>, size: usize) -> Result<Clue, String> {
    if definition.form == Form::Data {
        return data::read_clue(definition, fields, size);
    }
    let (second_name, number_name) = (definition.form.second_name(), definition.number.name());
    refuse_other_fields(
        fields,
        &Vec::from_iter([Some(definition.name), second_name, number_name].into_iter().flatten()),
    )?;
    let field = |name: Option<&str>| fields.get(name?).filter(|value| !value.is_null());
    let place = &fields[definition.name];
    let cells = match definition.form {
        Form::Switch => return Err("it takes no data, so write its name alone".into()),
        Form::Regions => return Ok(Clue::new(definition, []).with_values(numbers(place)?)),
        Form::Cell => vec![cell(place, size)?],
        Form::Edge => {
            let ray =
                place.as_str().and_then(row_and_column).and_then(|(row, column)| Ray::from_edge(row, column, size));
            let why = || format!("{} is not a place beside a row or column, such as r0c1", excerpt(&place.to_string()));
            ray.ok_or_else(why)?.cells(size)
        }
        _ => cells(place, size)?,
    };
    let second_cells = field(second_name).map_or(Ok(Vec::new()), |list| self::cells(list, size))?;
    let values = match (field(number_name), definition.number) {
        (Some(list), Number::List(_)) => numbers(list)?,
        (Some(value), _) => vec![number(value)?],
        (None, Number::Usual(_, usual)) => vec![usual(size)],
        (None, _) => Vec::new(),
    };
    Ok(Clue { definition, cells, second_cells, values, data: None })
}

pub(super) fn refuse_other_fields(fields: &Map<String, Value>, known: &[&str]) -> Result<(), String> {
    match fields.keys().find(|name| !known.contains(&name.as_str())) {
        Some(stray) => Err(format!("its field {} is not supported", excerpt(stray))),
        None => Ok(()),
    }
}

fn cell(name: &Value, size: usize) -> Result<Cell, String> {
    let cell = name.as_str().and_then(|name| named_cell(name, size));
    let text = || name.as_str().map_or_else(|| name.to_string(), String::from);
    cell.ok_or_else(|| format!("{} is not a cell from r1c1 to r{size}c{size}", excerpt(&text())))
}

pub(super) fn number(value: &Value) -> Result<u32, String> {
    let number = value.as_u64().and_then(|number| u32::try_from(number).ok());
    number.ok_or_else(|| format!("{} is not a whole number from 0 to {}", excerpt(&value.to_string()), u32::MAX))
}

pub(super) fn cells(list: &Value, size: usize) -> Result<Vec<Cell>, String> {
    items(list)?.iter().map(|name| cell(name, size)).collect()
}

fn numbers(list: &Value) -> Result<Vec<u32>, String> {
    items(list)?.iter().map(number).collect()
}

pub(super) fn items(list: &Value) -> Result<&Vec<Value>, String> {
    list.as_array().ok_or_else(|| format!("{} is not a list", excerpt(&list.to_string())))
}

/// The start of a user's text, quoted and safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    format!("`{}`", words::start_of(text, 40))
}
