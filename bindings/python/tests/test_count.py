"""`count`."""

import sudoku_arena


def test_counts_are_whole_numbers_and_estimates_have_an_interval() -> None:
    counts = sudoku_arena.count(["." * 36, "1.3434.221.34321", "11" + "." * 79])
    assert [(it.status, it.count) for it in counts] == [("exact", 28_200_960), ("exact", 1), ("exact", 0)]
    [estimated] = sudoku_arena.count("." * 16, estimate=True)
    assert (estimated.status, estimated.count) == ("estimate", None)
    assert 260 < estimated.interval[0] <= estimated.estimate <= estimated.interval[1] < 320
