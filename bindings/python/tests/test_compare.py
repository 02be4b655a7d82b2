"""Python functions as solvers: each way of answering, and each way of going wrong."""

import functools
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy
import pytest

import sudoku_arena

Grid = list[list[int]]

PUZZLES = ["1.3434.221.34321", ".2343.1221.3432.", "12.4.41221434.21"]
UNSOLVABLE = "12.." + "..3." + "...." + "..4."
# Generous, so that a busy machine turns no answer into a time-out.
TIMEOUT = 30.0


def fillings(grid: Grid) -> Iterator[Grid]:
    """Every solution of a 4x4 grid, each made in place."""
    blanks = [(row, column) for row in range(4) for column in range(4) if not grid[row][column]]
    if not blanks:
        yield grid
        return
    row, column = blanks[0]
    box = [grid[row // 2 * 2 + down][column // 2 * 2 + across] for down in (0, 1) for across in (0, 1)]
    for digit in {1, 2, 3, 4} - {*grid[row], *(line[column] for line in grid), *box}:
        grid[row][column] = digit
        yield from fillings(grid)
    grid[row][column] = 0


def returns_grid(grid: Grid) -> Grid | None:
    return next(fillings(grid), None)


def fills_in_place(grid: Grid) -> bool:
    return returns_grid(grid) is not None


def returns_nothing(grid: Grid) -> None:
    print("this is no answer")
    os.write(1, b"nor is this\n")
    returns_grid(grid)


def returns_array(grid: Grid) -> Any:
    return returns_grid(grid) and numpy.array(grid, dtype=float)


def changes_a_given(grid: Grid) -> Grid:
    return [[5 - digit for digit in row] for row in returns_grid(grid) or grid]


def misbehaves_on_second(how: str, grid: Grid) -> Any:
    if [digit for row in grid for digit in row] != [int(symbol) for symbol in PUZZLES[1].replace(".", "0")]:
        return returns_grid(grid)
    while how == "hangs":
        pass
    ways: dict[str, Any] = {"raises": lambda: 1 // 0, "dies": os.abort, "exits": sys.exit, "rubbish": object}
    return None if how == "denies" else ways[how]()


def test_each_way_of_answering_is_understood_and_ranked() -> None:
    functions = [returns_grid, fills_in_place, returns_nothing, returns_array]
    result = sudoku_arena.compare([*PUZZLES, UNSOLVABLE], ["candidates", *functions], timeout=TIMEOUT)
    assert (result.agree, result.findings) == (True, [])
    assert list(result.solvers) == ["candidates", *(function.__name__ for function in functions)]
    assert all(solver["answered"] == 4 and solver["rank"] for solver in result.solvers.values())
    frame = result.to_pandas()
    assert list(frame[frame.solver == "returns_nothing"].status) == ["solved", "solved", "solved", "unsolvable"]
    assert len(result.to_pandas("solvers")) == 5


def test_a_wrong_function_is_a_finding_and_has_no_rank() -> None:
    result = sudoku_arena.compare(PUZZLES, ["candidates", changes_a_given], timeout=TIMEOUT)
    assert not result.agree
    assert {(finding.kind, finding.solver) for finding in result.findings} == {("wrong", "changes_a_given")}
    assert "changed the given" in str(result.findings[0])
    assert (result.solvers["changes_a_given"]["rank"], result.solvers["candidates"]["answered"]) == (None, 3)


@pytest.mark.parametrize(
    ("how", "lost", "reason"),
    [
        ("hangs", "timeout", ""),
        ("raises", "failed", "ZeroDivisionError"),
        ("dies", "failed", "crashed"),
        ("exits", "failed", "SystemExit"),
        ("rubbish", "failed", "no grid"),
        ("denies", "wrong", "no solution"),
    ],
)
def test_a_function_that_misbehaves_loses_one_puzzle(how: str, lost: str, reason: str) -> None:
    solvers = {"mine": functools.partial(misbehaves_on_second, how)}
    result = sudoku_arena.compare(PUZZLES, solvers, timeout=3.0 if how == "hangs" else TIMEOUT)
    assert [record["result"] for record in result.records()] == ["answered", lost, "answered"]
    assert [reason in finding.reason for finding in result.findings] == ([True] if reason else [])


def test_a_generator_counts_solutions() -> None:
    result = sudoku_arena.compare("." * 16, ["dlx", fillings], limit="all", timeout=TIMEOUT)
    assert result.agree
    assert [record["count"] for record in result.records()] == [288, 288]


def test_a_variant_reaches_only_a_function_that_asks_for_the_puzzle() -> None:
    def by_constraints(grid: Grid, puzzle: dict[str, Any]) -> Grid | None:
        groups = [constraint["cells"] for constraint in puzzle["constraints"]]
        for filled in fillings(grid):
            if all(len({filled[cell // 4][cell % 4] for cell in group}) == len(group) for group in groups):
                return filled
        return None

    result = sudoku_arena.compare("." * 16, [by_constraints, returns_grid], rules="diagonal", timeout=TIMEOUT)
    assert [record["result"] for record in result.records()] == ["answered", "unsupported"]


def test_functions_of_one_name_are_told_apart() -> None:
    result = sudoku_arena.compare(PUZZLES[0], [lambda grid: None, lambda grid: returns_grid(grid)], timeout=TIMEOUT)
    assert {name: solver["wrong"] for name, solver in result.solvers.items()} == {"lambda": 1, "lambda#2": 0}


def test_a_function_that_cannot_be_sent_is_refused_by_name() -> None:
    lock = threading.Lock()
    with pytest.raises(TypeError, match="mine cannot be sent"):
        sudoku_arena.compare(PUZZLES, {"mine": lambda grid: lock.locked()})


def test_a_script_needs_no_main_guard_and_may_use_its_own_globals_and_modules(tmp_path: Path) -> None:
    (tmp_path / "helper.py").write_text("def total(): return 10")
    (tmp_path / "script.py").write_text(
        "import functools, helper, sudoku_arena\n"
        "print('started')\n"
        "@functools.cache\n"
        "def missing(digits): return helper.total() - sum(digits)\n"
        "def mine(grid): return [[digit or missing(tuple(row)) for digit in row] for row in grid]\n"
        f"result = sudoku_arena.compare({PUZZLES[0]!r}, [mine], timeout={TIMEOUT})\n"
        "print(result.solvers['mine']['answered'])\n"
    )
    ran = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["started", "1"]


def test_a_library_is_held_to_an_earlier_comparison() -> None:
    source = Path(__file__).parents[3] / "examples" / "library.c"
    options: dict[str, Any] = {"sample": 5, "timeout": 30.0}
    stored = sudoku_arena.compare("@minimal", "none", libraries={"mine": f"{source}:solve"}, **options)
    assert stored.solvers["mine"]["answered"] == 5

    options |= {"gate": "guesses", "max_slowdown": 0.0, "against": stored}
    assert sudoku_arena.compare("@minimal", "none", libraries={"new": f"{source}:solve"}, **options).verdict == "pass"
    assert sudoku_arena.compare("@minimal", "naive", **options).verdict == "fail"
    with pytest.raises(ValueError, match="other puzzles"):
        sudoku_arena.compare("@easy", "naive", **options)
