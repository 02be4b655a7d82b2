"""Puts turned puzzles back into the data frame that they came from."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from ._native import Puzzle, Reader
from ._puzzles import as_json

Grid = list[list[int]]


def with_puzzles(table: Any, puzzles: Sequence[Puzzle], turned: Sequence[Puzzle], reader: Reader) -> Any:
    """The data frame or series with a row for each turned puzzle, of which every one of `puzzles` has as many."""
    if not puzzles:
        return table.copy()
    copies = len(turned) // len(puzzles)
    repeated = table.iloc[[row // copies for row in range(len(turned))]].copy()
    if not hasattr(table, "columns"):
        return type(table)(list(map(written_like, repeated, turned)), repeated.index, name=table.name)
    solved = next((row for row, puzzle in enumerate(puzzles) if puzzle.stated_solution), 0)
    for column in table.columns:
        grid = grid_in(table[column].iloc[solved], reader)
        if grid == puzzles[solved].grid:
            repeated[column] = list(map(written_like, repeated[column], turned))
        elif grid is not None and grid == puzzles[solved].stated_solution:
            pairs = zip(repeated[column], turned, strict=True)
            repeated[column] = [solution_written_like(old, puzzle) for old, puzzle in pairs]
        elif grid is not None:
            raise ValueError(
                f"the column {column!r} holds grids that would not be turned; name it `solution` or drop it"
            )
    return repeated


def grid_in(value: object, reader: Reader) -> Grid | None:
    """The grid in one cell of a data frame, if it holds one."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return reader.read_text(value if isinstance(value, str) else as_json(value))[0].grid
        except (ValueError, TypeError):
            return None


def written_like(old: Any, puzzle: Puzzle) -> Any:
    """The puzzle as text, as lists or as an array, whichever the old value is. Text keeps its zeros for blanks."""
    if not isinstance(old, str):
        return shaped_like(old, puzzle.grid)
    text = str(puzzle)
    return text.replace(".", "0") if old.isdigit() and len(old) == len(text) else text


def solution_written_like(old: Any, puzzle: Puzzle) -> Any:
    solution = puzzle.stated_solution
    if solution is None:
        return old
    if isinstance(old, str | int):
        return puzzle._spell(bytes(digit for row in solution for digit in row))
    return shaped_like(old, solution)


def shaped_like(old: Any, grid: Grid) -> Any:
    import numpy

    array = numpy.array(grid).reshape(numpy.shape(old))
    return array.astype(old.dtype) if isinstance(old, numpy.ndarray) else array.tolist()
