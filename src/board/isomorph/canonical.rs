//! Canonical forms: the least of a board's isomorphs, which is the same for all of them.
//!
//! A classic board has millions of symmetries, and [`minlex`] searches them. A variant has at most the eight of a
//! square, each with a renaming of the digits if its rules allow one, so all its isomorphs are simply compared.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Isomorphism;
use super::clue_order::{in_canonical_order, sort_key};
use super::minlex::{Boxes, LARGEST, Minlex, ThreeByThree, minlex};
use crate::board::{Board, BoardError, Cell, Clue, Digits, Grid, Renaming, Rules, Shape, grid};

impl Board {
    /// The least of its isomorphs, read row by row with a blank below 1, which is known as the *minlex*.
    ///
    /// Two boards have the same canonical form exactly if they are isomorphs. A variant is only mirrored, turned and
    /// renamed as its rules allow. A classic board with pencil marks, or one larger than 9x9, is an error.
    ///
    /// ```
    /// use sudoku_arena::Board;
    ///
    /// let board: Board = "..1..4.....23...".parse()?;
    /// assert_eq!(board.isomorph(7).canonical()?, board.canonical()?);
    /// assert_eq!(board.canonical()?.to_string(), "...1.2....3.4...");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical(&self) -> Result<Board, BoardError> {
        match least_isomorph(self)? {
            Least::Classic(least) => {
                let givens = grid(&least.givens[..self.givens().len()]);
                Ok(Board { rules: self.rules().clone(), givens, marks: None })
            }
            Least::Variant(image) => image.board(self.shape()),
        }
    }

    /// A hash of its [canonical form](Self::canonical), for sets that tell isomorphs among millions of puzzles.
    ///
    /// The chance that any two of a billion different puzzles share a hash is below one in 10²⁰. The value may change
    /// between builds, so store the form itself.
    pub fn canonical_hash(&self) -> Result<u128, BoardError> {
        let mut hasher = DefaultHasher::new();
        self.shape().hash(&mut hasher);
        match least_isomorph(self)? {
            Least::Classic(least) => hasher.write(&least.givens),
            Least::Variant(image) => (image.cells, image.clues).hash(&mut hasher),
        }
        // The hasher's state has 256 bits, so one more byte gives another 64 that are independent of the first.
        let high = hasher.finish();
        hasher.write_u8(0);
        Ok(u128::from(high) << 64 | u128::from(hasher.finish()))
    }

    /// Its canonical form, and the symmetry that leads there.
    pub(crate) fn canonical_with_symmetry(&self) -> Result<(Board, Isomorphism), BoardError> {
        let size = self.size();
        match least_isomorph(self)? {
            Least::Classic(Minlex { order, .. }) => {
                let mut cells = vec![0; size * size];
                for cell in 0..size * size {
                    cells[order.source(cell / size, cell % size, size)] = cell;
                }
                let symmetry = Isomorphism { cells, digits: order.all_names(size) };
                Ok((symmetry.board(self), symmetry))
            }
            Least::Variant(image) => Ok((image.board(self.shape())?, image.symmetry)),
        }
    }
}

enum Least {
    Classic(Minlex),
    Variant(Image),
}

fn least_isomorph(board: &Board) -> Result<Least, BoardError> {
    let refusal = |what: &str| BoardError::new(format!("there is no canonical form for {what}"));
    if !board.rules().is_classic() {
        return Ok(Least::Variant(least_image(board)));
    } else if board.marks().is_some() {
        return Err(refusal("a classic board with pencil marks"));
    }
    let least = match board.shape() {
        Shape::CLASSIC => minlex(ThreeByThree, board.givens()),
        shape if shape.size() <= LARGEST => minlex(shape, board.givens()),
        _ => return Err(refusal(&format!("a classic {0}x{0} board; the largest with one is 9x9", board.size()))),
    };
    least.map(Least::Classic).ok_or_else(|| refusal("a Latin square that looks the same in millions of orders"))
}

impl Boxes for Shape {
    fn height(self) -> usize {
        self.box_rows()
    }

