//! The plan of a run: its entrants, limits and puzzles. It is read in full first, so that bad input is refused early.

use std::collections::HashMap;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::digest::Digest;
use super::entrants::Entrants;
use super::error::Error;
use super::sample::{MOST_PUZZLES, ReadPuzzle, sample, too_many};
use super::solver_names::distinct;
use super::stored_answers::Questions;
use super::worker_protocol::Conditions;
use super::{journal, machine};
use crate::board::{Board, Isomorphism};
use crate::format::{self, Input, Notes, ReadOptions};
use crate::results::{
    Entrant, ExtraFields, Gate, Header, PuzzleSet, ResultsFile, Seeds, Shard, StatedAnswer, StoredPuzzle, Timing,
};
use crate::solver::Limit;

pub(crate) const DEFAULT_TIMEOUT: &str = "1s";

/// The task, the limits and the seed, as the user gave them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RunSettings {
    /// The solution limit. Without one, the run proves uniqueness if every solver can count.
    pub limit: Option<Limit>,
    pub timeout: Option<Duration>,
    pub memory_bytes: Option<u64>,
    pub timing: Timing,
    pub repeats: NonZeroU32,
    pub seeds: Seeds,
    pub seed: u64,
}

impl RunSettings {
    /// How often each solver meets each puzzle: once with each seed in each repeat. The results call each a repeat.
    pub(super) fn passes(&self) -> u32 {
        self.repeats.get().saturating_mul(self.seeds.count())
    }
}

/// How a set's puzzles are taken from its source.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sampling {
    /// Take this many at random.
    pub sample: Option<NonZeroUsize>,
    /// Replace each puzzle by this many of its isomorphs.
    pub isomorphs: Option<NonZeroUsize>,
}

pub(crate) struct Plan {
    pub title: Option<String>,
    /// The gate that the run must give a verdict for, if it can.
    pub gate: Option<Gate>,
    /// Whether instructions are counted even with no gate on them, for a later run to be held to.
    pub counts_instructions: bool,
    pub(super) entrants: Entrants,
    pub(super) settings: RunSettings,
    /// The file in which the results are stored.
    pub(super) out: Option<PathBuf>,
    /// The puzzles of every set, in order. A puzzle's index is its number in the results.
    puzzles: Vec<PlannedPuzzle>,
    sets: Vec<PuzzleSet>,
    /// All that the sources held, sampled or not, for as long as stored answers wait to be scored.
    questions: Questions,
    shuffled: bool,
    /// Whether a shuffled puzzle gets a new isomorph in each repeat. The first release gave all repeats the same one.
    reshuffles: bool,
}

/// A puzzle of the plan.
struct PlannedPuzzle {
    /// As the solvers see it in the first repeat.
    board: Board,
    is_shuffled: bool,
    /// The number of the first isomorph of the same puzzle in its set, whether the plan made it or the source held it.
    base: usize,
    place: Box<str>,
    stated: Option<Box<StatedAnswer>>,
    fields: Option<Arc<ExtraFields>>,
}

impl Plan {
    /// A plan with no puzzles yet.
    pub(crate) fn new(entrants: Entrants, settings: RunSettings) -> Result<Self, Error> {
        if entrants.all().next().is_none() {
            return Err("there is no solver to run; name at least one".into());
        }
        Ok(Self {
            title: None,
            gate: None,
            counts_instructions: false,
            entrants,
            settings,
            out: None,
            puzzles: Vec::new(),
            sets: Vec::new(),
            questions: Questions::default(),
            shuffled: false,
            reshuffles: true,
        })
    }

    /// Prepares for results in the file `out`. If that holds a run of an earlier release, the plan follows its rules.
    pub(crate) fn store_in(&mut self, out: &Path) {
        self.out = Some(out.into());
        self.entrants.hide_from_homework(out);
        self.entrants.hide_from_homework(&journal::path_beside(out));
        if let Some(stored) = ResultsFile::first_header(out) {
            self.reshuffles = stored.reshuffled;
            self.entrants.continue_from(&stored);
        }
    }

    /// How many puzzles it has.
    pub(super) fn len(&self) -> usize {
        self.puzzles.len()
    }

    /// Adds an input's puzzles as a set. A malformed puzzle is an error, even if a sample would miss it.
    pub(crate) fn read(
        &mut self,
        name: Option<&str>,
        input: &Input,
        options: &ReadOptions,
        sampling: Sampling,
    ) -> Result<(), Error> {
        if let Input::File(path) = input {
            self.entrants.hide_from_homework(path);
        }
        let entries = input.open(options)?.enumerate().map(|(index, read)| {
            let format::Puzzle { board, notes } = read?;
            Ok(ReadPuzzle { board, index, notes: Some(notes) })
        });
        let source = match input {
            Input::File(path) => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into(),
            _ => input.name(),
        };
        // Files of one name in different folders are told apart by their paths.
        let source = if name.is_none() && self.has_set(&source) { input.name() } else { source };
        self.add_set(name.unwrap_or(&source), &source, entries, sampling)
    }

