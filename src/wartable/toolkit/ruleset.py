"""An outside game as the engine's `Rules` and `Title`. Keeping the two apart leaves the engine free to change."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.engine.decisions import Decision
from wartable.engine.dice import Throw
from wartable.engine.events import Event
from wartable.engine.layout import each, lay_out
from wartable.engine.rules import Rules, Scenario, Title
from wartable.engine.tally import Spot, Tally
from wartable.engine.views import Board, Counter, Goal, MapMarker, Position, Prompt, SideStyle, Standing
from wartable.errors import WartableError
from wartable.packs.pack import Pack
from wartable.toolkit.checks import check_attributes, faults
from wartable.toolkit.events import Reported
from wartable.toolkit.game import VICTORY, HexGame, Route, next_phase, scores, spoken
from wartable.toolkit.kit import OPTIONAL, REQUIRED, Kit, Unit, kit
from wartable.toolkit.staff import Staff


@dataclass(slots=True)
class Index:
    ended: bool = False  # the act in progress has ended its phase

    def copy(self) -> "Index":
        return Index(self.ended)


class HexTally(Tally[HexGame]):
    def held(self, state: HexGame) -> Mapping[Spot, str]:
        return dict([*super().held(state).items(), *state.control.items()])


class HexRules(Rules[HexGame]):
    kit: Kit
    event_types = (Reported,)

    def __init__(self, kind: type[HexGame], pack: Pack, scenario: Scenario) -> None:
        pack.check_game(kind.id)
        self.state_type = kind
        self.kit = kit(pack, tuple(kind.sides), tuple(kind.ratings), tuple(kind.effects))
        self.opening = self.kit.opening(scenario)
        self.scenario_title, self.scenario_description = self.opening.title, self.opening.description

    def start(self) -> HexGame:
        opening = self.opening
        return self.state_type(turns=opening.turns, at=opening.setup.copy(), control=opening.control.copy())

    def check(self, state: HexGame) -> None:
        units, hexes = {*state.at, *state.eliminated}, {*state.at.values(), *state.control}
        if not (units <= self.kit.units.keys() and hexes <= self.kit.hexes.keys()):
            raise ValueError("a unit or a hex is not in the pack")
        if state.turns != self.opening.turns or not 0 <= state.turn <= state.turns:
            raise ValueError("its turn is not one of the scenario's")
        sides = {*state.control.values(), *[state.side] * bool(state.turn)}
        if not sides <= {*state.sides} or (state.turn and state.phase not in state.phases):
            raise ValueError("a side or a phase is not one of the game's")

    def build_index(self, state: HexGame) -> Index:
        return Index()

    async def act(self, state: HexGame) -> None:
        if state.turn:
            await getattr(state, state.phase)()
            check_attributes(state)
            self.check(state)
        if (state.index.ended or not state.turn) and not state.result:
            next_phase(state)
        state.index.ended = False

    def redraw(self, state: HexGame, viewer: str | None, random: Random) -> dict[str, Any]:
        return {}

    def scores(self, state: HexGame) -> dict[str, int]:
        return scores(state)

    def tally(self) -> Tally[HexGame]:
        return HexTally(self)

    def throws(self, state: HexGame, event: Event) -> Iterable[Throw]:
        if isinstance(event, Reported) and event.side:
            yield from (Throw(event.side, spoken(event.rule), die, None, state.die) for die in event.dice)

    def board(self) -> Board:
        kind, sheet = self.state_type, self.kit.map.sheet(lambda _: True)
        if not sheet.relief.startswith("data:") and not (_folder(kind) / sheet.relief).is_file():
            sheet = replace(sheet, relief="")
        return Board(
            kind.title, self.scenario_title, [*_styles(kind)], [sheet], self.kit.key, [], self.kit.house, die=kind.die
        )

    def position(self, state: HexGame, viewer: str | None) -> Position:
        scores = self.scores(state)
        ahead = max(scores, key=scores.__getitem__)
        verdict = f"{ahead} is ahead" if len({*scores.values()}) > 1 else "The scores are level"
        return Position(
            turn=state.turn,
            last_turn=state.turns,
            turns=state.turns,
            phasing=state.side or None,
            phase=spoken(state.phase),
            phases=[*map(spoken, state.phases)],
            counters=[_counter(state, unit) for unit in self.kit.units.values()],
            markers=[MapMarker("control", f"Held by {side}", hex, side=side) for hex, side in state.control.items()],
            panels=[],
            standing=Standing(verdict, VICTORY, [Goal(side, "Points", scores[side], None, []) for side in scores], []),
            battle=None,
        )

    def prompt(self, state: HexGame, decision: Decision[Any]) -> Prompt:
        shown = lay_out(decision, spoken(state.phase))
        if decision.kind == "unit":
            shown.asks_for = "unit"
        elif decision.kind == "hex":
            unit, hexes = decision.about
            shown.asks_for, shown.counter, shown.tentative = "hex", unit and unit.id, decision.confirm
            for hex, choice in each(decision, shown):
                if isinstance(told := hexes[hex], Route):
                    choice.path, choice.cost = list(told.path), str(told.cost)
                else:
                    choice.note = told or None
                    choice.look = (
                        "target" if any(there.side != decision.side for there in state.units_in(hex)) else None
                    )
        return shown


def _counter(state: HexGame, unit: Unit) -> Counter:
    hex = state.at.get(unit.id)
    return Counter(
        id=unit.id,
        side=unit.side,
        name=unit.name,
        hex=hex,
        box=None if hex else "Eliminated" if unit.id in state.eliminated else "Not in play",
        symbol=unit.symbol,
        size=unit.size,
        ratings=[unit[rating] for rating in state.ratings],
        boxed=False,
        reduced=False,
        badge=None,
        spent=unit.id in state.spent,
        tags=[],
        detail=[f"{spoken(rating)} {unit[rating]}" for rating in state.ratings],
    )


def _styles(kind: type[HexGame]) -> tuple[SideStyle, SideStyle]:
    first, second = (SideStyle(side, side[0], colour) for side, colour in zip(kind.sides, kind.colours, strict=True))
    return first, second


def _folder(kind: type[HexGame]) -> Path:
    return Path(inspect.getfile(kind)).parent / "pack"


def register(kind: type[HexGame]) -> Title:
    """What the `wartable.games` entry point names. The pack is the folder `pack` beside the class's file."""
    if fault := next(iter(faults(kind)), None):
        raise WartableError(f"{kind.__name__} {fault}")
    folder = _folder(kind)
    return Title(
        id=kind.id,
        title=kind.title,
        description=kind.description,
        credit=kind.credit,
        styles=_styles(kind),
        scenarios=kind.scenarios,
        folder=folder,
        components=(*REQUIRED, *(name for name in OPTIONAL if (folder / name).is_file())),
        rules=lambda pack, scenario, options: HexRules(kind, pack, scenario),
        staff=Staff,
    )
