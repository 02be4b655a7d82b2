//! Turns cells into a board. It works out the size and the alphabet, and tells digits from candidates.

use super::{RawCells, Symbol, plain_line};
use crate::board::{Board, Digits, Grid, Rule, Shape};
use crate::format::{Alphabet, Notes, Puzzle, ReadOptions};

/// A puzzle as a reader found it.
#[derive(Debug, Default)]
pub(crate) struct RawPuzzle {
    pub(crate) line: u64,
    pub(crate) cells: RawCells,
    pub(crate) solution: Option<RawCells>,
    /// The box shape, where the file states or draws it.
    pub(crate) shape: Option<Shape>,
    pub(crate) rules: Vec<Rule>,
}

impl RawPuzzle {
    pub(crate) fn new(line: u64, cells: RawCells) -> Self {
        Self { line, cells, ..Self::default() }
    }

    /// The number of rows, if the cells make a square.
    pub(crate) fn size(&self, options: &ReadOptions) -> Result<usize, String> {
        let (count, side) = (self.cells.len(), self.cells.len().isqrt());
        if self.is_line_of_marks(options) {
            return Ok(9);
        } else if is_square(count) {
            return Ok(side);
        }
        let usual = [4, 6, 9, 12, 16, 25].into_iter().min_by_key(|size: &usize| (size * size).abs_diff(count));
        let size = options.shape.or(self.shape).map(Shape::size).or(usual.filter(|_| side < 26)).unwrap_or(side);
        Err(format!("this puzzle has {count} cells, and a {size}x{size} board has {}", size * size))
    }

    /// Whether the cells are the pencil marks of a 9x9 board: nine characters for each cell, of which the d-th is
    /// either the digit d or a blank.
    fn is_line_of_marks(&self, options: &ReadOptions) -> bool {
        let symbols = &self.cells.symbols;
        let in_place =
            |(at, symbol): (usize, &Symbol)| symbol.is_blank() || *symbol == Symbol::Number(at as u32 % 9 + 1);
        symbols.len() == 729
            && !self.cells.separated
            && options.shape.is_none_or(|shape| shape.size() == 9)
            // A few misplaced digits make it a damaged line of marks, not a 27x27 board.
            && symbols.iter().enumerate().filter(|&pair| !in_place(pair)).count() < 9
    }

    pub(crate) fn decode(self, options: &ReadOptions) -> Result<Puzzle, String> {
        let size = self.size(options)?;
        let plain = self.plain_givens().filter(|_| options.alphabet.is_none());
        let marks = if plain.is_some() { None } else { self.marks(size)? };
        let rules = options.rules_for(size, self.shape, self.rules.clone())?;
        let (givens, alphabet) = match (plain, &marks) {
            (Some(givens), _) => (givens.into(), Alphabet::FromOne),
            (_, Some(marks)) => (marks.iter().map(|set| set.single().unwrap_or(0)).collect(), Alphabet::FromOne),
            (None, None) => self.givens(size, options)?,
        };
        let mut board = Board::new(rules, &givens).map_err(|error| error.to_string())?;
        if let Some(marks) = marks {
            // A lone candidate is now a given, which says the same.
            let marks = marks.iter().map(|&set| if set.len() == 1 { board.digits() } else { set }).collect();
            board = board.with_marks(marks).map_err(|error| error.to_string())?;
        }
        let mut notes = Notes::new(self.line, alphabet);
        if let Some(solution) = self.solution {
            notes.set_solution(solution.digits(alphabet, size));
        }
        Ok(Puzzle { board, notes })
    }

    /// The givens of a plain 9x9 puzzle, which leaves nothing to work out.
    fn plain_givens(&self) -> Option<[u8; 81]> {
        let symbols = <&[Symbol; 81]>::try_from(&self.cells.symbols[..]).ok()?;
        // The symbols are turned back into text, in which anything but a digit or a dot becomes `:`, the byte after
        // `9`. Digits and dots alternate unpredictably, so two passes without a branch are faster than one with it.
        let mut text = [0; 81];
        for (byte, symbol) in text.iter_mut().zip(symbols) {
            let number = if let Symbol::Number(number) = *symbol { number } else { 10 };
            *byte = b'0' + number.min(10) as u8;
        }
        for (byte, symbol) in text.iter_mut().zip(symbols) {
            *byte = std::hint::select_unpredictable(matches!(symbol, Symbol::Blank('.')), b'.', *byte);
        }
        plain_line::digits_of(text)
    }

