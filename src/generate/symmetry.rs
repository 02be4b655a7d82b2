//! The symmetries that the pattern of givens can have, such as the half turn of newspaper puzzles.

use smallvec::{SmallVec, smallvec};

use crate::board::Cell;

/// The cells that a symmetry makes givens or blanks together.
pub(super) type Orbit = SmallVec<[Cell; 8]>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symmetry {
    None,
    /// The same after half a turn, as in newspapers
    Rotate180,
    /// The same after a quarter of a turn
    Rotate90,
    /// Left mirrors right
    Mirror,
    /// Top mirrors bottom
    Flip,
    /// Mirrored in the falling diagonal
    Diagonal,
    /// Every turn and mirror at once
    Full,
}

impl Symmetry {
    pub(crate) const NAMED: &[(&str, Self)] = &[
        ("none", Self::None),
        ("rotate-180", Self::Rotate180),
        ("rotate-90", Self::Rotate90),
        ("mirror", Self::Mirror),
        ("flip", Self::Flip),
        ("diagonal", Self::Diagonal),
        ("full", Self::Full),
    ];

    /// The cell and its images, in rising order.
    pub(super) fn orbit(self, cell: Cell, size: usize) -> Orbit {
        if self == Self::None {
            return smallvec![cell];
        }
        let (row, column) = (cell / size, cell % size);
        let (row_back, column_back) = (size - 1 - row, size - 1 - column);
        let turns = [(column, row_back), (row_back, column_back), (column_back, row)];
        let mirrors = [(row, column_back), (row_back, column), (column, row), (column_back, row_back)];
        let (turns, mirrors) = match self {
            Self::None => (&turns[..0], &mirrors[..0]),
            Self::Rotate180 => (&turns[1..2], &mirrors[..0]),
            Self::Rotate90 => (&turns[..], &mirrors[..0]),
            Self::Mirror => (&turns[..0], &mirrors[0..1]),
            Self::Flip => (&turns[..0], &mirrors[1..2]),
            Self::Diagonal => (&turns[..0], &mirrors[2..3]),
            Self::Full => (&turns[..], &mirrors[..]),
        };
        let mut orbit: Orbit = turns.iter().chain(mirrors).map(|(row, column)| row * size + column).collect();
        orbit.push(cell);
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// Whether a cell is the first of its orbit, and so stands for it.
    pub(super) fn leads(self, cell: Cell, size: usize) -> bool {
        self == Self::None || self.orbit(cell, size)[0] == cell
    }

    /// The number of givens nearest to `wanted` that a pattern with this symmetry can have.
    pub(super) fn nearest_count(self, size: usize, wanted: f64) -> usize {
        if self == Self::None {
            return wanted.round() as usize;
        }
        // Which counts are a sum of the sizes of some orbits: the usual table for subset sums.
        let mut possible = vec![false; size * size + 1];
        possible[0] = true;
        for cell in (0..size * size).filter(|&cell| self.leads(cell, size)) {
            let step = self.orbit(cell, size).len();
            for count in (step..possible.len()).rev() {
                possible[count] |= possible[count - step];
            }
        }
        let distance = |&count: &usize| (count as f64 - wanted).abs();
        let counts = (0..possible.len()).filter(|&count| possible[count]);
        counts.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }
}
