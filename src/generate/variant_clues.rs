//! Draws random clues that a full grid satisfies: lines, arrows, marks in and between cells, and outside numbers.
//!
//! A clue is drawn at random in its rule's form, and kept if the rule's check passes. So a new rule needs no code here.

use std::cmp::Reverse;

use crate::board::rules::{kropki, xv};
use crate::board::{Board, Cell, Clue, Definition, Form, Grid, Isomorphism, Number, Ray, Rules, Shape};
use crate::support::deadline::{Deadline, OutOfTime};
use crate::support::random::Random;

/// The lines of one length to try before settling for a shorter one.
const TRIES: usize = 3000;

const SHORTEST_LINE: usize = 3;
const LONGEST_LINE: usize = 6;

/// How many unrelated grids a line is tried on, to see that it rules any out.
const DECOYS: usize = 4;

/// Whether clues of this rule can be drawn.
pub(super) fn can_draw(definition: &Definition) -> bool {
    matches!(definition.form, Form::Cell | Form::Pair | Form::Line | Form::Arrow | Form::Edge | Form::Diagonal)
}

/// Why no line of this rule can be drawn on a board of this shape, if none can.
pub(super) fn why_no_line(definition: &'static Definition, shape: Shape) -> Option<String> {
    if definition.form != Form::Line {
        return None;
    }
    let shortest = Clue::new(definition, Vec::from_iter(0..SHORTEST_LINE));
    if let Err(cause) = (definition.validate)(&shortest, shape) {
        return Some(format!("each {} {cause}", definition.noun));
    }
    let board = Board::empty(Rules::of_clues(shape, [shortest]).ok()?);
    let has_no_digit = (0..SHORTEST_LINE).any(|cell| board.allowed(cell).is_empty());
    has_no_digit
        .then(|| format!("the digits 1 to {} fill no {} of {SHORTEST_LINE} cells", shape.size(), definition.noun))
}

/// The kinds of mark between two cells. A pair of cells carries at most one of each kind.
#[derive(PartialEq, Eq)]
enum MarkKind {
    /// A Kropki dot, white or black.
    Dot,
    /// An X or a V.
    Letter,
    Other,
}

impl MarkKind {
    fn of(definition: &Definition) -> Self {
        if definition == &kropki::DIFFERENCE || definition == &kropki::RATIO {
            Self::Dot
        } else if definition == &xv::RULE {
            Self::Letter
        } else {
            Self::Other
        }
    }
}

/// Draws clues on one grid, keeping those of several rules out of each other's way.
pub(super) struct ClueSetter<'a> {
    rules: &'a Rules,
    shape: Shape,
    grid: &'a [u8],
    /// Unrelated grids. A clue that all of them satisfy rules out too little to be worth drawing.
    decoys: Vec<Grid>,
    /// The cells that a line or a mark covers.
    covered: Vec<bool>,
    pub(super) clues: Vec<Clue>,
    random: &'a mut Random,
    deadline: Deadline,
}

impl<'a> ClueSetter<'a> {
    pub(super) fn new(rules: &'a Rules, grid: &'a [u8], random: &'a mut Random, deadline: Deadline) -> Self {
        let shape = rules.shape();
        let decoys = (0..DECOYS).map(|_| Isomorphism::random(&Rules::classic(shape), random).grid(grid)).collect();
        Self { rules, shape, grid, decoys, covered: vec![false; grid.len()], clues: Vec::new(), random, deadline }
    }

    /// Adds as many clues of a rule as such puzzles usually have. `line_rules` rules share the room for lines.
    pub(super) fn draw(&mut self, definition: &'static Definition, line_rules: usize) -> Result<(), OutOfTime> {
        let size = self.shape.size();
        match definition.form {
            Form::Cell => {
                for _ in 0..size {
                    self.add_line(definition, 1, 1)?;
                }
            }
            Form::Line | Form::Arrow => {
                for _ in 0..size.div_ceil(line_rules) {
                    let longest = SHORTEST_LINE + self.random.below(LONGEST_LINE - SHORTEST_LINE + 1);
                    self.add_line(definition, SHORTEST_LINE, longest)?;
                }
            }
            Form::Pair => self.mark_pairs(definition)?,
            Form::Edge => self.number_edges(definition)?,
            Form::Diagonal => self.number_diagonals(definition)?,
            Form::Switch | Form::Regions | Form::Group | Form::Clone | Form::Data => {}
        }
        Ok(())
    }

