"""From a scenario, or a position between two acts, to a draft."""

import msgspec
from msgspec import Struct

from wartable.engine.armies import Design
from wartable.engine.drafts import Draft, DraftGroup, DraftPatch, DraftTable, DraftUnit, Values
from wartable.games.ww3.drafting.details import AWAY, STATUS, template_id
from wartable.games.ww3.events.wording import clock
from wartable.games.ww3.ground.features import Layout
from wartable.games.ww3.kit.makes import Make
from wartable.games.ww3.opening import OPTIONAL
from wartable.games.ww3.ruleset import Ww3Rules
from wartable.games.ww3.scenario import ObstacleEntry, ScreenEntry, Small
from wartable.games.ww3.sides import NAMES, SIDES
from wartable.games.ww3.state import NOWHERE, Army, Stand, State


class Kept(Struct, omit_defaults=True):
    """What the editor does not show."""

    designs: tuple[list[Design], list[Design]] = ([], [])
    obstacles: list[ObstacleEntry] | None = None  # none: they have yet to be laid
    screens: list[ScreenEntry] = []
    diced: bool = False  # a table that is left empty is diced in play
    pick_up: bool = False  # and with no stands, the players buy their own


class KeptOfStand(Struct, omit_defaults=True):
    smoke: list[Small] = []
    light: list[Small] = []


def of_scenario(rules: Ww3Rules) -> Draft:
    file, state = rules.file, rules.start()
    state.kit = rules.kit
    draft = of_state(rules, state)
    draft.settings |= {"title": rules.scenario_title, "description": file.description}
    own = [*file.blue.designs], [*file.red.designs]
    draft.kept |= msgspec.to_builtins(Kept(own, diced=state.phase in ("muster", "climate"), pick_up=file.pick_up))
    return draft


def of_state(rules: Ww3Rules, state: State) -> Draft:
    """Before the first round it gives the table and the armies, which deploy afresh."""
    obstacles = zip(state.obstacles, state.obstacle_kinds, strict=True)
    blue, red = ({unit.make: None for unit in state.units if unit.side == side} for side in SIDES)
    kept = Kept(
        (
            [_design(each) for each in blue if each.nation == "own"],
            [_design(each) for each in red if each.nation == "own"],
        ),
        [ObstacleEntry(obstacle.at, kind, obstacle.known) for obstacle, kind in obstacles] if state.turn else None,
        [ScreenEntry(s.kind, s.at, s.width, s.depth, s.angle, s.lingering) for s in state.screens],
        diced=state.phase in ("climate", "dicing"),
    )
    return Draft(
        _settings(rules, state),
        [_unit(state, stand) for stand in state.stands],
        table=table_of(state.layout),
        groups=[_group(state, n) for n in range(len(state.groups))],
        kept=msgspec.to_builtins(kept),
    )


def table_of(layout: Layout) -> DraftTable:
    patches = [
        DraftPatch(
            each.kind, each.at, each.width, each.depth, each.angle, {"levels": each.levels or None, "form": each.form}
        )
        for each in layout.features
    ]
    return DraftTable(patches, [list(road) for road in layout.roads], list(layout.river))


def _design(make: Make) -> Design:
    mobility = make.mobility if make.kind == "vehicle" else ""
    return Design(make.name, make.price_class, make.column, mobility, make.weapons, make.features)


def _settings(rules: Ww3Rules, state: State) -> Values:
    """The options that it was played with become the scenario's own terms, where a scenario can state them."""
    terms, layout = rules.kit.terms, state.layout
    settings: Values = {
        "title": rules.scenario_title,
        "description": rules.scenario_description,
        "turn": state.turn or 1,
        "turns": terms.rounds,
        "phase": state.phase if state.turn else None,
        "phasing": NAMES[state.phasing] if state.turn else None,
        "width": layout.width,
        "depth": layout.depth,
        "zone": layout.zone or None,
        "season": state.season or None,
        "start": None if state.start is None else clock(state.start),
        "adverse": None if state.adverse is None else "adverse" if state.adverse else "fair",
        "first": NAMES[state.first],
        "south": NAMES[state.south],
        "defender": None if terms.defender is None else NAMES[terms.defender],
        "wins_at_limit": None if terms.wins_at_limit is None else NAMES[terms.wins_at_limit],
        "optional": [name for name in OPTIONAL if getattr(terms, name)],
    }
    for name, army in zip(NAMES, state.armies or map(Army, NAMES), strict=True):
        own: Values = {"name": army.name, "insignia": army.insignia, "zone": army.zone or None}
        own |= {"dug_in": army.dug_in, "obstacles": army.obstacles}
        settings |= {f"{name.lower()}_{id}": value for id, value in own.items()}
    return settings


def _group(state: State, n: int) -> DraftGroup:
    group, command = state.groups[n], state.commands[n]
    values: Values = {"name": group.name, "grade": group.grade, "traits": list(group.traits)}
    values |= {"command_stand": group.command_stand, "command_points": command.points, "broken": command.broken}
    return DraftGroup(group.id, NAMES[group.side], values | {"acting": state.acting == n, "finished": command.finished})


def _unit(state: State, stand: Stand) -> DraftUnit:
    unit, asks = state.units[stand.n], state.picks_retreat.get(stand.n)
    if not state.turn:
        stand = Stand(stand.n, "waiting", facing=state.forward(unit.side))
    values: Values = {
        "hq": state.command(stand).hq == stand.n,
        "carrier": None if stand.carrier is None else state.units[stand.carrier].id,
        "away": stand.place if stand.place in AWAY else None,
        "status": [flag for flag in STATUS if getattr(stand, flag)],
        "markers": stand.markers,
        "spent": stand.spent,
        "sorties": stand.sorties,
        "order": state.orders.get(stand.n),
        "retreat": None if asks is None else "ask" if asks else "auto",
    }
    return DraftUnit(
        unit.id,
        template_id(unit.side, unit.make),
        values=values,
        at=stand.at if stand.at != NOWHERE and stand.place in ("table", "destroyed") else None,
        facing=stand.facing,
        group=state.groups[unit.group].id,
        kept=msgspec.to_builtins(KeptOfStand(list(stand.smoke), list(stand.light))),
    )
