//! Whatever is written reads back the same, and whatever is read causes no panic.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::board::{Alphabet, Board, Cage, DEFINITIONS, Digits, Key, Rule, Rules, Shape, random_clue};
use crate::format::{NamedRules, Notes, OutputForm, PuzzleWriter};
use crate::support::random::Random;

const BOXES: [(usize, usize); 12] =
    [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (2, 5), (3, 4), (4, 4), (5, 5), (3, 9), (6, 6)];

/// Names and fields that could be taken for something else.
const TEXTS: [&str; 12] = [
    "No. 1",
    "a, \"b\" # c",
    "[1, 2]",
    FULL,
    "Answer",
    "Ann’s “best” – `yet`",
    "a # {\"b\":\"c\"}",
    "true",
    "3x3::k:1:2",
    "x = [[1, 2],",
    "https://sudokupad.app/abc",
    "solutions of the next puzzle: 3",
];
const FORMS: [OutputForm; 5] =
    [OutputForm::Line, OutputForm::Grid, OutputForm::Json, OutputForm::FPuzzles, OutputForm::Link];

/// A classic puzzle of any shape and density, in any alphabet, with or without notes. Its givens may clash.
fn classic(random: &mut Random) -> Puzzle {
    let (rows, columns) = BOXES[random.below(BOXES.len())];
    let (shape, density) = (Shape::new(rows, columns).unwrap(), [0.0, 0.02, 0.4, 1.0][random.below(4)]);
    let size = shape.size();
    let mut given = |_| if random.fraction() < density { random.below(size) as u8 + 1 } else { 0 };
    let board = Board::new(Rules::classic(shape), &(0..shape.cells()).map(&mut given).collect::<Vec<_>>()).unwrap();
    let alphabets = [Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters, Alphabet::Numbers];
    let mut notes = Notes::new(1, if size <= 25 { alphabets[random.below(4)] } else { Alphabet::usual(size) });
    if random.below(2) == 0 {
        notes.set_name(TEXTS[random.below(TEXTS.len())]);
    }
    for _ in 0..random.below(4).saturating_sub(1) {
        let name = ["source", "rating", "author", "ruleset", "diagonal", "name", "a \"b\""][random.below(7)];
        notes.set_field(name, TEXTS[random.below(TEXTS.len())]);
    }
    if random.below(3) == 0 {
        notes.set_count(random.below(1000) as u64);
    }
    if random.below(3) == 0 {
        notes.set_solution((0..shape.cells()).map(|cell| ((cell + cell / size) % size + 1) as u8).collect());
    }
    Puzzle { board, notes }
}

/// The board with some rules of every kind, and perhaps pencil marks.
fn variant(board: &Board, random: &mut Random) -> Board {
    let (shape, size) = (board.shape(), board.size());
    let cells = random.permutation(shape.cells());
    let named = ["diagonal", "windoku", "disjoint-groups", "anti-knight", "anti-king"];
    let mut rules: Vec<Rule> = named.iter().flat_map(|name| name.parse::<NamedRules>().unwrap().0).collect();
    rules.extend([Rule::Region(cells[..size].into()), Rule::Differ(cells[1], cells[0])]);
    rules.extend([Some(9), None].map(|sum| Rule::Cage(Cage::new(cells[1..4].into(), sum))));
    rules.push(Rule::Jigsaw(cells.iter().map(|cell| (cell % size) as u8).collect()));
    random.shuffle(&mut rules);
    rules.truncate(random.below(5));
    let struck = random.below(2) * 10;
    let marks = cells
        .iter()
        .map(|&rank| if rank < struck { Digits(random.next_u64()) & board.digits() } else { board.digits() });
    Board::new(Rules::new(shape, rules).unwrap(), board.givens()).unwrap().with_marks(marks.collect()).unwrap()
}

fn written(puzzles: &[Puzzle], form: OutputForm) -> Result<String, String> {
    let (mut writer, mut text) = (PuzzleWriter::new(form), Vec::new());
    for puzzle in puzzles {
        writer.write(&mut text, puzzle)?;
    }
    Ok(String::from_utf8(text).unwrap())
}

