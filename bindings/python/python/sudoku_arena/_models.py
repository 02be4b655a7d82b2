"""Enters a user's own models in a comparison: functions that return clauses, encoder programs and MiniZinc files."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _native

Models: TypeAlias = Mapping[str, Callable[..., Any] | str | os.PathLike[str]]

ENCODER = Path(__file__).resolve().with_name("_encode_with_function.py")


def enter_models(benchmark: _native.Benchmark, models: Models, folder: Path) -> None:
    """Enters the models, and packs each function into the folder."""
    from . import _pack_function

    if not isinstance(models, Mapping):
        raise TypeError(f"`models` is a dict of models by name, and not {models!r:.60}")
    for number, (name, model) in enumerate(models.items()):
        if callable(model):
            file = folder / f"model-{number}.pickle"
            benchmark.add_encoder(name, _pack_function.command_for(name, model, file, ENCODER))
        elif isinstance(model, str | os.PathLike):
            benchmark.add_model(name, os.fspath(model))
        else:
            raise TypeError(f"a model is a function, a command or a MiniZinc file, and not {model!r:.60}")
