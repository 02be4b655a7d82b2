"""Times `sudoku_arena.solve` on an array of a million puzzles, beside the command on the same puzzles in a file.

Usage: python benches/python_array.py PATH-OF-THE-BINARY [FILE]

FILE holds classic 9x9 puzzles, which are repeated to make up the million. Without it, 20,000 minimal ones
are generated. The command and the array are timed in turn, and the median of their ratios is printed.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy

import sudoku_arena

PUZZLE_COUNT = 1_000_000
ROUNDS = 7


def main(binary: str, source: str | None = None) -> None:
    distinct = sudoku_arena.read(source) if source else sudoku_arena.generate(20_000)
    array = numpy.resize(distinct.to_numpy(), (PUZZLE_COUNT, 9, 9))
    line_ends = numpy.full((PUZZLE_COUNT, 1), ord("\n"), numpy.uint8)
    array_seconds, command_seconds = [], []
    with tempfile.TemporaryDirectory() as folder:
        puzzles, solutions = Path(folder, "puzzles.txt"), Path(folder, "solutions.txt")
        numpy.hstack([array.reshape(PUZZLE_COUNT, 81) + ord("0"), line_ends]).tofile(puzzles)
        for _ in range(ROUNDS):
            with solutions.open("wb") as out:
                start = time.perf_counter()
                subprocess.run([binary, "solve", puzzles], stdout=out, stderr=subprocess.DEVNULL, check=True)
                command_seconds.append(time.perf_counter() - start)
            start = time.perf_counter()
            answers = sudoku_arena.solve(array)
            array_seconds.append(time.perf_counter() - start)
        printed = numpy.fromfile(solutions, numpy.uint8).reshape(PUZZLE_COUNT, -1)[:, :81] - ord("0")
    if not (printed == answers.solutions.reshape(PUZZLE_COUNT, 81)).all():
        sys.exit("the two sides gave different solutions")
    rounds = zip(array_seconds, command_seconds, strict=True)
    ratio = statistics.median(array_time / command_time for array_time, command_time in rounds)
    print(f"command {statistics.median(command_seconds):.3f} s, array {statistics.median(array_seconds):.3f} s")
    print(f"the array takes {ratio:.2f} times the command's time")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
