//! The one list of built-in backends and their groups. Help, `solvers` and the conformance tests all come from it.

use super::{Backend, Options, SolverGroup};
use crate::backends::anneal::Anneal;
use crate::backends::candidates::{Candidates, Infer, Order, Ties};
use crate::backends::min_conflicts::MinConflicts;
use crate::backends::restarts::Restarts;
use crate::backends::sat::textbook::Switches;
use crate::backends::sat::{EngineName, Sat};
use crate::backends::simd::{Lanes, Path, Simd};
use crate::backends::{auto, bands, dlx, learner, naive, tuned};
use crate::encode::{AtMostOne, Encoding, ModelLanguage};
use crate::logic::Logic;
use crate::solver::Patience;

/// Every backend. Its `make` builds the solver and declares its options by asking for them. `options.choose` returns
/// the value that the user typed, or else the first in the list, which is the default. `options.offer_implied` adds the
/// option `implied=on`, which hands the solver the sums that a board's cages imply.
pub(crate) const BACKENDS: &[Backend] = &[
    Backend {
        name: "naive",
        summary: "backtracking in reading order",
        make: |options| options.offer_implied(naive::Naive),
    },
    Backend {
        name: "candidates",
        summary: "backtracking over candidate sets",
        make: |options| {
            let solver = Candidates {
                order: options.choose("order", ORDERS),
                infer: options.choose("infer", INFERENCES),
                ties: options.choose("ties", &[("first", Ties::First), ("random", Ties::Random)]),
                restarts: restarts(options),
            };
            options.offer_implied(solver)
        },
    },
    Backend {
        name: "sat",
        summary: "clauses, then clause learning",
        make: |options| {
            let encoding = options.choose("encoding", Encoding::NAMED);
            let at_most_one = options.choose("at-most-one", AtMostOne::NAMED);
            let solver = Sat { encoding, at_most_one, engine: sat_engine(options) };
            options.offer_implied(solver)
        },
    },
    #[cfg(feature = "lp")]
    Backend {
        name: "lp",
        summary: "0/1 linear program, branch and bound",
        make: |options| {
            use crate::backends::lp;
            let model = options.choose("model", crate::encode::Scope::NAMED);
            let solver = lp::Lp { model, engine: options.choose("engine", lp::LpEngine::NAMED) };
            options.offer_implied(solver)
        },
    },
    Backend { name: "dlx", summary: "exact cover with dancing links", make: |options| options.offer_implied(dlx::Dlx) },
    #[cfg(feature = "cp")]
    Backend {
        name: "cp",
        summary: "constraint programming (Pumpkin)",
        make: |options| options.offer_implied(crate::backends::cp::Cp),
    },
    Backend {
        name: "anneal",
        summary: "simulated annealing",
        make: |options| {
            let solver = Anneal {
                cooling: options.number("cooling", Anneal::USUAL.cooling, 0.01..=0.9999),
                temperature: options.number("temperature", Anneal::USUAL.temperature, 0.01..=100.0),
            };
            options.offer_implied(solver)
        },
    },
    Backend {
        name: "min-conflicts",
        summary: "local search that repairs one repeat at a time",
        make: |options| {
            let halving = options.whole_number("halving", MinConflicts::USUAL.halving, MinConflicts::SLOWEST_HALVING);
            Box::new(MinConflicts { halving })
        },
    },
    Backend {
        name: "logic",
        summary: "human techniques, and never a guess",
        make: |options| Box::new(Logic { hardest: options.choose("hardest", &Logic::choices()) }),
    },
    Backend {
        name: "simd",
        summary: "a puzzle in each vector lane",
        make: |options| Box::new(Simd { path: options.choose("path", PATHS) }),
    },
    Backend {
        name: "lanes",
        summary: "the same under any houses and pairs",
        make: |options| Box::new(Lanes { path: options.choose("path", PATHS) }),
    },
    Backend {
        name: "learner",
        summary: "clause learning tuned for Sudoku",
        make: |options| options.offer_implied(learner::Learner),
    },
    Backend {
        name: "tuned",
        summary: "propagation and search, tuned for variant rules",
        make: |_| Box::new(tuned::Tuned),
    },
    Backend { name: "bands", summary: "counting by bands, without listing", make: |_| Box::new(bands::Bands) },
    Backend { name: "auto", summary: "picks by the board, and switches when stalled", make: |_| Box::new(auto::Auto) },
];

/// The engine of `sat`, with its own options.
pub(super) fn sat_engine(options: &mut Options) -> EngineName {
    let mut engine = options.choose("engine", ENGINES);
    if let EngineName::Textbook(switches) = &mut engine {
        for (name, is_on) in switches.by_name() {
            *is_on = options.choose(name, &[("on", true), ("off", false)]);
        }
        switches.restart_unit = options.whole_number("restart-unit", switches.restart_unit, LONGEST_RESTART_UNIT);
        switches.decay = options.number("decay", switches.decay, 0.01..=1.0);
    }
    engine
}

