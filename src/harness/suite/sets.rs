//! Adds a suite's sets to the plan: it reads them from files, or generates them by size and share of givens.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use toml::Spanned;

use super::schema::{Scalars, SetTable, SuiteTable, parse_scalar};
use crate::board::Shape;
use crate::format::{Input, NamedRules, OnDoubt, ReadOptions, Spelling};
use crate::generate::{self, Recipe, Solutions};
use crate::harness::error::Error;
use crate::harness::plan::{Plan, Sampling};
use crate::harness::sample::MOST_PUZZLES;
use crate::harness::toml_file::TomlFile;
use crate::support::random::Random;
use crate::support::suggest;

/// How a suite writes an option.
pub(super) const SPELLING: Spelling = Spelling { before_name: "", before_value: " = \"", after_value: "\"" };

/// Reads the sets of the suite in this file.
pub(super) struct SetReader<'a> {
    pub file: &'a TomlFile,
}

impl SetReader<'_> {
    /// Adds one `[[sets]]` table to the plan. Lists of sizes and shares make a set for each combination.
    pub(super) fn add_sets(&self, plan: &mut Plan, table: &SuiteTable, set: &Spanned<SetTable>) -> Result<(), Error> {
        let keys = set.get_ref();
        let contradict = |shuffle, isomorphs: Option<NonZeroUsize>| shuffle == Some(false) && isomorphs.is_some();
        if contradict(keys.shuffle, keys.isomorphs) || contradict(table.shuffle, table.isomorphs) {
            return Err(self.file.fault(set, "`shuffle = false` contradicts the `isomorphs` beside it; leave one out"));
        }
        let shuffle = keys.shuffle.or(table.shuffle).unwrap_or(table.class.is_some() || table.isomorphs.is_some());
        let isomorphs = keys.isomorphs.or(shuffle.then(|| table.isomorphs.unwrap_or(NonZeroUsize::MIN)));
        let sampling = Sampling { sample: keys.sample, isomorphs };
        let generates =
            keys.count.is_some() || keys.size.is_some() || keys.givens.is_some() || keys.solutions.is_some();
        match (&keys.path, &keys.count) {
            (Some(path), _) if !generates => self.read(plan, keys, path, sampling),
            (None, Some(count)) if keys.alphabet.is_none() => self.generate(plan, keys, count, sampling),
            (None, Some(_)) => Err(self.file.fault(set, "`alphabet` is for a set with a `path`")),
            (Some(_), _) => Err(self
                .file
                .fault(set, "`count`, `size`, `givens` and `solutions` generate a set, so they do not go with `path`")),
            (None, None) => {
                Err(self.file.fault(set, "a set needs a `path` to read, or a `count` of puzzles to generate"))
            }
        }
    }

    fn read(&self, plan: &mut Plan, keys: &SetTable, path: &Spanned<PathBuf>, sampling: Sampling) -> Result<(), Error> {
        let shapes: Vec<Shape> = self.parse_each(&keys.shape, str::parse)?;
        if let Some(list) = keys.shape.as_ref().filter(|_| shapes.len() > 1) {
            return Err(self.file.fault(list, "a file is read with one box shape"));
        }
        let options = ReadOptions {
            shape: shapes.first().copied(),
            rules: self
                .parse_each(&keys.rules, str::parse::<NamedRules>)?
                .into_iter()
                .flat_map(|named| named.0)
                .collect(),
            alphabet: parse_scalar(self.file, &keys.alphabet, str::parse)?,
            column: keys.column.clone(),
            on_doubt: OnDoubt::of_flags(keys.strict, keys.lenient),
            spelling: SPELLING,
            ..ReadOptions::default()
        };
        let input = match path.get_ref().to_str().and_then(|text| text.strip_prefix('@')) {
            Some(name) => Input::Builtin(name.into()),
            None => Input::File(self.file.folder().join(path.get_ref())),
        };
        plan.read(keys.name.as_deref(), &input, &options, sampling).map_err(|cause| self.file.fault(path, cause))
    }

    fn generate(
        &self,
        plan: &mut Plan,
        keys: &SetTable,
        count: &Spanned<NonZeroUsize>,
        sampling: Sampling,
    ) -> Result<(), Error> {
        let mut lists = [&keys.size, &keys.shape, &keys.givens].into_iter().flatten();
        if let Some(list) = lists.find(|list| list.get_ref().0.is_empty()) {
            return Err(self.file.fault(list, "an empty list makes no set; fill it, or leave the key out"));
        }
        let mut shapes = self.parse_each(&keys.size, shape_of_size)?;
        match &keys.shape {
            Some(list) if !shapes.is_empty() => return Err(self.file.fault(list, "give `size` or `box`, not both")),
            list => shapes.extend(self.parse_each(list, str::parse::<Shape>)?),
        }
        if shapes.is_empty() {
            shapes.push(Shape::CLASSIC);
        }
        let mut shares: Vec<Option<f64>> = self.parse_each(&keys.givens, |text| share(text).map(Some))?;
        if shares.is_empty() {
            shares.push(None);
        }
        let solutions = parse_scalar(self.file, &keys.solutions, solutions)?;
        let rules = self.parse_each(&keys.rules, str::parse)?;
        let sets = shapes.len() * shares.len();
        if count.get_ref().get() > MOST_PUZZLES / sets {
            return Err(self
                .file
                .fault(count, format!("a run holds at most {} million puzzles", MOST_PUZZLES / 1_000_000)));
        }

        for (shape, share) in shapes.iter().flat_map(|&shape| shares.iter().map(move |&share| (shape, share))) {
            let recipe = Recipe {
                givens: share.map(|share| (share * shape.cells() as f64).round() as usize),
                // With few givens there is no unique puzzle, so a share alone asks only for a solvable one.
                solutions: solutions.unwrap_or(if share.is_some() { Solutions::Any } else { Solutions::One }),
                rules: rules.clone(),
                ..Recipe::new(shape)
            };
            // Each set has its own random stream. Otherwise the puzzles of two sets would be the same but for a few
            // givens. The streams count down from the top, since those of the isomorphs count up.
            let seed = Random::stream(plan.settings.seed, u64::MAX - plan.len() as u64).next_u64();
            let boards = generate::puzzles(&recipe, seed, 0..count.get_ref().get() as u64);
            let boards: Vec<_> = boards.collect::<Result<_, _>>().map_err(|cause| self.file.fault(count, cause))?;
            // The share is shown as a percentage with at most two decimals.
            let percent = share.map(|share| format!(" {}%", (share * 1e4).round() / 100.0)).unwrap_or_default();
            let name = match &keys.name {
                Some(name) if sets == 1 => name.clone(),
                Some(name) => format!("{name} {0}x{0}{percent}", shape.size()),
                None => format!("{0}x{0}{percent}", shape.size()),
            };
            plan.add_boards(&name, boards, sampling).map_err(|cause| self.file.fault(count, cause))?;
        }
        Ok(())
    }

    fn parse_each<T, E: Display>(
        &self,
        list: &Option<Spanned<Scalars>>,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>, Error> {
        let Some(list) = list else { return Ok(Vec::new()) };
        list.get_ref().0.iter().map(|value| parse(&value.0).map_err(|cause| self.file.fault(list, cause))).collect()
    }
}

fn shape_of_size(text: &str) -> Result<Shape, Error> {
    Ok(Shape::for_size(
        text.parse().map_err(|_| format!("`{text}` is not a size; give the number of rows, such as 16"))?,
    )?)
}

/// Reads `45%` or `0.45`. A bare whole number is refused, since it might be a number of givens.
fn share(text: &str) -> Result<f64, String> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
        None => text.parse().ok().filter(|_| text != "1"),
    };
    let share = share.filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| format!("`{text}` is not a share of the cells; write it like \"45%\" or 0.45"))
}

fn solutions(text: &str) -> Result<Solutions, String> {
    let found = Solutions::NAMED.iter().find(|named| named.0 == text).map(|named| named.1);
    found.ok_or_else(|| {
        format!("`solutions` cannot be `{text}`; {}", suggest::hint(text, Solutions::NAMED.iter().map(|named| named.0)))
    })
}
