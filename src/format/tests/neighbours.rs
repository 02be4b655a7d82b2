//! What stands around a puzzle: its name, its solution, comments, and grids that are damaged or are maps.

use serde_json::json;

use super::*;

#[test]
fn a_quoted_name_is_read_whole() {
    let name = |text: String| only(&text).notes.name().unwrap().to_owned();
    assert_eq!(name(format!("name,puzzle\n\"say \"\"hi\"\", Ann\",{DOTS}")), "say \"hi\", Ann");
    assert_eq!(name(format!("\"say \"\"hi\"\"\",{DOTS}")), "say \"hi\"");
    assert_eq!(name(format!("name,puzzle\n\"two\n# lines\",{DOTS}")), "two # lines");
    for text in [
        format!("name,puzzle\nAnn’s “best” – 1,{DOTS}"),
        format!("{DOTS} Ann’s “best” – 1"),
        format!("Ann’s “best” – 1\n{}", rows(DOTS).join("\n")),
    ] {
        assert_eq!(name(text), "Ann’s “best” – 1");
    }
    assert_reads(&[format!("name,puzzle\na,\"{}\"", rows(DOTS).join("\n"))], &[DOTS]);
    assert_reads(&[format!("name,puzzle\n\"open,{DOTS}\nb,{SPARSE}\n")], &[DOTS, SPARSE]);
}

#[test]
fn a_solution_is_no_further_puzzle() {
    let puzzle = unsolved();
    let [grid, solved] = [&*puzzle, FULL].map(|line| banded(line, " # # # | # # # | # # #", "-------|-------|-------"));
    let texts = [
        format!("{grid}\n\n{solved}\n\nNumber of Givens: 63\nDifficulty: Simple\n"),
        format!("{puzzle}\n{FULL}\nNumber of Givens: 63\n"),
        format!("Puzzle:\n{puzzle}\nSolution:\n{FULL}\n"),
        format!("{grid}\nThe solved grid\n{FULL}\n"),
        format!("puzzle = {:?}\nsolution = {:?}\n", table(&puzzle), table(FULL)),
    ];
    for text in texts.into_iter().chain([format!("{}\n", json!([[puzzle, FULL]]))]) {
        assert_reads(&[text.repeat(2)], &[&puzzle, &puzzle]);
        // A batch takes runs of plain lines by a short cut.
        let batch = PuzzleStream::of_text(&text.repeat(2), &ReadOptions::default()).read_batch(9);
        let solutions: Vec<_> = batch.entries.iter().map(|notes| notes.as_ref().unwrap().solution()).collect();
        assert_eq!(solutions, [Some(&digits(FULL)[..]); 2], "{text}");
    }
    assert_reads(&[format!("{puzzle}\n{FULL}\n"), format!("{puzzle}\n{FULL} already solved\n")], &[&puzzle, FULL]);
}

#[test]
fn a_grid_in_a_comment_is_no_puzzle() {
    let (grid, full) = (rows(DOTS).join("\n"), rows(FULL).join("\n"));
    let by_line = ["$ ", "; ", ";", "! ", "-- ", "% "]
        .map(|sign| format!("{grid}\n{sign}{}\n", full.replace('\n', &format!("\n{sign}"))));
    assert_reads(&by_line, &[DOTS]);
    assert_reads(&[format!("/*\n{full}\n*/\n{grid}"), format!("{grid}\n<!--\n{full}\n-->")], &[DOTS]);
    assert_reads(&[format!("$ solve {DOTS}")], &[DOTS]);
}

#[test]
fn a_text_cut_inside_its_last_grid_says_so() {
    for (first, last) in [(zeros(), zeros()), (DOTS.into(), DOTS.into())] {
        let (first, last) = (format!("Grid 01\n{}\nGrid 02\n", rows(&first).join("\n")), rows(&last).join("\n"));
        for kept in 1..last.len() {
            let read = entries(&format!("{first}{}", &last[..kept]));
            assert!(matches!(&read[..], [Ok(_), Err(_)]), "{kept}: {:?}", summary(&read));
        }
    }
    assert_reads(&[format!("{DOTS}\n{}", ".......1.4.........2...........5.4.6")], &[DOTS, "this line has 36 cells"]);
    assert_reads(&[format!("{}\n\n008", rows(&zeros()).join("\n"))], &[DOTS, "ends inside the first row"]);
}

#[test]
fn a_row_too_many_or_too_few_leaves_no_verdict_on_a_shifted_grid() {
    let (grid, refused) = (rows(DOTS).join("\n"), "may not be the puzzle that was meant");
    for end in ["", "\n"] {
        assert_settles(&format!("{}\n{grid}{end}", &DOTS[..9]), &[refused, "line 10: this grid has 10 rows"]);
    }
    assert_settles(&format!("{}\n{grid}\n{grid}\n", &grid[10..]), &[refused, refused, "has 8 rows of 9 cells"]);
    let eight = separated(DOTS, " ", ".").lines().skip(1).collect::<Vec<_>>().join("\n");
    assert_settles(&format!("1 2 3 4 5 6 7 8 9\n{eight}\n"), &["the look of a header"]);
}

