//! Notices a line of text that seems to state a rule. Such a line is never applied, but it earns a warning.

use crate::board::row_and_column;
use crate::format::error::quoted;
use crate::format::forms::cages;
use crate::format::forms::extra_fields::ExtraFields;
use crate::format::rule_names::switches_in;
use crate::format::tree::{Field, Node};

/// What a warning calls the line, if it seems to state a rule.
pub(super) fn description(line: &str) -> Option<String> {
    if is_setting(line) || switches_in(line.trim_matches([' ', '-', '"', '\''])).is_some() {
        Some(format!("the rule {}", quoted(line.trim())))
    } else {
        (is_cage(line) || is_list_of_sums(line)).then(|| format!("what may be a cage ({})", cages::LAYOUT))
    }
}

/// Whether a line is a setting such as `diagonal: true` or `variant = killer`, which would change a puzzle in JSON.
fn is_setting(line: &str) -> bool {
    let Some((name, value)) = line.split_once([':', '=']) else { return false };
    if value.trim() == "3x3" {
        return false;
    }
    let value = Node::text(0, value.trim_matches([' ', ';', ',', '"', '\'']));
    let field = Field::new(name.trim_matches([' ', '-', '"']).into(), value);
    let heads_clues = field.role.is_one_rule(&field.name) && field.node.scalar() == Some("");
    let mut rules = Vec::new();
    heads_clues
        || field.role.may_change_the_puzzle()
            && (ExtraFields::read([&field].into_iter(), 9, &mut rules).is_err() || !rules.is_empty())
}

/// Whether a line is a number and the names of several cells, as `10: r1c3 r1c4` is.
fn is_cage(line: &str) -> bool {
    let words = line.split([' ', ':', '=', '+', ',']).filter(|word| !word.is_empty());
    let (cells, others): (Vec<&str>, Vec<&str>) = words.partition(|word| row_and_column(word).is_some());
    cells.len() > 1 && matches!(others[..], [sum] if sum.parse::<u32>().is_ok())
}

/// Whether a line gives the sums of cages that a grid has labelled, as `A=8,B=18,C=7` does.
fn is_list_of_sums(line: &str) -> bool {
    let is_sum = |part: &str| {
        part.split_once('=').is_some_and(|(label, sum)| label.trim().len() == 1 && sum.trim().parse::<u32>().is_ok())
    };
    line.matches('=').count() > 2 && line.split_terminator(',').all(is_sum)
}
