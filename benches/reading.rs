//! What it costs to read one puzzle in each common form. `cargo bench --bench reading` runs it.

use std::io::Write;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_arena::{Board, read_boards};

/// Enough puzzles to hide the cost of opening the file.
const PUZZLES: usize = 2000;

/// The rows of a board, each as the pattern with its `#`s replaced by the cells.
fn rows(board: &Board, pattern: &str) -> Vec<String> {
    let fill =
        |row: &[char]| row.iter().fold(pattern.to_owned(), |text, cell| text.replacen('#', &cell.to_string(), 1));
    board.to_string().chars().collect::<Vec<_>>().chunks(9).map(fill).collect()
}

/// The same rows with a rule between the bands.
fn bands(board: &Board, pattern: &str, rule: &str) -> String {
    rows(board, pattern).chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(rule)
}

fn framed(board: &Board) -> String {
    let rule = "+-------+-------+-------+\n";
    format!("{rule}{}{rule}", bands(board, "| # # # | # # # | # # # |\n", rule))
}

fn numbers(digits: &[u8]) -> String {
    format!("{digits:?}").replace(' ', "")
}

/// A form's name, the header of its file, and how it writes a puzzle.
type Form = (&'static str, &'static str, fn(&Board) -> String);

const FORMS: [Form; 13] = [
    ("line", "", Board::to_string),
    ("named-line", "", |board| format!("{board} # a name")),
    ("csv", "id,puzzle,rating\n", |board| format!("7,{board},2.5")),
    ("grid", "", |board| rows(board, "#########\n").concat()),
    ("titled-grid", "", |board| format!("Grid 01\n{}", rows(board, "#########").join("\n"))),
    ("spaced-grid", "", |board| rows(board, "# # # # # # # # #\n").concat().replace('.', "_")),
    ("ruled-grid", "", |board| bands(board, "# # # | # # # | # # #\n", "------+-------+------\n")),
    ("framed-grid", "", framed),
    ("spreadsheet-grid", "", |board| rows(board, "#,#,#,#,#,#,#,#,#\n").concat().replace('.', "")),
    // A label on each row leaves the grid to the general reader of grids.
    ("guessed-grid", "", |board| rows(board, "row: # # # # # # # # #\n").concat()),
    ("our-json", "", |board| format!(r#"{{"board_version":1,"box":"3x3","givens":{}}}"#, numbers(board.givens()))),
    ("json-string", "", |board| format!(r#"{{"id": 7, "puzzle": "{board}", "rating": 2.5}}"#)),
    ("json-rows", "", |board| {
        format!(r#"{{"grid": [{}]}}"#, board.givens().chunks(9).map(numbers).collect::<Vec<_>>().join(","))
    }),
];

fn reading(criterion: &mut Criterion) {
    let boards = read_boards("@minimal").expect("this set is built in");
    let mut group = criterion.benchmark_group("reading");
    group.throughput(Throughput::Elements(PUZZLES as u64));
    for (name, header, write) in FORMS {
        let puzzles: String = boards.iter().cycle().take(PUZZLES).map(|board| write(board) + "\n").collect();
        let mut file = tempfile::NamedTempFile::new().expect("the temporary folder can be written");
        write!(file, "{header}{puzzles}").expect("the temporary folder has room");
        let read = || read_boards(file.path()).expect("each form can be read");
        assert_eq!(read().len(), PUZZLES);
        group.bench_function(name, |bencher| bencher.iter(read));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = reading
}
criterion_main!(benches);
