//! A finding: who, on which puzzle, why, and a command that shows it again.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::ledger::Trial;
use super::{Header, Kind, Timing};
use crate::words::plain;

const REFEREE: &str = "the referee";
const FILE: &str = "the file";
pub(super) const VIRTUAL_BEST: &str = "virtual best";
/// Reports use these beside the solvers' names.
pub(crate) const RESERVED_NAMES: [&str; 3] = [REFEREE, FILE, VIRTUAL_BEST];

/// A wrong answer, a crash, a dispute, or a puzzle file that is itself wrong.
///
/// It prints as a sentence: `alice is wrong on top1465.txt:7: it changed the given at r2c4 from 6 to 1`.
/// It serialises as in the JSON report.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub(crate) kind: FindingKind,
    pub(crate) solver: String,
    pub(crate) puzzle: String,
    pub(crate) reason: String,
    pub(crate) command: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stderr: Option<String>,
}

impl Finding {
    /// What sort of finding it is.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// The solver's name; `the file` if the puzzle's file is wrong; in a dispute, all sides, separated by commas.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// The puzzle's place, such as `top1465.txt:7`.
    pub fn puzzle(&self) -> &str {
        &self.puzzle
    }

    /// What is amiss, such as `it changed the given at r2c4 from 6 to 1`.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { solver, puzzle, reason, .. } = self;
        f.write_str(&plain(&match self.kind {
            FindingKind::Wrong => format!("{solver} is wrong on {puzzle}: {reason}"),
            FindingKind::Failed => format!("{solver} failed on {puzzle}: {reason}"),
            FindingKind::Dispute => format!("{puzzle} is in dispute: {reason}"),
            FindingKind::File => format!("the file is wrong at {puzzle}: {reason}"),
        }))
    }
}

/// What sort of thing a [`Finding`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FindingKind {
    /// The checker or a witness refutes a solver.
    Wrong,
    /// A solver crashed, or gave something that is no answer.
    Failed,
    /// Claims differ, and no witness refutes any.
    Dispute,
    /// The checker or a witness refutes what the puzzle's file states.
    File,
}

/// Someone who says something about a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Party {
    Solver(usize),
    Referee,
    File,
}

impl Party {
    pub(super) fn name(self, header: &Header) -> &str {
        match self {
            Self::Solver(index) => &header.solvers[index].name,
            Self::Referee => REFEREE,
            Self::File => FILE,
        }
    }
}

/// A finding before it is put into words.
#[derive(Debug)]
pub(super) struct Charge {
    pub kind: FindingKind,
    pub accused: Vec<Party>,
    /// Those whose grids refute the accused.
    pub witnesses: Vec<Party>,
    /// In a dispute, those whose count cannot be true if the referee's is.
    pub doubted: Vec<Party>,
    pub reason: String,
    pub stderr: Option<String>,
}

impl Charge {
    pub(super) fn new(kind: FindingKind, accused: Party, reason: String) -> Self {
        Self { kind, accused: vec![accused], witnesses: Vec::new(), doubted: Vec::new(), reason, stderr: None }
    }

    pub(super) fn names(&self, header: &Header) -> String {
        self.accused.iter().map(|party| party.name(header)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn into_finding(self, header: &Header, trial: &Trial) -> Finding {
        let words = self.command(header, trial).filter(|_| !trial.text.is_empty());
        let move_first = header.folder.clone().map(|folder| shell_line(&["cd".into(), "--".into(), folder]));
        let lines: Option<Vec<String>> =
            move_first.into_iter().chain([words.and_then(|words| shell_line(&words))]).collect();
        Finding {
            kind: self.kind,
            solver: self.names(header),
            puzzle: trial.place.to_string(),
            command: lines.map(|lines| lines.join(" && ")),
            reason: self.reason,
            stderr: self.stderr.filter(|text| !text.trim().is_empty()),
        }
    }

    /// The words of a command that puts the same board to the same parties, if a command line can name them.
    fn command(&self, header: &Header, trial: &Trial) -> Option<Vec<String>> {
        if self.accused.contains(&Party::File) {
            // A typed puzzle states nothing, so the most that a command can do is to show the true answer.
            let limit = trial.stated().and_then(|stated| stated.count).unwrap_or(1).saturating_add(1).to_string();
            let words = ["sudoku-arena", "solve", &trial.text, "--limit", &limit, "--format", "json"];
            return Some(words.map(String::from).into());
        }
        let (mut builtin, mut outside) = (Vec::new(), Vec::new());
        for party in self.accused.iter().chain(self.witnesses.iter().filter(|party| !self.accused.contains(party))) {
            let entrant = if let &Party::Solver(index) = party { Some(&header.solvers[index]) } else { None };
            match entrant.map(|entrant| (entrant, entrant.kind.flag())) {
                Some((entrant, Some(flag))) => {
                    outside.push((flag, format!("{}={}", entrant.name, entrant.command.as_ref()?)))
                }
                Some((entrant, None)) if entrant.kind == Kind::Builtin => builtin.push(entrant.name.as_str()),
                Some(_) if self.accused.contains(party) => return None,
                _ => builtin.push(STAND_IN),
            }
        }
        builtin.sort_unstable();
        builtin.dedup();
        let solvers = if builtin.is_empty() { "none".to_owned() } else { builtin.join(",") };
        let mut flags = vec![("--solvers", solvers)];
        flags.extend(outside);
        flags.push(("--limit", header.limit.to_string()));
        flags.extend(header.timeout_seconds.map(|seconds| ("--timeout", exact_time(seconds))));
        flags.push(("--seed", header.seed.to_string()));
        flags.extend((header.repeats > 1).then(|| ("--repeats", header.repeats.to_string())));

        let mut words = ["sudoku-arena", "compare", &trial.text].map(String::from).to_vec();
        words.extend(flags.into_iter().flat_map(|(flag, value)| match value.starts_with('-') {
            true => vec![format!("{flag}={value}")],
            false => vec![flag.to_owned(), value],
        }));
        words.extend((header.timing == Timing::Throughput).then(|| "--throughput".to_owned()));
        Some(words)
    }
}

/// The solver that finds the witnesses again in place of one that a command line cannot name.
const STAND_IN: &str = "auto";

impl Kind {
    /// The flag that enters an outside solver of this kind.
    fn flag(self) -> Option<&'static str> {
        match self {
            Self::External => Some("--external"),
            Self::Batch => Some("--batch"),
            Self::Dimacs => Some("--dimacs"),
            Self::Builtin | Self::Library => None,
        }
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
