"""S22.2, S22.6.1 and 13.4: what is grounded, what changes base, and what is sent up for air superiority."""

from math import ceil
from random import Random
from typing import Any

from wartable.engine.decisions import END, Option, ask
from wartable.engine.groups import choose_group
from wartable.engine.wording import count
from wartable.errors import IllegalAction
from wartable.games.taiwan.advanced.air import bases, choices
from wartable.games.taiwan.advanced.air.bases import Base
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import JAPAN, PHILIPPINES, PRC_BOX, STRAIT, TAIWAN, Place
from wartable.games.taiwan.rules import installations
from wartable.games.taiwan.rules.boarding import Board
from wartable.games.taiwan.rules.questions import (
    Bar,
    about_place,
    about_unit,
    party,
    place_options,
    refuse_place,
    refuse_unit,
)
from wartable.games.taiwan.sides import ALLIES, ENEMY, SIDES, Side
from wartable.games.taiwan.state import DESTROYED, State, Units

MARKER = 2  # the most damage that one strike marker shows


def _ready(state: State, base: Place, side: Side) -> list[UnitNumber]:
    return [unit for unit in bases.at_base(state, base, side) if state.air_box(unit) == "ready"]


async def ground_in_storms(state: State) -> bool:
    """S22.2-a, S22.2-b."""
    for side in SIDES if state.skies else ():
        caught = tuple(
            unit
            for unit in state.kit.aircraft[side]
            if state.in_play(unit)
            and state.air_box(unit) == "ready"
            and "all_weather" not in state.kit.units[unit].traits
            and state.stormy(STRAIT if state.at[unit] == PRC_BOX else state.whereabouts(unit))
        )
        for unit in caught:
            bases.put(state, unit, "flown")
        if caught:
            state.tell(News("S22.2-a", "weathered", side, caught))
    return True


def damaged_bases(state: State, base: Place) -> int:
    """S22.6.1-a, 13.4.1-a, 6.5.3.1-c: the airbases and airfields under strike markers, or a box's markers."""
    markers = ceil(state.box_damage.get(installations.site_key(base, "airbase"), 0) / MARKER)
    held = [hex for hex in state.kit.island.bases if base == TAIWAN and state.owner(hex) == ALLIES]
    damage = [installations.damage(state, hex, kind) for hex in held for kind in ("airbase", "airfield")]
    return markers + sum(0 < points < DESTROYED for points in damage)


