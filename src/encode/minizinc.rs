//! A board as a MiniZinc model: an integer for each cell, as the `cp` backend has it.

use std::io::{self, Write};

use crate::board::{Board, Cell};

/// Writes a model that needs no data file. It prints its solution as a grid of numbers.
pub(crate) fn write_minizinc(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    let (size, rules) = (board.size(), board.rules());
    let name = |cell: Cell| format!("x[{},{}]", cell / size + 1, cell % size + 1);
    let list = |cells: &[Cell]| cells.iter().copied().map(name).collect::<Vec<_>>().join(", ");
    writeln!(out, "% A {size}x{size} Sudoku. x[r,c] is the digit in row r and column c.")?;
    writeln!(out, "include \"alldifferent.mzn\";\n\narray[1..{size}, 1..{size}] of var 1..{size}: x;\n")?;
    for cell in (0..size * size).filter(|&cell| board.allowed(cell) != board.digits()) {
        match board.allowed(cell).single() {
            Some(digit) => writeln!(out, "constraint {} = {digit};", name(cell))?,
            None => writeln!(out, "constraint {} in {:?};", name(cell), board.allowed(cell))?,
        }
    }
    for house in rules.houses() {
        writeln!(out, "constraint alldifferent([{}]); % {}", list(house.cells()), house.name())?;
    }
    for &(a, b) in rules.pairs() {
        writeln!(out, "constraint {} != {};", name(a), name(b))?;
    }
    for cage in rules.cages() {
        writeln!(out, "constraint alldifferent([{}]); % a cage", list(cage.cells()))?;
        if let Some(sum) = cage.sum() {
            writeln!(out, "constraint sum([{}]) = {sum};", list(cage.cells()))?;
        }
    }
    writeln!(out, "\nsolve :: int_search(array1d(x), dom_w_deg, indomain_min) satisfy;")?;
    writeln!(out, r#"output [show(x[r,c]) ++ if c = {size} then "\n" else " " endif | r, c in 1..{size}];"#)
}
