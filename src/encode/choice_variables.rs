//! The yes-or-no variables that the models share. There is one for each choice, which is a digit in a cell.

use std::ops::Range;

use crate::model::{Cage, CageSum, Cell, Digits, HouseKind, Model, Table};

/// Which choices get a variable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Only the candidates of blank cells. The givens are then no part of the model.
    Reduced,
    /// Every digit in every cell. The model is the same for all puzzles, except for the constraints that fix the
    /// givens.
    Full,
}

impl Scope {
    /// Each scope by name, the default first.
    pub(crate) const NAMED: &[(&str, Self)] = &[("reduced", Self::Reduced), ("full", Self::Full)];
}

/// What a group of choices stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GroupKind {
    /// The digits of this cell: exactly one is chosen.
    Cell(Cell),
    /// The places in this house for this digit: exactly one is chosen.
    House(usize, u8),
    /// The places in this cage for this digit: at most one is chosen.
    Cage(usize, u8),
    /// Digits of two cells that do not go together: at most one is chosen.
    Pair,
}

impl GroupKind {
    /// Whether one choice of the group must be made.
    pub(crate) fn is_required(self) -> bool {
        matches!(self, Self::Cell(_) | Self::House(..))
    }

    /// Whether it belongs to a cell, a row, a column, or a box or region. Each choice is in one group of each.
    pub(crate) fn is_basic(self, model: Model) -> bool {
        match self {
            Self::Cell(_) => true,
            Self::House(house, _) => model.houses()[house].kind() != HouseKind::Extra,
            Self::Cage(..) | Self::Pair => false,
        }
    }
}

/// The choices of a board, numbered from 0 by cell and then by digit.
#[derive(Debug)]
pub(crate) struct Choices<'a> {
    pub(crate) model: Model<'a>,
    /// The digit of each cell that is left out of the model, and 0 where a cell has choices.
    settled: Vec<u8>,
    /// The digits that have a choice in each cell.
    offered: Vec<Digits>,
    /// What each cell may hold: its settled digit, or those that it is offered.
    digits: Vec<Digits>,
    /// The number of each cell's first choice.
    first: Vec<usize>,
    list: Vec<(Cell, u8)>,
}

impl<'a> Choices<'a> {
    pub(crate) fn new(model: Model<'a>, scope: Scope) -> Self {
        let cells = model.cells();
        let (mut settled, mut offered) = match scope {
            Scope::Reduced => (model.givens().to_vec(), candidates_beside_givens(model)),
            Scope::Full => (vec![0; cells], vec![model.digits(); cells]),
        };
        let digits = offered.clone();
        for (settled, offered) in settled.iter_mut().zip(&mut offered) {
            // A given that clashes stays in the model as a cell with no choice, or the clash would vanish.
            if offered.is_empty() {
                *settled = 0;
            } else if *settled != 0 {
                *offered = Digits::NONE;
            }
        }
        Self::numbered(model, settled, offered, digits)
    }

    /// The choices that a user's model mentions. A given whose choice it leaves out is settled.
    pub(super) fn mentioned(model: Model<'a>, mentions: impl IntoIterator<Item = (Cell, u8)>) -> Self {
        let mut offered = vec![Digits::NONE; model.cells()];
        for (cell, digit) in mentions {
            offered[cell] |= Digits::only(digit);
        }
        let mut settled = vec![0; model.cells()];
        let mut digits = offered.clone();
        for (cell, &given) in model.givens().iter().enumerate() {
            if given != 0 && !offered[cell].contains(given) {
                settled[cell] = given;
                digits[cell] |= Digits::only(given);
            }
        }
        Self::numbered(model, settled, offered, digits)
    }

    fn numbered(model: Model<'a>, settled: Vec<u8>, offered: Vec<Digits>, digits: Vec<Digits>) -> Self {
        let mut first = Vec::with_capacity(model.cells());
        let mut list = Vec::new();
        for (cell, offered) in offered.iter().enumerate() {
            first.push(list.len());
            list.extend(offered.iter().map(|digit| (cell, digit)));
        }
        Self { model, settled, offered, digits, first, list }
    }

    /// A choice's name as a variable of an LP file, such as `r1c2_3`.
    pub(crate) fn name(&self, choice: usize) -> String {
        let (cell, digit) = self.list[choice];
        format!("{}_{digit}", self.model.cell_name(cell))
    }

    /// The cell and digit of each choice.
    pub(crate) fn list(&self) -> &[(Cell, u8)] {
        &self.list
    }

    pub(crate) fn of_cell(&self, cell: Cell) -> Range<usize> {
        self.first[cell]..self.first[cell] + self.offered[cell].len()
    }

    /// The digit of a cell that is no part of the model, and otherwise 0.
    pub(crate) fn settled(&self, cell: Cell) -> u8 {
        self.settled[cell]
    }

    /// What each cell may hold in this model.
    pub(crate) fn digits(&self) -> &[Digits] {
        &self.digits
    }

