"""The command, Ctrl-C, and the calls that must say what the command says."""

import json
import signal
import subprocess
import sys
import time
import xml.etree.ElementTree
from pathlib import Path

import pytest

import sudoku_arena

PUZZLE = "1.3434.221.34321"


def command(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-m", "sudoku_arena", *arguments], capture_output=True, encoding="utf-8")


def test_the_command_solves_and_has_its_exit_codes() -> None:
    assert command("solve", PUZZLE, "--format=line").stdout.startswith("1234341221434321")
    assert [command("solve", "11" + "." * 14).returncode, command("solve", "missing.txt").returncode] == [1, 2]


def test_results_that_the_command_stored_can_be_opened(tmp_path: Path) -> None:
    assert command("compare", PUZZLE, "--solvers=dlx", "--timeout=30s", "--out", tmp_path / "out").returncode == 0
    result = sudoku_arena.open_results(tmp_path / "out")
    assert [(record["solver"], record["status"]) for record in result.records()] == [("dlx", "unique")]
    assert result.report("csv") == command("report", tmp_path / "out", "--format=csv").stdout
    assert "srcdoc=" in result._repr_html_()


def test_generate_makes_the_commands_puzzles() -> None:
    made = sudoku_arena.generate(20, seed=7, box="2x3", rules="diagonal", symmetry="rotate-180")
    printed = command("generate", "--count=20", "--seed=7", "--box=2x3", "--rules=diagonal", "--symmetry=rotate-180")
    assert made == sudoku_arena.read(printed.stdout)


def test_generate_tells_the_impossible_from_the_slow() -> None:
    with pytest.raises(ValueError, match="fewer than 17"):
        sudoku_arena.generate(givens=16)
    with pytest.raises(TimeoutError):
        sudoku_arena.generate(givens=17, timeout=0.05)


def test_rate_and_explain_say_what_the_command_says() -> None:
    [puzzle] = sudoku_arena.generate(rating=(3.0, 4.0), needs="x-wing")
    [rating] = sudoku_arena.rate(puzzle)
    printed = json.loads(command("rate", str(puzzle), "--format=json").stdout)
    assert (rating.rating, rating.techniques) == (printed["rating"], printed["techniques"])
    assert 3.0 <= printed["rating"] <= 4.0 and "x-wing" in rating.techniques
    steps = map(json.loads, command("explain", str(puzzle), "--format=json").stdout.splitlines())
    assert [step.text for step in sudoku_arena.explain(puzzle)] == [step["text"] for step in steps]


def test_a_draft_gets_a_diagnosis_and_no_rating() -> None:
    explanation = sudoku_arena.explain("11" + "." * 14)
    assert (list(explanation), explanation.rating.status, explanation.rating.rating) == ([], "unsolvable", None)
    assert "r1c2" in str(explanation)


def test_a_trace_has_each_solvers_steps(tmp_path: Path) -> None:
    trace = sudoku_arena.trace(PUZZLE, ["naive", "dlx"])
    assert [(search["solver"], search["status"]) for search in trace.searches] == [
        ("naive", "unique"),
        ("dlx", "unique"),
    ]
    trace.save(tmp_path / "trace.json")
    assert json.loads((tmp_path / "trace.json").read_text())["searches"][0]["steps"]
    with pytest.raises(ValueError, match="one puzzle"):
        sudoku_arena.trace("@easy")


def test_a_drawing_has_every_digit_and_a_name_stays_text() -> None:
    puzzles = sudoku_arena.read({"name": "<b>", "puzzle": PUZZLE})
    drawing = xml.etree.ElementTree.fromstring(puzzles[0].to_svg([int(digit) for digit in "1234341221434321"]))
    assert "".join(sorted("".join(drawing.itertext()).strip())) == "1111222233334444"
    assert "&lt;b&gt;" in puzzles._repr_html_()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C only to a whole console")
@pytest.mark.parametrize(
    "call",
    [
        *(f"solve('.' * 81, limit='all', solver='{name}')" for name in ["simd", "dlx", "sat", "cp"]),
        "solve('.' * 81, limit='all', rules='diagonal')",
        "count('.' * 256, timeout=None)",
        "generate(givens=17, timeout=None)",
        "trace('.' * 81, limit='all', timeout=None)",
        "compare('.' * 81, 'naive', limit='all', timeout=None)",
    ],
)
def test_ctrl_c_stops_an_endless_call_and_its_threads(call: str) -> None:
    script = (
        "import signal, threading, sudoku_arena\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"try: print(flush=True); sudoku_arena.{call}\n"
        "except KeyboardInterrupt: [it.join() for it in threading.enumerate()[1:]]; print('stopped')\n"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout and child.stdout.readline() == "\n"
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "stopped\n"
        finally:
            child.kill()


def test_the_manuals_examples_run(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    manual = (Path(__file__).parents[3] / "docs" / "python.md").read_text(encoding="utf-8")
    examples = [part.split("```")[0] for part in manual.split("```python\n")[1:]]
    monkeypatch.chdir(tmp_path)
    exec("\n".join(examples), {"__name__": "__main__"})
    assert (tmp_path / "trace.html").exists()
