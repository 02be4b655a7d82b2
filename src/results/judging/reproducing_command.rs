//! Writes the shell command that shows a finding again.

use std::collections::BTreeMap;
use std::time::Duration;

use super::claimant::Claimant;
use super::raw_finding::RawFinding;
use crate::results::storage::{EntrantKind, Header, Timing};

/// The solver that the command runs to find the refuting grids, if they came from a classmate's program or from a
/// solver that a command line cannot name.
const STAND_IN: &str = "auto";

/// A command that runs those at fault, and those whose grids refute them, on `board`, if a command line can name them.
pub(super) fn command(header: &Header, finding: &RawFinding, board: &str, stated_count: Option<u64>) -> Option<String> {
    let words = if finding.at_fault.contains(&Claimant::File) {
        // A puzzle on the command line carries no stated answer, so the most that a command can do is to show the true
        // answer.
        let limit = stated_count.unwrap_or(1).saturating_add(1).to_string();
        ["sudoku-arena", "solve", board, "--limit", &limit, "--format", "json"].map(String::from).into()
    } else {
        comparison(header, finding, board)?
    };
    let line = shell_line(&words)?;
    match &header.folder {
        Some(folder) => Some(format!("{} && {line}", shell_line(&["cd".into(), "--".into(), folder.clone()])?)),
        None => Some(line),
    }
}

fn comparison(header: &Header, finding: &RawFinding, board: &str) -> Option<Vec<String>> {
    let mut builtin = Vec::new();
    let mut outside = Vec::new();
    let mut models = BTreeMap::new();
    let witnesses = finding.witnesses.iter().filter(|witness| !finding.at_fault.contains(witness));
    for claimant in finding.at_fault.iter().chain(witnesses) {
        let &Claimant::Solver(index) = claimant else {
            builtin.push(STAND_IN);
            continue;
        };
        let entrant = &header.solvers[index];
        // These two kinds may be a classmate's homework, which the student who runs the command does not have.
        let may_be_homework = matches!(entrant.kind, EntrantKind::Source | EntrantKind::External);
        // A witness needs no model of its own to show its grid again.
        if (may_be_homework || entrant.model.is_some()) && !finding.at_fault.contains(claimant) {
            builtin.push(STAND_IN);
            continue;
        }
        if let Some(model) = &entrant.model {
            models.insert(&model.name, (!model.is_hosted).then_some(&model.source)?);
        }
        if entrant.is_homework && entrant.kind == EntrantKind::External {
            // As a source, an executable runs from a copy, where it cannot import a classmate's file.
            let path = shlex::split(entrant.command.as_ref()?)?.pop()?;
            outside.push((flag_for(EntrantKind::Source)?, format!("{}={path}", entrant.name)));
        } else if let Some(flag) = flag_for(entrant.kind) {
            outside.push((flag, format!("{}={}", entrant.name_without_model(), entrant.command.as_ref()?)));
        } else if !matches!(entrant.kind, EntrantKind::Library | EntrantKind::Hosted | EntrantKind::Answers) {
            builtin.push(entrant.name.as_str());
        } else if finding.at_fault.contains(claimant) {
            return None;
        } else {
            builtin.push(STAND_IN);
        }
    }
    builtin.sort_unstable();
    builtin.dedup();
    let solvers = if builtin.is_empty() { "none".to_owned() } else { builtin.join(",") };
    let mut flags = vec![("--solvers", solvers)];
    let has_source = outside
        .iter()
        .any(|&(flag, _)| [EntrantKind::Source, EntrantKind::SharedLibrary].map(flag_for).contains(&Some(flag)));
    outside.dedup();
    flags.extend(outside);
    flags.extend(models.into_iter().map(|(name, source)| ("--model", format!("{name}={source}"))));
    if has_source && let Some(file) = &header.languages {
        flags.push(("--languages", file.clone()));
    }
    flags.push(("--limit", header.limit.to_string()));
    if let Some(seconds) = header.timeout_seconds {
        flags.push(("--timeout", exact_time(seconds)));
    }
    flags.push(("--seed", header.seed_of(finding.repeat).to_string()));
    let repeats = header.repeats / header.seeds.count();
    if repeats > 1 {
        flags.push(("--repeats", repeats.to_string()));
    }

    let mut words = ["sudoku-arena", "compare", board].map(String::from).to_vec();
    for (flag, value) in flags {
        if value.starts_with('-') {
            words.push(format!("{flag}={value}"));
        } else {
            words.extend([flag.to_owned(), value]);
        }
    }
    if header.timing == Timing::Throughput {
        words.push("--throughput".to_owned());
    }
    Some(words)
}

/// The flag that enters an outside solver of this kind.
fn flag_for(kind: EntrantKind) -> Option<&'static str> {
    use EntrantKind::*;
    match kind {
        External => Some("--external"),
        Batch => Some("--batch"),
        Source => Some("--source"),
        SharedLibrary => Some("--library"),
        Json => Some("--external-json"),
        Dimacs => Some("--dimacs"),
        Mip => Some("--mip"),
        Minizinc => Some("--minizinc"),
        Builtin | Installed | Scripted | Hosted | Library | Answers => None,
    }
}

fn exact_time(seconds: f64) -> String {
    humantime::format_duration(Duration::from_secs_f64(seconds)).to_string().replace(' ', "")
}

/// The words as a POSIX shell reads them back. `shlex` would also quote the harmless `=` and `,` of a solver list.
fn shell_line(words: &[String]) -> Option<String> {
    let is_bare = |word: &str| {
        word.starts_with(|first: char| first != '=')
            && word.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "-_.,:=/".contains(symbol))
    };
    let quoted = words.iter().map(|word| if is_bare(word) { Some(word.into()) } else { shlex::try_quote(word).ok() });
    Some(quoted.collect::<Option<Vec<_>>>()?.join(" "))
}
