//! All the rules of one board, and the primitives that they come down to.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::figures::{Figure, Sketch};
use super::layout::Layout;
use super::primitives::Relation;
use super::{BoardError, Cage, Cell, Clue, FinishedGrid, Form, House, Rule, Setting, Shape, SumSelection, Symmetries};

/// The shape and rules of a board. A clone is cheap and shares the data.
///
/// A solver need not know the [`Rule`]s by name: all but [`Rule::Clue`] come down to [`houses`](Self::houses),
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
    /// This is `None` for classic rules, so that threads making millions of boards share no reference count.
    variant: Option<Arc<Variant>>,
}

#[derive(Debug)]
struct Variant {
    rules: Vec<Rule>,
    /// The same rules as clues, in order and as a set.
    clues: Vec<Clue>,
    clue_set: HashSet<Clue>,
    regions: Option<Vec<u8>>,
    /// Reading, writing and checking a board need no layout, so it is made when a solver first asks.
    layout: OnceLock<Layout>,
}

impl Rules {
    /// Rows, columns and boxes alone.
    pub const fn classic(shape: Shape) -> Self {
        Self { shape, variant: None }
    }

    /// The classic rules and `extra`, which must fit the shape.
    pub fn new(shape: Shape, extra: impl IntoIterator<Item = Rule>) -> Result<Self, BoardError> {
        let mut rules = Vec::new();
        let mut clues = Vec::new();
        let mut clue_set = HashSet::new();
        let mut regions = None;
        for rule in extra {
            let clue = rule.to_clue();
            if !clue_set.insert(clue.clone()) {
                continue;
            }
            if let Rule::Jigsaw(jigsaw) = &rule
                && regions.replace(jigsaw.clone()).is_some()
            {
                return Err(BoardError::new("a board can have only one set of jigsaw regions"));
            }
            validate(&clue, shape).map_err(BoardError::new)?;
            rules.push(rule);
            clues.push(clue);
        }
        let variant = Variant { rules, clues, clue_set, regions, layout: OnceLock::new() };
        Ok(Self { shape, variant: (!variant.rules.is_empty()).then(|| Arc::new(variant)) })
    }

    /// These rules and some more.
    pub(crate) fn extended(&self, more: impl IntoIterator<Item = Rule>) -> Result<Self, BoardError> {
        Self::new(self.shape, self.extra().iter().cloned().chain(more))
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
        self.setting().regions.is_none() && self.shape().box_rows() > 1 && self.shape().box_columns() > 1
    }

    /// The rules beyond the classic ones, as they were given.
    pub fn extra(&self) -> &[Rule] {
        self.variant.as_ref().map_or(&[], |variant| &variant.rules)
    }

    /// The same rules in the same order, each as a definition and its data.
    pub(crate) fn clues(&self) -> &[Clue] {
        self.variant.as_ref().map_or(&[], |variant| &variant.clues)
    }

    /// The groups of cells that hold every digit once: the rows, the columns, the boxes or jigsaw regions, then the
    /// rest.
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

    /// What the rules demand beyond distinct digits, cage sums and the digits that a cell allows.
    pub(crate) fn relations(&self) -> &[Relation] {
        &self.layout().relations
    }

    /// The same rules with a layout that holds some of their implied sums too.
    pub(super) fn with_implied(&self, wanted: SumSelection) -> Self {
        let Some(variant) = &self.variant else { return self.clone() };
        let layout = OnceLock::from(self.layout().with_implied(self.shape, variant.clues.len(), wanted));
        let variant = Variant {
            rules: variant.rules.clone(),
            clues: variant.clues.clone(),
            clue_set: variant.clue_set.clone(),
            regions: variant.regions.clone(),
            layout,
        };
        Self { shape: self.shape, variant: Some(Arc::new(variant)) }
    }

    /// Whether a clue that the board does not have yet would be valid on it, and is satisfied by this full grid.
    pub(crate) fn is_kept(&self, clue: &Clue, grid: &[u8]) -> bool {
        (clue.definition.validate)(clue, self.shape).is_ok()
            && (clue.definition.check)(clue, &FinishedGrid { grid, setting: self.setting() }).is_ok()
    }

    /// The rules in sentences, each rule once. Classic rules need none.
    pub(crate) fn statement(&self) -> String {
        let mut seen = HashSet::new();
        let sentences = self.clues().iter().map(|clue| {
            let value = clue.values.first().map(u32::to_string).unwrap_or_default();
            clue.definition.statement.replace("{value}", &value)
        });
        sentences.filter(|sentence| seen.insert(sentence.clone())).collect::<Vec<_>>().join(" ")
    }

    /// The clues as plain shapes.
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let mut sketch = Sketch { setting: self.setting(), figures: Vec::new() };
        for clue in self.clues() {
            (clue.definition.draw)(clue, &mut sketch);
        }
        sketch.figures
    }

    /// The changes to a board that every rule allows.
    pub(super) fn symmetries(&self) -> Symmetries {
        let of_each = self.clues().iter().map(|clue| (clue.definition.symmetries)(clue, self.shape));
        of_each.fold(Symmetries::ALL, Symmetries::and)
    }

    pub(crate) fn setting(&self) -> Setting<'_> {
        let variant = self.variant.as_deref();
        let regions = variant.and_then(|variant| variant.regions.as_deref());
        Setting { shape: self.shape, regions, clues: variant.map(|variant| &variant.clue_set) }
    }

    /// The layout, which is built on first use. All classic boards of one shape share theirs.
    pub(crate) fn layout(&self) -> &Layout {
        const SIDES: usize = Shape::MAX_SIZE + 1;
        static CLASSIC: [OnceLock<Box<Layout>>; SIDES * SIDES] = [const { OnceLock::new() }; SIDES * SIDES];
        match &self.variant {
            Some(variant) => variant.layout.get_or_init(|| Layout::new(&self.setting(), &variant.clues)),
            None => CLASSIC[self.shape.box_rows() * SIDES + self.shape.box_columns()]
                .get_or_init(|| Box::new(Layout::new(&self.setting(), &[]))),
        }
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.extra() == other.extra()
    }
}

impl Eq for Rules {}

fn validate(clue: &Clue, shape: Shape) -> Result<(), String> {
    let definition = clue.definition;
    if clue.all_cells().any(|cell| cell >= shape.cells()) {
        return Err(format!("one of the {} has a cell outside the {1}x{1} board", definition.label(), shape.size()));
    }
    let fits = || {
        definition.form.validate(&clue.cells, &clue.second_cells, shape)?;
        if definition.form != Form::Regions {
            definition.number.validate(&clue.values)?;
        }
        (definition.validate)(clue, shape)
    };
    fits().map_err(|cause| format!("{} {cause}", clue.title(shape)))
}
