//! The columns of a table that change its puzzles. Each is applied or refused, and never passed over.

use crate::board::{Rule, Shape};
use crate::format::decode::Draft;
use crate::format::error::quoted;
use crate::format::keys::{Key, bare, check_spelling, is_off, lists_rules, tells_kind};
use crate::format::regions;
use crate::format::rule_names::{is_classic_prose, rules_named, rules_of_kind, switch};
use crate::format::symbol::Cells;

pub(super) enum RuleColumn {
    /// Each field names rules.
    List,
    /// A field may name a variant.
    Kind,
    /// A field may map a jigsaw's regions.
    Regions,
    /// Each field is a box shape.
    Box,
    /// Each field says whether the rules in the column's name hold.
    Switch(Vec<Rule>),
    Refused(String),
}

impl RuleColumn {
    pub(super) fn of(name: &str) -> Option<Self> {
        if lists_rules(name) {
            return Some(Self::List);
        } else if bare(name) == "box" {
            return Some(Self::Box);
        } else if tells_kind(name) {
            return Some(Self::Kind);
        } else if regions::may_be_named(name) {
            return Some(Self::Regions);
        } else if Key::of(name) == Key::Rule {
            return Some(Self::Refused(format!("the column {} is a rule that is not read from tables", quoted(name))));
        }
        // A column `x` is an input or a coordinate far more often than the diagonals.
        match switch(name).filter(|_| name.len() > 1) {
            Some(Ok(rules)) => (!rules.is_empty()).then_some(Self::Switch(rules)),
            Some(Err(cause)) => Some(Self::Refused(cause)),
            None => check_spelling(name).err().map(Self::Refused),
        }
    }

    /// Changes the draft as a field under this column, which is called `name`, asks.
    pub(super) fn apply(&self, name: &str, field: &str, draft: &mut Draft) -> Result<(), String> {
        let is_on = ["1", "true", "yes", "y"].iter().any(|word| field.eq_ignore_ascii_case(word));
        let in_column = |cause: String| format!("in the column {}, {cause}", quoted(name));
        match self {
            _ if is_off(field) => {}
            Self::List if is_classic_prose(field) => {}
            Self::List => {
                let names = field.split([',', ';']).map(|rule| rule.trim_matches([' ', '[', ']', '"', '\'']));
                for rule in names.filter(|rule| !rule.is_empty()) {
                    draft.rules.extend(rules_named(rule, &draft.rules).map_err(in_column)?);
                }
            }
            Self::Kind => draft.rules.extend(rules_of_kind(field, &draft.rules).map_err(in_column)?),
            Self::Regions => match regions::under(name, &Cells::of_text(field).symbols, draft.cells.len().isqrt()) {
                None if Key::of(name) == Key::Rule => {
                    return Err(in_column(format!("{} does not give the region of each cell", quoted(field))));
                }
                rules => draft.rules.extend(rules.unwrap_or_default()),
            },
            Self::Box if field.contains('x') => {
                draft.shape = Some(field.parse::<Shape>().map_err(|error| in_column(error.to_string()))?);
            }
            Self::Box => {}
            Self::Switch(rules) if is_on => draft.rules.extend(rules.iter().cloned()),
            Self::Switch(_) => return Err(in_column(format!("{} is neither `true` nor `false`", quoted(field)))),
            Self::Refused(cause) => return Err(cause.clone()),
        }
        Ok(())
    }
}
