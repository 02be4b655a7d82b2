//! Tests of certificates: true claims are proved, each limit is kept, and damaged proofs are rejected.

use std::collections::BTreeSet;
use std::time::Duration;

use super::checker::{Rejection, check};
use super::{Certificate, ProofError, ProofLimits, prove, proved_count, verify};
use crate::encode::Encoding;
use crate::support::random::Random;
use crate::{Board, read_boards};

const AMPLE: ProofLimits = ProofLimits { solutions: 1, time: Duration::MAX, proof_bytes: usize::MAX };

fn hard_board() -> Board {
    read_boards("@famous").unwrap().swap_remove(2)
}

fn certificate(board: &Board) -> Certificate {
    prove(board, Encoding::Reduced, AMPLE).unwrap()
}

#[test]
fn each_encoding_proves_unique_and_unsolvable_puzzles_so() {
    let clash: Board = "11..............".parse().unwrap();
    let full: Board = "1234341221434321".parse().unwrap();
    let unsolvable = read_boards("@unsolvable").unwrap().swap_remove(0);
    for (board, count) in [(hard_board(), 1), (full, 1), (clash, 0), (unsolvable, 0)] {
        for &(name, encoding) in Encoding::NAMED {
            let Certificate { claim, formula, proof, .. } = prove(&board, encoding, AMPLE).unwrap();
            assert_eq!(claim.solutions.len(), count, "{name}");
            assert!(formula.lines().all(|line| line != "0"), "drat-trim fails on an empty clause");
            assert_eq!(verify(&board, formula, proof, Duration::MAX).unwrap().claim, claim);
        }
    }
}

#[test]
fn a_proof_deletes_only_lemmas_that_it_has_made() {
    let proof = certificate(&hard_board()).proof;
    let sorted = |line: &str| line.split(' ').map(String::from).collect::<BTreeSet<_>>();
    let mut kept = Vec::new();
    for line in proof.lines() {
        match line.strip_prefix("d ") {
            Some(lemma) => _ = kept.swap_remove(kept.iter().position(|made| *made == sorted(lemma)).unwrap()),
            None => kept.push(sorted(line)),
        }
    }
    assert!(proof.contains("\nd "));
}

#[test]
fn a_count_is_proved_exactly_or_not_at_all() {
    let empty: Board = ".".repeat(16).parse().unwrap();
    assert_eq!(proved_count(&empty, 288, Duration::MAX), Some(288));
    assert_eq!(proved_count(&empty, 287, Duration::MAX), None);
}

#[test]
fn each_limit_ends_the_proof_with_its_own_reason() {
    let reason = |board: &Board, limits| prove(board, Encoding::Reduced, limits).unwrap_err();
    assert_eq!(reason(&read_boards("@multiple").unwrap()[0], AMPLE), ProofError::TooManySolutions);
    assert_eq!(reason(&hard_board(), ProofLimits { time: Duration::ZERO, ..AMPLE }), ProofError::OutOfTime);
    let proof_bytes = certificate(&hard_board()).proof.len() - 1;
    assert_eq!(reason(&hard_board(), ProofLimits { proof_bytes, ..AMPLE }), ProofError::TooLarge);
}

#[test]
fn a_proof_that_lacks_a_needed_lemma_is_rejected() {
    let Certificate { formula, proof, .. } = certificate(&hard_board());
    let lines: Vec<&str> = proof.lines().collect();
    // The learner met its last conflict only once it had learnt the clause before.
    let shortened = [&lines[..lines.len() - 2], &["0"]].concat().join("\n");
    assert_eq!(check(&formula, &shortened, || Ok::<(), Rejection>(())), Err(Rejection::DoesNotFollow(lines.len() - 1)));
}

#[test]
fn a_proof_of_another_formula_is_rejected() {
    let (ours, other) = (certificate(&hard_board()), certificate(&hard_board().isomorph(1)));
    assert!(matches!(check(&ours.formula, &other.proof, || Ok::<(), Rejection>(())), Err(Rejection::DoesNotFollow(_))));
    assert!(verify(&hard_board(), other.formula, other.proof, Duration::MAX).is_err());
}

#[test]
fn a_certificate_does_not_hold_for_a_puzzle_with_a_given_less() {
    let (board, mut givens) = (hard_board(), hard_board().givens().to_vec());
    *givens.iter_mut().find(|digit| **digit != 0).unwrap() = 0;
    let Certificate { formula, proof, .. } = certificate(&board);
    let Err(ProofError::Rejected(reason)) = verify(&board.with_givens(&givens).unwrap(), formula, proof, Duration::MAX)
    else {
        panic!("it was accepted");
    };
    assert!(reason.contains("the formula is not the one"), "{reason}");
}

/// Unit propagation by reading every clause until nothing changes.
fn follows_plainly(clauses: &[Vec<i32>], lemma: &[i32]) -> bool {
    let mut holds: Vec<i32> = lemma.iter().map(|literal| -literal).collect();
    while !holds.iter().any(|literal| holds.contains(&-literal)) {
        let forced = clauses.iter().find_map(|clause| {
            let open: Vec<i32> = clause.iter().copied().filter(|literal| !holds.contains(&-literal)).collect();
            let first = *open.first().unwrap_or(&clause[0]);
            (open.iter().all(|&literal| literal == first) && !holds.contains(&first)).then_some(first)
        });
        let Some(forced) = forced else { return false };
        holds.push(forced);
    }
    true
}

#[test]
fn the_checker_stops_at_the_lemma_that_plain_propagation_stops_at() {
    let mut random = Random::new(1);
    let text = |clauses: &[Vec<i32>]| -> String {
        clauses
            .iter()
            .map(|clause| clause.iter().map(|literal| format!("{literal} ")).collect::<String>() + "0\n")
            .collect()
    };
    let mut accepted = 0;
    for _ in 0..2000 {
        let mut clause =
            |length| (0..length).map(|_| (1 + random.below(6) as i32) * [1, -1][random.below(2)]).collect();
        let mut clauses: Vec<Vec<i32>> = (0..24).map(|_| clause(3)).collect();
        clauses.extend([3, 2, 2, 1, 1, 0].map(clause));
        let expected = match (24..30).find(|&index| !follows_plainly(&clauses[..index], &clauses[index])) {
            Some(index) => Err(Rejection::DoesNotFollow(index - 23)),
            None => Ok(6),
        };
        accepted += usize::from(expected.is_ok());
        assert_eq!(
            check(&format!("p cnf 6 24\n{}", text(&clauses[..24])), &text(&clauses[24..]), || Ok::<(), Rejection>(())),
            expected
        );
    }
    assert!((100..1900).contains(&accepted), "{accepted}");
}
