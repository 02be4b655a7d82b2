//! Fish: if n rows can hold a digit only in n columns, they use up those columns. The same holds with rows and columns
//! exchanged.
//!
//! ```text
//! . 6 . . . 6 . . .      Two rows have their 6s in the same two columns.
//! . x . . . x . . .      Either way round, both columns get their 6
//! . 6 . . . 6 . . .      from these rows, so none stands at x.
//! ```
//!
//! Two rows make an X-wing, three a swordfish and four a jellyfish.

use crate::board::Digits;
use crate::logic::choices::for_each_choice;
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::{Candidate, Geometry, Slots};
use crate::logic::position::Position;
use crate::logic::step::{Eliminations, Evidence, Highlight, Step, Technique, each_of};
use crate::support::bits::bits;
use crate::support::words;

const FISH: [Technique; 3] =
    [Technique::new("x-wing", 32), Technique::new("swordfish", 38), Technique::new("jellyfish", 52)];

pub(super) const X_WINGS: Finder = Finder::new(&[&FISH[0]], find::<2>);
pub(super) const SWORDFISHES: Finder = Finder::new(&[&FISH[1]], find::<3>);
pub(super) const JELLYFISHES: Finder = Finder::new(&[&FISH[2]], find::<4>);

struct Fish {
    digit: u8,
    by_rows: bool,
    /// The numbers of the lines that must hold the digit, as a mask.
    base: u64,
    /// The numbers of the lines across them that are used up. They are also the slots of each base line.
    cover: Slots,
}

/// The index of the first base line, and of the first cover line.
fn first_lines(geometry: &Geometry, by_rows: bool) -> (usize, usize) {
    let (rows, columns) = (geometry.first_row, geometry.first_column);
    if by_rows { (rows, columns) } else { (columns, rows) }
}

fn find<const SIZE: usize>(position: &Position, collector: &mut StepCollector) -> Flow {
    let geometry = position.geometry;
    for by_rows in [false, true] {
        let (first_base, first_cover) = first_lines(geometry, by_rows);
        for digit in collector.changed_digits(position) {
            let lines = (0..geometry.size).map(|line| (line, position.places(first_base + line, digit)));
            for_each_choice(lines, SIZE, SIZE, |base, cover| {
                let outside = |line| geometry.cells(line, position.places(line, digit) & !base);
                let struck: Eliminations =
                    bits(cover).flat_map(|line| outside(first_cover + line)).map(|cell| (cell, digit)).collect();
                if struck.is_empty() {
                    return Ok(());
                }
                collector.add(Step::striking(&FISH[SIZE - 2], struck, Fish { digit, by_rows, base, cover }))
            })?;
        }
    }
    Ok(())
}

impl Fish {
    fn cells(&self, geometry: &Geometry, slots: Slots) -> Vec<usize> {
        let (first, _) = first_lines(geometry, self.by_rows);
        bits(self.base).flat_map(|line| geometry.cells(first + line, slots)).collect()
    }
}

impl Evidence for Fish {
    fn reason(&self, geometry: &Geometry) -> String {
        let (lines, across) = if self.by_rows { ("rows", "columns") } else { ("columns", "rows") };
        let numbers = |mask| words::list(bits(mask).map(|line| (line + 1).to_string()));
        format!(
            "In {lines} {}, {digit} fits only in {across} {}. Each of those {across} gets its {digit} from these {lines}.",
            numbers(self.base),
            numbers(self.cover),
            digit = geometry.name_digit(self.digit)
        )
    }

    fn highlight(&self, geometry: &Geometry) -> Highlight {
        Highlight::of(self.cells(geometry, self.cover), Digits::only(self.digit))
    }

    fn premises(&self, geometry: &Geometry) -> Vec<Candidate> {
        each_of(self.cells(geometry, geometry.all_but(self.cover)), Digits::only(self.digit))
    }
}
