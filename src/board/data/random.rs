//! Random rules as data, for tests.

use super::Automaton;
use crate::board::{Cell, Clue, Definition, Shape};
use crate::support::random::Random;

/// A clue of one of the rules as data, on these cells.
pub(in crate::board) fn random_data(kind: &Definition, cells: Vec<Cell>, shape: Shape, random: &mut Random) -> Clue {
    let size = shape.size();
    let clue = match kind.name {
        "table" => {
            let count = random.below(size.pow(cells.len().min(3) as u32));
            let rows = (0..count).map(|_| cells.iter().map(|_| 1 + random.below(size) as u8).collect()).collect();
            Clue::table(cells, rows, size)
        }
        "linear" => {
            let scale = [1, 1, 1, 50_000][random.below(4)];
            let weights: Vec<i64> = cells.iter().map(|_| scale * (random.below(7) as i64 - 3)).collect();
            let total = weights.iter().map(|weight| weight * (1 + random.below(size) as i64)).sum();
            Clue::linear(cells, weights, total, size)
        }
        "regular" => {
            let mut below = |bound: usize| random.below(bound) as u32;
            let transitions = (0..4 * size).map(|_| [below(3), 1 + below(size), below(3)]).collect();
            Automaton::new(0, below(3), transitions, size).map(|automaton| Clue::regular(cells, automaton))
        }
        "pattern" => Clue::pattern(cells, &(0..3).map(|_| regex(2, random)).collect::<String>(), size),
        "pairs" => Clue::pairs(cells, &condition(2, &["a".into(), "b".into()], random), size),
        _ => {
            let names: Vec<String> = cells.iter().take(5).map(|&cell| shape.cell_name(cell)).collect();
            Clue::holds(&format!("{} > 0 && ({})", names[0], condition(2, &names, random)), size)
        }
    };
    clue.unwrap().named(["", "my rule"][random.below(2)])
}

fn regex(depth: usize, random: &mut Random) -> String {
    match random.below(if depth == 0 { 1 } else { 5 }) {
        0 => random.pick(&[".", "1", "[135]", "[^24]", "[2-4]", ".*"]).unwrap().into(),
        1 => format!("({}|{})", regex(depth - 1, random), regex(depth - 1, random)),
        2 => regex(depth - 1, random) + &regex(depth - 1, random),
        _ => format!("({}){}", regex(depth - 1, random), random.pick(&["*", "+", "?", "{1,3}", "*?"]).unwrap()),
    }
}

fn condition(depth: usize, names: &[String], random: &mut Random) -> String {
    match random.below(if depth == 0 { 1 } else { 4 }) {
        0 => {
            let comparison = random.pick(&["==", "!=", "<", "<=", ">", ">="]).unwrap();
            format!("{} {comparison} {}", number(2, names, random), number(1, names, random))
        }
        1 => format!("!({})", condition(depth - 1, names, random)),
        choice => {
            let (left, right) = (condition(depth - 1, names, random), condition(depth - 1, names, random));
            format!("({left}) {} ({right})", if choice == 2 { "&&" } else { "||" })
        }
    }
}

fn number(depth: usize, names: &[String], random: &mut Random) -> String {
    if depth == 0 {
        return if random.below(4) == 0 {
            random.below(5).to_string()
        } else {
            names[random.below(names.len())].clone()
        };
    }
    let (left, right) = (number(depth - 1, names, random), number(depth - 1, names, random));
    match random.pick(&["+", "-", "*", "/", "%", "min", "max", "abs"]).unwrap() {
        "abs" => format!("abs({left} - {right})"),
        function @ ("min" | "max") => format!("{function}({left}, {right})"),
        operator => format!("({left} {operator} {right})"),
    }
}
