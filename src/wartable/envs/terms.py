"""What is settled before an episode begins, and the encodings that follow from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from numbers import Integral
from typing import Any

from wartable.engine import registry
from wartable.engine.research import Research, opening
from wartable.engine.rules import Rules, Setup, Title
from wartable.envs import VERSION
from wartable.envs.actions import Actions
from wartable.envs.from_views import FromViews
from wartable.envs.grids import hex_place
from wartable.envs.observations import Observer
from wartable.errors import WartableError
from wartable.packs.pack import Pack
from wartable.packs.words import not_one_of


@dataclass(frozen=True)
class Terms:
    setup: Setup
    planes: bool
    writers: tuple[str, ...]  # the sides that may write an answer that is not listed
    max_answers: int | None

    def __post_init__(self) -> None:
        check_sides(self.setup.title, self.writers)
        if self.max_answers is not None and not (isinstance(self.max_answers, Integral) and self.max_answers > 0):
            raise WartableError(f"max_answers is a whole number from 1 up, not {self.max_answers!r:.60}")

    @cached_property
    def research(self) -> Research[Any]:
        return _research(self.setup.title, self.setup.rules)

    @cached_property
    def actions(self) -> Actions:
        return _actions(self.setup.title, self.setup.rules)

    @cached_property
    def observer(self) -> Observer:
        return _observer(self.setup.title, self.setup.rules, bool(self.planes))

    def __deepcopy__(self, memo: dict[int, Any]) -> "Terms":
        return self

    def __reduce__(self) -> tuple[Callable[..., "Terms"], tuple[Any, ...]]:
        setup = self.setup
        rest = setup.scenario, dict(setup.options), setup.manual_dice
        return _terms, (setup.title.id, setup.pack.files, rest, (self.planes, self.writers, self.max_answers))


def _terms(game: str, files: dict[str, str], setup: tuple[Any, ...], rest: tuple[Any, ...]) -> Terms:
    return Terms(Setup(registry.title(game), Pack(files), *setup), *rest)


def check_sides(title: Title, sides: Iterable[str]) -> None:
    for side in sides:
        if side not in title.sides:
            raise WartableError(f"The side {not_one_of(str(side), title.sides)}")


def check_version(version: int) -> None:
    if version != VERSION:
        raise WartableError(f"This Wartable has version {VERSION} of the actions and observations, not {version!r:.60}")


@lru_cache(maxsize=16)
def _research(title: Title, rules: Rules[Any]) -> Research[Any]:
    return title.research(rules) if title.research else FromViews(title, rules)


@lru_cache(maxsize=16)
def _actions(title: Title, rules: Rules[Any]) -> Actions:
    research, board = _research(title, rules), rules.board_in(opening(rules))
    hexes = [hex for sheet in board.sheets for cell in sheet.cells if (hex := hex_place(cell.hex))]
    extent = max((hex // 100 + 1 for hex in hexes), default=0), max((hex % 100 + 1 for hex in hexes), default=0)
    return Actions([*research.words, "end"], research.units, extent, board.tabletop is not None)


@lru_cache(maxsize=16)
def _observer(title: Title, rules: Rules[Any], planes: bool) -> Observer:
    return Observer(title, rules, _research(title, rules), len(_actions(title, rules)), planes)
