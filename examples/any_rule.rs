//! A solver that takes every rule without knowing one, because it reads the board's constraint model.
//!
//! ```text
//! cargo run --release --example any_rule [FILE]
//! ```

use std::collections::HashSet;
use std::time::Duration;

use sudoku_arena::{Abilities, Board, Constraint, Digits, Halt, Run, Solver, Task, read_boards};

/// Strikes each digit with which some constraint cannot hold, and guesses where the fewest digits are left.
struct AnyRule;

impl Solver for AnyRule {
    fn name(&self) -> &str {
        "any-rule"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        search(&Vec::from_iter(model.constraints()), model.domains(), run)
    }
}

fn search(constraints: &[Constraint], mut domains: Vec<Digits>, run: &mut Run) -> Result<(), Halt> {
    let mut before = Vec::new();
    while domains != before {
        let previous = std::mem::replace(&mut before, domains.clone());
        let has_changed = |&cell: &usize| previous.get(cell) != Some(&before[cell]);
        for constraint in constraints.iter().filter(|constraint| constraint.cells().iter().any(has_changed)) {
            run.step()?;
            for &cell in constraint.cells() {
                let mut kept = Digits::NONE;
                for digit in domains[cell].iter() {
                    domains[cell] = Digits::only(digit);
                    if could_hold(constraint, &domains)? {
                        kept |= domains[cell];
                    }
                }
                if kept.is_empty() {
                    return Ok(());
                }
                domains[cell] = kept;
            }
        }
    }
    let open = (0..domains.len()).filter(|&cell| domains[cell].len() > 1);
    let Some(cell) = open.min_by_key(|&cell| domains[cell].len()) else {
        return run.found(&Vec::from_iter(domains.iter().filter_map(|digits| digits.single())));
    };
    let mut untried = domains[cell];
    while let Some(digit) = untried.pop() {
        run.guess(cell, digit, untried.len())?;
        domains[cell] = Digits::only(digit);
        search(constraints, domains.clone(), run)?;
        run.backtrack();
    }
    Ok(())
}

/// False only if no digits of the domains satisfy the constraint. With one digit in each domain it is exact.
fn could_hold(constraint: &Constraint, domains: &[Digits]) -> Result<bool, Halt> {
    let sets = constraint.cells().iter().map(|&cell| domains[cell]);
    Ok(match constraint {
        Constraint::AllDifferent { cells } => {
            let settled = sets.clone().filter_map(Digits::single);
            let has_repeat = settled.clone().count() > settled.collect::<Digits>().len();
            !has_repeat && sets.fold(Digits::NONE, |all, set| all | set).len() >= cells.len()
        }
        Constraint::Linear { weights, total, .. } => {
            let terms = sets.zip(weights).map(|(set, weight)| set.iter().map(move |digit| weight * i64::from(digit)));
            (terms.clone().filter_map(Iterator::min).sum()..=terms.filter_map(Iterator::max).sum()).contains(total)
        }
        Constraint::Table { cells, allowed } => {
            allowed.iter().any(|&[a, b]| domains[cells[0]].contains(a) && domains[cells[1]].contains(b))
        }
        Constraint::Regular { start, end, transitions, .. } => {
            let step = |states: HashSet<u32>, set: Digits| {
                let open =
                    transitions.iter().filter(|[from, digit, _]| set.contains(*digit as u8) && states.contains(from));
                open.map(|&[_, _, to]| to).collect()
            };
            sets.fold(HashSet::from([*start]), step).contains(end)
        }
        _ => return Err(Halt::unsupported("it does not know this kind of constraint")),
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for board in read_boards(std::env::args_os().nth(1).unwrap_or("@thermometer".into()))? {
        let outcome = AnyRule.solve(&board, &Task::new().with_timeout(Duration::from_secs(10)));
        outcome.solution().map_or(Ok(()), |grid| board.check(grid))?;
        println!("{}, {} found in {:.1?}", outcome.status(), outcome.count(), outcome.time());
    }
    Ok(())
}
