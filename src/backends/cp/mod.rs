//! Constraint programming with Pumpkin: an integer for each cell, and the rules stated as they are.
//!
//! Each constraint prunes its own variables and explains why, and the engine learns from the explanations
//! as a SAT solver would (lazy clause generation). A cage is one linear equation, with no encoding to
//! design. The generality has a price: setting the engine up takes milliseconds.

mod counting;

use pumpkin_conflict_resolvers::resolvers::ResolutionResolver;
use pumpkin_core::predicate;
use pumpkin_core::proof::ConstraintTag;
use pumpkin_core::results::ProblemSolution;
use pumpkin_core::results::solution_iterator::IteratedSolution;
use pumpkin_core::termination::TerminationCondition;
use pumpkin_core::variables::{DomainId, TransformableVariable};

use crate::board::Board;
use crate::encode::{Choices, GroupKind, Scope};
use crate::model::{Cell, Digits, Model, ModelError, Primitive, Regular, Relation};
use crate::solver::{Abilities, Halt, Run, Solver};
use crate::support::deadline::Deadline;
use counting::CountingBrancher;

pub(crate) struct Cp;

impl Solver for Cp {
    fn name(&self) -> &str {
        "cp"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        let Some(PumpkinModel { mut engine, variables, .. }) = run.building(|run| PumpkinModel::new(model, run))?
        else {
            return Ok(());
        };
        let mut brancher = CountingBrancher::new(engine.default_brancher());
        let mut clock = Clock(run.deadline());
        let mut resolver = ResolutionResolver::default();
        let mut solutions = engine.get_solution_iterator(&mut brancher, &mut clock, &mut resolver);
        let ended = loop {
            match solutions.next_solution() {
                IteratedSolution::Solution(solution, ..) => {
                    let digit = |(variable, &given): (&Option<DomainId>, _)| {
                        variable.map_or(given, |variable| solution.get_integer_value(variable) as u8)
                    };
                    let grid: Vec<u8> = variables.iter().zip(model.givens()).map(digit).collect();
                    if let Err(halt) = run.found(&grid) {
                        break Err(halt);
                    }
                }
                IteratedSolution::Finished | IteratedSolution::Unsatisfiable => break Ok(()),
                IteratedSolution::Unknown => break Err(Halt::time()),
            }
        };
        run.add("decisions", brancher.decisions);
        run.add("conflicts", brancher.conflicts);
        ended
    }
}

/// Tells Pumpkin to stop at the deadline.
struct Clock(Deadline);

impl TerminationCondition for Clock {
    fn should_stop(&mut self) -> bool {
        self.0.has_passed()
    }
}

/// The most rows in all tables together. Pumpkin makes a variable and several clauses of each.
const MOST_TABLE_ROWS: usize = 500_000;

struct PumpkinModel {
    engine: pumpkin_core::Solver,
    /// A variable for each blank.
    variables: Vec<Option<DomainId>>,
    constraints: u64,
    table_rows: usize,
}

impl PumpkinModel {
    /// The model, or none if there is plainly no solution.
    fn new(model: Model, run: &mut Run) -> Result<Option<Self>, Halt> {
        let candidates = model.candidates();
        let choices = Choices::new(model, Scope::Reduced);
        let sums = || model.cages().iter().filter_map(|cage| Some((cage, choices.sum(cage)?)));
        if candidates.iter().any(|set| set.is_empty()) || sums().any(|(_, sum)| !sum.is_in_reach()) {
            return Ok(None);
        }
        let mut pumpkin = Self::with_variables(model, &candidates);
        let tag = pumpkin.engine.new_constraint_tag();
        pumpkin.post_peers_differ(model, &candidates, tag, run)?;
        pumpkin.post_digit_in_each_house(&choices, tag, run)?;
        for (cage, sum) in sums().filter(|(_, sum)| sum.count > 0) {
            let blanks: Vec<DomainId> = cage.cells().iter().filter_map(|&cell| pumpkin.variables[cell]).collect();
            pumpkin.post(pumpkin_constraints::equals(blanks, sum.total as i32, tag));
        }
        for relation in model.relations() {
            run.check_time()?;
            if relation.supported(&candidates).iter().any(|set| set.is_empty()) {
                return Ok(None);
            }
            pumpkin.post_relation(relation, &candidates, tag)?;
        }
        run.add("variables", pumpkin.variables.iter().flatten().count() as u64);
        run.add("constraints", pumpkin.constraints);
        Ok(Some(pumpkin))
    }

