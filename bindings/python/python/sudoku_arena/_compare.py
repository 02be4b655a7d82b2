"""`compare`: built-in solvers, installed engines and Python functions, checked and timed on the same puzzles."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeGuard

from . import _native, _notebook
from ._arguments import Limit, Names, at_least, make_task
from ._command import COMMAND
from ._models import Models, enter_models
from ._predictions import Choice, Predictions, enter_answers
from ._puzzles import Source, make_reader, read_with
from ._threads import run_one

if TYPE_CHECKING:
    import pandas

Function: TypeAlias = Callable[..., Any]
Solvers: TypeAlias = str | Function | Mapping[str, Function] | Iterable[str | Function | Mapping[str, Function]]


@dataclass(frozen=True)
class Finding:
    """A wrong answer, a crash, a dispute, or a puzzle file that is itself wrong. It prints as a sentence."""

    kind: str
    solver: str
    puzzle: str
    reason: str
    _sentence: str

    def __str__(self) -> str:
        return self._sentence

    def __repr__(self) -> str:
        return f"<Finding: {self}>"


class Comparison:
    """What a comparison found. It prints as the command's table, and a notebook shows its report."""

    def __init__(self, native: _native.Comparison) -> None:
        self._native = native

    @cached_property
    def summary(self) -> dict[str, Any]:
        """All that the report says, as docs/report-json.md describes it."""
        summary: dict[str, Any] = json.loads(self.report("json"))
        return summary

    @property
    def agree(self) -> bool:
        """Whether there is no finding: no solver was wrong or crashed, and none disputes another."""
        return bool(self.summary["agree"])

    @property
    def verdict(self) -> str:
        """`pass`, `fail` or `undecided`, on the answers and on the gate. The reasons are in `summary["gate"]`."""
        return str(self.summary["verdict"])

    @cached_property
    def findings(self) -> list[Finding]:
        """What is amiss, which is nothing if the solvers agree. A time-out is no finding."""
        findings = zip(self.summary["findings"], self._native.finding_sentences(), strict=True)
        return [Finding(it["kind"], it["solver"], it["puzzle"], it["reason"], sentence) for it, sentence in findings]

    @property
    def solvers(self) -> dict[str, dict[str, Any]]:
        """Each solver's figures by its name: `rank`, `answered`, `wrong`, `timeouts`, `median_seconds` and more."""
        return {standing["name"]: standing for standing in self.summary["solvers"]}

    def records(self) -> list[dict[str, Any]]:
        """A measurement for each solver, puzzle and repeat."""
        records: list[dict[str, Any]] = json.loads(self._native.measurements())
        return records

    def to_pandas(self, rows: Literal["measurements", "solvers"] = "measurements") -> pandas.DataFrame:
        """A row for each measurement, or for each solver. Counters and the puzzles' fields become columns."""
        import pandas

        if rows not in ("measurements", "solvers"):
            raise ValueError(f"the rows are 'measurements' or 'solvers', and not {rows!r}")
        return pandas.json_normalize(self.records() if rows == "measurements" else self.summary["solvers"])

    def report(self, format: Literal["table", "json", "csv", "markdown", "latex", "html"] = "table") -> str:
        """The report, as the command writes it."""
        return self._native.report(format)

    def __repr__(self) -> str:
        return self.report()

    def _repr_html_(self) -> str:
        return _notebook.frame(self.report("html"), "Comparison")


