//! A sum over a sum, which is the form of every mean and ratio in the statistics.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

/// Adding two adds their numerators and their denominators. A mean has 1 in the denominator for each item.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Fraction {
    pub numerator: f64,
    pub denominator: f64,
}

impl Fraction {
    pub(super) fn new(numerator: f64, denominator: f64) -> Self {
        Self { numerator, denominator }
    }

    /// One item of a mean.
    pub(super) fn item(value: f64) -> Self {
        Self::new(value, 1.0)
    }

    pub(super) fn value(self) -> Option<f64> {
        Some(self.numerator / self.denominator).filter(|value| value.is_finite())
    }

    pub(super) fn inverse(self) -> Self {
        Self::new(self.denominator, self.numerator)
    }
}

impl Add for Fraction {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.numerator + other.numerator, self.denominator + other.denominator)
    }
}

impl AddAssign for Fraction {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Fraction {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
