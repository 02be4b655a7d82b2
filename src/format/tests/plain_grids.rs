//! The quick reader of plain grids agrees with the general one, which would otherwise read them.

use super::*;
use crate::format::block::{Ahead, Text, Within};
use crate::format::typed::plain_grid;

const ROWS: [&str; 16] = [
    "#########",
    "### ### ###",
    "###|###|###",
    "### | ### | ###",
    "|###|###|###|",
    "# # # # # # # # #",
    "  #  #  #  #  #  #  #  #  # ",
    "# # #   # # #   # # #",
    "# # #|# # #|# # #",
    " # # # | # # # | # # #",
    "| # # # | # # # | # # # |",
    "| #  #  # | #  #  # | #  #  # |",
    "| # | # | # | # | # | # | # | # | # |",
    "#,#,#,#,#,#,#,#,#",
    "#; #; #; #; #; #; #; #; #",
    "#\t#\t#\t#\t#\t#\t#\t#\t#",
];
const RULES: [&str; 7] = [
    "+-------+-------+-------+",
    "---+---+---",
    "---------------------",
    "------|-------|------",
    "- - - - - - - - - - -",
    "*-----------*",
    "===========",
];

fn is_plain(text: &str) -> bool {
    let text = Text { rest: text, line: 1, is_whole: true };
    plain_grid::read(&Ahead::new(text, &Within::Nothing, None, &lenient())).is_some()
}

/// What a text gives without the quick reader, which declines once the options name an alphabet of numbers.
fn guessed(text: &str) -> Vec<Result<Puzzle, String>> {
    entries_with(text, &lenient().with_alphabet("numbers").unwrap())
}

/// Tells how a grid of the newspaper puzzle is misread, if it is.
fn fault(grid: &str) -> Option<String> {
    let text = format!("A title\n{grid}\n\n{grid}\n{grid}\n");
    let (quick, slow) = (entries(&text), guessed(&text));
    let is_taken = is_plain(&format!("{grid}\n"));
    let is_right = is_taken && summary(&quick) == [DOTS; 3] && quick == slow;
    (!is_right).then(|| format!("{grid}\ntaken: {is_taken}, quick: {:?}, slow: {:?}", summary(&quick), summary(&slow)))
}

#[test]
fn every_even_layout_reads_as_the_general_reader_reads_it() {
    let mut grids = Vec::from([",", ";", "\t"].map(|delimiter| separated(DOTS, delimiter, "")));
    for blank in [".", "0", "_", "-", "*", "x"] {
        let line = DOTS.replace('.', blank);
        for row in ROWS {
            grids.extend([laid_out(&line, row).join("\n"), banded(&line, row, "")]);
            for rule in RULES {
                let inside = banded(&line, row, rule);
                grids.extend([format!("{rule}\n{inside}\n{rule}"), inside]);
            }
        }
    }
    let faults: Vec<String> = grids.iter().filter_map(|grid| fault(grid)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn nine_lines_before_an_empty_one_are_rows_even_if_some_are_blank() {
    for (between, blank) in [(",", ""), (";", ""), ("\t", ""), ("", "-"), (" ", "-"), (" ", "_"), (" ", "*")] {
        let text = separated(SPARSE, between, blank) + "\n\n";
        assert!(is_plain(&text), "{text}");
        assert_eq!(summary(&entries(&text)), [SPARSE], "{text}");
        assert_eq!(entries(&text), guessed(&text), "{text}");
    }
}

#[test]
fn a_line_that_may_be_a_rule_or_a_header_is_left_to_the_general_reader() {
    let with_rules = banded(&DOTS.replace('.', "-"), "#########", "---------");
    let with_spacers = banded(DOTS, "#,#,#,#,#,#,#,#,#", ",,,,,,,,").replace('.', "");
    let with_header = format!("1 2 3 4 5 6 7 8 9\n{}", separated(DOTS, " ", "."));
    for grid in [with_rules, with_spacers, with_header] {
        assert!(!is_plain(&format!("{grid}\n")), "{grid}");
    }
}
