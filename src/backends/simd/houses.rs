//! Propagation under any houses and pairs, on one position in each lane and without a branch.
//!
//! All lanes share the rules, so the loops over houses and their cells are the same for each, and only the candidates
//! differ. It finds naked and hidden singles, and what follows where two houses overlap. It guesses in a cell that has
//! the fewest candidates, and among those in the one whose peers are nearest to being settled.
//!
//! Loops stand where iterators might, because a closure that is not inlined loses the vector's instructions.

use super::propagation::{Propagation, Round};
use super::vector::{MOST_LANES, Masks, PADDED, Vector};
use crate::model::{Cell, Digits, Model};

/// A lane has a bit for each digit.
pub(super) const LARGEST_SIZE: usize = 16;

/// The cells that one [`Masks`] carries into the lanes.
const CELLS_PER_PAGE: usize = 8 * Masks::BLOCKS;

/// Guess once a sweep changes no more cells than this.
const FEW_CHANGES: u16 = 6;

/// An overlap of two cells seldom strikes a candidate that singles would not.
const LEAST_OVERLAP: usize = 3;

/// What each of a cell's candidates counts against it as the place to guess. It outweighs the cell's peers.
const COST_OF_A_CANDIDATE: u16 = 2048;

/// Where a cell lies among the pages of a position, taken end to end.
type Slot = usize;

fn slot(cell: Cell) -> Slot {
    cell / CELLS_PER_PAGE * PADDED + cell % CELLS_PER_PAGE
}

/// A board's houses and pairs, by slot.
pub(super) struct Houses {
    size: usize,
    /// The slot of each cell.
    slots: Vec<Slot>,
    /// The houses, end to end.
    houses: Vec<Slot>,
    /// Each cell that is in a pair, with the cells that it must differ from.
    pairs: Vec<(Slot, Vec<Slot>)>,
    /// For two houses that overlap, the cells that only the first has, beside those that only the second has.
    leftovers: Vec<Vec<[Slot; 2]>>,
}

/// A vector for each slot.
pub(super) struct Lanes<V> {
    cells: Vec<V>,
    /// Room for the steps of a round to work in.
    spare: [Vec<V>; 2],
}

impl Houses {
    pub(super) fn new(model: Model) -> Self {
        let slots: Vec<Slot> = (0..model.cells()).map(slot).collect();
        let houses = model.houses().iter().flat_map(|house| house.cells()).map(|&cell| slots[cell]).collect();
        let mut pairs: Vec<(Slot, Vec<Slot>)> = slots.iter().map(|&slot| (slot, Vec::new())).collect();
        for &(a, b) in model.pairs() {
            pairs[a].1.push(slots[b]);
            pairs[b].1.push(slots[a]);
        }
        pairs.retain(|(_, partners)| !partners.is_empty());
        let mut leftovers = Vec::new();
        for overlap in model.overlaps() {
            if overlap.first < overlap.second && overlap.shared.len() >= LEAST_OVERLAP {
                let side_by_side = overlap.only_first.iter().zip(&overlap.only_second);
                leftovers.push(side_by_side.map(|(&a, &b)| [slots[a], slots[b]]).collect());
            }
        }
        Self { size: model.size(), slots, houses, pairs, leftovers }
    }

    fn all_digits(&self) -> u16 {
        Digits::up_to(self.size).0 as u16
    }

