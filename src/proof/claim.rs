//! The claim of a certificate, that these are all the board's solutions, and the formula that is unsatisfiable just
//! when the claim is true.

use crate::board::Board;
use crate::encode::{Cnf, Encoding};

const ENCODING_LINE: &str = "c encoding ";
const SOLUTION_LINE: &str = "c solution ";

/// "These are all the solutions that the board has."
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SolutionClaim {
    pub(crate) encoding: Encoding,
    pub(crate) solutions: Vec<Vec<u8>>,
}

impl SolutionClaim {
    /// The board's clauses and one that forbids each solution, as DIMACS, under comments that state the claim.
    pub(super) fn formula(&self, mut cnf: Cnf) -> String {
        let (encoding, _) = Encoding::NAMED.iter().find(|named| named.1 == self.encoding).expect("each has a name");
        let mut text =
            String::from("c If this formula has no model, the puzzle has no solution but any listed below.\n");
        text += &format!("{ENCODING_LINE}{encoding}\n");
        for grid in &self.solutions {
            let digits: Vec<String> = grid.iter().map(u8::to_string).collect();
            text += &format!("{SOLUTION_LINE}{}\n", digits.join(" "));
            cnf.block(grid);
        }
        // The checker drat-trim prints `s VERIFIED` for a formula with an empty clause, but then exits with 1.
        cnf.clauses.replace_empty_clauses();
        let mut bytes = text.into_bytes();
        cnf.write_dimacs(&mut bytes).expect("a vector takes any bytes");
        String::from_utf8(bytes).expect("DIMACS is text")
    }

    /// The claim in a formula's comments. Its solutions must solve `board`.
    pub(super) fn stated_in(formula: &str, board: &Board) -> Result<Self, String> {
        let stated = |start| formula.lines().filter_map(move |line| line.strip_prefix(start));
        let named = stated(ENCODING_LINE).find_map(|name| Encoding::NAMED.iter().find(|named| named.0 == name));
        let &(_, encoding) = named.ok_or("the formula does not name an encoding, as one from `prove` does")?;
        let mut solutions = Vec::new();
        for line in stated(SOLUTION_LINE) {
            let grid: Result<Vec<u8>, _> = line.split_whitespace().map(str::parse::<u8>).collect();
            let grid = grid.map_err(|_| "the formula's solution is not a list of digits")?;
            board
                .check(&grid)
                .map_err(|fault| format!("the formula's solution does not solve this puzzle: {fault}"))?;
            if solutions.contains(&grid) {
                return Err("the formula lists a solution twice".into());
            }
            solutions.push(grid);
        }
        Ok(Self { encoding, solutions })
    }
}
