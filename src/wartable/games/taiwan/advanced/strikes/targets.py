"""S23.4: what there is to strike, what it is called, and choosing it."""

from collections.abc import Callable, Iterator
from typing import Any

from wartable.board.answers import refuse
from wartable.engine.decisions import Option, ask
from wartable.engine.wording import capital
from wartable.errors import IllegalAction
from wartable.games.taiwan.advanced.strikes import detection
from wartable.games.taiwan.events.wording import at_place, the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import POINT_DETECTED, TRACKS, Target, Track
from wartable.games.taiwan.places import GUAM, INDIAN_OCEAN, JAPAN, LAST_AREA, PRC_BOX, TAIWAN, US_BOX, Place
from wartable.games.taiwan.rules import contacts, installations, voyages
from wartable.games.taiwan.rules.questions import (
    Bar,
    about_place,
    named_place,
    place_options,
    refuse_place,
    refuse_unit,
)
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, Side
from wartable.games.taiwan.state import State

Judge = Callable[[Target], Bar]  # why a target is not open to whoever is choosing

ADJECTIVES = {PRC: "PRC", ALLIES: "Allied"}
TRACK_NAMES: dict[Track, str] = {"detection": "Detection", "sam": "SAM", "aaa": "AAA"}
UNTOUCHABLE = (US_BOX, INDIAN_OCEAN)  # 5.1.1-b
NO_CHOKE_POINTS = ("flat", "marsh")  # S23.4.2-a
INTERDICT: Option[str] = Option("interdict", "Interdict a hex", "interdict")


def box_owner(state: State, box: Place) -> Side | None:
    return PRC if box == PRC_BOX else ALLIES if box in (JAPAN, GUAM, TAIWAN, *UNTOUCHABLE) else state.owner(box)


def is_ship(state: State, target: Target) -> bool:
    return target.kind == "unit" and state.kit.units[target.unit].kind == "ship"


def key(state: State, target: Target) -> str:
    """Where a Target marker is kept."""
    if target.kind == "unit":
        return state.kit.units[target.unit].id
    return installations.site_key(target.place, target.site or target.track or target.kind)


def name(state: State, target: Target) -> str:
    """Within a sentence."""
    kit, whose = state.kit, ADJECTIVES[target.side]
    if target.kind == "unit":
        return f"{kit.units[target.unit]} {at_place(kit, target.place)}"
    if target.kind == "tracks":
        return f"the {whose} {TRACK_NAMES[target.track]} track" if target.track else f"the {whose} air defences"
    if target.site.startswith("bridge"):
        return f"the bridge between {target.place:04d} and {target.site[-4:]}"
    if target.kind == "site":
        named_for_it = target.site in kit.label(target.place).split()  # as is Tainan airbase
        return kit.label(target.place) if named_for_it else f"the {target.site} {at_place(kit, target.place)}"
    return f"the routes through {the_place(kit, target.place)}" if target.kind == "hex" else "the PRC's missile stock"


def title(state: State, target: Target) -> str:
    words = name(state, target)
    return capital(words)


def option(state: State, target: Target) -> Option[Target]:
    ids = {
        "site": f"site:{target.place:04d}:{target.site.replace(' ', '-')}",
        "tracks": f"track:{target.track}" if target.track else "tracks",
    }
    id = state.kit.unit_options[target.unit].id if target.kind == "unit" else ids.get(target.kind, target.kind)
    return Option(id, title(state, target), target)


def of_unit(state: State, unit: UnitNumber) -> Target:
    return Target("unit", state.kit.units[unit].side, state.at[unit], unit)


def of_tracks(side: Side, track: Track | None = None) -> Target:
    return Target("tracks", side, PRC_BOX if side == PRC else TAIWAN, track=track)


def _sites(state: State, owner: Side) -> Iterator[Target]:
    kit, boxed = state.kit, state.kit.terms.air_naval_only
    for box in dict.fromkeys((*kit.display.boxes, GUAM, *[TAIWAN] * boxed)):  # 6.5.3-a, 18.3.7-j
        if box not in UNTOUCHABLE and box_owner(state, box) == owner:
            yield from (Target("site", owner, box, site=site) for site in kit.display.areas[box].facilities)
    for hex in () if boxed else kit.island.open_land:
        for site in kit.island.sites[hex]:
            ends = (hex, int(site[-4:])) if site.startswith("bridge") else (hex,)
            if owner in map(state.owner, ends) and not installations.destroyed(state, hex, site):
                yield Target("site", owner, hex, site=site)
    beaches = sorted(hex for hex, side in state.beachheads.items() if side == owner)
    yield from (Target("site", owner, hex, site="beachhead") for hex in beaches)


def _in_the_open(state: State, unit: UnitNumber) -> bool:
    """What lies in a holding box, or aboard a ship, is no target."""
    if state.kit.units[unit].kind == "ship":
        return contacts.at_sea(state, unit) or contacts.in_port(state, unit)
    based = state.kit.units[unit].kind == "helicopter" and state.at[unit] == TAIWAN
    return based or detection.in_the_field(state, unit)


