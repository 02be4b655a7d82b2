//! The JSON of the steps in a trace. Each is a short array that starts with its kind, such as `["guess", 40, 7, 1]`.
//!
//! Arrays take half the room of objects, which is what keeps a long trace small. The tables below are the only
//! place that spells the kinds. Each row gives both the writing of an event and the check of a stored step.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::step_fields::{BROKEN_CELLS, CANDIDATE, Kinds, StepField, fits};
use crate::board::{Board, Cell, Digits};
use crate::model::Relation;
use crate::solver::{Cause, ChainLink, Event, Implication, Literal, Owner, Reason};

/// Makes the writer of an enum and the list of its kinds from one table.
///
/// A row holds a kind's name, the variant that it stores, and its fields in their stored order.
macro_rules! kinds {
    ($LIST:ident of $Enum:ty: $($name:literal, $variant:pat => [$($value:ident: $field:expr),*];)*) => {
        const $LIST: Kinds = {
            use StepField::*;
            &[$(($name, &[$($field),*])),*]
        };

        impl Stored for $Enum {
            fn stored(&self) -> Value {
                match *self {
                    $($variant => tuple([json!($name), $($value.stored()),*]),)*
                }
            }
        }
    };
}

kinds! {
    STEPS of Event<'_>:
    "guess", Event::Guess { cell, digit, untried, house } =>
        [cell: Cell, digit: Digit, untried: Count, house: Optional(&House)];
    "deduce", Event::Deduce { cell, digit, reason } => [cell: Cell, digit: Digit, reason: OneOf(REASONS)];
    "eliminate", Event::Eliminate { cell, digits, reason } =>
        [cell: Cell, digits: ListOf(&Digit), reason: OneOf(REASONS)];
    "fail", Event::Fail(cause) => [cause: OneOf(CAUSES)];
    "backtrack", Event::Backtrack => [];
    "solution", Event::Solution(grid) => [grid: Solution];
    "relaxation", Event::Relaxation(shares) => [shares: ListOf(&Tuple(&[Cell, Digit, Number]))];
    "wander", Event::Wander { grid, cost, temperature } => [cost: Number, temperature: Number, grid: Grid];
    "technique", Event::Technique { name, rating, text, placements, eliminations, cells, candidates, links } => [
        name: Text, rating: Number, text: Text, placements: ListOf(&CANDIDATE), eliminations: ListOf(&CANDIDATE),
        cells: ListOf(&Cell), candidates: ListOf(&CANDIDATE), links: ListOf(&Tuple(&[CANDIDATE, CANDIDATE, Flag]))
    ];
    "decide", Event::Decide { literal, level } => [literal: Literal, level: Count];
    "conflict", Event::Conflict { graph, causes, learnt, owner } =>
        [graph: Graph, causes: ListOf(&Count), learnt: Optional(&Count), owner: Optional(&OneOf(OWNERS))];
    "learn", Event::Learn { number, clause } => [number: Count, clause: ListOf(&Literal)];
    "backjump", Event::Backjump(level) => [level: Count];
    "restart", Event::Restart => [];
    "branch", Event::Branch { literal, share, untried } => [literal: Literal, share: Number, untried: Count];
    "implied-sum", Event::ImpliedSum { name, terms, total } =>
        [name: OneOf(OWNERS), terms: ListOf(&Tuple(&[Cell, Integer])), total: Integer];
    "helpers", Event::Helpers { owner, first, last } => [owner: OneOf(OWNERS), first: Count, last: Count];
}

// The index of a cage or a rule is not checked against the board's list, since a larger one means an implied sum.
kinds! {
    REASONS of Reason:
    "naked-single", Reason::NakedSingle => [];
    "hidden-single", Reason::HiddenSingle(house) => [house: House];
    "locked", Reason::Locked(house, other) => [house: House, other: House];
    "matching", Reason::Matching(house) => [house: House];
    "cage-sum", Reason::CageSum(cage) => [cage: Count];
    "unit-clause", Reason::UnitClause => [];
    "rule", Reason::Rule(rule) => [rule: Count];
    "learnt", Reason::Learnt(number) => [number: Count];
    "clause-of", Reason::ClauseOf(owner) => [owner: OneOf(OWNERS)];
}

kinds! {
    OWNERS of Owner:
    "cage", Owner::Cage(cage) => [cage: Count];
    "rule", Owner::Rule(rule) => [rule: Count];
}

