//! Solvers that are wrong on purpose. Most misbehave on one puzzle only, so that the rest of the run shows too.

use std::hint::{black_box, spin_loop};
use std::time::Instant;

use sudoku_arena::{Abilities, Board, Halt, Limit, Outcome, Run, Solver, Task, solver};

/// The puzzle that sets them off. It has several solutions.
pub const TRAP: &str = "12..............";

type Search = fn(&Board, &mut Run) -> Result<(), Halt>;
type Batch = fn(&Rogue, &[Board], &Task) -> Vec<Outcome>;

struct Rogue {
    name: &'static str,
    abilities: Abilities,
    on_trap: Search,
    elsewhere: Search,
    batch: Batch,
}

impl Solver for Rogue {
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
    let rogue =
        |name, on_trap| Rogue { name, abilities: Abilities::classic(), on_trap, elsewhere: honest, batch: in_turn };
    let rogues = [
        rogue("changes-a-given", |_, run| run.found(&[2, 1, 3, 4, 3, 4, 1, 2, 1, 2, 4, 3, 4, 3, 2, 1])),
        rogue("breaks-a-rule", |_, run| run.found(&[1, 2, 3, 4].repeat(4))),
        rogue("says-unsolvable", |_, _| Ok(())),
        rogue("says-unique", first_only),
        rogue("repeats-itself", |board, run| first_only(board, run).and_then(|()| first_only(board, run))),
        rogue("spoils-the-second", |board, run| {
            first_only(board, run).and_then(|()| run.found(&[1, 2, 3, 4].repeat(4)))
        }),
        rogue("panics", |_, _| panic!("out of ideas")),
        rogue("aborts", |_, _| {
            eprintln!("my last words");
            std::process::abort()
        }),
        rogue("loops", |_, _| {
            loop {
                spin_loop();
            }
        }),
        rogue("hoards", |board, run| {
            black_box(vec![1u8; 100_000_000]);
            honest(board, run)
        }),
        Rogue { abilities: Abilities::classic().without_refuting(), ..rogue("overreaches", |_, _| Ok(())) },
        Rogue { elsewhere: first_only, ..rogue("never-looks-twice", first_only) },
        Rogue { elsewhere: slowed, ..rogue("slowed", slowed) },
        Rogue { batch: |rogue, boards, task| in_turn(rogue, &boards[..1], task), ..rogue("drops-its-batch", honest) },
        Rogue {
            batch: |rogue, boards, task| in_turn(rogue, boards, &task.with_limit(Limit::FIRST)),
            ..rogue("does-less", honest)
        },
    ];
    rogues.into_iter().map(|rogue| Box::new(rogue) as _).collect()
}

fn in_turn(rogue: &Rogue, boards: &[Board], task: &Task) -> Vec<Outcome> {
    boards.iter().map(|board| rogue.solve(board, task)).collect()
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
