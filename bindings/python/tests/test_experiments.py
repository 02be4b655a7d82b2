"""Sweeps and seeds."""

import random

import pytest

import sudoku_arena

PUZZLE = "1.3434.221.34321"


def test_a_sweep_enters_a_solver_for_each_value():
    comparison = sudoku_arena.compare(PUZZLE, "anneal:cooling=0.9/0.99", timeout=30)
    assert list(comparison.solvers) == ["anneal:cooling=0.9", "anneal:cooling=0.99"]
    assert comparison.summary["sweeps"][0]["options"] == [{"name": "cooling", "values": ["0.9", "0.99"]}]


def test_a_function_gets_each_seed_and_finds_random_seeded_by_it():
    def lucky(grid, seed, counters):
        counters.update(seed=seed, draw=random.randrange(10**9))
        return sudoku_arena.solve(grid).solution

    records = sudoku_arena.compare(PUZZLE, lucky, seeds=3, timeout=30).records()
    assert len({record["seed"] for record in records}) == 3
    for record in records:
        assert record["stats"] == {"seed": record["seed"], "draw": random.Random(record["seed"]).randrange(10**9)}


@pytest.mark.parametrize("seeds", [0, 10_001])
def test_a_number_of_seeds_out_of_range_is_refused(seeds):
    with pytest.raises(ValueError, match="seeds"):
        sudoku_arena.compare(PUZZLE, "naive", seeds=seeds)
