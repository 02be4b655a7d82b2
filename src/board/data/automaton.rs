//! The rule `regular`: the digits of some cells, in order, lead an automaton from its start to its end.
//!
//! The automaton need not be deterministic: a state may have several transitions with the same digit.

use smallvec::{SmallVec, smallvec};

use crate::board::Cell;
use crate::model::Lowering;
use crate::support::words;

/// The most transitions in one automaton.
const MOST_TRANSITIONS: usize = 500_000;

/// The states that the automaton may be in, sorted.
type States = SmallVec<[u32; 4]>;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Automaton {
    pub(super) start: u32,
    pub(super) end: u32,
    /// Each is a state, a digit and the next state. They are sorted.
    pub(super) transitions: Vec<[u32; 3]>,
}

impl Automaton {
    pub(crate) fn new(start: u32, end: u32, mut transitions: Vec<[u32; 3]>, size: usize) -> Result<Self, String> {
        require_few_transitions(transitions.len())?;
        if let Some(wrong) = transitions.iter().find(|&&[_, digit, _]| digit == 0 || digit as usize > size) {
            return Err(format!("its transition {wrong:?} reads {}, and the digits run from 1 to {size}", wrong[1]));
        }
        transitions.sort_unstable();
        transitions.dedup();
        Ok(Self { start, end, transitions })
    }

    pub(super) fn accepts(&self, digits: &[u32]) -> bool {
        let last = digits.iter().fold(smallvec![self.start], |states, &digit| self.after(&states, digit, &mut 0));
        last.contains(&self.end)
    }

    /// The subset construction: a state of the graph is the set of states that the automaton may be in.
    pub(super) fn lower(&self, cells: &[Cell], out: &mut Lowering) {
        let next = |states: &States, digit, work: &mut usize| {
            Some(self.after(states, digit, work)).filter(|states| !states.is_empty())
        };
        out.costly_regular(cells, smallvec![self.start], next, |states| states.contains(&self.end));
    }

    /// Where a digit leads from these states. Each state and transition that it visits is added to `work`.
    fn after(&self, states: &States, digit: u32, work: &mut usize) -> States {
        let mut next = States::new();
        for &state in states {
            let first = self.transitions.partition_point(|&transition| transition < [state, digit, 0]);
            let taken = self.transitions[first..].iter().take_while(|transition| transition[..2] == [state, digit]);
            next.extend(taken.map(|&[_, _, to]| to));
        }
        *work += states.len() + next.len();
        next.sort_unstable();
        next.dedup();
        next
    }
}

pub(super) fn require_few_transitions(count: usize) -> Result<(), String> {
    if count > MOST_TRANSITIONS {
        return Err(format!("it has more than {} transitions, which is the limit", words::grouped(MOST_TRANSITIONS)));
    }
    Ok(())
}