kinds! {
    CAUSES of Cause:
    "no-digit", Cause::NoDigit(cell) => [cell: Cell];
    "no-place", Cause::NoPlace(house, digit) => [house: House, digit: Digit];
    "no-matching", Cause::NoMatching(house) => [house: House];
    "cage-sum", Cause::CageSum(cage) => [cage: Count];
    "empty-clause", Cause::EmptyClause => [];
    "rule", Cause::Rule(rule) => [rule: Count];
    "infeasible", Cause::Infeasible => [];
}

/// The stored form of an event.
///
/// The viewer finds clashes and wrong cage sums by itself, and knows no other rule. So the state of a local search
/// ends with the cells of the relations that it breaks, if there are any.
pub(super) fn write(event: Event<'_>, board: &Board) -> Value {
    let mut stored = event.stored();
    if let (Event::Wander { grid, .. }, Value::Array(fields)) = (event, &mut stored) {
        let broken = board.rules().relations().iter().filter(|relation| !relation.could_hold(grid, board.size()));
        let cells: BTreeSet<&Cell> = broken.flat_map(Relation::cells).collect();
        if !cells.is_empty() {
            fields.push(json!(cells));
        }
    }
    stored
}

/// A part of an event that has a stored form.
trait Stored {
    fn stored(&self) -> Value;
}

/// An array of the fields, without any nulls at its end.
fn tuple<const N: usize>(fields: [Value; N]) -> Value {
    let length = fields.iter().rposition(|field| !field.is_null()).map_or(0, |last| last + 1);
    fields.into_iter().take(length).collect()
}

macro_rules! stored_as {
    ($($Type:ty: |$value:pat_param| $json:expr;)*) => {
        $(impl Stored for $Type {
            fn stored(&self) -> Value {
                let $value = self;
                $json
            }
        })*
    };
}

stored_as! {
    u8: |number| json!(number);
    u64: |number| json!(number);
    usize: |number| json!(number);
    i64: |number| json!(number);
    str: |text| json!(text);
    // Rounding also removes an engine's noise, so that a share of 1 reads as 1.
    f64: |number| json!((number * 1000.0).round() / 1000.0);
    Digits: |digits| digits.iter().collect();
    (Cell, u8): |candidate| json!(candidate);
    (Cell, i64): |term| json!(term);
    (Cell, u8, f64): |(cell, digit, share)| json!([cell, digit, share.clamp(0.001, 1.0).stored()]);
    ChainLink: |link| json!([link.from, link.to, link.strong]);
    Implication: |node| tuple([node.literal.stored(), json!(node.level), json!(node.causes), json!(node.learnt)]);
    Literal: |literal| match *literal {
        Literal::Choice(cell, digit, holds) => json!([cell, signed(digit.into(), holds)]),
        Literal::Helper(variable, holds) => json!(signed(variable as i64, holds)),
    };
}

impl<T: Stored> Stored for Option<T> {
    fn stored(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::stored)
    }
}

impl<T: Stored> Stored for [T] {
    fn stored(&self) -> Value {
        self.iter().map(T::stored).collect()
    }
}

fn signed(number: i64, positive: bool) -> i64 {
    if positive { number } else { -number }
}

/// Whether a search on `board` could have made these steps; if not, what is wrong with the first that it could not.
pub(super) fn check(steps: &[Value], board: &Board) -> Result<(), String> {
    let mut level = 0u64;
    for (number, step) in (1..).zip(steps) {
        if !fits(step, StepField::OneOf(STEPS), board)
            || (step[0] == "wander" && !fits(&step[4], BROKEN_CELLS, board))
            || has_unknown_cause(step)
            || is_definition(step)
        {
            let fault = if step[0] == "solution" { "does not solve" } else { "is no step that can be made on" };
            return Err(format!("step {number} {fault} this puzzle"));
        }
        let next_level = match step[0].as_str() {
            Some("guess" | "decide" | "branch") => Some(level + 1),
            Some("backtrack") => level.checked_sub(1),
            Some("backjump") => step[1].as_u64().filter(|&target| target < level),
            Some("restart") => Some(0),
            _ => Some(level),
        };
        level = next_level.ok_or_else(|| format!("step {number} backtracks with no guess to undo"))?;
    }
    Ok(())
}

/// Whether a search on `board` could have made these definitions; if not, which is the first that it could not.
pub(super) fn check_definitions(definitions: &[Value], board: &Board) -> Result<(), String> {
    let is_sound = |definition| is_definition(definition) && fits(definition, StepField::OneOf(STEPS), board);
    match definitions.iter().position(|definition| !is_sound(definition)) {
        Some(index) => Err(format!("definition {} does not fit this puzzle", index + 1)),
        None => Ok(()),
    }
}

