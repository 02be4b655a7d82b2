//! The live page, on which a user enters a puzzle and races solvers, and its menu of puzzles, rules and solvers.

use std::iter;

use serde_json::{Value, json};

use super::trace::MOST_SOLVERS;
use super::{html, live_api};
use crate::board::{DEFINITIONS, Form};
use crate::format::builtin;
use crate::generate::RecipeRule;
use crate::registry;

const OPENING_SET: &str = "famous";

/// The kinds of puzzle that the page offers to generate. `generate --rules` takes more.
const GENERATED_KINDS: [&str; 18] = [
    "classic",
    "diagonal",
    "windoku",
    "anti-knight",
    "anti-king",
    "jigsaw",
    "killer",
    "thermometer",
    "arrow",
    "kropki",
    "xv",
    "whispers",
    "renban",
    "sandwich",
    "little-killer",
    "latin",
    "futoshiki",
    "kenken",
];

/// The engines that are written to be watched, each with its summary. They follow their backends in the menu.
const WATCHABLE_ENGINES: [(&str, &str); 2] =
    [("sat:engine=textbook", "shows each conflict"), ("lp:engine=textbook", "shows each branch")];

/// The page that `serve` sends, which posts its calls to the server.
pub(super) fn served_page() -> String {
    html::live(html::CALLS_TO_SERVER, &menu())
}

/// The live page for any web space. It sends its calls to a Web Worker, which it loads from `worker.js` beside it.
pub fn static_page() -> String {
    html::live(html::CALLS_TO_WORKER, &menu())
}

fn menu() -> Value {
    let (opening, _) = live_api::built_in(OPENING_SET, 1).expect("the binary embeds this set");
    let solvers = registry::BACKENDS.iter().flat_map(|backend| {
        let engines = WATCHABLE_ENGINES.into_iter().filter(|(name, _)| name.split(':').next() == Some(backend.name));
        iter::once((backend.name, backend.summary)).chain(engines)
    });
    let switches = DEFINITIONS.iter().filter(|definition| definition.form == Form::Switch);
    let is_built = |name: &&str| registry::BACKENDS.iter().any(|backend| backend.name == *name);
    json!({
        "opening": opening,
        "opening_set": OPENING_SET,
        "sets": builtin::SETS.iter().map(|(name, _)| *name).collect::<Value>(),
        "switches": switches.map(|definition| definition.name).collect::<Value>(),
        "generated": GENERATED_KINDS.into_iter().filter(|kind| kind.parse::<RecipeRule>().is_ok()).collect::<Value>(),
        "solvers": solvers.map(|(name, summary)| json!({ "name": name, "summary": summary })).collect::<Value>(),
        "left_out": registry::OPTIONAL_BACKENDS.iter().copied().filter(|name| !is_built(name)).collect::<Value>(),
        "most_solvers": MOST_SOLVERS,
    })
}
