"""Packs a Python function for the process that will run it, which is `_serve_function.py`."""

import functools
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cloudpickle

SERVER = Path(__file__).resolve().with_name("_serve_function.py")
CACHED_FUNCTION = type(functools.cache(len))


def with_cache(function: Callable[..., Any], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


class Packer(cloudpickle.Pickler):  # type: ignore[misc]  # cloudpickle has no types
    """Packs a function with all that it uses, so that the worker need not run the script or notebook that it is in."""

    def reducer_override(self, value: Any) -> Any:
        # A function under `functools.cache` is otherwise sent by its name alone, which the worker does not know.
        if isinstance(value, CACHED_FUNCTION) and value.__module__ == "__main__":
            return with_cache, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def name_of(function: Callable[..., Any]) -> str:
    while isinstance(function, functools.partial):
        function = function.func
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def command_for(name: str, function: Callable[..., Any], file: Path, script: Path = SERVER) -> list[str]:
    """Packs the function into a file, and gives the command that runs it: by default, as a solver."""
    with file.open("wb") as out:
        pickle.dump(([os.path.abspath(folder) for folder in sys.path], sys.getrecursionlimit()), out)
        try:
            Packer(out).dump(function)
        except Exception as error:
            advice = "what it uses from outside itself must be something that can be pickled"
            raise TypeError(f"{name} cannot be sent to a worker: {error}; {advice}") from error
    return [sys.executable, str(script), str(file)]