    /// Applies every pair and every house once, and returns how often a house changed a cell. A lane in which a house
    /// has the same single twice stops being `alive`.
    #[inline(always)]
    fn sweep<V: Vector>(&self, lanes: &mut Lanes<V>, alive: &mut V) -> V {
        let (cells, singles) = (&mut lanes.cells[..], &mut lanes.spare[0][..]);
        if !self.pairs.is_empty() {
            self.strike_from_partners(cells, singles);
        }
        let zero = V::splat(0);
        let mut changes = V::splat(self.houses.len() as u16);
        for house in self.houses.chunks_exact(self.size) {
            let (mut once, mut twice, mut placed, mut total) = (zero, zero, zero, zero);
            for (&slot, single) in house.iter().zip(&mut *singles) {
                *single = cells[slot].if_single();
                (placed, total) = (placed | *single, total.plus(*single));
                (once, twice) = (once | cells[slot], twice | (once & cells[slot]));
            }
            // Bits add up to their union only if they all differ.
            *alive = *alive & total.equals(placed);
            for (&slot, &single) in house.iter().zip(&*singles) {
                let hidden = cells[slot].without(twice);
                let narrowed = hidden.is_zero().select(cells[slot].without(placed) | single, hidden);
                // A true comparison is -1, so each unchanged cell takes one off the count.
                changes = changes.plus(narrowed.equals(cells[slot]));
                cells[slot] = narrowed;
            }
        }
        changes
    }

    #[inline(always)]
    fn strike_from_partners<V: Vector>(&self, cells: &mut [V], singles: &mut [V]) {
        for (single, cell) in singles.iter_mut().zip(&*cells) {
            *single = cell.if_single();
        }
        for (slot, partners) in &self.pairs {
            let mut taken = V::splat(0);
            for &partner in partners {
                taken = taken | singles[partner];
            }
            cells[*slot] = cells[*slot].without(taken);
        }
    }

    /// Where two houses overlap, the rest of one holds the same digits as the rest of the other. That is locked
    /// candidates, and on a jigsaw it is part of the law of leftovers.
    #[inline(always)]
    fn match_leftovers<V: Vector>(&self, cells: &mut [V]) {
        for leftovers in &self.leftovers {
            let (mut in_first, mut in_second) = (V::splat(0), V::splat(0));
            for &[first, second] in leftovers {
                (in_first, in_second) = (in_first | cells[first], in_second | cells[second]);
            }
            for &[first, second] in leftovers {
                cells[first] = cells[first] & in_second;
                cells[second] = cells[second] & in_first;
            }
        }
    }

    /// Three comparisons: every house has room for every digit and no cell is empty; no cell has two candidates; no
    /// pair shares a candidate.
    #[inline(always)]
    fn examine<V: Vector>(&self, cells: &[V]) -> [V; 3] {
        let (zero, all) = (V::splat(0), V::splat(self.all_digits()));
        let (mut in_every_house, mut least, mut undecided, mut shared) = (all, all, zero, zero);
        for house in self.houses.chunks_exact(self.size) {
            let mut union = zero;
            for &slot in house {
                union = union | cells[slot];
            }
            in_every_house = in_every_house & union;
        }
        for &slot in &self.slots {
            (least, undecided) = (least.min(cells[slot]), undecided | cells[slot].without_lowest());
        }
        if undecided.is_zero().true_lanes() != 0 {
            for (slot, partners) in &self.pairs {
                for &partner in partners {
                    shared = shared | (cells[*slot] & cells[partner]);
                }
            }
        }
        [in_every_house.equals(all).without(least.is_zero()), undecided.is_zero(), shared.is_zero()]
    }

    /// The slot to guess in. A guess settles the most where many peers are down to two or three candidates.
    #[inline(always)]
    fn choose<V: Vector>(&self, Lanes { cells, spare: [worths, scores] }: &mut Lanes<V>) -> V {
        let (zero, one) = (V::splat(0), V::splat(1));
        for &slot in &self.slots {
            // A settled cell is worth 0, one with two candidates 3, one with three 2, and any other 1.
            let count = cells[slot].count();
            worths[slot] = V::splat(4).saturating_minus(count).plus(one).without(count.equals(one));
            scores[slot] = zero;
        }
        for house in self.houses.chunks_exact(self.size) {
            let mut total = zero;
            for &slot in house {
                total = total.plus(worths[slot]);
            }
            for &slot in house {
                scores[slot] = scores[slot].plus(total);
            }
        }
        for (slot, partners) in &self.pairs {
            for &partner in partners {
                scores[*slot] = scores[*slot].plus(worths[partner]);
            }
        }
        let (mut least, mut chosen) = (V::splat(u16::MAX), zero);
        for &slot in &self.slots {
            // A settled cell gets all ones, and so loses to any other.
            let cost = cells[slot].count().times(V::splat(COST_OF_A_CANDIDATE)).saturating_minus(scores[slot]);
            let cost = cost | worths[slot].is_zero();
            least = least.min(cost);
            chosen = least.equals(cost).select(V::splat(slot as u16), chosen);
        }
        chosen
    }
}

