//! What is written in a cell, before the board's size and alphabet are known.

/// The content of one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symbol {
    /// An empty field or a space.
    Empty,
    /// A sign for a blank, such as a dot. Whether 0 and X are blanks depends on the alphabet.
    Blank(char),
    /// A digit, a number or a run of candidates.
    Number(u32),
    /// Digits with a sign beside them, such as `*12`, as forums annotate candidates.
    Annotated(u32),
    /// A letter, in upper case.
    Letter(u8),
    /// Anything else, by its first character that is not a digit.
    Stray(char),
}

impl Symbol {
    /// Reads one character. Digits and blanks alternate unpredictably, so a table is much faster than a `match`.
    #[inline]
    pub(crate) fn of_char(c: char) -> Self {
        static ASCII: [Symbol; 128] = {
            let (mut table, mut byte) = ([Symbol::Empty; 128], 0u8);
            while byte < 128 {
                table[byte as usize] = match byte {
                    b'0'..=b'9' => Symbol::Number((byte - b'0') as u32),
                    b'.' | b'_' | b'-' | b'*' | b'?' => Symbol::Blank(byte as char),
                    b' ' => Symbol::Empty,
                    b'a'..=b'z' | b'A'..=b'Z' => Symbol::Letter(byte.to_ascii_uppercase()),
                    _ => Symbol::Stray(byte as char),
                };
                byte += 1;
            }
            table
        };
        ASCII.get(c as usize).copied().unwrap_or(Self::Stray(c))
    }

    /// Reads a token that stands for one cell.
    pub(crate) fn of_token(token: &str) -> Self {
        let Some(first) = token.chars().next() else { return Self::Empty };
        if token.len() == first.len_utf8() || "._-*xX".contains(first) && token.chars().all(|c| c == first) {
            return Self::of_char(first);
        }
        if ["none", "null", "nil", "nan", "na", "<>"].iter().any(|word| token.eq_ignore_ascii_case(word)) {
            return Self::Blank('.');
        }
        // Numeric libraries print whole numbers as `5.`, `5.0` or `5.000e+00`, and Markdown makes them `**5**`.
        let bare = token.strip_prefix("**").and_then(|rest| rest.strip_suffix("**")).unwrap_or(token);
        match bare.parse::<f64>() {
            Ok(-1.0) => Self::Blank('.'),
            Ok(number) if number.fract() == 0.0 && (0.0..1e9).contains(&number) => Self::Number(number as u32),
            Ok(_) => Self::Stray(token.chars().find(|c| !c.is_ascii_digit()).unwrap_or(first)),
            Err(_) => Self::annotated(token),
        }
    }

    /// Reads a token that is not a number: as digits with a sign beside them if it can be that, or else as a stray.
    fn annotated(token: &str) -> Self {
        let digits: String = token.matches(|c: char| c.is_ascii_digit()).collect();
        let signs = || token.chars().filter(|c| !c.is_ascii_digit());
        let letters = signs().filter(char::is_ascii_alphabetic).count();
        let plausible = letters <= 1 && signs().all(|c| c.is_ascii_alphabetic() || "*#^@+-()[]<>".contains(c));
        match digits.parse() {
            Ok(number) if plausible => Self::Annotated(number),
            _ => Self::Stray(signs().next().unwrap_or('?')),
        }
    }

    /// Whether it is a blank in the usual alphabets.
    pub(crate) fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Blank(_) | Self::Number(0) | Self::Letter(b'X'))
    }
}

/// A run of cells: one row, or a whole puzzle.
#[derive(Debug, Clone, Default)]
pub(crate) struct RawCells {
    pub(crate) symbols: Vec<Symbol>,
    /// Whether each cell was a token of its own, rather than a character.
    pub(crate) separated: bool,
}

impl RawCells {
    pub(crate) fn of_chars(text: &str) -> Self {
        let symbols = if text.is_ascii() {
            text.bytes().map(|byte| Symbol::of_char(byte.into())).collect()
        } else {
            text.chars().map(Symbol::of_char).collect()
        };
        Self { symbols, separated: false }
    }

    /// Reads tokens that are either a cell each (`12 . 3 16`) or a box each (`53. .7. ...`).
    pub(crate) fn of_tokens(tokens: &[&str]) -> Self {
        if let Some(symbols) = tokens.iter().map(|token| candidates_in_place(token)).collect::<Option<Vec<_>>>()
            && symbols.len() >= 9
        {
            return Self { symbols, separated: true };
        } else if tokens.len() <= 3 || are_groups_of_cells(tokens) {
            return Self::of_chars(&tokens.concat());
        }
        Self { symbols: tokens.iter().map(|token| Symbol::of_token(token)).collect(), separated: true }
    }

    /// Reads the cells in a field or a string, whatever punctuation and frame stand between them.
    pub(crate) fn of_text(text: &str) -> Self {
        let tokens = text.split(|c: char| c.is_whitespace() || ",;|/[](){}\"'".contains(c));
        Self::of_tokens(&tokens.filter(|token| !token.is_empty() && !token.contains("-+")).collect::<Vec<_>>())
    }

    pub(crate) fn len(&self) -> usize {
        self.symbols.len()
    }

