"""Each question as its side sees it on the table."""

from collections.abc import Sequence
from typing import Any

from wartable.board.plane import Point
from wartable.engine.decisions import Decision
from wartable.engine.layout import each, lay_out, warn_before_ending
from wartable.engine.views import Choice, Prompt
from wartable.engine.views.tabletop import Circle, Forecast, Handling, Reach, Tool
from wartable.engine.wording import count
from wartable.games.ww3.advice import routes
from wartable.games.ww3.events.wording import PHASES, price
from wartable.games.ww3.ground.terrain import AIR
from wartable.games.ww3.ground.walking import Fence, Pace
from wartable.games.ww3.kit.charts import IMPASSABLE
from wartable.games.ww3.rules import (
    battlefield,
    carriers,
    command,
    deployment,
    gaits,
    links,
    marches,
    movement,
    muster,
    obstacles,
    options,
    raids,
    rout,
    screens,
    tactical,
    targets,
)
from wartable.games.ww3.rules.aiming import Aim, Shot
from wartable.games.ww3.rules.movement import Move
from wartable.games.ww3.rules.results import Retreat
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Stand, State
from wartable.games.ww3.view import forecasts

PICKS = ("hq", "march", "air", "raid", "order", "defend")
POINTS = ("terrain", "deploy", "route", "option", "move", "retreat")
TOOLS = {
    tool.id: tool
    for tool in (
        Tool("patch", "Move", "Drag a feature, or its handles to turn or size it."),
        Tool("remove", "Take away", "Click a feature."),
        Tool("place", "Place", "Drag stands within your zone. Drop foot on a carrier to load it."),
        Tool("obstacle", "Obstacles", "Drag an obstacle, or click it to change its type."),
        Tool("column", "In column", "The others follow the leader's track, and all may use the roads."),
        Tool("formation", "In formation", "All keep their places, and get nothing from roads."),
        Tool("act", "Move or fire", "Click the ground to move, or an enemy to fire."),
        Tool("dash", "Fire, then move", "Click an enemy, and after the shot a place: option D or F."),
        Tool("unload", "Unload", "Click the side that the foot get out on."),
        Tool("smoke", "Smoke", "Click a point that a spotter can see."),
        Tool("light", "Illuminate", "Click a point that a spotter can see."),
        Tool("raid", "Attack", "Click a target, and then the point to attack it from."),
        Tool("retreat", "Fall back", "Click in the direction to go."),
    )
}


def subject(decision: Decision[Any]) -> Stand | None:
    """The stand that a question is about."""
    about = decision.about[0] if isinstance(decision.about, tuple) else decision.about
    return about.shooter if isinstance(about, Aim) else about if isinstance(about, Stand) else None


def limit_of(state: State, decision: Decision[Any]) -> float:
    """Of a tactical move, in whole moves."""
    return float(decision.about[1]) if decision.kind == "move" else state.kit.charts.tactics["A"].before


def prompt(state: State, decision: Decision[Any]) -> Prompt:
    kind, stand = decision.kind, subject(decision)
    shown = lay_out(decision, "the turn" if kind == "order" else PHASES[state.phase].lower())
    shown.asks_for = "unit" if kind in PICKS else "point" if kind in POINTS else "button"
    shown.counter = state.units[stand.n].id if stand else None
    shown.tentative = kind in ("route", "option") or (
        kind == "mission" and stand is not None and stand.place == "reserve"
    )
    shown.handling = _handling(state, decision, stand)
    for value, choice in each(decision, shown):
        _describe(state, decision, value, choice)
    if kind in ("retreat", "deploy", "terrain"):
        shown.suggested = shown.choices[0].id
    if kind == "terrain":
        shown.extras = [Choice(battlefield.REROLL.id, battlefield.REROLL.label, final=True)]
    elif kind == "order":
        _warn(state, shown)
    elif kind == "deploy":
        shown.choices[0].ends_phase = True
        if left := deployment.dug_in_left(state, state.phasing):
            warn_before_ending(shown, f"You have paid to dig in {count(left, 'more stand')}.")
    return shown


