//! The flags of `convert` that build a benchmark set: they drop isomorphs, or make them.

use std::collections::HashSet;
use std::num::NonZeroU32;

use clap::Args;

use crate::cli::exit::{Failure, say};
use crate::cli::threads::Threads;
use crate::format::{Input, Puzzle, ReadError, ReadOptions};
use crate::support::words::{count, grouped};

/// The puzzles that a thread takes at a time, which is about half a millisecond of work.
const BATCH: usize = 256;

#[derive(Args)]
#[command(next_help_heading = "Building sets")]
pub(super) struct SetArgs {
    /// Write each puzzle's least isomorph, its minlex, which is the same for all its isomorphs
    #[arg(long, conflicts_with = "isomorphs")]
    canonical: bool,

    /// Keep only the first puzzle of each class of isomorphs
    #[arg(long)]
    distinct: bool,

    /// Drop the puzzles that have an isomorph in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    without: Vec<Input>,

    /// Write this many random isomorphs in the place of each puzzle, with its stated solution turned alike
    #[arg(long, value_name = "N")]
    isomorphs: Option<NonZeroU32>,

    /// Picks the isomorphs [default: 0]
    #[arg(long, requires = "isomorphs")]
    seed: Option<u64>,

    #[command(flatten)]
    threads: Threads,
}

/// One puzzle to be written, unless it is dropped.
struct Job {
    puzzle: Puzzle,
    /// Its number among all the jobs.
    number: u64,
    /// Whether it is the first of the jobs for one puzzle of the input, of which `--isomorphs` makes several.
    is_first: bool,
}

/// A finished job. The first for each puzzle of the input has that puzzle's hash, if puzzles may be dropped.
struct Done {
    puzzle: Puzzle,
    hash: Option<u128>,
}

impl SetArgs {
    fn drops_puzzles(&self) -> bool {
        self.distinct || !self.without.is_empty()
    }

    /// Hands `write` the puzzles of the set, in order. It stops at the first error, so the output never has a hole.
    pub(super) fn build(
        &self,
        input: &Input,
        puzzles: impl Iterator<Item = Result<Puzzle, ReadError>> + Send,
        options: &ReadOptions,
        mut write: impl FnMut(Puzzle) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        if !(self.drops_puzzles() || self.canonical || self.isomorphs.is_some()) {
            return puzzles.into_iter().try_for_each(|puzzle| write(puzzle?));
        }
        let mut sieve = Sieve { left_out: self.hashes_to_leave_out(input, options)?, ..Sieve::default() };
        let copies = self.isomorphs.map_or(1, NonZeroU32::get);
        let jobs = puzzles.flat_map(|puzzle| std::iter::repeat_n(puzzle, copies as usize)).zip(0..);
        let jobs =
            jobs.map(|(puzzle, number)| Ok(Job { puzzle: puzzle?, number, is_first: number % u64::from(copies) == 0 }));
        let mut is_kept = true;
        let deliver = |Done { puzzle, hash }| {
            if let Some(hash) = hash {
                is_kept = sieve.keeps(hash, self.distinct);
            }
            if is_kept { write(puzzle) } else { Ok(()) }
        };
        self.each_in_order(jobs, |job| self.work(input, job), deliver)?;
        if self.drops_puzzles() {
            say(self.tally(&sieve));
        }
        Ok(())
    }

    fn work(&self, input: &Input, Job { puzzle, number, is_first }: Job) -> Result<Done, Failure> {
        let hash = (is_first && self.drops_puzzles()).then(|| hash_of(input, &puzzle)).transpose()?;
        let line = puzzle.notes.line;
        let turned = match self.isomorphs {
            Some(_) => puzzle.isomorph(self.seed.unwrap_or(0), number),
            None if self.canonical => puzzle.canonical(),
            None => Ok(puzzle),
        };
        Ok(Done { puzzle: turned.map_err(|cause| format!("{}:{line}: {cause}", input.name()))?, hash })
    }

    fn hashes_to_leave_out(&self, input: &Input, options: &ReadOptions) -> Result<HashSet<u128>, Failure> {
        if self.without.iter().chain([input]).filter(|&file| *file == Input::Stdin).count() > 1 {
            return Err("standard input can be read only once; give --without a file".into());
        }
        let mut hashes = HashSet::new();
        for file in &self.without {
            let add = |hash| {
                hashes.insert(hash);
                Ok(())
            };
            self.each_in_order(file.open(options)?, |puzzle| hash_of(file, &puzzle), add)?;
        }
        Ok(hashes)
    }

    /// Does `work` on each item on all the threads, and delivers the results in order, up to the first error.
    fn each_in_order<Item, Output: Send>(
        &self,
        mut items: impl Iterator<Item = Result<Item, ReadError>> + Send,
        work: impl Fn(Item) -> Result<Output, Failure> + Sync,
        mut deliver: impl FnMut(Output) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let next_batch = move || Some(Vec::from_iter(items.by_ref().take(BATCH))).filter(|batch| !batch.is_empty());
        self.threads.in_order(
            std::iter::from_fn(next_batch),
            |batch| Vec::from_iter(batch.into_iter().map(|item| work(item?))),
            |results| results.into_iter().try_for_each(|result| deliver(result?)),
        )
    }

    /// How many puzzles were dropped, and why.
    fn tally(&self, sieve: &Sieve) -> String {
        let mut sentence =
            format!("kept {} of {}", grouped(sieve.read - sieve.leaked - sieve.repeated), count(sieve.read, "puzzle"));
        if !self.without.is_empty() {
            let files = self.without.iter().map(Input::name).collect::<Vec<_>>().join(" or ");
            sentence += &format!("; dropped {} with an isomorph in {files}", grouped(sieve.leaked));
        }
        if self.distinct {
            sentence += &format!("; dropped {} with an earlier isomorph", grouped(sieve.repeated));
        }
        sentence
    }
}

fn hash_of(input: &Input, puzzle: &Puzzle) -> Result<u128, Failure> {
    Ok(puzzle.board.canonical_hash().map_err(|cause| format!("{}:{}: {cause}", input.name(), puzzle.notes.line))?)
}

/// Decides which puzzles are kept, from their canonical hashes.
#[derive(Default)]
struct Sieve {
    left_out: HashSet<u128>,
    seen: HashSet<u128>,
    read: usize,
    leaked: usize,
    repeated: usize,
}

impl Sieve {
    fn keeps(&mut self, hash: u128, only_once: bool) -> bool {
        let is_leaked = self.left_out.contains(&hash);
        let is_repeated = !is_leaked && only_once && !self.seen.insert(hash);
        self.read += 1;
        self.leaked += usize::from(is_leaked);
        self.repeated += usize::from(is_repeated);
        !is_leaked && !is_repeated
    }
}
