"""Times `sudoku_arena.solve` on one string, on a list of strings and on a list of grids.

Usage: python benches/python_calls.py [FILE]

FILE holds classic 9x9 puzzles. Without it, 20,000 minimal ones are generated. The times are of the processor.
"""

import sys
import time
from collections.abc import Callable

import sudoku_arena

ROUNDS = 5


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main(source: str | None = None) -> None:
    puzzles = sudoku_arena.read(source) if source else sudoku_arena.generate(20_000)
    lines, grids = [str(puzzle) for puzzle in puzzles], [puzzle.grid for puzzle in puzzles]
    jobs: dict[str, Callable[[], object]] = {
        "one string": lambda: [sudoku_arena.solve(line).solution for line in lines],
        "a list of strings": lambda: sudoku_arena.solve(lines, threads=1),
        "a list of grids": lambda: sudoku_arena.solve(grids, threads=1),
    }
    for name, work in jobs.items():
        least = min(seconds(work) for _ in range(ROUNDS))
        print(f"{name:18} {least / len(lines) * 1e6:6.2f} microseconds a puzzle")


if __name__ == "__main__":
    if len(sys.argv) > 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
