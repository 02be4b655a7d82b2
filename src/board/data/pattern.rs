//! The rule `pattern`: the digits of some cells, written one after another, match a whole regular expression.
//!
//! The digits from 10 up are the letters from A. The checker runs the expression as it stands, and the lowering steps
//! through a deterministic automaton that is made from it.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson::pikevm::PikeVM;
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, Input, MatchKind};

use crate::board::Cell;
use crate::model::Lowering;
use crate::support::words;

/// The most characters in a regular expression.
const LONGEST: usize = 20_000;

/// The most memory that the expression may take once it is compiled, and again as a deterministic automaton.
const MOST_BYTES: usize = 2 << 20;

/// One character stands for each digit, from `1` to `Z`.
const RADIX: u32 = 36;

#[derive(Debug)]
pub(super) struct Pattern {
    pub(super) text: String,
    matcher: PikeVM,
}

impl Pattern {
    pub(super) fn new(text: &str, size: usize) -> Result<Self, String> {
        if size >= RADIX as usize {
            return Err(format!("a regular expression can spell only the digits up to {}", RADIX - 1));
        } else if text.len() > LONGEST {
            return Err(format!("it has more than {} characters, which is the limit", words::grouped(LONGEST)));
        }
        let dialect = syntax::Config::new().unicode(false).utf8(false).case_insensitive(true).ignore_whitespace(true);
        let tree = syntax::parse_with(text, &dialect).map_err(|error| syntax_error(&error, text))?;
        let limits = thompson::Config::new().utf8(false).nfa_size_limit(Some(MOST_BYTES));
        let too_large = |_| format!("its automaton would take more than {} MB, which is the limit", MOST_BYTES >> 20);
        let mut compiler = thompson::Compiler::new();
        let nfa = compiler.configure(limits.which_captures(WhichCaptures::Implicit)).build_from_hir(&tree);
        // Every match counts, and not only the one that the expression prefers, so the longest is found.
        let every_match = PikeVM::config().match_kind(MatchKind::All);
        let matcher = PikeVM::builder().configure(every_match).build_from_nfa(nfa.map_err(too_large)?);
        Ok(Self { text: text.into(), matcher: matcher.map_err(too_large)? })
    }

    pub(super) fn matches(&self, digits: &[u32]) -> bool {
        let spelled: Vec<u8> = digits.iter().map(|&digit| symbol(digit)).collect();
        let longest = self.matcher.find(&mut self.matcher.create_cache(), Input::new(&spelled).anchored(Anchored::Yes));
        longest.is_some_and(|found| found.end() == spelled.len())
    }

    pub(super) fn lower(&self, cells: &[Cell], out: &mut Lowering) {
        if !out.spend(self.text.len()) {
            return;
        }
        let config = dense::Config::new().match_kind(MatchKind::All).start_kind(StartKind::Anchored);
        let config = config.dfa_size_limit(Some(MOST_BYTES)).determinize_size_limit(Some(MOST_BYTES));
        let Ok(dfa) = dense::Builder::new().configure(config).build_from_nfa(self.matcher.get_nfa()) else {
            return out.give_up();
        };
        out.spend(dfa.memory_usage());
        let first = dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).expect("the start is anchored");
        let next = |&state: &_, digit| Some(dfa.next_state(state, symbol(digit))).filter(|&to| !dfa.is_dead_state(to));
        out.regular(cells, first, next, |&state| dfa.is_match_state(dfa.next_eoi_state(state)));
    }
}

fn symbol(digit: u32) -> u8 {
    char::from_digit(digit, RADIX).expect("a pattern is refused on a board with more digits") as u8
}

/// What is wrong with a regular expression, and where.
fn syntax_error(error: &regex_syntax::Error, text: &str) -> String {
    let (cause, span) = match error {
        regex_syntax::Error::Parse(error) => (error.kind().to_string(), error.span()),
        regex_syntax::Error::Translate(error) => (error.kind().to_string(), error.span()),
        other => return words::plain(&other.to_string()),
    };
    super::json::at_place(text, span.start.offset, &cause)
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Pattern {}

impl PartialOrd for Pattern {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Pattern {
    fn cmp(&self, other: &Self) -> Ordering {
        self.text.cmp(&other.text)
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
