//! The symmetries that a rule allows: whether the board may be mirrored, and how its digits may be renamed.
//!
//! An isomorph uses only the symmetries that every clue of its board allows.

/// The changes to a board that a clue allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Symmetries {
    /// Whether the board may be mirrored or transposed.
    pub(super) reflections: bool,
    pub(super) renaming: Renaming,
}

/// How the digits may be renamed, from the least freedom to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Renaming {
    None,
    /// Only by swapping the lowest with the highest, the second lowest with the second highest, and so on.
    Reversal,
    Any,
}

impl Symmetries {
    pub(super) const ALL: Self = Self { reflections: true, renaming: Renaming::Any };
    pub(super) const REVERSIBLE_DIGITS: Self = Self { reflections: true, renaming: Renaming::Reversal };
    pub(super) const FIXED_DIGITS: Self = Self { reflections: true, renaming: Renaming::None };
    pub(super) const NONE: Self = Self { reflections: false, renaming: Renaming::None };

    /// What both allow.
    pub(super) fn and(self, other: Self) -> Self {
        Self { reflections: self.reflections && other.reflections, renaming: self.renaming.min(other.renaming) }
    }
}
