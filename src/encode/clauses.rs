//! A list of SAT clauses, with two encodings of "at most one of these".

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

    /// The pairwise encoding: a clause "not both" for each pair of choices, except for the pairs that `is_covered` says
    /// already have such a clause.
    pub(super) fn at_most_one(&mut self, group: &[usize], is_covered: impl Fn(usize, usize) -> bool) {
        for (index, &a) in group.iter().enumerate() {
            for &b in group[..index].iter().filter(|&&b| !is_covered(a, b)) {
                self.add([-variable(b), -variable(a)]);
            }
        }
    }

    /// Chen's product encoding: lay the choices out in a square, and allow one row and one column of it.
    pub(super) fn at_most_one_by_product(&mut self, group: &[usize]) {
        let width = group.len().isqrt();
        let mut lines = |count| -> Vec<usize> { (0..count).map(|_| self.new_variable() as usize - 1).collect() };
        let (rows, columns) = (lines(group.len().div_ceil(width)), lines(width));
        for (index, &choice) in group.iter().enumerate() {
            self.add([-variable(choice), variable(rows[index / width])]);
            self.add([-variable(choice), variable(columns[index % width])]);
        }
        self.at_most_one(&rows, |_, _| false);
        self.at_most_one(&columns, |_, _| false);
    }
}
