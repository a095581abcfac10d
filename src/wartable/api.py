"""The functions of the Python contract."""

import operator
import os
import secrets
from collections.abc import Mapping
from pathlib import Path

# Loaded first so that it never replaces the function `wartable.games` by being loaded later.
import wartable.games  # noqa: F401
from wartable.engine import registry, saves
from wartable.engine.game import Game
from wartable.engine.rules import Setting, Title
from wartable.errors import WartableError

MAX_SEED_BITS = 256


def games() -> list[Title]:
    """The installed games. Each has an `id`, a `title`, two `sides` and its `scenarios`, the default first."""
    return list(registry.titles().values())


def new_game(
    game: str,
    scenario: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    options: Mapping[str, Setting] | None = None,
    pack: str | os.PathLike[str] | None = None,
    dice: str = "auto",
) -> Game:
    """Start a game. `scenario` is a name or a file's path; `pack` is the path of a folder, a workbook or a zip file."""
    return Game.begin(registry.setup(game, scenario, options, pack, dice), checked_seed(seed))


def checked_seed(seed: int | None) -> int:
    try:
        seed = secrets.randbits(128) if seed is None else int(operator.index(seed))
    except TypeError:
        raise WartableError(f"A seed is a whole number, not {seed!r}") from None
    if seed.bit_length() > MAX_SEED_BITS:
        raise WartableError(f"A seed has at most {MAX_SEED_BITS} bits")
    return seed


def load(path: str | os.PathLike[str]) -> Game:
    """Open a file written by `game.save`, at the question where it was saved."""
    return Game.resume(saves.read(Path(path)))


def _display(game: Game, side: str | None) -> object:
    from wartable.picture.notebook import Display  # only when it is wanted, to keep `import wartable` light

    return Display(game, side)


Game.display = _display
