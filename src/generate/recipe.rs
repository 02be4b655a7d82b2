//! A recipe: what kind of puzzle to generate. It also refuses the requests that no puzzle can meet.

use std::ops::Range;
use std::str::FromStr;
use std::time::Duration;

use super::difficulty::DifficultyTarget;
use super::errors::GenerateError;
use super::recipe_rule::RecipeRule;
use super::symmetry::Symmetry;
use super::variant_clues::why_no_line;
use crate::backends::auto;
use crate::board::{Board, Rule, Rules, Shape};

/// How many classic 9x9 puzzles are made together.
const BATCH_SIZE: usize = 256;

/// How many solutions a puzzle is to have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Solutions {
    /// None, although no givens clash
    None,
    /// Exactly one
    One,
    /// Two or more
    Many,
    /// At least one: givens are taken away blindly, which is fast on any classic board
    Any,
}

impl Solutions {
    pub(crate) const NAMED: &[(&str, Self)] =
        &[("none", Self::None), ("one", Self::One), ("many", Self::Many), ("any", Self::Any)];
}

/// What kind of puzzle to make.
#[derive(Debug, Clone)]
pub struct Recipe {
    pub(crate) shape: Shape,
    pub(crate) rules: Vec<RecipeRule>,
    pub(crate) symmetry: Symmetry,
    pub(crate) solutions: Solutions,
    /// Exactly this many givens. Without it, givens are removed until no more can be.
    pub(crate) givens: Option<usize>,
    /// Whether to insist that no single given can be removed. A target number of givens or a symmetry may otherwise
    /// leave one that is not needed.
    pub(crate) minimal: bool,
    pub(crate) difficulty: DifficultyTarget,
    /// The time allowed for one puzzle.
    pub(crate) timeout: Duration,
}

/// A number of givens, or their share of the cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Givens {
    Count(usize),
    Percent(f64),
}

impl Givens {
    /// The count on a board. A share comes to the nearest count that the symmetry allows.
    pub(crate) fn count(self, shape: Shape, symmetry: Symmetry) -> usize {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => symmetry.nearest_count(shape.size(), percent / 100.0 * shape.cells() as f64),
        }
    }
}

impl FromStr for Givens {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Ok(count) = text.parse() {
            return Ok(Self::Count(count));
        }
        match text.strip_suffix('%').map(str::parse::<f64>) {
            Some(Ok(percent)) if (0.0..=100.0).contains(&percent) => Ok(Self::Percent(percent)),
            _ => Err("write a number such as 30, or a share of the cells such as 45%".into()),
        }
    }
}

