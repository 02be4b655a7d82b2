//! Draws a board as SVG. The replay, the live page, the report and notebooks all show this one drawing.
//!
//! A cell is [`CELL`] units wide, and the first has its corner at the origin, so clues outside the grid lie at negative
//! places. The group `under` belongs beneath the digits and the group `over` above them. A drawing has no ids and no
//! style sheet, so a page can hold any number of them. It holds no text that a user wrote, so nothing is escaped.

mod elements;
mod paths;

use std::fmt::Write;

use crate::board::figures::{BLACK, Colour, Figure, GREY};
use crate::board::{Board, Cell, HouseKind, Rules};

/// The side of a cell.
const CELL: f32 = 100.0;

/// The room for half of the outer border.
const MARGIN: f32 = 4.0;

const SOLUTION_BLUE: Colour = "#1d5fc2";

/// The grid's lines and every clue, with no digits.
pub(crate) fn svg(rules: &Rules) -> String {
    compose(rules, "")
}

/// The grid, its clues and its givens. If there is a solution, its other digits are drawn in blue.
pub(crate) fn svg_with_digits(board: &Board, solution: Option<&[u8]>) -> String {
    let size = board.size();
    let mut digits = String::new();
    for (cell, (&given, &digit)) in board.givens().iter().zip(solution.unwrap_or(board.givens())).enumerate() {
        let centre = ((cell % size) as f32 + 0.5, (cell / size) as f32 + 0.5);
        let (text, height, colour) = match board.marks().map(|marks| marks[cell]) {
            _ if digit != 0 => (digit.to_string(), 0.6, if given == 0 { SOLUTION_BLUE } else { BLACK }),
            Some(marks) if marks != board.digits() && size <= 9 => {
                (marks.iter().map(|digit| digit.to_string()).collect(), 0.19, GREY)
            }
            _ => continue,
        };
        digits += &elements::text(centre, height, colour, &text);
    }
    compose(board.rules(), &digits)
}

fn compose(rules: &Rules, digits: &str) -> String {
    let size = rules.shape().size();
    let figures = rules.figures();
    let (mut under, mut over) = (elements::cage_tints(&figures, size), grid_lines(rules));
    // Shading is opaque, so it goes beneath the lines and circles of every clue.
    let (shades, others): (Vec<&Figure>, Vec<&Figure>) =
        figures.iter().partition(|figure| matches!(figure, Figure::Shade { .. }));
    for figure in shades.into_iter().chain(others) {
        let lies_over =
            matches!(figure, Figure::Cage { .. } | Figure::Block { .. } | Figure::Badge { .. } | Figure::Text { .. });
        let layer = if lies_over { &mut over } else { &mut under };
        layer.push_str(&elements::element(figure, size));
    }
    let margin = if figures.iter().any(|figure| is_outside(figure, size)) { CELL } else { MARGIN };
    let side = size as f32 * CELL + 2.0 * margin;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-{margin} -{margin} {side} {side}\" \
         font-family=\"system-ui, sans-serif\"><g class=\"under\">{under}</g>{digits}<g class=\"over\">{over}</g></svg>"
    )
}

fn is_outside(figure: &Figure, size: usize) -> bool {
    let (Figure::Text { centre, .. } | Figure::Badge { centre, .. }) = figure else { return false };
    [centre.0, centre.1].iter().any(|place| !(0.0..=size as f32).contains(place))
}

/// Thin lines between cells, and thick ones round the board and round each box or region.
fn grid_lines(rules: &Rules) -> String {
    let size = rules.shape().size();
    let side = rules.shape().size() as f32 * CELL;
    let mut thin = String::new();
    for line in (1..size).map(|line| line as f32 * CELL) {
        let _ = write!(thin, "M{line} 0V{side}M0 {line}H{side}");
    }
    let is_jigsaw = rules.setting().regions.is_some();
    let boxes =
        rules.houses().iter().filter(|house| house.kind() == HouseKind::Box && (is_jigsaw || rules.has_boxes()));
    let outline = |cells: &[Cell]| paths::outline(cells, size, 0.0);
    let thick: String = boxes.map(|house| outline(house.cells())).collect();
    format!(
        "<path d=\"{thin}\" fill=\"none\" stroke=\"{GREY}\" stroke-width=\"1\" vector-effect=\"non-scaling-stroke\"/>\
         <path d=\"M0 0H{side}V{side}H0z{thick}\" fill=\"none\" stroke=\"{BLACK}\" stroke-width=\"5\" \
         stroke-linecap=\"square\"/>"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{DATA_DEFINITIONS, DEFINITIONS, Form, Shape, random_clue};
    use crate::support::random::Random;

    #[test]
    fn every_clue_with_cells_shows_in_a_well_formed_drawing() {
        let plain = svg(&Rules::classic(Shape::CLASSIC));
        for definition in
            DEFINITIONS.iter().chain(DATA_DEFINITIONS).filter(|definition| definition.form != Form::Switch)
        {
            let clue = random_clue(definition, Shape::CLASSIC, &mut Random::new(1));
            let drawn = svg(&Rules::new(Shape::CLASSIC, [clue.into()]).unwrap());
            assert!(roxmltree::Document::parse(&drawn).is_ok() && !drawn.contains("NaN"), "{}", definition.name);
            assert_ne!(drawn, plain, "{}", definition.name);
            let stands_outside = matches!(definition.form, Form::Edge | Form::Diagonal);
            assert_eq!(drawn.contains("viewBox=\"-100 -100 1100 1100\""), stands_outside, "{}", definition.name);
        }
    }

    #[test]
    fn givens_are_black_and_the_rest_of_a_solution_is_blue() {
        let board: Board = "1.34341221434321".parse().unwrap();
        let solution = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
        assert_eq!(svg_with_digits(&board, None).matches("<text").count(), 15);
        assert_eq!(svg_with_digits(&board, Some(&solution)).matches("#1d5fc2").count(), 1);
    }
}
