//! The XY-wing and the XYZ-wing: whichever digit a pivot cell takes, one of two wing cells is z.
//!
//! ```text
//! xy . . | . xz .      If the pivot is x, the wing on its right is z.
//! .  . . | . .  .      If it is y, the wing below is z.
//! yz . . | . *  .      So * is not z, since it sees both wings.
//! ```
//!
//! In an XYZ-wing the pivot may also be z itself, so a cell must see all three to lose z.

use smallvec::SmallVec;

use crate::board::{Cell, Digits};
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::Geometry;
use crate::logic::position::Position;
use crate::logic::step::{Eliminations, Evidence, Highlight, Step, Technique};
use crate::solver::ChainLink;
use crate::support::bits::has_two;

const XY_WING: Technique = Technique::new("xy-wing", 42);
const XYZ_WING: Technique = Technique::new("xyz-wing", 44);

pub(super) const XY_WINGS: Finder = Finder::new(&[&XY_WING], |position, collector| find(position, collector, false));
pub(super) const XYZ_WINGS: Finder = Finder::new(&[&XYZ_WING], |position, collector| find(position, collector, true));

struct Wing {
    pivot: Cell,
    /// Each wing cell, with the digit that it shares with the pivot.
    wings: [(Cell, u8); 2],
    z: u8,
    pivot_has_z: bool,
}

fn find(position: &Position, collector: &mut StepCollector, pivot_has_z: bool) -> Flow {
    let (technique, pivot_size) = if pivot_has_z { (&XYZ_WING, 3) } else { (&XY_WING, 2) };
    for (pivot, digits) in position.cells().filter(|(_, digits)| digits.len() == pivot_size) {
        let could_be_wing = |&(_, wing): &(Cell, Digits)| has_two(wing.0) && (wing & digits).len() == pivot_size - 1;
        let peers = position.geometry.peers[pivot].iter().map(|&peer| (peer, position.candidates(peer)));
        let wings: SmallVec<[(Cell, Digits); 8]> = peers.filter(could_be_wing).collect();
        for (index, &(first, xz)) in wings.iter().enumerate() {
            for &(second, yz) in &wings[index + 1..] {
                let (Some(x), Some(y), Some(z)) = ((xz - yz).single(), (yz - xz).single(), (xz & yz).single()) else {
                    continue;
                };
                if digits.contains(z) != pivot_has_z {
                    continue;
                }
                // The slice includes the pivot only in an XYZ-wing, where the pivot may be z too.
                let struck: Eliminations = position.seeing_all(&[first, second, pivot][..pivot_size], z).collect();
                if !struck.is_empty() {
                    let wing = Wing { pivot, wings: [(first, x), (second, y)], z, pivot_has_z };
                    collector.add(Step::striking(technique, struck, wing))?;
                }
            }
        }
    }
    Ok(())
}

impl Evidence for Wing {
    fn reason(&self, geometry: &Geometry) -> String {
        let [(first, x), (second, y)] = self.wings;
        let [x, y, z] = [x, y, self.z].map(|digit| geometry.name_digit(digit));
        let [pivot, first, second] = [self.pivot, first, second].map(|cell| geometry.name_cell(cell));
        let cases = format!("If {pivot} is {x}, then {first} is {z}. If it is {y}, then {second} is {z}.");
        if self.pivot_has_z {
            format!("{cases} Otherwise it is {z} itself. A cell that sees all three cannot be {z}.")
        } else {
            format!("{cases} It has no other candidate, and a cell that sees {first} and {second} cannot be {z}.")
        }
    }

    fn highlight(&self, _: &Geometry) -> Highlight {
        let [(first, x), (second, y)] = self.wings;
        let links = self.wings.iter().flat_map(|&(wing, shared)| {
            let weak = ChainLink { from: (self.pivot, shared), to: (wing, shared), strong: false };
            [weak, ChainLink { from: (wing, shared), to: (wing, self.z), strong: true }]
        });
        let digits = [x, y, self.z].into_iter().collect();
        Highlight { links: links.collect(), ..Highlight::of([self.pivot, first, second], digits) }
    }
}