fn content(Puzzle { board, notes }: &Puzzle) -> impl PartialEq + std::fmt::Debug {
    (board, notes.name(), notes.solution(), notes.count(), notes.fields())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_board_prints_as_one_line_that_reads_back(seed: u64) {
        let mut random = Random::new(seed);
        let board = variant(&classic(&mut random).board, &mut random);
        let text = board.to_string();
        prop_assert!(!text.contains('\n'));
        prop_assert!(matches!(crate::format::Input::new(&text), crate::format::Input::Typed(_)));
        prop_assert_eq!(text.parse(), Ok(board));
    }

    #[test]
    fn classic_puzzles_of_mixed_sizes_survive_every_form(seed: u64) {
        let mut random = Random::new(seed);
        let mut puzzles: Vec<Puzzle> = (0..4).map(|_| classic(&mut random)).collect();
        let mut answer = only(FULL);
        answer.notes.set_name(["", "Answer"][random.below(2)]);
        puzzles.splice(2..2, [only(&unsolved()), answer]);
        for form in FORMS {
            let is_held = |puzzle: &&Puzzle| form != OutputForm::Line || Shape::for_size(puzzle.board.size()) == Ok(puzzle.board.shape());
            let held: Vec<Puzzle> = puzzles.iter().filter(is_held).cloned().collect();
            let text = written(&held, form).map_err(TestCaseError::fail)?;
            let read = entries(&text).into_iter().collect::<Result<Vec<Puzzle>, _>>().map_err(TestCaseError::fail)?;
            prop_assert_eq!(read.len(), held.len(), "{}", text);
            for (read, held) in read.iter().zip(&held) {
                prop_assert_eq!(content(read), content(held), "{:?}", form);
            }
        }
    }

    #[test]
    fn a_form_holds_a_variant_whole_or_refuses_it(seed: u64) {
        let mut random = Random::new(seed);
        let mut puzzle = classic(&mut random);
        puzzle.board = variant(&puzzle.board, &mut random);
        for form in [OutputForm::Line, OutputForm::Grid, OutputForm::Json] {
            match written(std::slice::from_ref(&puzzle), form) {
                Ok(text) => prop_assert_eq!(&only(&text).board, &puzzle.board),
                Err(cause) => prop_assert!(form != OutputForm::Json && cause.contains("cannot hold")),
            }
        }
    }

    #[test]
    fn a_changed_file_gives_entries_and_no_panic(seed: u64, noise in "[-0-9.,;:|+#\"'\\[\\]{}() \t\nxé]{0,12}") {
        let mut random = Random::new(seed);
        let puzzle = classic(&mut random);
        let form = [OutputForm::Grid, OutputForm::Json][random.below(2)];
        let mut text = written(&[puzzle], form).map_err(TestCaseError::fail)?;
        let start = random.below(text.len());
        text.replace_range(start..text.len().min(start + random.below(20)), &noise);
        prop_assert!(!entries(&text).is_empty());
    }
}

#[test]
fn pencil_marks_survive_lines_and_grids() {
    let puzzle = only(&("..3......1.3.5....".to_owned() + &"123456789".repeat(79)));
    for form in [OutputForm::Line, OutputForm::Grid] {
        assert_eq!(only(&written(std::slice::from_ref(&puzzle), form).unwrap()).board, puzzle.board);
    }
}

#[test]
fn small_lines_read_back_after_a_longer_one_and_sixteen_in_a_row() {
    let lines = [DOTS, "1..2............"].into_iter().chain(["1..2....3....4.."; 48]);
    let puzzles: Vec<Puzzle> = lines.map(only).collect();
    for puzzles in [&puzzles[..], &puzzles[2..18], &puzzles[2..]] {
        let read = entries(&written(puzzles, OutputForm::Line).unwrap());
        assert!(read.iter().flatten().map(content).eq(puzzles.iter().map(content)), "{:?}", summary(&read));
    }
}

#[test]
fn a_framed_row_that_repeats_a_small_digit_is_no_small_puzzle() {
    for side in [4, 6, 8] {
        let size = side * side;
        let mut givens = pattern(side);
        for row in [0, 1, size - 1] {
            givens[row * size..][..size].fill(0);
            givens[row * size..][..4].copy_from_slice(&[1, 2, 3, 1]);
        }
        let board = Board::new(Rules::classic(Shape::new(side, side).unwrap()), &givens).unwrap();
        assert_eq!(only(&written(&[Puzzle::bare(board.clone(), 1)], OutputForm::Grid).unwrap()).board, board);
    }
}

#[test]
fn every_rule_survives_json_f_puzzles_and_a_link() {
    let mut random = Random::new(1);
    for &definition in DEFINITIONS {
        let rules = Rules::new(Shape::CLASSIC, [random_clue(definition, Shape::CLASSIC, &mut random).into()]).unwrap();
        let puzzle = Puzzle::bare(Board::empty(rules), 1);
        for form in [OutputForm::Json, OutputForm::FPuzzles, OutputForm::Link] {
            let text = written(std::slice::from_ref(&puzzle), form);
            if form != OutputForm::Json && definition.key == Key::None && !puzzle.board.rules().relations().is_empty() {
                assert!(text.unwrap_err().starts_with("f-puzzles cannot hold"));
                continue;
            }
            let text = text.unwrap();
            assert_eq!(warnings(&text), "", "{text}");
            let read = only(&text).board;
            if form != OutputForm::Json && definition.name == "negative-dot-ratios" {
                // Without a dot, it is the usual negative ratio.
                assert_eq!(read.rules().clues()[0].name(), "negative-ratio");
            } else if form == OutputForm::Json || definition.key != Key::None {
                assert_eq!(read, puzzle.board, "{text}");
            } else {
                // Such a rule is written as others, which must set the same cells apart.
                assert!((0..81).all(|cell| read.rules().peers(cell) == puzzle.board.rules().peers(cell)), "{text}");
            }
        }
    }
}
