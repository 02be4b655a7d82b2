//! A board's primitives as stages of propagators, and the loop that runs the first stage that is due.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use super::combined_sums::combined_sums;
use super::digit_sets::DigitSets;
use super::groups::{CagePropagator, HousePropagator};
use super::masks::{CellSet, for_each_cell, set_of};
use super::position::{CellMasks, Position};
use super::stage::Stage;
use super::sum_bounds::groupings_by_house;
use super::sums::{GroupedSum, MaskTables};
use super::tables::{TablePropagator, supports_of};
use crate::model::{Diagram, DiagramBuilder, Digits, Equation, Model, Primitive, Relation, Table};

/// The most states in the making of one decision diagram.
const MOST_STATES: usize = 5_000;

/// The stages, in the order in which they run. Those that strike the most for their cost come first.
pub(super) struct Stages<'a> {
    tables: Stage<TablePropagator>,
    cages: Stage<CagePropagator>,
    sums: Stage<GroupedSum>,
    houses: Stage<HousePropagator>,
    diagrams: Stage<Diagram>,
    /// The diagrams that know which of their cells are peers. They are far larger, and are added only if need be.
    diagrams_with_peers: Stage<Diagram>,
    /// The relations that have no tuned propagator.
    others: Stage<&'a Relation>,
    /// For each cell, the cells that must differ from it.
    peers: Vec<CellMasks>,
}

impl<'a> Stages<'a> {
    pub(super) fn new(model: Model<'a>) -> Self {
        let mut stages = Self {
            tables: Stage::new(),
            cages: Stage::new(),
            sums: Stage::new(),
            houses: Stage::new(),
            diagrams: Stage::new(),
            diagrams_with_peers: Stage::new(),
            others: Stage::new(),
            peers: model.peers().iter().map(|peers| CellMasks::covering(peers)).collect(),
        };
        let digit_sets = stages.add_cages(model);
        stages.add_tables(model, &digit_sets);
        for house in model.houses() {
            stages.houses.add(house.cells(), HousePropagator { cells: house.cells().to_vec() });
        }
        stages.add_relations(model);
        stages
    }

    /// The cells of each propagator.
    pub(super) fn scopes(&self) -> impl Iterator<Item = CellSet> {
        let groups = self.cages.scopes().chain(self.houses.scopes());
        self.tables
            .scopes()
            .chain(groups)
            .chain(self.sums.scopes())
            .chain(self.diagrams.scopes())
            .chain(self.others.scopes())
    }

    /// Adds a propagator for each cage whose possible sets of digits are few enough to list. It returns the cells and
    /// the sets of each such cage.
    fn add_cages(&mut self, model: Model) -> Vec<(CellSet, Arc<DigitSets>)> {
        let mut cages = Vec::from_iter(model.cages());
        cages.sort_by_key(|cage| cage.cells().len());
        let mut known = HashMap::new();
        let mut added = Vec::new();
        for cage in cages {
            let count = cage.cells().len();
            let sets = match cage.sum() {
                Some(total) => {
                    let list = || Arc::new(DigitSets::with_sum(count, total, model.size()));
                    Some(Arc::clone(known.entry((count, total)).or_insert_with(list)))
                }
                None => DigitSets::within_tables(model, cage.cells()).map(Arc::new),
            };
            if let Some(sets) = sets {
                added.push((set_of(cage.cells()), Arc::clone(&sets)));
                self.cages.add(cage.cells(), CagePropagator { cells: cage.cells().to_vec(), sets });
            }
        }
        added
    }

    /// Adds the tables, except those that a cage's sets of digits already enforce, as on a renban line.
    fn add_tables(&mut self, model: Model, cages: &[(CellSet, Arc<DigitSets>)]) {
        let is_enforced = |table: &Table| {
            cages.iter().any(|(cells, sets)| set_of(&table.cells) & !cells == 0 && sets.all_satisfy(table))
        };
        let mut known = HashMap::new();
        for relation in model.relations() {
            if let Primitive::Table(table) = &relation.primitive
                && !is_enforced(table)
            {
                let partners: Vec<Digits> = model.digits().iter().map(|digit| table.partners(0, digit)).collect();
                let supports = known.entry(partners).or_insert_with(|| Arc::new(supports_of(table, model.size())));
                self.tables.add(&table.cells, TablePropagator { cells: table.cells, supports: Arc::clone(supports) });
            }
        }
    }

