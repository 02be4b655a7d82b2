//! One colour for each solver, legible to colour-blind readers.

/// Okabe and Ito's colours without their yellow, which is lost on white, then some of Paul Tol's muted ones.
const COLOURS: [&str; 10] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#882255", "#999933", "#555555"];

/// The colour of the solver at this position in a run.
pub(crate) fn colour(position: usize) -> &'static str {
    COLOURS[position % COLOURS.len()]
}

/// The dashes of its lines, as SVG takes them. They change every four solvers, before the colours grow hard to tell.
pub(super) fn dashes(position: usize) -> &'static str {
    const DASHES: [&str; 4] = ["none", "7 3", "2 2.5", "9 3 2 3"];
    DASHES[(position / 4) % DASHES.len()]
}