    /// Adds puzzles that are already read as a set.
    pub(crate) fn add_puzzles(
        &mut self,
        name: &str,
        puzzles: impl IntoIterator<Item = format::Puzzle>,
        sampling: Sampling,
    ) -> Result<(), Error> {
        let entry = |(index, format::Puzzle { board, notes })| Ok(ReadPuzzle { board, index, notes: Some(notes) });
        self.add_set(name, name, puzzles.into_iter().enumerate().map(entry), sampling)
    }

    /// Reads and grades the stored answers. Call it when every input is read.
    pub(crate) fn score_answers(&mut self) -> Result<(), Error> {
        let questions = std::mem::take(&mut self.questions);
        self.entrants.answers.iter_mut().try_for_each(|answers| answers.score(&questions))
    }

    /// The names of the puzzles' extra fields.
    pub(crate) fn field_names(&self) -> impl Iterator<Item = &String> {
        self.puzzles.iter().filter_map(|planned| planned.fields.as_ref()).flat_map(|fields| fields.keys())
    }

    /// Adds boards that come from no file as a set.
    pub(super) fn add_boards(
        &mut self,
        name: &str,
        boards: impl IntoIterator<Item = Board>,
        sampling: Sampling,
    ) -> Result<(), Error> {
        let entries = boards.into_iter().enumerate().map(|(index, board)| Ok(ReadPuzzle { board, index, notes: None }));
        self.add_set(name, name, entries, sampling)
    }

    fn add_set(
        &mut self,
        name: &str,
        source: &str,
        entries: impl Iterator<Item = Result<ReadPuzzle, Error>>,
        sampling: Sampling,
    ) -> Result<(), Error> {
        let has_answers = !self.entrants.answers.is_empty();
        let read_before = self.questions.len();
        let shared_source = Arc::from(source);
        let entries = entries.inspect(|entry| {
            if has_answers && let Ok(entry) = entry {
                self.questions.add(entry, &shared_source);
            }
        });
        let entries = sample(entries, sampling.sample, self.settings.seed)?;
        let first = self.puzzles.len();
        let copies = sampling.isomorphs.map_or(1, usize::from);
        if entries.is_empty() {
            return Err(format!("{source}: there is no puzzle").into());
        } else if entries.len().saturating_mul(copies) > MOST_PUZZLES - first {
            return Err(too_many());
        }
        let line = |entry: &ReadPuzzle| entry.notes.as_ref().map(|notes| notes.line);
        let has_distinct_lines = entries.windows(2).all(|pair| line(&pair[0]) != line(&pair[1]));
        self.puzzles.reserve(entries.len() * copies);
        let mut bases = HashMap::with_capacity(entries.len());
        for entry in entries {
            let place = match line(&entry) {
                Some(line) if has_distinct_lines => format!("{source}:{line}"),
                Some(line) => format!("{source}:{line}, puzzle {}", entry.index + 1),
                None => format!("{source}, puzzle {}", entry.index + 1),
            };
            if has_answers {
                self.questions.ask(read_before + entry.index, copies);
            }
            // A board that has no canonical form is a base of its own.
            let number = self.puzzles.len();
            let base = entry.board.canonical_hash().map_or(number, |hash| *bases.entry(hash).or_insert(number));
            self.add_entry(entry, place, base, sampling.isomorphs);
        }

        let mut hash = Digest::default();
        let mut text = Vec::new();
        for planned in &self.puzzles[first..] {
            text.clear();
            format::write_board(&mut text, &planned.board);
            if let Some(stated) = &planned.stated {
                serde_json::to_writer(&mut text, stated)?;
            }
            text.push(b'\n');
            hash.add(&text);
        }
        let name = distinct(name, |name| self.has_set(name));
        self.sets.push(PuzzleSet { name, hash: hash.finish(), puzzles: self.puzzles.len() - first });
        self.shuffled |= sampling.isomorphs.is_some();
        Ok(())
    }

    fn add_entry(
        &mut self,
        ReadPuzzle { board, notes, .. }: ReadPuzzle,
        place: String,
        base: usize,
        isomorphs: Option<NonZeroUsize>,
    ) {
        let (solution, count) = notes.as_ref().map_or((None, None), |notes| (notes.solution(), notes.count()));
        let stated = StatedAnswer::checked(&board, solution, count);
        let fields = notes.as_ref().and_then(fields_of).map(Arc::new);
        let planned = |board, place: String, stated: Option<StatedAnswer>| PlannedPuzzle {
            board,
            is_shuffled: isomorphs.is_some(),
            base,
            place: place.into(),
            stated: stated.map(Box::new),
            fields: fields.clone(),
        };
        let Some(isomorphs) = isomorphs else {
            self.puzzles.push(planned(board, place, stated));
            return;
        };
        for copy in 1..=isomorphs.get() {
            let symmetry = self.isomorphism(&board, self.puzzles.len(), 0);
            let board = symmetry.board(&board);
            // A stated solution that is wrong stays as it is, so that its fault names the file's own cells.
            let stated = match solution.filter(|_| stated.as_ref().is_some_and(|stated| stated.fault.is_none())) {
                Some(solution) => StatedAnswer::checked(&board, Some(&symmetry.grid(solution)), count),
                None => stated.clone(),
            };
            let place = if isomorphs.get() == 1 { place.clone() } else { format!("{place}, isomorph {copy}") };
            self.puzzles.push(planned(board, place, stated));
        }
    }