    /// A clue of this rule on these cells that the grid satisfies, if there is one.
    fn kept_clue(&self, definition: &'static Definition, cells: &[Cell]) -> Option<Clue> {
        let clue = match definition.form {
            Form::Arrow => Clue::new(definition, &cells[1..]).with_second_cells(&cells[..1]),
            _ => Clue::new(definition, cells),
        };
        let size = self.shape.size();
        let values = match definition.number {
            Number::None => return self.rules.is_kept(&clue, self.grid).then_some(clue),
            Number::Usual(_, usual) => usual(size)..=usual(size),
            Number::Required(_) | Number::Optional(_) | Number::Roman(_) | Number::List(_) => 0..=(size * size) as u32,
        };
        values.map(|value| clue.clone().with_values([value])).find(|clue| self.rules.is_kept(clue, self.grid))
    }

    /// Adds one line over uncovered cells, as long as can be found.
    fn add_line(&mut self, definition: &'static Definition, shortest: usize, longest: usize) -> Result<(), OutOfTime> {
        for length in (shortest..=longest).rev().flat_map(|length| std::iter::repeat_n(length, TRIES)) {
            let Some(cells) = self.walk(length) else { continue };
            self.deadline.check()?;
            let says_something = |clue: &Clue| !self.decoys.iter().all(|decoy| self.rules.is_kept(clue, decoy));
            if let Some(clue) = self.kept_clue(definition, &cells).filter(says_something) {
                for &cell in &cells {
                    self.covered[cell] = true;
                }
                self.clues.push(clue);
                break;
            }
        }
        Ok(())
    }

    /// A random line of king's moves, unless it runs into a covered cell or could cross another line.
    fn walk(&mut self, length: usize) -> Option<Vec<Cell>> {
        let mut cells = vec![self.random.below(self.grid.len())];
        while cells.len() < length {
            let from = cells[cells.len() - 1];
            let (down, right) = (self.random.below(3) as isize - 1, self.random.below(3) as isize - 1);
            let is_taken =
                |step| self.shape.step(from, step).is_none_or(|cell| self.covered[cell] || cells.contains(&cell));
            if is_taken((down, right)) || is_taken((down, 0)) && is_taken((0, right)) {
                return None;
            }
            cells.extend(self.shape.step(from, (down, right)));
        }
        (!self.covered[cells[0]]).then_some(cells)
    }

    /// Marks every two neighbours that satisfy the rule, in either order, and have no mark of its kind yet.
    fn mark_pairs(&mut self, definition: &'static Definition) -> Result<(), OutOfTime> {
        let kind = MarkKind::of(definition);
        for cell in 0..self.grid.len() {
            self.deadline.check()?;
            for neighbour in self.shape.neighbours(cell).filter(|&neighbour| neighbour > cell) {
                let is_same_mark =
                    |clue: &Clue| clue.cells == [cell, neighbour] && MarkKind::of(clue.definition) == kind;
                if !self.clues.iter().any(is_same_mark) {
                    let forwards = self.kept_clue(definition, &[cell, neighbour]);
                    self.clues.extend(forwards.or_else(|| self.kept_clue(definition, &[neighbour, cell])));
                }
            }
        }
        Ok(())
    }