    /// A model with a variable for each blank, and no constraint yet.
    fn with_variables(model: Model, candidates: &[Digits]) -> Self {
        let mut engine = pumpkin_core::Solver::default();
        let mut variables = Vec::new();
        for (digits, &given) in candidates.iter().zip(model.givens()) {
            let domain: Vec<i32> = digits.iter().map(i32::from).collect();
            variables.push((given == 0).then(|| engine.new_sparse_integer(domain)));
        }
        Self { engine, variables, constraints: 0, table_rows: 0 }
    }

    /// Pumpkin's all-different is a "not equal" for each pair. Posting the pairs directly avoids posting any twice.
    fn post_peers_differ(
        &mut self,
        model: Model,
        candidates: &[Digits],
        tag: ConstraintTag,
        run: &Run,
    ) -> Result<(), Halt> {
        for cell in 0..self.variables.len() {
            run.check_time()?;
            let earlier_peers = model.peers()[cell].iter().filter(|&&peer| peer < cell);
            for &peer in earlier_peers.filter(|&&peer| !(candidates[peer] & candidates[cell]).is_empty()) {
                if let (Some(a), Some(b)) = (self.variables[cell], self.variables[peer]) {
                    self.post(pumpkin_constraints::binary_not_equals(a, b, tag));
                }
            }
        }
        Ok(())
    }

    /// Posts a clause "the digit is somewhere in the house" for each house and digit. These find hidden singles, which
    /// "not equal" constraints miss.
    fn post_digit_in_each_house(&mut self, choices: &Choices, tag: ConstraintTag, run: &mut Run) -> Result<(), Halt> {
        choices.try_for_each_group(|kind, group| {
            if let GroupKind::House(_, digit) = kind {
                let places = group.iter().filter_map(|&choice| self.variables[choices.list()[choice].0]);
                self.engine.add_clause(places.map(|place| predicate![place == i32::from(digit)]), tag);
                self.constraints += 1;
            }
            run.step()
        })
    }

    fn post_relation(&mut self, relation: &Relation, candidates: &[Digits], tag: ConstraintTag) -> Result<(), Halt> {
        let constant = |engine: &mut pumpkin_core::Solver, cell: Cell| {
            engine.new_sparse_integer(candidates[cell].iter().map(i32::from).collect::<Vec<_>>())
        };
        let cells = relation.cells().iter();
        let cells: Vec<DomainId> =
            cells.map(|&cell| self.variables[cell].unwrap_or_else(|| constant(&mut self.engine, cell))).collect();
        match &relation.primitive {
            Primitive::Table(table) => self.post_table(
                cells,
                table.allowed_pairs(candidates).map(|pair| pair.map(i32::from).into()).collect(),
                tag,
            ),
            Primitive::Linear(equation) => {
                // The propagator has found the total within reach, so it and the weights are small.
                let terms = cells.iter().zip(&equation.weights).map(|(cell, &weight)| cell.scaled(weight as i32));
                self.post(pumpkin_constraints::equals(terms.collect::<Vec<_>>(), equation.total as i32, tag));
                Ok(())
            }
            Primitive::Regular(regular) => self.post_path(regular, &cells, candidates, tag),
        }
    }

    /// A variable holds the node that the path has reached after each cell, and a table lists each step.
    fn post_path(
        &mut self,
        regular: &Regular,
        cells: &[DomainId],
        candidates: &[Digits],
        tag: ConstraintTag,
    ) -> Result<(), Halt> {
        let mut before = self.engine.new_sparse_integer([regular.start() as i32]);
        for (layer, &cell) in regular.usable_layers(candidates).iter().zip(cells) {
            let after = self.engine.new_sparse_integer(layer.iter().map(|edge| edge.to as i32).collect::<Vec<_>>());
            let steps = layer
                .iter()
                .flat_map(|edge| edge.digits.iter().map(|digit| vec![edge.from as i32, digit.into(), edge.to as i32]));
            self.post_table(vec![before, cell, after], steps.collect(), tag)?;
            before = after;
        }
        Ok(())
    }

    fn post_table(&mut self, variables: Vec<DomainId>, rows: Vec<Vec<i32>>, tag: ConstraintTag) -> Result<(), Halt> {
        self.table_rows += rows.len();
        if self.table_rows > MOST_TABLE_ROWS {
            return Err(ModelError::TooLarge.into());
        }
        self.post(pumpkin_constraints::table(variables, rows, tag));
        Ok(())
    }

    fn post(&mut self, constraint: impl pumpkin_core::constraints::Constraint) {
        self.engine.add_constraint(constraint).post();
        self.constraints += 1;
    }
}
