//! Reports the exact cover search to an observer: which candidates each selected row strikes beyond its peers, and why.
//!
//! The search itself keeps no candidates: a digit is a candidate for as long as its row hangs in its cell's column.

use super::links::DancingLinks;
use crate::encode::{Choices, Column, Cover, GroupKind};
use crate::model::{Cell, Digits};
use crate::solver::{Reason, Run};

pub(super) struct Narrator<'a> {
    pub(super) choices: &'a Choices<'a>,
    pub(super) cover: &'a Cover,
}

impl Narrator<'_> {
    /// Reports the candidates that never became rows, because a table between their cell and a given rules them out.
    pub(super) fn begin(&self, run: &mut Run) {
        let model = self.choices.model;
        let mut candidates = model.candidates();
        for (cell, &given) in model.givens().iter().enumerate().filter(|&(_, &given)| given != 0) {
            self.strike_by_tables(cell, given, &mut candidates, run);
        }
    }

    /// Selects the row of a node in `column`, and tells what that strikes.
    pub(super) fn select(&self, links: &mut DancingLinks, column: usize, node: usize, run: &mut Run) {
        let mut before = self.candidates(links);
        links.select(node);
        if let Some(&(cell, digit)) = self.choices.list().get(links.row(node)) {
            for &peer in &self.choices.model.peers()[cell] {
                before[peer] -= Digits::only(digit);
            }
            self.strike_by_tables(cell, digit, &mut before, run);
        } else {
            let (reason, _) = super::explain(self.cover.columns[column].0);
            let after = self.candidates(links);
            for (cell, struck) in before.iter().zip(after).map(|(&before, after)| before - after).enumerate() {
                if !struck.is_empty() {
                    run.eliminate(cell, struck, reason);
                }
            }
        }
    }

    fn strike_by_tables(&self, cell: Cell, digit: u8, candidates: &mut [Digits], run: &mut Run) {
        let model = self.choices.model;
        let givens = model.givens();
        for relation in model.relations_of(cell).iter().map(|&index| &model.relations()[index]) {
            let Some((other, partners)) = relation.partners_beside(cell, digit) else { continue };
            let struck = candidates[other] - partners;
            if givens[other] == 0 && !struck.is_empty() {
                candidates[other] -= struck;
                run.eliminate(other, struck, Reason::Rule(relation.rule));
            }
        }
    }

    /// The digits whose rows are left, in each cell that is still open.
    fn candidates(&self, links: &DancingLinks) -> Vec<Digits> {
        let mut candidates = vec![Digits::NONE; self.choices.digits().len()];
        for column in links.uncovered() {
            if let Column::Group(GroupKind::Cell(cell)) = self.cover.columns[column].0 {
                let nodes = std::iter::successors(links.next_in_column(column), |&node| links.next_in_column(node));
                candidates[cell] = nodes.map(|node| self.choices.list()[links.row(node)].1).collect();
            }
        }
        candidates
    }
}
