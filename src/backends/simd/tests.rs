//! The search with 32 lanes, on any processor: the lanes are plain numbers here.

use std::ops::{BitAnd, BitOr, BitXor};

use super::jobs::Boards;
use super::vector::{MOST_LANES, Masks, PADDED, Vector};
use super::{Classic, Houses, Lanes, Path, Propagation, Simd, search};
use crate::solver::{Limit, Outcome, Patience, Solver, Task};
use crate::{Board, read_boards};

#[derive(Clone, Copy)]
struct PlainLanes([u16; MOST_LANES]);

macro_rules! lane_by_lane {
    ($($method:ident = |$a:ident, $b:ident| $result:expr;)*) => {$(
        fn $method(mut self, other: Self) -> Self {
            for lane in 0..MOST_LANES {
                let ($a, $b) = (self.0[lane], other.0[lane]);
                self.0[lane] = $result;
            }
            self
        }
    )*};
}

impl BitAnd for PlainLanes {
    type Output = Self;
    lane_by_lane!(bitand = |a, b| a & b;);
}

impl BitOr for PlainLanes {
    type Output = Self;
    lane_by_lane!(bitor = |a, b| a | b;);
}

impl BitXor for PlainLanes {
    type Output = Self;
    lane_by_lane!(bitxor = |a, b| a ^ b;);
}

impl Vector for PlainLanes {
    const LANES: usize = MOST_LANES;

    lane_by_lane! {
        without = |a, b| a & !b;
        plus = |a, b| a.wrapping_add(b);
        minus = |a, b| a.wrapping_sub(b);
        saturating_minus = |a, b| a.saturating_sub(b);
        times = |a, b| a.wrapping_mul(b);
        min = |a, b| Ord::min(a, b);
        equals = |a, b| if a == b { u16::MAX } else { 0 };
    }

    fn splat(value: u16) -> Self {
        Self([value; _])
    }

    fn select(self, yes: Self, no: Self) -> Self {
        (self & yes) | no.without(self)
    }

    fn count(self) -> Self {
        Self(self.0.map(|mask| mask.count_ones() as u16))
    }

    fn true_lanes(self) -> u32 {
        (0..MOST_LANES).map(|lane| u32::from(self.0[lane] != 0) << lane).sum()
    }

    fn lanes(self) -> [u16; MOST_LANES] {
        self.0
    }

    fn gather(cells: &mut [Self; PADDED], pool: &[Masks], chosen: &[usize; MOST_LANES]) {
        *cells = std::array::from_fn(|cell| Self(chosen.map(|node| pool[node].0[cell])));
    }

    fn scatter(cells: &mut [Self; PADDED], pool: &mut [Masks], chosen: &[usize; MOST_LANES]) {
        for (lane, &node) in chosen.iter().enumerate() {
            pool[node] = Masks(cells.map(|cell| cell.0[lane]));
        }
    }
}

#[test]
fn thirty_two_lanes_give_the_answers_of_eight() {
    let task = Task::new().with_limit(Limit::at_most(3)).with_kept(3);
    let classics = ["@multiple", "@unsolvable", "@famous"].map(|set| read_boards(set).unwrap()).concat();
    assert!(classics.len() > 2 * MOST_LANES);
    assert_same_with_32_lanes(Classic, &Simd { path: Path::Portable }, &classics, &task);
    let large = &read_boards("@16x16").unwrap()[..2];
    assert_same_with_32_lanes(&Houses::new(large[0].model().unwrap()), &Lanes { path: Path::Portable }, large, &task);
}

fn assert_same_with_32_lanes(rules: impl Propagation, kernel: &dyn Solver, boards: &[Board], task: &Task) {
    let essence = |outcome: &Outcome| {
        (outcome.stop(), outcome.counter("guesses"), outcome.solutions().map(<[u8]>::to_vec).collect::<Vec<_>>())
    };
    let mut job = Boards::new(rules, boards, task, Patience::ENDLESS);
    search::run::<PlainLanes>(&mut job);
    assert!(job.outcomes().iter().map(essence).eq(kernel.solve_batch(boards, task).iter().map(essence)));
}

#[test]
fn sixteen_portable_lanes_give_the_answers_of_eight() {
    let (boards, task) = (read_boards("@minimal").unwrap(), Task::new());
    let mut job = Boards::new(Classic, &boards, &task, Patience::ENDLESS);
    search::run::<super::portable::PortableBoxes>(&mut job);
    let expected = Simd { path: Path::Portable }.solve_batch(&boards, &task);
    assert!(job.outcomes().iter().map(Outcome::solution).eq(expected.iter().map(Outcome::solution)));
}

#[test]
fn a_box_in_each_lane_settles_most_puzzles_alike_on_every_path() {
    let boards = ["@minimal", "@unsolvable", "@multiple"].map(|set| read_boards(set).unwrap()).concat();
    let mut settled = 0;
    for board in &boards {
        let [portable, fastest] = [Path::Portable, Path::Fastest].map(|path| path.settle(board));
        let [portable, fastest] =
            [portable, fastest].map(|answer| answer.map(|answer| (answer.solution, answer.guesses)));
        assert_eq!(portable, fastest);
        if let Some((solution, _)) = fastest {
            let searched = crate::solver("dlx").unwrap().solve(board, &Task::new());
            assert_eq!(
                (searched.count(), searched.solution()),
                (solution.is_some().into(), solution.as_ref().map(|grid| &grid[..]))
            );
            settled += 1;
        }
    }
    assert!(settled > boards.len() / 2);
}
