//! Lines, tables and grids.

use super::*;
use crate::board::{Alphabet, Digits, Rule, Shape};
use crate::format::write_line;

#[test]
fn a_line_is_found_among_its_metadata() {
    let zeros = zeros();
    let texts = [
        format!("# 1.2.3 ... 4\n\n  {DOTS}  \n"),
        format!("00141209de66 {zeros} 2.5"),
        format!("{DOTS} ED=11.9/1.2/1.2"),
        format!("{DOTS};11.9;a name # 17 givens"),
        format!("17;\"{DOTS}\";x"),
        format!("puzzle = '{zeros}'"),
        format!("https://example.org/play?bd={zeros}&x=1"),
        format!("[code]{DOTS}[/code]"),
        format!("- `{DOTS}`"),
        format!("1\n{DOTS}"),
        format!("Hardest 2009-09-16, v1.2\n{}\n{DOTS}\nTime: 0.00123456789012345 s\n11.9/1.2/1.2", "-".repeat(81)),
        format!("sha1 da39a3ee5e6b4b0d3255bfef95601890afd80709\n{DOTS}"),
        DOTS.replace('4', "+4"),
        DOTS.replace('.', "x"),
        DOTS.replace('.', "_"),
        DOTS.replace('.', "-"),
        DOTS.replace('.', "*"),
        DOTS.replace('.', "?"),
        DOTS.replace('.', " "),
        DOTS.replace('.', "·"),
        DOTS.replace("...", "…"),
        rows(DOTS).join(" "),
        rows(DOTS).join("/"),
        rows(&zeros).join(","),
        rows(DOTS).join("|"),
        laid_out(DOTS, "###|###|###").join("|"),
        separated(DOTS, " ", "0").replace('\n', " ") + " multiple",
        "Puzzle: ".to_owned() + &separated(DOTS, " ", "0").replace('\n', " "),
        separated(DOTS, ",", "").replace('\n', ","),
    ];
    assert_reads(&texts, &[DOTS]);
}

#[test]
fn a_line_keeps_its_name_count_and_solution() {
    let puzzle = only(&format!("# a comment\n{DOTS}:12:{FULL} by Ann, 2009"));
    assert_eq!((puzzle.notes.line, puzzle.notes.name(), puzzle.notes.count()), (2, Some("by Ann, 2009"), Some(12)));
    assert_eq!(puzzle.notes.solution(), Some(&digits(FULL)[..]));
    assert_eq!(only(&format!("{DOTS}:0")).notes.count(), Some(0));
    assert_eq!(only(&format!("{DOTS} 17")).notes.count(), None);
    assert_eq!(only(&format!("{FULL},{DOTS}")).board.givens(), digits(DOTS));
    assert_eq!(only(&format!("{DOTS} a\u{1b}[2Jb")).notes.name(), Some("a [2Jb"));
}

#[test]
fn an_empty_puzzle_with_a_sign_for_its_name_is_no_frame() {
    assert_eq!(only("................ # *").notes.name(), Some("*"));
}

#[test]
fn a_map_of_regions_after_a_line_makes_a_jigsaw() {
    let regions = Rule::Jigsaw(vec![0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3]);
    assert_eq!(only("1.....2....3.... 1112312233423444").board.rules().extra(), [regions]);
}

#[test]
fn a_table_is_read_by_its_header() {
    let texts = [
        format!("solution,puzzle\n{FULL},{DOTS}"),
        format!("id,clues,quiz,answer\n7,30,{DOTS},{FULL}"),
        format!("sep=;\nMy set;;\n\"Clues\";\"Solved\";x\n;;\n\"{DOTS}\";\"{FULL}\";\"a;b\"\n;;\nTotal;1;"),
        format!("Puzzle,Solution,Givens,Singles,Difficulty,\n{DOTS},{FULL},30,51,Easy,"),
        format!("| puzzle | solution |\n|---|---|\n| {DOTS} | {FULL} |"),
        format!("puzzle\tmystery\tsolution\n1\t{DOTS}\t{FULL}"),
        format!("puzzle,solution\n=\"{}\",'{FULL}", zeros()),
        format!("puzzle,solution\n\"{:?}\",\"{:?}\"", digits(DOTS), digits(FULL)),
        format!("{},{}", separated(DOTS, ",", "0"), separated(FULL, ",", "0")).replace('\n', ","),
    ];
    for text in texts {
        let puzzle = only(&text);
        assert_eq!((puzzle.board.givens(), puzzle.notes.solution()), (&*digits(DOTS), Some(&*digits(FULL))), "{text}");
    }
    assert_eq!(only(&format!("puzzle,solutions,name\n{DOTS},3,Ann")).notes.count(), Some(3));
    assert_reads(&[format!("Sudoku, hard\n{}", separated(DOTS, ",", "0"))], &[DOTS]);
}

