"""Building benchmark sets: canonical forms, dropping isomorphs, and making them.

Each call answers in the form that it was asked in: an array, a data frame, or else `Puzzles`.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any, TypeVar

from . import _arrays, _frames
from ._arguments import Names, at_least
from ._native import Batch, Classes, Reader
from ._puzzles import Puzzles, Source, make_reader, read_with
from ._threads import portions, run_each, thread_count

Result = TypeVar("Result")

# The puzzles in one native call. Ctrl-C is noticed between calls.
LARGEST_BATCH = 4096


def canonical(
    puzzles: Source,
    *,
    threads: int | None = None,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
) -> Any:
    """Each puzzle's least isomorph, its minlex, which is the same for all its isomorphs.

    A stated solution is turned with its puzzle. Pencil marks, or a classic board larger than 9x9, are a `ValueError`.
    """
    return PuzzleSet(puzzles, make_reader(box, rules, alphabet), threads).turned(Batch.canonical, 1)


def isomorphs(
    puzzles: Source,
    count: int = 1,
    *,
    seed: int = 0,
    threads: int | None = None,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
) -> Any:
    """`count` random isomorphs in the place of each puzzle, with its stated solution turned alike.

    The symmetries depend only on the seed, the rules and a puzzle's index. So the same call on an array of solutions
    turns them as their puzzles were turned.
    """
    at_least(1, count=count)
    at_least(0, seed=seed)
    given = PuzzleSet(puzzles, make_reader(box, rules, alphabet), threads)
    return given.turned(lambda batch: batch.isomorphs(count, seed), count)


def distinct(
    puzzles: Source,
    *,
    threads: int | None = None,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
) -> Any:
    """The first puzzle of each class of isomorphs, as it is and in its order."""
    given = PuzzleSet(puzzles, make_reader(box, rules, alphabet), threads)
    return given.chosen(b"".join(map(Classes().add, given.each_batch(Batch.hashes))))


def without(
    puzzles: Source,
    others: Source,
    *,
    threads: int | None = None,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
) -> Any:
    """The puzzles that have no isomorph among `others`, as they are and in their order."""
    reader, classes = make_reader(box, rules, alphabet), Classes()
    for hashes in PuzzleSet(others, reader, threads).each_batch(Batch.hashes):
        classes.add(hashes)
    given = PuzzleSet(puzzles, reader, threads)
    return given.chosen(b"".join(map(classes.lack, given.each_batch(Batch.hashes))))


class PuzzleSet:
    """The puzzles that a call was given, which remember their form."""

    def __init__(self, source: Any, reader: Reader, threads: int | None) -> None:
        self.source, self.reader, self.threads = source, reader, thread_count(threads)
        self.is_pandas = hasattr(source, "iloc")
        is_empty = self.is_pandas and len(source) == 0
        self.array = None if is_empty else _arrays.as_numbers(source)
        self.rows = None if self.array is None else _arrays.as_rows(self.array, reader.size)
        self.puzzles = Puzzles() if is_empty or self.rows is not None else read_with(reader, source)
        self.count = len(self.puzzles if self.rows is None else self.rows)
        # A data frame may also be the rows of one grid.
        self.is_pandas = self.is_pandas and len(source) == self.count

    def each_batch(self, work: Callable[[Batch], Result], copies: int = 1) -> list[Result]:
        def batch_of(part: slice) -> Batch:
            if self.rows is None:
                return Batch(self.puzzles[part], part.start)
            givens = _arrays.cell_bytes(self.rows[part], part.start)
            return Batch.of_cells(self.reader, givens, self.rows.shape[1], part.start)

        parts = portions(self.count, self.threads, LARGEST_BATCH // copies)
        return run_each(lambda part, _: work(batch_of(part)), parts, self.threads)

    def chosen(self, is_kept: bytes) -> Any:
        """The puzzles whose byte is 1."""
        if self.is_pandas:
            return self.source.iloc[list(itertools.compress(range(self.count), is_kept))]
        if self.rows is None:
            return Puzzles(itertools.compress(self.puzzles, is_kept))
        import numpy

        return self.shaped(self.rows[numpy.frombuffer(is_kept, numpy.bool_)])

    def turned(self, turn: Callable[[Batch], Batch], copies: int) -> Any:
        """What `turn` makes of the puzzles, which is `copies` for each."""
        if self.rows is None:
            parts = self.each_batch(lambda batch: turn(batch).puzzles(), copies)
            turned = Puzzles(itertools.chain.from_iterable(parts))
            return _frames.with_puzzles(self.source, self.puzzles, turned, self.reader) if self.is_pandas else turned
        import numpy

        cells = bytearray().join(self.each_batch(lambda batch: turn(batch).cells(), copies))
        rows = numpy.frombuffer(cells, numpy.uint8).reshape(-1, self.rows.shape[1]).astype(self.rows.dtype, copy=False)
        if self.is_pandas:
            return type(self.source)(rows, self.source.index.repeat(copies), self.source.columns)
        return self.shaped(rows)

    def shaped(self, rows: Any) -> Any:
        """Rows of cells in the shape that each given puzzle had. One grid stays one grid."""
        assert self.array is not None and self.rows is not None
        is_list = self.array.ndim == 3 or self.array.shape == self.rows.shape
        if is_list:
            return rows.reshape(-1, *self.array.shape[1:])
        return rows.reshape(self.array.shape) if len(rows) == 1 else rows.reshape(-1, *self.array.shape)
