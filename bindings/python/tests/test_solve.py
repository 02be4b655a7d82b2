"""`solve` and `read`, on each form that puzzles come in."""

import gc
import pickle
from pathlib import Path
from typing import Any

import numpy
import pandas
import pytest

import sudoku_arena

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
UNSOLVABLE = "11" + "." * 79
EMPTY = "." * 81


def digits(text: str) -> list[int]:
    return [int(symbol) for symbol in text.replace(".", "0")]


def rows(text: str) -> list[list[int]]:
    return [digits(text[start : start + 9]) for start in range(0, 81, 9)]


def test_strings_get_strings_and_counts() -> None:
    answers = sudoku_arena.solve([PUZZLE, UNSOLVABLE, EMPTY])
    assert answers.solutions[:2] == [SOLUTION, None]
    assert (answers.counts, answers.statuses) == ([1, 0, 2], ["unique", "unsolvable", "multiple"])
    assert list(answers.to_pandas()["status"]) == answers.statuses


@pytest.mark.parametrize("shape", [(3, 9, 9), (3, 81)])
@pytest.mark.parametrize("kind", ["uint8", "int64", "float32", ">i2"])
def test_an_array_gets_an_array_of_its_shape_and_is_not_changed(shape: tuple[int, ...], kind: str) -> None:
    array = numpy.array([digits(PUZZLE), digits(UNSOLVABLE), digits(EMPTY)], dtype=kind).reshape(shape)
    before = array.copy()
    answers = sudoku_arena.solve(array)
    assert (answers.solutions.shape, answers.counts.tolist()) == (shape, [1, 0, 2])
    assert answers.solutions.reshape(3, 81)[:2].tolist() == [digits(SOLUTION), [0] * 81]
    assert (array == before).all()


def test_an_array_is_read_by_its_indices_and_not_by_its_memory() -> None:
    transposed = numpy.array([rows(PUZZLE)] * 4, dtype="uint8").transpose(0, 2, 1)[::2]
    assert sudoku_arena.solve(transposed).solutions.transpose(0, 2, 1).tolist() == [rows(SOLUTION)] * 2


def test_many_puzzles_keep_their_order_on_several_threads() -> None:
    array = numpy.tile(sudoku_arena.read("@minimal").to_numpy(), (50, 1, 1))
    solutions = sudoku_arena.solve(array, threads=3).solutions
    assert ((array == 0) | (array == solutions)).all()
    assert (numpy.sort(solutions, axis=2) == numpy.arange(1, 10)).all()


@pytest.mark.parametrize("name", ["@4x4", "@6x6", "@16x16"])
@pytest.mark.parametrize("count", [0, 1, 4, 16])
def test_arrays_hold_other_sizes(name: str, count: int) -> None:
    puzzles = sudoku_arena.read(name)
    array = puzzles.to_numpy()[:count]
    for shaped in (array, array.reshape(count, puzzles[0].size ** 2)):
        answers = sudoku_arena.solve(shaped)
        assert (answers.solutions.shape, answers.counts.tolist()) == (shaped.shape, [1] * count)


@pytest.mark.parametrize("number", [10, -1, 257, 1.5, float("nan")])
def test_a_number_that_is_no_digit_is_refused_with_its_place(number: float) -> None:
    array = numpy.zeros((700, 9, 9), dtype="uint8" if number == 10 else type(number))
    array[650, 1, 2] = number
    with pytest.raises(ValueError, match="index 650: r2c3 holds"):
        sudoku_arena.solve(array)


@pytest.mark.parametrize("shape", [(), (2, 80), (8, 9), (2, 9, 8), (2, 2, 9, 9), (16, 16), (1, 7, 7), (0, 0)])
def test_an_array_of_no_clear_shape_is_refused(shape: tuple[int, ...]) -> None:
    with pytest.raises(ValueError):
        sudoku_arena.solve(numpy.zeros(shape, dtype="uint8"))


def test_one_grid_may_come_in_any_form() -> None:
    lines = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
    symbols = [list(line) for line in lines]
    forms: list[Any] = [
        rows(PUZZLE),
        [rows(PUZZLE)],
        digits(PUZZLE),
        [digits(PUZZLE)],
        lines,
        "\n".join(lines),
        symbols,
    ]
    forms += [numpy.array(rows(PUZZLE)), [numpy.array(rows(PUZZLE))], pandas.Series([PUZZLE]), iter([PUZZLE])]
    for form in forms:
        assert [str(puzzle) for puzzle in sudoku_arena.read(form)] == [PUZZLE], form
    assert sudoku_arena.solve(rows(PUZZLE)).solution == rows(SOLUTION)
    assert sudoku_arena.solve(numpy.array(rows(PUZZLE))).solution.tolist() == rows(SOLUTION)


