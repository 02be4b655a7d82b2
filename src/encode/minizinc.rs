//! A board as a MiniZinc model: an integer for each cell, and a global constraint for each primitive.
//!
//! `:: domain` asks for an all-different that strikes every digit which no matching of cells to digits uses. The search
//! takes the cell with the lowest ratio of candidates to failures that it took part in, a rule known as dom/wdeg.

use std::io::{self, Write};

use crate::model::{Cell, Constraint, Model};

/// A board, and the solutions that are forbidden.
pub(crate) struct MiniZinc<'a> {
    pub(crate) model: Model<'a>,
    /// How the search picks a cell, as one of MiniZinc's annotations.
    pub(crate) cell_choice: &'static str,
    excluded: Vec<Vec<u8>>,
}

impl<'a> MiniZinc<'a> {
    pub(crate) fn new(model: Model<'a>) -> Self {
        Self { model, cell_choice: "dom_w_deg", excluded: Vec::new() }
    }

    /// Forbids a solution, so that a solver must find another.
    pub(crate) fn exclude(&mut self, grid: &[u8]) {
        self.excluded.push(grid.to_vec());
    }

    /// Writes a model that needs no data file. It prints its solution as a grid of numbers.
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let size = self.model.size();
        writeln!(out, "% A {size}x{size} Sudoku. x[r,c] is the digit in row r and column c.")?;
        // `globals.mzn` would bring in all three, but it is slow to read, and fails with Debian's Gecode.
        writeln!(out, "include \"alldifferent.mzn\";\ninclude \"regular.mzn\";\ninclude \"table.mzn\";")?;
        writeln!(out, "\narray[1..{size}, 1..{size}] of var 1..{size}: x;\n")?;
        self.write_domains(out)?;
        for (source, constraint) in self.model.titled_constraints() {
            writeln!(out, "constraint {}; % {source}", self.spell(&constraint))?;
        }
        self.write_exclusions(out)?;
        writeln!(out, "\nsolve :: int_search(array1d(x), {}, indomain_min) satisfy;", self.cell_choice)?;
        writeln!(out, r#"output [show(x[r,c]) ++ if c = {size} then "\n" else " " endif | r, c in 1..{size}];"#)
    }

    /// Writes a constraint against each solution that is forbidden.
    pub(crate) fn write_exclusions(&self, out: &mut dyn Write) -> io::Result<()> {
        for grid in &self.excluded {
            let blanks = (0..grid.len()).filter(|&cell| self.model.givens()[cell] == 0);
            let changes = blanks.map(|cell| format!("{} != {}", self.name(cell), grid[cell]));
            writeln!(out, "constraint exists([{}]); % not this solution again", joined(changes))?;
        }
        Ok(())
    }

    fn write_domains(&self, out: &mut dyn Write) -> io::Result<()> {
        let model = self.model;
        for cell in (0..model.cells()).filter(|&cell| model.domain(cell) != model.digits()) {
            match model.domain(cell).single() {
                Some(digit) => writeln!(out, "constraint {} = {digit};", self.name(cell))?,
                None => writeln!(out, "constraint {} in {:?};", self.name(cell), model.domain(cell))?,
            }
        }
        Ok(())
    }

    fn spell(&self, constraint: &Constraint) -> String {
        match constraint {
            Constraint::AllDifferent { cells } => match cells[..] {
                [a, b] => format!("{} != {}", self.name(a), self.name(b)),
                _ => format!("alldifferent([{}]) :: domain", self.list(cells)),
            },
            Constraint::Linear { cells, weights, total } => {
                let term = |(&cell, &weight)| match weight {
                    1 => self.name(cell),
                    _ => format!("{weight} * {}", self.name(cell)),
                };
                format!("sum([{}]) = {total}", joined(cells.iter().zip(weights).map(term)))
            }
            Constraint::Table { allowed, .. } if allowed.is_empty() => "false".into(),
            Constraint::Table { cells, allowed } => format!("table([{}], {})", self.list(cells), matrix(allowed)),
            Constraint::Regular { cells, start, end, transitions } => {
                // MiniZinc counts states from 1, and has a row for each, with 0 for a digit that leads nowhere.
                let start = start + 1;
                let end = end + 1;
                let size = self.model.size();
                let states = transitions.iter().fold(start.max(end), |most, &[from, _, to]| most.max(from.max(to) + 1));
                let mut next = vec![vec![0; size]; states as usize];
                for &[from, digit, to] in transitions {
                    next[from as usize][digit as usize - 1] = to + 1;
                }
                format!("regular([{}], {states}, {size}, {}, {start}, {{{end}}})", self.list(cells), matrix(&next))
            }
        }
    }

    fn name(&self, cell: Cell) -> String {
        format!("x[{},{}]", cell / self.model.size() + 1, cell % self.model.size() + 1)
    }

    fn list(&self, cells: &[Cell]) -> String {
        joined(cells.iter().map(|&cell| self.name(cell)))
    }
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// A table of numbers, as in `[|1,2|3,4|]`.
fn matrix<T: ToString>(rows: &[impl AsRef<[T]>]) -> String {
    let spell = |row: &[T]| row.iter().map(T::to_string).collect::<Vec<_>>().join(",");
    format!("[|{}|]", rows.iter().map(|row| spell(row.as_ref())).collect::<Vec<_>>().join("|"))
}
