//! The variant rules that a recipe can ask for, and their names in `generate --rules`.

use std::str::FromStr;

use super::variant_clues;
use crate::board::rules::{kropki, xv};
use crate::board::{Clue, DEFINITIONS, Definition, Rule, definition_named};
use crate::format::NamedRules;
use crate::support::suggest;

/// A rule of the puzzles to make.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum RecipeRule {
    /// The same for every puzzle.
    Fixed(Vec<Rule>),
    /// Regions drawn anew for each.
    Jigsaw,
    /// Cages drawn anew for each.
    Killer,
    /// No boxes, and a grid that is drawn evenly from all Latin squares.
    Latin,
    /// A Latin square with signs between some neighbours.
    Futoshiki,
    /// A Latin square that is covered with arithmetic cages.
    KenKen,
    /// Clues of these rules, drawn anew for each. The second list holds negative rules, such as "no other neighbours
    /// are consecutive", which are true because every possible mark is drawn.
    Clues(Vec<&'static Definition>, Vec<Rule>),
}

impl RecipeRule {
    /// Whether its puzzles are Latin squares, and so have no boxes.
    pub(super) fn is_latin(&self) -> bool {
        matches!(self, Self::Latin | Self::Futoshiki | Self::KenKen)
    }

    /// The rules whose clues are drawn anew for each puzzle.
    pub(super) fn drawn(&self) -> &[&'static Definition] {
        if let Self::Clues(definitions, _) = self { definitions } else { &[] }
    }
}

impl FromStr for RecipeRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let switch = |definition| Rule::from(Clue::new(definition, []));
        let name = text.to_lowercase();
        match name.as_str() {
            "jigsaw" => return Ok(Self::Jigsaw),
            "killer" => return Ok(Self::Killer),
            "latin" | "latin-square" => return Ok(Self::Latin),
            "futoshiki" => return Ok(Self::Futoshiki),
            "kenken" => return Ok(Self::KenKen),
            "kropki" => {
                let unmarked = vec![switch(&kropki::NONCONSECUTIVE), switch(&kropki::NEGATIVE_RATIO)];
                return Ok(Self::Clues(vec![&kropki::DIFFERENCE, &kropki::RATIO], unmarked));
            }
            "xv" => return Ok(Self::Clues(vec![&xv::RULE], vec![switch(&xv::NEGATIVE)])),
            _ => {}
        }
        let singular = definition_named(&name).or_else(|| definition_named(name.strip_suffix('s')?));
        if let Some(definition) = singular.filter(|definition| variant_clues::can_draw(definition)) {
            return Ok(Self::Clues(vec![definition], Vec::new()));
        }
        let error = match text.parse::<NamedRules>() {
            Ok(named) => return Ok(Self::Fixed(named.0)),
            Err(error) => error,
        };
        if let Some(definition) = singular {
            return Err(format!("{} can be solved, but not generated", definition.label()));
        }
        let drawable = DEFINITIONS.iter().filter(|definition| variant_clues::can_draw(definition));
        match suggest::nearest(
            &name,
            drawable.map(|definition| definition.name).chain(["kropki", "latin", "futoshiki", "kenken"]),
        ) {
            Some(near) => Err(format!("no rule is named `{}`; did you mean `{near}`?", text.escape_debug())),
            None => Err(error),
        }
    }
}
