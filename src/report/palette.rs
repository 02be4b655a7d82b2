//! Gives each solver a colour and a dash pattern, which colour-blind readers can tell apart.

use crate::registry::BACKENDS;
use crate::results::Ranking;

/// Okabe and Ito's colours without their yellow, which is lost on white, then four of Paul Tol's muted ones. Each of
/// the rest is as far as it can be from all before it, in the Oklab colour space.
const COLOURS: [&str; 30] = [
    "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#999933", "#332288", "#882255", "#555555",
    "#9944cc", "#22cc55", "#006600", "#6677ff", "#cc2266", "#ee88ff", "#994400", "#887777", "#770099", "#aabb99",
    "#4444cc", "#ff8877", "#663300", "#667722", "#aa88ee", "#00ccbb", "#ccaacc", "#665599", "#0099bb", "#cc55cc",
];
/// Dash patterns, as values of SVG's `stroke-dasharray`. The pattern changes every four solvers, before the colours
/// grow hard to tell apart.
const DASHES: [&str; 4] = ["none", "7 3", "2 2.5", "9 3 2 3"];

/// How a solver is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LineStyle {
    pub colour: &'static str,
    pub dashes: &'static str,
}

/// Each solver's line style, in the run's order.
pub(super) fn line_styles(ranking: &Ranking) -> Vec<LineStyle> {
    line_styles_by_name(ranking.solvers.iter().map(|standing| standing.name.as_str()))
}

/// A backend's style follows from its place in the registry, so it is the same in every report. Its further variants
/// and outside solvers take the styles that are left.
fn line_styles_by_name<'a>(names: impl Iterator<Item = &'a str>) -> Vec<LineStyle> {
    let mut registry_slots: Vec<Option<usize>> = Vec::new();
    for name in names {
        let slot = BACKENDS.iter().position(|backend| name.split(':').next() == Some(backend.name));
        registry_slots.push(slot.filter(|_| !registry_slots.contains(&slot)));
    }
    let mut free = (0..).filter(|&slot| !registry_slots.contains(&Some(slot)));
    registry_slots.iter().filter_map(|slot| slot.or_else(|| free.next())).map(line_style).collect()
}

/// The style of a plot's line with this number, from 0.
pub(super) fn line_style(slot: usize) -> LineStyle {
    LineStyle { colour: COLOURS[slot % COLOURS.len()], dashes: DASHES[slot / 4 % DASHES.len()] }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_backend_keeps_its_line_style_and_no_two_solvers_share_one() {
        let line_styles = line_styles_by_name(["mine", "sat:engine=batsat", "sat", "naive", "yours"].into_iter());
        assert_eq!(line_styles[1], line_styles_by_name(["sat"].into_iter())[0]);
        assert_eq!(line_styles.into_iter().collect::<HashSet<_>>().len(), 5);
    }

    #[test]
    fn no_two_backends_share_a_colour() {
        let line_styles = line_styles_by_name(BACKENDS.iter().map(|backend| backend.name));
        let colours: HashSet<&str> = line_styles.iter().map(|line_style| line_style.colour).collect();
        assert_eq!(colours.len(), BACKENDS.len());
    }
}
