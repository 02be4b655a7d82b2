//! ISS's types that set the board's size, its boxes and its other regions.
//!
//! In ISS a jigsaw's regions are added to the boxes, unless the string has `NoBoxes`. Ours always replace them.

use std::collections::BTreeMap;

use super::Translation;
use super::items::{Item, number};
use super::translator::{Translator, all_different};
use crate::board::rules::{diagonal, disjoint_groups, jigsaw, windoku};
use crate::board::{Cell, Clue, Shape};

/// The largest board that ISS has names of cells for.
const LARGEST_SIZE: usize = 16;

pub(super) const TYPES: &[(&str, Translation)] = &[
    // These four have been read into the frame.
    ("Shape", |_, _| Ok(())),
    ("NoBoxes", |_, _| Ok(())),
    ("RegionSize", |_, _| Ok(())),
    ("Jigsaw", |_, _| Ok(())),
    ("Diagonal", |out, item| match item.arguments[..] {
        ["1"] => out.add(Clue::new(&diagonal::RISING, [])),
        ["-1"] => out.add(Clue::new(&diagonal::FALLING, [])),
        _ => Err("its direction must be 1 or -1".into()),
    }),
    ("Windoku", windows),
    ("DisjointSets", disjoint_sets),
];

/// The board's shape and its regions, which other types depend on.
pub(super) struct Frame {
    pub(super) shape: Shape,
    /// The rows and columns of a box, whether or not the boxes are in force.
    box_sides: Option<(usize, usize)>,
    /// The regions at whose borders a region sum line is cut: the boxes, or else the jigsaw's.
    pub(super) regions: Vec<Vec<Cell>>,
    /// What must be added to the shape to give the boxes and the jigsaw.
    pub(super) clues: Vec<Clue>,
}

impl Frame {
    pub(super) fn of(items: &[Item]) -> Result<Self, String> {
        let all = |kind| items.iter().filter(move |item| item.kind == kind);
        let mut size = None;
        for item in all("Shape") {
            let stated = size_of(item).map_err(|cause| item.fault(&cause))?;
            if size.replace(stated).is_some_and(|earlier| earlier != stated) {
                return Err(item.fault("another `Shape` comes before it"));
            }
        }
        let size = size.unwrap_or(9);
        let box_size = all("RegionSize").next_back().map_or(Ok(size), |item| {
            item.split_first()
                .and_then(|(first, _)| number::<u8>(first))
                .map(usize::from)
                .map_err(|why| item.fault(&why))
        })?;
        let mut pieces = Vec::new();
        for item in all("Jigsaw") {
            pieces.extend(pieces_of(item, size).map_err(|cause| item.fault(&cause))?);
        }
        let box_sides = box_sides(size, box_size);
        let boxes = box_sides.filter(|_| all("NoBoxes").next().is_none()).map(|sides| blocks(size, sides, 0, 0));
        Self::new(size, box_sides, boxes.unwrap_or_default(), pieces)
    }

    fn new(
        size: usize,
        box_sides: Option<(usize, usize)>,
        boxes: Vec<Vec<Cell>>,
        pieces: Vec<Vec<Cell>>,
    ) -> Result<Self, String> {
        let latin = Shape::new(1, size).map_err(|_| format!("a `Shape` of {size}x{size} is not supported"))?;
        let usual = Shape::for_size(size).unwrap_or(latin);
        let each_differs = |groups: &[Vec<Cell>]| groups.iter().map(|cells| all_different(cells, size)).collect();
        let (shape, clues) = match jigsaw_of(&pieces, size) {
            Some(jigsaw) if boxes.is_empty() => (usual, vec![jigsaw]),
            _ if boxes.len() == size => (usual, each_differs(&pieces)),
            _ => (latin, each_differs(&[&boxes[..], &pieces].concat())),
        };
        Ok(Self { shape, box_sides, regions: if boxes.is_empty() { pieces } else { boxes }, clues })
    }

    /// Whether ISS's boxes are those of our shape.
    fn has_our_boxes(&self) -> bool {
        self.box_sides == Some((self.shape.box_rows(), self.shape.box_columns()))
    }

    /// Whether the regions are those that our rules go by.
    pub(super) fn has_our_regions(&self) -> bool {
        let is_jigsaw = self.clues.first().is_some_and(|clue| clue.definition == &jigsaw::RULE);
        is_jigsaw || self.has_our_boxes() && !self.regions.is_empty()
    }
}