/// Ways to draw one grid.
fn drawings(line: &str) -> Vec<String> {
    let framed = |template: &str, rule: &str| format!("{rule}\n{}\n{rule}", banded(line, template, rule));
    let labelled = |template: &str, labels: &str| {
        let rows = laid_out(line, template).into_iter().zip(labels.chars());
        rows.map(|(row, label)| format!("{label}{row}")).collect::<Vec<_>>().join("\n")
    };
    let markdown = laid_out(line, "| # | # | # | # | # | # | # | # | # |").join("\n").replace('.', " ");
    let markdown_rule = "|:-:".repeat(9) + "|";
    vec![
        rows(line).join("\n"),
        rows(line).join("\n\n"),
        rows(line).join("\n").replace('.', "0"),
        rows(line).join("\n").replace('.', "X"),
        banded(line, "###|###|###", "-----------"),
        banded(line, "###!###!###", "---!---!---"),
        banded(line, "### ### ###", ""),
        banded(line, " # # # | # # # | # # #", "-------|-------|-------"),
        banded(line, "# # # |# # # |# # # ", "------+------+------"),
        banded(line, "# # # | # # # | # # #", "- - - + - - - + - - -").replace('.', "_"),
        banded(line, "# # # | # # # | # # #", "- - - - - - - - - - -").replace('.', "0"),
        banded(line, "# # # : # # # : # # #", "=====================").replace('.', "*"),
        banded(line, "###|###|###", "---|---|---").replace('.', "-"),
        banded(line, "#,#,#, #,#,#, #,#,#", "").replace('.', "0"),
        framed("| # # # | # # # | # # # |", "+-------+-------+-------+"),
        framed("| # # # | # # # | # # # |", "+-------+-------+-------+").replace('.', " "),
        framed("| #  #  # | #  #  # | #  #  # |", "+---------+---------+---------+").replace('.', " "),
        framed("|###|###|###|", "*-----------*").replace('.', " "),
        framed("║ # │ # │ # ║ # │ # │ # ║ # │ # │ # ║", "╠═══╪═══╪═══╬═══╪═══╪═══╬═══╪═══╪═══╣").replace('.', " "),
        framed("| # | # | # || # | # | # || # | # | # |", "+===+===+===++===+===+===++===+===+===+"),
        framed("│\u{a0}# # #\u{a0}│ # # # │ # # # │", "├───────┼───────┼───────┤").replace('.', "·"),
        framed("> | # # # | # # # | # # # |  <- a remark", "> +-------+-------+-------+"),
        laid_out(line, "[#][#][#][#][#][#][#][#][#]").join("\n").replace('.', " "),
        laid_out(line, "[#, #, #, #, #, #, #, #, #]").join("\n").replace('.', "0"),
        laid_out(line, "['#', '#', '#', '#', '#', '#', '#', '#', '#'],").join("\n"),
        laid_out(line, "# & # & # & # & # & # & # & # & # \\\\").join("\n"),
        laid_out(line, "\"#########\" +").join("\n"),
        laid_out(line, "#########,,,").join("\n"),
        laid_out(line, ",#,#,#,#,#,#,#,#,#,,").join("\n").replace('.', "0"),
        laid_out(line, "\"#\";\"#\";\"#\";\"#\";\"#\";\"#\";\"#\";\"#\";\"#\"").join("\n").replace('.', ""),
        laid_out(line, "#~0 #~0 #~0 #~0 #~0 #~0 #~0 #~0 #~0").join("\n").replace('.', "0").replace('~', "."),
        laid_out(line, &"#~000e+00 ".repeat(9)).join("\n").replace('.', "0").replace('~', "."),
        separated(line, ",", ""),
        separated(line, "\t", ""),
        laid_out(line, "Row 1: # # # # # # # # #").join("\n"),
        separated(line, "\t", "-1"),
        separated(line, " ", "-"),
        separated(line, ", ", "None"),
        format!("A,B,C,D,E,F,G,H,I\n{}", separated(line, ",", "")),
        format!("0,1,2,3,4,5,6,7,8\n{}", separated(line, ",", "0")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", labelled(",#,#,#,#,#,#,#,#,#", "012345678").replace('.', "0")),
        format!("    1 2 3   4 5 6   7 8 9\n{}", labelled(" | # # # | # # # | # # # |", "ABCDEFGHI")),
        labelled(" | # # # | # # # | # # #", "123456789"),
        format!("{}|\n{markdown_rule}\n{markdown}", "|   ".repeat(9)),
        format!("| C1 | C2 | C3 | C4 | C5 | C6 | C7 | C8 | C9 |\n{markdown_rule}\n{markdown}"),
        markdown.replacen('\n', &format!("\n{markdown_rule}\n"), 1),
    ]
}

#[test]
fn a_grid_reads_the_same_however_it_is_drawn() {
    for line in [DOTS, SPARSE, FULL] {
        assert_reads(&drawings(line), &[line]);
    }
}

#[test]
fn grids_follow_one_another_with_titles_or_empty_lines_between() {
    for between in ["\n\n", "\nGrid 02\n", "\n\n# 2.3.4\n", "\n5.6/5.6/3.2\n\n--- Puzzle 2 of 2 ---\n"] {
        let pairs = drawings(DOTS).into_iter().zip(drawings(SPARSE));
        assert_reads(&pairs.map(|(first, second)| first + between + &second).collect::<Vec<_>>(), &[DOTS, SPARSE]);
    }
    let [first, second] = [FULL, DOTS].map(|line| separated(line, " ", "0"));
    assert_reads(&[format!("{first}\n{second}"), format!("2\n1\n{first}\n2\n{second}\n2009-09-16")], &[FULL, DOTS]);
}

#[test]
fn titles_and_footers_are_not_rows() {
    let grid = rows(DOTS).join("\n");
    let titles =
        ["Difficult", "Grid00001", "9x9", "9 9", "3\n3", "2009-09-16", "11.9", "No. 12", "A 9 x 9 puzzle", "....\n"];
    let more = [
        "I023\nE12004\nE45006",
        "Number of Givens: 25",
        "1. Round: 2 - Mark given (Row: 1 - Column: 3 - Value: 5)",
        "[1] Easy",
    ];
    for title in titles.iter().chain(&more) {
        assert_reads(&[format!("{title}\n{grid}"), format!("{grid}\n{title}")], &[DOTS]);
    }
    assert_eq!(only(&format!("Grid 01\n{grid}")).notes.name(), Some("Grid 01"));
}

#[test]
fn empty_rows_of_a_spreadsheet_are_told_from_rows_of_blanks() {
    let spacer = ",,,,,,,,";
    let [dots, sparse] = [DOTS, SPARSE].map(|line| separated(line, ",", ""));
    let texts = [
        format!("Monday{spacer}\n{spacer}\n{dots}\n{spacer}\n{spacer}"),
        banded(DOTS, "#,#,#,#,#,#,#,#,#", spacer).replace('.', ""),
        dots.replacen('\n', &format!("\n{spacer}\n"), 1),
        dots.replacen('\n', "\n\n", 1),
        dots.replace('\n', ",\n") + ",",
    ];
    assert_reads(&texts, &[DOTS]);
    assert_reads(&[format!("{sparse}\n{spacer}\n{sparse}"), format!("{sparse}\n{sparse}")], &[SPARSE, SPARSE]);
    assert_reads(&[format!("{spacer}\n{sparse}")], &["may be spacers or rows of blanks"]);
}

#[test]
fn only_the_puzzle_section_of_a_saved_game_is_read() {
    let [puzzle, state] = [DOTS, FULL].map(|line| rows(line).join("\n"));
    assert_reads(
        &[format!("#A Ann\n[Puzzle]\n{puzzle}\n[State]\n{state}\n[Notes]\n{FULL}\n[Puzzle]\n{puzzle}")],
        &[DOTS, DOTS],
    );
}

#[test]
fn a_large_board_is_answered_in_its_own_alphabet() {
    let givens = pattern(4);
    let spelt = |symbols: &str, blank: &str| -> Vec<String> {
        let symbols: Vec<&str> = [blank].into_iter().chain(symbols.split(' ')).collect();
        givens.iter().map(|&digit| symbols[usize::from(digit)].to_owned()).collect()
    };
    let numbers = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16";
    let cases = [
        ("1 2 3 4 5 6 7 8 9 A B C D E F G", "0", "", Alphabet::FromOne, "1AG"),
        ("0 1 2 3 4 5 6 7 8 9 a b c d e f", "*", "", Alphabet::FromZero, "09F"),
        ("0 1 2 3 4 5 6 7 8 9 A B C D E F", "", ",", Alphabet::FromZero, "09F"),
        ("A B C D E F G H I J K L M N O P", "-", "", Alphabet::Letters, "AJP"),
        ("a b c d e f g h i j k l m n o p", "x", " ", Alphabet::Letters, "AJP"),
        (numbers, "-1", "\t", Alphabet::Numbers, "1 10 16"),
        (numbers, "0", " ", Alphabet::Numbers, "1 10 16"),
        ("01 02 03 04 05 06 07 08 09 10 11 12 13 14 15 16", "..", " ", Alphabet::Numbers, "1 10 16"),
        ("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", ".", " ", Alphabet::NumbersFromZero, "0 9 15"),
    ];
    for (symbols, blank, between, alphabet, answer) in cases {
        let cells = spelt(symbols, blank);
        let grid: Vec<String> = cells.chunks(16).map(|row| row.join(between)).collect();
        for text in [grid.join("\n"), cells.join(between)] {
            let puzzle = only(&text);
            assert_eq!((puzzle.board.givens(), puzzle.notes.alphabet), (&givens[..], alphabet), "{text}");
        }
        let mut written = Vec::new();
        write_line(&mut written, &[1, 10, 16], alphabet);
        assert_eq!(written, answer.as_bytes());
    }
}

#[test]
fn boards_up_to_the_largest_are_read_as_numbers() {
    for side in 5..=8 {
        let givens = pattern(side);
        let grid: Vec<String> =
            givens.chunks(side * side).map(|row| format!("{row:?}").replace(['[', ']', ','], "")).collect();
        assert_eq!(only(&grid.join("\n")).board.givens(), givens);
        assert_eq!(only(&grid.join(" ")).board.givens(), givens);
    }
}

#[test]
fn sixteen_cells_are_a_small_puzzle_or_a_row_by_what_follows() {
    let (either, small, empty) = ("1..2....3....4..", "1..2..1.3....4..", "................");
    assert_reads(&[format!("{either}\n{empty}\n{small}\n{either}")], &[either, empty, small, either]);
    assert_reads(&[format!("{either}\n{DOTS}\n{small} a name\n\n{either}")], &[either, DOTS, small, either]);
    let large = format!("{either}\n{}", ["5..............."; 15].join("\n"));
    assert_eq!(only(&large).board.size(), 16);
    assert_eq!(only(&[empty; 16].join("\n")).board.size(), 16);

    let ambiguous = [either; 16].join("\n");
    assert_reads(&[&ambiguous], &["box=4x4"]);
    let count = |shape: &str| entries_with(&ambiguous, &ReadOptions { shape: shape.parse().ok(), ..lenient() });
    assert_eq!([count("2x2"), count("4x4")].map(|read| read.iter().flatten().count()), [16, 1]);
}

#[test]
fn the_box_shape_is_the_squarest_unless_a_frame_or_the_flag_says_otherwise() {
    let shape = |text: &str| only(text).board.shape().to_string();
    assert_eq!(shape(&"1 . . . . .\n".repeat(6)), "2x3");
    assert_eq!(shape(&"1 . | . . | . .\n".repeat(6)), "3x2");
    let options = ReadOptions { shape: Shape::new(3, 2).ok(), ..lenient() };
    assert_eq!(entries_with(&"1.....\n".repeat(6), &options)[0].as_ref().unwrap().board.shape().to_string(), "3x2");
    assert!(entries_with(DOTS, &options)[0].as_ref().unwrap_err().contains("is 9x9, and `box=3x2` makes 6x6"));
}

#[test]
fn pencil_marks_strike_candidates_and_lone_ones_are_givens() {
    let grid = "| 1   *23 | 234 4  |\n| 234 34  | 1   12 |\n| 1234 1234 | 1234 1234 |\n| 12 12 | 3 a42 |";
    let board = only(grid).board;
    assert_eq!(board.givens(), digits("1..4..1.......3."));
    assert_eq!(
        [1, 8, 15].map(|cell| board.allowed(cell).iter().collect::<Vec<_>>()),
        [vec![2, 3], vec![1, 2, 3, 4], vec![2, 4]]
    );

    let in_place = format!("..3...... 1.3.5....{}", " 123456789".repeat(7));
    assert_eq!(only(&[&*in_place; 9].join("\n")).board.allowed(1), [1, 3, 5].into_iter().collect());

    let board = only(&("..3......1.3.5....".to_owned() + &"123456789".repeat(79))).board;
    assert_eq!(
        (board.givens()[0], board.allowed(1), board.allowed(2)),
        (3, [1, 3, 5].into_iter().collect(), Digits::up_to(9))
    );
}

#[test]
fn a_first_box_of_spaces_is_not_an_indent() {
    let spaced = |template| laid_out(DOTS, template).join("\n").replace('.', " ");
    let trimmed = spaced("# # # | # # # | # # #").lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    assert_reads(
        &[spaced("# # # | # # # | # # #"), spaced("###|###|###"), trimmed, spaced("   |###|###|###|")],
        &[DOTS],
    );
}

#[test]
fn rows_read_out_of_a_programs_string() {
    let joined = |between: &str| rows(DOTS).join(between);
    let texts = [
        format!("p = \"\"\"{}\"\"\"", joined("\n")),
        format!("p = (\"{}\")", joined("\"\n     \"")),
        format!("String p = \"{}\";", joined("\" +\n  \"")),
    ];
    assert_reads(&texts, &[DOTS]);
}
