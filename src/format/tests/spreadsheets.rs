//! What spreadsheets and hand-made files put around a puzzle: margins, rule columns, rounding and solutions.

use super::*;
use crate::board::Rule;

/// A 9x9 line as CSV. In the layout each `#` is one of the grid's rows or columns, and each space an empty one.
fn sheet(line: &str, down: &str, across: &str) -> String {
    let template = across.chars().map(|c| if c == '#' { "#" } else { "" }).collect::<Vec<_>>().join(",");
    let mut rows = laid_out(line, &template).into_iter();
    let row = |c: char| if c == '#' { rows.next().unwrap() } else { template.replace('#', "") };
    down.chars().map(row).collect::<Vec<_>>().join("\n").replace('.', "") + "\n"
}

#[test]
fn margins_and_spacers_are_not_part_of_the_board() {
    let layouts = ["#########", " #########", "######### ", "   #########", "### ### ###", " ### ### ### "];
    for down in layouts {
        for across in layouts {
            let text = sheet(DOTS, down, across);
            assert_reads(&[text.replace(',', "\t"), sheet(&zeros(), down, across), text.clone()], &[DOTS]);
            assert_reads(&[format!("{text}next\n{text}")], &[DOTS, DOTS]);
        }
    }
    assert_reads(&[sheet(DOTS, " #########", " #########").repeat(2)], &[DOTS, DOTS]);
}

#[test]
fn a_margin_beside_a_blank_edge_is_refused() {
    assert_reads(&[sheet(SPARSE, " #########", " #########")], &["may be margins or blanks; write 0"]);
    assert_reads(&[sheet(SPARSE, "#########", "#########")], &[SPARSE]);
}

#[test]
fn a_larger_board_with_a_blank_edge_keeps_its_size() {
    let text = sheet(DOTS, " #########", " #########");
    assert_eq!(only(&text.replacen('8', "10", 1)).board.size(), 10);
    assert_eq!(only(&text.replacen("\n,", "\n2,", 1)).board.size(), 10);
    let options = ReadOptions { shape: "2x5".parse().ok(), ..lenient() };
    assert_eq!(entries_with(&text, &options)[0].as_ref().unwrap().board.size(), 10);
}

#[test]
fn a_column_of_rules_is_applied_or_doubted() {
    let table = |name: &str, value: &str| format!("puzzle,{name}\n{DOTS},{value}");
    let rules = |name, value| only(&table(name, value)).board.rules().extra().to_vec();
    assert_eq!(rules("variant", "diagonal"), [Rule::FallingDiagonal, Rule::RisingDiagonal]);
    assert_eq!(rules("Rules", "\"classic, anti-king\""), [Rule::AntiKing]);
    assert_eq!(rules("anti_knight", "TRUE"), [Rule::AntiKnight]);
    assert_eq!(rules("diagonal", "0"), []);
    assert_doubted(&[table("variant", "thermo")], "`thermometer`");
    assert_doubted(&[table("variant", "snake")], "`variant`");
    assert_doubted(&[table("windoku", "maybe")], "`windoku`");
}

#[test]
fn a_near_miss_of_a_field_that_changes_the_puzzle_is_doubted() {
    let objects = |field: &str| {
        ["\"board_version\": 1, \"givens\"", "\"puzzle\""].map(|key| format!("{{{key}: \"{DOTS}\", {field}}}"))
    };
    assert_doubted(&objects(r#""ruels": ["diagonal"]"#), "`diagonal`");
    assert_doubted(&objects(r#""diagnal": 1"#), "`diagnal`");
    assert_reads(&objects(r#""rule": null, "source": "a book""#), &[DOTS]);
}

#[test]
fn a_rounded_puzzle_is_named_and_a_typed_start_is_read() {
    for start in ["530070000600195", "5300700006"] {
        let line = format!("{start:0<81}");
        assert_reads(&[format!("puzzle\n{line}\n"), format!("{line}\n")], &["rounded this puzzle"]);
        assert_reads(&[format!("{DOTS}\n{line}\n{DOTS}\n")], &[DOTS, "rounded this puzzle", DOTS]);
    }
    for start in ["11", "123456789", "1000000001"] {
        let line = format!("{start:0<81}\n");
        assert_eq!(only(&line).board.givens(), digits(line.trim()));
    }
}

#[test]
fn a_grid_titled_as_the_solution_belongs_to_the_puzzle_that_it_completes() {
    let puzzle = FULL.replace(['1', '5'], ".");
    let text =
        |puzzle: &str, title: &str| format!("{}\n\n{title}\n{}\n", rows(puzzle).join("\n"), rows(FULL).join("\n"));
    assert_eq!(only(&text(&puzzle, "Solution:")).notes.solution(), Some(&digits(FULL)[..]));
    assert_reads(&[text(&puzzle, "Tuesday")], &[&puzzle, FULL]);
    assert_reads(&[text(DOTS, "Solution:")], &[DOTS, FULL]);
}
