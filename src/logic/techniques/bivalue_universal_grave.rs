//! The bivalue universal grave (BUG): a grid in which every open cell has two candidates, and every digit two places in
//! each house that lacks it.
//!
//! ```text
//! 12   23   123      Every other open cell of the grid has two candidates. Of the three here,
//!            ^       2 appears three times in the row, the column and the box. So the cell is 2.
//! ```
//!
//! In such a grid, the candidates that one solution leaves unused form a second. So a puzzle with one solution never
//! reaches such a grid, and one of the extra candidates that prevent it is true.

use super::deadly_pattern::{Escape, Exits};
use crate::board::{Cell, Digits};
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::Geometry;
use crate::logic::position::Position;
use crate::logic::step::{Evidence, Highlight, Step, Technique};
use crate::support::bits::{count, has_two};

const BUG: Technique = Technique::new("bug", 56);

pub(super) const BUGS: Finder = Finder::new(&[&BUG], find).assuming_uniqueness();

struct Grave {
    exits: Exits,
    escape: Escape,
}

fn find(position: &Position, collector: &mut StepCollector) -> Flow {
    if let Some(exits) = exits(position).filter(|_| position.geometry.has_only_houses()) {
        exits.for_each_escape(position, |escape, struck| {
            let extra = usize::from(escape.type_number() > 1) + escape.cost();
            let step = Step::striking(&BUG, struck, Grave { exits: exits.clone(), escape });
            collector.offer(step.rated(BUG.base.plus(extra)), escape.type_number());
        });
    }
    Ok(())
}

/// The candidates without which the position would be a grave, if there are such.
fn exits(position: &Position) -> Option<Exits> {
    let geometry = position.geometry;
    let mut exits = Exits::default();
    for (cell, digits) in position.cells().filter(|(_, digits)| digits.len() > 2) {
        // An extra candidate is one too many in each of its houses.
        let is_extra =
            |&digit: &u8| geometry.houses_of[cell].iter().all(|&(house, _)| count(position.places(house, digit)) > 2);
        let extra: Digits = digits.iter().filter(is_extra).collect();
        if !has_two((digits - extra).0) {
            return None;
        }
        exits.0.push((cell, extra));
    }
    let mut grave = position.clone();
    for &(cell, extra) in &exits.0 {
        for digit in extra.iter() {
            grave.strike((cell, digit));
        }
    }
    let has_two_places = |house| {
        let mut places = grave.places_in(house).iter().zip(position.places_in(house));
        places.all(|(&left, &before)| has_two(left) || before == 0)
    };
    (grave.houses().all(has_two_places) && position.cells().all(|(_, digits)| digits.len() != 1)).then_some(exits)
}

impl Evidence for Grave {
    fn reason(&self, geometry: &Geometry) -> String {
        format!(
            "The grid is close to having two candidates in every open cell, and two places for every missing digit of a \
             house. Such a grid never has exactly one solution. {}",
            self.escape.reason(&self.exits, geometry)
        )
    }

    fn highlight(&self, _: &Geometry) -> Highlight {
        let extras = |&(cell, digits): &(Cell, Digits)| digits.iter().map(move |digit| (cell, digit));
        let candidates = self.exits.0.iter().flat_map(extras).collect();
        Highlight { cells: self.exits.cells().to_vec(), candidates, links: Vec::new() }
    }
}
