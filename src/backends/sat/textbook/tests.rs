//! Tests of the textbook clause learner: a worked example, truth tables, and the steps that it reports.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::{ClauseStore, Listener, Moment, Switches, TextbookLearner, Trail};
use crate::support::random::Random;
use crate::{Event, Literal, Reason, Run, Status, Task, read_boards, solver};

/// Keeps each learnt clause, and the level that the search then returns to.
#[derive(Default)]
struct LearntClauses(Vec<(Vec<i32>, usize)>);

impl Listener for LearntClauses {
    type Interruption = Infallible;

    fn hear(&mut self, moment: Moment<'_>, trail: &Trail, _: &ClauseStore) -> Result<(), Infallible> {
        match moment {
            Moment::Learnt { clause, .. } => self.0.push((clause.iter().map(|l| l.to_dimacs()).collect(), 0)),
            Moment::Backjumped => self.0.last_mut().unwrap().1 = trail.level(),
            _ => {}
        }
        Ok(())
    }
}

fn learner_of(variables: usize, clauses: &[impl AsRef<[i32]>], switches: Switches) -> TextbookLearner {
    let mut learner = TextbookLearner::new(variables, variables, switches);
    for clause in clauses {
        learner.add(clause.as_ref());
    }
    learner
}

/// The decisions are 1, 2 and 3. The last forces 4, which with 1 forces both 5 and 6, and those clash.
#[test]
fn the_worked_example_learns_and_jumps_as_each_switch_says() {
    let clauses: [&[i32]; 4] = [&[-3, 4], &[-4, -1, 5], &[-4, 6], &[-5, -6]];
    for (switches, expected) in [
        (Switches::ALL_ON, (vec![-4, -1], 1)),
        (Switches { first_uip: false, ..Switches::ALL_ON }, (vec![-3, -1], 1)),
        (Switches { backjump: false, ..Switches::ALL_ON }, (vec![-4, -1], 2)),
    ] {
        let mut notes = LearntClauses::default();
        assert!(matches!(learner_of(6, &clauses, switches).solve(&mut notes), Ok(Some(_))));
        assert_eq!(notes.0[0], expected);
    }
}

#[test]
fn every_mix_of_switches_counts_the_models_that_a_truth_table_does() {
    const VARIABLES: usize = 10;
    let mut random = Random::new(1);
    for mix in (0..32).cycle().take(320) {
        let on = |bit: u32| mix >> bit & 1 == 1;
        let switches = Switches {
            watches: on(0),
            first_uip: on(1),
            backjump: on(2),
            activity: on(3),
            restarts: on(4),
            ..Switches::ALL_ON
        };
        let mut literal = || (1 + random.below(VARIABLES) as i32) * [1, -1][random.below(2)];
        let clauses: Vec<[i32; 3]> = (0..34).map(|_| [literal(), literal(), literal()]).collect();
        let holds = |row: i32, literal: i32| (row >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
        let is_model = |&row: &i32| clauses.iter().all(|clause| clause.iter().any(|&literal| holds(row, literal)));

        let (mut learner, mut count) = (learner_of(VARIABLES, &clauses, switches), 0);
        while let Ok(Some(model)) = learner.solve(&mut LearntClauses::default()) {
            assert!(is_model(&model.iter().filter(|&&literal| literal > 0).map(|literal| 1 << (literal - 1)).sum()));
            learner.add(&model.iter().map(|literal| -literal).collect::<Vec<_>>());
            count += 1;
        }
        assert_eq!(count, (0..1 << VARIABLES).filter(is_model).count(), "{switches:?} {clauses:?}");
    }
}

fn negated(literal: Literal) -> Literal {
    match literal {
        Literal::Choice(cell, digit, holds) => Literal::Choice(cell, digit, !holds),
        Literal::Helper(variable, holds) => Literal::Helper(variable, !holds),
    }
}

#[test]
fn the_steps_show_each_conflict_with_a_cut_that_is_its_learnt_clause() {
    let board = &read_boards("@famous").unwrap()[2];
    for options in ["", ":first-uip=off", ":backjump=off", ":watches=off:activity=off", ":encoding=extended"] {
        let solver = solver(&format!("sat:engine=textbook{options}")).unwrap();
        let (mut cut, mut learnt, mut decisions, mut prunings) = (Vec::new(), 0, 0, 0);
        let mut watch = |event: Event| {
            match event {
                Event::Decide { .. } => decisions += 1,
                Event::Conflict { graph, .. } => {
                    let sources = graph.iter().filter(|node| node.causes.is_empty() && node.level > 0);
                    cut = sources.map(|node| negated(node.literal)).collect();
                }
                Event::Learn { number, clause } => {
                    learnt += 1;
                    assert_eq!((number, clause.len()), (learnt, cut.len()));
                    assert!(clause.iter().all(|literal| cut.contains(literal)));
                }
                Event::Deduce { reason: Reason::Learnt(number), .. }
                | Event::Eliminate { reason: Reason::Learnt(number), .. } => {
                    assert!(number <= learnt);
                    prunings += usize::from(number < learnt);
                }
                _ => {}
            }
            ControlFlow::Continue(())
        };
        let watched = Run::new(&Task::new()).observed(&mut watch).solve(&*solver, board);
        assert_eq!(watched.status(), Status::Unique);
        assert_eq!(
            (watched.counter("conflicts"), watched.counter("decisions")),
            (Some(learnt as u64), Some(decisions))
        );
        assert!(prunings > 0, "no older clause pruned with `{options}`");
        assert!(watched.counters().eq(solver.solve(board, &Task::new()).counters()));
    }
}
