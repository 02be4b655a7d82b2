//! HoDoKu, OpenSudoku, NumPy, facts, YAML and cages: the files that programs write.

use serde_json::{Value, json};

use super::*;
use crate::board::Cage;

#[test]
fn hodoku_places_its_plus_digits_and_strikes_its_deleted_candidates() {
    let placed: String =
        unsolved().chars().map(|cell| if cell == '.' { ".".into() } else { format!("+{cell}") }).collect();
    assert_reads(&[format!(":0000:1:{placed}::::"), format!(":0603-1:35:{placed}:::111:")], &[&unsolved()]);
    let board = only(&format!(":0100:5:{DOTS}:512 612 921:311::")).board;
    assert_eq!([0, 1, 9].map(|cell| board.allowed(cell).len()), [9, 7, 8]);
    assert!(!board.allowed(1).contains(5) && !board.allowed(9).contains(9));
    assert_eq!(only(&format!("Example: :0100:5:{DOTS}:512 612 921:311::")).board, board);
    assert_eq!(only(&format!("{DOTS}:512 612 921")).board, board);
    assert_eq!(only(&format!("{DOTS}:512")).notes.count(), Some(512));
    assert_reads(&[format!(":0100:5:{DOTS}:51:::")], &["`51` is not a deleted candidate"]);
    assert_reads(&[format!(":0100:5:{}::::", &placed[1..])], &["80 cells"]);
}

#[test]
fn open_sudoku_is_read_in_each_of_its_versions() {
    let game = |version: u32, notes: &str| {
        let cell = |(given, entered): (char, char)| {
            if given == '.' { format!("{entered}|{notes}|1|") } else { format!("{given}|{notes}|0|") }
        };
        let data: String = DOTS.chars().zip(FULL.chars()).map(cell).collect();
        format!("<opensudoku version='2'><game data='version: {version}&#10;{data}'/></opensudoku>")
    };
    assert_reads(
        &[game(1, "1,2,"), game(2, "0"), game(2, "12|"), game(3, "0"), game(4, "0|1"), game(5, "1|0|0")],
        &[DOTS],
    );
    assert_reads(&[game(6, "0|0|0|0")], &["this game has version 6"]);
    assert_reads(&[game(4, "0")], &["has 243 fields, and needs 4"]);
    assert_reads(&[game(3, "0").replace("version='2'", "version='9'")], &["this OpenSudoku file has version 9"]);
}

#[test]
fn other_xml_gives_rows_and_rules_and_has_limits() {
    let rows: String = rows(DOTS).iter().map(|row| format!("<row>{row}</row>\n")).collect();
    let board = only(&format!("<?xml version='1.0'?>\n<set variant='windoku'><sudoku>{rows}</sudoku></set>")).board;
    assert_eq!((board.givens(), board.rules().extra().len()), (&digits(DOTS)[..], 1));
    let attributes: String = (0..200).map(|number| format!(" a{number}='1'")).collect();
    assert_reads(&[format!("<?xml version='1.0'?><a{attributes}/>")], &["limit of 128 attributes"]);
}

#[test]
fn the_elements_beside_a_puzzle_are_its_fields() {
    let record = |beside: &str| format!("<sudoku>\n{beside}<puzzle>{}</puzzle>\n</sudoku>", unsolved());
    for rule in ["<variant>windoku</variant>", "<antiknight/>", "<rules><rule>anti-king</rule></rules>"] {
        assert_eq!(only(&record(rule)).board.rules().extra().len(), 1, "{rule}");
    }
    let notes = only(&record(&format!("<name>A</name><level>3</level><solution>{FULL}</solution>"))).notes;
    assert_eq!((notes.name(), notes.solution(), notes.fields().len()), (Some("A"), Some(&digits(FULL)[..]), 1));
    assert_eq!(only(&record("").replace("<sudoku>", "<sudoku level='7'>")).notes.fields()["level"], "7");
    assert_doubted(&[record("<cages><cage sum='3'><cell r='1' c='1'/></cage></cages>")], "`cages`");
    assert!(warnings(&record("<toroidal>true</toroidal>")).contains("`toroidal`"));

    let three = format!(
        "<puzzles><puzzle>{DOTS}</puzzle><puzzle>1.3434.221.34321</puzzle><puzzle>{}</puzzle></puzzles>",
        &DOTS[..60]
    );
    assert_reads(&[three], &[DOTS, "1.3434.221.34321", "has 60 cells"]);
    assert_reads(&[format!("<sudoku>\n{}\n", rows(DOTS).join("\n"))], &[DOTS]);
    assert_reads(&["<?xml version='1.0'?>\n<a>\n<b>"], &["line 3: this XML is damaged"]);
}

