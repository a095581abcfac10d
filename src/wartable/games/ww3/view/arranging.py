"""What a gesture would do while the terrain is laid out and the armies deploy."""

from typing import Any

from msgspec.structs import replace

from wartable.engine.decisions import Decision
from wartable.engine.views.tabletop import Gesture, Mark, Offer, Preview, Track
from wartable.errors import IllegalAction
from wartable.games.ww3.advice.spots import snapped
from wartable.games.ww3.ground import laying
from wartable.games.ww3.ground.features import contour
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules import battlefield, deployment, gaits
from wartable.games.ww3.rules.questions import named, spell
from wartable.games.ww3.state import Stand, State
from wartable.games.ww3.view import forecasts

NOT_YET = Bar("The battle has not begun.", "deploy-a")


def preview(state: State, decision: Decision[Any], gesture: Gesture) -> Preview:
    if decision.kind == "terrain":
        return _terrain(state, gesture)
    if gesture.tool == "obstacle":
        return _obstacle(state, decision, gesture)
    stands = named(state, gesture.stands or [])
    if isinstance(stands, Bar) or not stands:
        return Preview()
    return (_stand if gesture.tool == "stand" else _place)(state, decision, stands, gesture)


def _offering(decision: Decision[Any], labels: dict[str, str]) -> Preview:
    shown = Preview()
    for answer, label in labels.items():
        try:
            shown.offers.append(Offer(decision.accept(answer).id, label))
        except IllegalAction as refusal:
            shown.reason, shown.rule = refusal.reason, refusal.rule
    return replace(shown, reason="", rule=None) if shown.offers else shown


def _terrain(state: State, gesture: Gesture) -> Preview:
    """Laying the roads again is slow on a large table, so only the feature's own place is judged here."""
    features, number, kind = state.layout.features, gesture.number, gesture.tool.removeprefix("add:")
    if kind in battlefield.kinds(state) and gesture.points:
        feature, number = battlefield.new_feature(state, kind, gesture.points[-1]), None
    elif number is not None and number < len(features):
        feature = features[number]
    else:
        return Preview()
    name = state.kit.charts.terrain[feature.kind].name.lower()
    if gesture.tool == "remove":
        return Preview([Offer(f"remove:{number}", f"Take away the {name}")], outline=list(contour(feature).corners))
    width, depth = (
        min(max(side, battlefield.LEAST), battlefield.MOST) for side in gesture.size or (feature.width, feature.depth)
    )
    at, angle = (
        gesture.points[-1] if gesture.points else feature.at,
        feature.angle if gesture.facing is None else gesture.facing,
    )
    feature = replace(feature, at=at, angle=angle, width=width, depth=depth)
    outline = list(contour(feature).corners)
    if bar := laying.misplaced(state.ground, feature, number):
        return Preview(reason=bar.reason, rule=bar.rule, outline=outline)
    return Preview([Offer(battlefield.edit_answer(number, feature), f"Put the {name} here")], outline=outline)


def _obstacle(state: State, decision: Decision[Any], gesture: Gesture) -> Preview:
    number, size = gesture.number, state.kit.numbers.stand_m
    if number is None or number >= len(state.obstacles) or state.kit.terms.defender != state.phasing:
        return Preview()
    kind = state.obstacle_kinds[number]
    if not gesture.points:
        return _offering(
            decision, {f"obstacle:{number}:{other}": f"Make it {other}" for other in deployment.KINDS if other != kind}
        )
    shown = _offering(decision, {f"obstacle:{number}:{spell(gesture.points[-1:])}": "Put the obstacle here"})
    shown.marks = [Mark(kind, f"Obstacle {number + 1}", decision.side, gesture.points[-1], size, size, number=number)]
    return shown


def _stand(state: State, decision: Decision[Any], stands: list[Stand], gesture: Gesture) -> Preview:
    if len(stands) > 1:
        return Preview()
    stand = stands[0]
    id = state.units[stand.n].id
    labels = {f"dig:{id}": "Do not dig in" if stand.dug_in else "Dig in", f"reserve:{id}": "Keep off the table"}
    labels |= {
        f"board:{id}:{state.units[other.n].id}": f"Ride in {state.name(other)}"
        for other in state.members(state.units[stand.n].group)
    }
    offers = _offering(decision, labels).offers
    if stand.passenger is not None and stand.place == "table":
        stand = state.stands[stand.passenger]
    if stand.place == "carried" and (at := state.point_of(stand)):
        size = state.kit.numbers.stand_m + 1
        spots = [(at[0] + dx * size, at[1] + dy * size) for dx in (0, 1, -1) for dy in (1, -1, 0)]
        answers = {
            f"place:{spell([spot])}+{state.units[stand.n].id}": f"Dismount {state.name(stand)}" for spot in spots
        }
        offers += _offering(decision, answers).offers[:1]
    return Preview(offers)


def _place(state: State, decision: Decision[Any], stands: list[Stand], gesture: Gesture) -> Preview:
    first, ids = stands[0], [state.units[stand.n].id for stand in stands]
    over = state.index.numbers.get(gesture.over or "")
    if (
        over is not None
        and len(stands) == 1
        and state.make(first).kind == "foot"
        and "carries" in state.units[over].make.features
    ):
        return _offering(decision, {f"board:{ids[0]}:{gesture.over}": f"Ride in {state.units[over].name}"})
    if not gesture.points and (gesture.facing is None or first.place != "table"):
        return forecasts.seen_from(state, first, NOT_YET) if len(stands) == 1 else Preview()
    at = gesture.points[-1] if gesture.points else first.at
    if gesture.snap and gesture.points and len(stands) == 1 and state.ground.holds(at):
        _, south, _, north = deployment.zone(state, state.phasing)
        near = snapped(state.ground, at, gaits.gait(state, first), state.nearest_enemy(state.phasing, at))
        at = near if south <= near[1] <= north else at
    shown = _offering(
        decision,
        {"+".join([f"place:{spell([at], gesture.facing)}", *ids]): "Deploy here" if gesture.points else "Turn"},
    )
    for id, stand in zip(ids, stands, strict=True):
        point = at[0] + stand.at[0] - first.at[0], at[1] + stand.at[1] - first.at[1]
        shown.tracks.append(Track(id, [point], stand.facing if gesture.facing is None else gesture.facing))
    if shown.offers:
        ghost = replace(first, place="table", at=at, facing=shown.tracks[0].facing)
        shown.ground, shown.sights = forecasts.ground_at(state, ghost), forecasts.sights(state, ghost, NOT_YET)
    return shown
