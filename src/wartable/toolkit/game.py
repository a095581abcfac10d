"""The class that an outside game extends: its state, and what its rules can ask and do."""

import heapq
import re
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from typing import ClassVar, NamedTuple, TypeVar

from wartable.board import grid
from wartable.board.answers import named_hex, named_unit, refuse, unit_answer
from wartable.engine.decisions import END, Option, ask, roll
from wartable.engine.events import TurnBegan
from wartable.engine.state import GameState
from wartable.engine.views import Result
from wartable.errors import IllegalAction
from wartable.toolkit.events import Reported
from wartable.toolkit.kit import Kit, Unit

T = TypeVar("T")

SEQUENCE, VICTORY = "sequence", "victory"  # the rules that every game has


class Route(NamedTuple):
    cost: int
    path: tuple[str, ...]  # from the unit's own hex


class About(NamedTuple):
    """What the board shows with a question about hexes."""

    unit: Unit | None
    hexes: Mapping[str, Route | str]


class HexGame(GameState, kw_only=True):
    """Two sides take turns on a map of hexes, with nothing hidden. Annotated attributes are saved, and no others."""

    id: ClassVar[str]
    title: ClassVar[str]
    description: ClassVar[str] = ""
    credit: ClassVar[str] = ""
    sides: ClassVar[tuple[str, str]]
    colours: ClassVar[tuple[str, str]] = ("#2f5d9b", "#b23a2e")
    scenarios: ClassVar[tuple[str, ...]]
    phases: ClassVar[tuple[str, ...]]
    ratings: ClassVar[tuple[str, ...]] = ()
    effects: ClassVar[tuple[str, ...]] = ()
    die: ClassVar[int] = 6

    turn: int = 0
    turns: int = 0
    side: str = ""
    phase: str = ""
    at: dict[str, str] = {}  # noqa: RUF012 (msgspec copies these)
    spent: list[str] = []  # noqa: RUF012
    eliminated: list[str] = []  # noqa: RUF012
    control: dict[str, str] = {}  # noqa: RUF012

    @property
    def _kit(self) -> Kit:
        kit: Kit = self.kit
        return kit

    # What a game gives

    def score(self, side: str) -> int:
        raise NotImplementedError

    def worth(self, side: str) -> float:
        """How good the position is for a side, which the computer tries to raise."""
        return self.score(side) - self.score(self.enemy(side))

    # Reading the position

    def enemy(self, side: str) -> str:
        return self.sides[side == self.sides[0]]

    def unit(self, id: str) -> Unit:
        return self._kit.units[id]

    def units(self, side: str | None = None) -> list[Unit]:
        """Those on the map, in the pack's order."""
        return [unit for id, unit in self._kit.units.items() if id in self.at and side in (None, unit.side)]

    def lost(self, side: str) -> list[Unit]:
        return [unit for unit in map(self.unit, self.eliminated) if unit.side == side]

    def units_in(self, hex: str) -> list[Unit]:
        return [self._kit.units[id] for id, at in self.at.items() if at == hex]

    def neighbours(self, hex: str) -> tuple[str, ...]:
        return self._kit.neighbours[hex]

    def distance(self, a: str, b: str) -> int:
        return grid.distance(self._kit.hexes[a], self._kit.hexes[b])

    def effect(self, name: str, hex: str, entered_from: str | None = None) -> int:
        """The sum of one column of terrain.csv over a hex's terrain and features, and the hexside that is crossed."""
        kit = self._kit
        ground = kit.map.ground[kit.hexes[hex]]
        crossed = kit.map.between(kit.hexes[entered_from], kit.hexes[hex]) if entered_from else ()
        return sum(kit.effects[kind][name] for kind in (ground.terrain, *ground.features, *crossed))

    def reach(self, unit: Unit, allowance: int, cost: Callable[[str, str], int | None]) -> dict[str, Route]:
        """The cheapest route to each hex within the allowance. `cost` gives None for a step that is barred."""
        start = self.at[unit.id]
        found, queue = {}, [Route(0, (start,))]
        while queue:
            spent, path = route = heapq.heappop(queue)
            if path[-1] not in found:
                found[path[-1]] = route
                for there in self.neighbours(path[-1]):
                    if there not in found and (price := cost(path[-1], there)) is not None:
                        if price < 0:
                            raise ValueError(f"the step from {path[-1]} to {there} costs less than nothing")
                        if spent + price <= allowance:
                            heapq.heappush(queue, Route(spent + price, (*path, there)))
        return {hex: found[hex] for hex in sorted(found) if hex != start}

    # Asking

    async def ask_unit(
        self, rule: str, prompt: str, units: Iterable[Unit], *, side: str | None = None, or_end: bool = False
    ) -> Unit | None:
        """With `or_end`, the player may end the phase instead, and the answer is then None."""
        options: list[Option[Unit | None]] = [Option(unit_answer(unit.id), unit.name, unit) for unit in units]
        unit = await self._ask("unit", rule, prompt, options + [END] * or_end, side)
        if unit is None:
            self.end_phase()
        return unit

    async def ask_hex(
        self,
        rule: str,
        prompt: str,
        hexes: Iterable[str] | Mapping[str, Route | str],
        unit: Unit | None = None,
        *,
        side: str | None = None,
    ) -> str:
        """A dictionary gives each hex a route from `reach`, or a note. `unit` is the one that the question is about."""
        about = About(unit, hexes if isinstance(hexes, Mapping) else dict.fromkeys(hexes, ""))
        options = [Option(f"hex:{hex}", self._name(hex), hex) for hex in about.hexes]
        return await self._ask("hex", rule, prompt, options, side, about)

    async def ask_word(self, rule: str, prompt: str, labels: Mapping[str, str], *, side: str | None = None) -> str:
        """A button for each word."""
        for word in labels:
            if word == END.id or not re.fullmatch("[a-z][a-z0-9_]*", word):
                raise ValueError(f"{word!r} is not a word of small letters, digits and underscores, other than 'end'")
        return await self._ask("word", rule, prompt, [Option(word, labels[word], word) for word in labels], side)

    async def roll(self, rule: str) -> int:
        return await roll(self.die, rule, f"The die for rule {rule}")

    async def _ask(
        self, kind: str, rule: str, prompt: str, options: list[Option[T]], side: str | None, about: About | None = None
    ) -> T:
        def why(answer: str) -> IllegalAction | None:
            hex, unit = named_hex(answer), self._kit.units.get(named_unit(answer) or "")
            name = unit.name if unit else self._name(grid.name(hex)) if hex in self._kit.map.ground else None
            return refuse(f"{name} cannot be chosen now", rule, hex) if name else None

        self._check_side(side)
        # One who has only picked up a unit is shown even a single choice, and may put the unit down again.
        confirm = bool(about and about.unit and not self.events)
        return await ask(side or self.side, kind, rule, prompt, lambda: options, why, about=about, confirm=confirm)

    def _name(self, hex: str) -> str:
        return self._kit.map.label(self._kit.hexes[hex])

    # Doing

    def move(self, rule: str, unit: Unit, to: str | Route, verb: str = "moves") -> None:
        """Along a route, or straight to a hex, which may be from off the map."""
        path = to.path if isinstance(to, Route) else (self.at[unit.id], to) if unit.id in self.at else (to,)
        paid = f" for {to.cost} MP" if isinstance(to, Route) else ""
        text = f"{unit.name} {verb} to {self._name(path[-1])}{paid}."
        self.at[unit.id] = path[-1]
        self.eliminated = [id for id in self.eliminated if id != unit.id]
        self.tell(Reported(rule, text, side=unit.side, counters=(unit.id,), hexes=path[-1:], path=path))

    def eliminate(self, rule: str, unit: Unit) -> None:
        hex = self.at.pop(unit.id)
        self.eliminated.append(unit.id)
        self.tell(Reported(rule, f"{unit.name} is eliminated.", side=unit.side, counters=(unit.id,), hexes=(hex,)))

    def report(self, rule: str, text: str, hex: str | None = None, dice: Iterable[int] = ()) -> None:
        """A line of the log. One with a hex and dice is a combat."""
        rolled, hexes = tuple(dice), (hex,) if hex else ()
        self.tell(Reported(rule, text, "combat" if hex and rolled else "event", self.side, rolled, hexes=hexes))

    def end_phase(self) -> None:
        """It takes effect when the phase's method returns."""
        self.index.ended = True

    def win(self, rule: str, side: str | None, reason: str) -> None:
        """End the game at once, with None for a draw."""
        self._check_side(side)
        self.finish(rule, Result(side, "victory" if side else "draw", scores(self), reason))

    def _check_side(self, side: str | None) -> None:
        if side not in (None, *self.sides):
            raise ValueError(f"{side!r} is not a side")


def scores(game: HexGame) -> dict[str, int]:
    found = {side: game.score(side) for side in game.sides}
    for score in found.values():
        if not isinstance(score, Integral):
            raise ValueError(f"`score` must give a whole number, not {score!r:.60}")
    return {side: int(score) for side, score in found.items()}


def next_phase(game: HexGame) -> None:
    """Each side plays all the phases in its turn. After the last turn the higher score wins."""
    steps = [(side, phase) for side in game.sides for phase in game.phases]
    step = (steps.index((game.side, game.phase)) + 1) % len(steps) if game.turn else 0
    game.spent.clear()
    if step == 0 and game.turn == game.turns:
        first, second = (final := scores(game)).values()
        reason = ", ".join(f"{side} {score}" for side, score in final.items())
        game.win(VICTORY, None if first == second else game.sides[second > first], f"{reason}.")
        return
    if step == 0:
        game.turn += 1
        game.tell(TurnBegan(SEQUENCE, game.turn, game.turns))
    game.side, game.phase = steps[step]
    game.tell(Reported(SEQUENCE, f"{game.side}: {spoken(game.phase)}", "phase", game.side))


def spoken(name: str) -> str:
    return name.replace("_", " ").capitalize()