def _warn(state: State, shown: Prompt) -> None:
    def unspent(groups: Sequence[int]) -> str:
        idle = [group for group in groups if not state.commands[group].broken and tactical.ready(state, group)]
        points = count(sum(state.commands[group].points for group in idle), "command point")
        return f"{points} could still be spent, and cannot be saved." * bool(idle)

    for choice in shown.choices:
        if choice.id == "done" and state.acting is not None:
            choice.warning = unspent([state.acting]) or None
        elif choice.ends_phase:
            choice.warning = unspent(state.groups_of(state.phasing)) or None
            if routed := rout.still_to_retreat(state):
                choice.note = f"{count(len(routed), 'broken stand')} will retreat (morale-f)."


def cost_of(state: State, decision: Decision[Any], value: object) -> str:
    stand, tactics = subject(decision), state.kit.charts.tactics
    if isinstance(value, marches.March):
        return price(value.price)
    if not stand or decision.kind not in ("option", "shot", "mission") or value in (None, "rest"):
        return ""
    if decision.kind == "mission":
        flying = raids.terms(state, stand)[0] if state.phase == "raid" else 0
        return price(state.kit.charts.costs["station_as_or_ewac"].points if value == "station" else flying)
    if state.command(stand).broken:
        return price(command.cost(state, [stand], "halt_retreating_stand")) if value == "halt" else ""
    letter = (
        value.option
        if isinstance(value, options.Fire)
        else "A"
        if isinstance(value, Move)
        else "B"
        if isinstance(value, screens.Lay)
        else "G"
    )
    if decision.kind == "shot":
        return f"Option {letter}: {price(0, tactics[letter].points - tactics['A'].points)} more"
    return f"Option {letter}: {price(command.cost(state, [stand], 'tactical_option'), tactics[letter].points)}"


def forecast_of(state: State, decision: Decision[Any], value: object) -> Forecast | None:
    if isinstance(value, options.Fire):
        return (forecasts.one_sided if value.indirect else forecasts.of_exchange)(state, value.aim)
    if isinstance(value, Shot):
        return forecasts.sure_shot(state, decision.about, value)
    if not isinstance(value, Aim):
        return None
    return (
        forecasts.of_exchange(state, value)
        if state.phase == "air"
        else forecasts.one_sided(state, value, decision.kind != "defend")
    )


def note_on(state: State, stand: Stand | None, value: object) -> str:
    """What makes a move final."""
    paths = value.paths if isinstance(value, marches.March) else [value.path] if isinstance(value, Move) else []
    if not stand or not state.obstacles:
        return ""
    if isinstance(value, Move) and obstacles.met_by(state, stand, value.path):
        return "It meets an obstacle, and may have to roll to cross (engineering-g)."
    seen = any(obstacles.seen_by(state, stand, path) for path in paths)
    return "An obstacle's type will be declared (engineering-f)." * seen


def _describe(state: State, decision: Decision[Any], value: object, choice: Choice) -> None:
    choice.cost = cost_of(state, decision, value) or None
    choice.forecast = forecast_of(state, decision, value)
    choice.note = note_on(state, subject(decision), value) or None
    if isinstance(value, Move | Retreat):
        choice.spot = value.path[-1]
    elif isinstance(value, marches.March):
        choice.spot = value.paths[0][-1]
    elif isinstance(value, screens.Lay | carriers.Unload):
        choice.spot = value.screen.at if isinstance(value, screens.Lay) else value.at
    elif isinstance(value, carriers.Load):
        choice.counter = state.units[value.foot].id
    elif choice.forecast and decision.kind not in ("reply", "shoot", "defend"):
        choice.counter = choice.forecast.target
        choice.spot = (
            value.shooter.at
            if isinstance(value, Aim) and state.phase == "raid" and value.target.place == "table"
            else None
        )


