//! Lists, objects, XML and the files of variant puzzles.

use serde_json::json;

use super::*;
use crate::board::Cage;
use crate::format::NamedRules;

#[test]
fn lists_read_as_programs_print_them() {
    let lists = |template: &str, blank: &str| laid_out(DOTS, template).join("\n").replace('.', blank);
    let python = lists("  [#, #, #, #, #, #, #, #, #],", "0");
    let texts = [
        format!("{:?}", table(DOTS)),
        format!("{:#?}", table(DOTS)),
        format!("{:?}", digits(DOTS)),
        format!("{:#?}", digits(DOTS)),
        format!("{:?}", rows(DOTS)),
        format!("{:?}", table(DOTS)).replace('0', "null"),
        format!("{:?}", table(DOTS)).replace('[', "(").replace(']', ")"),
        format!("[\"{DOTS}\"]"),
        format!("import numpy as np\n\nboard = np.array([  # it's hard\n{python}\n], dtype=int)\nprint(board[0][1])"),
        format!("array([{python}], dtype=int8)"),
        format!("let grid: [[u8; 9]; 9] = [\n{python}\n];"),
        format!("[{}]", lists(" [# # # # # # # # #]", "0").trim()),
        format!("[{}]", lists(" [#~ #~ #~ #~ #~ #~ #~ #~ #~]", "0").replace('~', ".")),
        format!("[{}]", lists("[~#), ~#), ~#), ~#), ~#), ~#), ~#), ~#), ~#)],", "0").replace('~', "np.int64(")),
        format!("[{}]", lists("['#','#','#','#','#','#','#','#','#'],", "")),
        format!("[{}]", lists("[“#”,“#”,“#”,“#”,“#”,“#”,“#”,“#”,“#”],", ".")),
        format!("int grid[9][9] = {{\n{}\n}};", lists("{#, #, #, #, #, #, #, #, #}, // a row", "0")),
        format!(
            "% 1 2 3 4\nn = 9;\nx = array2d(1..n, 1..n, [\n% 48\n{}\n]);",
            lists("#, #, #, #, #, #, #, #, #,", "_")
        ),
        format!("start = [|\n{}];", lists("#, #, #, #, #, #, #, #, # |", "<>")),
        format!("start = [| {}];", lists("#, #, #, #, #, #, #, #, # |", "0").replace('\n', " ")),
    ];
    assert_reads(&texts, &[DOTS]);
}

#[test]
fn collections_read_in_order() {
    let texts = [
        json!([DOTS, SPARSE]).to_string(),
        json!([table(DOTS), table(SPARSE)]).to_string(),
        json!([digits(DOTS), digits(SPARSE)]).to_string(),
        format!(
            "{:#}",
            json!({"version": 7, "tags": [1, 2, 3, 4], "puzzles": [{"grid": table(DOTS)}, {"grid": SPARSE}]})
        ),
        json!({"easy": DOTS, "hard": rows(SPARSE)}).to_string(),
        json!({"a": {"grids": [{"value": table(DOTS), "solution": table(FULL)}, {"value": table(SPARSE)}]}})
            .to_string(),
        format!("{}\n{}", json!({"puzzle": DOTS}), json!({"givens": 17, "board": SPARSE})),
        format!("{}{}", json!({"puzzle": DOTS}), json!({"puzzle": SPARSE})),
        format!("{{'puzzle': '{DOTS}', 'unique': True}}\n{{puzzle: \"{SPARSE}\"}}"),
        format!("{:?}\n{:?}", digits(DOTS), digits(SPARSE)),
        format!(
            "<?xml version='1.0'?>\n<opensudoku>\n<name>1.2</name><game data='{}'/>\n<game\ndata=\"{SPARSE}\"/></opensudoku>",
            zeros()
        ),
        format!("<?xml version='1.0'?><set><p>{DOTS}</p><solution>{FULL}</solution><p cells='{SPARSE}'/></set>"),
    ];
    assert_reads(&texts, &[DOTS, SPARSE]);
    assert_reads(
        &[json!(["1..2..1.3....4..", "1..2....3....4.."]).to_string()],
        &["1..2..1.3....4..", "1..2....3....4.."],
    );
}

#[test]
fn an_exported_game_gives_its_givens_and_not_the_players_digits() {
    let cell =
        |(given, entered): (char, char)| if given == '.' { format!("{entered}|-|1|") } else { format!("{given}|-|0|") };
    let data: String = DOTS.chars().zip(FULL.chars()).map(cell).collect();
    assert_reads(&[format!("<opensudoku version='2'><game data='version: 1&#10;{data}'/></opensudoku>")], &[DOTS]);
}

#[test]
fn an_answer_of_solve_reads_without_its_capped_count() {
    let answer = json!({"status": "multiple", "count": 2, "givens": digits(DOTS), "solution": digits(FULL), "stats": {"guesses": 1}});
    let notes = only(&answer.to_string()).notes;
    assert_eq!((notes.count(), notes.solution()), (None, Some(&digits(FULL)[..])));
}

