//! Building benchmark sets with `convert`.

use std::collections::HashSet;
use std::fs;

use crate::common::{arena, arena_fed, arena_in};

const SOLVED: &str = "id,puzzle,solution,rating\np0,1.3434.221.34321,1234341221434321,2.5\n";

fn lines(arguments: &[&str], input: &str) -> Vec<String> {
    let ran = arena_fed(&[&["convert", "-"], arguments].concat(), input);
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.stdout.lines().map(String::from).collect()
}

fn minimal_puzzles() -> Vec<String> {
    arena(&["convert", "@minimal", "--bare"]).stdout.lines().take(60).map(String::from).collect()
}

#[test]
fn isomorphs_differ_and_have_one_canonical_form_on_any_number_of_threads() {
    let puzzles = minimal_puzzles().join("\n");
    let isomorphs = lines(&["--isomorphs", "20", "--seed", "3", "--threads", "1"], &puzzles);
    assert_eq!(isomorphs.iter().collect::<HashSet<_>>().len(), 1200);
    assert_eq!(lines(&["--isomorphs", "20", "--seed", "3", "--threads", "3"], &puzzles), isomorphs);
    assert_ne!(lines(&["--isomorphs", "20"], &puzzles), isomorphs);
    let forms = lines(&["--canonical"], &puzzles).into_iter().flat_map(|form| vec![form; 20]);
    assert_eq!(lines(&["--canonical"], &isomorphs.join("\n")), Vec::from_iter(forms));
}

#[test]
fn distinct_and_without_keep_order_and_orientation() {
    let puzzles = minimal_puzzles();
    let isomorphs = lines(&["--isomorphs", "7"], &puzzles.join("\n"));
    let firsts: Vec<String> = isomorphs.iter().step_by(7).cloned().collect();
    assert_eq!(lines(&["--distinct"], &isomorphs.join("\n")), firsts);

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("train.txt"), puzzles[..45].join("\n")).unwrap();
    fs::write(folder.path().join("test.txt"), isomorphs.join("\n")).unwrap();
    let ran = arena_in(folder.path(), &["convert", "test.txt", "--without", "train.txt", "--distinct"]);
    assert_eq!(ran.stdout.lines().collect::<Vec<_>>(), firsts[45..]);
    let tally =
        "kept 15 of 420 puzzles; dropped 315 with an isomorph in train.txt; dropped 90 with an earlier isomorph\n";
    assert_eq!(ran.stderr, tally);
    let ran = arena_in(folder.path(), &["convert", "test.txt", "--without", "train.txt", "--isomorphs", "3"]);
    assert_eq!(ran.stdout.lines().count(), 15 * 7 * 3);
}

#[test]
fn a_stated_solution_is_turned_with_its_puzzle() {
    for flags in [&["--isomorphs", "5"][..], &["--canonical"]] {
        for row in &lines(&[flags, &["--to", "csv"]].concat(), SOLVED)[1..] {
            let [id, puzzle, solution, rating] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
            assert_eq!((id, rating), ("p0", "2.5"));
            assert_eq!(arena(&["solve", puzzle, "--format", "line"]).stdout.trim(), solution);
        }
    }
}

#[test]
fn a_full_grid_under_any_other_name_is_turned_too() {
    let puzzle = &minimal_puzzles()[0];
    let solution_of = |puzzle: &str| arena(&["solve", puzzle, "--format", "line"]).stdout.trim().to_owned();
    for (name, flag) in [("label", "--canonical"), ("y_true", "--isomorphs=1")] {
        let row = &lines(&[flag, "--to", "csv"], &format!("puzzle,{name}\n{puzzle},{}\n", solution_of(puzzle)))[1];
        let turned = row.split(',').find(|cell| cell.contains('.')).unwrap();
        assert!(turned != puzzle && row.contains(&solution_of(turned)), "{row}");
    }
}

#[test]
fn a_board_with_no_canonical_form_is_refused_by_its_line() {
    let ran = arena_fed(&["convert", "-", "--distinct"], format!("1.3434.221.34321\n\n1{}\n", ".".repeat(255)));
    assert!(ran.code == 2 && ran.stderr.contains("stdin:3: there is no canonical form for a classic 16x16"), "{ran:?}");
}

#[test]
fn a_table_has_the_columns_of_every_row_and_runs_no_formula() {
    assert_eq!(lines(&["--to", "csv"], SOLVED).join("\n") + "\n", SOLVED);
    let objects = r#"{"puzzle": "1.3434.221.34321", "rating": -1.5}
        {"puzzle": "1.3434.221.3432.", "name": "=1+1", "source": "a, b"}"#;
    let table = ["id,puzzle,rating,source", ",1.3434.221.34321,-1.5,", "'=1+1,1.3434.221.3432.,,\"a, b\""];
    assert_eq!(lines(&["--to", "csv"], objects), table);
}

#[test]
fn an_array_holds_the_givens_or_the_solutions() {
    let array = |flags: &[&str]| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_sudoku-arena"));
        command.args(["convert", "-", "--to", "npy"]).args(flags).write_stdin(SOLVED).output().unwrap().stdout
    };
    let givens = array(&[]);
    assert!(
        givens.starts_with(b"\x93NUMPY\x01\x00v\x00{'descr': '|u1', 'fortran_order': False, 'shape': (1, 4, 4), }")
    );
    assert_eq!(givens[127..], [b'\n', 1, 0, 3, 4, 3, 4, 0, 2, 2, 1, 0, 3, 4, 3, 2, 1]);
    assert_eq!(arena_fed(&["convert", "-"], givens).stdout, "1.3434.221.34321\n");
    assert_eq!(array(&["--solutions"])[128..], [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]);
    let ran = arena(&["convert", "1.3434.221.34321", "--rules", "diagonal", "--to", "npy"]);
    assert!(ran.code == 2 && ran.stderr.contains("an array cannot hold this puzzle's rules"), "{ran:?}");
}

#[test]
fn a_picture_shows_each_puzzle_under_its_name_as_text() {
    let picture = lines(&["--to", "svg"], "1.3434.221.34321 # <b>&\n1.3434.221.3432. # second\n").concat();
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let texts: Vec<&str> = picture.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect();
    assert_eq!((texts[0], texts[14], texts.len()), ("<b>&", "second", 2 + 13 + 12));
}

#[test]
fn compare_counts_the_isomorphs_in_a_set_as_one_base_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let isomorphs = lines(&["--isomorphs", "10"], &minimal_puzzles()[..4].join("\n")).join("\n");
    fs::write(folder.path().join("answers.txt"), arena_fed(&["solve", "-", "--format", "line"], &*isomorphs).stdout)
        .unwrap();
    fs::write(folder.path().join("set.txt"), isomorphs).unwrap();
    let flags = ["--solvers", "dlx,candidates", "--answers", "m=answers.txt", "--timeout", "60s", "--format", "json"];
    let report = arena_in(folder.path(), &[&["compare", "set.txt"], &flags[..]].concat()).json();
    assert_eq!([&report["puzzles"], &report["lead"]["bases"], &report["solvers"][2]["base_puzzles"]], [40, 4, 4]);
}
