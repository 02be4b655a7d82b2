//! Encodes the relations of variant rules (tables, linear equations and regular constraints) as SAT clauses.
//!
//! In both encodings here, unit propagation strikes every digit that the relation alone rules out.

use super::choice_variables::Choices;
use super::clauses::{Clauses, implies, variable};
use crate::model::{Budget, ModelError, Primitive, Regular, Relation, Table};

pub(super) fn add(
    clauses: &mut Clauses,
    choices: &Choices,
    relation: &Relation,
    budget: &Budget,
) -> Result<(), ModelError> {
    match &relation.primitive {
        Primitive::Table(table) => add_supports(clauses, choices, table),
        Primitive::Regular(regular) => add_path(clauses, choices, regular),
        Primitive::Linear(equation) => {
            let running_totals = equation.to_regular(choices.digits(), budget)?;
            add_path(clauses, choices, &running_totals);
        }
    }
    Ok(())
}

/// The support encoding (Gent, 2002): if a cell holds this digit, the other holds one of its partners.
fn add_supports(clauses: &mut Clauses, choices: &Choices, table: &Table) {
    for (choice, partners) in choices.supports(table) {
        clauses.add(std::iter::once(-variable(choice)).chain(partners.map(variable)));
    }
}

/// The variable of a node of a regular constraint's graph, and those of the edges that enter and leave it.
#[derive(Clone)]
struct NodeVariables {
    visited: i32,
    entering: Vec<i32>,
    leaving: Vec<i32>,
}

impl NodeVariables {
    fn new(clauses: &mut Clauses) -> Self {
        Self { visited: clauses.new_variable(), entering: Vec::new(), leaving: Vec::new() }
    }
}

/// Each node and each edge gets a variable, and the clauses say that the true ones form a path from the start to the
/// end, which the cells' digits spell.
fn add_path(clauses: &mut Clauses, choices: &Choices, regular: &Regular) {
    let layers = regular.usable_layers(choices.digits());
    if layers[0].is_empty() {
        return clauses.add([]);
    }
    let mut nodes: Vec<Option<NodeVariables>> = vec![None; regular.nodes];
    for (layer, &cell) in layers.iter().zip(&regular.cells) {
        let variables: Vec<i32> = layer.iter().map(|_| clauses.new_variable()).collect();
        for (edge, &taken) in layer.iter().zip(&variables) {
            let to = nodes[edge.to as usize].get_or_insert_with(|| NodeVariables::new(clauses));
            clauses.add([-taken, to.visited]);
            to.entering.push(taken);
            let from = nodes[edge.from as usize].get_or_insert_with(|| NodeVariables::new(clauses));
            clauses.add([-taken, from.visited]);
            from.leaving.push(taken);
            if edge.digits != choices.digits()[cell] {
                clauses.add(std::iter::once(-taken).chain(choices.among(cell, edge.digits).map(variable)));
            }
        }
        for choice in choices.of_cell(cell) {
            let digit = choices.list()[choice].1;
            let with_digit = layer.iter().zip(&variables).filter(|(edge, _)| edge.digits.contains(digit));
            clauses.add(std::iter::once(-variable(choice)).chain(with_digit.map(|(_, &taken)| taken)));
        }
    }
    for NodeVariables { visited, entering, leaving } in nodes.into_iter().flatten() {
        // Only the start and the end have a side with no edge, and every path visits both.
        for edges in [entering, leaving] {
            if edges.is_empty() { clauses.add([visited]) } else { clauses.add(implies(visited, &edges)) }
        }
    }
}
