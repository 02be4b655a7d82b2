"""Reading puzzles from whatever holds them: text, files, lists and arrays."""

from __future__ import annotations

import json
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from . import _arrays, _notebook
from ._arguments import Names, joined, require
from ._native import Puzzle, Reader
from ._threads import run_one

if TYPE_CHECKING:
    import numpy
    import pandas
    from numpy.typing import NDArray


class Array(Protocol):
    """A NumPy array, or anything that turns into one."""

    def __array__(self) -> Any: ...


Source: TypeAlias = "str | os.PathLike[str] | Puzzle | Array | Mapping[str, Any] | Iterable[Any]"


class Puzzles(list[Puzzle]):
    """A list of puzzles, which a notebook draws."""

    def to_numpy(self) -> NDArray[numpy.uint8]:
        """The givens as an array of shape (n, size, size), with 0 for a blank. An array cannot hold variant rules."""
        import numpy

        sizes = {puzzle.size for puzzle in self} or {9}
        if len(sizes) > 1:
            raise ValueError(f"an array holds puzzles of one size, and these have the sizes {sorted(sizes)}")
        size = sizes.pop()
        return numpy.array([puzzle.grid for puzzle in self], dtype=numpy.uint8).reshape(-1, size, size)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each puzzle, with its text, its name, its stated solution and the other fields of its file."""
        import pandas

        def row_of(puzzle: Puzzle) -> dict[str, str | None]:
            row = {"name": puzzle.name, **puzzle.fields, "puzzle": str(puzzle)}
            if (solution := puzzle.stated_solution) is not None:
                row["solution"] = puzzle._spell(bytes(digit for cells in solution for digit in cells))
            return row

        return pandas.DataFrame([row_of(puzzle) for puzzle in self])

    def _repr_html_(self) -> str:
        shown = self[: _notebook.MOST_DRAWINGS]
        return _notebook.gallery(((puzzle.to_svg(), puzzle.name or "") for puzzle in shown), len(self))


def read(
    puzzles: Source,
    *,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
    column: str | None = None,
    strict: bool = False,
    lenient: bool = False,
) -> Puzzles:
    """Reads puzzles, with their names and fields.

    `puzzles` is text in any form that the command reads, a file, a built-in set such as "@hard", a grid as a list of
    rows, a NumPy array, or a list of any of those. `box` is the shape of a box, such as "2x3". `rules` are added to
    every puzzle, such as "diagonal". `alphabet` says how digits are written, such as "0-F". `column` names the
    column or field that holds the puzzle.

    Something beside a puzzle that is not understood, and may change it, is a doubt. A doubted puzzle with one solution
    earns a `UserWarning`, and any other is a `ValueError`. With `strict` each is an error, and with `lenient` a
    warning.
    """
    return read_with(make_reader(box, rules, alphabet, column, strict, lenient), puzzles)


def make_reader(
    box: str | None,
    rules: Names,
    alphabet: str | None,
    column: str | None = None,
    strict: bool = False,
    lenient: bool = False,
) -> Reader:
    require(str, "a string", box=box, alphabet=alphabet, column=column)
    return Reader(box, joined(rules, "rules"), alphabet, column, strict, lenient)


def read_one(reader: Reader, source: Source) -> Puzzle:
    puzzles = read_with(reader, source)
    if len(puzzles) != 1:
        raise ValueError(f"this takes one puzzle, and was given {len(puzzles)}; pick one, as in `read(...)[0]`")
    return puzzles[0]


def read_with(reader: Reader, source: Source) -> Puzzles:
    if isinstance(source, Puzzle):
        return Puzzles([reader.adapt(source)])
    if isinstance(source, str):
        return Puzzles(run_one(lambda cancel: reader.read_argument(source, cancel)))
    if isinstance(source, os.PathLike):
        path = os.fspath(source)
        return Puzzles(run_one(lambda cancel: reader.read_file(path, cancel)))
    if isinstance(source, Mapping):
        return Puzzles(reader.read_text(as_json(source)))
    if (array := _arrays.as_numbers(source)) is not None:
        rows = _arrays.as_rows(array, reader.size)
        return Puzzles(reader.read_cells(_arrays.cell_bytes(rows, 0), rows.shape[1]))
    if hasattr(source, "to_csv") and hasattr(source, "columns"):
        # The reader knows which column of a table holds the puzzles, and keeps the others as fields.
        return Puzzles(reader.read_text(source.to_csv(index=False)))
    if isinstance(source, bytes | bytearray) or not isinstance(source, Iterable):
        raise TypeError(f"puzzles are text, a path, a list or an array, and not {type(source).__name__}")
    return read_list(reader, list(source))


def read_list(reader: Reader, items: list[Any]) -> Puzzles:
    """Reads a list that is either one grid, or a list of sources."""
    if items and all(is_cell(item) for item in items) or is_list_of_rows(items):
        is_text = all(isinstance(item, str) and len(item) > 2 for item in items)
        return Puzzles(reader.read_text("\n".join(items) if is_text else as_json(items)))
    puzzles = Puzzles()
    for index, item in enumerate(items):
        try:
            # Most lists hold short texts, for which a thread would cost more than the reading.
            puzzles += reader.read_argument(item, None) if isinstance(item, str) else read_with(reader, item)
        except ValueError as error:
            raise ValueError(f"the item at index {index}: {error}") from None
    return puzzles


def is_cell(item: object) -> bool:
    return item is None or isinstance(item, numbers.Real) or isinstance(item, str) and len(item) <= 2


def is_list_of_rows(items: list[Any]) -> bool:
    """Whether the items are the rows of one grid, as opposed to a puzzle each."""
    if not 0 < len(items) <= _arrays.LARGEST_SIZE:
        return False
    if all(isinstance(item, str) for item in items):
        is_row = [len(item) == len(items) and not item.startswith("@") and not os.path.exists(item) for item in items]
        return all(is_row)
    if any(isinstance(item, str | Mapping) or not hasattr(item, "__len__") for item in items):
        return False
    # Fewer than 16 cells cannot be a puzzle, so such lists are rows even if there are too few of them. The reader then
    # reports the missing row.
    return all(is_cell(cell) for item in items for cell in item) and len(items[0]) < max(16, len(items) + 1)


def as_json(value: object) -> str:
    def plain(other: Any) -> Any:
        if hasattr(other, "tolist"):
            return other.tolist()
        if isinstance(other, Mapping):
            return dict(other)
        raise TypeError(f"a puzzle cannot hold a {type(other).__name__}")

    return json.dumps(value, default=plain)
