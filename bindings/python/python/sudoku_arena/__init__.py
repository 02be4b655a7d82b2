"""Solves, makes and rates Sudoku, and checks and ranks solvers, your own Python functions among them.

>>> import sudoku_arena
>>> sudoku_arena.solve("1.3434.221.34321").solution
'1234341221434321'

The manual is docs/python.md in the repository.
"""

from ._compare import Comparison, Finding, compare, open_results
from ._count import Count, Counts, count
from ._generate import generate
from ._logic import Explanation, Rating, Ratings, Step, explain, rate
from ._native import Puzzle, __version__
from ._puzzles import Puzzles, read
from ._rules import with_rule
from ._sets import canonical, distinct, isomorphs, without
from ._solve import Answers, solve
from ._trace import Trace, trace

__all__ = [
    "Answers",
    "Comparison",
    "Count",
    "Counts",
    "Explanation",
    "Finding",
    "Puzzle",
    "Puzzles",
    "Rating",
    "Ratings",
    "Step",
    "Trace",
    "__version__",
    "canonical",
    "compare",
    "count",
    "distinct",
    "explain",
    "generate",
    "isomorphs",
    "open_results",
    "rate",
    "read",
    "solve",
    "trace",
    "with_rule",
    "without",
]
