"""Puzzles in NumPy arrays. NumPy is imported only once a caller has used it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

LARGEST_SIZE = 64


def as_numbers(source: object) -> NDArray[Any] | None:
    """The source as an array, if it is an array, tensor or data frame that holds numbers."""
    if not hasattr(source, "__array__"):
        return None
    import numpy

    # A masked cell is a blank.
    array = source.filled(0) if isinstance(source, numpy.ma.MaskedArray) else numpy.asarray(source)
    return array if array.dtype.kind in "iuf" else None


def as_rows(array: NDArray[Any], stated_size: int | None) -> NDArray[Any]:
    """The array with a row of cells for each puzzle. `stated_size` is the board size that `box=` implies."""
    shape = array.shape
    side = math.isqrt(shape[-1]) if shape else 0
    is_flat = array.ndim in (1, 2) and side > 0 and side * side == shape[-1]
    is_square = array.ndim in (2, 3) and 0 < shape[-1] == shape[-2] <= LARGEST_SIZE
    if is_flat and is_square:
        is_flat = is_list_of_small_puzzles(array, side, stated_size)
    elif is_flat and shape[-1] < 16:
        # Rows of 9 cells are a grid that has lost a row, and not a list of 3x3 boards.
        is_flat = stated_size == side
    if is_flat:
        return array.reshape(-1, shape[-1])
    if is_square:
        return array.reshape(-1, shape[-1] * shape[-1])
    raise ValueError(f"an array of shape {shape} holds no puzzles; use (n, 9, 9) or (n, 81), or the like for any size")


def is_list_of_small_puzzles(array: NDArray[Any], side: int, stated_size: int | None) -> bool:
    """Whether a square array, such as one of shape (16, 16), has a puzzle in each row, and is no grid itself."""
    if stated_size is not None:
        return stated_size == side
    if side < 4 or array.max() > side:
        return False
    if not array.any():
        size = side * side
        raise ValueError(f"this array may be one {size}x{size} puzzle or {size} of {side}x{side}; give `box=`")
    return True


def cell_bytes(rows: NDArray[Any], first: int) -> bytes:
    """A byte for each cell. It refuses any number that is not a digit, and numbers the puzzles from `first`."""
    import numpy

    size = math.isqrt(rows.shape[1])
    if rows.dtype.kind != "u" or rows.max(initial=0) > size:
        is_digit = (rows >= 0) & (rows <= size)
        if rows.dtype.kind == "f":
            is_digit &= rows == numpy.floor(rows)
        if not is_digit.all():
            puzzle, cell = numpy.argwhere(~is_digit)[0]
            place = f"the puzzle at index {first + puzzle}: r{cell // size + 1}c{cell % size + 1}"
            raise ValueError(f"{place} holds {rows[puzzle, cell]}, and a cell is 0 for a blank or 1 to {size}")
    return rows.astype(numpy.uint8, copy=False).tobytes()
