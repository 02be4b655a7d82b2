//! The definition of a variant rule: the names, check, lowering, symmetries and drawing that every rule supplies.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::figures::Sketch;
use super::{Breach, Cell, Clue, FinishedGrid, Form, Number, Setting, Shape, Symmetries};
use crate::model::Lowering;

/// A rule. Each file of [`rules`](super::rules) fills one in, starting from [`Definition::DEFAULTS`].
pub(crate) struct Definition {
    /// Its name in our JSON and on the command line.
    pub(crate) name: &'static str,
    /// What a sentence calls one clue, such as `thermometer`.
    pub(crate) noun: &'static str,
    /// The rule as a sentence for people. `{value}` stands for the clue's number.
    pub(crate) statement: &'static str,
    /// Where the JSON of the f-puzzles editor keeps its clues.
    pub(crate) key: Key,
    /// How the cells of a clue are arranged, such as in a pair or a line.
    pub(crate) form: Form,
    /// The number that a clue carries.
    pub(crate) number: Number,
    /// Refuses a clue that has the right form but makes no sense. The error is printed after the clue's title.
    pub(crate) validate: fn(&Clue, Shape) -> Result<(), String>,
    /// Tests a finished grid. It works from the rule's meaning, and never from the lowering.
    pub(crate) check: fn(&Clue, &FinishedGrid) -> Result<(), Breach>,
    /// Lowers a clue: it states the clue as primitive constraints, which are all that a solver sees.
    pub(crate) lower: fn(&Clue, &Setting, &mut Lowering),
    /// The changes to a board under which the clue keeps its meaning.
    pub(crate) symmetries: fn(&Clue, Shape) -> Symmetries,
    /// The clue after a mirroring or transposition, given where each cell goes.
    pub(crate) image: fn(&Clue, &[Cell]) -> Clue,
    /// Draws a clue in the rule's conventional look.
    pub(crate) draw: fn(&Clue, &mut Sketch),
}

impl Definition {
    /// A rule with no data and no drawing, under which digits may not be renamed. Its check always fails, so a rule
    /// that forgets to supply one is noticed.
    pub(super) const DEFAULTS: Self = Self {
        name: "",
        noun: "",
        statement: "",
        key: Key::None,
        form: Form::Switch,
        number: Number::None,
        validate: |_, _| Ok(()),
        check: |_, _| Err(Breach::Whole),
        lower: |_, _, _| {},
        symmetries: |_, _| Symmetries::FIXED_DIGITS,
        image: Clue::moved,
        draw: |_, _| {},
    };

    /// What a sentence calls the rule as a whole: `thermometers`, `the anti-knight rule`.
    pub(crate) fn label(&self) -> String {
        match self.form {
            Form::Switch | Form::Regions => format!("the {}", self.noun),
            Form::Data => format!("`{}` rules", self.name),
            _ => format!("{}s", self.noun),
        }
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Definition {}

impl Hash for Definition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Where a rule stands in the JSON of f-puzzles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    /// It has no key of its own there.
    None,
    /// In the field of this name.
    Field(&'static str),
    /// As this word in the list `negative`.
    Negative(&'static str),
}
