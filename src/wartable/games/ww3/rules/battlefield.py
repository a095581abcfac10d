"""The climate, the dicing and placing of terrain, the base edges and the first move."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import Point
from wartable.engine.decisions import Option
from wartable.games.ww3.events.preparation import Chose, ClimateDiced, RolledOff, SquareDiced, TableLaid, TableSettled
from wartable.games.ww3.events.wording import where
from wartable.games.ww3.ground import laying
from wartable.games.ww3.ground.features import MAJOR, TOWNS, Feature, FeatureKind, Layout
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules.questions import Reading, dice, die, one_point, put, spell
from wartable.games.ww3.sides import BLUE, NAMES, RED
from wartable.games.ww3.state import State


class Edit(Struct, frozen=True):
    layout: Layout
    deed: str


Verdict = Edit | Literal["accept", "reroll"]

ACCEPT: Option[Verdict] = Option("accept", "Play on this table", "accept")
REROLL: Option[Verdict] = Option("reroll", "Dice the terrain again", "reroll")
SIZE = re.compile(r"([0-9]{1,5})x([0-9]{1,5})")
LEAST, MOST = 200, 12_000  # metres across a feature


async def climate(state: State) -> None:
    """terrain-a to terrain-c, and the roll-off of placement-a."""
    zone, rule = state.layout.zone, "terrain-b"
    if not zone:
        zone, rule = await _zone(state)
    width, depth = state.layout.width, state.layout.depth
    state.layout = Layout(width, depth, zone)
    state.reindex()
    state.tell(TableSettled(rule, zone, width, depth))
    agreed = state.kit.terms.lays_out
    state.phasing = await _roll_off(state, "placement-a", "lays out the terrain") if agreed is None else agreed
    state.phase = "dicing"


async def _zone(state: State) -> tuple[str, str]:
    homes = [army.zone for army in state.armies]
    if not all(homes):
        face = await die("terrain-a", "The climatic zone")
        zone = state.kit.charts.climates[face - 1]
        state.tell(ClimateDiced("terrain-a", face, zone, NAMES[homes.index("")] if any(homes) else None))
        if not any(homes):
            return zone, "terrain-a"
        homes = [home or zone for home in homes]
    if homes[BLUE] == homes[RED]:
        return homes[BLUE], "terrain-b"
    side = await _roll_off(state, "terrain-c", "picks the climate")
    options = [Option(f"zone:{zone}", f"Fight in the {zone} zone", zone) for zone in (homes[side], homes[1 - side])]
    return await put(state, side, "zone", "terrain-c", "Pick the climatic zone", lambda: options), "terrain-c"


async def _roll_off(state: State, rule: str, prize: str) -> int:
    while True:
        blue, red = [await die(rule, f"{name}'s die for who {prize}") for name in NAMES]
        winner = None if blue == red else BLUE if blue > red else RED
        state.tell(RolledOff(rule, (blue, red), None if winner is None else NAMES[winner], prize))
        if winner is not None:
            return winner


async def dice_terrain(state: State) -> None:
    """terrain-d, terrain-f, terrain-g, minor-a."""
    charts, terms = state.kit.charts, state.kit.terms
    bare, squares = Layout(state.layout.width, state.layout.depth, state.layout.zone), []
    for column, row in laying.squares(bare, charts):
        name = f"Square {column + 1} east, {row + 1} north"
        major = await die("terrain-d", f"{name}: its major feature")
        town = await die("terrain-f", f"{name}: a major built-up area")
        count = await dice(charts.zones[bare.zone].minor_dice, "terrain-g", f"{name}: how many minor features")
        minors = await dice(sum(count), "minor-a", f"{name}: a minor feature")
        squares.append(laying.Square(column, row, major, town, count, minors))
        state.tell(SquareDiced("terrain-d", squares[-1], bare.zone))
    state.layout = laying.lay_out(bare, charts, squares, terms.river, terms.jungle)
    state.reindex()
    calls = [laying.called_for(square, bare.zone, charts, terms.jungle) for square in squares]
    wanted, laid = (
        sum((major != "O") + town + len(minors) for major, town, minors, _ in calls),
        len(state.layout.features),
    )
    state.tell(TableLaid("placement-a", NAMES[state.phasing], laid, wanted - laid, len(state.ground.bridges)))
    state.phase = "terrain"


async def arrange(state: State) -> None:
    """placement-a."""
    side, prompt = state.phasing, "Lay out the terrain: move what you like, or dice it again"
    verdict = await put(state, side, "terrain", "placement-a", prompt, lambda: [ACCEPT], lambda id: _read(state, id))
    if isinstance(verdict, Edit):
        state.layout = verdict.layout
        state.reindex()
        state.tell(Chose("placement-a", NAMES[side], verdict.deed))
    elif verdict == "reroll":
        state.tell(Chose("placement-a", NAMES[side], "dices the terrain again"))
        state.phase = "dicing"
    else:
        state.tell(Chose("placement-a", NAMES[side], "is content with the table"))
        state.phase, state.phasing = "edges", 1 - side


def kinds(state: State) -> list[FeatureKind]:
    """terrain-j: jungle only where it was declared."""
    jungle = state.kit.terms.jungle and state.layout.zone == "tropical"
    every: tuple[FeatureKind, ...] = get_args(FeatureKind)
    return [kind for kind in every if jungle or "jungle" not in kind]


def new_feature(state: State, kind: FeatureKind, at: Point) -> Feature:
    numbers, form = state.kit.numbers, 0 if kind in TOWNS else 1 + len(state.layout.features) % laying.FORMS
    width = {"MBUA": numbers.major_town_m * 2 // 3, "BUA": numbers.minor_m * 2 // 3}.get(
        kind, numbers.minor_m * 9 // 10
    )
    width = numbers.square_m * 4 // 5 if kind in MAJOR else width
    depth = width * (4 if kind in MAJOR else 3) // 5
    return Feature(kind, at, width, depth, 0, laying.levels_of(kind, state.kit.charts), form)


def edit_answer(number: int | None, feature: Feature) -> str:
    which = f"add:{feature.kind}" if number is None else f"patch:{number}"
    return f"{which}:{spell([feature.at], feature.angle)}:{feature.width}x{feature.depth}"


def _read(state: State, id: str) -> Reading[Verdict]:
    """`remove:N`, or `patch:N` or `add:KIND`, then `:x,y`, perhaps `@angle`, and perhaps `:WIDTHxDEPTH`."""
    verb, which, spot, size, *rest = *id.split(":"), "", "", ""
    if id in (ACCEPT.id, REROLL.id) or verb not in ("patch", "add", "remove") or any(rest):
        return {ACCEPT.id: ACCEPT, REROLL.id: REROLL}.get(id)
    features = state.layout.features
    kind = next((kind for kind in kinds(state) if kind == which), None) if verb == "add" else None
    number = int(which) if verb != "add" and re.fullmatch("[0-9]{1,5}", which) and int(which) < len(features) else None
    if kind is None and number is None:
        return Bar("There is no such feature.", "terrain-j" if "jungle" in which else "placement-a")
    feature = new_feature(state, kind, (0, 0)) if kind else features[number or 0]
    name = state.kit.charts.terrain[feature.kind].name.lower()
    if verb == "remove":
        return _edit(state, id, number, None, f"takes away the {name} at {where(feature.at)}")
    if isinstance(found := one_point(spot), Bar):
        return found
    feature = replace(feature, at=found[0], angle=feature.angle if found[1] is None else found[1])
    if size:
        if not (match := SIZE.fullmatch(size)) or not all(LEAST <= int(side) <= MOST for side in match.groups()):
            return Bar(f"A feature is at least {LEAST} m each way, and fits its square.", "placement-a")
        feature = replace(feature, width=int(match[1]), depth=int(match[2]))
    return _edit(state, id, number, feature, f"{'adds' if kind else 'moves'} {name} at {where(feature.at)}")


def _edit(state: State, id: str, number: int | None, feature: Feature | None, deed: str) -> Reading[Verdict]:
    layout = laying.edited(state.ground, number, feature)
    return layout if isinstance(layout, Bar) else Option(id, "Change the table", Edit(layout, deed))


async def pick_edges(state: State) -> None:
    """placement-b, placement-c."""
    side = state.phasing

    def listing(*options: Option[int]) -> Callable[[], list[Option[int]]]:
        return lambda: list(options)

    edges = listing(Option("edge:south", "The south edge", side), Option("edge:north", "The north edge", 1 - side))
    state.south = await put(state, side, "edge", "placement-b", "Pick your base edge", edges)
    state.tell(Chose("placement-b", NAMES[side], f"takes the {'south' if state.south == side else 'north'} edge"))
    movers = listing(*(Option(f"first:{NAMES[s]}", f"{NAMES[s]} deploys and moves first", s) for s in (side, 1 - side)))
    state.first = await put(state, side, "first", "placement-c", "Say who moves first", movers)
    state.tell(Chose("placement-c", NAMES[side], f"says that {NAMES[state.first]} moves first"))
    state.phase = "conditions"
