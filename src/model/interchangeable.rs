//! The digits that a model cannot tell apart. Renaming them among themselves turns one solution into another.

use super::{Digits, Model};

impl Model<'_> {
    /// Whether the constraints say only that cells differ, and nothing of sums or of particular digits.
    pub(crate) fn only_differs(self) -> bool {
        self.relations().is_empty() && self.cages().iter().all(|cage| cage.sum().is_none())
    }

    /// The largest set of interchangeable digits, such as those that no given uses. It has at least one digit.
    pub(crate) fn interchangeable_digits(self) -> Digits {
        if !self.only_differs() {
            return Digits::only(1);
        }
        let domains = self.domains();
        let are_alike = |a: u8, b: u8| domains.iter().all(|domain| domain.contains(a) == domain.contains(b));
        let alike = |digit: u8| self.digits().iter().filter(|&other| are_alike(digit, other)).collect::<Digits>();
        self.digits().iter().map(alike).max_by_key(|digits| digits.len()).expect("a model has digits")
    }
}