/// For each cell, a 1 in the place of its digit. With `first` 0, the blank has a place too.
fn one_hot(line: &str, first: u8) -> Vec<Vec<u8>> {
    digits(line).into_iter().map(|digit| (first..=9).map(|class| u8::from(class == digit)).collect()).collect()
}

#[test]
fn a_one_hot_array_is_one_puzzle() {
    let cube = |line: &str, first: u8| json!(one_hot(line, first).chunks(9).collect::<Vec<_>>());
    let plane = |digit: u8| {
        table(&DOTS.replace(|cell: char| cell != char::from(b'0' + digit), ".").replace(char::is_numeric, "1"))
    };
    let planes = json!((1..=9).map(plane).collect::<Vec<_>>());
    let arrays = [cube(DOTS, 1), cube(DOTS, 0), json!(one_hot(DOTS, 1)), json!({"puzzle": cube(DOTS, 1)}), planes];
    assert_reads(&arrays.map(|array| array.to_string()), &[DOTS]);
    assert_reads(&[json!([cube(DOTS, 1), cube(SPARSE, 1)]).to_string()], &[DOTS, SPARSE]);
    assert_reads(&[json!(vec![table(DOTS); 9]).to_string()], &[DOTS; 9]);
    assert_reads(&[json!(vec![[[1; 9]; 9]; 9]).to_string()], &["not one-hot"]);

    let flat = json!(one_hot(DOTS, 1).concat()).to_string();
    assert_reads(&[flat.clone(), flat.replace(['[', ',', ']'], "")], &[DOTS]);
    let bare_rows = json!(one_hot(FULL, 1)).to_string().replace("],[", "\n").replace(['[', ']'], "");
    assert!(warnings(&bare_rows).contains("the look of a map"));
}

#[test]
fn a_cube_that_fits_both_axes_follows_its_neighbours_or_earns_a_warning() {
    let planes = |line: &str| {
        let plane = |digit: u8| digits(line).iter().map(|&given| u8::from(given == digit)).collect::<Vec<_>>();
        json!((1..=9).map(|digit| json!(plane(digit).chunks(9).collect::<Vec<_>>())).collect::<Vec<_>>())
    };
    let sparse = format!("{:.<81}", "12");
    let (shows_axis, ambiguous) = (planes(DOTS), planes(&sparse));
    assert_reads(&[json!([ambiguous, shows_axis]).to_string()], &[&sparse, DOTS]);
    assert_reads(&[format!("{shows_axis}\n{ambiguous}")], &[DOTS, &sparse]);
    assert_eq!(warnings(&json!([ambiguous, shows_axis]).to_string()), "");
    assert!(warnings(&ambiguous.to_string()).contains("a second reading of a one-hot array"));
}

fn npy_bytes(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [&b"\x93NUMPY\x01\x00"[..], &(header.len() as u16).to_le_bytes(), header.as_bytes(), data].concat()
}

