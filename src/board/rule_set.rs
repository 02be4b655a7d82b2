//! All the rules of one board, and the primitives that they come down to.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::data::Palette;
use super::figures::{Figure, Sketch};
use super::{BoardError, Cage, Cell, Clue, Definition, FinishedGrid, Form, House, Rule, Setting, Shape, Symmetries};
use crate::model::{HouseKind, Lowering, ModelError, Network, Relation, Source};
use crate::support::deadline::Deadline;

/// The shape and rules of a board. A clone is cheap and shares the data.
///
/// A solver need not know the [`Rule`]s by name: all but [`Rule::Clue`] come down to [`houses`](Self::houses),
/// [`pairs`](Self::pairs) and [`cages`](Self::cages), and every rule to the board's [`Model`](crate::Model).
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
    clues: Arc<Clues>,
    /// Reading, writing and checking a board need no network, so it is made when a solver first asks.
    network: OnceLock<Network>,
}

/// The clues of a board, with what they need to know of each other.
#[derive(Debug)]
struct Clues {
    list: Vec<Clue>,
    regions: Option<Vec<u8>>,
    marked_cells: HashSet<(&'static Definition, Cell)>,
    /// The list in its public form, once a caller has asked for that.
    as_rules: OnceLock<Vec<Rule>>,
}

impl Rules {
    /// Rows, columns and boxes alone.
    pub const fn classic(shape: Shape) -> Self {
        Self { shape, variant: None }
    }

    /// The classic rules and `extra`, which must fit the shape.
    pub fn new(shape: Shape, extra: impl IntoIterator<Item = Rule>) -> Result<Self, BoardError> {
        Self::of_clues(shape, extra.into_iter().map(Clue::from))
    }

    /// The classic rules and these clues, without those that are given twice.
    pub(crate) fn of_clues(shape: Shape, clues: impl IntoIterator<Item = Clue>) -> Result<Self, BoardError> {
        let list = without_repeats(clues.into_iter().collect());
        if list.is_empty() {
            return Ok(Self::classic(shape));
        }
        let mut regions = None;
        let mut marked_cells = HashSet::new();
        for clue in &list {
            if clue.definition.form == Form::Regions && regions.is_some() {
                return Err(BoardError::new("a board can have only one set of jigsaw regions"));
            }
            validate(clue, shape).map_err(BoardError::new)?;
            match clue.definition.form {
                Form::Regions => regions = Some(clue.values.iter().map(|&region| region as u8).collect()),
                Form::Cell => _ = marked_cells.insert((clue.definition, clue.cells[0])),
                _ => {}
            }
        }
        let clues = Arc::new(Clues { list, regions, marked_cells, as_rules: OnceLock::new() });
        Ok(Self { shape, variant: Some(Arc::new(Variant { clues, network: OnceLock::new() })) })
    }

    /// These rules and some more.
    pub(crate) fn extended(&self, more: impl IntoIterator<Item = impl Into<Clue>>) -> Result<Self, BoardError> {
        Self::of_clues(self.shape, self.clues().iter().cloned().chain(more.into_iter().map(Into::into)))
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
        let Some(variant) = &self.variant else { return &[] };
        variant.clues.as_rules.get_or_init(|| self.clues().iter().cloned().map(Rule::from).collect())
    }

    /// The same rules in the same order, each as a definition and its data.
    pub(crate) fn clues(&self) -> &[Clue] {
        self.variant.as_ref().map_or(&[], |variant| &variant.clues.list)
    }

    /// The groups of cells that hold every digit once: the rows, the columns, the boxes or jigsaw regions, then the
    /// rest.
    pub fn houses(&self) -> &[House] {
        &self.network().houses
    }

    /// The pairs of cells that differ although they share no house.
    pub fn pairs(&self) -> &[(Cell, Cell)] {
        &self.network().pairs
    }

    /// The groups of cells with distinct digits and perhaps a sum.
    pub fn cages(&self) -> &[Cage] {
        &self.network().cages
    }

    /// The cells that must differ from `cell`, through a house, a pair or a cage.
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.network().peers()[cell]
    }

    /// What the rules demand beyond distinct digits, cage sums and the digits that a cell allows.
    pub(crate) fn relations(&self) -> &[Relation] {
        &self.network().relations
    }

