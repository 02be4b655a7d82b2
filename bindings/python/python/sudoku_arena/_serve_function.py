"""Serves one Python function as a solver, over the JSON protocol of docs/engines.md.

It runs as a script in a process of its own, which is killed and replaced if the function hangs or crashes.
"""

import inspect
import json
import operator
import os
import pickle
import random
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, TextIO

Json = dict[str, Any]


class NoGrid(Exception):
    """What the function gave is no grid at all, as opposed to a wrong one."""


def load(path: str) -> Callable[..., Any]:
    with open(path, "rb") as file:
        sys.path[:], recursion_limit = pickle.load(file)
        sys.setrecursionlimit(recursion_limit)
        function: Callable[..., Any] = pickle.load(file)
    return function


def asks_for(function: Callable[..., Any], parameter: str) -> bool:
    """Whether the function has this parameter after its first, as `puzzle` asks for the board's rules."""
    try:
        return parameter in list(inspect.signature(function).parameters)[1:]
    except (TypeError, ValueError):
        return False


def refusal(puzzle: Json) -> str | None:
    """The reason to refuse a puzzle that a bare grid cannot describe, or `None` for a classic puzzle."""
    rows, size = int(puzzle["box"].split("x")[0]), puzzle["size"]
    usual_rows = max(side for side in range(1, size + 1) if size % side == 0 and side * side <= size)
    if puzzle.get("rules") or puzzle.get("marks") or rows != usual_rows:
        return "a grid cannot say this puzzle's rules; give the function a second parameter, `puzzle`"
    return None


def cells_of(grid: Any) -> list[int]:
    """The digits of a grid that is text, a list of cells, a list of rows, or an array."""
    try:
        items = grid.tolist() if hasattr(grid, "tolist") else list(grid.strip() if isinstance(grid, str) else grid)
        cells = [cell for item in items for cell in (item if is_row(item) else [item])]
        return [digit_of(cell) for cell in cells]
    except (TypeError, ValueError, OverflowError) as error:
        raise NoGrid(f"it gave {grid!r:.60}, which is no grid of digits: {error}") from None


def is_row(item: Any) -> bool:
    return len(item) > 2 if isinstance(item, str) else hasattr(item, "__len__")


def digit_of(cell: Any) -> int:
    if isinstance(cell, str):
        # Base 36 reads a single letter as a digit from 10 up.
        return 0 if cell == "." else int(cell, 36 if len(cell) == 1 else 10)
    if cell is not None and (cell != int(cell) or not 0 <= cell <= 255):
        raise ValueError(f"a cell holds {cell!r}")
    return int(cell or 0)


def looks_solved(cells: list[int], puzzle: Json) -> bool:
    groups = (constraint["cells"] for constraint in puzzle["constraints"] if constraint["type"] == "all_different")
    is_full = len(cells) == len(puzzle["givens"]) and all(cells)
    return is_full and all(len({cells[cell] for cell in group}) == len(group) for group in groups)


def interpret(result: Any, grid: list[list[int]], puzzle: Json) -> Json:
    """The answer that a function means by its result, and by what it left in its grid."""
    if isinstance(result, Iterator):
        solutions = []
        for solution in result:
            solutions.append(cells_of(solution))
            if len(solutions) == puzzle["limit"]:
                break
        return {"solutions": solutions, "complete": True}
    if result is None:
        # Many functions fill the grid in place and return nothing.
        cells = cells_of(grid)
        return {"solutions": [cells] if cells != puzzle["givens"] and looks_solved(cells, puzzle) else []}
    if isinstance(result, int) or getattr(result, "ndim", None) == 0:
        return {"solutions": [cells_of(grid)] if result else []}
    cells = cells_of(result)
    return {"solutions": [cells] if cells else []}


def grid_of(puzzle: Json) -> list[list[int]]:
    givens, size = puzzle["givens"], puzzle["size"]
    return [givens[start : start + size] for start in range(0, len(givens), size)]


def with_counters(answer: Json, counters: Counter[str]) -> Json:
    """Adds what the function has counted to its answer."""
    try:
        return answer | {"counters": {str(name): operator.index(count) for name, count in counters.items()}}
    except TypeError:
        return {"error": f"its counters must be whole numbers, but they are {dict(counters)!r:.100}"}


def seed_generators(seed: int) -> None:
    """Seeds the shared generators, so that a function which just calls `random` makes the same choices again."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed % 2**32)


def answer(function: Callable[..., Any], wanted: list[str], question: str) -> Json:
    """Calls the function, with those further arguments that are `wanted`."""
    puzzle = json.loads(question)
    if "puzzle" not in wanted and (why := refusal(puzzle)):
        return {"unsupported": why}
    grid = grid_of(puzzle)
    counters: Counter[str] = Counter()
    seed = puzzle["seed"]
    extras = {"puzzle": json.loads(question) if "puzzle" in wanted else None, "counters": counters, "seed": seed}
    seed_generators(seed)
    try:
        result = function(grid, **{name: extras[name] for name in wanted})
        return with_counters(interpret(result, grid, puzzle), counters)
    except NoGrid as error:
        return {"error": str(error)}
    except (Exception, SystemExit) as error:
        return {"error": f"it raised {described(error)}"}


def described(error: BaseException) -> str:
    """An exception, with the place in the user's code where it arose."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    place = f", in {frames[-1].name} at {os.path.basename(frames[-1].filename)}:{frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}: {error!s:.200}{place}".encode(errors="replace").decode()


def take_pipes() -> tuple[TextIO, TextIO]:
    """Takes standard input and output for the protocol. What the function prints goes to standard error."""
    questions, answers = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return questions, answers


def serve(path: str) -> None:
    questions, answers = take_pipes()
    try:
        function = load(path)
    except Exception as error:
        sys.exit(f"the function cannot be loaded in a new process: {described(error)}")
    wanted = [name for name in ("puzzle", "counters", "seed") if asks_for(function, name)]
    print("# ready", file=answers, flush=True)
    for question in questions:
        answers.write(json.dumps(answer(function, wanted, question)) + "\n")
        answers.flush()


if __name__ == "__main__":
    serve(sys.argv[1])
