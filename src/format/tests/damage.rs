//! A damaged puzzle is one error that names its place and cause, and its neighbours still read.

use super::*;

#[test]
fn a_damaged_line_is_one_error_between_its_neighbours() {
    let cases = [
        (DOTS[1..].to_owned(), "line 2: this line has 80 cells, and the lines before it have 81"),
        (format!("{DOTS}1 a name"), "82 cells"),
        (DOTS[..40].to_owned(), "40 cells"),
        (DOTS[..20].to_owned() + " a name", "20 cells"),
        (DOTS[..9].to_owned(), "9 cells"),
        ("123".to_owned(), "3 cells"),
        ("1...2...........".to_owned(), "16 cells"),
        (DOTS[..16].to_owned(), "16 cells"),
        (DOTS[..64].to_owned(), "holds 9"),
        (DOTS.replacen('6', "#", 1), "line 2: r2c4 holds a stray `#`"),
        (DOTS.replacen('6', "z", 1), "r2c4 holds the letter `Z`"),
        (DOTS.replacen('6', "x", 1), "r2c4 holds the letter `X`"),
        (DOTS.replacen('6', "é", 1), "r2c4 holds a stray `é`"),
        (DOTS.replacen('6', "\u{1b}", 1), "r2c4 holds a stray `\\u{1b}`"),
        (DOTS.replacen('6', " ", 1), "line 2"),
        ("z".repeat(81), "line 2"),
        (format!("{},{FULL}", &DOTS[1..]), "80 cells"),
        (format!("{DOTS} {SPARSE}"), "two puzzles"),
        ("4.3E+78".to_owned(), "a spreadsheet turned this puzzle into the number `4.3E+78`"),
        ("4,30021E+78;8,64371E+80".to_owned(), "a spreadsheet"),
    ];
    for (line, cause) in cases {
        assert_reads(&[format!("{DOTS}\n{line}\n{SPARSE}\n")], &[DOTS, cause, SPARSE]);
    }
    assert_reads(
        &[format!("{}\n{DOTS}", &DOTS[1..])],
        &["line 1: this puzzle has 80 cells, and a 9x9 board has 81", DOTS],
    );
}

#[test]
fn a_damaged_first_line_of_small_puzzles_does_not_start_a_large_grid() {
    let small = "1..2..1.3....4..";
    assert_reads(&[format!("1..7..1.3....4..\n{small}\n{small}")], &["line 1", small, small]);
}

#[test]
fn a_row_of_a_table_is_never_passed_over() {
    let cases = [
        ("2,,easy".to_owned(), "line 3: this row of the table has no puzzle"),
        ("2,#VALUE!,easy".to_owned(), "`#VALUE!` where its puzzle should be"),
        (DOTS[..13].to_owned(), "line 3: this puzzle has 13 cells"),
        ("2,4.3E+78,easy".to_owned(), "spreadsheet"),
        (format!("2,{}{},easy", &FULL[..15], "0".repeat(66)), "spreadsheet"),
        (format!("2,{},easy", &zeros()[2..]), "dropped its leading zeros"),
    ];
    for (row, cause) in cases {
        assert_reads(&[format!("id,puzzle,level\n1,{DOTS},easy\n{row}\n3,{SPARSE},hard")], &[DOTS, cause, SPARSE]);
    }
}

#[test]
fn a_spreadsheets_error_is_not_a_comment() {
    assert_reads(
        &[format!("puzzle,level\n{DOTS},1\n#N/A,2\nTotal,{FULL}1")],
        &[DOTS, "`#N/A` where its puzzle should be"],
    );
}

#[test]
fn a_damaged_row_costs_one_grid() {
    let next = rows(SPARSE).join("\n");
    for row in 0..9 {
        for (text, cause) in
            [("..8..471", "this row has 8 cells"), ("..8..471..", "this row has 10 cells"), ("..8..z71.", "`Z`")]
        {
            let mut damaged = rows(DOTS);
            damaged[row] = text;
            let texts = ["\n", "\n\n", "\nGrid 2\n"].map(|between| damaged.join("\n") + between + &next);
            assert_reads(&texts, &[cause, SPARSE]);
        }
    }
    assert_reads(
        &[separated(DOTS, ",", "").replacen(",6,", ",6", 1)],
        &["line 2: this row has 8 cells, and the others have 9"],
    );
    assert_reads(&[separated(DOTS, " ", "0").replacen('6', "16", 1)], &["r2c4 holds 16"]);
}

#[test]
fn a_grid_that_breaks_off_does_not_borrow_rows_from_the_next() {
    for kept in 1..9 {
        let texts = ["\n\n", "\n# next\n", "\nGrid 2\n"]
            .map(|gap| rows(DOTS)[..kept].join("\n") + gap + &rows(SPARSE).join("\n"));
        assert_reads(&texts, &["line 1: ", SPARSE]);

        let rule = "+-------+-------+-------+";
        let [whole, next] = [DOTS, SPARSE].map(|line| banded(line, "| # # # | # # # | # # # |", rule));
        let part: Vec<&str> = whole.lines().take(kept + (kept - 1) / 3).collect();
        assert_reads(
            &[format!("{rule}\n{}\n{rule}\n\n{rule}\n{next}\n{rule}", part.join("\n"))],
            &["line 2: ", SPARSE],
        );
    }
    assert_reads(&[rows(DOTS)[..8].join("\n")], &["this grid has 8 rows of 9 cells, and needs 9 rows"]);
}

#[test]
fn a_number_above_the_lines_must_be_their_count() {
    let lines = format!("{DOTS}\n").repeat(100);
    assert_eq!(entries(&format!("100\n{lines}")).iter().filter(|entry| entry.is_ok()).count(), 100);
    assert_reads(&[format!("12345\n{DOTS}")], &[DOTS, "line 1: 12345 is not a puzzle, nor the number of puzzles"]);
    assert_reads(&[format!("1\n{DOTS}\n2\n{SPARSE}")], &[DOTS, SPARSE]);
}

#[test]
fn an_unclear_zero_names_the_flag_that_settles_it() {
    let text = format!("0G1{}", ".".repeat(253));
    assert_reads(&[&text], &["give `alphabet=1-G` or `alphabet=0-F`"]);
    let options = ReadOptions { alphabet: "1-G".parse().ok(), ..Default::default() };
    assert_eq!(entries_with(&text, &options)[0].as_ref().unwrap().board.givens()[..2], [0, 16]);
}

#[test]
fn sizes_that_make_no_board_are_refused() {
    assert_reads(&["1 . . . . . .\n".repeat(7)], &["a 7x7 board cannot be cut into boxes; give `box=1x7`"]);
    assert_reads(&[".".repeat(81 * 81)], &["81x81 board is outside the range"]);
}

#[test]
fn an_endless_line_of_text_is_one_error() {
    assert_reads(&[format!("{}\n{DOTS}", "1 ".repeat(1 << 20))], &["longer than the limit of 1 MiB", DOTS]);
}

#[test]
fn text_without_a_puzzle_is_an_error() {
    assert_reads(
        &["", "\n\n", "# only a comment", "Dear Ann,\nsee you at 10.30.", "puzzle,solution\n", "[]"],
        &["no puzzle"],
    );
}