def compare(
    puzzles: Source = "@tour",
    solvers: Solvers | None = None,
    *,
    answers: Mapping[str, Predictions] | None = None,
    answer_column: Choice = None,
    match: Choice = None,
    models: Models | None = None,
    timeout: float | None = 1.0,
    limit: Limit = None,
    memory: int | None = None,
    sample: int | None = None,
    shuffle: bool = False,
    repeats: int = 1,
    seeds: int = 1,
    seed: int = 0,
    libraries: Mapping[str, str] | None = None,
    baseline: str | None = None,
    max_slowdown: float | None = None,
    gate: str = "time",
    against: Comparison | None = None,
    budget: float = 15.0,
    box: str | None = None,
    rules: Names = (),
    alphabet: str | None = None,
) -> Comparison:
    """Times each solver on each puzzle, each in a process of its own, and checks every answer.

    `solvers` holds the names of built-in solvers, groups and installed engines, and functions; a dict names functions.
    A function takes a grid as a list of rows, with 0 for a blank. It returns the solved grid or `None`, or fills the
    grid in place and returns whether it could. One that hangs or crashes loses only that puzzle. To report
    its own work, it takes a parameter `counters`, and adds to that, as in `counters["guesses"] += 1`.

    `models` names models of your own for the engines to solve, as in the solver "cadical:model=mine". Each is a
    function from a grid to a list of clauses, the command of an encoder, or the path of a MiniZinc file.

    `timeout` is in seconds and `memory` in bytes, for one solver on one puzzle. `limit` is how many solutions to look
    for: 2 if every solver can count, and otherwise 1. `sample` takes so many puzzles from each file at random, and
    `shuffle` puts an isomorph in the place of each.

    A name such as `"anneal:cooling=0.9/0.99"` enters a solver for each value. `seeds` runs each solver on each puzzle
    with so many seeds, and takes its mean time. A function gets each seed if it has a parameter `seed`.

    `libraries` names C functions in shared libraries or sources, each as `"PATH:SYMBOL"`. With `max_slowdown`, such as
    0.02, each solver is held to the `baseline` on the measure `gate`: `"time"`, `"instructions"` or a counter. A gate
    on time measures until it can tell, or for `budget` seconds. The others can take their baseline from the earlier
    comparison `against`; for instructions, that must have had `gate="instructions"` too.

    `answers` names stored predictions to score, each a file, an array, a data frame or a list. `answer_column` is the
    column to score and `match` the field that ties a row to its puzzle, for all of them or by name in a dict. Without
    `solvers`, the group `core` runs unless there are answers.
    """
    if max_slowdown is None and (baseline is not None or against is not None or gate not in ("time", "instructions")):
        raise ValueError("a gate needs max_slowdown, such as 0.02 for 2%")
    at_least(1, memory=memory, sample=sample, repeats=repeats, seeds=seeds)
    benchmark = _native.Benchmark(COMMAND, make_task(limit, timeout, seed), memory, repeats, sample, shuffle)
    benchmark.set_seeds(seeds)
    if gate == "instructions":
        benchmark.count_instructions()
    if max_slowdown is not None:
        benchmark.set_gate(max_slowdown, gate, baseline, against._native if against else None, budget)
    reader = make_reader(box, rules, alphabet)
    for name, source in sets_in(puzzles):
        benchmark.add_puzzles(name, read_with(reader, source))
    with tempfile.TemporaryDirectory(prefix="sudoku-arena-") as folder:
        enter_models(benchmark, {} if models is None else models, Path(folder))
        default = "none" if answers else "core"
        enter(benchmark, default if solvers is None else solvers, Path(folder))
        enter_answers(benchmark, {} if answers is None else answers, answer_column, match, Path(folder))
        for name, function in (libraries or {}).items():
            benchmark.add_library(name, function)
        return Comparison(run_one(benchmark.run))


def open_results(*paths: str | os.PathLike[str]) -> Comparison:
    """Opens results that the command stored with `--out`. Several files must be parts of one run."""
    return Comparison(run_one(lambda _: _native.Comparison([os.fspath(path) for path in paths])))


def sets_in(puzzles: Source) -> list[tuple[str, Source]]:
    """Each file and built-in set is a set of the report, under its name. Anything else makes one set."""
    sources = list(puzzles) if isinstance(puzzles, list | tuple) and puzzles else [puzzles]
    stored = [source for source in sources if is_stored(source)]
    if len(stored) == len(sources):
        return [(os.path.basename(source), source) for source in stored]
    return [("puzzles", puzzles)]


def is_stored(source: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(source, os.PathLike) or isinstance(source, str) and (source[:1] == "@" or os.path.isfile(source))


def enter(benchmark: _native.Benchmark, solvers: Solvers, folder: Path) -> None:
    """Enters the solvers, and packs each function into the folder."""
    from . import _pack_function

    names: list[str] = []
    functions: list[tuple[str, Function]] = []
    for solver in [solvers] if isinstance(solvers, str | Mapping) or callable(solvers) else solvers:
        if isinstance(solver, str):
            names.append(solver)
        elif callable(solver):
            functions.append((_pack_function.name_of(solver), solver))
        elif isinstance(solver, Mapping) and all(callable(function) for function in solver.values()):
            functions += solver.items()
        else:
            raise TypeError(f"a solver is a name, a function, or a dict of functions by name, and not {solver!r:.60}")
    if names:
        benchmark.add_solvers(",".join(names))
    for number, (name, function) in enumerate(functions):
        benchmark.add_program(name, _pack_function.command_for(name, function, folder / f"{number}.pickle"))
