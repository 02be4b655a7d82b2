#!/usr/bin/env python3
"""A starter solver for sudoku-arena: backtracking on the cell with the fewest candidates.

    sudoku-arena compare @minimal --solvers candidates --external 'mine=python3 examples/solver.py'
    sudoku-arena stress --external 'mine=python3 examples/solver.py'

It reads a puzzle a line, and writes an answer a line. Change `solutions`, and leave `main` as it is.
"""

import math
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

SYMBOLS = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@cache
def peers(size: int) -> list[list[int]]:
    """For each cell, the others in its row, column and box. Boxes are the squarest, wider than tall."""
    height = max(side for side in range(1, math.isqrt(size) + 1) if size % side == 0)
    width = size // height
    houses: dict[tuple[str, int, int], list[int]] = {}
    for cell in range(size * size):
        row, column = divmod(cell, size)
        for house in ("row", row, 0), ("column", 0, column), ("box", row // height, column // width):
            houses.setdefault(house, []).append(cell)
    found: list[set[int]] = [set() for _ in range(size * size)]
    for cells in houses.values():
        for cell in cells:
            found[cell].update(cells)
    return [sorted(cells - {cell}) for cell, cells in enumerate(found)]


def solutions(grid: list[int], counters: Counter[str]) -> Iterator[list[int]]:
    """Every way to fill the blanks, which are the zeros."""
    size = math.isqrt(len(grid))
    digits = set(range(1, size + 1))

    def candidates(cell: int) -> set[int]:
        return digits - {grid[peer] for peer in peers(size)[cell]}

    def search() -> Iterator[list[int]]:
        blanks = [cell for cell, digit in enumerate(grid) if digit == 0]
        if not blanks:
            yield grid.copy()
            return
        cell = min(blanks, key=lambda cell: len(candidates(cell)))
        untried = sorted(candidates(cell), reverse=True)
        while untried:
            grid[cell] = untried.pop()
            counters["guesses"] += bool(untried)
            yield from search()
        grid[cell] = 0

    # The search visits only blanks, so givens that clash must be caught here.
    if all(digit == 0 or digit in candidates(cell) for cell, digit in enumerate(grid)):
        yield from search()


def main() -> None:
    limit = os.environ.get("SUDOKU_ARENA_LIMIT", "2")
    for line in sys.stdin:
        if " " in line.strip():  # Past 35x35, cells come as numbers.
            print("unsupported", flush=True)
            continue
        start = time.perf_counter()
        counters = Counter(guesses=0)
        search = solutions([SYMBOLS.index(symbol) for symbol in line.strip()], counters)
        found = islice(search, None if limit == "all" else int(limit))
        first = next(found, None)
        count = 0 if first is None else 1 + sum(1 for _ in found)
        answer = "none" if first is None else "".join(SYMBOLS[digit] for digit in first)
        extras = [f"{name}={value}" for name, value in counters.items()]
        # Without the flush, the answer would wait in a buffer while the harness waits for it.
        print(answer, count, f"seconds={time.perf_counter() - start:.6f}", *extras, flush=True)


if __name__ == "__main__":
    main()
