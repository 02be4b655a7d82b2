//! `generate`: makes seeded puzzles.

use std::io::{self, Write};
use std::time::Duration;

use clap::{ArgGroup, Args, ValueEnum, value_parser};

use super::choices::one_of;
use super::exit::{Exit, Failure, say};
use super::input_flags::whole_board_rules;
use super::threads::Threads;
use crate::board::{Alphabet, Board, Shape};
use crate::format::{BoardJson, boxed_grid, write_board};
use crate::generate::{
    self, Contest, DifficultyTarget, GenerateError, Givens, Measure, Recipe, RecipeRule, Solutions, Symmetry, Winner,
};
use crate::logic::{self, RatingRange, Technique};
use crate::registry;
use crate::support::duration;

const EXAMPLES: &str = "\
Examples:
  sudoku-arena generate --count 1000 --seed 7 > puzzles.txt
  sudoku-arena generate --symmetry rotate-180 --givens 30 --format grid
  sudoku-arena generate --box 2x3 --rules killer,diagonal > killer.json
  sudoku-arena generate --rules thermometer,arrow > lines.json
  sudoku-arena generate --box 1x7 --rules kenken > kenken.json
  sudoku-arena generate --box 5x5 --givens 45% --solutions any
  sudoku-arena generate --rating 4.0-5.0 --count 20
  sudoku-arena generate --needs x-wing
  sudoku-arena generate --hard-for naive --easy-for sat";

const DEFAULT_HARDEST_OF: u64 = 200;

/// Make puzzles, minimal and with one solution unless told otherwise
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// How many puzzles to make
    #[arg(long, default_value_t = 1, value_name = "N")]
    count: u64,

    /// The same seed gives the same puzzles on every platform
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,

    /// The rows and columns of one box
    #[arg(long = "box", default_value = "3x3", value_name = "ROWSxCOLUMNS")]
    shape: Shape,

    #[arg(long, value_name = "RULE,...", value_delimiter = ',', help = rules_help())]
    rules: Vec<RecipeRule>,

    /// How many solutions each puzzle has; `any` takes givens away blindly, which is fast on any classic board
    #[arg(long, default_value = "one", value_parser = one_of(Solutions::NAMED))]
    solutions: Solutions,

    /// Exactly this many givens, or this share of the cells [default: take givens away until no more can go]
    #[arg(long, value_name = "N|N%")]
    givens: Option<Givens>,

    /// The symmetry of the pattern of givens: a turn, `mirror` for left and right, `flip` for top and bottom, the
    /// falling `diagonal`, or all at once
    #[arg(long, default_value = "none", value_parser = one_of(Symmetry::NAMED))]
    symmetry: Symmetry,

    /// Insist that no single given can go, even with --givens or --symmetry
    #[arg(long)]
    minimal: bool,

    /// How hard each puzzle is for a person: a range such as 4.0-5.0, one rating, or easy, medium, hard or diabolical
    #[arg(long, visible_alias = "difficulty", value_name = "RANGE")]
    rating: Option<RatingRange>,

    /// Techniques that each puzzle must need, such as x-wing; without --rating, it needs nothing harder
    #[arg(long, value_name = "TECHNIQUE,...", value_delimiter = ',', value_parser = logic::technique_named)]
    needs: Vec<&'static Technique>,

    /// The time allowed for each puzzle
    #[arg(long, value_name = "TIME", value_parser = duration::parse, default_value = "60s")]
    timeout: Duration,

    #[command(flatten)]
    threads: Threads,

    /// How to print the puzzles; a line cannot hold variant rules, so it becomes JSON for those
    #[arg(long, default_value = "line")]
    format: GenerateFormat,

    #[command(flatten)]
    contest: ContestArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Hard puzzles", group = ArgGroup::new("contest").args(["hardest_of", "hard_for"]).multiple(true))]
struct ContestArgs {
    /// For each puzzle make this many, and keep the hardest [default with --hard-for: 200]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    hardest_of: Option<u64>,

    /// The solver that is to find it hard [default: candidates]
    #[arg(long, value_name = "SOLVER")]
    hard_for: Option<String>,

    /// The solver that is to find it easy: the ratio of the two costs decides
    #[arg(long, value_name = "SOLVER", requires = "hard_for")]
    easy_for: Option<String>,

