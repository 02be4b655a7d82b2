//! Canonical forms. `BENCH_SETS=a.txt,b.txt` measures those files instead of the built-in cases.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_arena::{Board, Task, read_boards, solver};

/// With fewer boards than this, the processor would learn the branches of each.
const BOARDS: usize = 10_000;

fn sets() -> Vec<(String, Vec<Board>)> {
    let read = |name: &str| read_boards(name).unwrap_or_else(|error| panic!("{error}"));
    if let Ok(names) = std::env::var("BENCH_SETS") {
        return names.split(',').map(|name| (name.into(), read(name))).collect();
    }
    let isomorphs = |boards: Vec<Board>, count| {
        boards.iter().cycle().zip(0..).take(count).map(|(board, seed)| board.isomorph(seed)).collect()
    };
    let auto = solver("auto").expect("it is built in");
    let filled = |board: &Board| Board::new(board.rules().clone(), auto.solve(board, &Task::new()).solution()?).ok();
    let mut sets =
        Vec::from(["@minimal", "@easy", "@6x6", "@killer"].map(|name| (name.into(), isomorphs(read(name), BOARDS))));
    sets.push(("full grids".into(), isomorphs(read("@minimal").iter().filter_map(filled).collect(), BOARDS / 10)));
    sets
}

fn canonical_forms(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("canonical");
    for (name, boards) in sets() {
        group.throughput(Throughput::Elements(boards.len() as u64));
        group.bench_function(name, |bencher| {
            bencher.iter(|| boards.iter().filter(|board| black_box(board.canonical()).is_ok()).count());
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = canonical_forms
}
criterion_main!(benches);
