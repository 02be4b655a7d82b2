//! Turns symbols into digits. It works out the size and the alphabet, and tells digits from candidates.

use super::{RawCells, Symbol};
use crate::board::{Alphabet, Digits, Grid, Shape};
use crate::format::ReadOptions;
use crate::format::fault::Fault;

pub(crate) struct Decoded {
    pub(crate) givens: Grid,
    pub(crate) marks: Option<Vec<Digits>>,
    pub(crate) alphabet: Alphabet,
}

/// Whether so many cells make a square that is large enough for a board.
pub(crate) fn is_square(cells: usize) -> bool {
    cells >= Shape::MIN_SIZE.pow(2) && cells.isqrt().pow(2) == cells
}

/// The number of rows, if the cells make a square. `stated` is the box shape, where that is known.
pub(crate) fn size(cells: &RawCells, stated: Option<Shape>) -> Result<usize, Fault> {
    /// The cells of five 9x9 grids that share four boxes.
    const CELLS_OF_A_SAMURAI: usize = 369;
    let (count, side) = (cells.len(), cells.len().isqrt());
    if is_line_of_marks(cells) && stated.is_none_or(|shape| shape.size() == 9) {
        return Ok(9);
    } else if is_square(count) {
        return Ok(side);
    } else if count == CELLS_OF_A_SAMURAI {
        return Err(Fault::Samurai);
    }
    let usual = [4, 6, 9, 12, 16, 25].into_iter().min_by_key(|size: &usize| (size * size).abs_diff(count));
    let size = stated.map(Shape::size).or(usual.filter(|_| side < 26)).unwrap_or(side);
    let is_number = !cells.separated && cells.symbols.iter().all(|symbol| matches!(symbol, Symbol::Number(_)));
    let may_lack_zeros = is_number && count < size * size && cells.symbols.first() != Some(&Symbol::Number(0));
    Err(Fault::CellCount { cells: count, size, may_lack_zeros })
}

/// Whether the cells are the pencil marks of a 9x9 board: nine characters for each cell, of which the d-th is either
/// the digit d or a blank. A few misplaced digits make it a damaged line of marks, not a 27x27 board.
fn is_line_of_marks(cells: &RawCells) -> bool {
    let is_misplaced =
        |&(at, symbol): &(usize, &Symbol)| !symbol.is_blank() && *symbol != Symbol::Number(at as u32 % 9 + 1);
    cells.len() == 729 && !cells.separated && cells.symbols.iter().enumerate().filter(is_misplaced).count() < 9
}

/// Decodes the cells of a board with `size` rows. Its stated solution helps to tell the alphabet.
pub(crate) fn givens(
    cells: &RawCells,
    solution: Option<&RawCells>,
    size: usize,
    options: &ReadOptions,
) -> Result<Decoded, Fault> {
    if let Some(mut marks) = marks(&cells.symbols, size)? {
        // A lone candidate becomes a given, which says the same.
        let givens = marks.iter().map(|set| set.single().unwrap_or(0)).collect();
        marks.iter_mut().filter(|set| set.len() == 1).for_each(|set| *set = Digits::up_to(size));
        return Ok(Decoded { givens, marks: Some(marks), alphabet: Alphabet::FromOne });
    }
    let alphabet = match options.alphabet {
        Some(Alphabet::Numbers) if size <= 9 => Alphabet::FromOne,
        Some(alphabet) => alphabet,
        None => alphabet(cells, solution, size, options)?,
    };
    let is_blank = |symbol: Symbol| symbol.is_blank() && digit(symbol, alphabet, size).is_none();
    // An X or a question mark among other blanks is more likely a typing mistake than a blank.
    let is_unusual_blank = |symbol: Symbol| matches!(symbol, Symbol::Letter(_) | Symbol::Blank('?'));
    let has_usual_blanks = cells.symbols.iter().any(|&symbol| is_blank(symbol) && !is_unusual_blank(symbol));
    let given = |(cell, &symbol): (usize, &Symbol)| match digit(symbol, alphabet, size) {
        Some(digit) => Ok(digit),
        None if is_blank(symbol) && !(has_usual_blanks && is_unusual_blank(symbol)) => Ok(0),
        None => Err(Fault::bad_cell(cell, size, describe_invalid_symbol(symbol, alphabet, size))),
    };
    Ok(Decoded {
        givens: cells.symbols.iter().enumerate().map(given).collect::<Result<_, _>>()?,
        marks: None,
        alphabet,
    })
}

/// The digits of a stated solution, with 0 for each symbol that is not a digit.
pub(crate) fn digits(cells: &RawCells, alphabet: Alphabet, size: usize) -> Grid {
    cells.symbols.iter().map(|&symbol| digit(symbol, alphabet, size).unwrap_or(0)).collect()
}

/// The same in a form that has no alphabets: numbers, or else a word of digits and then letters.
pub(crate) fn usual_digits(cells: &RawCells, size: usize) -> Grid {
    digits(cells, if cells.separated { Alphabet::Numbers } else { Alphabet::FromOne }, size)
}

/// The candidates of each cell, if that is what the symbols are.
fn marks(symbols: &[Symbol], size: usize) -> Result<Option<Vec<Digits>>, Fault> {
    let sets: Vec<Option<Digits>> = if symbols.len() != size * size {
        symbols.chunks(size).map(positional_candidates).collect()
    } else if size <= 9
        && symbols.iter().any(|symbol| matches!(symbol, Symbol::Number(10..) | Symbol::Annotated(_)))
        && !symbols.iter().any(|symbol| symbol.is_blank())
    {
        symbols.iter().map(|&symbol| listed_candidates(symbol, size)).collect()
    } else {
        return Ok(None);
    };
    match sets.iter().position(Option::is_none) {
        Some(cell) => Err(Fault::bad_cell(cell, size, format!("neither a digit nor distinct candidates in 1-{size}"))),
        None => Ok(sets.into_iter().collect()),
    }
}