def belonging_to(state: State, owner: Side, by_track: bool = False) -> list[Target]:
    """Every target of a side's but the hexes, detected or not. The air defences are one, unless `by_track`."""
    standing = [track for track in TRACKS if state.defences[owner].level(track)]
    found = [of_tracks(owner, track) for track in standing] if by_track else [of_tracks(owner)] * bool(standing)
    found += [Target("missiles", PRC, PRC_BOX)] * (owner == PRC and state.missiles[PRC] > 0)  # 15.1.2-a
    found += [of_unit(state, unit) for unit in state.kit.pieces[owner] if _in_the_open(state, unit)]
    return [*found, *_sites(state, owner)]


def choke_points(state: State, owner: Side) -> Iterator[Target]:
    """S23.4.2-a."""
    island = state.kit.island
    hexes = () if state.kit.terms.air_naval_only else island.open_land
    return (Target("hex", owner, hex) for hex in hexes if island.terrain[hex] not in NO_CHOKE_POINTS)


def unseen(state: State, target: Target) -> Bar:
    """S21.1-a, S17.2-a: why a target cannot be struck by anybody."""
    if target.kind != "unit" or state.kit.units[target.unit].kind == "helicopter":
        return None
    if not is_ship(state, target):
        return None if detection.how_detected(state, target.unit) else ("is not detected", "S21.1-a")
    if not (contact := contacts.level(state, target.unit)):
        return "is not detected", "S17.2-a"
    if contact == POINT_DETECTED or _is_sag(state, target.unit):
        return None
    fleet = voyages.ships_in(state, target.side, state.kit.display.waters_of(target.place))
    screened = any(_is_sag(state, ship) and ship not in state.damage for ship in fleet)
    return ("is screened by a SAG, and must be point detected", "S17.2-a") if screened else None


def _is_sag(state: State, ship: UnitNumber) -> bool:
    return state.kit.units[ship].type not in ("CV", "CVN") and voyages.warship(state, ship)


def open_to(state: State, side: Side, judge: Judge, by_track: bool = False) -> list[Target]:
    return [target for target in belonging_to(state, ENEMY[side], by_track) if not judge(target)]


def _refusal(state: State, side: Side, rule: str, judge: Judge, by_track: bool, answer: str) -> IllegalAction | None:
    known, place = belonging_to(state, ENEMY[side], by_track), named_place(state, answer)
    meant = [target for target in known if option(state, target).id == answer]
    if not meant and state.kit.unit_named(answer) is None:
        meant = [target for target in known if target.place == place]
    if place and (valid := [option(state, target).id for target in meant if not judge(target)]):
        return refuse_place(state, place, (f"is a place: name the target there, as {' or '.join(valid)}", rule))
    if meant and (bar := judge(meant[0])):
        place = meant[0].place
        return refuse(f"{title(state, meant[0])} {bar[0]}", bar[1], place if place > LAST_AREA else None)
    if place in UNTOUCHABLE or answer in (f"site:{box:04d}:port" for box in UNTOUCHABLE):
        return refuse("The US Box and the Indian Ocean Box cannot be attacked", "5.1.1-b")
    if (unit := state.kit.unit_named(answer)) is not None:
        return refuse_unit(state, unit, _no_target(state, side, unit))
    if answer == INTERDICT.id:
        return refuse("No hex can be interdicted in this way now", "S23.4.2-a")
    return refuse_place(state, place, ("holds no enemy target", rule)) if place else None


def _no_target(state: State, side: Side, unit: UnitNumber) -> Bar:
    counter = state.kit.units[unit]
    if counter.side == side:
        return "is your own", "S23.4-a"
    if counter.kind == "air":
        return "can be hit only through its base", "S27.5-c"
    if counter.kind == "ship":
        return "is neither at sea nor in a port on the island", "S17.1-c"
    return "is neither on the map nor on a land area", "S23.4-a"


async def choose(
    state: State,
    side: Side,
    kind: str,
    rule: str,
    prompt: str,
    judge: Judge,
    decline: Option[None] | None,
    *,
    by_track: bool = False,
    about: Any = None,
) -> Target | None:
    """An enemy target that `judge` does not bar. A hex to interdict takes a second question, there being so many."""
    enemy = ENEMY[side]

    def options() -> list[Option[Target | str | None]]:
        found: list[Option[Target | str | None]] = [
            option(state, each) for each in open_to(state, side, judge, by_track)
        ]
        found += [INTERDICT] * any(not judge(target) for target in choke_points(state, enemy))
        return [*found, decline] if decline else found

    def why(answer: str) -> IllegalAction | None:
        return _refusal(state, side, rule, judge, by_track, answer)

    choice = await ask(side, kind, rule, prompt, options, why, about=about, confirm=not decline)
    if not isinstance(choice, str):
        return choice

    def no_interdiction(place: Place) -> Bar:
        found = next((target for target in choke_points(state, enemy) if target.place == place), None)
        return judge(found) if found else ("is not ground that can be interdicted", "S23.4.2-a")

    def hexes() -> list[Option[Place]]:
        return place_options(state, [target.place for target in choke_points(state, enemy) if not judge(target)])

    prompt, explain = "Choose the hex to interdict", about_place(state, no_interdiction)
    hex = await ask(side, "choke_point", "S23.4.2-a", prompt, hexes, explain, about=(kind, about), confirm=True)
    return Target("hex", enemy, hex)