    /// Numbers every row on the left and every column on top, or at the other end where that place is taken.
    fn number_edges(&mut self, definition: &'static Definition) -> Result<(), OutOfTime> {
        let size = self.shape.size();
        let far = size as isize + 1;
        for ends in (1..far).flat_map(|line| [[(line, 0), (line, far)], [(0, line), (far, line)]]) {
            self.deadline.check()?;
            let mut rays = ends.into_iter().filter_map(|(row, column)| Ray::from_edge(row, column, size));
            if let Some(ray) = rays.find(|&ray| self.is_free(ray)) {
                self.clues.extend(self.kept_clue(definition, &ray.cells(size)));
            }
        }
        Ok(())
    }

    /// Numbers the diagonals whose sums are furthest from the average. Average sums rule out so little that a puzzle
    /// with few givens beside them is too slow for every solver.
    fn number_diagonals(&mut self, definition: &'static Definition) -> Result<(), OutOfTime> {
        let size = self.shape.size();
        let far = self.shape.size() as isize + 1;
        let places = (0..=far).flat_map(|row| (0..=far).map(move |column| (row, column)));
        let looks = |(row, column)| [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|step| Ray { row, column, step });
        let mut rays: Vec<Ray> = places.flat_map(looks).filter(|ray| ray.cells(size).len() > 1).collect();
        self.random.shuffle(&mut rays);
        rays.sort_by_cached_key(|ray| {
            let cells = ray.cells(size);
            let twice_the_sum: usize = cells.iter().map(|&cell| 2 * usize::from(self.grid[cell])).sum();
            // The sum's squared distance from its mean, divided by the number of cells. It is scaled up so that integer
            // division loses little.
            Reverse(size * twice_the_sum.abs_diff(cells.len() * (size + 1)).pow(2) / cells.len())
        });
        let wanted = self.clues.len() + (2 * size).div_ceil(3);
        for ray in rays {
            self.deadline.check()?;
            let cells = ray.cells(size);
            let is_new = self.clues.iter().all(|clue| !clue.cells.iter().eq(cells.iter().rev()));
            if self.clues.len() < wanted && is_new && self.is_free(ray) {
                self.clues.extend(self.kept_clue(definition, &cells));
            }
        }
        Ok(())
    }

    /// Whether no clue stands at a ray's place outside the grid.
    fn is_free(&self, ray: Ray) -> bool {
        let outside = self.clues.iter().filter(|clue| matches!(clue.definition.form, Form::Edge | Form::Diagonal));
        let mut rays = outside.filter_map(|clue| Ray::along(&clue.cells, self.shape.size()));
        rays.all(|other| (other.row, other.column) != (ray.row, ray.column))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::can_draw;
    use crate::board::{DEFINITIONS, Shape};
    use crate::generate::{GenerateError, Recipe, puzzle};
    use crate::{Status, Task, solver};

    #[test]
    fn each_rule_that_can_be_drawn_gives_a_unique_puzzle_with_its_clues() {
        let drawable = DEFINITIONS.iter().filter(|definition| can_draw(definition) && definition.name != "differ");
        for name in drawable.map(|definition| definition.name).chain(["kropki", "nonconsecutive"]) {
            let recipe = Recipe { rules: vec![name.parse().unwrap()], ..Recipe::new(Shape::new(2, 3).unwrap()) };
            let board = puzzle(&recipe, 1, 0).unwrap();
            let wanted = if name == "kropki" { "difference" } else { name };
            assert!(board.rules().clues().iter().any(|clue| clue.name() == wanted), "{name}");
            assert_eq!(solver("candidates").unwrap().solve(&board, &Task::new()).status(), Status::Unique, "{name}");
        }
    }

    #[test]
    fn attempts_that_draw_no_clue_end_at_the_deadline() {
        // Seven lines of three cells do not fit in sixteen cells.
        let rules = ["whispers", "palindrome", "between-line", "double-arrow", "zipper-line", "renban", "thermometer"];
        let rules = rules.map(|name| name.parse().unwrap()).into();
        let recipe = Recipe { rules, timeout: Duration::from_millis(50), ..Recipe::new(Shape::new(2, 2).unwrap()) };
        assert!(matches!(puzzle(&recipe, 1, 0), Err(GenerateError::OutOfTime(_))));
    }
}
