//! The facts of answer set programming and Prolog: `initial(1,2,7).` gives row 1, column 2 the digit 7.
//!
//! The predicate may have any name. All the facts of an input make one puzzle.

use crate::board::{Board, Shape};
use crate::format::collector::Collector;
use crate::format::error::quoted;
use crate::format::{Puzzle, ReadOptions};

/// A board gets the smallest of these sizes that fits its facts, since its last rows may have no given.
const USUAL_SIZES: [usize; 9] = [4, 6, 9, 12, 16, 25, 36, 49, 64];

pub(crate) struct Fact<'a> {
    predicate: &'a str,
    numbers: Vec<usize>,
}

/// The facts on a line, if it holds nothing else and their arguments are all numbers.
pub(crate) fn on_line(line: &str) -> Option<Vec<Fact<'_>>> {
    if !line.starts_with(|first: char| first.is_ascii_lowercase()) {
        return None;
    }
    let facts = line.split('%').next()?.trim_end().strip_suffix(").")?.split(").");
    facts.map(Fact::parse).collect()
}

impl<'a> Fact<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (predicate, arguments) = text.trim().split_once('(')?;
        let numbers = arguments.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
        predicate
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            .then_some(Self { predicate, numbers })
    }
}

/// The givens that the facts of an input have stated so far.
#[derive(Default)]
pub(crate) struct Facts {
    /// The line and the predicate of the first given.
    first: Option<(u64, String)>,
    givens: Vec<[usize; 3]>,
}

impl Facts {
    pub(crate) fn read(&mut self, line: u64, facts: &[Fact], collector: &mut Collector) {
        for Fact { predicate, numbers } in facts {
            match numbers[..] {
                // A fact with one number, such as `size(9).`, is ignored, since the size is inferred from the givens.
                [_] => {}
                [row, column, digit] => {
                    if let Err(cause) = self.add(line, predicate, [row, column, digit]) {
                        return collector.give_up(Some(line), cause);
                    }
                }
                _ => collector.pass_over(line, &format!("the facts {}", quoted(predicate))),
            }
        }
    }

    fn add(&mut self, line: u64, predicate: &str, given: [usize; 3]) -> Result<(), String> {
        let (_, first) = self.first.get_or_insert_with(|| (line, predicate.into()));
        if predicate != first {
            let (first, second) = (quoted(first), quoted(predicate));
            return Err(format!("{first} and {second} both have three numbers; keep only the facts of the givens"));
        } else if given.iter().any(|&number| number > Shape::MAX_SIZE) {
            return Err(format!("this fact has a number above {}, which fits no board", Shape::MAX_SIZE));
        } else if self.givens.len() == Shape::MAX_SIZE.pow(2) {
            return Err("there are more facts than any board has cells".into());
        }
        self.givens.push(given);
        Ok(())
    }

    /// Queues the puzzle. If there are only a few facts and the input has other puzzles, the facts are taken for
    /// program text and passed over.
    pub(crate) fn finish(&self, collector: &mut Collector) {
        match &self.first {
            Some((line, predicate)) if collector.total > 0 && self.givens.len() < Shape::MIN_SIZE => {
                collector.pass_over(*line, &format!("the facts {}", quoted(predicate)));
            }
            &Some((line, _)) => {
                collector.push(line, self.board(&collector.options).map(|board| Puzzle::bare(board, line)))
            }
            None => {}
        }
    }

    fn board(&self, options: &ReadOptions) -> Result<Board, String> {
        // Rows and columns count from 1, unless one of them is 0.
        let first = usize::from(self.givens.iter().all(|&[row, column, _]| row > 0 && column > 0));
        let needed = |&[row, column, digit]: &[usize; 3]| (row.max(column) + 1 - first).max(digit);
        let needed = self.givens.iter().map(needed).max().unwrap_or(0);
        let usual = USUAL_SIZES.into_iter().find(|&size| size >= needed).unwrap_or(needed);
        let size = options.shape.map(Shape::size).filter(|&size| size >= needed).unwrap_or(usual);
        let rules = options.rules_for(size, None, Vec::new())?;
        let mut grid = vec![0; size * size];
        for &[row, column, digit] in &self.givens {
            let cell = (row - first) * size + column - first;
            if ![0, digit as u8].contains(&grid[cell]) {
                return Err(format!(
                    "the facts give {} both {} and {digit}",
                    rules.shape().cell_name(cell),
                    grid[cell]
                ));
            }
            grid[cell] = digit as u8;
        }
        Board::new(rules, &grid).map_err(|error| error.to_string())
    }
}