    /// The choices that put one of `digits` in `cell`.
    pub(crate) fn among(&self, cell: Cell, digits: Digits) -> impl Iterator<Item = usize> {
        self.of_cell(cell).filter(move |&choice| digits.contains(self.list[choice].1))
    }

    /// Each choice that a table restricts, with the choices of the table's other cell that go with it.
    pub(crate) fn supports(&self, table: &Table) -> impl Iterator<Item = (usize, impl Iterator<Item = usize>)> {
        [0, 1].into_iter().flat_map(move |side| {
            let other = table.cells[1 - side];
            self.of_cell(table.cells[side]).filter_map(move |choice| {
                let partners = table.partners(side, self.list[choice].1);
                (!(self.digits[other] - partners).is_empty()).then(|| (choice, self.among(other, partners)))
            })
        })
    }

    /// The choice that puts `digit` in `cell`, if there is one.
    pub(crate) fn number(&self, cell: Cell, digit: u8) -> Option<usize> {
        let smaller = self.offered[cell] & Digits::up_to(usize::from(digit) - 1);
        self.offered[cell].contains(digit).then(|| self.first[cell] + smaller.len())
    }

    /// The choices that put `digit` in one of `cells`.
    pub(crate) fn places(&self, cells: &[Cell], digit: u8) -> impl Iterator<Item = usize> {
        cells.iter().filter_map(move |&cell| self.number(cell, digit))
    }

    /// Visits each group in which no two choices may be made together. These groups say all the rules, except
    /// for sums and relations.
    pub(crate) fn try_for_each_group<E>(
        &self,
        mut visit: impl FnMut(GroupKind, &[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut members = Vec::new();
        for cell in (0..self.settled.len()).filter(|&cell| self.settled[cell] == 0) {
            members.clear();
            members.extend(self.of_cell(cell));
            visit(GroupKind::Cell(cell), &members)?;
        }
        let mut by_digit = |cells: &[Cell], digits: Digits, kind: &dyn Fn(u8) -> GroupKind| {
            for digit in digits.iter() {
                members.clear();
                members.extend(self.places(cells, digit));
                visit(kind(digit), &members)?;
            }
            Ok(())
        };
        for (index, house) in self.model.houses().iter().enumerate() {
            let settled = house.cells().iter().map(|&cell| self.settled[cell]).collect();
            by_digit(house.cells(), self.model.digits() - settled, &|digit| GroupKind::House(index, digit))?;
        }
        for (index, cage) in self.model.cages().iter().enumerate() {
            by_digit(cage.cells(), self.offered_in(cage), &|digit| GroupKind::Cage(index, digit))?;
        }
        for &(a, b) in self.model.pairs() {
            by_digit(&[a, b], self.offered[a] & self.offered[b], &|_| GroupKind::Pair)?;
        }
        Ok(())
    }

    /// The choices that the givens and domains force on (true) or off (false). A reduced model has none.
    pub(crate) fn pinned(&self) -> impl Iterator<Item = (usize, bool)> {
        self.list.iter().enumerate().flat_map(|(choice, &(cell, digit))| {
            let given = self.model.givens()[cell] == digit;
            let struck = !self.model.domain_if_blank(cell).contains(digit);
            given.then_some((choice, true)).into_iter().chain(struck.then_some((choice, false)))
        })
    }

    /// What the choices in a cage must add up to, if it has a sum.
    pub(crate) fn sum(&self, cage: &Cage) -> Option<CageSum> {
        Some(CageSum::remaining_in(cage.cells(), cage.sum()?, &self.settled, self.offered_in(cage)))
    }

    /// The grid that these choices make. A faulty model may give a cell several digits, and that cell is left blank.
    pub(crate) fn grid(&self, made: impl IntoIterator<Item = usize>) -> Vec<u8> {
        let mut grid = self.settled.clone();
        let mut overfilled = Vec::new();
        for choice in made {
            let (cell, digit) = self.list[choice];
            if grid[cell] != 0 && grid[cell] != digit {
                overfilled.push(cell);
            }
            grid[cell] = digit;
        }
        for cell in overfilled {
            grid[cell] = 0;
        }
        grid
    }

    /// The choices that make this grid.
    pub(crate) fn made_in(&self, grid: &[u8]) -> impl Iterator<Item = usize> {
        grid.iter().enumerate().filter(|&(_, &digit)| digit != 0).filter_map(|(cell, &digit)| self.number(cell, digit))
    }

    fn offered_in(&self, cage: &Cage) -> Digits {
        cage.cells().iter().fold(Digits::NONE, |union, &cell| union | self.offered[cell])
    }
}

/// The candidates, without those that a table forbids because of the given in its other cell. A reduced model has no
/// variable for the given, so this is applied beforehand.
fn candidates_beside_givens(model: Model) -> Vec<Digits> {
    let mut candidates = model.candidates();
    for relation in model.relations() {
        for &cell in relation.cells().iter().filter(|&&cell| model.givens()[cell] != 0) {
            if let Some((other, partners)) = relation.partners_beside(cell, model.givens()[cell]) {
                candidates[other] &= partners;
            }
        }
    }
    candidates
}