/// The size that a `Shape` gives, if it is a square board of the digits from 1.
fn size_of(item: &Item) -> Result<usize, String> {
    let (sides, rest) = item.split_first()?;
    let (rows, columns) = sides.split_once('x').ok_or("a shape is written as in 6x6")?;
    let (size, columns): (usize, usize) = (number(rows)?, number(columns)?);
    let is_usual_range = |range: &str| ["".into(), format!("{size}"), format!("1-{size}")].contains(&range.to_owned());
    match rest {
        _ if size != columns => Err("a `Shape` that is not square is not supported".into()),
        _ if size > LARGEST_SIZE => Err(format!("ISS has no board larger than {LARGEST_SIZE}x{LARGEST_SIZE}")),
        [range, ..] if !is_usual_range(range) => {
            Err(format!("a `Shape` with other digits than 1 to {size} is not supported"))
        }
        [] | [_] | [_, "Sudoku"] => Ok(size),
        _ => Err("a `Shape` whose rows and columns may repeat digits is not supported".into()),
    }
}

/// The squarest box of this many cells that tiles the board, wider than tall.
fn box_sides(size: usize, cells: usize) -> Option<(usize, usize)> {
    let tiles =
        |&rows: &usize| cells.is_multiple_of(rows) && size.is_multiple_of(rows) && size.is_multiple_of(cells / rows);
    (2..=cells.isqrt()).rfind(tiles).map(|rows| (rows, cells / rows))
}

/// The blocks with these sides that fit on the board, `margin` in from its edges and with a `gap` between them.
fn blocks(size: usize, (rows, columns): (usize, usize), margin: usize, gap: usize) -> Vec<Vec<Cell>> {
    let starts = |side: usize| (margin..size).step_by(side + gap).filter(move |start| start + side + margin <= size);
    let corners = starts(rows).flat_map(|row| starts(columns).map(move |column| row * size + column));
    let block = |corner| (0..rows * columns).map(|index| corner + index / columns * size + index % columns).collect();
    corners.map(block).collect()
}

/// The regions of a layout with a character for each cell. One character may stand for the cells that have no region.
fn pieces_of(item: &Item, size: usize) -> Result<Vec<Vec<Cell>>, String> {
    let layout = item.arguments.last().map_or(&[][..], |layout| layout.as_bytes());
    if layout.len() != size * size {
        return Err(format!("it has {} cells, and the board has {}", layout.len(), size * size));
    }
    let mut by_label: BTreeMap<u8, Vec<Cell>> = BTreeMap::new();
    for (cell, &label) in layout.iter().enumerate() {
        by_label.entry(label).or_default().push(cell);
    }
    let (pieces, others): (Vec<_>, Vec<_>) = by_label.into_values().partition(|cells| cells.len() == size);
    if others.len() > 1 { Err(format!("its regions do not each have {size} cells")) } else { Ok(pieces) }
}

/// Our jigsaw rule, if the pieces cover the board once.
fn jigsaw_of(pieces: &[Vec<Cell>], size: usize) -> Option<Clue> {
    let region_of = |cell: Cell| pieces.iter().position(|piece| piece.contains(&cell)).map(|region| region as u32);
    let regions: Option<Vec<u32>> = if pieces.len() == size { (0..size * size).map(region_of).collect() } else { None };
    Some(Clue::new(&jigsaw::RULE, []).with_values(regions?))
}

fn windows(out: &mut Translator, _: &Item) -> Result<(), String> {
    if out.frame.has_our_boxes() {
        return out.add(Clue::new(&windoku::RULE, []));
    }
    let windows = out.frame.box_sides.map(|sides| blocks(out.size, sides, 1, 1)).unwrap_or_default();
    windows.iter().try_for_each(|cells| out.add_all_different(cells))
}

fn disjoint_sets(out: &mut Translator, _: &Item) -> Result<(), String> {
    if out.frame.has_our_boxes() {
        return out.add(Clue::new(&disjoint_groups::RULE, []));
    }
    let boxes = out.frame.box_sides.map(|sides| blocks(out.size, sides, 0, 0)).unwrap_or_default();
    for place in 0..boxes.first().map_or(0, Vec::len) {
        out.add_all_different(&Vec::from_iter(boxes.iter().map(|cells| cells[place])))?;
    }
    Ok(())
}
