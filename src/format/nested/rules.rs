//! The rules that the fields of an object state.

use super::lists;
use super::node::Node;
use crate::board::{Cage, Cell, Rule, Shape};
use crate::format::error::quoted;
use crate::format::json::{cell_named, read_rule};
use crate::format::keys::{Key, are_alike, bare, check_spelling, is_off, is_slip, lists_rules, misspelt, tells_kind};
use crate::format::regions;
use crate::format::rule_names::{is_classic_prose, rules_named, rules_of_kind, switch};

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

/// The jigsaw that a field holds, if its name and its content both say so.
pub(super) fn regions_in(field: &Node) -> Option<Vec<Rule>> {
    let labels = regions::may_be_named(field.key()).then(|| lists::cells(field))?.ok()?;
    regions::under(field.key(), &labels.symbols, labels.len().isqrt())
}

/// The rules in fields. One that we lack is refused by name, since a wrong answer would follow.
///
/// In f-puzzles every switch is a rule. Elsewhere one such as `"unique": true` is a remark.
pub(super) fn rules(fields: &[&Node], size: usize, switches_are_rules: bool) -> Result<Vec<Rule>, String> {
    let mut rules = Vec::new();
    let (mut naming, mut lacking) = (Vec::new(), Vec::new());
    for &field in fields {
        if let Some(jigsaw) = regions_in(field) {
            rules.extend(jigsaw);
            continue;
        }
        let (key, items, is_on) = (field.key(), field.items(), field.is_true());
        let names_cells = |item: &Node| ["cell", "cells", "lines"].iter().any(|name| item.field(name).is_some());
        match key {
            "killercage" => rules.extend(items.iter().map(|item| cage(item, size)).collect::<Result<Vec<_>, _>>()?),
            "extraregion" => {
                rules.extend(
                    items.iter().map(|item| cells(item, size).map(Rule::Region)).collect::<Result<Vec<_>, _>>()?,
                );
            }
            // The prose of f-puzzles describes what its other fields say.
            "rules" if switches_are_rules && field.scalar().is_some_and(|text| text.contains(' ')) => {}
            _ if lists_rules(key) || tells_kind(key) => naming.push(field),
            _ if is_on && Key::of(key) == Key::Rule => naming.push(field),
            _ if DRAWING.contains(&&*bare(key)) => {}
            _ if is_on => match switch(key) {
                Some(Ok(named)) => rules.extend(named),
                None if !switches_are_rules => {}
                _ => lacking.push(key),
            },
            _ if items.iter().any(names_cells) => lacking.push(key),
            _ if says_something(field) && (Key::of(key) == Key::Rule || key == "negative") => lacking.push(key),
            _ => {}
        }
    }
    // A name such as `killer` may stand for what another field supplies, so the names come last.
    for field in naming.into_iter().filter(|_| lacking.is_empty()) {
        rules.extend(match field.scalar() {
            _ if lists_rules(field.key()) => listed_rules(field, size, &rules)?,
            _ if field.is_true() && !tells_kind(field.key()) => rules_named(field.key(), &rules)?,
            Some(kind) => rules_of_kind(kind, &rules)?,
            None => {
                rules_of_kind(&field.items().iter().filter_map(Node::scalar).collect::<Vec<_>>().join(","), &rules)?
            }
        });
    }
    let names: Vec<String> = lacking.into_iter().map(quoted).collect();
    match &names[..] {
        [] => Ok(rules),
        [name] => Err(format!("the rule {name} is not supported")),
        _ => Err(format!("the rules {} are not supported", names.join(", "))),
    }
}

fn says_something(field: &Node) -> bool {
    field.scalar().map_or(!field.items().is_empty(), |text| !is_off(text))
}

/// Refuses a field that would change the puzzle if it were spelt rightly.
pub(super) fn check_near_misses(fields: &[&Node]) -> Result<(), String> {
    let has_box = fields.iter().any(|field| are_alike(field.key(), "box"));
    for field in fields.iter().filter(|field| says_something(field) && switch(field.key()).is_none()) {
        let (key, name) = (field.key(), bare(field.key()));
        check_spelling(key)?;
        let is_shape = field.scalar().is_some_and(|text| text.contains('x') && text.parse::<Shape>().is_ok());
        if is_shape && (is_slip(&name, "box") || ["boxes", "boxshape"].contains(&&*name)) && !has_box {
            return Err(misspelt(key, "box"));
        } else if field.is_object() && is_slip(&name, "marks") {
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
    object.items().iter().filter(|field| says_something(field)).find(is_rule).map_or(Ok(()), |field| {
        Err(format!("{} is not read in this form; list the rule under `rules`", quoted(field.key())))
    })
}

fn listed_rules(field: &Node, size: usize, supplied: &[Rule]) -> Result<Vec<Rule>, String> {
    let items: Vec<serde_json::Value> = match field.to_json() {
        serde_json::Value::Array(items) => items,
        _ if !says_something(field) => Vec::new(),
        serde_json::Value::String(prose) if is_classic_prose(&prose) => Vec::new(),
        serde_json::Value::String(names) => names.split_terminator(',').map(|name| name.trim().into()).collect(),
        other => vec![other],
    };
    let read = |rule: &serde_json::Value| {
        rule.as_str().map_or_else(|| read_rule(rule, size), |name| rules_named(name, supplied))
    };
    Ok(items.iter().map(read).collect::<Result<Vec<_>, _>>()?.concat())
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
