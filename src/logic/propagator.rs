//! The strongest propagator that a variant's constraint can afford, with a memory of its answers.
//!
//! People know that peers differ when they work out what an arrow or a sandwich can hold. A decision diagram knows that
//! too, and is exact. A sum that is too long for one is bounded house by house, as people do it.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::backends::tuned::SumBounds;
use crate::model::{Cage, Cell, Diagram, DiagramBuilder, Digits, Equation, Primitive, Relation, Supported};

/// The memory is emptied when it holds this many answers.
const MOST_REMEMBERED: usize = 4096;

/// What a constraint leaves possible.
#[derive(Clone)]
pub(super) struct Filtered {
    /// The digits of each of its cells. At a dead end, every set is empty.
    pub(super) kept: Supported,
    /// The digits that are known to be in one of its cells, however it is satisfied.
    pub(super) needed: Digits,
}

pub(super) struct Propagator {
    method: Method,
    /// The answer for each list of its cells' digits. Chains ask the same questions again and again.
    answers: Mutex<FxHashMap<Supported, Filtered>>,
}

enum Method {
    Diagram(Diagram),
    SumBounds(SumBounds),
    Cage(Cage),
    Relation(Relation),
}

impl Propagator {
    pub(super) fn of_cage(cage: &Cage, sum: u32, builder: DiagramBuilder) -> Self {
        let diagram = builder.equation(&Equation::plain_sum(cage.cells(), sum.into()));
        Self::new(diagram.map_or_else(|| Method::Cage(cage.clone()), Method::Diagram))
    }

    pub(super) fn of_relation(relation: &Relation, builder: DiagramBuilder) -> Self {
        let stronger = match &relation.primitive {
            Primitive::Table(_) => None,
            Primitive::Regular(regular) => builder.regular(regular).map(Method::Diagram),
            Primitive::Linear(equation) => (builder.equation(equation).map(Method::Diagram))
                .or_else(|| SumBounds::new(builder.model, equation).map(Method::SumBounds)),
        };
        Self::new(stronger.unwrap_or_else(|| Method::Relation(relation.clone())))
    }

    pub(super) fn of_diagram(diagram: Diagram) -> Self {
        Self::new(Method::Diagram(diagram))
    }

    fn new(method: Method) -> Self {
        Self { method, answers: Mutex::default() }
    }

    /// Filters the constraint's `cells`, given the `digits` of every cell of the board.
    pub(super) fn filter(&self, cells: &[Cell], digits: &[Digits]) -> Filtered {
        // A table is as quick as the memory.
        if let Method::Relation(Relation { primitive: Primitive::Table(_), .. }) = self.method {
            return self.method.filter(digits);
        }
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        if answers.len() == MOST_REMEMBERED {
            answers.clear();
        }
        let question = cells.iter().map(|&cell| digits[cell]).collect();
        answers.entry(question).or_insert_with(|| self.method.filter(digits)).clone()
    }
}

impl Method {
    fn filter(&self, digits: &[Digits]) -> Filtered {
        let (mut kept, needed) = match self {
            Self::Diagram(diagram) => diagram.filter(|cell| digits[cell]),
            Self::SumBounds(bounds) => (bounds.supported(digits), Digits::NONE),
            Self::Cage(cage) => (cage.supported(digits), Digits::NONE),
            Self::Relation(relation) => (relation.supported(digits), Digits::NONE),
        };
        if kept.iter().any(|digits| digits.is_empty()) {
            kept.fill(Digits::NONE);
        }
        Filtered { kept, needed }
    }
}
