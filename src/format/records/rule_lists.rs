//! The rules in a field that lists them, such as `rules` or `variant`.

use super::cages;
use crate::board::Rule;
use crate::format::fault::Fault;
use crate::format::field_names::Role;
use crate::format::rule_names::{NamedRules, is_classic_prose, switch, switches_in};
use crate::format::tree::{Field, Node};

/// Adds the rules of a string or a list of names, of an object of switches, or of items as our own JSON has them. It
/// gives the names and the prose that are no rule of ours by themselves.
pub(crate) fn read<'a>(node: &'a Node, size: usize, rules: &mut Vec<Rule>) -> Result<Vec<&'a str>, Fault> {
    let mut unread = Vec::new();
    match (node.scalar(), node.fields()) {
        _ if node.is_off() => {}
        (Some(prose), _) if is_classic_prose(prose) => {}
        (Some(text), _) => {
            let names = text.split([',', ';']).map(|name| name.trim_matches([' ', '[', ']', '"', '\'']));
            for name in names.filter(|name| !name.is_empty() && !is_classic_prose(name)) {
                match name.parse::<NamedRules>().ok().map(|named| named.0).or_else(|| switches_in(name)) {
                    Some(named) => rules.extend(named),
                    None => unread.push(name),
                }
            }
        }
        (None, []) if node.items().all(|item| item.get("cells").is_some() && item.get("sum").is_some()) => {
            rules.extend(cages::read(node, size)?);
        }
        (None, []) => {
            for item in node.items() {
                unread.extend(read(item, size, rules)?);
            }
        }
        (None, [named]) if is_a_name(named) => return read(&named.node, size, rules),
        (None, [named, _] | [_, named]) if is_a_name(named) && node.truth() == Some(true) => {
            return read(&named.node, size, rules);
        }
        (None, fields) => match Rule::from_json(&node.to_json(), size) {
            Ok(rule) => rules.push(rule),
            Err(cause) if !fields.iter().all(is_a_switch) => return Err(Fault::Rule(cause)),
            Err(_) => {
                for Field { name, node, role } in fields {
                    match (role, node.truth(), switch(name)) {
                        (Role::Cages, None, _) => rules.extend(cages::read(node, size)?),
                        (_, Some(true), Some(named)) => rules.extend_from_slice(named),
                        (_, is_on, _) if (is_on == Some(true)) != is_classic_prose(name) => unread.push(&**name),
                        _ => {}
                    }
                }
            }
        },
    }
    Ok(unread)
}

fn is_a_name(field: &Field) -> bool {
    matches!(field.role, Role::Kind | Role::Name) || field.role == Role::RuleList && field.name == "rule"
}

/// Whether a field may stand in an object such as `{"diagonal": true, "cages": [...]}`.
fn is_a_switch(field: &Field) -> bool {
    let is_flag =
        field.node.truth().is_some() && (field.node.scalar().is_some() || matches!(field.role, Role::Switch(_)));
    is_flag || field.role == Role::Cages && cages::is_list(&field.node)
}

/// The rules that are named among the words of a puzzle's `type`.
pub(super) fn switches_among(text: &str) -> Vec<Rule> {
    let named = |word: &str| switch(word).map(Vec::from).or_else(|| switches_in(word));
    text.split([',', ';', '+']).filter_map(|word| named(word.trim())).flatten().collect()
}
