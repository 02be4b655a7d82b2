"""Runs the `sudoku-arena` program, which is inside the native module.

A comparison starts this file as a script for each worker. It then imports nothing else of the package, so that a
worker starts quickly and stays small.
"""

import os
import signal
import sys

# The command that starts this file. It needs no site packages, which `-S` saves looking for.
COMMAND = [sys.executable, "-S", os.path.abspath(__file__)]


def run(native: object) -> None:
    # Python's handler for Ctrl-C cannot run during a native call, so the system's default is restored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(vars(native)["run_program"](COMMAND, ["sudoku-arena", *sys.argv[1:]]))


if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(COMMAND[-1]))
    run(__import__("_native"))