/// Infers the alphabet from the symbols of the puzzle and its solution. It fails if 0 may be a blank or a digit.
fn alphabet(
    cells: &RawCells,
    solution: Option<&RawCells>,
    size: usize,
    options: &ReadOptions,
) -> Result<Alphabet, Fault> {
    let unclear = |sign: String, alphabets: [&str; 2]| {
        Err(Fault::UnclearZero { sign, options: alphabets.map(|alphabet| options.spelled("alphabet", alphabet)) })
    };
    let (own, solution) = (&cells.symbols, solution.map_or(&[][..], |cells| &cells.symbols));
    let any = |test: &dyn Fn(Symbol) -> bool| own.iter().chain(solution).any(|&symbol| test(symbol));
    let count = |test: &dyn Fn(Symbol) -> bool| own.iter().filter(|&&symbol| test(symbol)).count();
    let letters = count(&|symbol| matches!(symbol, Symbol::Letter(letter) if letter != b'X'));
    if letters > 0 && !any(&|symbol| matches!(symbol, Symbol::Number(1..))) && size <= 26 {
        return Ok(Alphabet::Letters);
    } else if size <= 9 {
        let has = |digit: usize| any(&|symbol| symbol == Symbol::Number(digit as u32));
        let zeros = count(&|symbol| symbol == Symbol::Number(0));
        let has_both_blanks = (1..=size).contains(&zeros) && count(&Symbol::is_blank) > zeros;
        // A real puzzle lacks one of its digits at most.
        if has_both_blanks && !has(size) && (1..size).filter(|&digit| !has(digit)).count() <= 1 {
            return unclear(format!("no {size}"), [&format!("1-{size}"), &format!("0-{}", size - 1)]);
        }
        return Ok(Alphabet::FromOne);
    }
    let numeric = cells.separated && letters == 0 || count(&|s| matches!(s, Symbol::Number(10..))) > letters;
    let (from_one, from_zero) =
        if numeric { (Alphabet::Numbers, Alphabet::NumbersFromZero) } else { (Alphabet::FromOne, Alphabet::FromZero) };
    let zeros = count(&|symbol| symbol == Symbol::Number(0));
    let other_blanks = count(&|symbol| symbol.is_blank() && digit(symbol, from_zero, size).is_none());
    let has_highest_digit = any(&|symbol| digit(symbol, from_one, size) == Some(size as u8));
    if zeros > 0 && other_blanks > 0 && has_highest_digit {
        return unclear(from_one.spell(size as u8), [from_one.into(), from_zero.into()]);
    }
    // Zero is a digit if another symbol marks the blanks, or if there are as many zeros as rows. In both cases the
    // highest digit of the alphabet that starts at 1 must be absent.
    let zero_is_digit = any(&|symbol| symbol == Symbol::Number(0)) && (other_blanks > 0 || zeros == size);
    Ok(if zero_is_digit && !has_highest_digit { from_zero } else { from_one })
}

/// The digit that a symbol stands for, if it is one of this board's.
fn digit(symbol: Symbol, alphabet: Alphabet, size: usize) -> Option<u8> {
    let digit = match (symbol, alphabet) {
        (Symbol::Number(n @ 0..10), Alphabet::FromOne) | (Symbol::Number(n), Alphabet::Numbers) => n,
        (Symbol::Number(n @ 0..10), Alphabet::FromZero) | (Symbol::Number(n), Alphabet::NumbersFromZero) => n + 1,
        (Symbol::Letter(letter), _) => alphabet.symbols().iter().position(|&other| other == letter)? as u32 + 1,
        _ => return None,
    };
    (1..=size as u32).contains(&digit).then_some(digit as u8)
}

fn describe_invalid_symbol(symbol: Symbol, alphabet: Alphabet, size: usize) -> String {
    let digits = format!("a {size}x{size} board's digits are {} to {}", alphabet.spell(1), alphabet.spell(size as u8));
    match symbol {
        Symbol::Number(number) => format!("{number}, and {digits}"),
        Symbol::Letter(letter) => format!("the letter `{}`, and {digits}", char::from(letter)),
        Symbol::Annotated(number) => format!("{number} with a stray sign beside it"),
        Symbol::Blank(c) | Symbol::Stray(c) if c.is_control() => format!("a stray `{}`", c.escape_default()),
        Symbol::Blank(c) | Symbol::Stray(c) => format!("a stray `{c}`"),
        Symbol::Empty => "nothing".into(),
    }
}

/// The candidates in a field such as `1.3....8.`.
fn positional_candidates(symbols: &[Symbol]) -> Option<Digits> {
    let present = (1..).zip(symbols).filter(|(_, symbol)| !symbol.is_blank());
    present.map(|(digit, &symbol)| (symbol == Symbol::Number(u32::from(digit))).then_some(digit)).collect()
}

/// The candidates in a token such as `138`.
fn listed_candidates(symbol: Symbol, size: usize) -> Option<Digits> {
    let (Symbol::Number(number) | Symbol::Annotated(number)) = symbol else { return None };
    let text = number.to_string();
    let set: Digits = text.bytes().map(|byte| byte - b'0').collect();
    ((set & Digits::up_to(size)).len() == text.len()).then_some(set)
}