impl Recipe {
    /// Classic puzzles with one solution, from which givens are removed until no more can be. With no symmetry and no
    /// target number of givens, that makes each puzzle minimal without any further check.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            rules: Vec::new(),
            symmetry: Symmetry::None,
            solutions: Solutions::One,
            givens: None,
            minimal: false,
            difficulty: DifficultyTarget::default(),
            timeout: Duration::from_secs(60),
        }
    }

    /// Cuts a range of puzzles into those that are best made together. Only puzzles that share their rules, and go to a
    /// vector kernel, gain from a batch. It is smaller where each takes long, so that threads share the work evenly.
    pub(crate) fn batches(&self, indexes: Range<u64>) -> impl Iterator<Item = Range<u64>> + use<> {
        let shares_rules = self.rules.iter().all(|rule| matches!(rule, RecipeRule::Fixed(_) | RecipeRule::Latin));
        let together = match self.fixed_rules().map(Board::empty) {
            Ok(board) if shares_rules && auto::takes_in_batches(&board) => match board.size() {
                ..=9 if board.rules().is_classic() => BATCH_SIZE,
                ..=9 => BATCH_SIZE / 8,
                _ => BATCH_SIZE / 16,
            },
            _ => 1,
        };
        let end = indexes.end;
        indexes.step_by(together).map(move |first| first..end.min(first.saturating_add(together as u64)))
    }

    /// Whether the puzzles are Latin squares. The recipe's shape then gives only their size.
    pub(super) fn is_latin(&self) -> bool {
        self.rules.iter().any(RecipeRule::is_latin)
    }

    /// The shape of the puzzles. Boxes that are one row high add nothing to the rows.
    fn board_shape(&self) -> Shape {
        if self.is_latin() { self.shape.without_boxes() } else { self.shape }
    }

    /// The rules that every puzzle shares.
    pub(crate) fn fixed_rules(&self) -> Result<Rules, String> {
        let fixed =
            self.rules.iter().filter_map(|rule| if let RecipeRule::Fixed(rules) = rule { Some(rules) } else { None });
        Rules::new(self.board_shape(), fixed.flatten().cloned()).map_err(|error| error.to_string())
    }

    /// Whether the rules ask only that digits differ.
    fn lets_digits_swap(&self) -> bool {
        self.rules.iter().all(|rule| match rule {
            RecipeRule::Fixed(rules) => !rules.iter().any(|rule| matches!(rule, Rule::Clue(_))),
            RecipeRule::Jigsaw | RecipeRule::Latin => true,
            RecipeRule::Killer | RecipeRule::Futoshiki | RecipeRule::KenKen | RecipeRule::Clues(..) => false,
        })
    }

    fn is_classic_9x9(&self) -> bool {
        // An empty `Fixed` list adds no rule, so it leaves the puzzle classic.
        self.shape == Shape::CLASSIC && self.rules.iter().all(|rule| *rule == RecipeRule::Fixed(Vec::new()))
    }

    /// Refuses at once what no amount of time would make.
    pub(super) fn check(&self) -> Result<(), GenerateError> {
        self.contradiction().map_or(Ok(()), |why| Err(GenerateError::Impossible(why)))
    }

    fn contradiction(&self) -> Option<String> {
        let size = self.shape.size();
        let cells = self.shape.cells();
        let unique = self.solutions == Solutions::One;
        if self.minimal && !unique {
            return Some("only a puzzle with one solution can be minimal".into());
        }
        if let Some(why) = self.difficulty.contradiction(unique, !self.rules.is_empty()) {
            return Some(why);
        }
        let mut drawn = self.rules.iter().flat_map(RecipeRule::drawn);
        if let Some(why) = drawn.find_map(|definition| why_no_line(definition, self.shape)) {
            return Some(why);
        }
        let Some(givens) = self.givens else {
            return (self.solutions == Solutions::Any)
                .then(|| "with any number of solutions, say how many givens".into());
        };
        if givens > cells {
            return Some(format!("a {size}x{size} board has {cells} cells, too few for {givens} givens"));
        }
        let nearest = self.symmetry.nearest_count(size, givens as f64);
        if nearest != givens {
            Some(format!("no pattern of {givens} givens has this symmetry; {nearest} can"))
        } else if unique && self.is_classic_9x9() && givens < 17 {
            // McGuire, Tugemann and Civario proved it by exhaustive search in 2012.
            Some("no classic 9x9 puzzle with one solution has fewer than 17 givens".into())
        } else if unique && self.lets_digits_swap() && givens < size - 1 {
            Some(format!(
                "with fewer than {} givens two digits are missing, and can swap places in any solution",
                size - 1
            ))
        } else if self.solutions == Solutions::Many && givens > cells - 4 {
            Some(format!("two solutions differ in at least four cells, which leaves at most {} givens", cells - 4))
        } else if self.solutions == Solutions::None && givens == cells {
            Some("a full grid whose givens do not clash is its own solution".into())
        } else if self.solutions == Solutions::None && givens == 0 {
            Some("the puzzle is spoilt by a wrong given, so it needs at least one".into())
        } else if self.minimal && givens > cells - size {
            Some("a full row always has a given to spare, so a minimal puzzle has a blank in each".into())
        } else {
            None
        }
    }
}
