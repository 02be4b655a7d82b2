//! Single-digit patterns, such as the skyscraper and the kite: houses with two places for a digit, joined end to end.
//!
//! ```text
//! . 3 . | . 3 . |      Each row has two places for 3: a strong link. The two on the left see each other,
//! . . . | . . * |      so one of the two on the right is a 3, and * is not, since it sees both.
//! . . . | . . . |
//! ------+-------+      Two parallel lines make a skyscraper, a row and a column a two-string kite,
//! . 3 . | . . 3 |      and a line and a box a turbot fish.
//! ```
//!
//! An end may also be a group of cells where two houses cross. The best known such pattern is the empty rectangle.

use smallvec::SmallVec;

use crate::board::{Cell, Digits, HouseKind};
use crate::logic::finder::{Finder, Flow, StepCollector};
use crate::logic::geometry::{Geometry, Slots};
use crate::logic::position::Position;
use crate::logic::step::{Evidence, Highlight, Step, Technique};
use crate::solver::ChainLink;
use crate::support::bits::{has_several, has_two, wide_bits};

const SKYSCRAPER: Technique = Technique::new("skyscraper", 40);
const KITE: Technique = Technique::new("two-string-kite", 41);
const TURBOT_FISH: Technique = Technique::new("turbot-fish", 41);
const EMPTY_RECTANGLE: Technique = Technique::new("empty-rectangle", 43);
const GROUPED_TURBOT_FISH: Technique = Technique::new("grouped-turbot-fish", 43);
const THREE: Technique = Technique::new("three-strong-links", 54);
const FOUR: Technique = Technique::new("four-strong-links", 58);

pub(super) const TWO_LINKS: Finder =
    Finder::new(&[&SKYSCRAPER, &KITE, &TURBOT_FISH, &EMPTY_RECTANGLE, &GROUPED_TURBOT_FISH], find::<2>);
pub(super) const THREE_LINKS: Finder = Finder::new(&[&THREE], find::<3>);
pub(super) const FOUR_LINKS: Finder = Finder::new(&[&FOUR], find::<4>);

/// What a grouped end adds to the rating of a chain.
const GROUPED_TENTHS: usize = 3;

/// A set of the digit's places, or of its links, by their numbers. A digit with more of either is skipped.
type NumberSet = u128;

/// In `house`, the digit lies at one end or the other. Each link is listed once in each direction.
#[derive(Clone, Copy)]
struct StrongLink {
    house: usize,
    ends: [Slots; 2],
    /// The places at the end where the link starts.
    start: NumberSet,
    /// The places in the whole house.
    whole: NumberSet,
    /// For each end, the places outside the house that see all of it.
    seeing: [NumberSet; 2],
}

/// The places and strong links of one digit.
#[derive(Default)]
struct DigitMap {
    digit: u8,
    /// The places of the digit, by their numbers.
    cells: Vec<Cell>,
    links: Vec<StrongLink>,
    /// For each link, the links that can follow it: every place at their start sees every place at its end.
    next: Vec<NumberSet>,
    /// For each cell that is a place, its number. This and the rest are scratch space for [`Self::build`].
    numbers: Vec<usize>,
    /// The places in each house.
    houses: Vec<NumberSet>,
    /// For each place, those that share a house with it.
    peers: Vec<NumberSet>,
    /// For each place, the links whose start has it as its first place.
    starting_at: Vec<NumberSet>,
}

struct LinkChain {
    digit: u8,
    links: SmallVec<[StrongLink; 4]>,
}

fn find<const LINKS: usize>(position: &Position, collector: &mut StepCollector) -> Flow {
    let mut map = DigitMap::default();
    for digit in collector.changed_digits(position) {
        if map.build(position, digit, 2 * LINKS + 1).is_some() {
            for first in (0..map.links.len()).filter(|&first| map.could_strike(first, LINKS)) {
                map.extend(&mut SmallVec::from_slice(&[first]), LINKS, position.geometry, collector);
            }
        }
    }
    Ok(())
}

