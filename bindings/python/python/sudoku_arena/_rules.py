"""`with_rule`: a rule of your own, as a Python predicate or as data."""

import itertools
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ._native import Puzzle
from ._puzzles import Source, as_json, make_reader, read_one

# The most ways to fill its cells that a predicate is asked about.
MOST_QUESTIONS = 1_000_000


def with_rule(
    puzzle: Source,
    rule: Callable[..., object] | Mapping[str, Any],
    cells: str | Sequence[str] = (),
    *,
    name: str | None = None,
) -> Puzzle:
    """The puzzle with one more rule.

    `rule` is a predicate that takes a digit for each of `cells`, which are names such as "r1c1 r1c2". It is asked once
    about each way to fill them, and the puzzle keeps the table of those that it allows. So the puzzle can be stored,
    and every solver takes it. `rule` may also be any item of `rules` in puzzle JSON, as a dict.

    `name` is shown in captions and messages. A predicate's own name is the default.
    """
    original = read_one(make_reader(None, (), None), puzzle)
    if callable(rule):
        item = as_table(rule, cells.replace(",", " ").split() if isinstance(cells, str) else cells, original.size)
    elif isinstance(rule, Mapping) and not cells:
        item = dict(rule)
    else:
        raise TypeError("a rule is a predicate with its cells, or a dict that holds its own cells")
    if name is not None:
        item["name"] = name
    document = json.loads(original.to_json())
    # What the puzzle's file says about its solutions may no longer be true.
    for stated in ("solution", "count"):
        document.pop(stated, None)
    return Puzzle(as_json({**document, "rules": [*document.get("rules", ()), item]}))


def as_table(predicate: Callable[..., object], cells: Sequence[str], size: int) -> dict[str, Any]:
    if not cells:
        raise ValueError('a predicate needs its cells, such as "r1c1 r1c2"')
    if size ** len(cells) > MOST_QUESTIONS:
        raise ValueError(
            f"there are more than {MOST_QUESTIONS:,} ways to fill {len(cells)} cells, which is the limit for a "
            'predicate; write the rule as an expression, as in {"holds": "r1c1 + r1c2 < r1c3"}'
        )
    rows = itertools.product(range(1, size + 1), repeat=len(cells))
    table: dict[str, Any] = {"table": list(cells), "allowed": [row for row in rows if predicate(*row)]}
    own_name = getattr(predicate, "__name__", "")
    return {**table, "name": own_name} if own_name.isidentifier() else table
