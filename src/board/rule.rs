//! The public enum [`Rule`], and its conversion to and from [`Clue`], which is how the crate itself holds a rule.

use super::{Cage, Cell, Clue, Definition, rules};

/// A rule beyond rows, columns and boxes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The diagonal from top left to bottom right holds every digit.
    FallingDiagonal,
    /// The diagonal from bottom left to top right holds every digit.
    RisingDiagonal,
    /// The box-sized windows, set one cell in and one cell apart, each hold every digit.
    Windoku,
    /// The cells at the same place in each box hold every digit.
    DisjointGroups,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Regions replace the boxes. It holds the region of each cell, counted from 0.
    Jigsaw(Vec<u8>),
    /// These cells, as many as there are digits, hold every digit.
    Region(Vec<Cell>),
    /// These two cells differ.
    Differ(Cell, Cell),
    /// A killer cage.
    Cage(Cage),
    /// Any other rule, such as a thermometer. A solver meets these as the constraints of a [`Model`](crate::Model).
    Clue(Clue),
}

/// The variants that hold no data, with their definitions.
static SWITCHES: [(Rule, &Definition); 6] = [
    (Rule::FallingDiagonal, &rules::diagonal::FALLING),
    (Rule::RisingDiagonal, &rules::diagonal::RISING),
    (Rule::Windoku, &rules::windoku::RULE),
    (Rule::DisjointGroups, &rules::disjoint_groups::RULE),
    (Rule::AntiKnight, &rules::anti_knight::RULE),
    (Rule::AntiKing, &rules::anti_king::RULE),
];

impl Rule {
    /// The same rule as a definition and its data.
    pub(crate) fn to_clue(&self) -> Clue {
        match self {
            Self::Clue(clue) => clue.clone(),
            Self::Jigsaw(regions) => Clue::new(&rules::jigsaw::RULE, []).with_values(regions.iter().map(|&r| r.into())),
            Self::Region(cells) => Clue::new(&rules::extra_region::RULE, cells.clone()),
            Self::Differ(a, b) => Clue::new(&rules::differ::RULE, [*a, *b]),
            Self::Cage(cage) => Clue::new(&rules::cage::RULE, cage.cells()).with_values(cage.sum()),
            switch => {
                let listed = SWITCHES.iter().find(|(rule, _)| rule == switch);
                Clue::new(listed.expect("every variant without data is listed").1, [])
            }
        }
    }
}

impl From<Rule> for Clue {
    fn from(rule: Rule) -> Self {
        match rule {
            Rule::Clue(clue) => clue,
            named => named.to_clue(),
        }
    }
}

/// A clue becomes its rule's own variant where there is one, so that equal rules compare equal.
impl From<Clue> for Rule {
    fn from(clue: Clue) -> Self {
        let is = |definition: &Definition| clue.definition == definition;
        match (&clue.cells[..], &clue.values[..]) {
            ([], regions) if is(&rules::jigsaw::RULE) => {
                Self::Jigsaw(regions.iter().map(|&region| u8::try_from(region).unwrap_or(u8::MAX)).collect())
            }
            (cells, []) if is(&rules::extra_region::RULE) => Self::Region(cells.to_vec()),
            (&[a, b], []) if is(&rules::differ::RULE) => Self::Differ(a, b),
            (cells, sum @ ([] | [_])) if is(&rules::cage::RULE) => {
                Self::Cage(Cage::new(cells.to_vec(), sum.first().copied()))
            }
            _ => match SWITCHES.iter().find(|(_, definition)| is(definition)) {
                Some((rule, _)) => rule.clone(),
                None => Self::Clue(clue),
            },
        }
    }
}