impl DigitMap {
    /// Finds the places and links of a digit. It returns `None` if the digit has fewer than `least_places` places, or
    /// more places or links than a `NumberSet` holds.
    fn build(&mut self, position: &Position, digit: u8, least_places: usize) -> Option<()> {
        let geometry = position.geometry;
        self.digit = digit;
        self.cells.clear();
        self.cells.extend(geometry.boxes().flat_map(|house| geometry.cells(house, position.places(house, digit))));
        if !(least_places..=NumberSet::BITS as usize).contains(&self.cells.len()) {
            return None;
        }
        self.numbers.resize(geometry.houses_of.len(), 0);
        self.houses.clear();
        self.houses.resize(geometry.houses.len(), 0);
        for (number, &cell) in self.cells.iter().enumerate() {
            self.numbers[cell] = number;
            for &(house, _) in &geometry.houses_of[cell] {
                self.houses[house] |= 1 << number;
            }
        }
        let peers_of =
            |&cell: &Cell| geometry.houses_of[cell].iter().fold(0, |all, &(house, _)| all | self.houses[house]);
        self.peers.clear();
        self.peers.extend(self.cells.iter().map(peers_of));
        self.links.clear();
        for house in position.houses().filter(|&house| has_several(position.places(house, digit))) {
            for_each_split(geometry, house, position.places(house, digit), |ends| self.add_link(geometry, house, ends));
        }
        if self.links.len() > NumberSet::BITS as usize {
            return None;
        }
        self.starting_at.clear();
        self.starting_at.resize(self.cells.len(), 0);
        for (index, link) in self.links.iter().enumerate() {
            self.starting_at[link.start.trailing_zeros() as usize] |= 1 << index;
        }
        self.next.clear();
        for link in &self.links {
            let near = wide_bits(link.seeing[1]).fold(0, |all, place| all | self.starting_at[place]);
            let following = wide_bits(near).filter(|&next| self.links[next].start & !link.seeing[1] == 0);
            self.next.push(following.fold(0, |all, next| all | 1 << next));
        }
        Some(())
    }

    fn add_link(&mut self, geometry: &Geometry, house: usize, ends: [Slots; 2]) {
        let whole = self.houses[house];
        let [(first, seeing_first), (second, seeing_second)] = ends.map(|end| {
            let numbers = geometry.cells(house, end).map(|cell| self.numbers[cell]);
            numbers.fold((0, !whole), |(set, seeing): (NumberSet, NumberSet), place| {
                (set | 1 << place, seeing & self.peers[place])
            })
        });
        if seeing_first != 0 && seeing_second != 0 {
            self.links.extend([
                StrongLink { house, ends, start: first, whole, seeing: [seeing_first, seeing_second] },
                StrongLink {
                    house,
                    ends: [ends[1], ends[0]],
                    start: second,
                    whole,
                    seeing: [seeing_second, seeing_first],
                },
            ]);
        }
    }

    /// A quick filter. If it is false, no chain of `length` links that starts with link `first` strikes anything.
    fn could_strike(&self, first: usize, length: usize) -> bool {
        let last = (1..length).fold(1 << first, |links, _| wide_bits(links).fold(0, |all, link| all | self.next[link]));
        wide_bits(last)
            .any(|link| self.links[link].seeing[1] & self.links[first].seeing[0] & !self.links[link].whole != 0)
    }

    /// Grows a chain to `length` links in every way, and offers each that strikes something.
    fn extend(
        &self,
        chain: &mut SmallVec<[usize; 4]>,
        length: usize,
        geometry: &Geometry,
        collector: &mut StepCollector,
    ) {
        let used = chain.iter().fold(0, |all, &link| all | self.links[link].whole);
        let (first, last) = (chain[0], chain[chain.len() - 1]);
        if chain.len() < length {
            for next in wide_bits(self.next[last]).filter(|&next| self.links[next].whole & used == 0) {
                chain.push(next);
                self.extend(chain, length, geometry, collector);
                chain.pop();
            }
            return;
        }
        let struck = self.links[first].seeing[0] & self.links[last].seeing[1] & !used;
        if struck == 0 {
            return;
        }
        let pattern = LinkChain { digit: self.digit, links: chain.iter().map(|&link| self.links[link]).collect() };
        let struck = wide_bits(struck).map(|place| (self.cells[place], self.digit)).collect();
        let (technique, extra) = pattern.classify(geometry);
        collector.offer_by_effect(Step::striking(technique, struck, pattern).rated(technique.base.plus(extra)));
    }
}