    /// The candidates of each cell, if that is what the cells hold.
    fn marks(&self, size: usize) -> Result<Option<Vec<Digits>>, String> {
        let symbols = &self.cells.symbols;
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
            Some(cell) => {
                Err(format!("the candidates of {} are not distinct digits in 1-{size}", cell_name(cell, size)))
            }
            None => Ok(sets.into_iter().collect()),
        }
    }

    /// The digit in each cell, and the alphabet that they are written in.
    pub(crate) fn givens(&self, size: usize, options: &ReadOptions) -> Result<(Vec<u8>, Alphabet), String> {
        let symbols = &self.cells.symbols;
        let alphabet = match options.alphabet {
            Some(Alphabet::Numbers) if size <= 9 => Alphabet::FromOne,
            Some(alphabet) => alphabet,
            None => self.alphabet(size, options)?,
        };
        let is_blank = |symbol: Symbol| symbol.is_blank() && digit(symbol, alphabet, size).is_none();
        // An X or a question mark among other blanks is more likely a typing mistake than a blank.
        let is_unusual_blank = |symbol: Symbol| matches!(symbol, Symbol::Letter(_) | Symbol::Blank('?'));
        let has_usual_blanks = symbols.iter().any(|&symbol| is_blank(symbol) && !is_unusual_blank(symbol));
        let given = |(cell, &symbol): (usize, &Symbol)| match digit(symbol, alphabet, size) {
            Some(digit) => Ok(digit),
            None if is_blank(symbol) && !(has_usual_blanks && is_unusual_blank(symbol)) => Ok(0),
            None => Err(format!("{} holds {}", cell_name(cell, size), describe_invalid_symbol(symbol, alphabet, size))),
        };
        Ok((symbols.iter().enumerate().map(given).collect::<Result<_, _>>()?, alphabet))
    }

    /// Infers the alphabet from the symbols of the puzzle and its solution. It fails if 0 may be a blank or a digit.
    fn alphabet(&self, size: usize, options: &ReadOptions) -> Result<Alphabet, String> {
        let ambiguous = |sign: &str, alphabets: [&str; 2]| {
            let [one, zero] = alphabets.map(|alphabet| options.spelled("alphabet", alphabet));
            Err(format!("this puzzle has blanks, 0 and {sign}, so 0 may be a blank or a digit; give {one} or {zero}"))
        };
        let own = &self.cells.symbols;
        let solution = self.solution.as_ref().map_or(&[][..], |cells| &cells.symbols);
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
                return ambiguous(&format!("no {size}"), [&format!("1-{size}"), &format!("0-{}", size - 1)]);
            }
            return Ok(Alphabet::FromOne);
        }
        let numeric = self.cells.separated && letters == 0 || count(&|s| matches!(s, Symbol::Number(10..))) > letters;
        let (from_one, from_zero) = if numeric {
            (Alphabet::Numbers, Alphabet::NumbersFromZero)
        } else {
            (Alphabet::FromOne, Alphabet::FromZero)
        };
        let zeros = count(&|symbol| symbol == Symbol::Number(0));
        let other_blanks = count(&|symbol| symbol.is_blank() && digit(symbol, from_zero, size).is_none());
        let has_highest_digit = any(&|symbol| digit(symbol, from_one, size) == Some(size as u8));
        if zeros > 0 && other_blanks > 0 && has_highest_digit {
            return ambiguous(&from_one.spell(size as u8), [from_one.into(), from_zero.into()]);
        }
        // Zero is a digit if another symbol marks the blanks, or if there are as many zeros as rows. In both cases the
        // highest digit of the alphabet that starts at 1 must be absent.
        let zero_is_digit = any(&|symbol| symbol == Symbol::Number(0)) && (other_blanks > 0 || zeros == size);
        Ok(if zero_is_digit && !has_highest_digit { from_zero } else { from_one })
    }
}

impl RawCells {
    /// The digits of a stated solution, with 0 for each symbol that is not a digit.
    pub(crate) fn digits(&self, alphabet: Alphabet, size: usize) -> Grid {
        self.symbols.iter().map(|&symbol| digit(symbol, alphabet, size).unwrap_or(0)).collect()
    }
}

/// Whether so many cells make a square that is large enough for a board.
pub(crate) fn is_square(cells: usize) -> bool {
    cells >= Shape::MIN_SIZE.pow(2) && cells.isqrt().pow(2) == cells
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

/// What messages call a cell, such as `r4c7`, before the shape of the boxes is known.
pub(crate) fn cell_name(cell: usize, size: usize) -> String {
    format!("r{}c{}", cell / size + 1, cell % size + 1)
}
