"""Parts of a game that are imported when they are first used, so that listing the games loads none of their rules."""

from collections.abc import Callable
from functools import cache, partial
from pkgutil import resolve_name
from threading import RLock
from typing import Any

_importing = RLock()  # two threads that enter one package by different modules could each wait for the other


def later(name: str) -> Callable[..., Any]:
    """Stands for the function or class named `module:attribute`."""
    return partial(_call, name)  # unlike a lambda, it pickles


def _call(name: str, *arguments: Any) -> Any:
    return _found(name)(*arguments)


@cache
def _found(name: str) -> Any:
    with _importing:
        return resolve_name(name)
