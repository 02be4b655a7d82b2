//! Solvers that are wrong on purpose. Most misbehave on one puzzle only, so that the rest of the run shows too.

use std::hint::{black_box, spin_loop};
use std::time::Instant;

use sudoku_arena::{Abilities, Board, Halt, Limit, Outcome, Run, Solver, Task, solver};

/// The puzzle that sets them off. It has several solutions.
pub const TRAP: &str = "12..............";

type Search = fn(&Board, &mut Run) -> Result<(), Halt>;
type Batch = fn(&WrongSolver, &[Board], &Task) -> Vec<Outcome>;

struct WrongSolver {
    name: &'static str,
    abilities: Abilities,
    on_trap: Search,
    elsewhere: Search,
    batch: Batch,
}

impl Solver for WrongSolver {
    fn name(&self) -> &str {
        self.name
    }

    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let is_trap = board.size() == 4 && board.to_string() == TRAP;
        if is_trap { (self.on_trap)(board, run) } else { (self.elsewhere)(board, run) }
    }

    fn solve_batch(&self, boards: &[Board], task: &Task) -> Vec<Outcome> {
        (self.batch)(self, boards, task)
    }
}

pub fn all() -> Vec<Box<dyn Solver>> {
    let wrong = |name, on_trap| WrongSolver {
        name,
        abilities: Abilities::classic(),
        on_trap,
        elsewhere: honest,
        batch: in_turn,
    };
    let wrong_solvers = [
        wrong("changes-a-given", |_, run| run.found(&[2, 1, 3, 4, 3, 4, 1, 2, 1, 2, 4, 3, 4, 3, 2, 1])),
        wrong("breaks-a-rule", |_, run| run.found(&[1, 2, 3, 4].repeat(4))),
        wrong("says-unsolvable", |_, _| Ok(())),
        wrong("says-unique", first_only),
        wrong("repeats-itself", |board, run| first_only(board, run).and_then(|()| first_only(board, run))),
        wrong("spoils-the-second", |board, run| {
            first_only(board, run).and_then(|()| run.found(&[1, 2, 3, 4].repeat(4)))
        }),
        wrong("panics", |_, _| panic!("out of ideas")),
        wrong("aborts", |_, _| {
            eprintln!("my last words");
            std::process::abort()
        }),
        wrong("loops", |_, _| {
            loop {
                spin_loop();
            }
        }),
        wrong("hoards", |board, run| {
            black_box(vec![1u8; 100_000_000]);
            honest(board, run)
        }),
        WrongSolver { abilities: Abilities::classic().without_refuting(), ..wrong("overreaches", |_, _| Ok(())) },
        WrongSolver { elsewhere: first_only, ..wrong("never-looks-twice", first_only) },
        WrongSolver { elsewhere: slowed, ..wrong("slowed", slowed) },
        WrongSolver {
            batch: |wrong, boards, task| in_turn(wrong, &boards[..1], task),
            ..wrong("drops-its-batch", honest)
        },
        WrongSolver {
            batch: |wrong, boards, task| in_turn(wrong, boards, &task.with_limit(Limit::FIRST)),
            ..wrong("does-less", honest)
        },
    ];
    wrong_solvers.into_iter().map(|wrong| Box::new(wrong) as _).collect()
}

fn in_turn(wrong: &WrongSolver, boards: &[Board], task: &Task) -> Vec<Outcome> {
    boards.iter().map(|board| wrong.solve(board, task)).collect()
}

fn honest(board: &Board, run: &mut Run) -> Result<(), Halt> {
    solver("candidates").unwrap().search(board, run)
}

/// Reports one solution, and claims that there is no other.
fn first_only(board: &Board, run: &mut Run) -> Result<(), Halt> {
    let outcome = solver("candidates").unwrap().solve(board, &Task::new().with_limit(Limit::FIRST));
    outcome.solution().map_or(Ok(()), |grid| run.found(grid))
}

/// `candidates`, taking 30% longer.
fn slowed(board: &Board, run: &mut Run) -> Result<(), Halt> {
    let start = Instant::now();
    let ended = honest(board, run);
    let due = start.elapsed().mul_f64(1.3);
    while start.elapsed() < due {
        spin_loop();
    }
    ended
}
