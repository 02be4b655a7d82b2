//! The styles in which models write a grid.

use super::*;
use crate::board::Alphabet;

const NINE: Symbols = Symbols { size: 9, alphabet: Alphabet::FromOne };
const PUZZLE: &str = ".....2.76..75.3...4...8...........8....62..9...8...6.39.3.178..78...5....5..9..2.";
const ANSWER: &str = "835142976297563418416789532679354281341628795528971643963217854782435169154896327";
const OTHER: &str = "123456789456789123789123456214367895678591234935248617397612548561834972842975361";

/// A grid with its cells joined by `between`, each row put for `$` in a pattern, and its number for `#`.
fn written(grid: &str, pattern: &str, between: &str) -> String {
    let row = |(number, cells): (usize, &[u8])| {
        let cells: Vec<String> = cells.iter().map(|&cell| char::from(cell).to_string()).collect();
        pattern.replace('#', &(number + 1).to_string()).replace('$', &cells.join(between))
    };
    grid.as_bytes().chunks(9).enumerate().map(row).collect()
}

fn framed(grid: &str) -> String {
    let board: crate::Board = grid.parse().unwrap();
    crate::format::boxed_grid(&board, board.givens(), Alphabet::FromOne, |_, text| text)
}

fn styles(grid: &str) -> Vec<String> {
    let rows = |pattern, between| written(grid, pattern, between);
    let columns = "1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n";
    vec![
        format!("The solution is {grid}."),
        format!("**Answer:** `{grid}`"),
        format!("答案是{grid}。"),
        format!("{grid}.0"),
        format!("\\boxed{{{grid}}}"),
        format!("Attempt 2: {}", rows("$ ", " ")),
        format!("```text\n{}```", rows("$\r\n", "")),
        format!("<answer>{}</answer>", rows("$\n", " ").trim()),
        format!("{{\"solution\": [{}]}}.", rows("[$], ", ", ")),
        format!("array([{}])", rows("[$.],\n", "., ")),
        format!("[\n{}]", rows("[\n$\n],\n", ",\n")),
        format!("{{{}}}", rows("\"row_#\": \"$\", ", "")),
        format!("|   | {columns}{}", rows("| **#** | $ |\n", " | ")),
        format!("| {columns}{}", rows("| $ |\n", " | ")),
        format!("| Row | C1 | C2 |\n|:-:|\n{}", rows("| R# | $ |\n", " | ")),
        format!("<table>{}</table>", rows("<tr><td class=\"c1\">$</td></tr>", "</td><td>")),
        format!(
            "\\[\\begin{{array}}{{|*{{9}}{{c|}}}}\\hline\n{}\\end{{array}}\\]",
            rows("$ \\\\[2pt] \\cline{1-9}\n", " & ")
        ),
        format!("$\\begin{{pmatrix}}{}\\end{{pmatrix}}$", rows("\\textcolor{red}{$}\\\\", "}&\\mathbf{")),
        rows("Row #: $\n", " "),
        rows("- **Row #**: [$] (sum 45)\n\n", ", "),
        rows("Row # is settled by its singles, so:\nRow #: $\n", ""),
        rows("Row #:\n$\n", " "),
        rows("Row # $; ", ","),
        rows("#. $\n", " "),
        rows("#) $\n", ""),
        rows("第#行：$\n", " "),
        rows("$\\n", ".0,"),
        rows("$/", "").replace('7', "７"),
        framed(grid),
        framed(grid).replace('|', "│").replace('-', "─").replace('+', "┼"),
    ]
}

fn answer(text: &str) -> Option<String> {
    Some(answer_in(text, NINE)?.iter().map(u8::to_string).collect())
}

fn assert_is_found_between(start: &str, end: &str) {
    let mut missed = styles(ANSWER);
    missed.retain(|style| answer(&format!("{start}{style}\n{end}")).as_deref() != Some(ANSWER));
    assert!(missed.is_empty(), "between {start:?} and {end:?}: {missed:#?}");
}

#[test]
fn a_grid_is_found_in_every_style_after_a_restated_puzzle_or_another_try() {
    let abandoned = written(&OTHER[..36], "$\n", " ") + "\n";
    let restated = ["0", "_", "."].map(|blank| written(&PUZZLE.replace('.', blank), "$\n", " ") + "\n");
    let tries = styles(OTHER).into_iter().map(|text| format!("A first try:\n{text}\nNo, that fails.\n"));
    let starts = [String::new(), format!("{PUZZLE}\n"), abandoned].into_iter().chain(restated).chain(tries);
    for start in starts {
        assert_is_found_between(&start, "");
    }
}

#[test]
fn remarks_and_checks_after_the_grid_are_no_later_grid() {
    let ends = [
        "Each row has the digits 1, 2, 3, 4, 5, 6, 7, 8, 9 once.".to_owned(),
        format!("It keeps the givens of\n{}", framed(PUZZLE)),
        format!("Check:\n{}", written(OTHER, "Column #: $ ✓\n", ",")),
        format!("Check:\n{}", written(OTHER, "- Box # (top): $\n", " ")),
        format!("Check the columns:\n{}", written(OTHER, "#. $\n", " ")),
        format!("Check:\n{}", written(&"123456789".repeat(9), "Row #: $\n", ",")),
        format!("Or perhaps:\n{}", written(&OTHER[..72], "$\n", " ")),
    ];
    for end in ends {
        assert_is_found_between("", &end);
    }
    assert_eq!(answer(&format!("{}{}", framed(ANSWER), framed(OTHER))).as_deref(), Some(OTHER));
}

#[test]
fn a_text_without_a_full_grid_has_no_answer() {
    let one_cell_more = written(ANSWER, "$\n", " ").replacen("2 9 7 5", "7 2 9 7 5", 1);
    let restated = format!("I cannot solve {PUZZLE}");
    for text in
        ["", "ERROR", &ANSWER[..80], &format!("{ANSWER}1"), &restated, &one_cell_more, "8.35143E+80", "\\begin{é"]
    {
        assert_eq!(answer(text), None, "{text}");
    }
}

#[test]
fn a_bare_grid_with_blanks_is_an_unfinished_answer() {
    for text in [PUZZLE.to_owned(), framed(PUZZLE)] {
        assert_eq!(answer(&text), Some(PUZZLE.replace('.', "0")));
    }
}

#[test]
fn a_large_grid_is_found_in_numbers_or_in_its_puzzles_symbols() {
    let grid = crate::Shape::new(4, 4).unwrap().pattern();
    for (alphabet, between) in
        [(Alphabet::Numbers, " "), (Alphabet::FromOne, ""), (Alphabet::FromZero, " "), (Alphabet::Letters, ",")]
    {
        let row = |cells: &[u8]| cells.iter().map(|&digit| alphabet.spell(digit)).collect::<Vec<_>>().join(between);
        let rows: String =
            grid.chunks(16).zip(1..).map(|(cells, number)| format!("Row {number}: {}\n", row(cells))).collect();
        let text = format!("I think this is A good ANSWER:\n{rows}Done.");
        assert_eq!(answer_in(&text, Symbols { size: 16, alphabet }), Some(grid.clone()), "{text}");
    }
}
