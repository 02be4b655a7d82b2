"""Building sets and scoring predictions, on arrays and data frames."""

from pathlib import Path

import numpy
import pandas
import pytest

import sudoku_arena

PUZZLES = sudoku_arena.read("@minimal").to_numpy()[:12]
SOLUTIONS = sudoku_arena.solve(PUZZLES).solutions


def lines(array):
    return ["".join(map(str, grid.flatten())) for grid in array]


def frame():
    columns = {"id": [f"p{row}" for row in range(12)], "quizzes": lines(PUZZLES), "solutions": lines(SOLUTIONS)}
    return pandas.DataFrame(columns | {"rating": numpy.arange(12) / 2}, index=range(100, 112))


@pytest.mark.parametrize("array", [PUZZLES, PUZZLES.reshape(-1, 81).astype(numpy.int64)])
def test_an_array_keeps_its_form(array):
    more = sudoku_arena.isomorphs(array, 5, seed=2)
    assert more.shape == (60, *array.shape[1:]) and more.dtype == array.dtype and len(set(lines(more))) == 60
    assert (sudoku_arena.canonical(more) == sudoku_arena.canonical(array).repeat(5, axis=0)).all()
    assert (sudoku_arena.distinct(more) == more[::5]).all()
    assert (sudoku_arena.without(more, array[:10]) == more[50:]).all()
    assert sudoku_arena.without(more, array).shape == (0, *array.shape[1:])
    assert sudoku_arena.canonical(array[0]).shape == array[0].shape


def test_one_seed_turns_puzzles_and_solutions_alike_in_any_form():
    more = sudoku_arena.isomorphs(PUZZLES, 3, seed=5, threads=3)
    assert (sudoku_arena.solve(more).solutions == sudoku_arena.isomorphs(SOLUTIONS, 3, seed=5, threads=1)).all()
    assert (sudoku_arena.isomorphs(lines(PUZZLES), 3, seed=5).to_numpy() == more).all()


def test_a_data_frame_keeps_its_index_and_its_other_columns():
    more = sudoku_arena.isomorphs(frame(), 2)
    assert list(more.index[:3]) == [100, 100, 101] and list(more.rating[:3]) == [0, 0, 0.5]
    assert list(more.quizzes) == lines(sudoku_arena.isomorphs(PUZZLES, 2))
    assert list(more.solutions) == sudoku_arena.solve(more.quizzes).solutions
    assert sudoku_arena.distinct(more).equals(more.iloc[::2])
    assert sudoku_arena.without(frame(), more.iloc[2:]).equals(frame().iloc[:1])
    assert list(sudoku_arena.canonical(more.quizzes)) == lines(sudoku_arena.canonical(PUZZLES).repeat(2, axis=0))
    assert sudoku_arena.distinct(frame().iloc[:0]).empty


def test_what_cannot_be_turned_is_refused():
    with pytest.raises(ValueError, match="index 1: there is no canonical form for a classic 16x16"):
        sudoku_arena.distinct([lines(PUZZLES)[0], sudoku_arena.read("@16x16")[0]])
    with pytest.raises(ValueError, match="'prediction' holds grids that would not be turned"):
        sudoku_arena.isomorphs(frame().assign(prediction=lines(SOLUTIONS[::-1])))


def test_predictions_score_alike_in_every_form(tmp_path):
    predicted = SOLUTIONS.copy()
    predicted[:3, 0] = 1
    logits = numpy.where(numpy.eye(9, dtype=bool)[predicted - 1], 0.5, -numpy.inf).astype(numpy.float16)
    table = frame().assign(guess=lines(predicted)).iloc[::-1]
    table.to_csv(tmp_path / "model.csv")
    answers = {
        "digits": predicted,
        "logits": logits,
        "channels first": logits.transpose(0, 3, 1, 2),
        "texts": [f"It is {line}." for line in lines(predicted)],
        "arrays": list(logits),
        "table": table[["id", "guess"]],
        "file": tmp_path / "model.csv",
    }
    result = sudoku_arena.compare(frame(), answers=answers, match={"table": "id"})
    assert {name: figures["accuracy"] for name, figures in result.solvers.items()} == dict.fromkeys(answers, 0.75)
    assert result.solvers["table"]["scored"] == {"file": "a data frame", "column": "guess", "matched_by": "id"}


def test_an_axis_of_samples_gives_pass_at_k():
    samples = numpy.stack([SOLUTIONS, *[numpy.ones_like(SOLUTIONS) * 2] * 8], axis=1)
    figures = sudoku_arena.compare(PUZZLES, "dlx", answers={"model": samples}).solvers["model"]
    assert figures["pass_at_k"]["3"] == pytest.approx(1 / 3) and figures["majority_accuracy"] == 0


def test_a_missing_column_lists_those_that_exist():
    with pytest.raises(ValueError, match="a data frame: it has no column `out`; its columns are `id`, `quizzes`"):
        sudoku_arena.compare(frame(), answers={"model": frame()}, answer_column="out")


def test_the_manuals_example_runs(capsys):
    manual = (Path(__file__).parents[3] / "docs" / "learned-solvers.md").read_text(encoding="utf-8")
    exec(manual.split("```python\n")[1].split("```")[0], {})
    assert "100.0%" in capsys.readouterr().out
