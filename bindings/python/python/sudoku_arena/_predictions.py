"""Hands stored predictions to a comparison. Those in memory go by way of a file, so that one reader serves them all."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _arrays
from ._arguments import require
from ._native import Benchmark
from ._puzzles import Array

Predictions: TypeAlias = "str | os.PathLike[str] | Array | Mapping[str, Any] | Iterable[Any]"
Choice: TypeAlias = str | Mapping[str, str] | None


def enter_answers(
    benchmark: Benchmark, answers: Mapping[str, Predictions], column: Choice, field: Choice, folder: Path
) -> None:
    require(Mapping, 'a dict of predictions by name, such as {"model": "predictions.csv"}', answers=answers)
    for argument, choice in [("answer_column", column), ("match", field)]:
        if isinstance(choice, Mapping) and (unknown := set(choice) - set(answers)):
            raise ValueError(f"`{argument}` names {unknown.pop()!r}, which is not among the `answers`")
    for number, (name, predictions) in enumerate(answers.items()):
        path, shown_name = as_file(predictions, folder / f"answers-{number}")
        benchmark.add_answers(name, path, shown_name, chosen(column, name), chosen(field, name))


def chosen(choice: Choice, name: str) -> str | None:
    return choice.get(name) if isinstance(choice, Mapping) else choice


def as_file(predictions: Any, scratch: Path) -> tuple[str, str]:
    """The path of a file with these predictions, and what a report calls them."""
    if isinstance(predictions, str | os.PathLike):
        return os.fspath(predictions), os.fspath(predictions)
    if hasattr(predictions, "to_dict") and hasattr(predictions, "columns"):
        if not all(isinstance(column, int) for column in predictions.columns):
            return save_lines(predictions.to_dict("records"), scratch), "a data frame"
        predictions = predictions.to_numpy()
    array = _arrays.as_numbers(predictions)
    if array is not None and array.ndim > 1:
        import numpy

        with scratch.open("wb") as file:
            numpy.save(file, numpy.ascontiguousarray(array, numpy.float32 if array.dtype == numpy.float16 else None))
        return str(scratch), "an array"
    if isinstance(predictions, Mapping):
        return save_lines([predictions], scratch), "a dict"
    if isinstance(predictions, bytes | bytearray) or not isinstance(predictions, Iterable):
        raise TypeError(
            f"predictions are a path, an array, a data frame or a list, and not {type(predictions).__name__}"
        )
    items = [plain(item) for item in predictions]
    rows = items if any(isinstance(item, dict) for item in items) else [{"prediction": item} for item in items]
    return save_lines(rows, scratch), "a list"


def save_lines(rows: Iterable[Any], path: Path) -> str:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(plain(row), default=str) + "\n" for row in rows)
    return str(path)


def plain(value: Any) -> Any:
    """The value as JSON holds it: arrays are lists, and what is not a finite number is `None`."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(name): plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
