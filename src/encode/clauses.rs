//! A list of SAT clauses, and the numbering of their variables.

/// A list of clauses that grows.
#[derive(Debug)]
pub(crate) struct Clauses {
    /// Each clause ends in 0.
    pub(super) literals: Vec<i32>,
    count: usize,
    variables: i32,
}

/// The DIMACS variable of a choice.
pub(super) fn variable(choice: usize) -> i32 {
    choice as i32 + 1
}

/// The clause "if `premise`, then one of `options`".
pub(super) fn implies(premise: i32, options: &[i32]) -> impl Iterator<Item = i32> {
    std::iter::once(-premise).chain(options.iter().copied())
}

impl Clauses {
    /// No clauses yet, over a variable for each choice.
    pub(super) fn new(choices: usize) -> Self {
        Self { literals: Vec::new(), count: 0, variables: choices as i32 }
    }

    pub(crate) fn variables(&self) -> usize {
        self.variables as usize
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[i32]> {
        self.literals.split(|&literal| literal == 0).take(self.count)
    }

    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = i32>) {
        self.literals.extend(clause);
        self.literals.push(0);
        self.count += 1;
    }

    pub(super) fn new_variable(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    pub(super) fn new_variables(&mut self, count: usize) -> Vec<i32> {
        (0..count).map(|_| self.new_variable()).collect()
    }

    /// Makes each empty clause hold a new variable, which a further clause forbids. The formula is as unsatisfiable as
    /// before.
    pub(crate) fn replace_empty_clauses(&mut self) {
        if !self.iter().any(<[i32]>::is_empty) {
            return;
        }
        let mut replaced = Self::new(self.variables());
        let falsehood = [replaced.new_variable()];
        for clause in self.iter() {
            replaced.add(if clause.is_empty() { &falsehood } else { clause }.iter().copied());
        }
        replaced.add([-falsehood[0]]);
        *self = replaced;
    }
}
