"""`count`: how many solutions each puzzle has, exactly or by an estimate."""

from __future__ import annotations

import dataclasses
import decimal
import json
import math
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Names, make_task
from ._puzzles import Source, make_reader, read_with
from ._threads import portions, run_each, thread_count

if TYPE_CHECKING:
    import pandas

# A count can take seconds, so the portions are small.
LARGEST_PORTION = 16


@dataclasses.dataclass(frozen=True)
class Count:
    """The number of a puzzle's solutions. `status` is exact, estimate, timeout or unsupported.

    `count` is exact, or else `None`. `estimate` and its 95% `interval` are there if they were asked for or needed; one
    that is too large for a float is an `int`. `at_least` solutions are known to exist.
    """

    status: str
    count: int | None
    at_least: int
    estimate: float | None
    interval: tuple[float, float] | None
    reason: str | None


class Counts(list[Count]):
    """A count for each puzzle."""

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each puzzle. The columns hold Python's own numbers, which keep every digit."""
        import pandas

        return pandas.DataFrame([dataclasses.asdict(count) for count in self], dtype=object)


def count(
    puzzles: Source,
    *,
    estimate: bool = False,
    timeout: float | None = 60.0,
    seed: int = 0,
    threads: int | None = None,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
) -> Counts:
    """Counts each puzzle's solutions exactly, or with `estimate` by random probing.

    `timeout` is in seconds, for each puzzle. After three quarters of it, an exact count gives way to an estimate.
    """
    chosen, task = read_with(make_reader(box, rules, alphabet), puzzles), make_task(None, timeout, seed, threads)
    threads = thread_count(threads)
    parts = portions(len(chosen), threads, LARGEST_PORTION)
    lists = run_each(lambda part, cancel: _native.count(chosen[part], estimate, task, cancel), parts, threads)
    return Counts(count_of(fields) for text in lists for fields in json.loads(text, parse_float=number_of_any_size))


def number_of_any_size(text: str) -> float:
    return float(text) if math.isfinite(float(text)) else int(decimal.Decimal(text))


def count_of(fields: dict[str, Any]) -> Count:
    return Count(
        status=fields["status"],
        count=None if fields["count"] is None else int(fields["count"]),
        at_least=int(fields["at_least"]),
        estimate=fields.get("estimate"),
        interval=tuple(fields["interval"]) if "interval" in fields else None,
        reason=fields.get("reason"),
    )
