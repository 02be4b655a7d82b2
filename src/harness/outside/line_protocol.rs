//! The line protocol: writes a puzzle as a line for an outside program, and parses the line that it answers with.
//!
//! ```text
//! question = GRID                      with `.` for a blank
//! answer   = (GRID | none) [COUNT] [seconds=S] [NAME=N]...
//! ```
//!
//! A cell is one symbol, 1 to 9 and then A to Z. Past 35x35 the cells are numbers with spaces between.

use std::collections::BTreeMap;

use super::counters::{MOST_COUNTERS, is_counter_name};
use super::excerpt::excerpt;
use crate::board::{Board, Shape};
use crate::results::{Record, Witnesses};
use crate::solver::{Abilities, Limit, Stop, Task};

/// A cell's symbol is its digit written in this base: 1 to 9, and then A to Z.
const RADIX: u32 = 36;
/// How programs that were not written for us, such as qqwing, say `none`.
const NO_SOLUTION: [&str; 5] =
    ["no solution", "no solution exists", "no solution found", "puzzle has no solution", "puzzle is not possible"];

/// Why a line cannot carry this board, if it cannot: it holds the givens and nothing else.
pub(super) fn refusal(board: &Board) -> Option<String> {
    if let Some(refusal) = Abilities::classic().refusal(board, &Task::new()) {
        return Some(refusal);
    }
    let has_usual_boxes = Shape::for_size(board.size()).is_ok_and(|usual| usual == board.shape());
    (!has_usual_boxes).then(|| format!("a line cannot say that the boxes are {}", board.shape()))
}

fn has_symbols(board: &Board) -> bool {
    board.size() < RADIX as usize
}

/// The line that asks for a board's solution.
pub(super) fn question(board: &Board) -> String {
    let mut line: String = if has_symbols(board) {
        let symbol = |&digit: &u8| char::from_digit(digit.into(), RADIX).filter(|_| digit != 0).unwrap_or('.');
        board.givens().iter().map(symbol).collect()
    } else {
        board.givens().iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
    };
    line.make_ascii_uppercase();
    line + "\n"
}

/// Parses an answer and checks its grid. The record has no time yet. The error says why the line is not an answer.
pub(super) fn read(board: &Board, line: &str, limit: Limit) -> Result<Record, String> {
    let no_answer = |why: &str| format!("it printed {}, {why}", excerpt(line));
    let lower = line.to_ascii_lowercase();
    let mut words = lower.split(|symbol: char| symbol.is_whitespace() || symbol == ',').filter(|word| !word.is_empty());
    let mut record = Record::new(Stop::Exhausted, 0.0);
    let mut grid = None;
    match words.clone().next().unwrap_or_default() {
        "none" | "unsolvable" => {
            words.next();
        }
        "timeout" => return Ok(Record { stop: Stop::Time, ..record }),
        "unsupported" => return Ok(Record { stop: Stop::Unsupported, reason: Some("it says so".into()), ..record }),
        _ if NO_SOLUTION.contains(&lower.trim_end_matches(['.', '!'])) => return Ok(record),
        _ => {
            let why = format!("which is neither a grid of {} cells nor `none`", board.shape().cells());
            grid = Some(read_grid(board, &mut words).ok_or_else(|| no_answer(&why))?);
        }
    }
    let AnswerExtras { count, seconds, counters } = read_extras(words).map_err(|why| no_answer(&why))?;
    if count.is_some_and(|count| (count > 0) != grid.is_some()) {
        return Err(no_answer("whose count contradicts its answer"));
    }
    (record.witnesses, record.fault) = Witnesses::check(board, grid.as_deref());
    record.count = count.unwrap_or(grid.is_some().into());
    if grid.is_some() && count.is_none() && limit != Limit::FIRST {
        record.stop = Stop::Unsupported;
        record.reason = Some("it gives no count, and needs a limit of 1".into());
    }
    Ok(Record { own_seconds: seconds, counters: counters.into_iter().collect(), ..record })
}

/// Reads a grid that is one word of symbols, or one number for each cell. Blanks are accepted, so that the checker can
/// report them.
fn read_grid<'a>(board: &Board, words: &mut impl Iterator<Item = &'a str>) -> Option<Vec<u8>> {
    let first = words.next()?;
    let cells = board.shape().cells();
    let grid: Option<Vec<u8>> = if first.len() == cells && has_symbols(board) {
        first.chars().map(|symbol| if symbol == '.' { Some(0) } else { Some(symbol.to_digit(RADIX)? as u8) }).collect()
    } else {
        [first].into_iter().chain(words).take(cells).map(|number| number.parse::<u8>().ok()).collect()
    };
    grid.filter(|grid| grid.len() == cells)
}

