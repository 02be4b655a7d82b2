"""Rules of your own, and recipes that no board can meet."""

import pickle

import pytest

import sudoku_arena

EMPTY = "." * 16


def count(puzzle):
    return sudoku_arena.solve(puzzle, limit="all").count


def test_a_predicate_is_tabulated_once_and_stored_with_the_puzzle():
    asked = []

    def rising(a, b, c):
        asked.append((a, b, c))
        return a < b < c

    puzzle = sudoku_arena.with_rule(EMPTY, rising, "r1c1 r1c2 r1c3")
    # One order in six of three different digits rises, and there are 288 grids.
    assert count(puzzle) == count(puzzle.to_json()) == count(pickle.loads(pickle.dumps(puzzle))) == 48
    assert len(asked) == 4**3
    with pytest.raises(ValueError, match='breaks the rule "rising"'):
        puzzle.check([[2, 1, 3, 4], [3, 4, 1, 2], [1, 2, 4, 3], [4, 3, 2, 1]])


def test_a_rule_may_be_data_and_rules_add_up():
    first = sudoku_arena.with_rule(EMPTY, {"holds": "r1c1 < r1c2"}, name="up")
    assert count(sudoku_arena.with_rule(first, lambda a, b: a < b, ["r1c3", "r1c4"])) == 72


def test_a_stated_solution_is_dropped():
    puzzle = {"board_version": 1, "givens": EMPTY, "solution": "1234341221434321", "count": 288, "name": "mine"}
    changed = sudoku_arena.with_rule(puzzle, lambda digit: digit > 1, "r1c1")
    assert (changed.stated_solution, changed.name) == (None, "mine") and "288" not in changed.to_json()


def test_a_predicate_over_many_cells_is_refused_before_it_is_asked():
    with pytest.raises(ValueError, match="1,000,000 ways"):
        sudoku_arena.with_rule("." * 81, pytest.fail, [f"r1c{column}" for column in range(1, 8)])
    with pytest.raises(ValueError, match="r5c1"):
        sudoku_arena.with_rule(EMPTY, bool, "r5c1")


@pytest.mark.parametrize(("box", "rule"), [("4x4", "entropic-line"), ("2x2", "nabner")])
def test_a_line_that_the_board_cannot_hold_is_refused(box, rule):
    with pytest.raises(ValueError, match="line"):
        sudoku_arena.generate(box=box, rules=rule, timeout=1.0)
