//! What a user can tell the readers.

use std::fmt::Display;

use super::Alphabet;
use crate::board::{Rule, Rules, Shape};

/// What a file does not say about its puzzles, or says ambiguously.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The shape of a box. Without it, boxes are as close to square as they can be, and wider than tall.
    pub(crate) shape: Option<Shape>,
    /// Rules that every puzzle has, beyond its own.
    pub(crate) rules: Vec<Rule>,
    pub(crate) alphabet: Option<Alphabet>,
    /// Whether to refuse what would otherwise be passed over with a warning.
    pub(crate) strict: bool,
    pub(crate) spelling: Spelling,
}

/// How the user writes an option, so that a message can advise one. The default is `box=2x3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(crate) before_name: &'static str,
    pub(crate) before_value: &'static str,
    pub(crate) after_value: &'static str,
}

impl Default for Spelling {
    fn default() -> Self {
        Self { before_name: "", before_value: "=", after_value: "" }
    }
}

impl ReadOptions {
    /// An option with a value, as the user would write it.
    pub(super) fn spelled(&self, name: &str, value: impl Display) -> String {
        let Spelling { before_name, before_value, after_value } = self.spelling;
        format!("`{before_name}{name}{before_value}{value}{after_value}`")
    }

    /// The rules of a board with `size` rows. `shape` and `own` are what its file states. The options override that
    /// shape and add to those rules.
    pub(crate) fn rules_for(&self, size: usize, shape: Option<Shape>, own: Vec<Rule>) -> Result<Rules, String> {
        let extra: Vec<Rule> = own.into_iter().chain(self.rules.iter().cloned()).collect();
        let has_jigsaw = extra.iter().any(|rule| matches!(rule, Rule::Jigsaw(_)));
        let shape = match (self.shape.or(shape), Shape::for_size(size)) {
            (Some(shape), _) | (None, Ok(shape)) => shape,
            (None, Err(error)) => match Shape::new(1, size) {
                Ok(rows) if has_jigsaw => rows,
                Ok(rows) => {
                    return Err(format!("{error}; give {} to have rows and columns alone", self.spelled("box", rows)));
                }
                Err(_) => return Err(error.to_string()),
            },
        };
        if shape.size() != size {
            let source = if self.shape.is_some() { self.spelled("box", shape) } else { format!("`box {shape}`") };
            return Err(format!("this puzzle is {size}x{size}, and {source} makes {0}x{0}", shape.size()));
        }
        Rules::new(shape, extra).map_err(|error| error.to_string())
    }

    /// The rules of a line of 81 digits and dots, if the options leave such a line its usual meaning.
    pub(super) fn plain_rules(&self) -> Option<Rules> {
        let usual = matches!(self.alphabet, None | Some(Alphabet::FromOne));
        usual.then(|| self.rules_for(9, None, Vec::new()).ok()).flatten()
    }
}