/// Visits each way to cover a digit's places in a house with two ends.
fn for_each_split(geometry: &Geometry, house: usize, places: Slots, mut visit: impl FnMut([Slots; 2])) {
    let lowest = places & places.wrapping_neg();
    if has_two(places) {
        return visit([lowest, places - lowest]);
    }
    let mut known: SmallVec<[[Slots; 2]; 4]> = SmallVec::new();
    let crossings = &geometry.crossings[house];
    for first in
        crossings.iter().map(|crossing| crossing.here & places).filter(|&end| end & lowest != 0 && end != places)
    {
        for second in crossings.iter().map(|crossing| crossing.here & places) {
            let ends = [first.min(second), first.max(second)];
            if first | second == places && second != places && !known.contains(&ends) {
                known.push(ends);
                visit(ends);
            }
        }
    }
}

impl LinkChain {
    /// Its technique, and the tenths that it adds to that technique's base.
    fn classify(&self, geometry: &Geometry) -> (&'static Technique, usize) {
        let is_grouped = |link: &StrongLink| link.ends.into_iter().any(has_several);
        let uses = |kind| self.links.iter().any(|link| geometry.kind(link.house) == kind);
        let boxes = uses(HouseKind::Box) || uses(HouseKind::Extra);
        let crossed = uses(HouseKind::Row) && uses(HouseKind::Column);
        let extra =
            if self.links.iter().any(is_grouped) { GROUPED_TENTHS } else { usize::from(boxes) + usize::from(crossed) };
        let has_grouped_box =
            self.links.iter().any(|link| is_grouped(link) && geometry.kind(link.house) == HouseKind::Box);
        match (self.links.len(), extra) {
            (2, 0) => (&SKYSCRAPER, 0),
            (2, GROUPED_TENTHS) => (if has_grouped_box { &EMPTY_RECTANGLE } else { &GROUPED_TURBOT_FISH }, 0),
            (2, _) => (if crossed { &KITE } else { &TURBOT_FISH }, 0),
            (3, _) => (&THREE, extra),
            _ => (&FOUR, extra),
        }
    }
}

impl Evidence for LinkChain {
    fn reason(&self, geometry: &Geometry) -> String {
        let digit = geometry.name_digit(self.digit);
        let end = |link: &StrongLink, side: usize| geometry.name_one_of(geometry.cells(link.house, link.ends[side]));
        let house = |link: &StrongLink| geometry.name_house(link.house);
        let (first, last) = (&self.links[0], &self.links[self.links.len() - 1]);
        let mut text =
            format!("If the {digit} of {} is not in {}, it is in {}.", house(first), end(first, 0), end(first, 1));
        for link in &self.links[1..] {
            text +=
                &format!(" Then the {digit} of {} is not in {}, but in {}.", house(link), end(link, 0), end(link, 1));
        }
        let ends = [(first, 0), (last, 1)].map(|(link, side)| geometry.cells(link.house, link.ends[side]));
        text + &format!(" Either way, {} is {digit}.", geometry.name_one_of(ends.into_iter().flatten()))
    }

    fn highlight(&self, geometry: &Geometry) -> Highlight {
        // A group is drawn from a cell that the other end does not share.
        let stop = |link: &StrongLink, side: usize| {
            (geometry.cell(link.house, link.ends[side] & !link.ends[1 - side]), self.digit)
        };
        let stops: Vec<_> = self.links.iter().flat_map(|link| [stop(link, 0), stop(link, 1)]).collect();
        let links =
            stops.windows(2).enumerate().map(|(i, pair)| ChainLink { from: pair[0], to: pair[1], strong: i % 2 == 0 });
        let cells = self.links.iter().flat_map(|link| geometry.cells(link.house, link.ends[0] | link.ends[1]));
        Highlight { links: links.collect(), ..Highlight::of(cells, Digits::only(self.digit)) }
    }
}