/// The option `restarts`, and the numbers that its schedule takes.
fn restarts(options: &mut Options) -> Restarts {
    let luby = Restarts::Luby { unit: 100 };
    let geometric = Restarts::Geometric { unit: 100, growth: 1.5 };
    let mut restarts =
        options.choose("restarts", &[("none", Restarts::Never), ("luby", luby), ("geometric", geometric)]);
    if let Restarts::Luby { unit } | Restarts::Geometric { unit, .. } = &mut restarts {
        *unit = options.whole_number("restart-unit", *unit, LONGEST_RESTART_UNIT);
    }
    if let Restarts::Geometric { growth, .. } = &mut restarts {
        *growth = options.number("restart-growth", *growth, 1.0..=100.0);
    }
    restarts
}

const LONGEST_RESTART_UNIT: u64 = 1_000_000_000;

/// The SIMD kernel that a backend tries first on each classic puzzle, and the patience after which it gives up. It is
/// `None` for a backend that does not use the kernel.
pub(super) fn kernel(name: &str, options: &mut Options) -> Option<(Simd, Patience)> {
    match name {
        "simd" => Some((Simd { path: options.choose("path", PATHS) }, Patience::ENDLESS)),
        "auto" => Some((auto::KERNEL, auto::KERNEL_PATIENCE)),
        _ => None,
    }
}

/// The backends that a cargo feature of the same name can leave out.
pub(crate) const OPTIONAL_BACKENDS: &[&str] = &["lp", "cp"];

/// The external engines, which only the harness can run, each with the language of its model, and their group
/// `installed`. The registry knows these names so that it can say where they work, and which options they take.
pub(crate) const ENGINE_NAMES: &[(&str, Option<ModelLanguage>)] = &[
    ("cadical", Some(ModelLanguage::Dimacs)),
    ("kissat", Some(ModelLanguage::Dimacs)),
    ("minisat", Some(ModelLanguage::Dimacs)),
    ("highs", Some(ModelLanguage::Lp)),
    ("cbc", Some(ModelLanguage::Lp)),
    ("glpk", Some(ModelLanguage::Lp)),
    ("scip", Some(ModelLanguage::Lp)),
    ("gecode", Some(ModelLanguage::MiniZinc)),
    ("chuffed", Some(ModelLanguage::MiniZinc)),
    ("cp-sat", None),
    ("installed", None),
];

// In each of these lists of an option's values, the first is the default.
const ORDERS: &[(&str, Order)] = &[("fewest", Order::Fewest), ("first", Order::First), ("weighted", Order::Weighted)];

const INFERENCES: &[(&str, Infer)] = &[
    ("hidden", Infer::Hidden),
    ("none", Infer::None),
    ("naked", Infer::Naked),
    ("locked", Infer::Locked),
    ("all-different", Infer::AllDifferent),
];

pub(super) const ENGINES: &[(&str, EngineName)] = &[
    #[cfg(feature = "varisat")]
    ("varisat", EngineName::Varisat),
    ("batsat", EngineName::Batsat),
    ("textbook", EngineName::Textbook(Switches::ALL_ON)),
];

const PATHS: &[(&str, Path)] = &[("fastest", Path::Fastest), ("avx2", Path::Avx2), ("portable", Path::Portable)];

pub(crate) const GROUPS: &[SolverGroup] = &[
    SolverGroup {
        name: "core",
        members: || backend_names(|name| ["naive", "candidates", "sat", "lp"].contains(&name)),
    },
    SolverGroup {
        name: "ladder",
        members: || {
            let rungs = ["none", "naked", "hidden", "locked", "all-different"];
            let in_order = ["candidates:order=first:infer=none".to_owned()];
            in_order.into_iter().chain(rungs.map(|rung| format!("candidates:infer={rung}"))).collect()
        },
    },
    SolverGroup {
        name: "encodings",
        members: || ["minimal", "extended", "reduced"].map(|name| format!("sat:encoding={name}")).into(),
    },
    SolverGroup {
        name: "implied",
        members: || {
            let plain = backend_names(|name| ["candidates", "dlx", "sat", "lp", "cp"].contains(&name));
            plain.into_iter().flat_map(|name| [name.clone(), name + ":implied=on"]).collect()
        },
    },
    SolverGroup {
        name: "ablation",
        members: || {
            let textbook = "sat:engine=textbook";
            let mut switches = Switches::ALL_ON;
            let each_off = switches.by_name().map(|(name, _)| format!("{textbook}:{name}=off"));
            [textbook.to_owned()].into_iter().chain(each_off).collect()
        },
    },
    SolverGroup { name: "all", members: || backend_names(|_| true) },
];

/// The wanted backends that this build has.
fn backend_names(wanted: fn(&str) -> bool) -> Vec<String> {
    BACKENDS.iter().map(|backend| backend.name).filter(|name| wanted(name)).map(String::from).collect()
}
