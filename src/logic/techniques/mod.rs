//! The human techniques, one idea to a file, and the ladder that lists them from the easiest to the hardest.

mod aligned_exclusion;
mod bivalue_universal_grave;
mod chains;
mod deadly_pattern;
mod direct;
mod dynamic_chains;
mod fish;
mod innies_and_outies;
mod large_wings;
mod locked_candidates;
mod multiple_chains;
mod needed_digit;
mod nested_chains;
mod nishio;
mod single_digit;
mod singles;
mod subsets;
mod unique_loops;
mod variant_rules;
mod wings;

use super::difficulty_scale::{Difficulty, RatingRange};
use super::finder::Finder;
use super::step::Technique;
use crate::support::suggest;

/// The order in which the techniques are tried. It is Sukaku Explainer's, with a variant's own rules added.
pub(super) const LADDER: &[Finder] = &[
    singles::FULL_HOUSES,
    singles::HIDDEN_SINGLES,
    direct::LOCKED,
    direct::HIDDEN_PAIRS,
    singles::NAKED_SINGLES,
    variant_rules::RULES,
    direct::HIDDEN_TRIPLES,
    locked_candidates::LOCKED,
    needed_digit::NEEDED,
    innies_and_outies::SUMS,
    subsets::NAKED_PAIRS,
    fish::X_WINGS,
    subsets::HIDDEN_PAIRS,
    subsets::NAKED_TRIPLES,
    fish::SWORDFISHES,
    subsets::HIDDEN_TRIPLES,
    single_digit::TWO_LINKS,
    wings::XY_WINGS,
    wings::XYZ_WINGS,
    unique_loops::LOOPS,
    subsets::NAKED_QUADS,
    fish::JELLYFISHES,
    subsets::HIDDEN_QUADS,
    single_digit::THREE_LINKS,
    large_wings::FOUR_CELLS,
    bivalue_universal_grave::BUGS,
    single_digit::FOUR_LINKS,
    large_wings::FIVE_CELLS,
    aligned_exclusion::PAIRS,
    chains::CHAINS,
    aligned_exclusion::TRIPLES,
    nishio::NISHIOS,
    multiple_chains::MULTIPLE,
    dynamic_chains::DYNAMIC,
    nested_chains::WITH_PATTERNS,
    nested_chains::WITH_CHAINS,
    nested_chains::WITH_MULTIPLE,
    nested_chains::WITH_DYNAMIC,
    nested_chains::DEEPER,
];

/// Every technique, in the order of the ladder.
pub(crate) fn techniques() -> impl Iterator<Item = &'static Technique> + Clone {
    LADDER.iter().flat_map(|finder| finder.techniques).copied()
}

/// Whether a step could have a rating in this range. Below 4.0 the scale has gaps.
pub(crate) fn can_be_rated(range: RatingRange) -> bool {
    let mut ratings = techniques().map(|technique| technique.base).chain([singles::HIDDEN_IN_A_LINE]);
    range.highest >= Difficulty(40) || ratings.any(|rating| range.contains(rating))
}

/// The technique with this name, in which case and the choice of space, `_` or `-` do not matter.
pub(crate) fn technique_named(name: &str) -> Result<&'static Technique, String> {
    let wanted = name.trim().to_lowercase().replace([' ', '_'], "-");
    techniques().find(|technique| technique.name == wanted).ok_or_else(|| {
        format!("no technique is named `{name}`; {}", suggest::hint(name, techniques().map(|technique| technique.name)))
    })
}
