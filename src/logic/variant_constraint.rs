//! The constraints of a variant as the techniques use them: cage sums, thermometers, dots and the like, each with
//! its propagator and its name in a sentence.

use std::sync::Arc;

use super::propagator::Propagator;
use crate::board::{Board, Cell, Digits, Rules, Shape};
use crate::model::{DiagramBuilder, Equation, Primitive, Relation, Table, written_equation};
use crate::solver::Cause;

/// The most states in the making of all the diagrams of a board's clues, and of any one.
const MOST_STATES: usize = 500_000;
const MOST_STATES_OF_ONE: usize = 5_000;
/// A killer has hundreds of implied sums, so only the smallest get a diagram.
const MOST_STATES_OF_IMPLIED_SUM: usize = 200;

#[derive(Clone)]
pub(super) struct VariantConstraint {
    cells: Vec<Cell>,
    /// The cage or the clue that it comes from.
    cause: Cause,
    /// Its equation, if it is a sum.
    sum: Option<Equation>,
    propagator: Arc<Propagator>,
}

impl VariantConstraint {
    /// The cages with a sum, the relations, and then each line of tables as a whole.
    pub(super) fn all_of(rules: &Rules) -> Vec<Self> {
        let empty = Board::empty(rules.clone());
        let Ok(model) = empty.model() else { return Vec::new() };
        let graphs = model.relations().iter().filter(|relation| !matches!(relation.primitive, Primitive::Table(_)));
        let most_states = MOST_STATES_OF_ONE.min(MOST_STATES / (1 + model.cages().len() + graphs.count()));
        let builder = DiagramBuilder { model, candidates: &model.domains(), knows_peers: true, most_states };
        let mut constraints = Self::cages_and_relations(builder, 0, 0);
        let clues = model.relations().chunk_by(|a, b| a.rule == b.rule);
        constraints.extend(clues.filter_map(|relations| Self::of_tables(relations, builder)));
        constraints
    }

    /// The sums that follow from the houses and the given sums, the shortest first.
    pub(super) fn implied_by(rules: &Rules) -> Vec<Self> {
        let implied = Board::empty(rules.clone()).with_implied_sums();
        let Ok(model) = implied.model() else { return Vec::new() };
        let candidates = &model.domains();
        let builder = DiagramBuilder { model, candidates, knows_peers: true, most_states: MOST_STATES_OF_IMPLIED_SUM };
        let mut sums = Self::cages_and_relations(builder, rules.cages().len(), rules.relations().len());
        sums.sort_by_key(|sum| sum.cells.len());
        sums
    }

    /// The model's cages with a sum and its relations, from these indexes on.
    fn cages_and_relations(builder: DiagramBuilder, first_cage: usize, first_relation: usize) -> Vec<Self> {
        let mut constraints = Vec::new();
        for (index, cage) in builder.model.cages().iter().enumerate().skip(first_cage) {
            if let Some(total) = cage.sum() {
                constraints.push(Self {
                    cells: cage.cells().to_vec(),
                    cause: Cause::CageSum(index),
                    sum: Some(Equation::plain_sum(cage.cells(), total.into())),
                    propagator: Arc::new(Propagator::of_cage(cage, total, builder)),
                });
            }
        }
        for relation in &builder.model.relations()[first_relation..] {
            constraints.push(Self {
                cells: relation.cells().to_vec(),
                cause: Cause::Rule(relation.rule),
                sum: if let Primitive::Linear(equation) = &relation.primitive { Some(equation.clone()) } else { None },
                propagator: Arc::new(Propagator::of_relation(relation, builder)),
            });
        }
        constraints
    }

    /// The tables among the cells of one clue, taken together. `relations` are that clue's.
    fn of_tables(relations: &[Relation], builder: DiagramBuilder) -> Option<Self> {
        let rule = relations[0].rule;
        let cells = &builder.model.source(rule)?.cells;
        let tables: Vec<&Table> = relations.iter().filter_map(|relation| table_among(cells, relation)).collect();
        if tables.is_empty() || cells.len() > 2 * builder.model.size() {
            return None;
        }
        let propagator = Arc::new(Propagator::of_diagram(builder.tables(cells, &tables)?));
        Some(Self { cells: cells.clone(), cause: Cause::Rule(rule), sum: None, propagator })
    }

    /// An implied sum written out, such as `r1c6 - r2c9 = 2`.
    pub(super) fn equation(&self, shape: Shape) -> String {
        let sum = self.sum.as_ref().expect("an implied sum is a cage or an equation");
        written_equation(sum.terms(), sum.total, shape.size())
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Runs the propagator: for each of its cells, the digits that remain possible, given the `digits` of every cell.
    /// At a dead end, every set is empty.
    pub(super) fn supported(&self, digits: &[Digits]) -> impl Iterator<Item = (Cell, Digits)> + use<'_> {
        self.cells.iter().copied().zip(self.propagator.filter(&self.cells, digits).kept)
    }

    /// The digits that its cells are known to hold, however it is satisfied.
    pub(super) fn needed(&self, digits: &[Digits]) -> Digits {
        self.propagator.filter(&self.cells, digits).needed
    }

    pub(super) fn is_broken(&self, digits: &[Digits]) -> bool {
        self.supported(digits).any(|(_, kept)| kept.is_empty())
    }

    /// The cause to report when it is broken.
    pub(super) fn cause(&self) -> Cause {
        self.cause
    }

    /// What a sentence calls it, such as `the thermometer at r1c2`.
    pub(super) fn title(&self, rules: &Rules) -> String {
        if let Cause::Rule(rule) = self.cause {
            return rules.clues()[rule].title(rules.shape());
        }
        let sum = self.sum.as_ref().map(|sum| format!(" of {}", sum.total)).unwrap_or_default();
        format!("the cage{sum} at {}", rules.shape().cell_name(self.cells[0]))
    }
}

fn table_among<'a>(cells: &[Cell], relation: &'a Relation) -> Option<&'a Table> {
    match &relation.primitive {
        Primitive::Table(table) if table.cells.iter().all(|cell| cells.contains(cell)) => Some(table),
        Primitive::Table(_) | Primitive::Linear(_) | Primitive::Regular(_) => None,
    }
}
