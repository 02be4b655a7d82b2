//! A solver's abilities: the boards, rules and tasks that it takes. It refuses any other, so that no rule is ignored.

use super::{Limit, Task};
use crate::board::{Board, Primitive, Rule, Rules, Shape};

/// The boards and tasks that a solver takes.
///
/// ```
/// use sudoku_arena::{Abilities, Shape};
///
/// let nine_by_nine_finder = Abilities::classic().only(Shape::CLASSIC).without_counting();
/// assert!(!nine_by_nine_finder.counts());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Abilities {
    pub(crate) shape: Option<Shape>,
    largest_size: usize,
    pub(crate) marks: bool,
    pub(crate) houses: bool,
    pub(crate) pairs: bool,
    pub(crate) cages: bool,
    /// Domains and tables, which are enough for rules such as thermometers and dots.
    tables: bool,
    /// Linear equations and regular constraints, which the other rules need.
    pub(crate) sequences: bool,
    counts: bool,
    refutes: bool,
}

impl Abilities {
    /// The reason to reject the answer "no solution" from a solver that has declared that it cannot prove that.
    pub(crate) const VOID_REFUTATION: &str =
        "it claimed that there is no solution, which it declares that it cannot prove";

    /// Classic boards of any shape, with counting and proofs that there is no solution.
    ///
    /// Each kind of rule is opted into by name, so a solver never meets a kind that is newer than it.
    pub const fn classic() -> Self {
        Self {
            shape: None,
            largest_size: Shape::MAX_SIZE,
            marks: false,
            houses: false,
            pairs: false,
            cages: false,
            tables: false,
            sequences: false,
            counts: true,
            refutes: true,
        }
    }

    /// Every kind of rule that there is today.
    pub(crate) const fn every_rule() -> Self {
        Self { tables: true, sequences: true, ..Self::classic().with_marks().with_houses().with_pairs().with_cages() }
    }

    /// No rule that comes down to a linear equation or a regular constraint.
    pub(crate) const fn without_sequences(self) -> Self {
        Self { sequences: false, ..self }
    }

    /// Boards with at most `largest_size` rows.
    pub(crate) const fn up_to_size(self, largest_size: usize) -> Self {
        Self { largest_size, ..self }
    }

    /// Boards of this shape and no other.
    pub const fn only(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// It respects pencil marks.
    pub const fn with_marks(self) -> Self {
        Self { marks: true, ..self }
    }

    /// It takes its houses from the rules, and so solves diagonals, windoku and jigsaws.
    pub const fn with_houses(self) -> Self {
        Self { houses: true, ..self }
    }

    /// It keeps pairs of cells different, and so solves anti-knight and anti-king.
    pub const fn with_pairs(self) -> Self {
        Self { pairs: true, ..self }
    }

    /// It solves killer cages.
    pub const fn with_cages(self) -> Self {
        Self { cages: true, ..self }
    }

    /// It finds one solution, and cannot look for a second.
    pub const fn without_counting(self) -> Self {
        Self { counts: false, ..self }
    }

    /// It can find a solution, but never rule one out; so it cannot count either.
    pub const fn without_refuting(self) -> Self {
        Self { refutes: false, ..self.without_counting() }
    }

    /// Whether it can count solutions, and so prove uniqueness.
    pub const fn counts(&self) -> bool {
        self.counts
    }

    /// Whether it can prove that there is no solution.
    pub const fn refutes(&self) -> bool {
        self.refutes
    }

    /// The most rows that the solver takes, or `None` if it takes boards of every size.
    pub(crate) fn size_limit(&self) -> Option<usize> {
        Some(self.shape.map_or(self.largest_size, |shape| shape.size())).filter(|&size| size < Shape::MAX_SIZE)
    }

    /// Each kind of constraint beyond the classic rules, and whether it handles that kind.
    pub(crate) fn by_kind(&self) -> [(&'static str, bool); 6] {
        let Self { marks, houses, pairs, cages, tables, sequences, .. } = *self;
        [
            ("marks", marks),
            ("houses", houses),
            ("pairs", pairs),
            ("cages", cages),
            ("tables", tables),
            ("sequences", sequences),
        ]
    }

    /// Whether it takes this board and this task.
    pub fn takes(&self, board: &Board, task: &Task) -> bool {
        self.refusal(board, task).is_none()
    }

    /// Why this board or task is beyond the solver, if it is.
    #[inline]
    pub(crate) fn refusal(&self, board: &Board, task: &Task) -> Option<String> {
        if let Some(shape) = self.shape.filter(|&shape| shape != board.shape()) {
            return Some(format!("it solves only {0}x{0} boards with {shape} boxes", shape.size()));
        }
        if board.size() > self.largest_size {
            return Some(format!("it solves only boards up to {0}x{0}", self.largest_size));
        }
        if !self.counts && task.limit() != Limit::FIRST {
            return Some("it cannot count solutions, and needs a limit of 1".into());
        }
        if !self.marks && board.marks().is_some() {
            return Some("it does not handle pencil marks".into());
        }
        if board.rules().is_classic() { None } else { self.refusal_of_rules(board.rules()) }
    }

    fn refusal_of_rules(&self, rules: &Rules) -> Option<String> {
        let refuse = |what: &str| format!("it does not handle {what}");
        let by_name = rules.extra().iter().find_map(|rule| {
            let (able, name) = match rule {
                Rule::FallingDiagonal | Rule::RisingDiagonal => (self.houses, "diagonals"),
                Rule::Windoku => (self.houses, "windoku"),
                Rule::DisjointGroups => (self.houses, "disjoint groups"),
                Rule::Jigsaw(_) => (self.houses, "jigsaw regions"),
                Rule::Region(_) => (self.houses, "extra regions"),
                Rule::AntiKnight => (self.pairs, "the anti-knight rule"),
                Rule::AntiKing => (self.pairs, "the anti-king rule"),
                Rule::Differ(..) => (self.pairs, "pairs that differ"),
                Rule::Cage(_) => (self.cages, "cages"),
                Rule::Clue(clue) => return (!self.tables).then(|| refuse(&clue.definition.label())),
            };
            (!able).then(|| refuse(name))
        });
        let by_primitive = || {
            let beyond = rules.relations().iter().find(|relation| match relation.primitive {
                Primitive::Table(_) => false,
                Primitive::Linear(_) | Primitive::Regular(_) => !self.sequences,
            })?;
            Some(refuse(&rules.clues().get(beyond.rule).map_or("implied sums".into(), |clue| clue.definition.label())))
        };
        let by_size = || rules.layout().is_oversized.then(|| "the board's rules are too many to model".into());
        by_name.or_else(by_primitive).or_else(by_size)
    }
}
