//! Checks a DRAT proof that a formula has no model. It reads both as text, and uses nothing else of this crate.
//!
//! A proof is a list of lemmas. Each must follow by reverse unit propagation (RUP; Goldberg and Novikov, 2003): assume
//! that all its literals are false, and unit propagation over the formula and the earlier lemmas meets a conflict. The
//! last lemma is the empty clause. A line that starts with `d` deletes a clause, which only saves time. DRAT also
//! allows lemmas that do not follow (RAT). Our proofs have none, and this checker refuses them.

use std::collections::HashMap;

/// How many of the formula's clauses are read between two readings of the clock.
const CLAUSES_PER_CLOCK_CHECK: usize = 4096;

/// Why a proof is not accepted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Rejection {
    #[error("the formula lacks a line `p cnf VARIABLES CLAUSES`, or does not keep to it")]
    BadFormula,
    #[error("line {0} of the proof is not a clause over the formula's variables, ending in 0")]
    BadLine(usize),
    #[error("the lemma on line {0} of the proof does not follow by unit propagation")]
    DoesNotFollow(usize),
    #[error("the proof ends without the empty clause")]
    Unfinished,
}

/// Checks that `proof` refutes the DIMACS `formula`, and returns its number of lemmas. Each clause is one line.
///
/// It calls `go_on` now and then, and stops with any error that that gives.
pub(crate) fn check<E: From<Rejection>>(
    formula: &str,
    proof: &str,
    go_on: impl Fn() -> Result<(), E>,
) -> Result<usize, E> {
    let mut database = read_formula(formula, &go_on)?;
    let mut lemmas = 0;
    for (number, line) in numbered_lines(proof) {
        go_on()?;
        let deleted = line.strip_prefix("d ");
        let clause = read_clause(deleted.unwrap_or(line), database.variables()).ok_or(Rejection::BadLine(number))?;
        if deleted.is_some() {
            database.delete(&clause);
            continue;
        }
        if !database.implies(&clause) {
            return Err(Rejection::DoesNotFollow(number).into());
        }
        lemmas += 1;
        if clause.is_empty() {
            return Ok(lemmas);
        }
        database.add(clause);
    }
    Err(Rejection::Unfinished.into())
}

/// The lines that are neither blank nor comments.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('c'))
}

fn read_formula<E: From<Rejection>>(text: &str, go_on: impl Fn() -> Result<(), E>) -> Result<Database, E> {
    let mut lines = numbered_lines(text);
    let (_, header) = lines.next().ok_or(Rejection::BadFormula)?;
    let (variables, count) = read_header(header).ok_or(Rejection::BadFormula)?;
    // No formula uses more variables than it has bytes, so a header cannot ask for endless memory.
    if variables > text.len() {
        return Err(Rejection::BadFormula.into());
    }
    let mut database = Database::new(variables);
    let mut read = 0usize;
    for (_, line) in lines {
        if read.is_multiple_of(CLAUSES_PER_CLOCK_CHECK) {
            go_on()?;
        }
        database.add(read_clause(line, variables).ok_or(Rejection::BadFormula)?);
        read += 1;
    }
    if read == count { Ok(database) } else { Err(Rejection::BadFormula.into()) }
}

/// The numbers of variables and of clauses in a line `p cnf VARIABLES CLAUSES`.
fn read_header(line: &str) -> Option<(usize, usize)> {
    let (variables, clauses) = line.strip_prefix("p cnf ")?.split_once(' ')?;
    Some((variables.parse().ok()?, clauses.parse().ok()?))
}

/// A clause's literals, sorted and each once.
fn read_clause(line: &str, variables: usize) -> Option<Vec<i32>> {
    let mut clause: Vec<i32> = line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let is_literal = |literal: &i32| (1..=variables).contains(&(literal.unsigned_abs() as usize));
    if clause.pop() != Some(0) || !clause.iter().all(is_literal) {
        return None;
    }
    clause.sort_unstable();
    clause.dedup();
    Some(clause)
}

/// The place of a literal in a table that has an entry for each.
fn slot(literal: i32) -> usize {
    2 * (literal.unsigned_abs() as usize - 1) + usize::from(literal < 0)
}

/// The clauses so far, with all that unit propagation draws from them.
struct Database {
    /// A deleted clause is left empty. The first two literals of any other are watched.
    list: Vec<Vec<i32>>,
    /// The place in `list` of each clause, by its sorted literals.
    places: HashMap<Vec<i32>, usize>,
    /// For each literal, the clauses that watch it.
    watching: Vec<Vec<usize>>,
    /// For each literal, whether it is true.
    holds: Vec<bool>,
    /// The literals that hold, oldest first.
    assigned: Vec<i32>,
    /// Whether unit propagation meets a conflict with nothing assumed.
    refuted: bool,
}

