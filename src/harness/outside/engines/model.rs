//! Writes a board as a model for an engine, reads a solution back, and excludes that solution.

use std::collections::HashMap;
use std::io::{self, Write};

use super::search_error::SearchError;
use super::user_minizinc::{self, UserMiniZinc};
use crate::backends::with_implied_sums::with_implied_sums;
use crate::board::Board;
use crate::encode::{Choices, Cnf, Linear, LpFile, MiniZinc, MiniZincData, ModelLanguage};
use crate::harness::outside::excerpt::excerpt;
use crate::harness::user_model::ModelFile;
use crate::model::ModelError;
use crate::registry::ModelOptions;
use crate::support::deadline::Deadline;

/// How far from a whole number a value may lie. Engines work in floating point, to about a millionth.
const TOLERANCE: f64 = 1e-3;
/// The line that MiniZinc prints after each solution.
pub(super) const SOLUTION_END: &str = "----------";

/// The board as an engine with these options gets it.
pub(super) fn board_for(board: &Board, options: ModelOptions) -> Board {
    if options.has_implied_sums { with_implied_sums(board) } else { board.clone() }
}

/// Our own model, which `convert` writes and the built-in solver of the same paradigm gets, or else a user's.
pub(super) enum EngineModel<'a> {
    Clauses(Cnf<'a>),
    Rows(Linear<'a>),
    Constraints(MiniZinc<'a>),
    UserRows(LpFile<'a>),
    UserConstraints(UserMiniZinc<'a>),
}

impl<'a> EngineModel<'a> {
    pub(super) fn new(
        language: ModelLanguage,
        board: &'a Board,
        options: ModelOptions,
        deadline: Deadline,
    ) -> Result<Self, ModelError> {
        let model = board.model_within(deadline)?;
        Ok(match language {
            ModelLanguage::Dimacs => {
                Self::Clauses(Cnf::with_at_most_one(model, options.encoding, options.at_most_one, deadline)?)
            }
            ModelLanguage::Lp => Self::Rows(Linear::new(model, options.scope, deadline)?),
            ModelLanguage::MiniZinc => Self::Constraints(MiniZinc::new(model)),
        })
    }

    /// A user's model of the board.
    pub(super) fn of_user(language: ModelLanguage, board: &'a Board, file: &'a ModelFile) -> Result<Self, SearchError> {
        let model = board.model()?;
        let read = match language {
            ModelLanguage::Dimacs => file.read(|text| Cnf::read_dimacs(model, text)).map(Self::Clauses),
            ModelLanguage::Lp => file.read(|text| LpFile::read(model, text)).map(Self::UserRows),
            ModelLanguage::MiniZinc => {
                let data = MiniZincData::new(board).map_err(|refusal| SearchError::Unsupported(refusal.to_string()))?;
                Ok(Self::UserConstraints(UserMiniZinc { path: &file.path, data, exclusions: MiniZinc::new(model) }))
            }
        };
        read.map_err(SearchError::Failed)
    }

    /// The counters of its size. That of a MiniZinc model is known only once it is flattened.
    pub(super) fn size(&self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Clauses(cnf) => vec![("variables", cnf.clauses.variables()), ("clauses", cnf.clauses.count())],
            Self::Rows(linear) => {
                vec![("variables", linear.choices.list().len() + linear.helpers), ("constraints", linear.rows.len())]
            }
            Self::UserRows(file) => vec![("variables", file.variables), ("constraints", file.rows)],
            Self::Constraints(_) | Self::UserConstraints(_) => Vec::new(),
        }
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Clauses(cnf) => cnf.write_dimacs(out),
            Self::Rows(linear) => linear.write_lp(out),
            Self::Constraints(model) => model.write(out),
            Self::UserRows(file) => file.write(out),
            Self::UserConstraints(model) => model.write(out),
        }
    }

    /// The grid that an engine's values stand for. It is not checked yet.
    pub(super) fn decode(&self, values: &str) -> Result<Vec<u8>, String> {
        match self {
            Self::Clauses(cnf) => Ok(cnf.decode(literals(values)?)),
            Self::Rows(linear) => Ok(linear.choices.grid(choices_made(&linear.choices, values)?)),
            Self::Constraints(minizinc) => printed_grid(values, minizinc.model.cells()),
            Self::UserRows(file) => Ok(file.choices.grid(choices_made(&file.choices, values)?)),
            Self::UserConstraints(user) => {
                printed_grid(user_minizinc::digits_in(values), user.exclusions.model.cells())
            }
        }
    }

    /// Forbids a solution, so that the engine must find another or prove that there is none.
    pub(super) fn exclude(&mut self, grid: &[u8]) {
        match self {
            Self::Clauses(cnf) => cnf.block(grid),
            Self::Rows(linear) => linear.rows.push(linear.forbidding(grid)),
            Self::Constraints(model) => model.exclude(grid),
            Self::UserRows(file) => file.exclude(grid),
            Self::UserConstraints(user) => user.exclusions.exclude(grid),
        }
    }
}

/// The `v` lines without their `v`, or the line after `SAT`, where MiniSat puts its literals.
pub(super) fn lines_of_literals(values: &str) -> impl Iterator<Item = &str> {
    let lines = || values.lines().map(str::trim);
    let after_sat = lines().skip_while(|&line| line != "SAT").nth(1).filter(|line| !line.starts_with('v'));
    let marked = lines().filter_map(|line| line.strip_prefix('v').filter(|rest| rest.starts_with([' ', '\t'])));
    after_sat.into_iter().chain(marked)
}

fn literals(values: &str) -> Result<Vec<i32>, String> {
    let mut literals = Vec::new();
    for line in lines_of_literals(values) {
        let malformed = |_| format!("it printed {}, which is no list of literals", excerpt(line.trim()));
        for word in line.split_whitespace() {
            literals.push(word.parse().map_err(malformed)?);
        }
    }
    Ok(literals)
}

/// The variables that are 1. In every engine's layout, a variable's value is the first number after its name.
fn choices_made(choices: &Choices, values: &str) -> Result<Vec<usize>, String> {
    let mut unread: HashMap<String, usize> =
        (0..choices.list().len()).map(|choice| (choices.name(choice), choice)).collect();
    let mut made = Vec::new();
    for line in values.lines() {
        let mut words = line.split_whitespace();
        // Only a variable's first line is read, since a later section may list it again with its reduced cost.
        let Some(choice) = words.find_map(|word| unread.remove(word)) else { continue };
        match words.find_map(|word| word.parse::<f64>().ok()) {
            Some(value) if value.abs() < TOLERANCE => {}
            Some(value) if (value - 1.0).abs() < TOLERANCE => made.push(choice),
            _ => return Err(format!("it printed {}, whose value is neither 0 nor 1", excerpt(line))),
        }
    }
    if made.is_empty() && !choices.list().is_empty() {
        return Err("it reported a solution but no values; it must print them, or write them to {solution}".into());
    }
    Ok(made)
}

/// The numbers that MiniZinc prints before the end of its first solution.
fn printed_grid(values: &str, cells: usize) -> Result<Vec<u8>, String> {
    let mut grid = Vec::with_capacity(cells);
    for line in values.lines().take_while(|&line| line != SOLUTION_END).filter(|line| !line.starts_with('%')) {
        for word in line.split_whitespace() {
            grid.push(word.parse().map_err(|_| format!("it printed {}, which is no row of a grid", excerpt(line)))?);
        }
    }
    if grid.len() != cells {
        return Err(format!("it printed {} digits for a board of {cells} cells", grid.len()));
    }
    Ok(grid)
}
