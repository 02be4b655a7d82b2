//! The rules that the fields of an object state.

use super::lists;
use super::node::Node;
use crate::board::{Cage, Cell, Rule, Shape};
use crate::format::error::quoted;
use crate::format::json::{cell_named, read_rule};
use crate::format::keys::{Key, bare, check_spelling, is_off, lists_rules, misspelt};
use crate::format::options::{jigsaw, switch};

/// The fields of f-puzzles that only draw or that steer its editor.
const DRAWING: [&str; 9] = [
    "line",
    "text",
    "circle",
    "rectangle",
    "cage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightconflicts",
    "solution",
];

/// The rules in an object's fields. One that we lack is refused by name, since a wrong answer would follow.
///
/// In f-puzzles every switch is a rule. Elsewhere one such as `"unique": true` is a remark.
pub(super) fn rules(object: &Node, size: usize, switches_are_rules: bool) -> Result<Vec<Rule>, String> {
    let mut rules = Vec::new();
    let mut lacking = Vec::new();
    for field in object.items() {
        let (key, items, is_on) = (field.key(), field.items(), field.is_true());
        let names_cells = |item: &Node| ["cell", "cells", "lines"].iter().any(|name| item.field(name).is_some());
        match key {
            "killercage" => rules.extend(items.iter().map(|item| cage(item, size)).collect::<Result<Vec<_>, _>>()?),
            "extraregion" => {
                rules.extend(
                    items.iter().map(|item| cells(item, size).map(Rule::Region)).collect::<Result<Vec<_>, _>>()?,
                );
            }
            _ if lists_rules(key) && !switches_are_rules => rules.extend(listed_rules(field, size)?),
            "regions" if lists::cells(field).is_ok_and(|labels| labels.len() == size * size) => {
                rules.push(jigsaw(lists::cells(field)?.symbols.into_iter()));
            }
            _ if DRAWING.contains(&&*bare(key)) => {}
            _ if is_on => match switch(key) {
                Some(Ok(named)) => rules.extend(named),
                None if !switches_are_rules => {}
                _ => lacking.push(key),
            },
            _ if items.iter().any(names_cells)
                || !items.is_empty() && (Key::of(key) == Key::Rule || key == "negative") =>
            {
                lacking.push(key);
            }
            _ => {}
        }
    }
    let names: Vec<String> = lacking.into_iter().map(quoted).collect();
    match &names[..] {
        [] => Ok(rules),
        [name] => Err(format!("the rule {name} is not supported")),
        _ => Err(format!("the rules {} are not supported", names.join(", "))),
    }
}

/// The fields that say something.
fn stated(object: &Node) -> impl Iterator<Item = &Node> {
    object.items().iter().filter(|field| field.scalar().map_or(!field.items().is_empty(), |text| !is_off(text)))
}

/// Refuses a field that would change the puzzle if it were spelt rightly.
pub(super) fn check_near_misses(object: &Node) -> Result<(), String> {
    for field in stated(object).filter(|field| switch(field.key()).is_none()) {
        let (key, name) = (field.key(), bare(field.key()));
        check_spelling(key)?;
        let is_near = |known: &str| name != known && strsim::damerau_levenshtein(&name, known) <= 1;
        let is_shape = field.scalar().is_some_and(|text| text.contains('x') && text.parse::<Shape>().is_ok());
        if is_shape && (is_near("box") || ["boxes", "boxshape"].contains(&&*name)) && object.field("box").is_none() {
            return Err(misspelt(key, "box"));
        } else if field.is_object() && is_near("marks") {
            return Err(misspelt(key, "marks"));
        }
    }
    Ok(())
}

/// Refuses a rule that stands beside `rules` in our own form, which reads them only there.
pub(super) fn check_none_astray(object: &Node) -> Result<(), String> {
    let is_rule = |field: &&Node| {
        let key = field.key();
        lists_rules(key) && key != "rules"
            || field.is_true() && switch(key).is_some_and(|rules| rules != Ok(Vec::new()))
            || Key::of(key) == Key::Rule && !field.items().is_empty()
    };
    stated(object).find(is_rule).map_or(Ok(()), |field| {
        Err(format!("{} is not read in this form; list the rule under `rules`", quoted(field.key())))
    })
}

fn listed_rules(field: &Node, size: usize) -> Result<Vec<Rule>, String> {
    let items: Vec<serde_json::Value> = match field.to_json() {
        serde_json::Value::Array(items) => items,
        serde_json::Value::String(names) => names.split_terminator(',').map(|name| name.trim().into()).collect(),
        serde_json::Value::Null => Vec::new(),
        other => vec![other],
    };
    Ok(items.iter().map(|rule| read_rule(rule, size)).collect::<Result<Vec<_>, _>>()?.concat())
}

fn cells(item: &Node, size: usize) -> Result<Vec<Cell>, String> {
    let names = item.field("cells").map_or(&[][..], Node::items);
    names.iter().map(|name| cell_named(name.scalar().unwrap_or_default(), size)).collect()
}

fn cage(item: &Node, size: usize) -> Result<Rule, String> {
    let text = item.field("value").and_then(Node::scalar).map(str::trim).filter(|text| !["", "null"].contains(text));
    let sum = text.map(|text| text.parse().map_err(|_| format!("a cage's sum is {}, not a number", quoted(text))));
    Ok(Rule::Cage(Cage::new(cells(item, size)?, sum.transpose()?)))
}
