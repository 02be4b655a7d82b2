//! `solvers`: lists the built-in solvers, and the engines that are installed or could be.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use serde_json::json;

use super::exit::{Exit, Failure};
use crate::backends::simd;
use crate::harness::{ENGINES, INSTALLED, InstalledEngine};
use crate::registry::{BACKENDS, Backend, GROUPS, Offer, Values};
use crate::solver::Abilities;

/// List the solvers, their options and what they can do, and which engines are installed
#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  sudoku-arena solvers\n  sudoku-arena solvers --format json")]
pub(super) struct Arguments {
    /// How to print the list
    #[arg(long, default_value = "table")]
    format: SolversFormat,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum SolversFormat {
    Table,
    Json,
}

/// The help of a flag that names solvers: `what`, then the names.
pub(super) fn help(what: &str) -> String {
    let names: Vec<&str> = BACKENDS.iter().map(|backend| backend.name).collect();
    format!("{what}, as name[:option=value]...: {}", names.join(", "))
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let mut out = io::stdout().lock();
    match arguments.format {
        SolversFormat::Table => write_table(&mut out)?,
        SolversFormat::Json => {
            let solvers: Vec<_> = BACKENDS.iter().map(to_json).collect();
            let mut groups: serde_json::Map<_, _> =
                GROUPS.iter().map(|group| (group.name.into(), (group.members)().into())).collect();
            groups.insert(INSTALLED.into(), installed().into());
            let engines: Vec<_> = ENGINES.iter().copied().map(engine_to_json).collect();
            let list = json!({ "solvers": solvers, "engines": engines, "groups": groups, "simd_path": simd::path() });
            writeln!(out, "{list:#}")?;
        }
    }
    Ok(Exit::Done)
}

fn write_table(out: &mut impl Write) -> io::Result<()> {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header([
        "solver",
        "strategy, and options (default first)",
        "boards",
        "counts",
        "refutes",
    ]);
    for backend in BACKENDS {
        let options: String = backend.options().iter().map(|offer| format!("\n  {}", describe_option(offer))).collect();
        let abilities = backend.abilities();
        let boards = describe_boards(&abilities);
        let word = |able| if able { "yes" } else { "no" };
        let strategy = backend.summary.to_owned() + &options;
        table.add_row([backend.name, &strategy, &boards, word(abilities.counts()), word(abilities.refutes())]);
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    writeln!(out, "{}\n\nEngines that `compare` takes by name once they are installed:", table.trim_fmt())?;
    for engine in ENGINES {
        let state = match engine.find() {
            Ok(version) => format!("found, version {version}"),
            Err(_) => format!("not found; {}", engine.install),
        };
        writeln!(out, "  {:10} {:45} {state}", engine.name, engine.summary)?;
    }
    writeln!(out, "  They take the options that shape the model of `sat` or `lp`, and model=NAME for a --model.")?;
    writeln!(out, "\nGroups for --solvers:")?;
    for group in GROUPS {
        writeln!(out, "  {:10} {}", group.name, (group.members)().join(", "))?;
    }
    let installed = installed();
    writeln!(out, "  {INSTALLED:10} {}", if installed.is_empty() { "(none)".into() } else { installed.join(", ") })?;
    writeln!(out, "\nOn this machine, simd runs its {} path.", simd::path())
}

fn describe_option(Offer { name, values, needs }: &Offer) -> String {
    let values = match values {
        Values::Words(words) => abridged(words),
        Values::Numbers(numbers) => {
            format!("{} ({} to {})", numbers.default, numbers.range.start(), numbers.range.end())
        }
    };
    match needs.as_slice() {
        [] => format!("{name}={values}"),
        [only] => format!("{name}={values}, with {only}"),
        several => format!("{name}={values},\n    with {}", several.join(" or ")),
    }
}

/// An option's values, with the middle of a long list left out. The JSON form has them all.
fn abridged(values: &[&str]) -> String {
    match values {
        [first, .., last] if values.len() > 8 => format!("{first}|...|{last}"),
        _ => values.join("|"),
    }
}

/// The names of the engines that are found here.
fn installed() -> Vec<&'static str> {
    ENGINES.iter().filter(|engine| engine.find().is_ok()).map(|engine| engine.name).collect()
}

fn engine_to_json(engine: &InstalledEngine) -> serde_json::Value {
    let found = engine.find();
    json!({
        "name": engine.name,
        "summary": engine.summary,
        "installed": found.is_ok(),
        "version": found.as_ref().ok(),
        "reason": found.as_ref().err(),
        "install": engine.install,
    })
}

fn to_json(backend: &Backend) -> serde_json::Value {
    let abilities = backend.abilities();
    let [mut options, mut dependents, mut numeric] = [(); 3].map(|()| serde_json::Map::new());
    for Offer { name, values, needs } in backend.options() {
        let needs = (!needs.is_empty()).then(|| needs.join(" or "));
        match values {
            Values::Words(words) if needs.is_none() => options.insert(name.into(), words.into()),
            Values::Words(words) => dependents.insert(name.into(), json!({ "values": words, "needs": needs })),
            Values::Numbers(numbers) => {
                let (least, most) = numbers.range.into_inner();
                let offer = json!({
                    "default": numbers.default, "least": least, "most": most, "whole": numbers.are_whole, "needs": needs,
                });
                numeric.insert(name.into(), offer)
            }
        };
    }
    json!({
        "name": backend.name,
        "summary": backend.summary,
        "options": options,
        "dependent_options": dependents,
        "numeric_options": numeric,
        "box": abilities.shape.map(|shape| shape.to_string()),
        "largest_size": abilities.size_limit(),
        "rules": kinds_where(&abilities, true),
        "counts": abilities.counts(),
        "refutes": abilities.refutes(),
    })
}

fn describe_boards(abilities: &Abilities) -> String {
    let sizes = abilities.size_limit().map_or("any size".into(), |size| format!("up to {size}x{size}"));
    match (abilities.shape, kinds_where(abilities, false).as_slice()) {
        (Some(shape), _) => format!("classic {0}x{0}, {1}", shape.size(), kinds_where(abilities, true).join(", ")),
        (None, []) => format!("{sizes}, every kind of rule"),
        (None, lacking) => format!("{sizes}, no {}", lacking.join(" or ")),
    }
}

/// The kinds of constraint that a solver handles, or those that it does not.
fn kinds_where(abilities: &Abilities, is_handled: bool) -> Vec<&'static str> {
    abilities.by_kind().into_iter().filter(|&(_, able)| able == is_handled).map(|(kind, _)| kind).collect()
}
