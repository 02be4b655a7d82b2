//! The proof of a chain step, written out: its statements, why each follows, and what they show together.

use std::rc::Rc;

use smallvec::SmallVec;

use super::graph::{CandidateGroup, Graph, Statement};
use super::shortlist::ShortlistEntry;
use crate::board::Digits;
use crate::logic::geometry::{Candidate, Geometry};
use crate::logic::position::Position;
use crate::logic::step::{Evidence, Highlight, Step, each_of};
use crate::solver::ChainLink;

/// Why a statement holds.
#[derive(Clone)]
pub(in crate::logic) enum Why {
    Assumed,
    /// A true candidate rules it out, perhaps through the constraint with this index.
    Excluded(Option<usize>),
    /// The rest of its group is false.
    LastOf(CandidateGroup),
    /// A whole step shows it, in the position that the assumption has led to.
    Inner(Rc<Step>),
}

pub(in crate::logic) struct Line {
    pub(in crate::logic) candidate: Candidate,
    pub(in crate::logic) is_on: bool,
    pub(super) why: Why,
    /// The earlier lines that it follows from.
    pub(super) causes: SmallVec<[u16; 4]>,
}

/// An assumption, and what follows from it.
#[derive(Default)]
pub(in crate::logic) struct Branch(pub(in crate::logic) Vec<Line>);

/// How the branches make a proof.
#[derive(Clone, Copy)]
pub(in crate::logic) enum Argument {
    /// The one branch leads to a statement and its opposite. The last line is one of the two.
    Contradiction,
    /// The one branch leads from "not a" to "b", where a and b exclude each other. So it is a closed loop.
    Loop,
    /// There is a branch for each member of the group, and all reach the same conclusion.
    EachOf(CandidateGroup),
    /// One branch has a candidate true, the other has it false, and both reach the same conclusion.
    EitherWay,
}

pub(in crate::logic) struct Proof {
    pub(in crate::logic) argument: Argument,
    pub(in crate::logic) branches: Vec<Branch>,
}

impl Branch {
    /// Adds a line that follows from the last one alone.
    pub(super) fn extend(&mut self, graph: &Graph, statement: Statement, why: Why) {
        let causes = (self.0.len() as u16).checked_sub(1).into_iter().collect();
        self.0.push(Line { candidate: graph.candidate(statement.node()), is_on: statement.is_on(), why, causes });
    }

    /// The steps within it, each once.
    fn inner_steps(&self) -> Vec<&Rc<Step>> {
        let mut steps: Vec<&Rc<Step>> = Vec::new();
        for line in &self.0 {
            if let Why::Inner(step) = &line.why
                && !steps.iter().any(|known| Rc::ptr_eq(known, step))
            {
                steps.push(step);
            }
        }
        steps
    }

    /// The branch as sentences, with no full stop at the end.
    fn tell(&self, geometry: &Geometry) -> String {
        // A branch is straight if each line follows from the line before it alone.
        let is_straight = self.0.iter().enumerate().skip(1).all(|(index, line)| line.causes[..] == [index as u16 - 1]);
        let mut told: Vec<&Rc<Step>> = Vec::new();
        let mut clauses = Vec::new();
        let last = &self.0[self.0.len() - 1];
        for line in &self.0[1..] {
            let claim = line.claim(geometry);
            clauses.push(match &line.why {
                Why::LastOf(CandidateGroup::Cell(_)) if !is_straight => format!("{claim} (its last candidate)"),
                Why::LastOf(CandidateGroup::House(house, _)) => {
                    format!("{claim} (the last place in {})", geometry.name_house(*house))
                }
                Why::Excluded(Some(rule)) => {
                    format!("{claim} (by {})", geometry.constraints[*rule].title(&geometry.rules))
                }
                // In a chain that is not a straight line, the candidates that a placed digit strikes directly are not
                // mentioned.
                Why::Excluded(None) if !is_straight && line.candidate != last.candidate => continue,
                Why::Inner(step) => match told.iter().position(|known| Rc::ptr_eq(known, step)) {
                    Some(index) => format!("{claim} (see note {})", index + 1),
                    None => {
                        told.push(step);
                        format!("{claim} [note {}, {}: {}]", told.len(), step.technique, step.evidence.reason(geometry))
                    }
                },
                _ => claim,
            });
        }
        let assumption = self.0[0].claim(geometry);
        if clauses.is_empty() {
            return format!("If {assumption}, there is nothing to show");
        }
        format!("If {assumption}, then {}", clauses.join(if is_straight { ", so " } else { ", then " }))
    }
}

