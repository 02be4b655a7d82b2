//! Rules as people name them, and the three kinds of data that they all come down to.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::layout::Layout;
use super::{BoardError, Cage, Cell, House, Shape};

/// A rule beyond rows, columns and boxes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The diagonal from top left to bottom right holds every digit.
    FallingDiagonal,
    /// The diagonal from bottom left to top right holds every digit.
    RisingDiagonal,
    /// The box-sized windows, set one cell in and one cell apart, each hold every digit.
    Windoku,
    /// The cells at the same place in each box hold every digit.
    DisjointGroups,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Regions replace the boxes. It holds the region of each cell, counted from 0.
    Jigsaw(Vec<u8>),
    /// These cells, as many as there are digits, hold every digit.
    Region(Vec<Cell>),
    /// These two cells differ.
    Differ(Cell, Cell),
    /// A killer cage.
    Cage(Cage),
}

#[cfg(test)]
impl Rule {
    /// Every rule that needs no data.
    pub(crate) const NAMED: [Self; 6] = [
        Self::FallingDiagonal,
        Self::RisingDiagonal,
        Self::Windoku,
        Self::DisjointGroups,
        Self::AntiKnight,
        Self::AntiKing,
    ];
}

/// The shape and rules of a board. A clone is cheap and shares the data.
///
/// A solver need not know the [`Rule`]s by name: they all come down to [`houses`](Self::houses),
/// [`pairs`](Self::pairs) and [`cages`](Self::cages).
///
/// ```
/// use sudoku_arena::{Rule, Rules, Shape};
///
/// let rules = Rules::new(Shape::CLASSIC, [Rule::FallingDiagonal, Rule::RisingDiagonal])?;
/// assert_eq!(rules.houses().len(), 29);
/// # Ok::<(), sudoku_arena::BoardError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Rules {
    shape: Shape,
    /// Classic rules hold nothing, so that threads making millions of boards share no reference count.
    variant: Option<Arc<Variant>>,
}

#[derive(Debug)]
struct Variant {
    rules: Vec<Rule>,
    layout: Layout,
}

impl Rules {
    /// Rows, columns and boxes alone.
    pub const fn classic(shape: Shape) -> Self {
        Self { shape, variant: None }
    }

    /// The classic rules and `extra`, which must fit the shape.
    pub fn new(shape: Shape, extra: impl IntoIterator<Item = Rule>) -> Result<Self, BoardError> {
        let mut seen = std::collections::HashSet::new();
        let rules: Vec<Rule> = extra.into_iter().filter(|rule| seen.insert(rule.clone())).collect();
        if rules.is_empty() {
            return Ok(Self::classic(shape));
        }
        if rules.iter().filter(|rule| matches!(rule, Rule::Jigsaw(_))).count() > 1 {
            return Err(BoardError::new("a board can have only one set of jigsaw regions"));
        }
        rules.iter().try_for_each(|rule| validate(rule, shape))?;
        let layout = Layout::new(shape, &rules);
        Ok(Self { shape, variant: Some(Arc::new(Variant { rules, layout })) })
    }

    /// The shape of the board.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether there is nothing but rows, columns and boxes.
    pub const fn is_classic(&self) -> bool {
        self.variant.is_none()
    }

    /// Whether there are boxes to draw. A jigsaw has none, and a box that is one row or column adds nothing.
    pub(crate) fn has_boxes(&self) -> bool {
        let is_jigsaw = self.extra().iter().any(|rule| matches!(rule, Rule::Jigsaw(_)));
        !is_jigsaw && self.shape().box_rows() > 1 && self.shape().box_columns() > 1
    }

    /// The rules beyond the classic ones, as they were given.
    pub fn extra(&self) -> &[Rule] {
        self.variant.as_ref().map_or(&[], |variant| &variant.rules)
    }

    /// The groups of cells that hold every digit once: the rows, the columns, the boxes or jigsaw regions, then the rest.
    pub fn houses(&self) -> &[House] {
        &self.layout().houses
    }

    /// The pairs of cells that differ although they share no house.
    pub fn pairs(&self) -> &[(Cell, Cell)] {
        &self.layout().pairs
    }

    /// The groups of cells with distinct digits and perhaps a sum.
    pub fn cages(&self) -> &[Cage] {
        &self.layout().cages
    }

    /// The cells that must differ from `cell`, through a house, a pair or a cage.
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.layout().peers()[cell]
    }

    pub(crate) fn has_sums(&self) -> bool {
        !self.is_classic() && self.cages().iter().any(|cage| cage.sum().is_some())
    }

    pub(crate) fn layout(&self) -> &Layout {
        const SIDES: usize = Shape::MAX_SIZE + 1;
        static CLASSIC: [OnceLock<Box<Layout>>; SIDES * SIDES] = [const { OnceLock::new() }; SIDES * SIDES];
        match &self.variant {
            Some(variant) => &variant.layout,
            None => CLASSIC[self.shape.box_rows() * SIDES + self.shape.box_columns()]
                .get_or_init(|| Box::new(Layout::new(self.shape, &[]))),
        }
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.extra() == other.extra()
    }
}

impl Eq for Rules {}

fn validate(rule: &Rule, shape: Shape) -> Result<(), BoardError> {
    let size = shape.size();
    let refuse = |why: String| Err(BoardError::new(why));
    match rule {
        Rule::Jigsaw(regions) if regions.len() != shape.cells() => {
            refuse(format!("the jigsaw gives a region to {} cells, and the board has {}", regions.len(), shape.cells()))
        }
        Rule::Jigsaw(regions) => {
            let cells_in = |region: usize| regions.iter().filter(|&&other| usize::from(other) == region).count();
            match (0..size).find(|&region| cells_in(region) != size) {
                Some(region) => {
                    refuse(format!("jigsaw region {} has {} cells, and needs {size}", region + 1, cells_in(region)))
                }
                None => Ok(()),
            }
        }
        Rule::Windoku if shape.box_rows() == 1 || shape.box_columns() == 1 => {
            refuse("windoku needs a board with boxes".into())
        }
        Rule::Region(cells) if cells.len() != size => {
            refuse(format!("an extra region has {} cells, and needs {size}", cells.len()))
        }
        Rule::Region(cells) => validate_cells("an extra region", cells, shape),
        Rule::Differ(a, b) => validate_cells("a pair", &[*a, *b], shape),
        Rule::Cage(cage) if !(1..=size).contains(&cage.cells().len()) => {
            refuse(format!("a cage has {} cells, and needs from 1 to {size}", cage.cells().len()))
        }
        Rule::Cage(cage) => validate_cells("a cage", cage.cells(), shape),
        _ => Ok(()),
    }
}

fn validate_cells(what: &str, cells: &[Cell], shape: Shape) -> Result<(), BoardError> {
    let mut seen = BTreeSet::new();
    for &cell in cells {
        if cell >= shape.cells() {
            return Err(BoardError::new(format!("{what} has a cell outside the {0}x{0} board", shape.size())));
        }
        if !seen.insert(cell) {
            return Err(BoardError::new(format!("{what} holds {} twice", shape.cell_name(cell))));
        }
    }
    Ok(())
}