def test_files_and_frames_keep_their_names_and_fields(tmp_path: Path) -> None:
    frame = pandas.DataFrame({"name": ["first"], "puzzle": [PUZZLE], "source": ["a book"]})
    frame.to_csv(tmp_path / "set.csv", index=False)
    sources: list[Any] = [frame, tmp_path / "set.csv", str(tmp_path / "set.csv")]
    for source in sources:
        [puzzle] = sudoku_arena.read(source)
        assert (puzzle.name, puzzle.fields, puzzle.grid) == ("first", {"source": "a book"}, rows(PUZZLE))


def test_options_reach_every_form() -> None:
    # There are 288 grids of 4x4, of which 48 have distinct digits on both diagonals.
    forms: list[Any] = ["." * 16, numpy.zeros((1, 4, 4), dtype=int), sudoku_arena.Puzzle("." * 16)]
    for form in forms:
        assert sudoku_arena.solve(form, limit="all").count == 288
        assert sudoku_arena.solve(form, limit="all", rules="diagonal").count == 48


def test_bad_input_raises_ordinary_exceptions_with_our_messages() -> None:
    with pytest.raises(ValueError, match="index 1.*80 cells"):
        sudoku_arena.solve([PUZZLE, PUZZLE[:80]])
    with pytest.raises(FileNotFoundError, match="missing.txt: there is no such file"):
        sudoku_arena.solve("missing.txt")
    with pytest.raises(ValueError, match="did you mean `sat`"):
        sudoku_arena.solve(PUZZLE, solver="stat")
    with pytest.raises(ValueError, match="timeout"):
        sudoku_arena.solve(PUZZLE, timeout=-1)
    with pytest.raises(ValueError):
        sudoku_arena.solve(rows(PUZZLE)[:8])
    with pytest.raises(TypeError):
        sudoku_arena.solve(7)  # type: ignore[arg-type]


def test_an_argument_of_the_wrong_type_is_named() -> None:
    mistakes: list[tuple[Any, dict[str, Any], str]] = [
        (sudoku_arena.compare, {"timeout": "1s"}, "`timeout` must be a number of seconds, not '1s'"),
        (sudoku_arena.compare, {"memory": "2GB"}, "`memory` must be a whole number, not '2GB'"),
        (sudoku_arena.trace, {"seed": 1.5}, "`seed` must be a whole number, not 1.5"),
        (sudoku_arena.solve, {"box": (3, 3)}, "`box` must be a string, not (3, 3)"),
        (sudoku_arena.rate, {"rules": [1]}, "`rules` must be a name or a list of names, not [1]"),
    ]
    for call, arguments, message in mistakes:
        with pytest.raises(TypeError) as raised:
            call(PUZZLE, **arguments)
        assert str(raised.value) == message
    numbers: dict[str, Any] = {"timeout": numpy.float32(30), "seed": numpy.int64(1), "threads": numpy.int8(1)}
    assert sudoku_arena.solve(PUZZLE, **numbers).status == "unique"


def test_what_is_passed_over_is_a_warning() -> None:
    with pytest.warns(UserWarning, match="lava"):
        sudoku_arena.read({"puzzle": PUZZLE, "lava": [["r1c1", "r1c2"]]})


def test_strict_reading_refuses_what_would_be_passed_over() -> None:
    with pytest.raises(ValueError, match="lava"):
        sudoku_arena.read({"puzzle": PUZZLE, "lava": [["r1c1", "r1c2"]]}, strict=True)


def test_a_doubted_puzzle_with_several_solutions_is_refused_unless_lenient() -> None:
    draft = {"puzzle": EMPTY, "lava": [["r1c1", "r1c2"]]}
    with pytest.raises(ValueError, match="several solutions"):
        sudoku_arena.read(draft)
    with pytest.warns(UserWarning, match="lava"):
        assert len(sudoku_arena.read(draft, lenient=True)) == 1


def test_a_column_can_be_named() -> None:
    [puzzle] = sudoku_arena.read({"puzzle": EMPTY, "mine": PUZZLE}, column="mine", lenient=True)
    assert puzzle == sudoku_arena.Puzzle(PUZZLE)


def test_a_time_out_is_not_unsolvable() -> None:
    assert sudoku_arena.solve(EMPTY, limit="all", timeout=0.01).status == "timeout"


def test_a_puzzle_checks_grids_and_survives_pickling() -> None:
    puzzle = sudoku_arena.Puzzle(PUZZLE)
    puzzle.check(rows(SOLUTION))
    with pytest.raises(ValueError, match="r1c3"):
        puzzle.check(rows(PUZZLE))
    assert {pickle.loads(pickle.dumps(puzzle))} == {puzzle}
    assert "alldifferent" in puzzle.export("minizinc")


def test_a_long_list_leaves_the_garbage_collector_as_it_was():
    try:
        for switch, expected in [(gc.disable, False), (gc.enable, True)]:
            switch()
            assert sudoku_arena.solve([PUZZLE] * 1000).solutions == [SOLUTION] * 1000
            assert gc.isenabled() is expected
    finally:
        gc.enable()