    /// How many symbols could not stand in a row or puzzle of a board with `size` digits.
    pub(crate) fn strays(&self, size: usize) -> usize {
        let any_digit = self.symbols.iter().any(|symbol| matches!(symbol, Symbol::Number(1..)));
        let letters = if any_digit { size.saturating_sub(9) } else { size };
        let is_stray = |symbol: &&Symbol| match **symbol {
            Symbol::Letter(letter) => letter != b'X' && usize::from(letter - b'A') >= letters,
            symbol => matches!(symbol, Symbol::Stray(_)),
        };
        self.symbols.iter().filter(is_stray).count()
    }

    /// Whether fewer than a tenth of these symbols would be invalid, if they were the cells of a whole puzzle.
    pub(crate) fn are_clean(&self) -> bool {
        self.strays(self.len().isqrt()) * 10 < self.len()
    }

    /// Whether these are one puzzle with a slip in it or its end cut off, and not some other data.
    pub(crate) fn are_nearly_a_puzzle(&self) -> bool {
        let size = (self.len() + 2).isqrt().max(if self.separated { 0 } else { 9 });
        let is_too_large = |symbol: &&Symbol| matches!(**symbol, Symbol::Number(number) if number as usize > size);
        let doubled = self.symbols.windows(2).filter(|pair| pair[0] == pair[1] && !pair[0].is_blank()).count();
        let has_usual_length = !self.separated || self.len().abs_diff(size * size) <= 2;
        has_usual_length && self.strays(size) + self.symbols.iter().filter(is_too_large).count() <= 1 && doubled < 3
    }

    /// Whether the blanks have two signs, such as `.` and `*`, of which one may mark the cells of a rule.
    pub(crate) fn have_two_blanks(&self) -> bool {
        let mut blanks = self.symbols.iter().filter(|symbol| matches!(symbol, Symbol::Blank(_)));
        blanks.next().is_some_and(|first| blanks.any(|other| other != first))
    }

    /// The symbols, with `None` for a blank.
    pub(crate) fn givens(&self) -> Vec<Option<Symbol>> {
        self.symbols.iter().map(|&symbol| (!symbol.is_blank()).then_some(symbol)).collect()
    }

    /// Whether these could be all of a 4x4, 6x6 or 8x8 puzzle, as well as one row of a much larger one.
    pub(crate) fn fit_a_small_board(&self) -> bool {
        let size = self.len().isqrt();
        let fits = |symbol: &Symbol| symbol.is_blank() || matches!(*symbol, Symbol::Number(n) if n as usize <= size);
        [16, 36, 64].contains(&self.len()) && self.symbols.iter().all(fits)
    }

    /// Whether these may be a stated solution, and not a placeholder for one.
    pub(crate) fn is_a_grid(&self) -> bool {
        self.len() >= 16 && !self.symbols.iter().all(|symbol| symbol.is_blank())
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.symbols.iter().any(|symbol| symbol.is_blank())
    }

    /// Whether these are a full grid, and `puzzle` is the same grid with some of it blank.
    pub(crate) fn completes(&self, puzzle: &Self) -> bool {
        let blanks = puzzle.symbols.iter().filter(|symbol| symbol.is_blank()).count();
        self.len() == puzzle.len()
            && self.is_full()
            && (1..self.len()).contains(&blanks)
            && self.symbols.iter().zip(&puzzle.symbols).all(|(full, given)| given.is_blank() || given == full)
    }

    /// Whether a digit comes twice, which in one row would be a clash.
    pub(crate) fn repeat_a_digit(&self) -> bool {
        let mut rest = self.symbols.iter();
        while let Some(symbol) = rest.next() {
            if !symbol.is_blank() && rest.as_slice().contains(symbol) {
                return true;
            }
        }
        false
    }
}

/// The candidates in a token such as `1.3....8.`, where each digit stands in its own place.
fn candidates_in_place(token: &str) -> Option<Symbol> {
    let in_place = token.len() == 9 && token.bytes().zip(b'1'..).all(|(byte, own)| byte == own || byte == b'.');
    in_place.then(|| token.replace('.', "").parse().ok().map(Symbol::Number)).flatten()
}

/// Whether each token is a group of cells, as in `53.. .7.. ....`. Groups are about equally long. Tokens that are all
/// lists of candidates or numbers such as `5.0` are single cells instead.
fn are_groups_of_cells(tokens: &[&str]) -> bool {
    let length = tokens[0].len().max(tokens[1].len());
    let are_candidates = |token: &&str| token.bytes().is_sorted_by(|a, b| a < b) && token.bytes().all(|b| b > b'0');
    let is_number = |token: &&str| match Symbol::of_token(token) {
        Symbol::Number(_) => token.ends_with(".0") || token.contains(['e', 'E']) && token.contains('+'),
        Symbol::Blank(_) => token.starts_with(['n', 'N']) || token.starts_with("-1"),
        symbol => matches!(symbol, Symbol::Annotated(_)) && !token.contains(['-', '*']) && !has_letter(token),
    };
    length >= 3
        && tokens.iter().filter(|token| token.len() != length).count() <= 1
        && tokens.iter().all(|token| token.len().abs_diff(length) <= 1)
        && !tokens.iter().all(|token| are_candidates(token) && !has_letter(token) || is_number(token))
}

fn has_letter(token: &str) -> bool {
    token.bytes().any(|byte| byte.is_ascii_alphabetic())
}