    /// The same rules with a network that holds some of their implied sums too.
    pub(super) fn with_implied(&self, most: usize) -> Self {
        let Some(variant) = &self.variant else { return self.clone() };
        let network = OnceLock::from(self.network().with_implied(most));
        Self { shape: self.shape, variant: Some(Arc::new(Variant { clues: Arc::clone(&variant.clues), network })) }
    }

    /// Whether a clue that the board does not have yet would be valid on it, and is satisfied by this full grid.
    pub(crate) fn is_kept(&self, clue: &Clue, grid: &[u8]) -> bool {
        (clue.definition.validate)(clue, self.shape).is_ok()
            && (clue.definition.check)(clue, &FinishedGrid { grid, setting: self.setting() }).is_ok()
    }

    /// The rules in sentences, each rule once. Classic rules need none.
    pub(crate) fn statement(&self) -> String {
        let mut seen = HashSet::new();
        let mut palette = Palette::default();
        let sentences = self.clues().iter().map(|clue| {
            if clue.definition.form == Form::Data {
                return palette.statement(clue, self.shape);
            }
            let value = clue.values.first().map(u32::to_string).unwrap_or_default();
            clue.definition.statement.replace("{value}", &value)
        });
        sentences.filter(|sentence| seen.insert(sentence.clone())).collect::<Vec<_>>().join(" ")
    }

    /// The clues as plain shapes.
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let mut sketch = Sketch { setting: self.setting(), figures: Vec::new(), palette: Palette::default() };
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
        let clues = self.variant.as_ref().map(|variant| &*variant.clues);
        Setting {
            shape: self.shape,
            regions: clues.and_then(|clues| clues.regions.as_deref()),
            clues: self.clues(),
            marked_cells: clues.map(|clues| &clues.marked_cells),
        }
    }

    /// The network, which is built on first use. All classic boards of one shape share theirs.
    pub(crate) fn network(&self) -> &Network {
        const SIDES: usize = Shape::MAX_SIZE + 1;
        static CLASSIC: [OnceLock<Box<Network>>; SIDES * SIDES] = [const { OnceLock::new() }; SIDES * SIDES];
        match &self.variant {
            Some(variant) => variant.network.get_or_init(|| self.lower(None)),
            None => CLASSIC[self.shape.box_rows() * SIDES + self.shape.box_columns()]
                .get_or_init(|| Box::new(self.lower(None))),
        }
    }

    /// The network, if it lacks no relation and is built by the deadline.
    pub(super) fn whole_network(&self, deadline: Deadline) -> Result<&Network, ModelError> {
        if let Some(variant) = self.variant.as_ref().filter(|variant| variant.network.get().is_none()) {
            let network = self.lower(Some(deadline));
            // A caller with more time may yet finish it, so a network that was cut short is not kept.
            if network.failure == Some(ModelError::OutOfTime) {
                return Err(ModelError::OutOfTime);
            }
            variant.network.get_or_init(|| network);
        }
        let network = self.network();
        network.failure.clone().map_or(Ok(network), Err)
    }

    /// States the rows, the columns, the boxes and every clue as primitives.
    fn lower(&self, deadline: Option<Deadline>) -> Network {
        let setting = self.setting();
        let size = setting.size();
        let mut lowering = Lowering::new(size, deadline);
        lowering.partition(HouseKind::Row, "row", |cell| cell / size);
        lowering.partition(HouseKind::Column, "column", |cell| cell % size);
        let box_name = if setting.regions.is_some() { "region" } else { "box" };
        lowering.partition(HouseKind::Box, box_name, |cell| setting.region_of(cell));
        for clue in self.clues() {
            (clue.definition.lower)(clue, &setting, &mut lowering);
            lowering.end_clue(Source { title: clue.title(self.shape), cells: clue.cells.clone() });
        }
        Network::from(lowering)
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.clues() == other.clues()
    }
}

impl Eq for Rules {}

/// The first of each set of equal clues.
fn without_repeats(clues: Vec<Clue>) -> Vec<Clue> {
    let mut seen = HashSet::with_capacity(clues.len());
    let is_first: Vec<bool> = clues.iter().map(|clue| seen.insert(clue)).collect();
    clues.into_iter().zip(is_first).filter_map(|(clue, is_first)| is_first.then_some(clue)).collect()
}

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
