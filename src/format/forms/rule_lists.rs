//! The rules in a field that lists them, such as `rules`, `variant` or `type`.

use super::cages;
use crate::board::Rule;
use crate::format::error::quoted;
use crate::format::field_names::{Role, has_rule_word};
use crate::format::rule_names::{is_classic_prose, rules_named, switch, switches_in};
use crate::format::tree::{Field, Node};

/// Reads names in a string or a list, an object of switches, or rules in our own JSON.
///
/// A name such as `killer` may stand for rules that other fields have `supplied`.
pub(crate) fn listed(node: &Node, size: usize, supplied: &[Rule]) -> Result<Vec<Rule>, String> {
    match (node.scalar(), node.fields()) {
        _ if node.is_off() => Ok(Vec::new()),
        (Some(prose), _) if is_classic_prose(prose) => Ok(Vec::new()),
        (Some(names), _) => {
            let names = names.split([',', ';']).map(|name| name.trim_matches([' ', '[', ']', '"', '\'']));
            all(names.filter(|name| !name.is_empty()).map(|name| rules_named(name, supplied)))
        }
        (None, []) if node.items().all(|item| item.get("cells").is_some() && item.get("sum").is_some()) => {
            cages::read(node, size).unwrap_or_else(|| Err(format!("a cage has no cells; {}", cages::LAYOUT)))
        }
        (None, []) => all(node.items().map(|item| listed(item, size, supplied))),
        (None, [Field { role: Role::Kind | Role::Name, node: name, .. }]) => listed(name, size, supplied),
        (
            None,
            [Field { role: Role::Kind | Role::Name, node: name, .. }, _]
            | [_, Field { role: Role::Kind | Role::Name, node: name, .. }],
        ) if node.truth() == Some(true) => listed(name, size, supplied),
        (None, fields) => match Rule::from_json(&node.to_json(), size) {
            Ok(rule) => Ok(vec![rule]),
            Err(cause) => {
                let rules: Option<Vec<_>> = fields.iter().map(|field| rules_of_field(field, size, supplied)).collect();
                all(rules.ok_or(cause)?.into_iter())
            }
        },
    }
}

/// The rules of one field of an object such as `{"diagonal": true, "cages": [...]}`, if it is such a field.
fn rules_of_field(field: &Field, size: usize, supplied: &[Rule]) -> Option<Result<Vec<Rule>, String>> {
    match field.node.truth() {
        Some(true) => Some(rules_named(&field.name, supplied)),
        Some(false) if field.node.scalar().is_none() && !matches!(field.role, Role::Switch(_)) => None,
        Some(false) if is_classic_prose(&field.name) => {
            Some(Err(format!("{} is switched off, which is not supported", quoted(&field.name))))
        }
        Some(false) => Some(Ok(Vec::new())),
        None if field.role == Role::Cages => cages::read(&field.node, size),
        None => None,
    }
}

/// Reads a puzzle's `type`, whose words need not be variants at all.
pub(crate) fn of_kind(node: &Node, supplied: &[Rule]) -> Result<Vec<Rule>, String> {
    let texts = node.scalar().into_iter().chain(node.children().filter_map(Node::scalar));
    let is_variant = |word: &&str| {
        switch(word).is_some() || Role::of(word).is_one_rule(word) || supplied.is_empty() && has_rule_word(word)
    };
    let words = texts.flat_map(|text| text.split([',', ';', '+'])).map(str::trim);
    all(words.filter_map(
        |word| if is_variant(&word) { Some(rules_named(word, supplied)) } else { switches_in(word).map(Ok) },
    ))
}

fn all(parts: impl Iterator<Item = Result<Vec<Rule>, String>>) -> Result<Vec<Rule>, String> {
    Ok(parts.collect::<Result<Vec<_>, _>>()?.concat())
}
