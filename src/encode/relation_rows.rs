//! Encodes the relations of variant rules (tables, equations and regular constraints) as rows of a linear program.

use std::collections::BTreeMap;

use super::choice_variables::Choices;
use super::linear_row::Row;
use crate::model::{Primitive, Regular, Relation, Table};

/// The rows of one relation. Any helper variables are numbered from `columns`, which then counts them too.
pub(super) fn rows(choices: &Choices, relation: &Relation, columns: &mut usize) -> Vec<Row> {
    match &relation.primitive {
        Primitive::Table(table) => support_rows(choices, table),
        Primitive::Linear(equation) => vec![Row::weighted_sum(choices, equation.terms(), equation.total)],
        Primitive::Regular(regular) => flow_rows(choices, regular, columns),
    }
}

/// The variable of a digit in one cell is at most the sum of the variables of its partners in the other cell.
fn support_rows(choices: &Choices, table: &Table) -> Vec<Row> {
    choices.supports(table).map(|(choice, partners)| Row::at_most_sum_of(choice, partners)).collect()
}

/// One unit flows through the graph from the start to the end, and the variable of a digit in a cell is at most the
/// flow over the edges with that digit. Once the choices are integers, the flow has only one path, so the flow
/// variables need not be declared as integers.
fn flow_rows(choices: &Choices, regular: &Regular, columns: &mut usize) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut balances = BTreeMap::from([(regular.start(), Vec::new())]);
    for (layer, &cell) in regular.usable_layers(choices.digits()).iter().zip(&regular.cells) {
        let flows = *columns..*columns + layer.len();
        *columns = flows.end;
        for (edge, flow) in layer.iter().zip(flows.clone()) {
            balances.entry(edge.from).or_default().push((flow, 1));
            balances.entry(edge.to).or_default().push((flow, -1));
        }
        for choice in choices.of_cell(cell) {
            let digit = choices.list()[choice].1;
            let with_digit = layer.iter().zip(flows.clone()).filter(|(edge, _)| edge.digits.contains(digit));
            rows.push(Row::at_most_sum_of(choice, with_digit.map(|(_, flow)| flow)));
        }
    }
    balances.remove(&Regular::END);
    let balance = |(node, terms)| Row { terms, exact: true, bound: i64::from(node == regular.start()) };
    rows.extend(balances.into_iter().map(balance));
    rows
}
