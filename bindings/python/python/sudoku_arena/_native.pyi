"""The types of the native module, whose source is in bindings/python/src. Only `Puzzle` is for users."""

from collections.abc import Sequence
from typing import Literal, final

__all__ = [
    "Benchmark",
    "Cancel",
    "Comparison",
    "Puzzle",
    "Reader",
    "Recipe",
    "STATUSES",
    "Solver",
    "Task",
    "Trace",
    "__version__",
    "explain",
    "rate",
    "run_program",
]

__version__: str
STATUSES: list[str]

@final
class Puzzle:
    """A board with any rules, and what its file says about it. It prints as one line that reads back the same."""

    def __new__(cls, text: str) -> Puzzle: ...
    @property
    def size(self) -> int:
        """The number of rows, of columns and of digits."""
    @property
    def grid(self) -> list[list[int]]:
        """The givens as a new list of rows, with 0 for a blank."""
    @property
    def name(self) -> str | None:
        """Its name or title, if its file gives one."""
    @property
    def fields(self) -> dict[str, str]:
        """The other columns or fields beside it, such as `source` and `rating`."""
    @property
    def stated_solution(self) -> list[list[int]] | None:
        """The solution that its file states. Nothing has checked it."""
    def check(self, rows: Sequence[Sequence[int]]) -> None:
        """Raises a `ValueError` that says what is wrong, unless these rows of digits solve the puzzle."""
    def export(self, format: Literal["dimacs", "lp", "minizinc"]) -> str:
        """Its model for another solver."""
    def to_json(self) -> str:
        """Its puzzle JSON, which holds any board."""
    def to_svg(self, cells: Sequence[int] | None = None) -> str:
        """A drawing of the puzzle, filled in with these digits if there are any."""
    def _repr_svg_(self) -> str: ...
    def _spell(self, cells: bytes) -> str: ...

@final
class Cancel:
    def cancel(self) -> None: ...
    def is_cancelled(self) -> bool: ...

@final
class Task:
    def __new__(cls, limit: int | str | None, timeout: float | None, seed: int) -> Task: ...

@final
class Reader:
    def __new__(cls, shape: str | None, rules: str, alphabet: str | None, strict: bool) -> Reader: ...
    @property
    def size(self) -> int | None: ...
    def read_text(self, text: str) -> list[Puzzle]: ...
    def read_file(self, path: str, cancel: Cancel) -> list[Puzzle]: ...
    def read_argument(self, typed: str, cancel: Cancel | None) -> list[Puzzle]: ...
    def read_cells(self, givens: bytes, cells: int) -> list[Puzzle]: ...
    def adapt(self, puzzle: Puzzle) -> Puzzle: ...

@final
class Solver:
    def __new__(cls, name: str, task: Task) -> Solver: ...
    def solve(self, puzzles: Sequence[Puzzle], cancel: Cancel) -> list[tuple[int, int, bytes | None]]: ...
    def solve_cells(self, reader: Reader, givens: bytes, cells: int, cancel: Cancel) -> tuple[bytes, bytes, bytes]: ...

@final
class Recipe:
    def __new__(
        cls, shape: str, rules: str, symmetry: str, solutions: str, givens: int | None, task: Task
    ) -> Recipe: ...
    def demanding(self, rating: str | None, needs: str) -> Recipe: ...
    def generate(self, start: int, stop: int, cancel: Cancel) -> list[Puzzle]: ...

@final
class Trace:
    def __new__(cls, puzzle: Puzzle, solvers: str, task: Task, most_steps: int, cancel: Cancel) -> Trace: ...
    def to_json(self) -> str: ...
    def to_html(self) -> str: ...

@final
class Benchmark:
    def __new__(
        cls, program: Sequence[str], task: Task, memory: int | None, repeats: int, sample: int | None, shuffle: bool
    ) -> Benchmark: ...
    def add_solvers(self, names: str) -> None: ...
    def add_program(self, name: str, command: Sequence[str]) -> None: ...
    def add_puzzles(self, name: str, puzzles: Sequence[Puzzle]) -> None: ...
    def run(self, cancel: Cancel) -> Comparison: ...

@final
class Comparison:
    def __new__(cls, paths: Sequence[str]) -> Comparison: ...
    def finding_sentences(self) -> list[str]: ...
    def measurements(self) -> str: ...
    def report(self, format: str) -> str: ...

def rate(puzzles: Sequence[Puzzle], task: Task, cancel: Cancel) -> str: ...
def explain(puzzle: Puzzle, task: Task, cancel: Cancel) -> tuple[str, str, str | None]: ...
def run_program(program: Sequence[str], arguments: Sequence[str]) -> int: ...