fn npy(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<String> {
    read_bytes(npy_bytes(descr, is_fortran, shape, data))
}

#[test]
fn a_npy_file_is_read_in_any_type_and_order() {
    let both = [digits(DOTS), digits(SPARSE)].concat();
    let spelt = |spell: fn(u8) -> Vec<u8>| both.iter().copied().flat_map(spell).collect::<Vec<u8>>();
    let half = |digit: u8| {
        [0, 0x3c00u16, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600, 0x4700, 0x4800, 0x4880][usize::from(digit)]
            .to_le_bytes()
            .into()
    };
    let by_columns: Vec<u8> = (0..162).map(|at| both[at % 2 * 81 + at / 2 % 9 * 9 + at / 18]).collect();
    let files = [
        npy("|u1", false, "(2, 81)", &both),
        npy("<i8", false, "(2, 9, 9)", &spelt(|digit| i64::from(digit).to_le_bytes().into())),
        npy(">i2", false, "(2, 9, 9, 1)", &spelt(|digit| if digit == 0 { vec![255, 255] } else { vec![0, digit] })),
        npy("<f4", false, "(2, 1, 9, 9)", &spelt(|digit| f32::from(digit).to_le_bytes().into())),
        npy("<f2", false, "(2, 81)", &spelt(half)),
        npy("<U81", false, "(2,)", &spelt(|digit| vec![b'0' + digit, 0, 0, 0])),
        npy("|b1", false, "(2, 9, 9, 9)", &[one_hot(DOTS, 1).concat(), one_hot(SPARSE, 1).concat()].concat()),
        npy("|u1", true, "(2, 9, 9)", &by_columns),
    ];
    for (index, read) in files.iter().enumerate() {
        assert_eq!(read, &[DOTS, SPARSE], "file {index}");
    }
    assert_eq!(npy("|u1", false, "(81,)", &digits(DOTS)), [DOTS]);
    assert_eq!(npy("|S81", false, "(1,)", DOTS.as_bytes()), [DOTS]);
    assert_eq!(npy("|S81", false, "()", DOTS.as_bytes()), [DOTS]);
    assert_eq!(npy("|u1", false, "(4000, 81)", &both.repeat(2000)), [DOTS, SPARSE].repeat(2000));
}

#[test]
fn a_second_array_in_a_npy_file_earns_a_warning() {
    for (arrays, wanted) in [(1, 0), (2, 1)] {
        let mut reader = reader_of_bytes(npy_bytes("|u1", false, "(81,)", &digits(DOTS)).repeat(arrays));
        assert_eq!(reader.by_ref().flatten().count(), 1);
        assert_eq!(reader.warnings().len(), wanted);
    }
}

#[test]
fn a_npy_file_that_is_not_read_says_why() {
    let cases = [
        (npy("|O", false, "(2,)", b""), "neither numbers nor strings"),
        (npy("|u1", false, "(2, 81)", &digits(DOTS)), "breaks off"),
        (npy("|u1", false, "(0, 81)", b""), "holds no puzzles"),
        (npy("|u1", false, "(99999999999, 99999999999)", b""), "holds no puzzles"),
        (npy("|u1", false, "(2910849811632852529, 9, 9)", &digits(DOTS)), "holds no puzzles"),
        (read_bytes(b"\x93NUMPY\x04\x00".into()), "has version 4"),
    ];
    for (read, cause) in cases {
        assert!(matches!(&read[..], [error] if error.contains(cause)), "{read:?}");
    }
}

#[test]
fn facts_make_one_puzzle_whatever_their_predicate() {
    let facts = |predicate: &str, first: usize, between: &str| {
        let givens = digits(DOTS).into_iter().enumerate().filter(|&(_, digit)| digit != 0);
        let facts =
            givens.map(|(cell, digit)| format!("{predicate}({}, {},{digit}).", cell / 9 + first, cell % 9 + first));
        facts.collect::<Vec<_>>().join(between)
    };
    assert_reads(&[facts("initial", 1, "\n"), format!("% easy\nsize(9).\n{}", facts("x", 0, " "))], &[DOTS]);
    assert_reads(&[facts("given", 1, "\n") + "\nblock(1,1,1)."], &["`given` and `block` both have three numbers"]);
    assert_reads(&[facts("given", 1, "\n") + "\ngiven(1,3,2)."], &["r1c3 holds both 8 and 2"]);
    assert!(warnings(&(facts("given", 1, "\n") + "\nless(1,1,1,2).")).contains("`less`"));

    let with = |more: &str| facts("given", 1, "\n") + "\n" + more;
    let two_more =
        ["x(1..9). given(1,1,3). given(1,2,2) .", "given(1,1,3;1,2,2). /* last */", "given((1,1),3).given(1,2,2)."];
    assert_reads(&two_more.map(with), &[&format!("32{}", &DOTS[2..])]);
    assert_reads(&["%* old\ngiven(1,1,3).\n*%", "given(1,1,_)."].map(with), &[DOTS]);
    assert_reads(&["given(9,9", "giv", "given(1,1,a)."].map(with), &["is not a whole fact"]);
    assert_doubted(&[with("cage(a,10). in_cage(a,1,3).")], "`in_cage`");
    assert_eq!(only(&with("diagonal. anti_knight(1). windoku(0).")).board.rules().extra().len(), 3);
    assert_eq!(only("size(9).\ngiven(1,1,1).").board.size(), 9);
}

#[test]
fn yaml_gives_its_rows() {
    let yaml = |template: &str| format!("---\nclues:\n{}\n", laid_out(DOTS, template).join("\n"));
    let nested = format!("- - #{}", "\n  - #".repeat(8));
    let templates =
        ["  - #########", "- \"#########\"", "  - # # # # # # # # #", "- [#, #, #, #, #, #, #, #, #]", &nested];
    assert_reads(&templates.map(yaml), &[DOTS]);
    assert_reads(&templates.map(|template| yaml(template).replace('.', "0")), &[DOTS]);
    assert!(warnings(&(yaml("- #########") + "diagonal: true\n")).contains("the rule `diagonal` on line 12"));
    for rules in ["rules:\n  - anti-knight\n", "constraints: [anti-knight, diagonal]\n"] {
        assert!(warnings(&(yaml("- #########") + rules)).contains("the rule `"), "{rules}");
    }
    assert_eq!(warnings(&(yaml("- #########") + "Boxes: 3x3\n")), "");
}

#[test]
fn a_list_of_cages_that_cover_a_board_is_a_killer_by_itself() {
    let cages = |sum: &str| {
        let cage = |row: usize| json!({"cells": [[row, 0], [row, 1], [row, 2], [row, 3]], sum: 10});
        json!([0, 1, 2, 3].map(cage)).to_string()
    };
    assert_eq!(only(&cages("sum")).board.rules().cages().len(), 4);
    let whole_row =
        |row: u8| json!({"cell_indices": (1..=9).map(|column| [row, column]).collect::<Vec<_>>(), "result": 45});
    assert_eq!(only(&json!((1..=9).map(whole_row).collect::<Vec<_>>()).to_string()).board.rules().cages().len(), 9);
    assert_reads(&[json!(vec![json!({"cells": digits(DOTS), "value": 3}); 4]).to_string()], &[DOTS; 4]);
    assert_reads(&[cages("label"), "cages = [(3, [(0, 0), (0, 1)])]".into()], &["write the cages as JSON"]);
    assert_doubted(&[format!("{}\n\nA=8,B=18,C=7\n", rows(DOTS).join("\n"))], "numbers");
}

#[test]
fn cages_are_read_in_the_layouts_that_programs_use() {
    let wanted = [Cage::new(vec![0, 1], Some(3)), Cage::new(vec![11, 15], Some(7))];
    let layouts = [
        json!([{"cells": [[0, 0], [0, 1]], "sum": 3}, {"cells": [[2, 3], [3, 3]], "sum": 7}]),
        json!([{"id": 1, "cells": [[1, 1], [1, 2]], "total": 3}, {"id": 2, "cells": [[3, 4], [4, 4]], "total": "7"}]),
        json!([{"cells": ["r1c1", "r1c2"], "targetSum": 3}, {"cells": ["R3C4", "R4C4"], "targetSum": 7}]),
        json!([[3.0, [0.0, 1.0]], [7, [11, 15]]]),
        json!([[[{"row": 0, "col": 0}, {"row": 0, "col": 1}], 3], [[{"x": 3, "y": 2}, {"x": 3, "y": 3}], 7]]),
    ];
    for cages in layouts {
        let table = format!("puzzle,cages\n................,\"{}\"", cages.to_string().replace('"', "\"\""));
        let alone = json!({"size": 4, "type": "killer", "cages": cages});
        for text in [
            table,
            json!({"grid": vec![[0; 4]; 4], "killer_cages": cages}).to_string(),
            json!({"puzzles": [alone]}).to_string(),
        ] {
            assert_eq!(only(&text).board.rules().cages(), wanted, "{text}");
        }
    }
}

#[test]
fn cages_that_are_not_read_name_a_layout_that_is() {
    let killer = |name: &str, cages: Value| json!({"puzzle": DOTS, name: cages}).to_string();
    let texts = [
        killer("cages", json!([{"cells": [[1, 1], [1, 2]], "sum": 3}])),
        killer("cages", json!([{"cells": [[0, 0], [0, 1]], "target": 2, "op": "*"}])),
        "3x3k:zzzc,__aaa__a,8_13".into(),
    ];
    assert_reads(&texts, &[r#"{"size": 9, "cages": [{"cells""#]);
}

#[test]
fn a_pointer_of_git_lfs_is_named() {
    assert_reads(&["version https://git-lfs.github.com/spec/v1\noid sha256:ca97\nsize 1234\n"], &["Git LFS"]);
}
