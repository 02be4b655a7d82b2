//! A board as the parts of a small SVG, one unit to a cell.

use serde::Serialize;

use crate::board::{Board, Cell, Rule};

#[derive(Debug, Serialize)]
pub(super) struct Drawing {
    size: usize,
    /// The outline of every cell.
    cells: String,
    /// The borders between boxes, or between a jigsaw's regions.
    boxes: String,
    cages: String,
    /// The cells of diagonals, windows and other extra houses.
    shaded: String,
    /// Column, row and digit.
    givens: Vec<(usize, usize, u8)>,
    /// Column, row and sum of each cage, at its first cell.
    sums: Vec<(usize, usize, u32)>,
    /// The rules that a drawing cannot show.
    unseen: Vec<&'static str>,
}

impl Drawing {
    pub(super) fn new(board: &Board) -> Self {
        let (size, rules) = (board.size(), board.rules());
        let group_of = |groups: &mut dyn Iterator<Item = &[Cell]>| {
            let mut group_of = vec![None; size * size];
            groups.enumerate().for_each(|(group, cells)| cells.iter().for_each(|&cell| group_of[cell] = Some(group)));
            group_of
        };
        // Rows and columns come first, then the boxes, then the rest. Disjoint groups would shade the whole board.
        let (boxes, extra) = rules.houses()[2 * size..].split_at(size);
        let extra = extra.iter().filter(|_| !rules.extra().contains(&Rule::DisjointGroups));
        let unseen = rules.extra().iter().filter_map(|rule| match rule {
            Rule::DisjointGroups => Some("disjoint groups"),
            Rule::AntiKnight => Some("anti-knight"),
            Rule::AntiKing => Some("anti-king"),
            Rule::Differ(..) => Some("pairs that differ"),
            _ => None,
        });
        let mut unseen: Vec<_> = unseen.chain(board.marks().map(|_| "pencil marks")).collect();
        unseen.dedup();
        let sum = |cells: &[Cell], sum| cells.iter().min().map(|cell| (cell % size, cell / size, sum));
        Self {
            size,
            cells: (1..size).map(|line| format!("M{line} 0V{size}M0 {line}H{size}")).collect(),
            boxes: borders(size, &group_of(&mut boxes.iter().map(|house| house.cells()))),
            cages: borders(size, &group_of(&mut rules.cages().iter().map(|cage| cage.cells()))),
            shaded: extra
                .flat_map(|house| house.cells())
                .map(|cell| format!("M{} {}h1v1h-1z", cell % size, cell / size))
                .collect(),
            givens: (board.givens().iter().enumerate())
                .filter(|&(_, &digit)| digit != 0)
                .map(|(cell, &digit)| (cell % size, cell / size, digit))
                .collect(),
            sums: rules.cages().iter().filter_map(|cage| sum(cage.cells(), cage.sum()?)).collect(),
            unseen,
        }
    }
}

/// The edges between neighbours that lie in different groups.
fn borders(size: usize, group_of: &[Option<usize>]) -> String {
    let edges = |cell: Cell| {
        let (column, row) = (cell % size, cell / size);
        let left = (column > 0 && group_of[cell] != group_of[cell - 1]).then(|| format!("M{column} {row}v1"));
        let top = (row > 0 && group_of[cell] != group_of[cell - size]).then(|| format!("M{column} {row}h1"));
        left.into_iter().chain(top)
    };
    (0..size * size).flat_map(edges).collect()
}
