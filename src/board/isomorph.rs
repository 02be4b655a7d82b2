//! Isomorphs: the same puzzle with its lines and digits in another order.
//!
//! An isomorph has as many solutions as its original, yet a solver may find it far easier or harder.

use super::{Board, Cage, Cell, Digits, Grid, Rule, Rules, Shape};
use crate::random::Random;

/// A way to move the cells and rename the digits of one board.
#[derive(Debug, Clone)]
pub(crate) struct Isomorphism {
    /// Where each cell goes.
    cells: Vec<Cell>,
    /// What each digit becomes; 0 stays 0.
    digits: Vec<u8>,
}

impl Isomorphism {
    /// Draws a symmetry that `rules` allow.
    ///
    /// Classic rules let bands, and the lines within a band, go in any order. Other rules depend on
    /// which cells are near each other, so the board is only mirrored. Sums pin the digits.
    pub(crate) fn random(rules: &Rules, random: &mut Random) -> Self {
        let shape = rules.shape();
        let size = shape.size();
        let mut lines = |per_band: usize| -> Vec<usize> {
            if rules.is_classic() {
                let bands = random.permutation(size / per_band).into_iter();
                bands
                    .flat_map(|band| random.permutation(per_band).into_iter().map(move |i| band * per_band + i))
                    .collect()
            } else if random.below(2) == 0 || !mirrors(rules) {
                (0..size).collect()
            } else {
                (0..size).rev().collect()
            }
        };
        let (rows, columns) = (lines(shape.box_rows()), lines(shape.box_columns()));
        let transpose = shape.box_rows() == shape.box_columns() && random.below(2) == 1;
        let (down, across) = if transpose { (1, size) } else { (size, 1) };
        let cells = (0..shape.cells()).map(|cell| rows[cell / size] * down + columns[cell % size] * across).collect();
        let mut digits: Vec<u8> = (0..=size as u8).collect();
        if !rules.has_sums() {
            random.shuffle(&mut digits[1..]);
        }
        Self { cells, digits }
    }

    /// The image of givens or of a solution.
    pub(crate) fn grid(&self, grid: &[u8]) -> Grid {
        self.moved(grid.iter().map(|&digit| self.digits[usize::from(digit)])).into()
    }

    /// The image of the board for whose rules this symmetry was drawn.
    pub(crate) fn board(&self, board: &Board) -> Board {
        let rules = board.rules().extra().iter().map(|rule| self.rule(rule, board.shape()));
        let rename = |set: &Digits| set.iter().map(|digit| self.digits[usize::from(digit)]).collect();
        Board {
            rules: Rules::new(board.shape(), rules).expect("a symmetry keeps rules valid"),
            givens: self.grid(board.givens()),
            marks: board.marks().map(|marks| self.moved(marks.iter().map(rename)).into()),
        }
    }

    fn moved<T: Clone + Default>(&self, values: impl Iterator<Item = T>) -> Vec<T> {
        let mut moved = vec![T::default(); self.cells.len()];
        self.cells.iter().zip(values).for_each(|(&cell, value)| moved[cell] = value);
        moved
    }

    fn rule(&self, rule: &Rule, shape: Shape) -> Rule {
        let all = |cells: &[Cell]| cells.iter().map(|&cell| self.cells[cell]).collect();
        let swaps_diagonals = ![0, shape.cells() - 1].contains(&self.cells[0]);
        match rule {
            Rule::FallingDiagonal if swaps_diagonals => Rule::RisingDiagonal,
            Rule::RisingDiagonal if swaps_diagonals => Rule::FallingDiagonal,
            Rule::Jigsaw(regions) => Rule::Jigsaw(self.moved(regions.iter().copied())),
            Rule::Region(cells) => Rule::Region(all(cells)),
            Rule::Differ(a, b) => Rule::Differ(self.cells[*a], self.cells[*b]),
            Rule::Cage(cage) => Rule::Cage(Cage::new(all(cage.cells()), cage.sum())),
            Rule::FallingDiagonal
            | Rule::RisingDiagonal
            | Rule::Windoku
            | Rule::DisjointGroups
            | Rule::AntiKnight
            | Rule::AntiKing => rule.clone(),
        }
    }
}

/// Windows sit off centre unless the boxes are square.
fn mirrors(rules: &Rules) -> bool {
    rules.shape().box_rows() == rules.shape().box_columns() || !rules.extra().contains(&Rule::Windoku)
}

impl Board {
    /// The same puzzle in another orientation, with as many solutions. The seed picks which.
    pub fn isomorph(&self, seed: u64) -> Board {
        Isomorphism::random(self.rules(), &mut Random::new(seed)).board(self)
    }
}
