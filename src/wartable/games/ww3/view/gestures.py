"""What a gesture would do. Every offer is an answer that the question itself has accepted."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from wartable.board.plane import Path, Point, bearing, path_length
from wartable.engine.decisions import Decision
from wartable.engine.views.tabletop import Gesture, Offer, Preview, Track
from wartable.errors import IllegalAction
from wartable.games.ww3.advice.candidates import move_option
from wartable.games.ww3.advice.routes import route
from wartable.games.ww3.advice.spots import snapped
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules import carriers, command, gaits, links, marches, movement, options, screens
from wartable.games.ww3.rules.aiming import Aim
from wartable.games.ww3.rules.movement import Move
from wartable.games.ww3.rules.questions import named, spell
from wartable.games.ww3.rules.results import Retreat
from wartable.games.ww3.state import Stand, State
from wartable.games.ww3.view import arranging, forecasts, position, prompts

SEARCH = 1.6  # whole moves within which a way round is looked for
BROKEN = Bar("Its group is broken.", "morale-g")
SPENT = Bar("It has no shot left in this option.", "tactical-a")
PLACE = re.compile(r" (?:to|at|from) \(\d+, \d+\)")


def preview(state: State, decision: Decision[Any] | None, gesture: Gesture) -> Preview:
    if gesture.tool == "look":
        return _look(state, gesture)
    if decision is None:
        return Preview(reason="It is not your move.")
    if decision.kind in ("terrain", "deploy"):
        return arranging.preview(state, decision, gesture)
    stand, over = prompts.subject(decision), state.index.numbers.get(gesture.over or "")
    if not stand:
        return _offering(state, decision, [f"unit:{gesture.over}"] if gesture.over else [])
    if not (gesture.points or gesture.over or (gesture.facing is not None and gesture.tool in ("act", "dash"))):
        return _standing(state, decision, stand)
    if decision.kind == "route":
        return _march(state, decision, stand, gesture)
    if decision.kind == "mission":
        return _mission(state, decision, gesture)
    if gesture.tool in (*screens.KINDS, "unload") or decision.kind == "retreat":
        return _at_a_point(state, decision, stand, gesture)
    if over is not None and over != stand.n and state.stands[over].place != "destroyed" and decision.kind != "move":
        return _on_a_stand(state, decision, stand, state.stands[over], gesture)
    shown = _move(state, decision, stand, gesture) if decision.kind in ("option", "move") else Preview()
    return shown if shown.offers else replace(_standing(state, decision, stand), reason=shown.reason, rule=shown.rule)


def _standing(state: State, decision: Decision[Any], stand: Stand) -> Preview:
    """What the stand in hand sees while the pointer is elsewhere."""
    if decision.kind in ("reply", "shoot"):
        return Preview()
    now: str | Bar = Bar("It has no shot in this step.", "sequence-a")
    if state.command(stand).broken:
        now = BROKEN
    elif decision.kind == "option":
        now = command.cannot_afford(state, stand, "B") or "B"
    elif decision.kind == "shot":
        now = next(option.value.option for option in decision.options if isinstance(option.value, options.Fire))
    return forecasts.seen_from(state, stand, now)


def _offering(state: State, decision: Decision[Any], answers: Sequence[str]) -> Preview:
    """With the first refusal, if none is accepted."""
    shown, stand = Preview(), prompts.subject(decision)
    for answer in answers:
        try:
            option = decision.accept(answer)
        except IllegalAction as refusal:
            shown.reason, shown.rule = (shown.reason, shown.rule) if shown.reason else (refusal.reason, refusal.rule)
            continue
        value = option.value
        forecast, note = prompts.forecast_of(state, decision, value), prompts.note_on(state, stand, value)
        shown.offers.append(
            Offer(
                option.id,
                _placeless(option.label),
                prompts.cost_of(state, decision, value),
                note,
                forecast,
                bool(forecast or note),
            )
        )
        if stand and len(shown.offers) == 1:
            _picture(state, stand, value, shown)
    return replace(shown, reason="", rule=None) if shown.offers else shown


def _placeless(label: str) -> str:
    """The pointer says where."""
    return PLACE.sub("", label)


def _track(state: State, stand: Stand, path: Path, facing: int) -> Track:
    return Track(state.units[stand.n].id, list(path), facing)


def _picture(state: State, stand: Stand, value: object, shown: Preview) -> None:
    ghost, option = (
        None,
        Bar("It cannot fire after this.", "tactical-a")
        if not isinstance(value, Move)
        else options.with_a_shot(state, stand, value),
    )
    if isinstance(value, Move | Retreat):
        facing = value.facing if isinstance(value, Move) else stand.facing
        shown.tracks, ghost = [_track(state, stand, value.path, facing)], movement.after(stand, value.path, facing)
    elif isinstance(value, marches.March):
        shown.tracks = [_track(state, *pair, value.facing) for pair in zip(value.stands, value.paths, strict=True)]
        ghost, option = (
            movement.after(stand, value.paths[0], value.facing),
            Bar("It may fire in the tactical phase.", "sequence-a"),
        )
    elif isinstance(value, carriers.Unload):
        foot = state.stands[value.foot]
        shown.tracks, ghost = (
            [_track(state, foot, (value.at,), value.facing)],
            movement.after(foot, (value.at,), value.facing),
        )
        option = command.cannot_afford(state, foot, "B") or "B"
    elif isinstance(value, screens.Lay):
        shown.marks = [position.screen_mark(state, value.screen)]
    elif isinstance(value, Aim) and value.shooter.place == "raid" and value.target.place == "table":
        shown.tracks = [_track(state, stand, (value.shooter.at,), value.shooter.facing)]
    if ghost:
        shown.ground, shown.sights = forecasts.ground_at(state, ghost), forecasts.sights(state, ghost, option)


def _look(state: State, gesture: Gesture) -> Preview:
    stands = named(state, gesture.stands or [])
    if isinstance(stands, Bar) or not stands or state.make(stands[0]).kind in ("aircraft", "battery"):
        return Preview(reason="Pick a stand on the table to look from.")
    stand = stands[0]
    at = gesture.points[-1] if gesture.points else stand.at if stand.place == "table" else None
    if not at or not state.ground.holds(at):
        return Preview(reason="That is off the table.")
    turned = stand.facing if at == stand.at else movement.facing_the_enemy(state, stand, at)
    ghost = replace(stand, place="table", at=at, facing=turned if gesture.facing is None else gesture.facing)
    ghost = ghost if at == stand.at else replace(ghost, moved=False, fire=False, dug_in=False)
    tracks = [_track(state, stand, (at,), ghost.facing)] * (at != stand.at)
    return Preview(tracks=tracks, ground=forecasts.ground_at(state, ghost), sights=forecasts.sights(state, ghost, "B"))


def _goals(state: State, stand: Stand, gesture: Gesture) -> list[Point]:
    ground = state.ground
    points = [(min(max(x, 0), ground.width), min(max(y, 0), ground.depth)) for x, y in gesture.points]
    if gesture.snap and points and state.make(stand).kind != "helicopter":
        enemy = state.nearest_enemy(state.side(stand), points[-1])
        points[-1] = snapped(ground, points[-1], gaits.gait(state, stand), enemy)
    return points


def _move(state: State, decision: Decision[Any], stand: Stand, gesture: Gesture) -> Preview:
    goals = _goals(state, stand, gesture) if gesture.over != state.units[stand.n].id or len(gesture.points) > 1 else []
    if not goals or not options.can_move(state, stand):
        pivot = gesture.facing is not None or (goals and not options.can_move(state, stand))
        return _offering(state, decision, [f"move:@{gesture.facing or 0}"] * bool(pivot))
    pace, limit, fences = (
        gaits.pace(state, stand),
        prompts.limit_of(state, decision),
        movement.tactical_fences(state, stand),
    )
    path: Path = (marches.entry(state, stand, goals[0]),)
    for goal in goals:
        path += route(state.ground, path[-1], goal, pace, limit * SEARCH, fences)[1:]
    move, stop = movement.towards(state, stand, path, limit, gesture.facing)
    shown = _offering(state, decision, [move_option(stand, move).id]) if move else Preview()
    if move and shown.offers:
        option = options.with_a_shot(state, stand, move)
        if decision.kind == "move" or state.command(stand).broken:
            ghost = movement.after(stand, move.path, move.facing)
            shown.sights = forecasts.sights(state, ghost, SPENT if decision.kind == "move" else BROKEN)
        elif not isinstance(option, Bar) and any(sight.shot for sight in shown.sights):
            more = f"A shot from there makes it option {option}: {state.kit.charts.tactics[option].points} TP in all."
            shown.offers[0] = replace(shown.offers[0], note=f"{shown.offers[0].note} {more}".strip())
    if stop and not shown.reason:
        shown.reason, shown.rule = stop.reason, stop.rule
    return shown


def _march(state: State, decision: Decision[Any], leader: Stand, gesture: Gesture) -> Preview:
    goals, column = _goals(state, leader, gesture), gesture.tool != "formation"
    link = (
        links.usual_link(state, leader)
        if gesture.stands is None
        else named(state, [state.units[leader.n].id, *gesture.stands])
    )
    if isinstance(link, Bar) or not goals:
        return Preview(reason=link.reason, rule=link.rule) if isinstance(link, Bar) else Preview()
    if bar := links.cannot_link(state, link):
        return Preview(reason=bar.reason, rule=bar.rule)
    march, stop, left = _best_march(state, link, goals, gesture.facing, column)
    shown = _offering(state, decision, [marches.option(state, march).id]) if march else Preview()
    shown.left_behind = [state.units[stand.n].id for stand in left] if march else []
    if stop and not shown.reason:
        shown.reason, shown.rule = stop.reason, stop.rule
    return shown


def _best_march(
    state: State, link: list[Stand], goals: Sequence[Point], facing: int | None, column: bool
) -> tuple[marches.March | None, Bar | None, list[Stand]]:
    """A stand that holds the rest back from most of their march is left behind."""
    path: Path = (marches.entry(state, link[0], goals[0]),)
    for goal in goals:
        path += marches.way_to(state, link, path[-1], goal, column)[1:]
    march, stop = marches.towards(state, link, path, facing, column)
    able = marches.able_to_follow(state, link, path) if column and stop else link
    if len(able) < len(link):
        fewer, why = marches.towards(state, able, path, facing, column)
        if fewer and (not march or path_length(fewer.paths[0]) > 2 * path_length(march.paths[0])):
            return fewer, why or stop, [stand for stand in link if stand not in able]
    return march, stop, []


def _on_a_stand(state: State, decision: Decision[Any], stand: Stand, other: Stand, gesture: Gesture) -> Preview:
    id, make = state.units[other.n].id, state.make(stand)
    if state.side(other) == state.side(stand):
        loads = decision.kind == "option" and "carries" in make.features and state.make(other).kind == "foot"
        return _offering(state, decision, [f"load:{id}"] * loads)
    turned, opening = "" if gesture.facing is None else f"@{gesture.facing}", decision.kind == "option"
    dashes = [f":{letter}" for letter in options.opening_options(state, stand) if opening and letter != "B"]
    letters = dashes if dashes and gesture.tool == "dash" else [":B" * opening]
    shots = [f"fire:{id}{letter}{turned}" for letter in letters] * (make.kind != "battery")
    shells = [f"shell:{id}"] * (make.special == "ART" and opening and letters != dashes)
    shown = _offering(state, decision, shells + shots)
    if shown.offers and dashes and letters != dashes:
        shown.offers[0] = replace(shown.offers[0], note=f"To move as well, choose “{prompts.TOOLS['dash'].label}”.")
    if shown.offers and len(make.weapons) > 1:
        others = _offering(
            state, decision, [f"fire:{id}{letters[0]}:{weapon}{turned}" for weapon in make.weapons]
        ).offers
        shown.offers += [offer for offer in others if offer.label != shown.offers[0].label]
    standing = _standing(state, decision, stand)
    return replace(shown, ground=standing.ground, sights=standing.sights)


def _at_a_point(state: State, decision: Decision[Any], stand: Stand, gesture: Gesture) -> Preview:
    if not gesture.points:
        return Preview()
    point = gesture.points[-1]
    if decision.kind == "retreat":
        return _offering(state, decision, [f"retreat:{bearing(stand.at, point)}"])
    at = carriers.beside(state, stand, bearing(stand.at, point)) if gesture.tool == "unload" else point
    return _offering(state, decision, [f"{gesture.tool}:{spell([at], gesture.facing)}"])


def _mission(state: State, decision: Decision[Any], gesture: Gesture) -> Preview:
    if state.phase == "raid" and gesture.stands and gesture.points:
        return _offering(state, decision, [f"raid:{gesture.stands[0]}:{spell(gesture.points[-1:])}"])
    return _offering(
        state, decision, [f"{'raid' if state.phase == 'raid' else 'fire'}:{gesture.over}"] * bool(gesture.over)
    )
