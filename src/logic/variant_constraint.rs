//! The constraints of a variant as the techniques use them: cage sums, thermometers, dots and the like, each with
//! its propagator and its name in a sentence.

use crate::board::{Board, Cage, Cell, Digits, Rules, Shape};
use crate::model::{Primitive, Relation, written_equation};
use crate::solver::Cause;

#[derive(Clone)]
pub(super) enum VariantConstraint {
    /// A cage with a sum, and its index among the cages.
    Cage(usize, Cage),
    Relation(Relation),
}

impl VariantConstraint {
    pub(super) fn all_of(rules: &Rules) -> Vec<Self> {
        let cages = rules.cages().iter().enumerate().filter(|(_, cage)| cage.sum().is_some());
        let cages = cages.map(|(index, cage)| Self::Cage(index, cage.clone()));
        cages.chain(rules.relations().iter().cloned().map(Self::Relation)).collect()
    }

    /// The sums that follow from the houses and the given sums, the shortest first.
    pub(super) fn implied_by(rules: &Rules) -> Vec<Self> {
        let mut sums = Self::all_of(Board::empty(rules.clone()).with_implied_sums().rules());
        sums.retain(|sum| match sum {
            Self::Cage(index, _) => *index >= rules.cages().len(),
            Self::Relation(relation) => relation.rule >= rules.clues().len(),
        });
        sums.sort_by_key(|sum| sum.cells().len());
        sums
    }

    /// An implied sum written out, such as `r1c6 - r2c9 = 2`.
    pub(super) fn equation(&self, shape: Shape) -> String {
        let (weights, total) = match self {
            Self::Cage(_, cage) => (vec![1; cage.cells().len()], cage.sum().map_or(0, i64::from)),
            Self::Relation(Relation { primitive: Primitive::Linear(sum), .. }) => (sum.weights.clone(), sum.total),
            Self::Relation(_) => unreachable!("an implied sum is a cage or an equation"),
        };
        written_equation(self.cells().iter().copied().zip(weights), total, shape.size())
    }

    pub(super) fn cells(&self) -> &[Cell] {
        match self {
            Self::Cage(_, cage) => cage.cells(),
            Self::Relation(relation) => relation.cells(),
        }
    }

    /// Runs the propagator: for each of its cells, the digits that remain possible, given the `digits` of every cell.
    /// At a dead end, every set is empty.
    pub(super) fn supported(&self, digits: &[Digits]) -> impl Iterator<Item = (Cell, Digits)> + use<'_> {
        let mut kept = match self {
            Self::Cage(_, cage) => cage.supported(digits),
            Self::Relation(relation) => relation.supported(digits),
        };
        if kept.iter().any(|digits| digits.is_empty()) {
            kept.fill(Digits::NONE);
        }
        self.cells().iter().copied().zip(kept)
    }

    pub(super) fn is_broken(&self, digits: &[Digits]) -> bool {
        self.supported(digits).any(|(_, kept)| kept.is_empty())
    }

    /// The cause to report when it is broken.
    pub(super) fn cause(&self) -> Cause {
        match self {
            Self::Cage(index, _) => Cause::CageSum(*index),
            Self::Relation(relation) => Cause::Rule(relation.rule),
        }
    }

    /// What a sentence calls it, such as `the thermometer at r1c2`.
    pub(super) fn title(&self, rules: &Rules) -> String {
        match self {
            Self::Cage(_, cage) => {
                let sum = cage.sum().map(|sum| format!(" of {sum}")).unwrap_or_default();
                format!("the cage{sum} at {}", rules.shape().cell_name(cage.cells()[0]))
            }
            Self::Relation(relation) => rules.clues()[relation.rule].title(rules.shape()),
        }
    }
}