def _handling(state: State, decision: Decision[Any], stand: Stand | None) -> Handling:
    kind, side = decision.kind, NAMES.index(decision.side)
    if kind == "muster":
        return Handling(muster=muster.terms(state.kit, side))
    if kind == "terrain":
        names = state.kit.charts.terrain
        adding = [
            Tool(f"add:{kind}", names[kind].name, "Add one: click where it goes.") for kind in battlefield.kinds(state)
        ]
        return Handling([TOOLS["patch"], TOOLS["remove"], *adding])
    if kind == "deploy":
        return Handling(
            [TOOLS["place"], *[TOOLS["obstacle"]] * bool(state.armies[side].obstacles)],
            zone=deployment.zone(state, side),
        )
    if not stand:
        return Handling()
    if kind == "route":
        return _marching(state, stand)
    if kind == "retreat":
        return Handling([TOOLS["retreat"]])
    raiding = kind == "mission" and state.phase == "raid"
    handling = Handling([TOOLS["raid"]] if raiding else [TOOLS["act"]] * (kind in ("option", "move")))
    if state.make(stand).supports and kind in ("option", "shot", "mission"):
        reach = state.kit.numbers.call_m + state.kit.numbers.stand_m
        handling.ranges = [Circle(at, reach) for _, at in targets.hqs(state, stand)]
    if kind == "move" or (
        kind == "option"
        and options.can_move(state, stand)
        and (state.command(stand).broken or not command.cannot_afford(state, stand, "A"))
    ):
        limit, pace = limit_of(state, decision), gaits.pace(state, stand)
        levels = [state.kit.charts.tactics["C"].before] * (kind == "option") + [limit]
        _shade(state, handling, stand, pace, levels, movement.tactical_fences(state, stand))
    if kind == "option" and not state.command(stand).broken:
        handling.tools += [TOOLS["dash"]] * any(
            isinstance(option.value, options.Fire) and option.value.option != "B" for option in decision.options
        )
        handling.tools += [TOOLS["unload"]] * (stand.passenger is not None and stand.place == "table")
        handling.tools += [TOOLS[mission] for mission in screens.useful(state, stand)]
    return handling


def _marching(state: State, leader: Stand) -> Handling:
    link = links.usual_link(state, leader)
    fences = marches.bans(state, link, marches.entry(state, leader))
    handling = Handling(
        [TOOLS["column"], TOOLS["formation"]],
        bans=[Circle(fence.centre, round(fence.radius)) for fence in fences],
        link=[state.units[stand.n].id for stand in link],
        linkable=[state.units[stand.n].id for stand in links.linkable(state, leader)],
    )
    _shade(
        state,
        handling,
        leader,
        marches.paces(state, link, True)[0],
        [1],
        [*fences, *obstacles.fences_for(state, leader)],
    )
    return handling


def _shade(
    state: State, handling: Handling, stand: Stand, pace: Pace, levels: list[float], fences: Sequence[Fence]
) -> None:
    ground, metres = state.ground, round(pace.metres[0] * levels[-1])
    if stand.place != "table":
        handling.zone = deployment.zone(state, state.side(stand), min(metres, ground.depth))
        return
    step = routes.FINE if metres <= 2500 else routes.COARSE if pace.gait != AIR else metres // 16
    grid = routes.lattice(ground, step)
    found = grid.search(stand.at, pace, levels[-1], fences)[0]
    costs = {key: cost for key, cost in found.items() if not movement.held_back(state, stand, stand.at, grid.spot(key))}
    costs = costs or {grid.key(stand.at): 0}
    keys: list[Point] = [divmod(key, routes.ROW) for key in costs]
    rows = range(min(row for row, _ in keys) - 1, max(row for row, _ in keys) + 2)
    columns = range(min(column for _, column in keys) - 1, max(column for _, column in keys) + 2)
    listed = [round(1000 * costs.get(row * routes.ROW + column, -0.001)) for row in rows for column in columns]
    origin = grid.spot(rows[0] * routes.ROW + columns[0])
    handling.reach = Reach(origin, step, len(columns), listed, [round(1000 * level) for level in levels])
    if pace.gait != AIR:
        box = (origin[0] - step, origin[1] - step, origin[0] + step * len(columns), origin[1] + step * len(rows))
        handling.barred = [
            piece.number for piece in ground.filed.meeting(box) if piece.terrain.going[pace.gait] == IMPASSABLE
        ]
        handling.river_barred = bool(ground.river.meeting(box))
