"""Python functions as encoders, and the counters of Python solvers."""

import shlex
import sys
from itertools import combinations
from pathlib import Path
from typing import Any

import pytest

import sudoku_arena

Grid = list[list[int]]

PUZZLES = ["1.3434.221.34321", "12..............", "..1..4.....23..."]
ROWS = [[row * 4 + column for column in range(4)] for row in range(4)]
LINES = ROWS + [list(column) for column in zip(*ROWS, strict=True)]
BOXES = [[corner, corner + 1, corner + 4, corner + 5] for corner in (0, 2, 8, 10)]


def clauses_for(grid: Grid, houses: list[list[int]]) -> list[list[int]]:
    groups = [[cell * 4 + digit for digit in range(1, 5)] for cell in range(16)]
    groups += [[cell * 4 + digit for cell in house] for house in houses for digit in range(1, 5)]
    givens = [[cell * 4 + given] for cell, given in enumerate(sum(grid, [])) if given]
    return givens + groups + [[-a, -b] for group in groups for a, b in combinations(group, 2)]


def right(grid: Grid) -> list[list[int]]:
    print("what an encoder prints is no part of its model")
    return clauses_for(grid, LINES + BOXES)


def compare(models: Any, solvers: str = "sat", puzzles: Any = PUZZLES) -> sudoku_arena.Comparison:
    return sudoku_arena.compare(puzzles, solvers, models=models, timeout=30, limit="all")


def test_a_function_that_returns_clauses_is_solved_and_counted() -> None:
    result = compare({"mine": right})
    assert result.agree and list(result.solvers) == ["sat", "sat:model=mine"]
    assert [record["count"] for record in result.records() if record["solver"] == "sat:model=mine"] == [1, 24, 1]
    assert result.solvers["sat:model=mine"]["encoding_seconds"] > 0


def test_a_function_without_the_boxes_is_wrong() -> None:
    result = compare({"mine": right, "latin": lambda grid: clauses_for(grid, LINES)}, "sat:model=mine/latin")
    assert {(finding.kind, finding.solver) for finding in result.findings} == {("wrong", "sat:model=latin")}


@pytest.mark.parametrize(
    ("model", "quote"),
    [
        (lambda grid: 1 // 0, "ZeroDivisionError"),
        (lambda grid: [[1, 0]], "count from 1"),
        (lambda grid: [1, 2], "no list of whole numbers"),
        (lambda grid: None, "returned None"),
    ],
)
def test_a_function_that_gives_no_clauses_fails_and_is_quoted(model: Any, quote: str) -> None:
    (record,) = compare({"mine": model}, "sat:model=mine", PUZZLES[:1]).records()
    assert record["status"] == "failed" and quote in record["stderr"]


def test_a_function_gets_variant_rules_only_if_it_asks_for_the_puzzle() -> None:
    def asks(grid: Grid, puzzle: dict[str, Any]) -> list[list[int]]:
        return clauses_for(grid, [constraint["cells"] for constraint in puzzle["constraints"]])

    diagonal = sudoku_arena.read(PUZZLES[1], rules="diagonal")
    result = compare({"bare": right, "asks": asks}, "sat:model=bare/asks", diagonal)
    assert result.agree and [record["result"] for record in result.records()] == ["unsupported", "answered"]


def test_a_command_is_a_model_too_and_a_wrong_paradigm_is_an_error() -> None:
    command = shlex.join([sys.executable, str(Path(__file__).parents[3] / "examples/encoder.py")])
    assert compare({"mine": command}).solvers["sat:model=mine"]["answered"] == 3
    with pytest.raises(ValueError, match="cannot solve the model mine"):
        compare({"mine": right}, "gecode:model=mine")


def test_a_solver_reports_its_own_counters() -> None:
    def counts_blanks(grid: Grid, counters: dict[str, int]) -> Any:
        counters["blanks"] += sum(row.count(0) for row in grid)
        yield sudoku_arena.solve(grid).solution
        counters["looked-further"] = 1

    result = sudoku_arena.compare([PUZZLES[0], PUZZLES[2]], counts_blanks, timeout=30)
    assert [record["stats"] for record in result.records()] == [
        {"blanks": 3, "looked-further": 1},
        {"blanks": 12, "looked-further": 1},
    ]
