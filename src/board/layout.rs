//! Houses, pairs, cages and peers, worked out once from a shape and its rules.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::{Cell, Rule, Shape};

/// A group of cells that holds every digit once.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct House {
    name: String,
    cells: Vec<Cell>,
}

impl House {
    /// What people call it, such as `box 6`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells, as many as there are digits.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

/// A group of cells with distinct digits and perhaps a sum. Unlike a house, it need not hold every digit.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Cage {
    cells: Vec<Cell>,
    sum: Option<u32>,
}

impl Cage {
    /// A cage over `cells`. A sum that no digits can reach makes the puzzle unsolvable, not invalid.
    pub fn new(cells: Vec<Cell>, sum: Option<u32>) -> Self {
        Self { cells, sum }
    }

    /// Its cells.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// What its digits add up to, if that is given.
    pub fn sum(&self) -> Option<u32> {
        self.sum
    }
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) houses: Vec<House>,
    pub(crate) pairs: Vec<(Cell, Cell)>,
    pub(crate) cages: Vec<Cage>,
    /// For each cell, the indexes of its houses.
    pub(crate) houses_of: Vec<Vec<usize>>,
    peers: OnceLock<Vec<Vec<Cell>>>,
    overlaps: OnceLock<Vec<Overlap>>,
}

/// Two houses that share more than one cell, such as a row and a box.
#[derive(Debug)]
pub(crate) struct Overlap {
    pub(crate) first: usize,
    pub(crate) second: usize,
    pub(crate) shared: Vec<Cell>,
    pub(crate) only_first: Vec<Cell>,
    pub(crate) only_second: Vec<Cell>,
}

impl Layout {
    pub(super) fn new(shape: Shape, rules: &[Rule]) -> Self {
        let houses = houses(shape, rules);
        let mut houses_of = vec![Vec::new(); shape.cells()];
        for (index, house) in houses.iter().enumerate() {
            house.cells.iter().for_each(|&cell| houses_of[cell].push(index));
        }
        let (mut pairs, mut cages) = (BTreeSet::new(), Vec::new());
        for rule in rules {
            match rule {
                Rule::AntiKnight => pairs.extend(moves(shape, [(1, -2), (1, 2), (2, -1), (2, 1)])),
                Rule::AntiKing => pairs.extend(moves(shape, [(0, 1), (1, -1), (1, 0), (1, 1)])),
                Rule::Differ(a, b) => pairs.extend([(*a.min(b), *a.max(b))]),
                Rule::Cage(cage) => cages.push(cage.clone()),
                _ => {}
            }
        }
        pairs.retain(|&(a, b)| !houses_of[a].iter().any(|house| houses_of[b].contains(house)));
        Self {
            houses,
            pairs: pairs.into_iter().collect(),
            cages,
            houses_of,
            peers: OnceLock::new(),
            overlaps: OnceLock::new(),
        }
    }

    /// For each cell, the cells that must differ from it, in rising order.
    pub(crate) fn peers(&self) -> &[Vec<Cell>] {
        self.peers.get_or_init(|| {
            let mut peers = vec![Vec::new(); self.houses_of.len()];
            let mut join = |group: &[Cell]| {
                for &cell in group {
                    peers[cell].extend(group.iter().filter(|&&other| other != cell));
                }
            };
            self.houses.iter().for_each(|house| join(&house.cells));
            self.cages.iter().for_each(|cage| join(&cage.cells));
            self.pairs.iter().for_each(|&(a, b)| join(&[a, b]));
            for list in &mut peers {
                list.sort_unstable();
                list.dedup();
            }
            peers
        })
    }

    /// Every overlap, once in each order.
    pub(crate) fn overlaps(&self) -> &[Overlap] {
        let split = |house: usize, by: usize| -> (Vec<Cell>, Vec<Cell>) {
            self.houses[house].cells.iter().partition(|&&cell| self.houses_of[cell].contains(&by))
        };
        let overlap = |first, second| {
            let (shared, only_first) = split(first, second);
            (first != second && shared.len() > 1).then(|| Overlap {
                first,
                second,
                shared,
                only_first,
                only_second: split(second, first).1,
            })
        };
        let houses = 0..self.houses.len();
        let with_each = |first| houses.clone().filter_map(move |second| overlap(first, second));
        self.overlaps.get_or_init(|| houses.clone().flat_map(with_each).collect())
    }
}

fn houses(shape: Shape, rules: &[Rule]) -> Vec<House> {
    let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
    // Cuts the board into `size` houses by a function from a cell to its house.
    let partition = |kind: &str, house_of: &dyn Fn(Cell) -> usize| {
        let mut parts: Vec<House> =
            (1..=size).map(|number| House { name: format!("{kind} {number}"), cells: Vec::new() }).collect();
        (0..shape.cells()).for_each(|cell| parts[house_of(cell)].cells.push(cell));
        parts
    };
    let mut houses = partition("row", &|cell| cell / size);
    houses.extend(partition("column", &|cell| cell % size));
    houses.extend(match rules.iter().find(|rule| matches!(rule, Rule::Jigsaw(_))) {
        Some(Rule::Jigsaw(regions)) => partition("region", &|cell| regions[cell].into()),
        _ => partition("box", &|cell| shape.box_of(cell)),
    });
    let mut regions = 0;
    for rule in rules {
        let mut add = |name: String, cells: Vec<Cell>| houses.push(House { name, cells });
        match rule {
            Rule::FallingDiagonal => add("the falling diagonal".into(), (0..size).map(|i| i * size + i).collect()),
            Rule::RisingDiagonal => add("the rising diagonal".into(), (1..=size).map(|i| i * size - i).collect()),
            Rule::Windoku => {
                let starts = |side: usize| (1..size - side).step_by(side + 1);
                let corners = starts(height).flat_map(|row| starts(width).map(move |column| row * size + column));
                for (index, corner) in corners.enumerate() {
                    let cells = (0..size).map(|i| corner + i / width * size + i % width);
                    add(format!("window {}", index + 1), cells.collect());
                }
            }
            Rule::Region(cells) => {
                regions += 1;
                add(format!("extra region {regions}"), cells.clone());
            }
            Rule::DisjointGroups => {
                houses.extend(partition("group", &|cell| cell / size % height * width + cell % size % width));
            }
            _ => {}
        }
    }
    houses
}

/// The pairs of cells that lie one of these steps (down, right) apart.
fn moves(shape: Shape, steps: [(usize, isize); 4]) -> impl Iterator<Item = (Cell, Cell)> {
    let size = shape.size();
    (0..shape.cells()).flat_map(move |cell| {
        steps.into_iter().filter_map(move |(down, right)| {
            let (row, column) = (cell / size + down, (cell % size).checked_add_signed(right)?);
            (row < size && column < size).then_some((cell, row * size + column))
        })
    })
}
