//! `convert`, and the flags that steer reading.

use crate::common::{NEWSPAPER, arena, arena_fed};

const SMALL: &str = "1.3434.221.34321";

#[test]
fn a_grid_is_written_in_a_frame() {
    let frame =
        "+-----+-----+\n| 1 . | 3 4 |\n| 3 4 | . 2 |\n+-----+-----+\n| 2 1 | . 3 |\n| 4 3 | 2 1 |\n+-----+-----+\n";
    assert_eq!(arena(&["convert", SMALL, "--to", "grid"]).stdout, frame);
}

#[test]
fn names_counts_and_solutions_survive_every_form() {
    let line = format!("{SMALL}:1:1234341221434321 # Ann's first\n{}\n", NEWSPAPER.replace('0', "."));
    let mut text = line.clone();
    for form in ["grid", "json", "line"] {
        text = arena_fed(&["convert", "-", "--to", form], text).stdout;
    }
    assert_eq!(text, line);
    assert_eq!(arena_fed(&["convert", "-", "--bare"], line).stdout.lines().next(), Some(SMALL));
}

#[test]
fn what_a_form_cannot_hold_is_refused() {
    for (flag, value, cause) in [("--rules", "diagonal", "rules"), ("--box", "1x4", "1x4 boxes")] {
        let ran = arena(&["convert", SMALL, flag, value, "--to", "line"]);
        assert_eq!((ran.code, &*ran.stdout), (2, ""));
        assert!(ran.stderr.contains(&format!("a line cannot hold this puzzle's {cause}; use `--to json`")), "{ran:?}");
    }
}

#[test]
fn the_rules_flag_reaches_the_solver() {
    // Of the 288 grids of the 4x4 board, 48 have both diagonals whole.
    let json = arena(&["convert", "................", "--rules", "diagonal", "--to", "json"]).stdout;
    let ran = arena(&["solve", json.trim(), "--limit", "all", "--format", "json"]);
    assert_eq!(ran.json()["count"], 48);
}

#[test]
fn an_unknown_rule_is_refused_by_name() {
    let ran = arena(&["convert", SMALL, "--rules", "anti-king,lockout"]);
    assert!(ran.code == 2 && ran.stderr.contains("the rule `lockout` is not supported"), "{ran:?}");
}

#[test]
fn a_link_that_is_written_solves_as_an_argument() {
    let thermometer = r#"{"board_version": 1, "givens": "................", "rules": [{"thermometer": ["r1c1", "r1c2", "r1c3", "r1c4"]}]}"#;
    let link = arena(&["convert", thermometer, "--to", "link"]).stdout;
    assert!(link.starts_with("https://www.f-puzzles.com/?load=N4Ig"), "{link}");
    // The thermometer fixes the first row, which leaves 288 / 4! grids.
    let ran = arena(&["solve", link.trim(), "--limit", "all", "--format", "json"]);
    assert_eq!((ran.json()["count"].as_u64(), &*ran.stderr), (Some(12), ""));
}

#[test]
fn what_is_passed_over_earns_one_warning_and_strict_refuses_it() {
    let text = format!("{{\"puzzle\": \"{SMALL}\", \"toroidal\": true}}\n").repeat(3);
    let warning = "warning: stdin: passed over `toroidal` on line 1, which may bear on a puzzle\n";
    for command in [&["solve", "-"][..], &["convert", "-", "--puzzle", "2"]] {
        let ran = arena_fed(command, &*text);
        assert_eq!((ran.code, &*ran.stderr), (0, warning));
    }
    let ran = arena_fed(&["solve", "-", "--strict"], text);
    assert_eq!((ran.code, &*ran.stdout), (2, "invalid\ninvalid\ninvalid\n"));
}

#[test]
fn a_damaged_puzzle_stops_it_with_the_place_and_the_cause() {
    let ran = arena_fed(&["convert", "-"], format!("{NEWSPAPER}\n{}\n{NEWSPAPER}\n", &NEWSPAPER[1..]));
    assert_eq!((ran.code, ran.stdout.lines().count()), (2, 1));
    assert_eq!(ran.stderr, "error: stdin:2: this line has 80 cells, and the lines before it have 81\n");
}

#[test]
fn the_output_of_solve_and_generate_is_input() {
    for shape in ["2x2", "2x3", "3x2", "3x3"] {
        let generate =
            |format| arena(&["generate", "--box", shape, "--count", "20", "--seed", "1", "--format", format]).stdout;
        let as_json = |text: &str| arena_fed(&["convert", "-", "--to", "json", "--bare"], text).json_lines();
        let puzzles = as_json(&generate("json"));
        assert_eq!(puzzles.len(), 20);
        assert_eq!([as_json(&generate("line")), as_json(&generate("grid"))], [puzzles.clone(), puzzles]);
        for format in ["line", "grid", "json"] {
            let answers = arena_fed(&["solve", "-", "--format", format], generate("line")).stdout;
            assert_eq!(as_json(&answers).len(), 20, "{answers}");
        }
    }
}

#[test]
fn a_model_is_of_one_puzzle_in_an_encoding_that_its_form_has() {
    let refusal = |flags: &[&str]| arena(&[&["convert", "@easy", "--to"], flags].concat()).stderr;
    assert!(refusal(&["dimacs"]).contains("pick it with --puzzle N"));
    assert!(refusal(&["lp", "--puzzle", "101"]).contains("there is no puzzle 101; the last is number 100"));
    assert!(refusal(&["lp", "--puzzle", "1", "--encoding", "minimal"]).contains("the choices are reduced, full"));
    let minimal = arena(&["convert", &"0".repeat(81), "--to", "dimacs", "--encoding", "minimal"]);
    assert!(minimal.stdout.contains("\np cnf 729 8829\n"));
}

#[test]
fn a_list_of_numbers_is_the_solution_of_a_large_puzzle_in_any_form() {
    let solution: Vec<usize> = (0..256).map(|cell| (cell / 16 * 4 + cell / 64 + cell) % 16 + 1).collect();
    let record = serde_json::json!({"iss": ".Shape~16x16.~R1C1_1", "solution": solution});
    let read = arena_fed(&["convert", "-", "--to=json"], record.to_string()).json();
    assert_eq!(read["solution"], record["solution"]);
}

#[test]
fn the_words_of_a_web_address_are_no_prose_about_rules() {
    let draft = "# From https://example.org/clues-in-blue-cells\n12..............\n";
    assert_eq!(arena_fed(&["convert", "-", "--strict"], draft).code, 0);
}