    fn add_relations(&mut self, model: Model<'a>) {
        let mask_tables = Arc::new(MaskTables::new(model.size()));
        let candidates = &model.candidates();
        let builder = DiagramBuilder { model, candidates, knows_peers: false, most_states: MOST_STATES };
        let mut relations = Vec::from_iter(model.relations());
        relations.sort_by_key(|relation| relation.cells().len());
        for relation in relations {
            match &relation.primitive {
                Primitive::Table(_) => {}
                Primitive::Linear(equation) => self.add_equation(model, relation, equation, &mask_tables),
                Primitive::Regular(regular) => match builder.regular(regular) {
                    Some(diagram) => self.diagrams.add(relation.cells(), diagram),
                    None => self.others.add(relation.cells(), relation),
                },
            }
        }
        for equation in combined_sums(model) {
            for sum in groupings_by_house(model, &equation, &mask_tables) {
                self.sums.add(&equation.cells, sum);
            }
        }
    }

    /// Adds the diagrams that know their peers, over the candidates that propagation leaves at the `root`.
    pub(super) fn add_diagrams_with_peers(&mut self, model: Model, root: &Position) {
        let mut propagated = root.clone();
        if self.propagate(&mut propagated, root.open, &mut 0).is_err() {
            return;
        }
        let candidates: Vec<Digits> = (0..model.cells()).map(|cell| Digits(propagated.mask(cell).into())).collect();
        let builder = DiagramBuilder { model, candidates: &candidates, knows_peers: true, most_states: MOST_STATES };
        for relation in model.relations() {
            if let Primitive::Regular(regular) = &relation.primitive
                && let Some(diagram) = builder.regular(regular)
            {
                self.diagrams_with_peers.add(relation.cells(), diagram);
            }
        }
    }

    /// Adds the propagators of an equation. The first groups its terms by which cells are peers. A clue's equation that
    /// is longer than a house is also grouped by each kind of house.
    fn add_equation(
        &mut self,
        model: Model,
        relation: &'a Relation,
        equation: &Equation,
        mask_tables: &Arc<MaskTables>,
    ) {
        match GroupedSum::new(equation, |a, b| self.peers[a].0[b] != 0, mask_tables) {
            Some(sum) => self.sums.add(relation.cells(), sum),
            None => self.others.add(relation.cells(), relation),
        }
        let is_implied = model.source(relation.rule).is_none();
        if equation.cells.len() > model.size() && !is_implied {
            for sum in groupings_by_house(model, equation, mask_tables) {
                self.sums.add(relation.cells(), sum);
            }
        }
    }

    /// Propagates the changes to the `changed` cells until no stage has anything to do, and adds the
    /// propagator calls to `work`. At a dead end, the error holds the cells to blame.
    #[inline(always)]
    pub(super) fn propagate(&self, position: &mut Position, changed: CellSet, work: &mut u64) -> Result<(), CellSet> {
        // For each stage, the cells that have changed since it last ran.
        let mut changes = [changed; 7];
        let mut earlier = position.masks;
        loop {
            self.strike_settled_digits(position)?;
            let changed = position.changed_since(&earlier);
            earlier = position.masks;
            for cells in &mut changes {
                *cells |= changed;
            }
            let [for_tables, for_cages, for_sums, for_houses, for_diagrams, for_others, for_diagrams_with_peers] =
                &mut changes;
            if self.tables.watches_any(*for_tables) {
                self.tables.run(take(for_tables), &self.peers, position, work)?;
            } else if self.cages.watches_any(*for_cages) {
                self.cages.run(take(for_cages), &self.peers, position, work)?;
            } else if self.sums.watches_any(*for_sums) {
                self.sums.run(take(for_sums), &self.peers, position, work)?;
            } else if self.houses.watches_any(*for_houses) {
                self.houses.run(take(for_houses), &self.peers, position, work)?;
            } else if self.diagrams.watches_any(*for_diagrams) {
                self.diagrams.run(take(for_diagrams), &self.peers, position, work)?;
            } else if self.others.watches_any(*for_others) {
                self.others.run(take(for_others), &self.peers, position, work)?;
            } else if self.diagrams_with_peers.watches_any(*for_diagrams_with_peers) {
                self.diagrams_with_peers.run(take(for_diagrams_with_peers), &self.peers, position, work)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Strikes the digit of each newly settled cell from its peers. The error holds the cells that have no candidate
    /// left.
    #[inline(always)]
    fn strike_settled_digits(&self, position: &mut Position) -> Result<(), CellSet> {
        loop {
            let settled = position.newly_settled();
            if settled == 0 {
                break;
            }
            position.open &= !settled;
            for_each_cell(settled, |cell| position.strike(position.mask(cell), &self.peers[cell]));
        }
        match position.without_candidates() {
            0 => Ok(()),
            emptied => Err(emptied),
        }
    }
}
