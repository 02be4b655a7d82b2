"""The quick path of `solve`, for classic puzzles as lines or as lists of rows."""

import pickle

import pytest

import sudoku_arena


def rows(line: str) -> list[list[int]]:
    return sudoku_arena.Puzzle(line).grid


@pytest.mark.parametrize("size", [1, 9, 600])
def test_plain_lines_and_grids_get_the_answers_that_puzzles_do(size: int) -> None:
    puzzles = (sudoku_arena.read(["@minimal", "@multiple", "@unsolvable"])[::-3] * 12)[:size]
    expected = sudoku_arena.solve(puzzles)
    lines, grids = [str(puzzle) for puzzle in puzzles], [puzzle.grid for puzzle in puzzles]
    for source, spelled in [(lines, str), (grids, rows)]:
        answers = pickle.loads(pickle.dumps(sudoku_arena.solve(source)))
        assert answers.solutions == [solution and spelled(solution) for solution in expected.solutions]
        assert (answers.counts, answers.statuses) == (expected.counts, expected.statuses)
        assert answers._repr_html_() == expected._repr_html_()


def test_a_call_that_outlasts_its_brief_try_still_finishes() -> None:
    assert sudoku_arena.solve("." * 81, limit=100_000).count == 100_000
