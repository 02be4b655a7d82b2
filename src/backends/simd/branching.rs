//! Where to guess: whether a digit lies in a triad, in the band that is nearest to being settled.
//!
//! In a band, a digit takes one line in each box. It is *open* there while a box has two lines for it, and
//! *wide open* while a box has all three. An open digit that is not wide open has just two ways through the band,
//! so either answer places it in all three boxes. Branching on bands is an idea from Tom Dillon's tdoku; on the
//! hardest puzzles it takes a quarter fewer guesses than the best choice of cells that was found.

use super::vector::{MOST_LANES, Masks, Vector};

/// The triads of each box: those along its rows, or those along its columns.
pub(super) type Triads<V> = [[V; 3]; 9];

/// A guess for each lane.
#[derive(Default)]
pub(super) struct Guesses {
    /// The digit's bit.
    digits: [u16; MOST_LANES],
    /// The triad's number: `4 * band + 2 * box + line`, in the low five bits. Bands 0 to 2 are horizontal, and 3 to 5
    /// are vertical. The box in the band and the line in the box are each 0 or 1, since an open digit always has a
    /// place among the first two.
    triads: [u16; MOST_LANES],
}

impl Guesses {
    /// A lane's digit, and two masks for each cell: the first is all ones in the guessed triad, and the second in the
    /// rest of its box.
    #[inline(always)]
    pub(super) fn of(&self, lane: usize) -> (u16, &'static [Masks; 2]) {
        static CELLS: [[Masks; 2]; 32] = {
            let (mut cells, mut entry) = ([[Masks([0; _]); 2]; 32], 0);
            // Each of the 24 triad numbers has nine cells `i` in its box. The first three are the triad itself.
            while entry < 24 * 9 {
                let (triad, i) = (entry / 9, entry % 9);
                let (across, along) = (triad / 4 % 3 * 3 + (triad % 2 + i / 3) % 3, triad / 2 % 2 * 3 + i % 3);
                let cell = if triad < 12 { across * 9 + along } else { along * 9 + across };
                cells[triad][(i >= 3) as usize].0[cell] = u16::MAX;
                entry += 1;
            }
            cells
        };
        (self.digits[lane], &CELLS[usize::from(self.triads[lane] % 32)])
    }
}

/// The guesses, and a bit for each lane that has one. A lane with no open digit needs only another sweep.
#[inline(always)]
pub(super) fn guesses<V: Vector>(rows: &Triads<V>, columns: &Triads<V>) -> (Guesses, u32) {
    let zero = V::splat(0);
    let (mut best, mut digits, mut in_first_box, mut in_first_line) = (V::splat(u16::MAX), zero, zero, zero);
    for band in 0..6 {
        let [p, q, r] = match band {
            0..3 => [&rows[3 * band], &rows[3 * band + 1], &rows[3 * band + 2]],
            _ => [&columns[band - 3], &columns[band], &columns[band + 3]],
        };
        // A digit that is settled in two boxes is settled in the third.
        let open_in_p = V::in_two(p[0], p[1], p[2]);
        let open = open_in_p | V::in_two(q[0], q[1], q[2]);
        let wide = (p[0] & p[1] & p[2]) | (q[0] & q[1] & q[2]) | (r[0] & r[1] & r[2]);
        // The band with the least key wins. Above the low five bits, which hold the triad's number, the key is twice
        // the open digits plus the wide open ones. A band with no open digit gets all ones.
        let score = open.count().times(V::splat(2 << 5)).plus(wide.count().times(V::splat(1 << 5)));
        let key = score.plus(V::splat(4 * band as u16)) | open.is_zero();
        best = best.min(key);
        let (is_best, narrow) = (best.equals(key), open.without(wide));
        digits = is_best.select(narrow.is_zero().select(open, narrow), digits);
        in_first_box = is_best.select(open_in_p, in_first_box);
        in_first_line = is_best.select((open_in_p & p[0]) | q[0].without(open_in_p), in_first_line);
    }
    // Guess the lowest of the best band's digits, in the first box where it is open, on its first line there.
    let digit = digits.without(digits.minus(V::splat(1)));
    let (second_box, second_line) = ((digit & in_first_box).is_zero(), (digit & in_first_line).is_zero());
    let triad = best | (second_box & V::splat(2)) | (second_line & V::splat(1));
    (Guesses { digits: digit.lanes(), triads: triad.lanes() }, !digit.is_zero().true_lanes())
}
