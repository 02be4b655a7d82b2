//! A doubt: something that a reader could not account for, and that might change the puzzle.

use std::fmt;

use super::ReadOptions;
use super::fault::CAGE_LAYOUT;
use super::rule_names::switch;
use crate::board::{Rules, Shape};
use crate::support::words::quoted;

/// What messages call the rule that a board has no boxes.
pub(super) const LATIN: &str = "latin-square";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Doubt {
    pub(super) line: u64,
    pub(super) about: About,
}

impl Doubt {
    /// Stands for the line of a doubt that was found by looking ahead to the end of the input.
    pub(super) const AT_THE_END: u64 = u64::MAX;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum About {
    /// The name of a rule, with the names in our JSON of the rules that it may mean.
    Rule(&'static str, &'static [&'static str]),
    /// A flag or a structure that no reader knows, by its name.
    Field(String),
    /// A structure that may say which cells of a full grid are the givens.
    Mask(String),
    /// A column that a short row does not reach.
    MissingColumn(String),
    /// A box shape that is named and not applied.
    Shape(Shape),
    /// A number that may be the height or the width of a box.
    BoxSide,
    Prose,
    Drawing,
    Numbers,
    /// Cells that repeat their digits as the labels of regions or cages do.
    Labels,
    /// A large board that has only the digits of a small one.
    LowDigits,
    DamagedNeighbour,
    /// A run of grids with nothing between them, of which the end has not been seen.
    UnseparatedGrids,
    /// Anything else, as a phrase.
    Other(&'static str),
}

impl About {
    pub(super) fn on(self, line: u64) -> Doubt {
        Doubt { line, about: self }
    }

    /// Whether some puzzles are free of this doubt, by the rules that they have.
    pub(super) fn depends_on_rules(&self) -> bool {
        matches!(self, Self::Rule(..) | Self::Shape(_) | Self::BoxSide)
    }

    /// Whether a puzzle with these rules may have lost something to this doubt.
    pub(super) fn bears_on(&self, rules: &Rules, options: &ReadOptions) -> bool {
        let (shape, may_change) = (rules.shape(), options.shape.is_none() && rules.has_boxes());
        match self {
            Self::Rule(LATIN, _) => rules.has_boxes(),
            Self::Rule(name, meant) => {
                !rules.clues().iter().any(|clue| clue.name() == *name || meant.contains(&clue.name()))
            }
            Self::Shape(named) => may_change && named.size() == shape.size() && *named != shape,
            Self::BoxSide => may_change && shape.turned().is_some(),
            _ => true,
        }
    }

    /// What the user can do so that the puzzle is read as it was meant.
    pub(super) fn remedy(&self, rules: &Rules, options: &ReadOptions) -> String {
        let give = |name: &str, value: &dyn fmt::Display| format!("give {}", options.spelled(name, value));
        match self {
            Self::Rule(name, _) if switch(name).is_some() => give("rules", name),
            Self::Rule(LATIN, _) => give("box", &format!("1x{}", rules.shape().size())),
            Self::Rule("jigsaw", _) => give("rules", &"jigsaw=..."),
            Self::Rule("killer" | "cage", _) => CAGE_LAYOUT.into(),
            Self::Shape(shape) => give("box", shape),
            Self::BoxSide => give("box", &rules.shape().turned().unwrap_or(rules.shape())),
            Self::Numbers | Self::Labels => {
                format!("{} for a map of regions, write any cages as JSON", give("rules", &"jigsaw=..."))
            }
            Self::DamagedNeighbour | Self::MissingColumn(_) => "mend that line".into(),
            Self::UnseparatedGrids => "put an empty line between the grids".into(),
            Self::Mask(_) | Self::LowDigits | Self::Other(_) => "write the puzzle's givens on one line".into(),
            Self::Rule(..) | Self::Field(_) | Self::Prose | Self::Drawing => {
                "state any rule under `rules` in our JSON".into()
            }
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.about {
            About::Rule(name, _) => write!(f, "the name of the rule `{name}`"),
            About::Field(name) | About::Mask(name) => f.write_str(&quoted(name)),
            About::MissingColumn(name) => write!(f, "the lack of the column {}", quoted(name)),
            About::Shape(shape) => write!(f, "the box shape {shape}"),
            About::BoxSide => f.write_str("a number that may be a side of the boxes"),
            About::Prose => f.write_str("prose about rules"),
            About::Drawing => f.write_str("a drawing"),
            About::Numbers => f.write_str("numbers or labels"),
            About::Labels => f.write_str("the look of a map of regions or cages"),
            About::LowDigits => f.write_str("the lack of any digit above 9"),
            About::DamagedNeighbour => f.write_str("the damaged text"),
            About::UnseparatedGrids => f.write_str("the lack of a gap between the grids"),
            About::Other(phrase) => f.write_str(phrase),
        }?;
        if self.line == Self::AT_THE_END { f.write_str(" at the end") } else { write!(f, " on line {}", self.line) }
    }
}

/// Distinct doubts, each with the line on which it first stands. Only so many are kept as a message can name.
#[derive(Debug, Clone, Default)]
pub(crate) struct Doubts(Vec<Doubt>);

impl Doubts {
    const MOST: usize = 12;

    pub(super) fn add(&mut self, doubt: Doubt) {
        // A doubt may be left out only where another is sure to hold in its place.
        let is_full = self.iter().filter(|known| !known.about.depends_on_rules()).count() >= Self::MOST;
        if !is_full && !self.iter().any(|known| known.about == doubt.about) {
            self.0.push(doubt);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Doubt> {
        self.0.iter()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The same doubts, all on one line.
    pub(super) fn on_line(mut self, line: u64) -> Self {
        self.0.iter_mut().for_each(|doubt| doubt.line = line);
        self
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&About) -> bool) {
        self.0.retain(|doubt| keep(&doubt.about));
    }
}

impl Extend<Doubt> for Doubts {
    fn extend<I: IntoIterator<Item = Doubt>>(&mut self, doubts: I) {
        doubts.into_iter().for_each(|doubt| self.add(doubt));
    }
}

impl IntoIterator for Doubts {
    type Item = Doubt;
    type IntoIter = std::vec::IntoIter<Doubt>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Doubts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::support::words::list(self.iter().map(Doubt::to_string)))
    }
}