/// What may follow the grid.
#[derive(Default)]
struct AnswerExtras {
    count: Option<u64>,
    seconds: Option<f32>,
    counters: BTreeMap<String, u64>,
}

/// Reads the words after the grid. Without a `name=`, the first is the count and the second is the time in seconds.
fn read_extras<'a>(words: impl Iterator<Item = &'a str>) -> Result<AnswerExtras, String> {
    let mut extras = AnswerExtras::default();
    for (index, word) in words.enumerate() {
        let bad = |what| format!("in which {} is not {what}", excerpt(word));
        let positional = || Some((*["count", "seconds"].get(index)?, word));
        match word.split_once('=').or_else(positional) {
            Some(("count", value)) => extras.count = Some(value.parse().map_err(|_| bad("a count"))?),
            Some(("seconds", value)) => {
                let seconds = value.parse::<f32>().ok().filter(|seconds| (0.0..1e9).contains(seconds));
                extras.seconds = Some(seconds.ok_or_else(|| bad("a number of seconds"))?);
            }
            Some((name, value)) if is_counter_name(name) && extras.counters.len() < MOST_COUNTERS => {
                extras.counters.insert(name.into(), value.parse().map_err(|_| bad("a whole number"))?);
            }
            _ => return Err(bad(&format!("one of at most {MOST_COUNTERS} counters like `guesses=12`"))),
        }
    }
    Ok(extras)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;

    const SOLUTION: &str = "1234341221434321";

    fn answer(line: &str, limit: Limit) -> Result<Record, String> {
        read(&"1.3434.221.34321".parse().unwrap(), line, limit)
    }

    #[test]
    fn a_grid_may_carry_a_count_a_time_and_counters() {
        for extras in ["1 seconds=0.25 guesses=7", "1 0.25 guesses=7", "guesses=7 seconds=2.5e-1 count=1"] {
            let record = answer(&format!("{SOLUTION} {extras}"), Limit::UNIQUE).unwrap();
            assert_eq!((record.stop, record.count, record.own_seconds), (Stop::Exhausted, 1, Some(0.25)));
            assert_eq!((record.counters.get("guesses").unwrap(), record.witnesses.valid, record.fault), (7, 1, None));
        }
    }

    #[test]
    fn a_grid_with_no_count_proves_no_uniqueness() {
        assert_eq!(answer(SOLUTION, Limit::UNIQUE).unwrap().stop, Stop::Unsupported);
    }

    #[test]
    fn cells_may_be_numbers() {
        let record = answer("1 2 3 4, 3 4 1 2, 2 1 4 3, 4 3 2 1 1", Limit::UNIQUE).unwrap();
        assert_eq!((record.count, record.witnesses.valid), (1, 1));
    }

    #[test]
    fn an_unfinished_grid_is_wrong() {
        assert_eq!(answer("1.3434.221.34321", Limit::FIRST).unwrap().fault.as_deref(), Some("it left r1c2 blank"));
    }

    #[test]
    fn a_line_that_is_no_answer_is_refused() {
        let extras = ["0", "-1", "1 seconds=nan", "1 seconds=-1", "1 guesses=many", "1 2 3", "1 =3"];
        let others = ["hello", ",", "123434122143432", "123434122143432é", "none 1"].map(String::from);
        for line in extras.map(|extra| format!("{SOLUTION} {extra}")).into_iter().chain(others) {
            assert!(answer(&line, Limit::FIRST).is_err(), "{line}");
        }
    }

    #[test]
    fn only_a_whole_sentence_says_that_there_is_no_solution() {
        for line in ["Puzzle has no solution.", "Puzzle is not possible.", "No solution"] {
            assert_eq!(answer(line, Limit::UNIQUE).unwrap().status(), crate::Status::Unsolvable);
        }
        assert!(answer("Error: it is not possible to open model.bin", Limit::UNIQUE).is_err());
    }

    #[test]
    fn large_boards_are_asked_in_letters_and_then_in_numbers() {
        let starting_with = |size: usize, digit| {
            let givens = [vec![digit], vec![0; size * size - 1]].concat();
            question(&Board::new(Rules::classic(Shape::for_size(size).unwrap()), &givens).unwrap())
        };
        assert!(starting_with(16, 16).starts_with("G..."));
        assert!(starting_with(36, 36).starts_with("36 0 0 "));
    }
}
