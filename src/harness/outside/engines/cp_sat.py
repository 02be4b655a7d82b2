"""CP-SAT as a solver of any Sudoku variant, over the JSON protocol that docs/engines.md describes.

It knows no rule by name. Each rule arrives as constraints of four types, and CP-SAT supports all four.
To experiment, edit a copy of this file and add it to a comparison with --external-json 'mine=python3 cp_sat.py'.
"""

import json
import sys
import time
from typing import Any

from ortools.sat.python import cp_model


def build(puzzle: dict[str, Any]) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    """The model of a puzzle, and its variable for each cell."""
    model = cp_model.CpModel()
    digits = [model.new_int_var_from_domain(cp_model.Domain.from_values(domain), "") for domain in puzzle["domains"]]
    for constraint in puzzle["constraints"]:
        cells = [digits[cell] for cell in constraint["cells"]]
        if constraint["type"] == "all_different":
            model.add_all_different(cells)
        elif constraint["type"] == "linear":
            model.add(cp_model.LinearExpr.weighted_sum(cells, constraint["weights"]) == constraint["total"])
        elif constraint["type"] == "table":
            model.add_allowed_assignments(cells, constraint["allowed"])
        elif constraint["type"] == "regular":
            model.add_automaton(cells, constraint["start"], [constraint["end"]], constraint["transitions"])
        else:
            raise ValueError(f"unknown constraint {constraint['type']}")
    return model, digits


def answer(puzzle: dict[str, Any]) -> dict[str, Any]:
    """Finds solutions up to the limit, excluding each one before it searches again."""
    if not all(puzzle["domains"]):
        # A cell has no candidates. CP-SAT would reject an empty domain as an invalid model, so we answer for it.
        return {"solutions": [], "complete": True}
    start = time.perf_counter()
    model, digits = build(puzzle)
    phases = {"writing": time.perf_counter() - start, "search": 0.0}
    counters = {"conflicts": 0, "decisions": 0}
    solutions: list[list[int]] = []
    result: dict[str, Any] = {"solutions": solutions, "counters": counters, "phases": phases}

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if puzzle["seed"]:
        solver.parameters.random_seed = puzzle["seed"] % 2**31
    while len(solutions) != puzzle["limit"]:
        status = solver.solve(model)
        phases["search"] += solver.wall_time
        counters["conflicts"] += solver.num_conflicts
        counters["decisions"] += solver.num_branches
        if status == cp_model.MODEL_INVALID:
            return {"error": f"it refused the model: {model.validate()}"}
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            # The status is INFEASIBLE, which proves that no solution is left, or UNKNOWN, which proves nothing.
            return result | {"complete": status == cp_model.INFEASIBLE}
        solutions.append([solver.value(digit) for digit in digits])
        model.add_forbidden_assignments(digits, [solutions[-1]])
    return result


if __name__ == "__main__":
    print("# ready", flush=True)
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
