"""The players of a study: Wartable's own by name, and a user's as MODULE:NAME or MODULE.NAME."""

import hashlib
import importlib
import inspect
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from wartable.ai.players import PLAYERS, bot
from wartable.errors import WartableError

MAX_SOURCE_BYTES = 8 * 2**20  # that are sent to a worker


def is_own(name: str) -> bool:
    """Whether it is the user's own."""
    return ":" in name or "." in name


def _parts(name: str) -> tuple[str, str]:
    """The module, and the name within it."""
    module, _, attribute = name.rpartition(":" if ":" in name else ".")
    return module, attribute


def _refuse_a_file(name: str) -> None:
    """Say how the same bot is named by its module."""
    if file := re.fullmatch(r"(?:(.*)[/\\])?([^/\\]*)\.py(?::+(.*))?", name):
        within, stem, attribute = file.groups()
        where = f"With {within} on PYTHONPATH, give" if within not in (None, ".") else "Give"
        example = f"{stem}:{attribute}" if attribute else f"{stem}:NAME, where NAME is its class or function"
        raise WartableError(f"A bot is named by its module, not its file. {where} {example}")


def player(name: str, seed: int) -> Any:
    """A new one, for one game."""
    return _maker(name)(seed) if is_own(name) else bot(name, seed)


def check(name: str) -> None:
    """Refuse a player that could not play any game."""
    _refuse_a_file(name)
    try:
        made = player(name, 0)
    except WartableError:
        raise
    except (Exception, SystemExit) as error:
        raise WartableError(f"The bot {name} cannot be made: {error!r:.300}") from error
    if is_own(name) and not callable(getattr(made, "choose", None)):
        raise WartableError(f"The bot {name} must give an object that has a method choose(game)")


@cache
def _maker(name: str) -> Callable[[int], Any]:
    module, attribute = _parts(name)
    if not all(part.isidentifier() for part in (*module.split("."), attribute)):
        example = "such as mybot:Bot for the class Bot in mybot.py"
        raise WartableError(f"The bot {name[:60]!r} is not MODULE:NAME, {example}. Ours are {', '.join(PLAYERS)}")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        loaded = importlib.import_module(module)
    except (Exception, SystemExit) as error:
        raise WartableError(f"The bot {name} cannot be imported: {error!r:.300}") from error
    if not hasattr(loaded, attribute):
        raise WartableError(f"The bot {name} is not there: {getattr(loaded, '__file__', module)} has no {attribute}")
    found = getattr(loaded, attribute)
    if not callable(found):
        raise WartableError(f"The bot {name} must be a class or a function, so that each game has a new one")
    try:
        arguments = list(inspect.signature(found).parameters)
    except ValueError:  # compiled code need not tell
        return found  # type: ignore[no-any-return]
    if arguments[:1] == ["game"] and not inspect.isclass(found):
        return lambda seed: SimpleNamespace(choose=found)
    return lambda seed: found(seed) if arguments else found()


def sources(names: Iterable[str]) -> dict[str, str]:
    """The text of the modules that the bots, once checked, have loaded from the current folder, by path within it."""
    if not any(map(is_own, names)):
        return {}
    here, found = Path.cwd(), {}
    for name, module in sorted(sys.modules.items()):
        stem = name.replace(".", "/")
        for path in f"{stem}.py", f"{stem}/__init__.py":
            if name.partition(".")[0] != "wartable" and getattr(module, "__file__", None) == str(here / path):
                found[path] = (here / path).read_bytes().decode("latin-1")  # which keeps every byte
    if sum(map(len, found.values())) > MAX_SOURCE_BYTES:
        raise WartableError(
            f"The bots' code in this folder is over {MAX_SOURCE_BYTES // 2**20} MiB. Install it instead"
        )
    return found


def digest(names: Iterable[str], others: dict[str, str]) -> str:
    """Of the code of the user's bots: their own modules, and the other sources. Empty if there is none."""
    own = [name for name in names if is_own(name)]
    files = [getattr(sys.modules[_parts(name)[0]], "__file__", None) for name in own]
    texts = [Path(file).read_bytes() for file in files if file and Path(file).is_file()]
    texts += [text.encode("latin-1") for text in others.values()]
    return hashlib.sha256(b"\0".join(sorted(set(texts)))).hexdigest() if own else ""
