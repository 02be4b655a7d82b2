//! The forms that a clue can take: how its cells are arranged, and what numbers it carries.
//!
//! The readers and writers of puzzle files work from these forms, so they need not know each rule.

use super::{Cell, Ray, Shape};

/// A rule as data may be as long as if it went over the whole board this often.
const MOST_USES_OF_EACH_CELL: usize = 8;

/// How the cells of a clue are arranged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// No cells: the rule is on or off for the whole board.
    Switch,
    /// No cells. The values give the region of each cell.
    Regions,
    /// One cell.
    Cell,
    /// Two cells.
    Pair,
    /// Any cells, each once.
    Group,
    /// Cells in order. A line may come back to a cell.
    Line,
    /// A whole row or column, from a clue outside the grid inwards.
    Edge,
    /// A whole diagonal, from a clue outside the grid inwards.
    Diagonal,
    /// The cells of an arrow's shaft. The clue's second list of cells is the circle.
    Arrow,
    /// A group of cells. The clue's second list of cells is the copy, which is as large.
    Clone,
    /// The cells of a rule as data, in order. A cell may come several times.
    Data,
}

/// The number that a clue carries, with its name in our JSON.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Number {
    None,
    /// Exactly one.
    Required(&'static str),
    /// One or none.
    Optional(&'static str),
    /// Exactly one, which a file may leave out. The function gives it from the board's size.
    Usual(&'static str, fn(usize) -> u32),
    /// Exactly one, which puzzles write as a Roman numeral.
    Roman(&'static str),
    /// One or more.
    List(&'static str),
}

impl Number {
    pub(crate) fn name(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::Required(name) | Self::Optional(name) | Self::Usual(name, _) => Some(name),
            Self::Roman(name) | Self::List(name) => Some(name),
        }
    }

    /// Refuses too few or too many values. The error is printed after the clue's title.
    pub(super) fn validate(self, values: &[u32]) -> Result<(), String> {
        match (self, values.len()) {
            (Self::None | Self::Optional(_), 0) | (Self::List(_), 1..) => Ok(()),
            (Self::None, _) => Err("takes no number".into()),
            (_, 1) => Ok(()),
            (_, 0) => Err(format!("needs its {}", self.name().unwrap_or_default())),
            (_, count) => Err(format!("has {count} numbers, and takes one")),
        }
    }
}

impl Form {
    /// The name of the second cells in our JSON.
    pub(super) fn second_name(self) -> Option<&'static str> {
        match self {
            Self::Arrow => Some("circle"),
            Self::Clone => Some("copy"),
            _ => None,
        }
    }

    /// Refuses cells that do not have this form. The error is printed after the clue's title.
    pub(super) fn validate(self, cells: &[Cell], second: &[Cell], shape: Shape) -> Result<(), String> {
        let require_count = |fits: bool, wanted: &str| match cells.len() {
            _ if fits => Ok(()),
            1 => Err(format!("has 1 cell, and needs {wanted}")),
            count => Err(format!("has {count} cells, and needs {wanted}")),
        };
        match self {
            Self::Switch | Self::Regions => require_count(cells.is_empty(), "none"),
            Self::Cell => require_count(cells.len() == 1, "one"),
            Self::Pair => {
                require_count(cells.len() == 2, "two")?;
                require_each_once(cells, shape)
            }
            Self::Group => {
                require_count(!cells.is_empty(), "at least one")?;
                require_each_once(cells, shape)
            }
            Self::Line => {
                require_count((1..=shape.cells()).contains(&cells.len()), &format!("from 1 to {}", shape.cells()))
            }
            Self::Data => {
                let most = MOST_USES_OF_EACH_CELL * shape.cells();
                require_count((1..=most).contains(&cells.len()), &format!("from 1 to {most}"))
            }
            Self::Edge | Self::Diagonal => match Ray::along(cells, shape.size()) {
                Some(ray) if ray.is_diagonal() == (self == Self::Diagonal) => Ok(()),
                _ if self == Self::Edge => Err("does not run along a whole row or column".into()),
                _ => Err("does not run along a whole diagonal, from one edge of the board to another".into()),
            },
            Self::Arrow if second.is_empty() => Err("has no circle".into()),
            Self::Arrow => {
                Self::Line.validate(cells, &[], shape)?;
                require_each_once(second, shape)
            }
            Self::Clone => {
                let wanted = format!("as many as its copy, which has {}", second.len());
                require_count(cells.len() == second.len(), &wanted)?;
                Self::Group.validate(cells, &[], shape)?;
                require_each_once(second, shape)
            }
        }
    }
}

fn require_each_once(cells: &[Cell], shape: Shape) -> Result<(), String> {
    let mut seen = std::collections::HashSet::new();
    match cells.iter().find(|&&cell| !seen.insert(cell)) {
        Some(&cell) => Err(format!("holds {} twice", shape.cell_name(cell))),
        None => Ok(()),
    }
}
