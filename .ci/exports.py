"""Exports puzzles, has other solvers solve the files, and compares with answers known beforehand."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

Grid = list[int]
# Row, column and digit, as the comments and variable names of an export give them.
PLACED = r"r(\d+)c(\d+)[=_](\d+)"

NEWSPAPER = "008004710040600090000010000251030069800000003430050871000020000010005030093800100"
ITS_SOLUTION = "328594716147682395965317284251738469879461523436259871684123957712945638593876142"
SMALL = {"board_version": 1, "givens": [1, 0, 0, 4, 0, 4, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1]}


def run(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False).stdout


def grid_of(placed: list[tuple[str, str, str]]) -> Grid:
    return [digit for _, _, digit in sorted((int(r), int(c), int(d)) for r, c, d in placed)]


def cadical(model: Path) -> Grid | None:
    output, text = run("cadical", "-q", str(model)), model.read_text()
    if "s UNSATISFIABLE" in output:
        return None
    true = set(" ".join(re.findall(r"^v (.*)", output, re.MULTILINE)).split())
    chosen = [
        (r, c, d) for number, r, c, d in re.findall(rf"^c var (\d+) {PLACED}", text, re.MULTILINE) if number in true
    ]
    return grid_of(chosen + re.findall(rf"^c given {PLACED}", text, re.MULTILINE))


def glpk(model: Path) -> Grid | None:
    report = model.with_suffix(".out")
    if re.search("NO (PRIMAL|INTEGER) FEASIBLE", run("glpsol", "--lp", str(model), "-o", str(report))):
        return None
    chosen = re.findall(rf"{PLACED}\s+\*\s+1\s", report.read_text())
    return grid_of(chosen + re.findall(rf"^\\ given {PLACED}", model.read_text(), re.MULTILINE))


def minizinc(model: Path) -> Grid | None:
    output = run("minizinc", "--solver", "gecode", str(model))
    return None if "UNSATISFIABLE" in output else [int(word) for word in re.findall(r"\d+", output)]


def cases() -> Iterator[tuple[str, Grid | None]]:
    yield NEWSPAPER, [int(digit) for digit in ITS_SOLUTION]
    yield ITS_SOLUTION, [int(digit) for digit in ITS_SOLUTION]
    yield "5" + NEWSPAPER[1:], None
    yield "11" + "0" * 79, None
    yield json.dumps(SMALL | {"marks": {"r1c2": [2], "r2c4": [2], "r3c1": [2]}}), [int(d) for d in "1234341221434321"]
    data = Path("../shared/data")
    if data.is_dir():
        for case in map(json.loads, (data / "expected.jsonl").read_text().splitlines()):
            # The other killers take GLPK far too long.
            if (
                re.match("variants/(?!killer-wecoc|killer-anti)|formats/pencil-marks.txt", case["file"])
                and "solution" in case
            ):
                yield str(data / case["file"]), [int(word) for word in case["solution"].split()]


def main(binary: str) -> int:
    forms: list[tuple[list[str], str, Callable[[Path], Grid | None]]] = [
        *((["dimacs", "--encoding", name], ".cnf", cadical) for name in ("reduced", "minimal", "extended")),
        *((["lp", "--encoding", name], ".lp", glpk) for name in ("reduced", "full")),
        (["minizinc"], ".mzn", minizinc),
    ]
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for puzzle, expected in cases():
            convert = partial(run, binary, "convert", puzzle, "--to")
            for form, suffix, solve in forms:
                model = Path(folder, "model" + suffix)
                model.write_text(convert(*form))
                results.append(solve(model) == expected)
                if not results[-1]:
                    print(f"{puzzle} as {' '.join(form)}: not solved to the known answer")
    print(f"exports: {sum(results)} passed, {results.count(False)} failed")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
