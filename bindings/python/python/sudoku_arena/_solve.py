"""`solve`: the answers to many puzzles, on all cores, with every grid checked."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _arrays, _notebook
from ._arguments import Limit, Names, make_task, require
from ._native import STATUSES, Cancel, PlainGrids, Puzzle, Reader, Solver
from ._puzzles import Source, is_cell, make_reader, read_with
from ._threads import portions, run_each, thread_count

if TYPE_CHECKING:
    import pandas
    from numpy.typing import NDArray

# The most puzzles in one native call. It takes a few milliseconds for easy ones, and their bytes stay in the cache.
LARGEST_PORTION = 4096


class Answers:
    """What `solve` found, in the order of the puzzles.

    `solutions` has the first solution of each puzzle, in the form that the puzzles came in: an array of their shape
    and type, lists of rows, or else text. One that is missing is all zeros in an array, and otherwise `None`.
    `counts` has how many solutions were found, up to the limit. Only `statuses` tell a proof from a time-out.
    """

    def __init__(self, solutions: Any, counts: Any, status_codes: Sequence[int], shown: Iterable[Shown]) -> None:
        self.solutions = solutions
        self.counts = counts
        self._status_codes = status_codes
        self._shown = shown

    @cached_property
    def statuses(self) -> list[str]:
        """For each puzzle: unique, multiple, solved, unsolvable, timeout, unsupported or failed."""
        return [STATUSES[code] for code in self._status_codes]

    @property
    def solution(self) -> Any:
        """The solution of the only puzzle, or `None`."""
        return self._each_solution()[0] if self.count > 0 else None

    @property
    def count(self) -> int:
        """How many solutions of the only puzzle were found."""
        return int(self.counts[self._only_index()])

    @property
    def status(self) -> str:
        """The status of the only puzzle."""
        return self.statuses[self._only_index()]

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each puzzle, with its status, count and solution."""
        import pandas

        columns = {"status": self.statuses, "count": self.counts, "solution": list(self._each_solution())}
        return pandas.DataFrame(columns)

    def _only_index(self) -> int:
        if len(self) != 1:
            raise ValueError(f"there are {len(self)} puzzles; use `solutions`, `counts` and `statuses`")
        return 0

    def _each_solution(self) -> Any:
        """The solutions by puzzle. An array that held one puzzle has no axis for that."""
        return self.solutions if len(self.solutions) == len(self) else [self.solutions]

    def __len__(self) -> int:
        return len(self._status_codes)

    def __repr__(self) -> str:
        tallies = [
            f"{tally:,} {word}" for code, word in enumerate(STATUSES) if (tally := self._status_codes.count(code))
        ]
        return f"<Answers: {', '.join(tallies) or 'none'}>"

    def _repr_html_(self) -> str:
        shown = zip(self._shown, self._status_codes, strict=False)
        return _notebook.gallery(((puzzle.to_svg(grid), STATUSES[code]) for (puzzle, grid), code in shown), len(self))


# A puzzle that a notebook draws, with the cells of its solution.
Shown: TypeAlias = tuple[Puzzle, bytes | None]


class ShownCells:
    """The first few classic puzzles and their solutions as bytes. They become puzzles only if a notebook draws them."""

    def __init__(self, givens: bytes, solutions: bytes) -> None:
        self.givens = givens
        self.solutions = solutions

    def __iter__(self) -> Iterator[Shown]:
        puzzles = make_reader(None, (), None).read_cells(self.givens[: 81 * _notebook.MOST_DRAWINGS], 81)
        for index, puzzle in enumerate(puzzles):
            solution = self.solutions[81 * index : 81 * (index + 1)]
            yield puzzle, solution if any(solution) else None


def solve(
    puzzles: Source,
    *,
    solver: str = "auto",
    limit: Limit = None,
    timeout: float | None = None,
    seed: int = 0,
    threads: int | None = None,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
) -> Answers:
    """Solves puzzles, given in any form that `read` takes, with a built-in solver.

    `limit` is how many solutions to look for, or "all". It is 2 unless the solver cannot count, which settles whether
    a solution is unique. `timeout` is in seconds, for each puzzle.
    """
    try:
        native = remembered_solver(solver, limit, timeout, seed, threads)
    except TypeError:
        # An argument that cannot be remembered gets its proper message this way.
        native = make_solver(solver, limit, timeout, seed, threads)
    has_options = box is not None or alphabet is not None or not isinstance(rules, tuple) or len(rules) > 0
    if not has_options and (grids := PlainGrids.of(puzzles)) is not None:
        return solve_plain(native, grids, threads)
    reader = make_reader(box, rules, alphabet)
    if (array := _arrays.as_numbers(puzzles)) is not None:
        return solve_array(native, reader, array, thread_count(threads))
    source = list(puzzles) if isinstance(puzzles, Iterator) else puzzles
    return solve_list(native, read_with(reader, source), holds_grids(source), thread_count(threads))