#[test]
fn a_damaged_record_is_one_error_between_its_neighbours() {
    let [first, last] = [DOTS, SPARSE].map(|line| json!({"puzzle": line}));
    let cases = [
        (json!({"puzzle": &DOTS[1..]}).to_string(), "80 cells"),
        (json!({"puzzle": &table(DOTS)[1..]}).to_string(), "8 rows of 9 cells"),
        (json!({"puzzle": table(DOTS)}).to_string().replacen("6,", "", 1), "row 2 of this grid has 8 cells"),
        (json!({"puzzle": null, "id": 2}).to_string(), "holds no puzzle"),
        (json!({"puzzle": DOTS, "cages": [[3, [1, 2]]]}).to_string(), "may count from 0 or from 1"),
    ];
    for (record, cause) in cases {
        assert_reads(
            &[format!("{first}\n{record}\n{last}"), format!("[{first},\n{record},\n{last}]")],
            &[DOTS, cause, SPARSE],
        );
    }
    for record in ["{\"puzzle\": [1, 2,", "{\"puzzle\": \"..8", "{\"puzzle\": [1}"] {
        assert_reads(&[format!("{first}\n{record}\n{last}")], &[DOTS, "line 2: ", SPARSE]);
    }
    assert_reads(&[format!("[{first},\n{last},")], &[DOTS, SPARSE, "never closed"]);
    assert_reads(&["<opensudoku>\n<game data='1'>\n</opensudoku>"], &["line 3: this XML is damaged"]);
}

#[test]
fn deep_nesting_is_refused() {
    let xml = format!("<?xml version='1.0'?>{}{}", "<a>".repeat(100_000), "</a>".repeat(100_000));
    assert_reads(&["[".repeat(100_000), xml], &["deeper than the limit of 64"]);
}

#[test]
fn a_rule_that_we_lack_is_refused_by_name() {
    assert_reads(
        &[json!({"board_version": 1, "givens": DOTS, "rules": [{"lockout": ["r1c1"]}]}).to_string()],
        &["`lockout`"],
    );
    assert_reads(&[json!({"board_version": 1, "givens": DOTS, "rules": ["sandwich"]}).to_string()], &["`sandwich`"]);
    assert!("anti-night".parse::<NamedRules>().unwrap_err().contains("did you mean `anti-knight`?"));
}

#[test]
fn a_form_feed_in_a_document_is_a_space() {
    assert_reads(&[format!("{{\"puzzle\":\x0c\x0b\"{DOTS}\"}}")], &[DOTS]);
}

#[test]
fn a_long_list_is_read_in_parts_with_the_line_of_each_puzzle() {
    let item = json!({"puzzle": DOTS, "note": "x".repeat(20_000)}).to_string();
    for between in [",\n", "\n, ", ", # a remark\n"] {
        let read = entries(&format!("[{}]", [&*item; 60].join(between)));
        let lines: Vec<u64> = read.iter().map(|entry| entry.as_ref().unwrap().notes.line).collect();
        assert_eq!(lines, (1..=60).collect::<Vec<_>>());
    }
}

#[test]
fn a_puzzle_without_quotes_keeps_its_digits() {
    let line = FULL.replace('5', "0");
    assert_reads(&[format!("{{\"puzzle\": {line}}}")], &[&FULL.replace('5', ".")]);
}

#[test]
fn our_own_form_tolerates_unknown_fields_and_refuses_a_newer_version() {
    let mut board =
        json!({"board_version": 1, "givens": rows(DOTS), "rules": ["diagonal"], "marks": {"r1c2": [2, 6]}, "mood": 1});
    let read = only(&board.to_string()).board;
    assert_eq!((read.givens(), read.rules().houses().len(), read.allowed(1).len()), (&digits(DOTS)[..], 29, 2));
    board["board_version"] = json!(2);
    assert_reads(&[board.to_string()], &["has version 2"]);
}

#[test]
fn a_bad_value_in_our_own_form_names_its_field() {
    let cases = [
        ("board_version", json!("one")),
        ("givens", json!([1, -2, 300])),
        ("givens", json!(true)),
        ("count", json!(-1)),
        ("name", json!([1])),
        ("box", json!(3)),
        ("alphabet", json!("greek")),
        ("solution", json!([1, 2.5])),
        ("marks", json!([1])),
        ("marks", json!({"r1c1": "12"})),
        ("fields", json!(3)),
    ];
    for (name, value) in cases {
        let mut board = json!({"board_version": 1, "givens": digits(DOTS)});
        board[name] = value;
        assert_reads(&[board.to_string()], &[&format!("`{name}")]);
    }
}

#[test]
fn a_killer_string_gives_cages_and_diagonals() {
    // 768 is a sum of 3 in cage 0, and 1793 a sum of 7 in cage 1.
    let cells = format!("768:768:1793:0002:0002:0002:1793:{}", "0:".repeat(9));
    let cages = [Cage::new(vec![0, 1], Some(3)), Cage::new(vec![2, 6], Some(7))];
    assert_eq!(only(&format!("2x2::k:{cells}")).board.rules().cages(), cages);
    assert_eq!(only(&format!("PS code: 2x2:d:k:{cells}")).board.rules().houses().len(), 14);
    assert_reads(&[format!("3x3::k:{cells}")], &["has 16 cells"]);
}

#[test]
fn a_list_keeps_its_order_where_digits_mix_with_other_values() {
    for json in ["[1,2,3]", "[1,2,10,3]", "[null,1,2]", r#"[1,[2,3],[],"4",5,{"a":6,"b":[7]}]"#] {
        assert_eq!(crate::format::tree::parse(json, 1).unwrap().to_json().to_string(), json);
    }
}
