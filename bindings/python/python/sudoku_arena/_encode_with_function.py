"""Runs one Python function as an encoder: it reads a question of the JSON protocol, prints a model, and ends."""

import json
import operator
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import _serve_function as serving
else:
    # This runs as a script, so that a board's model does not wait for the whole package to load.
    import _serve_function as serving


def dimacs(clauses: Any) -> str:
    """The text of a list of clauses, each of which is a list of literals."""
    lines = []
    variables = 0
    for clause in clauses:
        literals = literals_of(clause)
        variables = max([variables, *map(abs, literals)])
        lines.append(" ".join(map(str, [*literals, 0])))
    return "\n".join([f"p cnf {variables} {len(lines)}", *lines])


def literals_of(clause: Any) -> list[int]:
    try:
        literals = [operator.index(literal) for literal in clause]
    except TypeError:
        sys.exit(f"it gave the clause {clause!r:.60}, which is no list of whole numbers")
    if 0 in literals:
        sys.exit(f"it gave the clause {clause!r:.60}, but variables count from 1, and a clause needs no final 0")
    return literals


def encode(path: str) -> None:
    questions, out = serving.take_pipes()
    function = serving.load(path)
    puzzle = json.loads(questions.readline())
    if not serving.asks_for(function, "puzzle") and (why := serving.refusal(puzzle)):
        text = f"unsupported: {why}"
    else:
        extras = {"puzzle": puzzle} if serving.asks_for(function, "puzzle") else {}
        model = function(serving.grid_of(puzzle), **extras)
        if model is None:
            sys.exit("it returned None, and no clauses")
        text = model if isinstance(model, str) else dimacs(model)
    print(text, file=out, flush=True)


if __name__ == "__main__":
    encode(sys.argv[1])
