//! The checker of finished grids.
//!
//! Every answer passes through here. It tests a grid against the definition of each rule, and never looks at the
//! primitives that the solvers read, so a fault in lowering, propagation or an encoding cannot hide itself. It
//! checks the givens as well as the rules.

mod classic;

use super::{Board, Breach, Cell, FinishedGrid};
pub(crate) use classic::solves_classic;

/// Why a grid does not solve a board, such as `it changed the given at r2c4 from 6 to 1`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl Board {
    /// Whether `grid`, a digit for each cell, keeps the givens, the marks and every rule.
    #[inline]
    pub fn check(&self, grid: &[u8]) -> Result<(), Fault> {
        if self.is_plain()
            && let (Ok(givens), Ok(grid)) = (self.givens().try_into(), grid.try_into())
            && solves_classic(givens, grid)
        {
            return Ok(());
        }
        self.find_fault(grid).map_or(Ok(()), |fault| Err(Fault(fault)))
    }

    /// The general check, which works on any board and says what is wrong.
    pub(super) fn find_fault(&self, grid: &[u8]) -> Option<String> {
        if let Some(fault) = self.fault_in_cells(grid) {
            return Some(fault);
        }
        let finished = FinishedGrid { grid, setting: self.rules().setting() };
        self.fault_in_houses(&finished).or_else(|| self.fault_in_clues(&finished))
    }

    fn fault_in_cells(&self, grid: &[u8]) -> Option<String> {
        let name = |cell: Cell| self.shape().cell_name(cell);
        if grid.len() != self.givens().len() {
            return Some(format!("its grid has {} cells, and the board has {}", grid.len(), self.givens().len()));
        }
        for (cell, (&given, &digit)) in self.givens().iter().zip(grid).enumerate() {
            if digit == 0 {
                return Some(format!("it left {} blank", name(cell)));
            } else if usize::from(digit) > self.size() {
                return Some(format!("it put {digit} at {}, and the digits end at {}", name(cell), self.size()));
            } else if given != 0 && given != digit {
                return Some(format!("it changed the given at {} from {given} to {digit}", name(cell)));
            } else if self.marks().is_some_and(|marks| !marks[cell].contains(digit)) {
                return Some(format!("it put {digit} at {}, where the pencil marks strike it", name(cell)));
            }
        }
        None
    }

    /// A repeat in a row, a column, or a box or the region that replaces it.
    fn fault_in_houses(&self, finished: &FinishedGrid) -> Option<String> {
        let size = self.size();
        let setting = finished.setting;
        let partitions: [(&str, &dyn Fn(Cell) -> usize); 3] = [
            ("row", &|cell| cell / size),
            ("column", &|cell| cell % size),
            (if setting.regions.is_some() { "region" } else { "box" }, &|cell| setting.region_of(cell)),
        ];
        partitions.into_iter().find_map(|(kind, house_of)| {
            let (first, second) = finished.repeat_within(house_of)?;
            Some(self.describe_repeat(finished, first, second, &format!("{kind} {}", house_of(first) + 1)))
        })
    }

    fn fault_in_clues(&self, finished: &FinishedGrid) -> Option<String> {
        let name = |cell: Cell| self.shape().cell_name(cell);
        self.rules().clues().iter().find_map(|clue| {
            let breach = (clue.definition.check)(clue, finished).err()?;
            let title = clue.title(self.shape());
            Some(match breach {
                Breach::Repeat(a, b) => self.describe_repeat(finished, a, b, &title),
                Breach::Pair(a, b) => {
                    let (first, second) = (finished.grid[a], finished.grid[b]);
                    format!("it put {first} at {} and {second} at {}, which breaks {title}", name(a), name(b))
                }
                Breach::Sum { found, wanted } => {
                    format!("its {} adds up to {found}, not {wanted}", title.trim_start_matches("the "))
                }
                Breach::Whole => {
                    let digits: Vec<String> = finished.digits(&clue.cells).iter().map(u32::to_string).collect();
                    format!("it breaks {title}, whose cells hold {}", digits.join(" "))
                }
            })
        })
    }

    fn describe_repeat(&self, finished: &FinishedGrid, a: Cell, b: Cell, place: &str) -> String {
        let digit = finished.grid[a];
        let shape = self.shape();
        format!("it put {digit} at both {} and {}, in {place}", shape.cell_name(a), shape.cell_name(b))
    }
}