impl Database {
    fn new(variables: usize) -> Self {
        let watching = vec![Vec::new(); 2 * variables];
        let holds = vec![false; 2 * variables];
        Self { list: Vec::new(), places: HashMap::new(), watching, holds, assigned: Vec::new(), refuted: false }
    }

    fn variables(&self) -> usize {
        self.holds.len() / 2
    }

    fn add(&mut self, clause: Vec<i32>) {
        let open: Vec<i32> = clause.iter().copied().filter(|&literal| !self.holds[slot(-literal)]).collect();
        match open[..] {
            [] => self.refuted = true,
            [only] => self.refuted = self.refuted || !self.assume(only),
            [first, second, ..] => {
                self.watching[slot(first)].push(self.list.len());
                self.watching[slot(second)].push(self.list.len());
                self.places.insert(clause, self.list.len());
                self.list.push(open);
            }
        }
    }

    /// Deletes a clause. The literals that it has forced stay true, which is sound because every lemma follows from the
    /// formula.
    fn delete(&mut self, clause: &[i32]) {
        if let Some(place) = self.places.remove(clause) {
            self.list[place] = Vec::new();
        }
    }

    /// Whether making every literal of `lemma` false leads to a conflict.
    fn implies(&mut self, lemma: &[i32]) -> bool {
        let kept = self.assigned.len();
        let conflict = self.refuted || !lemma.iter().all(|&literal| self.assume(-literal));
        for literal in self.assigned.drain(kept..) {
            self.holds[slot(literal)] = false;
        }
        conflict
    }

    /// Makes a literal true, with all that follows. It returns false on a conflict.
    fn assume(&mut self, literal: i32) -> bool {
        let mut next = self.assigned.len();
        let mut consistent = self.assign(literal);
        while consistent && next < self.assigned.len() {
            consistent = self.revisit(-self.assigned[next]);
            next += 1;
        }
        consistent
    }

    fn assign(&mut self, literal: i32) -> bool {
        if self.holds[slot(-literal)] {
            return false;
        }
        if !self.holds[slot(literal)] {
            self.holds[slot(literal)] = true;
            self.assigned.push(literal);
        }
        true
    }

    /// Goes through the clauses that watch a literal that has become false. It returns false on a conflict.
    fn revisit(&mut self, falsified: i32) -> bool {
        // Going backwards, an entry can be swapped out without skipping another.
        for entry in (0..self.watching[slot(falsified)].len()).rev() {
            let place = self.watching[slot(falsified)][entry];
            let [first, second, rest @ ..] = &mut self.list[place][..] else {
                self.watching[slot(falsified)].swap_remove(entry);
                continue;
            };
            let (watch, partner) = if *first == falsified { (first, *second) } else { (second, *first) };
            if self.holds[slot(partner)] {
                continue;
            }
            if let Some(replacement) = rest.iter_mut().find(|literal| !self.holds[slot(-**literal)]) {
                std::mem::swap(watch, replacement);
                self.watching[slot(*watch)].push(place);
                self.watching[slot(falsified)].swap_remove(entry);
            } else if !self.assign(partner) {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every clause over two variables.
    const SQUARE: &str = "c a comment\np cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";

    #[test]
    fn only_a_whole_proof_is_accepted() {
        for (proof, expected) in [
            ("1 0\n0\n", Ok(2)),
            ("c why\r\n1 1 0\r\nd 2 1 0\r\n\r\n0", Ok(2)),
            ("0\n", Err(Rejection::DoesNotFollow(1))),
            ("d 2 1 0\n1 0\n0\n", Err(Rejection::DoesNotFollow(2))),
            ("1 0\n", Err(Rejection::Unfinished)),
            ("", Err(Rejection::Unfinished)),
            ("1 0\n3 0\n0\n", Err(Rejection::BadLine(2))),
            ("1 0 0\n", Err(Rejection::BadLine(1))),
            ("-2147483648 0\n", Err(Rejection::BadLine(1))),
            ("1\n", Err(Rejection::BadLine(1))),
        ] {
            assert_eq!(check(SQUARE, proof, || Ok(())), expected, "{proof:?}");
        }
    }

    #[test]
    fn a_formula_must_keep_to_its_header() {
        for formula in ["", "1 0\n-1 0\n", "p cnf 1 3\n1 0\n-1 0\n", "p cnf 1 2\n2 0\n-2 0\n", "p cnf 99999999999 0\n"]
        {
            assert_eq!(check(formula, "0\n", || Ok(())), Err(Rejection::BadFormula), "{formula:?}");
        }
    }
}
