"""`trace`: searches recorded step by step, as a page that replays them."""

import json
import os
from pathlib import Path
from typing import Any

from . import _native, _notebook
from ._arguments import Limit, Names, at_least, joined, make_task
from ._puzzles import Source, make_reader, read_one
from ._threads import run_one


class Trace:
    """The recorded searches of a few solvers on one puzzle. A notebook shows the page that replays them."""

    def __init__(self, native: _native.Trace) -> None:
        self._native = native

    @property
    def searches(self) -> list[dict[str, Any]]:
        """For each solver its `status`, `solution`, `stats` and `steps`, as docs/traces.md describes them."""
        searches: list[dict[str, Any]] = json.loads(self.to_json())["searches"]
        return searches

    def to_json(self) -> str:
        return self._native.to_json()

    def to_html(self) -> str:
        """One page that works offline."""
        return self._native.to_html()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes JSON if the name ends in `.json`, and otherwise the page."""
        is_json = Path(path).suffix.lower() == ".json"
        Path(path).write_text(self.to_json() if is_json else self.to_html(), encoding="utf-8")

    def __repr__(self) -> str:
        summaries = (f"{search['solver']} {search['total_steps']:,} steps" for search in self.searches)
        return f"<Trace: {', '.join(summaries)}>"

    def _repr_html_(self) -> str:
        return _notebook.frame(self.to_html(), "Trace")


def trace(
    puzzle: Source,
    solvers: Names = ("naive", "candidates"),
    *,
    limit: Limit = None,
    timeout: float | None = 10.0,
    seed: int = 0,
    max_steps: int = 20_000,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
) -> Trace:
    """Records up to four built-in solvers on one puzzle, and keeps the first `max_steps` steps of each."""
    chosen = read_one(make_reader(box, rules, alphabet), puzzle)
    at_least(1, max_steps=max_steps)
    task = make_task(limit, timeout, seed)
    return Trace(run_one(lambda cancel: _native.Trace(chosen, joined(solvers, "solvers"), task, max_steps, cancel)))
