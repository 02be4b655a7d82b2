"""`rate` and `explain`: how hard a puzzle is for a person, and the steps that solve it."""

from __future__ import annotations

import dataclasses
import html
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Names, make_task
from ._puzzles import Source, make_reader, read_one, read_with
from ._threads import portions, run_each, run_one, thread_count

if TYPE_CHECKING:
    import pandas

# A hard puzzle can take seconds, so the portions are small.
LARGEST_PORTION = 16


@dataclasses.dataclass(frozen=True)
class Rating:
    """How hard a puzzle is. Only one with exactly one solution has a `rating`; `status` says if it has not.

    `lower_bound` says that time ran out, so that the true rating may be higher. `techniques` counts each one's uses.
    """

    status: str
    rating: float | None
    lower_bound: bool
    band: str | None
    hardest: str | None
    techniques: dict[str, int]


class Ratings(list[Rating]):
    """A rating for each puzzle."""

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each puzzle, with a column for each technique."""
        import pandas

        return pandas.json_normalize([dataclasses.asdict(rating) for rating in self])


@dataclasses.dataclass(frozen=True)
class Step:
    """One use of a technique. `placements` and `eliminations` are pairs of a cell, counted from 0, and a digit."""

    technique: str
    rating: float
    text: str
    placements: list[list[int]]
    eliminations: list[list[int]]


class Explanation(list[Step]):
    """The steps that solve a puzzle. One with no solution or several has none, and a `diagnosis` says what is wrong."""

    def __init__(self, steps: Iterable[Step], rating: Rating, diagnosis: str | None) -> None:
        super().__init__(steps)
        self.rating = rating
        self.diagnosis = diagnosis

    def _remark(self) -> str:
        """Why the steps do not reach the solution, if they do not."""
        return self.diagnosis or ("" if self.rating.status == "unique" else f"It stops here: {self.rating.status}.")

    def __str__(self) -> str:
        lines = [f"{number}. {step.technique}: {step.text}" for number, step in enumerate(self, 1)]
        return "\n".join([*lines, self._remark()]).strip()

    def _repr_html_(self) -> str:
        items = "".join(f"<li><b>{html.escape(step.technique)}</b>: {html.escape(step.text)}</li>" for step in self)
        return f"<ol>{items}</ol><p>{html.escape(self._remark())}</p>"


def known_fields(kind: type[Rating] | type[Step], fields: dict[str, Any]) -> dict[str, Any]:
    return {field.name: fields[field.name] for field in dataclasses.fields(kind)}


def rate(
    puzzles: Source,
    *,
    timeout: float | None = 60.0,
    threads: int | None = None,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
) -> Ratings:
    """Rates each puzzle on the scale of Sudoku Explainer, from 1.0 to about 12. `timeout` is for each puzzle."""
    chosen, task = read_with(make_reader(box, rules, alphabet), puzzles), make_task(None, timeout, 0)
    threads = thread_count(threads)
    parts = portions(len(chosen), threads, LARGEST_PORTION)
    lists = run_each(lambda part, cancel: _native.rate(chosen[part], task, cancel), parts, threads)
    return Ratings(Rating(**known_fields(Rating, rating)) for text in lists for rating in json.loads(text))


def explain(
    puzzle: Source,
    *,
    timeout: float | None = 60.0,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
) -> Explanation:
    """Solves one puzzle as a person would, and says why each step holds."""
    chosen, task = read_one(make_reader(box, rules, alphabet), puzzle), make_task(None, timeout, 0)
    rating, steps, diagnosis = run_one(lambda cancel: _native.explain(chosen, task, cancel))
    explained = (Step(**known_fields(Step, step)) for step in json.loads(steps))
    return Explanation(explained, Rating(**known_fields(Rating, json.loads(rating))), diagnosis)