    /// The seeded symmetry that shuffles puzzle `number` for a repeat.
    fn isomorphism(&self, board: &Board, number: usize, repeat: u32) -> Isomorphism {
        Isomorphism::numbered(board.rules(), self.settings.seed, (u64::from(repeat) << 32) + number as u64)
    }

    fn has_set(&self, name: &str) -> bool {
        self.sets.iter().any(|set| set.name == name)
    }

    /// The number of each set's first puzzle.
    pub(super) fn first_of_each_set(&self) -> Vec<usize> {
        let mut firsts = Vec::new();
        let mut next = 0;
        for set in &self.sets {
            firsts.push(next);
            next += set.puzzles;
        }
        firsts
    }

    /// Puzzle `number` as the solvers see it in a repeat.
    pub(super) fn board(&self, number: usize, repeat: u32) -> Board {
        let PlannedPuzzle { board, is_shuffled, .. } = &self.puzzles[number];
        // All the seeds of a repeat meet the same board.
        let repeat = repeat - self.settings.seeds.index(repeat);
        if *is_shuffled && self.reshuffles && repeat > 0 {
            self.isomorphism(board, number, repeat).board(board)
        } else {
            board.clone()
        }
    }

    /// What the results say of puzzle `number`, when the solvers see it as `board`.
    pub(super) fn puzzle(&self, number: usize, board: &Board) -> StoredPuzzle {
        let PlannedPuzzle { base, place, stated, fields, .. } = &self.puzzles[number];
        StoredPuzzle {
            number,
            base: *base,
            place: String::from(&**place),
            size: board.size(),
            givens: board.given_count(),
            text: board.to_string(),
            fields: fields.as_deref().cloned().unwrap_or_default(),
            stated: stated.as_deref().cloned(),
            referee: None,
        }
    }

    pub(super) fn header(&self, conditions: &Conditions, shard: Option<Shard>) -> Header {
        let solvers: Vec<_> = self.entrants.all().cloned().collect();
        let RunSettings { seed, seeds, .. } = self.settings;
        let conditions = Conditions { seed, ..*conditions };
        let repeats = self.settings.passes();
        let identities: Vec<_> = solvers.iter().map(Entrant::identity).collect();
        let reshuffled = self.shuffled && self.reshuffles && self.settings.repeats.get() > 1;
        let mut hash = Digest::default();
        hash.add(&serde_json::to_vec(&(conditions, repeats, identities, &self.sets)).expect("a plan is plain data"));
        if reshuffled {
            hash.add(b"reshuffled");
        }
        if !seeds.is_one() {
            hash.add(format!("{} seeds", seeds.count()).as_bytes());
        }
        // Stored answers are part of the hash. Otherwise, after they change, a finished results file would go on
        // reporting the accuracy of the old ones.
        for digest in self.entrants.answers.iter().filter_map(|answers| answers.entrant.digest.as_ref()) {
            hash.add(digest.as_bytes());
        }
        Header {
            plan: hash.finish(),
            title: self.title.clone(),
            machine: machine::THIS.clone(),
            seed,
            limit: conditions.limit,
            timeout_seconds: self.settings.timeout.map(|timeout| timeout.as_secs_f64()),
            memory_limit_bytes: conditions.memory_bytes,
            timing: conditions.timing,
            repeats,
            seeds,
            shuffled: self.shuffled,
            reshuffled,
            shard,
            folder: self.entrants.folder_of_programs(),
            languages: self.entrants.languages_file.clone(),
            solvers,
            sets: self.sets.clone(),
        }
    }
}

/// The extra fields of a puzzle, if it has any. A short decimal is stored as a number, and all else as text.
fn fields_of(notes: &Notes) -> Option<ExtraFields> {
    let value = |text: &String| {
        let is_exact = text.len() <= f64::DIGITS as usize && !text.contains(['e', 'E']);
        match text.parse() {
            Ok(number) if is_exact => serde_json::Value::Number(number),
            _ => text.as_str().into(),
        }
    };
    let fields: ExtraFields = notes.fields().iter().map(|(name, text)| (name.clone(), value(text))).collect();
    Some(fields).filter(|fields| !fields.is_empty())
}
