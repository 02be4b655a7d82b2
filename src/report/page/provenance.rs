//! The page's last section: the solvers, sets, machines and versions that someone needs to repeat the run.

use crate::report::prose;
use crate::report::text::shown;
use crate::results::{Entrant, Summary};
use crate::support::words::count;

/// Headings, each with its lines.
pub(super) fn entries(summary: &Summary) -> Vec<(&'static str, Vec<String>)> {
    let header = &summary.header;
    let machines = &summary.machines;
    let sets =
        header.sets.iter().map(|set| format!("{}: {}, hash {}", set.name, count(set.puzzles, "puzzle"), set.hash));
    let hosts = machines
        .iter()
        .map(|machine| format!("{}: {}, {}", machine.host, machine.hardware(), count(machine.cores, "core")));
    let mut software: Vec<String> = machines.iter().map(|machine| machine.software()).collect();
    software.sort_unstable();
    software.dedup();
    let entries = [
        ("Solvers", header.solvers.iter().map(describe).collect()),
        ("Sets", sets.collect()),
        ("Hosts", hosts.collect()),
        ("Software", software),
        ("Plan", vec![header.plan.clone()]),
    ];
    let entries = entries.map(|(heading, lines)| (heading, lines.iter().map(|line| shown(line)).collect()));
    [("Conditions", prose::conditions(summary))].into_iter().chain(entries).collect()
}

fn describe(entrant: &Entrant) -> String {
    let version = entrant.version.as_ref().map(|version| format!(", version {version}"));
    let command = entrant.command.as_ref().map(|command| format!(": {command}"));
    format!("{}{}{}", entrant.name, version.unwrap_or_default(), command.unwrap_or_default())
}