impl Propagation for &Houses {
    type Lanes<V: Vector> = Lanes<V>;
    /// The slot to guess in.
    type Guesses = [u16; MOST_LANES];

    #[inline(always)]
    fn pages(self) -> usize {
        self.slots.len().div_ceil(CELLS_PER_PAGE)
    }

    #[inline(always)]
    fn cells(self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    fn lanes<V: Vector>(self) -> Self::Lanes<V> {
        let cells = vec![V::splat(0); self.pages() * PADDED];
        Lanes { spare: [cells.clone(), cells.clone()], cells }
    }

    #[inline(always)]
    fn write_start<V: Vector>(self, givens: &[u8], marks: &[Digits], position: &mut [Masks]) {
        let all = self.all_digits();
        for (givens, page) in givens.chunks(CELLS_PER_PAGE).zip(&mut *position) {
            for (mask, &given) in page.0.iter_mut().zip(givens) {
                // The shifts set bit `given - 1`. The `& 31` tells the compiler that the shift cannot overflow.
                *mask = if given == 0 { all } else { (1u32 << (given & 31) >> 1) as u16 };
            }
        }
        for (marks, page) in marks.chunks(CELLS_PER_PAGE).zip(position) {
            for (mask, marks) in page.0.iter_mut().zip(marks) {
                *mask &= marks.0 as u16;
            }
        }
    }

    #[inline(always)]
    fn read_digits<V: Vector>(self, position: &[Masks], grid: &mut [u8]) {
        for (digits, page) in grid.chunks_mut(CELLS_PER_PAGE).zip(position) {
            for (digit, mask) in digits.iter_mut().zip(&page.0) {
                *digit = mask.trailing_zeros() as u8 + 1;
            }
        }
    }

    #[inline(always)]
    fn round<V: Vector>(
        self,
        lanes: &mut Self::Lanes<V>,
        pool: &mut [Masks],
        chosen: &[usize; MOST_LANES],
        wanted: u32,
    ) -> Round<Self::Guesses> {
        for (page, cells) in lanes.cells.as_chunks_mut().0.iter_mut().enumerate() {
            V::gather(cells, &pool[page..], chosen);
        }
        let mut alive = V::splat(u16::MAX);
        self.sweep(lanes, &mut alive);
        self.sweep(lanes, &mut alive);
        self.match_leftovers(&mut lanes.cells);
        let changes = self.sweep(lanes, &mut alive);
        let [has_room, is_full, pairs_differ] = self.examine(&lanes.cells);
        let solved = (alive & has_room & is_full & pairs_differ).true_lanes();
        let ended = wanted & (!(alive & has_room).true_lanes() | is_full.true_lanes());
        let stalled = wanted & !ended & changes.min(V::splat(FEW_CHANGES)).equals(changes).true_lanes();
        let guesses = if stalled == 0 { [0; _] } else { self.choose(lanes).lanes() };
        for (page, cells) in lanes.cells.as_chunks_mut().0.iter_mut().enumerate() {
            V::scatter(cells, &mut pool[page..], chosen);
        }
        Round { ended, solved, stalled, guesses }
    }

    /// The guess is the cell's lowest candidate.
    #[inline(always)]
    fn split(self, guesses: &Self::Guesses, lane: usize, taken: &mut [Masks], refused: &mut [Masks]) {
        refused.copy_from_slice(taken);
        let (page, index) = (usize::from(guesses[lane]) / PADDED, usize::from(guesses[lane]) % PADDED);
        let lowest = 1 << taken[page].0[index].trailing_zeros();
        taken[page].0[index] = lowest;
        refused[page].0[index] &= !lowest;
    }
}