async def _ground(state: State, side: Side, chooser: Side, base: Place, struck: int) -> None:
    """S22.6.1-c: half as many units as bases, rounded down but at least one."""
    rule, what = ("S22.6.1-a", "runways") if chooser == side else ("S22.6.1-b", "bases_lost")
    name = the_place(state.kit, base)
    chosen: Units = ()
    for left in range(max(1, struck // 2) if struck else 0, 0, -1):
        if ready := _ready(state, base, side):
            prompt = f"Choose an air unit in {name} that cannot fly in this turn: {count(left, 'unit')} to go"
            unit = await choices.choose(
                state, chooser, "air_ground", rule, prompt, ready[: 1 if left >= len(ready) else None]
            )
            bases.put(state, unit, "flown")
            chosen += (unit,)
    if chosen:
        state.tell(News(rule, what, side, chosen, word=name))


async def ground_at_struck_bases(state: State) -> bool:
    """S22.6.1-a, S22.6.1-b."""
    sides = (state.first, ENEMY[state.first])
    for side in sides:
        for base in bases.BASES:
            await _ground(state, side, side, base, damaged_bases(state, base))
    for side in sides:
        for base in bases.BASES:
            await _ground(state, side, ENEMY[side], base, state.bases_lost.get(base, 0))
    state.bases_lost = {}
    return True


def cannot_rebase(state: State, unit: UnitNumber) -> Bar:
    """S22.1-b, 13.4.2-c, 17.3-b."""
    if state.kit.units[unit].side != state.actor:
        return "is not yours", "S22.1-b"
    if bar := bases.stranded(state, unit):
        return bar
    if state.air_box(unit) != "ready":
        return "is not ready", "S22.1-b"
    if bases.long_range_bomber(state, unit):
        return "is a long-range bomber, and stays in Guam", "17.3-b"
    return None if new_bases(state, unit) else ("has no other base open to it", "13.4-a")


def no_move_to(state: State, unit: UnitNumber, base: Base) -> Bar:
    if base == bases.base_of(state, unit):
        return "is its base already", "S22.1-b"
    stormy = state.stormy(state.at[base.ship] if isinstance(base, Board) else base)
    blind = stormy and "all_weather" not in state.kit.units[unit].traits
    return bases.closed_to(state, unit, base) or (("lies in a storm", "S22.2-b") if blind else None)


def new_bases(state: State, unit: UnitNumber) -> list[Base]:
    return [base for base in bases.open_to(state, unit) if not no_move_to(state, unit, base)]


def base_option(state: State, base: Base) -> Option[Base]:
    if isinstance(base, Board):
        return Option(f"board:{state.kit.units[base.ship].id}", state.kit.units[base.ship].name, base)
    return state.kit.options[base]


async def rebase_or_end(state: State) -> bool:
    kit, side, rule = state.kit, state.actor, "S22.1-b"

    def units() -> list[Option[UnitNumber | None]]:
        return [END, *[kit.unit_options[unit] for unit in kit.aircraft[side] if not cannot_rebase(state, unit)]]

    why = about_unit(state, side, lambda unit: cannot_rebase(state, unit))
    unit = await ask(side, "air_rebase", rule, "An air unit may change its base, and not fly in this turn", units, why)
    if unit is None:
        return True

    def refusal(answer: str) -> IllegalAction | None:
        if (ship := kit.unit_numbers.get(answer.removeprefix("board:"))) is not None:
            return refuse_unit(state, ship, no_move_to(state, unit, Board(ship)))
        place = kit.places.get(answer)
        return refuse_place(state, place, no_move_to(state, unit, place)) if place else None

    def options() -> list[Option[Base]]:
        return [base_option(state, base) for base in new_bases(state, unit)]

    prompt = f"Choose the new base of {kit.units[unit]}"
    base = await ask(side, "air_base", rule, prompt, options, refusal, about=unit, confirm=True)
    bases.station(state, unit, base, "flown")
    name = kit.units[base.ship].name if isinstance(base, Board) else the_place(kit, base)
    state.tell(News(rule, "air_rebased", side, (unit,), word=name))
    return False


async def evacuate(state: State) -> None:
    """13.4.2-a."""
    if bases.roc_has_a_base(state):
        return
    going: dict[Place, Units] = {}
    for unit in bases.at_base(state, TAIWAN, ALLIES):
        counter = state.kit.units[unit]
        havens = [JAPAN, *[PHILIPPINES] * (counter.nation == "US" and not bases.closed_to(state, unit, PHILIPPINES))]
        options, why = place_options(state, havens), about_place(state, lambda _: ("is no haven for it", "13.4.2-a"))
        haven = await ask(
            ALLIES, "air_base", "13.4.2-a", f"Choose where {counter} falls back", options.copy, why, about=unit
        )
        bases.station(state, unit, haven, "aborted" if state.air_box(unit) == "aborted" else "flown")
        going[haven] = (*going.get(haven, ()), unit)
    for haven, units in going.items():
        state.tell(News("13.4.2-a", "evacuated", ALLIES, units, haven))


def cannot_sortie(state: State, unit: UnitNumber) -> Bar:
    """S22.6.1-c, 13.2.1-a, S22.2-b."""
    counter = state.kit.units[unit]
    if bar := bases.grounded(state, unit):
        return bar
    if state.air_box(unit) != "ready":
        return "is not ready", "S22.1-a"
    if "defensive_only" in counter.traits or not state.face(unit).rating:
        return "is no fighter", "S22.6.1-c"
    if state.stormy() and "all_weather" not in counter.traits:
        return "cannot fly in a storm", "S22.2-b"
    in_range = any(bases.reaches(state, unit, sky) for sky in bases.CONTESTED_SKIES)
    return None if in_range else ("cannot reach the Strait, nor the East or South China Sea", "13.2.1-a")


def fighters(state: State, side: Side) -> list[UnitNumber]:
    return [unit for unit in state.kit.aircraft[side] if not cannot_sortie(state, unit)]


async def choose_sorties(state: State) -> bool:
    """S22.6.1-c, S1.0-f. The choice starts from those that are better at fighting than at anything else."""
    side, rule = state.actor, "S22.6.1-c"
    if not (members := fighters(state, side)):
        return True

    def commits(units: Units) -> list[Option[None]]:
        return [Option("fly", f"Send up {count(len(units), 'air unit')}" if units else "Send up none", None)]

    def outsider(unit: UnitNumber) -> Bar:
        return cannot_sortie(state, unit) if state.kit.units[unit].side == side else ("is not yours", rule)

    faces = {unit: state.face(unit) for unit in members}
    usual = tuple(unit for unit, face in faces.items() if face.rating > max(face.strike + 1, face.support))
    _, state.sorties[side] = await choose_group(
        side,
        "sorties",
        rule,
        "Choose, in secret, the air units that fight for air superiority",
        party(state, 0, members, usual),
        commits,
        lambda *_: None,
        about_unit(state, side, outsider),
        private=True,
    )
    return True


def redraw(state: State, viewer: str | None, random: Random) -> dict[str, Any]:
    """Sorties that the viewer has not seen, drawn anew from the units that could have been sent."""
    if all(side == viewer for side in state.sorties):
        return {}
    guessed = {
        side: units if side == viewer else tuple(unit for unit in fighters(state, side) if random.getrandbits(1))
        for side, units in state.sorties.items()
    }
    return {"sorties": guessed}
