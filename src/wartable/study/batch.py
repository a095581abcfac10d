"""The plan of a study. Each game depends only on this plan and its own row number."""

from collections.abc import Iterable
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine import registry
from wartable.engine.rules import Scenario, Setting, Setup
from wartable.errors import WartableError
from wartable.packs.pack import Pack
from wartable.study import bots, edits
from wartable.study.edits import Edit

MAX_GAMES = 1_000_000


class Change(Struct, frozen=True, omit_defaults=True):
    """One departure from the options and the pack that were given."""

    name: str  # an option's, or an address in the pack
    value: str
    options: dict[str, Setting] = {}
    edits: tuple[Edit, ...] = ()


class Untried(Struct, frozen=True):
    """House values that a sensitivity study leaves as they are."""

    name: str
    cells: int
    why: str


class Batch(Struct, frozen=True, kw_only=True, dict=True):
    """It carries the text of its components, so that every worker plays the same whatever becomes of the files.

    Rows go round the variants, and those that follow each other share a seed: all of a sweep's, or a pair in a
    sensitivity study.
    """

    release: str  # of Wartable, and of the game's package if that is another
    game: str
    options: dict[str, Setting]
    players: dict[str, str]  # by side
    code: str = ""  # the digest of the user's own bots
    seed: int
    games: Annotated[int, Meta(ge=1, le=MAX_GAMES)]  # of each variant
    scenario: Scenario
    pack_name: str = ""  # of the user's folder or file
    flags: tuple[str, ...] = ()  # that asked for the variants
    sensitivity: bool = False
    untried: tuple[Untried, ...] = ()
    changes: tuple[Change, ...] = ()
    variants: Annotated[tuple[tuple[int, ...], ...], Meta(min_length=1)] = ((),)  # each is some of the changes
    pack: dict[str, str]

    @classmethod
    def planned(
        cls,
        game: str,
        scenario: str | None,
        players: list[str],
        games: int,
        seed: int,
        options: Iterable[str] = (),
        pack: Path | None = None,
    ) -> "Batch":
        """Whatever would stop every game is refused here. `players` are in the order of the game's sides."""
        setup = registry.setup(game, scenario, registry.typed_options(registry.title(game), options), pack)
        sides = setup.title.sides
        if len(players) != len(sides):
            raise WartableError(f"Name two computer players with a comma between, for {' and '.join(sides)}")
        for player in players:
            bots.check(player)
        setup.rules.start()
        return cls(
            release=release(game),
            game=game,
            options=dict(setup.options),
            players=dict(zip(sides, players, strict=True)),
            code=bots.digest(players, bots.sources(players)),
            seed=seed,
            games=games,
            scenario=setup.scenario,
            pack_name=pack.resolve().name if pack else "",
            pack=setup.carried.files,
        )

    @property
    def rows(self) -> int:
        return self.games * len(self.variants)

    @property
    def together(self) -> int:
        """How many rows share a seed."""
        return 2 if self.sensitivity else len(self.variants)

    def number(self, row: int) -> int:
        return (row - 1) // self.together + 1

    def variant(self, row: int) -> int:
        return (row - 1) % len(self.variants)

    def label(self, variant: int) -> str:
        if self.sensitivity:
            return f"nudged pack {variant + 1}"
        changes = [self.changes[change] for change in self.variants[variant]]
        return ", ".join(f"{change.name}={change.value}" for change in changes) or "base"

    def order(self) -> Iterable[int]:
        """The rows as they are best played. A sensitivity study keeps to one pair of packs, each being slow to load."""
        if not self.sensitivity:
            return range(1, self.rows + 1)
        packs = len(self.variants)
        return (row + n for pair in range(1, packs, 2) for row in range(pair, self.rows, packs) for n in (0, 1))

    def seeds(self, row: int) -> tuple[int, dict[str, int]]:
        """That of the dice, and each player's."""
        seeds = Random(f"batch/{self.seed}/{self.number(row)}")
        dice = seeds.getrandbits(53)  # all that a JSON number holds
        return dice, {side: seeds.getrandbits(64) for side in self.players}

    @cached_property
    def setup(self) -> Setup:
        """With no change."""
        title = registry.title(self.game)
        return Setup(title, Pack(self.pack), self.scenario, registry.options(title, self.options))

    @cached_property
    def _recent(self) -> dict[int, Setup]:
        return {}

    def setup_of(self, row: int) -> Setup:
        recent, variant = self._recent, self.variant(row)
        if variant not in recent:
            if len(recent) >= self.together:
                del recent[next(iter(recent))]
            recent[variant] = changed(self.setup, [self.changes[change] for change in self.variants[variant]])
        return recent[variant]


def changed(setup: Setup, changes: list[Change]) -> Setup:
    options = {**setup.options, **{name: value for change in changes for name, value in change.options.items()}}
    setup = edits.edited(setup, [edit for change in changes for edit in change.edits])
    return Setup(setup.title, setup.pack, setup.scenario, options)


def release(game: str) -> str:
    ours, theirs = f"wartable {version('wartable')}", registry.release(game)
    return ours if theirs in ("", ours) else f"{ours} with {theirs}"