impl Line {
    fn claim(&self, geometry: &Geometry) -> String {
        let (cell, digit) = self.candidate;
        let digit = geometry.name_digit(digit);
        format!("{} is {}{digit}", geometry.name_cell(cell), if self.is_on { "" } else { "not " })
    }
}

impl Proof {
    /// The step that draws an entry's conclusion.
    pub(in crate::logic) fn into_step<P>(self, graph: &Graph, entry: &ShortlistEntry<P>) -> Step {
        let candidate = graph.candidate(entry.conclusion.node());
        let step = if entry.conclusion.is_on() {
            Step::placing(entry.technique, candidate, self)
        } else {
            Step::striking(entry.technique, smallvec::smallvec![candidate], self)
        };
        step.rated(entry.difficulty)
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.branches.iter().flat_map(|branch| &branch.0)
    }
}

impl Evidence for Proof {
    fn reason(&self, geometry: &Geometry) -> String {
        let branches = self.branches.iter().map(|branch| branch.tell(geometry)).collect::<Vec<_>>().join(". ");
        let first = &self.branches[0].0[0];
        let lines = &self.branches[0].0;
        let last = &lines[lines.len() - 1];
        let starts = self.branches.iter().map(|branch| branch.0[0].candidate);
        match self.argument {
            Argument::Contradiction if first.candidate == last.candidate => {
                format!("{branches}. That contradicts the assumption.")
            }
            Argument::Contradiction => {
                let (cell, digit) = last.candidate;
                let digit = geometry.name_digit(digit);
                format!("{branches}. But {} cannot both be {digit} and not be {digit}.", geometry.name_cell(cell))
            }
            Argument::Loop => format!(
                "{branches}. That leads back to the start, so either all of these statements are true, or all are \
                 false. Either way, a candidate that sees its digit both placed and struck in the loop is ruled out."
            ),
            Argument::EachOf(CandidateGroup::Cell(cell)) => {
                let digits = geometry.name_one_of_digits(starts.map(|(_, digit)| digit).collect());
                format!("The cell {} is {digits}. {branches}.", geometry.name_cell(cell))
            }
            Argument::EachOf(CandidateGroup::House(house, digit)) => {
                let cells = geometry.name_one_of(starts.map(|(cell, _)| cell));
                let digit = geometry.name_digit(digit);
                format!("The {digit} of {} is in {cells}. {branches}.", geometry.name_house(house))
            }
            Argument::EitherWay => format!("{branches}."),
        }
    }

    fn highlight(&self, _: &Geometry) -> Highlight {
        let mut links = Vec::new();
        for Branch(lines) in &self.branches {
            for line in lines {
                let link = |&cause: &u16| ChainLink {
                    from: lines[usize::from(cause)].candidate,
                    to: line.candidate,
                    strong: line.is_on,
                };
                links.extend(line.causes.iter().map(link));
            }
            if let Argument::Loop = self.argument {
                links.push(ChainLink { from: lines[lines.len() - 1].candidate, to: lines[0].candidate, strong: false });
            }
        }
        let cells = self.branches.iter().map(|branch| branch.0[0].candidate.0).collect();
        Highlight { cells, candidates: self.lines().map(|line| line.candidate).collect(), links }
    }

    fn premises(&self, geometry: &Geometry) -> Vec<Candidate> {
        let mut premises = if let Argument::EachOf(group) = self.argument { group.all(geometry) } else { Vec::new() };
        for line in self.lines() {
            match line.why {
                Why::LastOf(group) => premises.extend(group.all(geometry)),
                Why::Excluded(Some(rule)) => {
                    premises.extend(each_of(
                        geometry.constraints[rule].cells().iter().copied(),
                        Digits::up_to(geometry.size),
                    ));
                }
                _ => {}
            }
        }
        for step in self.branches.iter().flat_map(Branch::inner_steps) {
            premises.extend(step.evidence.premises(geometry));
        }
        premises
    }

    fn length(&self) -> u32 {
        let inner = self.branches.iter().flat_map(Branch::inner_steps).map(|step| step.evidence.length());
        self.lines().count() as u32 + inner.sum::<u32>()
    }

    /// A proof stays right for ever. But once a candidate in it is settled, it would read as nonsense.
    fn still_fits(&self, position: &Position) -> bool {
        self.lines().all(|line| position.has(line.candidate))
    }
}
