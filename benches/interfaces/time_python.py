"""Prints the seconds of each round of one job, through the Python package. `interfaces.rs` gives the arguments."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import sudoku_arena


def main(feature: str, file: str, box: str, rules: str, count: str, seed: str, traced: str, rounds: str) -> None:
    path = Path(file)
    calls: dict[str, Callable[[], object]] = {
        "read": lambda: sudoku_arena.read(path),
        "solve": lambda: sudoku_arena.solve(path, threads=1),
        "count": lambda: sudoku_arena.count(path, threads=1),
        "rate": lambda: sudoku_arena.rate(path, threads=1),
        "explain": lambda: sudoku_arena.explain(path),
        "canonical": lambda: sudoku_arena.canonical(path, threads=1),
        "generate": lambda: sudoku_arena.generate(int(count), seed=int(seed), box=box, rules=rules, threads=1),
        "trace": lambda: sudoku_arena.trace(path, traced).to_json(),
    }
    for _ in range(int(rounds)):
        start = time.perf_counter()
        calls[feature]()
        print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