def make_solver(name: str, limit: Limit, timeout: float | None, seed: int, threads: int | None) -> Solver:
    require(str, "a string", solver=name)
    return Solver(name, make_task(limit, timeout, seed, threads))


# Checking the arguments takes longer than solving a puzzle, and a loop passes the same ones again and again.
remembered_solver = lru_cache(maxsize=64, typed=True)(make_solver)


def solve_plain(solver: Solver, grids: PlainGrids, threads: int | None) -> Answers:
    if (answers := solver.solve_briefly(grids)) is not None:
        solutions, counts, status_codes, first_givens, first_solutions = answers
        return Answers(solutions, counts, status_codes, ShownCells(first_givens, first_solutions))
    threads = thread_count(threads)
    parts = portions(len(grids), threads, LARGEST_PORTION)
    solved = run_each(lambda part, cancel: solver.solve_plain(grids, part.start, part.stop, cancel), parts, threads)
    solution_lists, count_lists, codes, shown_givens, shown_solutions = zip(*solved, strict=True)
    solutions, counts = list(itertools.chain(*solution_lists)), list(itertools.chain(*count_lists))
    return Answers(solutions, counts, b"".join(codes), ShownCells(b"".join(shown_givens), b"".join(shown_solutions)))


def holds_grids(source: object) -> bool:
    """Whether the source is a grid as lists of cells, or a list of such grids."""
    if not isinstance(source, list | tuple) or not source:
        return False
    return is_cell(source[0]) or holds_grids(source[0]) or _arrays.as_numbers(source[0]) is not None


def solve_list(solver: Solver, puzzles: list[Puzzle], as_rows: bool, threads: int) -> Answers:
    parts = portions(len(puzzles), threads, LARGEST_PORTION)
    solved = run_each(lambda part, cancel: solver.solve(puzzles[part], cancel), parts, threads)
    answers = list(itertools.chain.from_iterable(solved))
    grids = [grid for _, _, grid in answers]

    def spelled(puzzle: Puzzle, grid: bytes) -> str | list[list[int]]:
        if as_rows:
            return [list(grid[start : start + puzzle.size]) for start in range(0, len(grid), puzzle.size)]
        return puzzle._spell(grid)

    solutions = [grid and spelled(puzzle, grid) for puzzle, grid in zip(puzzles, grids, strict=True)]
    shown = list(zip(puzzles[: _notebook.MOST_DRAWINGS], grids, strict=False))
    return Answers(solutions, [count for _, count, _ in answers], bytes(code for code, _, _ in answers), shown)


def solve_array(solver: Solver, reader: Reader, array: NDArray[Any], threads: int) -> Answers:
    import numpy

    rows = _arrays.as_rows(array, reader.size)
    count, cells = rows.shape
    solutions, counts = numpy.empty(rows.shape, array.dtype), numpy.empty(count, numpy.int64)

    def solve_part(part: slice, cancel: Cancel) -> bytes:
        givens = _arrays.cell_bytes(rows[part], part.start)
        codes, part_counts, grids = solver.solve_cells(reader, givens, cells, cancel)
        solutions[part] = numpy.frombuffer(grids, numpy.uint8).reshape(-1, cells)
        counts[part] = numpy.frombuffer(part_counts, numpy.int64)
        return codes

    status_codes = b"".join(run_each(solve_part, portions(count, threads, LARGEST_PORTION), threads))
    first = reader.read_cells(_arrays.cell_bytes(rows[: _notebook.MOST_DRAWINGS], 0), cells)
    grids = [solution.astype(numpy.uint8).tobytes() if solution.any() else None for solution in solutions[: len(first)]]
    return Answers(solutions.reshape(array.shape), counts, status_codes, list(zip(first, grids, strict=True)))