    fn width(self) -> usize {
        self.box_columns()
    }
}

/// The givens of a board, and its pencil marks.
type Cells = (Grid, Option<Box<[Digits]>>);

/// A variant under one symmetry, with its clues in their canonical order.
struct Image {
    symmetry: Isomorphism,
    cells: Cells,
    clues: Vec<Clue>,
}

impl Image {
    fn board(&self, shape: Shape) -> Result<Board, BoardError> {
        let (givens, marks) = self.cells.clone();
        Ok(Board { rules: Rules::of_clues(shape, self.clues.iter().cloned())?, givens, marks })
    }
}

/// The image with the least givens, among those the least marks, and among those the least clues.
fn least_image(board: &Board) -> Image {
    let mut turned: Vec<(Cells, Isomorphism)> = Vec::new();
    for cells in reflections(board.rules()) {
        for digits in renamings(board, &cells) {
            let symmetry = Isomorphism { cells: cells.clone(), digits };
            turned.push(((symmetry.grid(board.givens()), symmetry.marks(board)), symmetry));
        }
    }
    let least_cells = turned.iter().map(|(cells, _)| cells).min().cloned();
    turned.retain(|(cells, _)| Some(cells) == least_cells.as_ref());
    let images = turned.into_iter().map(|(cells, symmetry)| {
        let moved = board.rules().clues().iter().map(|clue| (clue.definition.image)(clue, &symmetry.cells));
        Image { clues: in_canonical_order(moved), cells, symmetry }
    });
    images
        .min_by(|a, b| a.clues.iter().map(sort_key).cmp(b.clues.iter().map(sort_key)))
        .expect("every board is its own image")
}

/// Where each cell goes, under each mirroring and turn that the rules allow.
fn reflections(rules: &Rules) -> Vec<Vec<Cell>> {
    let (shape, size) = (rules.shape(), rules.shape().size());
    // Disjoint groups follow the boxes even where a jigsaw's regions replace those.
    let uses_boxes = rules.has_boxes() || rules.clues().iter().any(|clue| clue.name() == "disjoint-groups");
    let count = match rules.symmetries().reflections {
        false => 1,
        true if uses_boxes && shape.box_rows() != shape.box_columns() => 4,
        true => 8,
    };
    // The three bits of a reflection's number turn the board upside down, mirror it and transpose it.
    let destination = |number: usize, cell: Cell| {
        let row = if number & 1 == 0 { cell / size } else { size - 1 - cell / size };
        let column = if number & 2 == 0 { cell % size } else { size - 1 - cell % size };
        if number & 4 == 0 { row * size + column } else { column * size + row }
    };
    (0..count).map(|number| (0..shape.cells()).map(|cell| destination(number, cell)).collect()).collect()
}

/// The names for the digits that may be least, once the cells have moved to these places.
fn renamings(board: &Board, cells: &[Cell]) -> Vec<Vec<u8>> {
    let digits = 1..=board.size() as u8;
    let unchanged: Vec<u8> = [0].into_iter().chain(digits.clone()).collect();
    match board.rules().symmetries().renaming {
        Renaming::None => vec![unchanged],
        Renaming::Reversal => vec![unchanged, [0].into_iter().chain(digits.rev()).collect()],
        Renaming::Any => vec![names_in_reading_order(board, &Isomorphism { cells: cells.to_vec(), digits: unchanged })],
    }
}

/// Names the digits as the givens show them after a move. The others are ranked by where they are marked.
fn names_in_reading_order(board: &Board, moving: &Isomorphism) -> Vec<u8> {
    let mut others: Vec<u8> = board.digits().iter().collect();
    if let Some(marks) = moving.marks(board) {
        others.sort_by_cached_key(|&digit| Vec::from_iter(marks.iter().map(|marked| !marked.contains(digit))));
    }
    let mut names = vec![0; board.size() + 1];
    let mut last_name = 0;
    for digit in moving.grid(board.givens()).into_iter().chain(others).map(usize::from) {
        if digit != 0 && names[digit] == 0 {
            last_name += 1;
            names[digit] = last_name;
        }
    }
    names
}
