"""The types and checks of arguments that several calls share."""

from collections.abc import Iterable
from typing import Literal, SupportsFloat, SupportsIndex, TypeAlias

from ._native import Task

Names: TypeAlias = str | Iterable[str]
Limit: TypeAlias = int | Literal["all"] | None


def require(kind: type, description: str, **arguments: object) -> None:
    """Refuses a value of another type, by the name of its argument. `None` passes."""
    for name, value in arguments.items():
        if value is not None and not isinstance(value, kind):
            raise TypeError(f"`{name}` must be {description}, not {value!r:.60}")


def at_least(least: int, **arguments: int | None) -> None:
    """Refuses what is no whole number, or is too small, by the name of its argument."""
    require(SupportsIndex, "a whole number", **arguments)
    for name, value in arguments.items():
        if value is not None and value < least:
            raise ValueError(f"`{name}` must be {least} or more, not {value}")


def joined(names: Names, argument: str) -> str:
    """The names in this argument as the command takes them, with commas between."""
    if isinstance(names, str):
        return names
    if isinstance(names, Iterable):
        names = list(names)
        if all(isinstance(name, str) for name in names):
            return ",".join(names)
    raise TypeError(f"`{argument}` must be a name or a list of names, not {names!r:.60}")


def make_task(limit: Limit, timeout: float | None, seed: int, threads: int | None = None) -> Task:
    require(SupportsFloat, "a number of seconds", timeout=timeout)
    require(SupportsIndex, "a whole number", seed=seed)
    at_least(1, threads=threads)
    return Task(limit, timeout, seed, threads)
