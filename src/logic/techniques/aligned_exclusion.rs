//! Aligned exclusion: list the ways to fill two or three cells, and cross out those that would empty a cell they all
//! see.
//!
//! ```text
//! 125  34 . | 13 . 14      With 1 in the first cell, a 3 in the second empties the cell 13,
//!  ^   ^                   and a 4 empties the cell 14. So the first cell is not 1.
//! ```

use smallvec::SmallVec;

use crate::board::{Cell, Digits};
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::Geometry;
use crate::logic::position::Position;
use crate::logic::step::{Eliminations, Evidence, Highlight, Step, Technique};
use crate::support::bits::wide_bits;
use crate::support::words;

const PAIR: Technique = Technique::new("aligned-pair-exclusion", 62);
const TRIPLE: Technique = Technique::new("aligned-triple-exclusion", 75);

pub(super) const PAIRS: Finder = Finder::new(&[&PAIR], |position, collector| find(position, collector, 2));
pub(super) const TRIPLES: Finder = Finder::new(&[&TRIPLE], |position, collector| find(position, collector, 3));

/// A set of *small* cells: those with so few candidates that the pattern could empty them. Each has a bit, by its place
/// in the list of them. Any beyond the 128th are left out.
type SmallCells = u128;

struct Exclusion {
    cells: SmallVec<[Cell; 3]>,
    /// The witnesses: the cells that could be emptied, with their candidates.
    witnesses: SmallVec<[(Cell, Digits); 8]>,
}

/// Tries each group of `size` cells, two or three, that all see at least two of the same small cells.
fn find(position: &Position, collector: &mut StepCollector, size: usize) -> Flow {
    let geometry = position.geometry;
    let small: Vec<(Cell, Digits)> = position
        .cells()
        .filter(|(_, digits)| (2..=size).contains(&digits.len()))
        .take(SmallCells::BITS as usize)
        .collect();
    let seen_from = small_cells_in_sight(position, &small, size);
    let has_several = |set: SmallCells| set & set.wrapping_sub(1) != 0;
    let open = position.cells().filter(|&(cell, digits)| digits.len() > 1 && has_several(seen_from[cell]));
    let open: Vec<(Cell, SmallCells)> = open.map(|(cell, _)| (cell, seen_from[cell])).collect();
    for (index, &(first, seen_first)) in open.iter().enumerate() {
        collector.check_time()?;
        for &(second, seen_second) in open[index + 1..].iter().filter(|(_, seen)| has_several(seen & seen_first)) {
            // With a third cell to come, a witness may have one digit that these two lack.
            let pair = position.candidates(first) | position.candidates(second);
            let mut witnesses = 0;
            // The small cells that see at least one of the witnesses, and at least two. A third cell must see two.
            let mut seeing_one = 0;
            let mut seeing_two = 0;
            for number in wide_bits(seen_first & seen_second) {
                let (cell, digits) = small[number];
                if (digits - pair).is_empty() || (size == 3 && (digits - pair).single().is_some()) {
                    witnesses |= 1 << number;
                    seeing_two |= seeing_one & seen_from[cell];
                    seeing_one |= seen_from[cell];
                }
            }
            let listed = |set: SmallCells| wide_bits(set).map(|number| small[number]);
            if size == 2 {
                try_cells(position, collector, &[first, second], listed(witnesses))?;
                continue;
            }
            // Sudoku Explainer's scale only rates triples whose third cell is itself small, and sees one of the other
            // two. Where two cells could be the third, the later one is taken, so that the triple is not tried twice.
            let is_second_a_third = position.candidates(second).len() <= 3 && geometry.sees(first, second);
            for (third, _) in listed(seeing_two & (seen_first | seen_second)) {
                if third != first && third != second && (third > second || !is_second_a_third) {
                    try_cells(position, collector, &[first, second, third], listed(witnesses & seen_from[third]))?;
                }
            }
        }
    }
    Ok(())
}

/// For each cell, the small cells that it sees and could help to empty.
fn small_cells_in_sight(position: &Position, small: &[(Cell, Digits)], size: usize) -> Vec<SmallCells> {
    let peers = &position.geometry.peers;
    let mut seen_from = vec![0; peers.len()];
    for (number, &(cell, digits)) in small.iter().enumerate() {
        for &peer in &peers[cell] {
            // A pair can only empty a cell if each of the two takes one of its candidates.
            if size > 2 || !(position.candidates(peer) & digits).is_empty() {
                seen_from[peer] |= 1 << number;
            }
        }
    }
    seen_from
}

