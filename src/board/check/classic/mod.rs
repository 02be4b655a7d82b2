//! The fast check of a finished classic 9x9 grid. It says only yes or no, and the general checker explains a no.

#[cfg(target_arch = "x86_64")]
mod ssse3;

/// Whether `grid` keeps the givens and the classic rules.
#[inline]
pub(crate) fn solves_classic(givens: &[u8; 81], grid: &[u8; 81]) -> bool {
    #[cfg(target_arch = "x86_64")]
    if let Some(verdict) = ssse3::try_check(givens, grid) {
        return verdict;
    }
    check_in_words(givens, grid)
}

/// The same check without vector instructions, for any processor.
///
/// Nine cells hold the nine digits exactly when the OR of their bits has all nine set. A word holds three cells of a
/// row side by side, ten bits apart, so one OR adds all three to their columns, their row or their box.
#[inline]
fn check_in_words(givens: &[u8; 81], grid: &[u8; 81]) -> bool {
    const ALL: u32 = 0x1ff;
    /// The bit of each digit in each of a word's three fields. A byte that is no digit has none.
    static BITS: [[u32; 256]; 3] = {
        let mut bits = [[0; 256]; 3];
        let mut entry = 0;
        while entry < 27 {
            bits[entry / 9][entry % 9 + 1] = 1 << (entry / 9 * 10 + entry % 9);
            entry += 1;
        }
        bits
    };
    let in_any = |word: u32| word | word >> 10 | word >> 20;
    // The minimum is 0 just where the cell is blank or the grid keeps its given.
    let changed = givens.iter().zip(grid).fold(0, |changed, (&given, &digit)| changed | given.min(given ^ digit));
    let (mut covered, mut columns) = (ALL, [0; 3]);
    for band in grid.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (stack, &[a, b, c]) in row.as_chunks::<3>().0.iter().enumerate() {
                let word = BITS[0][usize::from(a)] | BITS[1][usize::from(b)] | BITS[2][usize::from(c)];
                in_row |= word;
                boxes[stack] |= word;
            }
            covered &= in_any(in_row);
        }
        for stack in 0..3 {
            covered &= in_any(boxes[stack]);
            columns[stack] |= boxes[stack];
        }
    }
    let in_columns = columns[0] & columns[1] & columns[2];
    changed == 0 && covered & in_columns & in_columns >> 10 & in_columns >> 20 == ALL
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Rules, Shape};
    use crate::support::random::Random;

    /// Asks each fast check directly. `Board::check` falls back to the general checker, which would hide a wrong no.
    fn assert_verdict(givens: &[u8; 81], grid: &[u8; 81], expected: bool) {
        assert_eq!(check_in_words(givens, grid), expected, "{grid:?}");
        assert_eq!(solves_classic(givens, grid), expected, "{grid:?}");
    }

    fn solved(seed: u64) -> [u8; 81] {
        let pattern = Board::new(Rules::classic(Shape::CLASSIC), &Shape::CLASSIC.pattern()).unwrap();
        pattern.isomorph(seed).givens().try_into().unwrap()
    }

    #[test]
    fn any_other_byte_in_any_cell_is_refused_in_the_grid_and_among_the_givens() {
        let right = solved(0);
        for (cell, byte) in (0..81).flat_map(|cell| (0..=255).map(move |byte| (cell, byte))) {
            let mut changed = right;
            changed[cell] = byte;
            assert_verdict(&[0; 81], &changed, byte == right[cell]);
            assert_verdict(&changed, &right, byte == right[cell] || byte == 0);
        }
    }

    #[test]
    fn a_fault_in_rows_alone_or_columns_alone_or_boxes_alone_is_refused() {
        let (empty, mut random) = (Board::empty(Rules::classic(Shape::CLASSIC)), Random::new(0));
        let mut verdicts = [0; 2];
        for seed in 0..2000 {
            let mut grid = solved(seed % 20);
            // Swapping within a triad spoils only the lines across it. Swapping whole lines can spoil only boxes.
            let (line, first, second) = (random.below(9), random.below(9), random.below(9));
            let beside = first / 3 * 3 + second % 3;
            match seed % 4 {
                0 => grid.swap(9 * line + first, 9 * line + beside),
                1 => grid.swap(9 * first + line, 9 * beside + line),
                2 => (0..9).for_each(|column| grid.swap(9 * first + column, 9 * second + column)),
                _ => (0..9).for_each(|row| grid.swap(9 * row + first, 9 * row + second)),
            }
            let is_right = empty.find_fault(&grid).is_none();
            assert_verdict(&[0; 81], &grid, is_right);
            verdicts[usize::from(is_right)] += 1;
        }
        assert!(verdicts[0] > 500 && verdicts[1] > 500, "{verdicts:?}");
    }
}