#[test]
fn a_long_run_of_grids_is_judged_only_as_far_as_it_is_known_to_be_aligned() {
    let verdicts = |text: String| entries_with(&text, &ReadOptions::new()).iter().flatten().count();
    let [unique, sparse] = [DOTS, SPARSE].map(|line| rows(line).join("\n") + "\n");
    assert_eq!(verdicts(sparse.repeat(20)), 20);
    assert_eq!(verdicts(unique.repeat(300)), 300);
    assert_eq!(verdicts(sparse.repeat(300)[10..].into()), 0);
}

#[test]
fn a_slip_in_one_puzzle_casts_no_doubt_on_the_others() {
    let grid = rows(SPARSE).join("\n");
    assert_settles(&format!("{SPARSE}\n{}\n{SPARSE}\n", &DOTS[..50]), &[SPARSE, "50 cells", SPARSE]);
    assert_settles(&format!("{grid}\n\n{}\n\n{grid}\n", grid.replacen("3.2", "32", 1)), &[SPARSE, "8 cells", SPARSE]);
    assert_settles(&format!("{grid}\n\n{}\n", grid.replacen('3', "z", 1)), &[SPARSE, "the letter `Z`"]);
}

#[test]
fn a_map_beside_a_puzzle_leaves_no_verdict_on_that_puzzle() {
    let map = "000222222000002212031111118331614448333664488366644588366744558367755558777777558";
    let lettered: String = map.bytes().map(|label| char::from(label - b'0' + b'p')).collect();
    let doubted = "the look of a map";
    assert_settles(&format!("{DOTS}\n{SPARSE}\n{map}\n"), &[DOTS, doubted, doubted]);
    assert_settles(&format!("{}\n{}\n", rows(map).join("\n"), rows(SPARSE).join("\n")), &[doubted, doubted]);
    assert_settles(&format!("{}\n\n{}\n", rows(SPARSE).join("\n"), rows(&lettered).join("\n")), &["numbers or labels"]);
    let stripes: String = ('1'..='9').flat_map(|digit| [digit; 9]).collect();
    assert_settles(&stripes, &[&stripes]);
}

#[test]
fn a_header_states_the_box_shape() {
    let grid = "1 . . . . .\n. . . . . .\n. . . . . .\n".to_owned() + &". . . . . .\n".repeat(3);
    for (header, shape) in [("6 3 2", "3x2"), ("6 2 3", "2x3"), ("3 2", "3x2"), ("6 6", "2x3"), ("6", "2x3")] {
        let text = format!("{header}\n{grid}");
        assert_eq!((only(&text).board.shape().to_string(), warnings(&text)), (shape.into(), String::new()));
    }
    assert_doubted(&["3\n2\n", "box height 3\n", "% block_rows = 3\n"].map(|above| above.to_owned() + &grid), "side");
    assert_settles(&format!("# with 3x2 boxes\n{grid}"), &["give `box=3x2`"]);
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    let is_gap = |along: usize, across: usize| (9..12).contains(&along) && !(6..15).contains(&across);
    let samurai = |gap: &str| {
        let cell = |row: usize, column: usize| match is_gap(row, column) || is_gap(column, row) {
            true => gap.to_owned(),
            false => format!("{} ", &DOTS[(row * 21 + column) % 81..][..1]),
        };
        (0..21).map(|row| (0..21).map(|column| cell(row, column)).collect::<String>() + "\n").collect::<String>()
    };
    assert_reads(&[samurai(". "), samurai("  ")], &["samurai"]);
    assert_reads(
        &["c a formula\np cnf 729 3\n1 2 0\n", "132 0\n148 0\n219 0\n", "-1 -2 0\n-1 -3 0\n-2 -3 0\n"],
        &["DIMACS"],
    );
    assert_reads(
        &["16 1,1 1,2 1,3\n7 1,4\n", "10 = r1c1 + r1c2\n", "(0,0) (0,1): 3\n", "12: A1 A2 B1\n"],
        &["cages of a killer"],
    );
    assert_reads(&["3x3:a4c5d9c2_8i3_9_3_5m7_2_4c7c8a1b5a9", "9j:a4c5d9,aa_b_c", "3x3db#529619113385357"], &["Solo"]);
    assert_reads(&["https://example.org/sudoku?id=7", "https://cracking-the-cryptic.web.app/sudoku/Ab3d"], &["link"]);
    assert_eq!(warnings(&format!("From https://example.org/sudoku\n{SPARSE}")), "");
}