/// Reports a step if some candidate of `cells` is unusable: every way to fill the cells with it empties one of the
/// cells `in_sight`.
fn try_cells(
    position: &Position,
    collector: &mut StepCollector,
    cells: &[Cell],
    in_sight: impl Iterator<Item = (Cell, Digits)>,
) -> Flow {
    let mut all = Digits::NONE;
    let mut shared = Digits::NONE;
    for &cell in cells {
        shared |= all & position.candidates(cell);
        all |= position.candidates(cell);
    }
    let witnesses: SmallVec<_> = in_sight.filter(|&(_, digits)| (digits - all).is_empty()).collect();
    // A candidate is free if no witness and no other of the cells has it, so it excludes nothing. If two of the cells
    // have a free candidate, a smaller pattern would do.
    let contested = witnesses.iter().fold(shared, |all, &(_, digits)| all | digits);
    let has_free_digit = |&&cell: &&Cell| !(position.candidates(cell) - contested).is_empty();
    if witnesses.len() < 2 || cells.iter().filter(has_free_digit).count() > 1 {
        return Ok(());
    }
    let exclusion = Exclusion { cells: cells.into(), witnesses };
    let mut unused = [0, 1, 2].map(|index| cells.get(index).map_or(Digits::NONE, |&cell| position.candidates(cell)));
    exclusion.fill(position, &mut [Digits::NONE; 3], 0, &mut unused);
    let struck: Eliminations =
        cells.iter().zip(unused).flat_map(|(&cell, unused)| position.in_cell(cell, unused)).collect();
    if struck.is_empty() {
        return Ok(());
    }
    collector.add(Step::striking(if cells.len() == 2 { &PAIR } else { &TRIPLE }, struck, exclusion))
}

impl Exclusion {
    /// Tries each way to fill the cells from number `next` on, and removes from `unused` the digits of each way that
    /// empties no witness.
    fn fill(&self, position: &Position, chosen: &mut [Digits; 3], next: usize, unused: &mut [Digits; 3]) {
        let cell = self.cells[next];
        let mut left = position.candidates(cell);
        let mut taken = Digits::NONE;
        for (&earlier, &digit) in self.cells.iter().zip(&chosen[..next]) {
            taken |= digit;
            if position.geometry.sees(cell, earlier) {
                left -= digit;
            }
        }
        // A witness that is down to one candidate forbids it.
        for &(_, digits) in self.witnesses.iter().filter(|&&(_, digits)| (digits - taken).single().is_some()) {
            left -= digits - taken;
        }
        if next + 1 < self.cells.len() {
            for digit in left.iter() {
                chosen[next] = Digits::only(digit);
                self.fill(position, chosen, next + 1, unused);
                // Further ways tell nothing once every digit that they could use is known to work.
                let is_settled =
                    |index: usize| (unused[index] & if index < next { chosen[index] } else { Digits(!0) }).is_empty();
                if (0..3).all(is_settled) {
                    return;
                }
            }
        } else if !left.is_empty() {
            chosen[next] = left;
            for (unused, chosen) in unused.iter_mut().zip(chosen) {
                *unused -= *chosen;
            }
        }
    }
}

impl Evidence for Exclusion {
    fn reason(&self, geometry: &Geometry) -> String {
        let witness = |&(cell, digits): &(Cell, Digits)| {
            format!("{} ({})", geometry.name_cell(cell), geometry.name_one_of_digits(digits))
        };
        format!(
            "List the ways to fill {} together. They see {}, and must leave each of these a digit. Some candidates \
             appear in no way that does.",
            geometry.name_cells(self.cells.iter().copied()),
            words::list(self.witnesses.iter().map(witness))
        )
    }

    fn highlight(&self, _: &Geometry) -> Highlight {
        let candidates =
            self.witnesses.iter().flat_map(|&(cell, digits)| digits.iter().map(move |digit| (cell, digit)));
        let cells = self.cells.iter().copied().chain(self.witnesses.iter().map(|&(cell, _)| cell));
        Highlight { cells: cells.collect(), candidates: candidates.collect(), links: Vec::new() }
    }
}
