"""`generate`: seeded puzzles, the same ones that the command makes."""

import itertools
from typing import Literal

from ._arguments import Names, at_least, joined, make_task, require
from ._native import Recipe
from ._puzzles import Puzzles
from ._threads import portions, run_each, thread_count

# The 9x9 kernel tests this many puzzles together.
LARGEST_PORTION = 256


def generate(
    count: int = 1,
    *,
    seed: int = 0,
    box: str = "3x3",
    rules: Names = (),
    solutions: Literal["one", "many", "none", "any"] = "one",
    givens: int | None = None,
    symmetry: str = "none",
    rating: str | tuple[float, float] | None = None,
    needs: Names = (),
    timeout: float | None = 60.0,
    threads: int | None = None,
) -> Puzzles:
    """Makes puzzles, which are minimal and have one solution unless they are asked to differ.

    `rules` are names such as "killer" and "diagonal", and `symmetry` is one such as "rotate-180". `givens` asks for
    exactly so many. `rating` is a range such as (4.0, 5.0) or a word such as "hard", and `needs` names techniques such
    as "x-wing". A puzzle that is not made within `timeout` seconds is a `TimeoutError`.
    """
    at_least(0, count=count, givens=givens)
    require(str, "a string", box=box, symmetry=symmetry, solutions=solutions)
    recipe = Recipe(box, joined(rules, "rules"), symmetry, solutions, givens, make_task(None, timeout, seed))
    rating_text = rating if isinstance(rating, str | None) else f"{rating[0]}-{rating[1]}"
    recipe = recipe.demanding(rating_text, joined(needs, "needs"))
    threads = thread_count(threads)
    parts = portions(count, threads, LARGEST_PORTION)
    made = run_each(lambda part, cancel: recipe.generate(part.start, part.stop, cancel), parts, threads)
    return Puzzles(itertools.chain.from_iterable(made))
