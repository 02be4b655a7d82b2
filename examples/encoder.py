"""Classic Sudoku as clauses, for --model 'mine=python3 examples/encoder.py'. docs/models.md explains it."""

import json
from itertools import combinations

puzzle = json.loads(input())
n, (high, wide) = puzzle["size"], map(int, puzzle["box"].split("x"))
houses = [[row * n + column for column in range(n)] for row in range(n)]  # rows
houses += [[row * n + column for row in range(n)] for column in range(n)]  # columns
houses += [[c for c in range(n * n) if c // n // high * high + c % n // wide == box] for box in range(n)]  # boxes
groups = [[cell * n + digit for digit in range(1, n + 1)] for cell in range(n * n)]  # one digit in each cell
groups += [[cell * n + digit for cell in house] for house in houses for digit in range(1, n + 1)]  # and one place
clauses = [[cell * n + given] for cell, given in enumerate(puzzle["givens"]) if given]
clauses += groups + [[-a, -b] for group in groups for a, b in combinations(group, 2)]
lines = [f"p cnf {n**3} {len(clauses)}"] + [" ".join(map(str, clause)) + " 0" for clause in clauses]
print("unsupported" if puzzle.get("rules") or puzzle.get("marks") else "\n".join(lines))