    /// What counts as cost; only by guesses is the choice the same on any machine [default: time with --hard-for,
    /// otherwise guesses]
    #[arg(long, requires = "contest", value_parser = one_of(Measure::NAMED))]
    by: Option<Measure>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum GenerateFormat {
    Grid,
    Line,
    Json,
}

fn rules_help() -> String {
    format!(
        "Further rules: {}, and those that are drawn at random: latin, futoshiki, kenken, jigsaw, killer, thermometer, arrow, kropki, xv, \
        whispers, renban, sandwich, little-killer and the other lines and marks of docs/rules.md",
        whole_board_rules()
    )
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let Arguments { shape, symmetry, solutions, minimal, timeout, .. } = arguments;
    let givens = arguments.givens.map(|givens| givens.count(shape, symmetry));
    let difficulty = DifficultyTarget { rating: arguments.rating, needs: arguments.needs.clone() };
    let recipe =
        Recipe { shape, rules: arguments.rules.clone(), symmetry, solutions, givens, minimal, difficulty, timeout };
    if matches!(arguments.format, GenerateFormat::Grid) {
        check_printable(&recipe)?;
    }
    let made = match arguments.contest.contest()? {
        Some(contest) => arguments.print_winners(&recipe, &contest),
        None => arguments.print_puzzles(&recipe),
    };
    match made {
        Err(failure) if matches!(failure.downcast_ref(), Some(GenerateError::OutOfTime(_))) => {
            say(format_args!("error: {failure} with --timeout"));
            Ok(Exit::NoVerdict)
        }
        made => made.map(|()| Exit::Done),
    }
}

/// Refuses a grid that would look like another puzzle, and warns of rules that the grid does not show.
fn check_printable(recipe: &Recipe) -> Result<(), Failure> {
    let rules = recipe.fixed_rules()?;
    let has_random_rules = recipe.rules.iter().any(|rule| !matches!(rule, RecipeRule::Fixed(_)));
    if has_random_rules || !rules.has_boxes() {
        return Err("a printed grid cannot show regions, cages, clues or a board without boxes; \
                    leave out --format, and let `trace` draw the puzzle"
            .into());
    } else if !rules.is_classic() {
        say("a printed grid does not show its rules; give the same --rules to solve it");
    }
    Ok(())
}

impl Arguments {
    fn print_puzzles(&self, recipe: &Recipe) -> Result<(), Failure> {
        // The puzzles before one that cannot be made are printed all the same.
        let make = |indexes| {
            let mut text = Vec::new();
            let mut boards = generate::puzzles(recipe, self.seed, indexes);
            let made = boards.try_for_each(|board| board.map(|board| write(&mut text, &board, self.format)));
            (text, made)
        };
        let print = |(text, made): (Vec<u8>, Result<(), GenerateError>)| {
            io::stdout().write_all(&text)?;
            Ok(made?)
        };
        if recipe.difficulty.is_empty() {
            self.threads.in_order(recipe.batches(0..self.count), make, print)
        } else {
            // A puzzle of a given difficulty takes many attempts, so each is a job for one thread.
            self.threads.in_order((0..self.count).map(|index| index..index + 1), make, print)
        }
    }

    fn print_winners(&self, recipe: &Recipe, contest: &Contest) -> Result<(), Failure> {
        let print = |winner: Result<Winner, GenerateError>| {
            let winner = winner?;
            let mut text = Vec::new();
            write(&mut text, &winner.board, self.format);
            io::stdout().write_all(&text)?;
            if self.contest.hard_for.is_some() {
                say(winner);
            }
            Ok(())
        };
        self.threads.in_order(0..self.count, |index| contest.winner(recipe, self.seed, index), print)
    }
}

impl ContestArgs {
    fn contest(&self) -> Result<Option<Contest>, Failure> {
        if self.hard_for.is_none() && self.hardest_of.is_none_or(|entries| entries == 1) {
            return Ok(None);
        }
        Ok(Some(Contest {
            hard_for: registry::solver(self.hard_for.as_deref().unwrap_or("candidates"))?,
            easy_for: self.easy_for.as_deref().map(registry::solver).transpose()?,
            measure: self.by.unwrap_or(if self.hard_for.is_some() { Measure::Time } else { Measure::Guesses }),
            entries: self.hardest_of.unwrap_or(DEFAULT_HARDEST_OF),
        }))
    }
}

fn write(out: &mut Vec<u8>, board: &Board, format: GenerateFormat) {
    match format {
        GenerateFormat::Line => write_board(out, board),
        GenerateFormat::Grid => {
            out.extend(boxed_grid(board, board.givens(), Alphabet::usual(board.size()), |_, text| text).as_bytes())
        }
        GenerateFormat::Json => {
            serde_json::to_writer(&mut *out, &BoardJson::from(board)).expect("a board has only string keys")
        }
    }
    out.push(b'\n');
}
