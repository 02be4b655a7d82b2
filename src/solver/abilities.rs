//! A solver's abilities: the boards, rules and tasks that it takes. It refuses any other, so that no rule is ignored.

use super::{Limit, Task};
use crate::board::{Board, Clue, Shape, rules};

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
    needs_boxes: bool,
    pub(crate) marks: bool,
    pub(crate) houses: bool,
    pub(crate) pairs: bool,
    pub(crate) cages: bool,
    /// The domains and relations of a model, which every other rule comes down to.
    relations: bool,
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
            needs_boxes: false,
            marks: false,
            houses: false,
            pairs: false,
            cages: false,
            relations: false,
            counts: true,
            refutes: true,
        }
    }

    /// Boards with any rule, for a solver that works from the domains and constraints of [`Board::model`].
    pub const fn every_rule() -> Self {
        Self { relations: true, ..Self::classic().with_marks().with_houses().with_pairs().with_cages() }
    }

    /// Boards with at most `largest_size` rows.
    pub(crate) const fn up_to_size(self, largest_size: usize) -> Self {
        Self { largest_size, ..self }
    }

    /// No Latin squares.
    pub(crate) const fn only_with_boxes(self) -> Self {
        Self { needs_boxes: true, ..self }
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
        let Self { marks, houses, pairs, cages, relations, .. } = *self;
        [
            ("marks", marks),
            ("houses", houses),
            ("pairs", pairs),
            ("cages", cages),
            ("tables", relations),
            ("sequences", relations),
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
        if self.needs_boxes && !board.rules().has_boxes() {
            return Some("it solves only boards with boxes".into());
        }
        if !self.counts && task.limit() != Limit::FIRST {
            return Some("it cannot count solutions, and needs a limit of 1".into());
        }
        if !self.marks && board.marks().is_some() {
            return Some("it does not handle pencil marks".into());
        }
        board.rules().clues().iter().find_map(|clue| self.refusal_of_clue(clue))
    }

    fn refusal_of_clue(&self, clue: &Clue) -> Option<String> {
        let kinds = [
            (&rules::diagonal::FALLING, self.houses, "diagonals"),
            (&rules::diagonal::RISING, self.houses, "diagonals"),
            (&rules::windoku::RULE, self.houses, "windoku"),
            (&rules::disjoint_groups::RULE, self.houses, "disjoint groups"),
            (&rules::jigsaw::RULE, self.houses, "jigsaw regions"),
            (&rules::extra_region::RULE, self.houses, "extra regions"),
            (&rules::anti_knight::RULE, self.pairs, "the anti-knight rule"),
            (&rules::anti_king::RULE, self.pairs, "the anti-king rule"),
            (&rules::differ::RULE, self.pairs, "pairs that differ"),
            (&rules::cage::RULE, self.cages, "cages"),
        ];
        match kinds.into_iter().find(|&(definition, ..)| std::ptr::eq(definition, clue.definition)) {
            Some((_, is_able, name)) => (!is_able).then(|| does_not_handle(name)),
            None => (!self.relations).then(|| does_not_handle(&clue.definition.label())),
        }
    }
}

fn does_not_handle(what: &str) -> String {
    format!("it does not handle {what}")
}