/// Whether a stored event is no step, and only says what later steps refer to.
fn is_definition(stored: &Value) -> bool {
    stored[0] == "implied-sum" || stored[0] == "helpers"
}

/// Whether a conflict names a cause that its graph lacks.
fn has_unknown_cause(step: &Value) -> bool {
    let is_unknown = |cause: &Value| cause.as_u64().is_none_or(|node| step[1].get(node as usize).is_none());
    step[0] == "conflict" && step[2].as_array().into_iter().flatten().any(is_unknown)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board() -> Board {
        "...4.2.1....2...".parse().unwrap()
    }

    #[test]
    fn each_event_is_stored_as_the_manual_says_and_passes_the_check() {
        let (holds, lacks, helper) =
            (Literal::Choice(0, 1, true), Literal::Choice(1, 3, false), Literal::Helper(70, false));
        let graph = [
            Implication { literal: holds, level: 1, causes: vec![], learnt: None },
            Implication { literal: helper, level: 1, causes: vec![0], learnt: Some(2) },
        ];
        let technique = Event::Technique {
            name: "x-wing",
            rating: 3.2,
            text: "So.",
            placements: &[],
            eliminations: &[(2, 3)],
            cells: &[0, 1],
            candidates: &[(0, 3)],
            links: &[ChainLink { from: (0, 3), to: (1, 3), strong: true }],
        };
        let pairs = [
            (Event::Guess { cell: 0, digit: 1, untried: 1, house: None }, json!(["guess", 0, 1, 1])),
            (Event::Guess { cell: 0, digit: 1, untried: 1, house: Some(4) }, json!(["guess", 0, 1, 1, 4])),
            (Event::Deduce { cell: 2, digit: 2, reason: Reason::Learnt(7) }, json!(["deduce", 2, 2, ["learnt", 7]])),
            (Event::Fail(Cause::Rule(3)), json!(["fail", ["rule", 3]])),
            (
                Event::Relaxation(&[(0, 1, 0.33333), (1, 3, 1.00001)]),
                json!(["relaxation", [[0, 1, 0.333], [1, 3, 1.0]]]),
            ),
            (
                technique,
                json!(["technique", "x-wing", 3.2, "So.", [], [[2, 3]], [0, 1], [[0, 3]], [[[0, 3], [1, 3], true]]]),
            ),
            (Event::Decide { literal: lacks, level: 3 }, json!(["decide", [1, -3], 3])),
            (
                Event::Conflict { graph: &graph, causes: &[0, 1], learnt: None, owner: Some(Owner::Cage(2)) },
                json!(["conflict", [[[0, 1], 1, []], [-70, 1, [0], 2]], [0, 1], null, ["cage", 2]]),
            ),
            (Event::Learn { number: 3, clause: &[lacks, helper] }, json!(["learn", 3, [[1, -3], -70]])),
            (Event::Backjump(1), json!(["backjump", 1])),
            (Event::Restart, json!(["restart"])),
            (Event::Branch { literal: holds, share: 0.5, untried: 1 }, json!(["branch", [0, 1], 0.5, 1])),
        ];
        let (written, expected): (Vec<_>, Vec<_>) =
            pairs.into_iter().map(|(event, json)| (write(event, &board()), json)).unzip();
        assert_eq!(written, expected);
        assert_eq!(check(&written, &board()), Ok(()));
    }

    #[test]
    fn a_definition_must_fit_and_be_no_step() {
        let sum = write(Event::ImpliedSum { name: Owner::Rule(1), terms: &[(0, 1), (5, -1)], total: -2 }, &board());
        assert_eq!(sum, json!(["implied-sum", ["rule", 1], [[0, 1], [5, -1]], -2]));
        assert_eq!(check_definitions(&[sum], &board()), Ok(()));
        for wrong in [json!(["implied-sum", ["cage", 0], [[16, 1]], 3]), json!(["restart"])] {
            assert!(check_definitions(&[wrong], &board()).is_err());
        }
    }

    #[test]
    fn a_step_that_does_not_fit_is_refused() {
        for step in [
            json!(["guess", 0, 1, 1, 12]),
            json!(["guess", 0, 1]),
            json!(["decide", [0, -5], 1]),
            json!(["decide", 0, 1]),
            json!(["conflict", [[[0, 1], 1, [0]]], [0]]),
            json!(["conflict", [[[0, 1], 1, []]], [1]]),
            json!(["backjump", 0]),
            json!(["helpers", ["cage", 0], 65, 70]),
        ] {
            assert!(check(std::slice::from_ref(&step), &board()).is_err(), "{step}");
        }
    }
}
